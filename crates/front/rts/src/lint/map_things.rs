//! Scripts that depend on a type of thing which the level never has.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Severity, quote};
use trigc_ir::level::list;

use super::Lint;
use crate::analysis::Setting;
use crate::analysis::ddf::Kind;
use crate::analysis::population::Games;
use crate::analysis::terrain::Terrain;
use crate::rules::ABSENT_THING;
use crate::syntax::{Mod, Script, Statement, When};
use crate::vocabulary::engine::Set;
use crate::vocabulary::{Op, items};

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
            && !names.iter().any(|it| cx.setting.ddf.effects.mentions(it))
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
        let is_vital = script.ends_the_level() && !population.has_unknown_types;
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
    Some(if waits && !population.has_unknown_types {
        finding
    } else {
        finding.severity(Severity::Note)
    })
}

/// A player begins each level with no keys, but in a hub or a deathmatch.
pub(super) fn absent_key(cx: &mut Lint, tree: &Mod) {
    let Setting { ddf, assets, terrains, .. } = cx.setting;
    if ddf.is_extended(Kind::Thing) || ddf.effects.has_exits || assets.has_code {
        return;
    }
    let steps = || tree.scripts.iter().flat_map(|it| it.steps.iter().chain(&it.guesses));
    let gifts = steps().filter(|it| it.op() == Op::Give);
    let gifts: FxHashSet<_> = gifts.filter_map(|it| Some(&*it.value(0).item()?.name)).collect();
    let has_hubs = LazyCell::new(|| {
        let maps = assets.maps.iter().filter(|it| !it.is_in_game).filter_map(|it| it.read().ok());
        let placed = maps.flat_map(|map| map.lines).map(|line| line.special);
        let activated = steps().filter(|it| it.op() == Op::ActivateLine).filter_map(|it| it.int(0));
        let types: FxHashSet<_> = placed.chain(activated).collect();
        steps().any(|it| it.op() == Op::HubExit)
            || types.iter().any(|it| Set::HubExit.has(it.to_string()))
    });
    for (index, script) in tree.scripts.iter().enumerate() {
        let is_played_alone = script.properties.when.modes & 1 != 0;
        let Some(terrain) = terrains.of_script(index).filter(|_| is_played_alone) else { continue };
        let population = &terrain.population;
        let is_available = |&(key, pickup): &(&str, &str)| {
            let pickup = [pickup.as_bytes()];
            population.games(&pickup) != Games::default()
                || population.is_replacement(&pickup)
                || gifts.contains(key)
                || [pickup[0], key.as_bytes(), format!("KEY_{key}").as_bytes()]
                    .iter()
                    .any(|name| ddf.effects.mentions(name))
        };
        for fact in script.conditions() {
            let Some(test) = fact.condition().filter(|it| !it.negated) else { continue };
            let wanted = items::pickups().iter().find(|it| it.0 == test.item.name);
            let Some((key, pickup)) = wanted.filter(|it| !is_available(it) && !*has_hubs) else {
                continue;
            };
            let others = items::pickups().iter().filter(|it| is_available(it));
            let help = match &others.map(|it| quote(it.0)).collect::<Vec<_>>()[..] {
                [] => format!("place a `{pickup}` in the map, or `GIVE_BENEFIT {key}`"),
                others => format!("the level has {}", list(others, "and")),
            };
            let message = format!("nothing on {} gives the player `{key}`", terrain.name);
            let finding = Diagnostic::new(ABSENT_THING, fact.span_of(0), message)
                .label("so the script never runs")
                .help(help);
            cx.report(match population.has_unknown_types {
                true => finding.severity(Severity::Note),
                false => finding,
            });
        }
    }
}
