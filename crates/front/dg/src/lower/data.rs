//! The world's rooms, mobs, objects and zones, as tables for a game that has none of its own.

use trigc_dg_text::Owner;
use trigc_dg_text::value::{canonical_int, int};
use trigc_diagnostics::Sources;
use trigc_ir::{ModuleBuilder, TriggerId, Value, values};

use super::shared::Program;
use crate::syntax::{Kind, Prototype, Trigger, Types, World};
use crate::vocabulary::Audience;

pub(super) fn add_tables(program: &Program<'_>, world: &World<'_>) {
    let m = program.module;
    let asks = program.imports("full_command");
    let commands = program.vocabulary.player_commands.iter();
    let commands = commands.filter(|it| asks && it.audience != Audience::Social);
    let commands: Vec<_> = commands.map(|command| command.name.as_str()).collect();
    m.row("game_commands", None, &[m.text(commands.join(" "))]);
    if program.has_typed_mob_commands() {
        let names = Owner::Mob.commands().iter().map(|it| it.name());
        let spellings =
            |name| [program.vocabulary.mob_abbreviations(name), vec![format!("m{name}")]];
        m.row(
            "mob_commands",
            None,
            &[m.text(names.flat_map(spellings).flatten().collect::<Vec<_>>().join(" "))],
        );
    }

    for zone in &world.zones {
        let number = zone.number.value;
        m.row("zones", None, values![number, m.text(zone.name), zone.lifespan, zone.reset_mode]);
        for reset in &zone.resets {
            let [first, second, third] = reset.numbers.map(|number| number.value);
            let (name, value) =
                reset.variable.map_or((&[][..], &[][..]), |(name, value)| (name.value, value));
            let (letter, name, value) = (m.text([reset.letter]), m.text(name), m.text(value));
            m.row(
                "resets",
                None,
                values![number, letter, reset.is_conditional, first, second, third, name, value],
            );
        }
    }

    let mut zones: Vec<_> =
        world.zones.iter().map(|zone| (zone.first_room, zone.number.value)).collect();
    zones.sort_unstable();
    for prototype in &world.prototypes {
        let vnum = prototype.vnum.value;
        match prototype.kind {
            Kind::Mob => add_mob(m, prototype),
            Kind::Object => add_object(m, prototype),
            Kind::Room | Kind::Fork(_) => {
                let zone = zones[..zones.partition_point(|zone| zone.0 <= vnum)].last();
                add_room(m, prototype, zone.map_or(vnum.0 / 100, |zone| zone.1));
            }
        }
        let kind = prototype.kind.owner().map_or(-1, |owner| owner as i32);
        for trigger in &prototype.triggers {
            m.row("attachments", None, values![kind, vnum.0, trigger.value.0]);
        }
    }
}

/// Lets a game name a command as its own listings do, from the line that is running.
pub(super) fn add_command_lines(
    m: &ModuleBuilder<'_>,
    trigger: &Trigger<'_>,
    id: TriggerId,
    sources: &Sources,
) {
    let (mut expected, mut previous_end) = (None, 0);
    let bytes = sources[trigger.span.file].bytes();
    for (command, each) in (1..).zip(trigger.body.lines.iter()) {
        let span = each.text.span.range();
        let gap =
            bytes.get(std::mem::replace(&mut previous_end, span.end)..span.start - each.indent);
        let known = expected.filter(|_| matches!(gap, Some(b"\n" | b"\r\n")));
        let line = known.unwrap_or_else(|| sources.line_number(each.text.span));
        if expected.replace(line + 1) != Some(line) {
            m.row("command_lines", None, values![id, line, command]);
        }
    }
}

fn add_room(m: &ModuleBuilder<'_>, room: &Prototype<'_>, zone: i32) {
    let (vnum, row) = (room.vnum.value.0, Row::of(room, 0));
    let sector = row.number(row.0.len().saturating_sub(1));
    m.row("rooms", None, values![vnum, m.text(room.name), zone, row.flags(1), sector]);
    for exit in &room.exits {
        let keywords = m.text(exit.keywords);
        m.row(
            "exits",
            None,
            values![vnum, exit.direction, keywords, exit.door, exit.key.0, exit.to.0],
        );
    }
}

fn add_mob(m: &ModuleBuilder<'_>, mob: &Prototype<'_>) {
    let [flags, fighting, wealth, stance] = [0, 1, 2, 3].map(|index| Row::of(mob, index));
    let words = flags.words_per_set(10);
    let (hit_points, damroll) = (fighting.dice(3), fighting.dice(4)[2]);
    let [count, sides, bonus] = hit_points.map(i64::from);
    let numbers = values![
        flags.flags(0),
        flags.flags(words),
        flags.number(2 * words),
        fighting.number(0),
        fighting.number(2).saturating_mul(10),
        (count * (sides + 1) / 2 + bonus).clamp(1, i32::MAX.into()),
        damroll,
        wealth.number(0),
        wealth.number(1),
        stance.number(0),
        stance.number(2),
    ];
    m.row("mobs", None, &[&naming(m, mob)[..], numbers].concat());
}

fn add_object(m: &ModuleBuilder<'_>, object: &Prototype<'_>) {
    let [flags, values, trade] = [0, 1, 2].map(|index| Row::of(object, index));
    let words = flags.words_per_set(13);
    let mut cells = naming(m, object).to_vec();
    cells.push(flags.number(0).into());
    cells.extend([0, 1, 2].map(|set| Value::from(flags.flags(1 + set * words))));
    cells.extend([0, 1, 2, 3].map(|index| Value::from(values.number(index))));
    cells.extend([0, 1, 2, 4].map(|index| Value::from(trade.number(index))));
    m.row("objects", None, &cells);
}

fn naming(m: &ModuleBuilder<'_>, prototype: &Prototype<'_>) -> [Value; 3] {
    [prototype.vnum.value.0.into(), m.text(prototype.keywords), m.text(prototype.name)]
}

/// The words of one line of a record. A missing one counts as 0.
struct Row<'a>(Vec<&'a [u8]>);

impl<'a> Row<'a> {
    fn of(prototype: &Prototype<'a>, index: usize) -> Self {
        let line = prototype.rows.get(index).copied().unwrap_or_default();
        Self(line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect())
    }

    /// tbaMUD writes each set of flags as four words, where CircleMUD has one.
    fn words_per_set(&self, long_form: usize) -> usize {
        if self.0.len() >= long_form { 4 } else { 1 }
    }

    fn word(&self, index: usize) -> &[u8] {
        self.0.get(index).copied().unwrap_or_default()
    }

    fn number(&self, index: usize) -> i32 {
        int(self.word(index))
    }

    fn flags(&self, index: usize) -> u32 {
        let letters = self.word(index).iter().fold(0, |mask, &letter| mask | Types::bit(letter));
        canonical_int(self.word(index)).map_or(letters as u32, i32::cast_unsigned)
    }

    /// `2d6+3`
    fn dice(&self, index: usize) -> [i32; 3] {
        let mut parts = self.word(index).split(|byte| b"d+".contains(byte)).map(int);
        [(); 3].map(|()| parts.next().unwrap_or(0))
    }
}
