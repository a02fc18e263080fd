//! Says that a world is written for another engine, in place of each finding that follows from that.

use std::sync::LazyLock;

use bstr::ByteSlice;
use trigc_dg_text::{Owner, ScriptCommand, Verb, Words, is_abbreviation};
use trigc_diagnostics::{Diagnostic, Sources};

use crate::rules;
use crate::syntax::{Line, Trigger, World};
use crate::target::Target;
use crate::vocabulary::{Quirk, Table};

/// Fewer than this may as well be mistakes.
const FEWEST: usize = 5;
/// A world shows patch level 5 only by what it never uses, which takes this many triggers.
const FEWEST_FOR_ABSENCE: usize = 30;

/// Many forks have races, clans and sizes, so those show nothing.
static LUMINARI_FIELDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let own = Table::Field.rows().filter(|it| it.get("targets") == Target::Luminari.name());
    let is_rare = |name: &String| !["race", "clan", "size"].iter().any(|it| name.starts_with(it));
    own.map(|it| it.get("name").to_owned()).filter(is_rare).collect()
});

/// For a world whose target nobody has chosen.
pub(super) fn suggest_target(sources: &Sources, world: &World<'_>, findings: &mut Vec<Diagnostic>) {
    let case = |target: Target| {
        let explained = findings.iter().filter(|it| works_on(target, sources, it));
        let count =
            Some(explained.flat_map(Diagnostic::places).count()).filter(|&it| it >= FEWEST)?;
        let engine = Engine::of(target);
        let too_many = if target == Target::PatchLevel5 { 1 } else { count };
        let later = world.triggers.iter().filter(|it| engine.lacks_part_of(it));
        let against = later.take(too_many).count();
        let is_shown = against < too_many
            && (target != Target::PatchLevel5 || world.triggers.len() >= FEWEST_FOR_ABSENCE);
        is_shown.then(|| (count - against, target))
    };
    // Of two that do as well, the later is chosen.
    let targets =
        [Target::Luminari, Target::PatchLevel11, Target::PatchLevel7, Target::PatchLevel5];
    let Some((_, target)) = targets.into_iter().filter_map(case).max_by_key(|it| it.0) else {
        return;
    };
    let explained: Vec<_> = findings.extract_if(.., |it| works_on(target, sources, it)).collect();
    let mut places: Vec<_> = explained.iter().flat_map(Diagnostic::places).collect();
    places.sort_unstable();
    let name = target.name();
    let otherwise = if target.has_aliases() { "" } else { ", or `dg-pl7` if `%echo%` works there" };
    let message = format!("this world seems to be written for the target `{name}`");
    let finding = Diagnostic::new(rules::LIKELY_TARGET, places[0], message)
        .label("this works in that engine, and not in tbaMUD")
        .help(format!(
            "run `trigc init --engine` on the game's source, or choose `{name}`{otherwise}"
        ));
    findings.push(finding.with_others(&format!("in {} places", places.len()), places.drain(1..)));
}

/// Whether what the finding objects to is right in this target's engine.
fn works_on(target: Target, sources: &Sources, finding: &Diagnostic) -> bool {
    let (text, has) = (sources.slice(finding.span), |quirk| target.quirks().has(quirk));
    let is_mob_command = || {
        let is_short_for = |it: &ScriptCommand| is_abbreviation(&text[1..], it.name().as_bytes());
        matches!(text, [b'm' | b'M', _, ..]) && Owner::Mob.commands().iter().any(is_short_for)
    };
    let is_luminaris = || LUMINARI_FIELDS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(text));
    match finding.rule {
        rule if rule == rules::SCRIPT_COMMAND_TYPED => {
            has(Quirk::TypedMobCommands) && is_mob_command()
        }
        rule if rule == rules::UNKNOWN_COMMAND => has(Quirk::ShortMobCommands) && is_mob_command(),
        rule if rule == rules::ENTITY_AS_NUMBER => {
            text.to_ascii_lowercase().ends_with(b".room%")
                && matches!(target, Target::PatchLevel5 | Target::PatchLevel7)
        }
        rule if rule == rules::UNKNOWN_FIELD => target == Target::Luminari && is_luminaris(),
        rule if rule == rules::UNKNOWN_OPERATOR => {
            has(Quirk::NumbersEndAtSpace)
                && text.eq_ignore_ascii_case(b"then")
                && finding.severity.is_error()
        }
        _ => false,
    }
}

/// The little of a target's vocabulary that tells it from tbaMUD.
struct Engine {
    target: Target,
    /// The owner and the letter of each.
    types: Vec<[&'static str; 2]>,
    statements: Vec<&'static str>,
}

impl Engine {
    fn of(target: Target) -> Self {
        let rows = |table: Table| table.rows().filter(|row| target.is_in(row.get("targets")));
        let types = rows(Table::Type).map(|row| [row.get("of"), row.get("letter")]).collect();
        Self {
            target,
            types,
            statements: rows(Table::Statement).map(|it| it.get("name")).collect(),
        }
    }

    /// Whether it lacks a type, a statement or a chain of fields that the trigger and tbaMUD have.
    fn lacks_part_of(&self, trigger: &Trigger<'_>) -> bool {
        let lacks_type = |letter| {
            let is_it =
                |[of, it]: &[&str; 2]| *of == trigger.kind.noun() && it.as_bytes() == [letter];
            matches!(letter, b'p'..=b'u') && !self.types.iter().any(is_it)
        };
        let has_statement =
            |word: &[u8]| self.statements.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
        let has_rooms = !matches!(self.target, Target::PatchLevel5 | Target::PatchLevel7);
        let lacks_line = |line: &Line<'_>| {
            let word = || Words::new(&line.text.bytes).word();
            let is_alias = || matches!(word(), [b'%', name @ .., b'%'] if ScriptCommand::from_alias(name).is_some());
            // Every engine has the commonest statements.
            let may_be_late =
                !matches!(line.verb, Verb::Game | Verb::Set | Verb::Eval | Verb::Wait);
            (!self.target.has_aliases() && is_alias())
                || (may_be_late && !has_statement(word()))
                || (!has_rooms && line.text.bytes.contains_str(".room.vnum"))
        };
        trigger.header.types.letters().any(lacks_type) || trigger.body.lines.iter().any(lacks_line)
    }
}
