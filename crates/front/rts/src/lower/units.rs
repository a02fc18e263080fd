//! A unit for each map, whose start makes the instances of the scripts that appear in that game.

use trigc_ir::{Builder, FunctionId, Type, UnitId, Value, values};

use super::state::{ALL_LIVING, ENDLESS, Trait};
use super::{Lowering, Source};
use crate::syntax::{MOST_PLAYERS, NetMode, Properties, Quorum, Repeat, ScriptTag, Sectors, When};
use crate::vocabulary::Context;

/// Keeps each function small, however many scripts a map has.
const SCRIPTS_PER_FUNCTION: usize = 256;

impl Lowering<'_> {
    pub(super) fn units(&self) {
        let tree = self.input.tree;
        let mut by_map = vec![Vec::new(); tree.maps.len()];
        for (index, script) in tree.scripts.iter().enumerate() {
            by_map[script.map.0].push(Source { index, script });
        }
        let kept: Vec<_> = tree.maps.iter().zip(&by_map).filter(|it| !it.0.is_discarded).collect();
        let everywhere =
            kept.iter().find(|(map, _)| map.is_all()).map_or(&[][..], |(_, sources)| sources);
        let common = self.declarations("ALL", everywhere);
        self.areas(everywhere, None);
        for (map, sources) in kept.iter().filter(|(map, _)| !map.is_all()) {
            // Two names that differ only in bytes that are not UTF-8 must stay apart.
            let name = str::from_utf8(&map.name)
                .map_or_else(|_| map.name.escape_ascii().to_string(), str::to_owned);
            let own = self.declarations(&name, sources);
            self.areas(sources, Some(self.unit(&name, &[own, common])));
        }
        // The game starts this one for a map that has no scripts of its own.
        let fallback = self.unit("ALL", &[common]);
        self.m.module().code.units[fallback].fallback = true;
    }

    fn unit(&self, name: &str, declarations: &[FunctionId]) -> UnitId {
        let init = self.m.function(format!("{name}.init"), &[], None, |b| {
            self.start(b, || declarations.iter().for_each(|&function| _ = b.call(function, &[])));
        });
        let unit = self.m.unit(name, init);
        self.m.module().code.units[unit].reload = Some(init);
        unit
    }

    fn declarations(&self, map: &str, sources: &[Source]) -> FunctionId {
        let filter = |source: &Source| {
            (source.script.properties.when, source.script.properties.player_count)
        };
        self.m.function(format!("{map}.scripts"), &[], None, |b| {
            for (part, sources) in sources.chunks(SCRIPTS_PER_FUNCTION).enumerate() {
                let declare = |b: &Builder| {
                    for run in sources.chunk_by(|one, next| filter(one) == filter(next)) {
                        self.filtered(b, run);
                    }
                    for &node in
                        sources.iter().filter(|it| self.input.paths.is_node(it.index, it.script))
                    {
                        b.map_set(self.s.nodes, node.trigger(), self.arrival(node));
                    }
                };
                b.call(self.m.function(format!("{map}.scripts{part}"), &[], None, declare), &[]);
            }
        })
    }

    /// Declares scripts that have the same `WHEN_APPEAR` and `WHEN_PLAYER_NUM`.
    fn filtered(&self, b: &Builder, run: &[Source]) {
        let Properties { when, player_count: (least, most), .. } = run[0].script.properties;
        let done = b.block();
        let require = |passes: Value, story: &str| {
            b.unless(passes, || {
                run.iter().for_each(|source| b.tell(source.trigger(), story, &[]));
                b.jump(done);
            });
        };
        if when != When::ALWAYS {
            require(
                self.appeared(b, when),
                "is left out, because WHEN_APPEAR lacks this skill or mode",
            );
        }
        if least > 0 || most < MOST_PLAYERS {
            let count = b.get(self.s.first_player_count);
            let fits = b.and(b.ge(count, least), b.le(count, most));
            require(fits, "is left out, because WHEN_PLAYER_NUM rules out this many players");
        }
        for &source in run.iter().filter(|source| !source.script.states.is_empty()) {
            self.declare(b, source);
        }
        b.enter(done);
    }

    /// The present skill and mode, as the bits of a [`When`].
    pub(super) fn game(&self, b: &Builder) -> Value {
        self.call_shared(b, "game", [], Some(Type::Int), |b, []| {
            let skill = b.max(b.min(b.host("skill_level", &[]), When::SKILLS), 1);
            b.ret(
                b.or(b.shl(1, b.sub(skill, 1)), b.shl(1 << When::SKILLS, b.host("game_mode", &[]))),
            );
        })
    }

    pub(super) fn appears(&self, b: &Builder, allowed: Value, game: Value) -> Value {
        b.eq(b.and(game, allowed), game)
    }

    /// As [`appears`](Self::appears), for the game that the level began in.
    fn appeared(&self, b: &Builder, when: When) -> Value {
        self.call_shared(b, "appeared", *values![when.bits()], Some(Type::Bool), |b, [allowed]| {
            b.ret(self.appears(b, allowed, b.get(self.s.first_game)));
        })
    }

    fn declare(&self, b: &Builder, source: Source) {
        let (of, properties) = (&self.s.script, &source.script.properties);
        let mode = properties
            .net_mode
            .filter(|_| self.follows_the_rules())
            .map_or(NetMode::DEFAULT, |mode| mode.value);
        let script = self.add_script(
            b,
            *values![
                source.trigger(),
                self.body(source),
                source.index * MOST_PLAYERS as usize,
                self.traits(source, mode)
            ],
        );
        match mode {
            NetMode::DEFAULT => {}
            NetMode::Separate(players) => b.set_field(of.listed, script, i32::from(players)),
            NetMode::Absolute(Quorum::AtLeast(count)) => b.set_field(of.quorum, script, count),
            NetMode::Absolute(Quorum::Everyone) => b.set_field(of.quorum, script, ALL_LIVING),
        }
        if let Some(first) = source.script.states.first().filter(|first| first.delay > 0) {
            b.set_field(of.first_wait, script, first.delay);
        }
        if let Some(Repeat { passes, delay }) = properties.repeat {
            let args = [
                script,
                passes.map_or(ENDLESS, |passes| passes - 1).into(),
                Value::ticks(delay.into()),
            ];
            self.call_shared(b, "repeat", args, None, |b, [script, repeats, delay]| {
                b.set_field(of.repeats, script, repeats);
                b.set_field(of.repeat_delay, script, delay);
            });
        }
        if let Some(conditions) = self.conditions(source) {
            b.set_field(of.conditions, script, conditions);
        }
        let tag = properties.tag.as_ref().map(|tag| &tag.value);
        // To the engine, tag 0 is that of every script without a word for a tag.
        let zero = (self.uses.tag_zero && !matches!(tag, Some(ScriptTag::Word(_))))
            .then_some(&ScriptTag::Number(0));
        let tags = tag.into_iter().chain(zero).map(|tag| self.tag_key(tag));
        let name = properties.name.as_ref().map(|name| self.name_key(&name.value));
        tags.chain(name).for_each(|key| self.join_group(b, script, key));
    }

    fn traits(&self, source: Source, mode: NetMode) -> i32 {
        let (script, properties) = (source.script, &source.script.properties);
        let has_copies = self.follows_the_rules() && matches!(mode, NetMode::Separate(_));
        let traits = [
            (Trait::Independent, properties.is_independent),
            (Trait::Immediate, properties.is_immediate),
            (Trait::StartsDisabled, properties.is_disabled),
            (Trait::PlayerSpecific, properties.player_specific.is_some() && has_copies),
            (Trait::Everywhere, script.area.is_everywhere()),
            (
                Trait::MakesSound,
                script.steps.iter().any(|step| step.command.context.contains(&Context::Voice)),
            ),
        ];
        traits.into_iter().filter(|it| it.1).map(|it| it.0 as i32).sum()
    }

    fn areas(&self, sources: &[Source], unit: Option<UnitId>) {
        for source in sources.iter().filter(|source| !source.script.area.is_everywhere()) {
            let area = source.script.area;
            let ([x, y, z], [half_x, half_y, half_z]) = (area.centre, area.half);
            let (sector, tag) = match area.sectors {
                Some(Sectors::Index(index)) => (index, 0),
                Some(Sectors::Tagged(tag)) => (-1, tag),
                None => (-1, 0),
            };
            self.m.row(
                "areas",
                unit,
                values![source.trigger(), x, y, z, half_x, half_y, half_z, sector, tag],
            );
        }
    }
}
