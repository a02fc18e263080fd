//! Tells a world that is written for an old engine so, in place of each finding that follows.

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Sources};

use crate::rules;
use crate::syntax::{Trigger, World};

/// Fewer than this may as well be mistakes.
const FEWEST: usize = 5;

/// For a world whose target nobody has chosen.
pub(super) fn suggest_target(sources: &Sources, world: &World<'_>, findings: &mut Vec<Diagnostic>) {
    let is_old = |finding: &Diagnostic| is_old_habit(sources, finding);
    let count = findings.iter().filter(|it| is_old(it)).count();
    if count < FEWEST || count <= world.triggers.iter().filter(|it| is_modern(it)).count() {
        return;
    }
    let places: Vec<_> = findings.extract_if(.., |it| is_old(it)).map(|it| it.span).collect();
    let message = "this world seems to be written for an older engine than tbaMUD";
    let finding = Diagnostic::new(rules::LIKELY_TARGET, places[0], message)
        .label("this works at DG patch level 7, and not in tbaMUD")
        .help("run `trigc init --engine` on the game's source, or choose the target `dg-pl7`");
    findings.push(finding.with_others(&format!("in {count} places"), places.into_iter().skip(1)));
}

fn is_old_habit(sources: &Sources, finding: &Diagnostic) -> bool {
    let text = sources.slice(finding.span).to_ascii_lowercase();
    (finding.rule == rules::SCRIPT_COMMAND_TYPED && text.starts_with(b"m"))
        || (finding.rule == rules::ENTITY_AS_NUMBER && text.ends_with(b".room%"))
        || (finding.rule == rules::UNKNOWN_OPERATOR
            && text == b"then"
            && finding.severity.is_error())
}

/// Whether it has a type or a chain of fields that old engines lack.
fn is_modern(trigger: &Trigger<'_>) -> bool {
    trigger.header.types.letters().any(|letter| letter > b'o')
        || trigger.body.lines.iter().any(|line| line.text.bytes.contains_str(".room.vnum"))
}
