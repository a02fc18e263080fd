//! Scripts that depend on a type of thing which the level never has.

use trigc_diagnostics::{Diagnostic, Severity, quote};
use trigc_ir::level::list;

use super::Lint;
use crate::analysis::ddf::Kind;
use crate::analysis::population::Games;
use crate::analysis::terrain::Terrain;
use crate::rules::ABSENT_THING;
use crate::syntax::{Script, Statement, When};
use crate::vocabulary::Op;

pub(super) fn absent_thing(cx: &mut Lint, script: &Script, terrain: &Terrain) {
    // A DeHackEd patch may give any number to any type.
    if cx.setting.ddf.is_extended(Kind::Thing) {
        return;
    }
    for statement in script.statements() {
        let count = match statement.op() {
            Op::WaitUntilDead => statement.args.len(),
            Op::OnDeath | Op::ThingEvent | Op::DamageMonsters | Op::ReplaceThing => 1,
            _ => continue,
        };
        let types: Vec<_> =
            statement.args[..count].iter().map(|it| cx.setting.types.named(&it.value)).collect();
        let names = types.concat();
        if types.iter().all(|it| !it.is_empty())
            && !names.iter().any(|it| cx.setting.ddf.effects.may_spawn(it))
        {
            let shown = list(&types.iter().map(|it| quote(it[0])).collect::<Vec<_>>(), "or");
            cx.findings.extend(absence(script, statement, &names, &shown, terrain));
        }
    }
}

fn absence(
    script: &Script,
    statement: &Statement,
    names: &[&[u8]],
    shown: &str,
    Terrain { name: map, population, .. }: &Terrain,
) -> Option<Diagnostic> {
    let waits = matches!(statement.op(), Op::OnDeath | Op::WaitUntilDead);
    let is_replacement = population.is_replacement(names);
    if is_replacement && statement.op() != Op::OnDeath {
        return None;
    }
    let (when, games) = (script.properties.when, population.games(names));
    let finding = |message: String| {
        Diagnostic::new(ABSENT_THING, statement.span_of(0), message).label(if waits {
            "so the script waits for ever"
        } else {
            "so this does nothing"
        })
    };
    if games.meets(Games::of(when)) {
        // Single player is what is tested, and one skill what is tried.
        let is_lacking = |skill: &i32| {
            let alone =
                Games::of(When { skills: when.skills & 1 << (skill - 1), modes: when.modes & 1 });
            waits && alone != Games::default() && !games.meets(alone)
        };
        let lacking: Vec<_> =
            (1..=When::SKILLS).filter(is_lacking).map(|it| it.to_string()).collect();
        let is_vital = script.ends_the_level() && !population.has_strangers;
        return (!lacking.is_empty()).then(|| {
            finding(format!(
                "{map} has no {shown} for one player on skill {}",
                list(&lacking, "or")
            ))
            .severity(if is_vital { Severity::Warning } else { Severity::Note })
            .help("place one for those skills, or limit the script with `WHEN_APPEAR`")
        });
    }
    let finding = match (is_replacement, games == Games::default()) {
        (true, _) => finding(format!(
            "only `REPLACE_THING` makes a {shown} on {map}, and `ONDEATH` does not count that"
        ))
        .help("use `WAIT_UNTIL_DEAD` after the replacement, or spawn the thing"),
        (_, true) => finding(format!("no {shown} is ever placed or spawned on {map}"))
            .help("place one in the map, or name the type that is there"),
        _ => finding(format!("{map} has no {shown} in the games that this script appears in"))
            .help("compare its `WHEN_APPEAR` with the thing's flags in the map"),
    };
    Some(if waits && !population.has_strangers {
        finding
    } else {
        finding.severity(Severity::Note)
    })
}
