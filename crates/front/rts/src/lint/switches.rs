//! Scripts that do not last as long as whatever enables them expects.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Diagnostic, Severity, Span};

use super::Lint;
use crate::analysis::ddf::{LineAction, Uses};
use crate::analysis::terrain::Terrain;
use crate::level::Address;
use crate::rules::{ENDLESS_ONCE_ENABLED, SPENT_SCRIPT, UNDEFINED_TAG};
use crate::syntax::{MapId, Mod, Script, ScriptTag, Statement};
use crate::vocabulary::Op;

/// What scripts do to each name and tag.
#[derive(Default)]
struct Switches {
    /// On any map.
    disabled: FxHashSet<Address>,
    enabled: FxHashSet<Address>,
    /// The line of a script that works as a repeating switch.
    switched: FxHashMap<(MapId, Address), Span>,
    /// Each number that a script has for a tag, with its map unless that is `ALL`.
    tags: FxHashSet<(Option<MapId>, i32)>,
    /// Those of scripts that repeat.
    lasting: FxHashSet<(MapId, Address)>,
}

fn addresses(script: &Script) -> impl Iterator<Item = Address> {
    let name = script.properties.name.iter().map(|it| Address::name(&it.value));
    name.chain(script.properties.tag.iter().map(|it| Address::tag(&it.value)))
}

fn target(step: &Statement) -> Option<Address> {
    step.tag().map(Address::tag).or(step.name(0).map(Address::name))
}

fn number_tag(script: &Script) -> Option<(i32, Span)> {
    let tag = script.properties.tag.as_ref()?;
    if let ScriptTag::Number(number) = tag.value { Some((number, tag.span)) } else { None }
}

pub(super) fn switches(cx: &mut Lint, tree: &Mod) {
    let mut all = Switches::default();
    for script in &tree.scripts {
        let is_switch = script.properties.needs_use
            && script.is_endless()
            && script.conditions().next().is_none()
            && !script.has_step(&[Op::Menu, Op::Sleep, Op::DisableScript, Op::DisableTagged]);
        for step in script.steps.iter().chain(&script.guesses) {
            match step.op() {
                Op::DisableScript | Op::DisableTagged => all.disabled.extend(target(step)),
                Op::EnableScript | Op::EnableTagged => {
                    all.enabled.extend(target(step));
                    let switched = target(step).filter(|_| is_switch);
                    all.switched.extend(switched.map(|it| ((script.map, it), step.span)));
                }
                Op::ActivateLine => {
                    let action = step.int(0).map(|it| cx.setting.ddf.line_action(it));
                    let tag = step.int(1).filter(|_| action == Some(LineAction::Disables));
                    all.disabled.extend(tag.map(|it| Address::tag(&ScriptTag::Number(it))));
                }
                _ => {}
            }
        }
        let map = (!tree.maps[script.map.0].is_all()).then_some(script.map);
        all.tags.extend(number_tag(script).map(|it| (map, it.0)));
        all.lasting
            .extend(addresses(script).filter(|_| script.repeats()).map(|it| (script.map, it)));
    }
    for (index, script) in tree.scripts.iter().enumerate() {
        if script.properties.is_disabled && !script.is_damaged && !script.steps.is_empty() {
            let terrain = cx.setting.terrains.of_script(index);
            switch_outlasts_script(cx, script, terrain, &all);
            endless_once_enabled(cx, script, terrain, &all);
        }
    }
    if !tree.scripts.iter().any(|script| script.is_damaged) {
        idle_lines(cx, tree, &all);
    }
}

fn switch_outlasts_script(
    cx: &mut Lint,
    script: &Script,
    terrain: Option<&Terrain>,
    all: &Switches,
) {
    // With a jump it may loop, and after an exit there is no second time.
    if script.has_step(&[Op::Jump, Op::JumpOn, Op::Sleep, Op::Exit, Op::GotoMap, Op::HubExit])
        || addresses(script).any(|it| all.lasting.contains(&(script.map, it)))
    {
        return;
    }
    let finding = |span, message: &str| {
        Diagnostic::new(SPENT_SCRIPT, span, message)
            .label("so every use after the first does nothing")
            .help("add `TAGGED_REPEATABLE` to the script and end it with `SLEEP`, or use a switch that works once")
    };
    if let Some(&switch) = addresses(script).find_map(|it| all.switched.get(&(script.map, it))) {
        let finding = finding(script.head, "this script runs once, and its switch repeats");
        cx.report(finding.related(switch, "the switch"));
    } else if let Some(((tag, span), terrain)) = number_tag(script).zip(terrain) {
        let message = format!(
            "this script runs once, and a line of {} that enables it repeats",
            terrain.name
        );
        match terrain.enabled_tags.get(&tag) {
            Some(Uses::Switch) => cx.report(finding(span, &message)),
            // Nobody sees that a line which is walked over does nothing.
            Some(Uses::Repeated) => cx.report(finding(span, &message).severity(Severity::Note)),
            _ => {}
        }
    }
}

fn endless_once_enabled(cx: &mut Lint, script: &Script, terrain: Option<&Terrain>, all: &Switches) {
    let has_conditions = script.properties.needs_use || script.conditions().next().is_some();
    let is_held = has_conditions && script.retests();
    let stops = script.has_step(&[Op::Sleep, Op::Menu, Op::WaitUntilDead, Op::Exit, Op::GotoMap])
        // One that ends so means to stop itself, and has a finding if it names another by mistake.
        || script.steps.last().is_some_and(|it| matches!(it.op(), Op::DisableScript | Op::DisableTagged))
        || addresses(script).any(|it| all.disabled.contains(&it))
        || number_tag(script)
            .zip(terrain)
            .is_some_and(|(tag, it)| it.disabled_tags.contains(&tag.0));
    if script.is_endless()
        && !script.needs_touch()
        && !is_held
        && !stops
        && let Some(repeat) = script.facts_of(Op::Repeatable).next_back()
    {
        cx.report(
            Diagnostic::new(
                ENDLESS_ONCE_ENABLED,
                repeat.span,
                "once enabled, this script repeats for ever",
            )
            .label("no script disables it")
            .help("to run it once each time it is enabled, end it with `SLEEP`"),
        );
    }
}

/// Lines of a map that enable a tag which no script has.
fn idle_lines(cx: &mut Lint, tree: &Mod, all: &Switches) {
    // A script that nothing enables is most likely the one that was meant, and has the finding.
    let is_waiting = |&(index, script): &(usize, &Script)| {
        let tag = number_tag(script).zip(cx.setting.terrains.of_script(index));
        script.properties.is_disabled
            && tag.is_some_and(|(tag, terrain)| !terrain.enabled_tags.contains_key(&tag.0))
            && !addresses(script).any(|it| all.enabled.contains(&it))
    };
    let explained: FxHashSet<_> =
        tree.scripts.iter().enumerate().filter(is_waiting).map(|it| it.1.map).collect();
    for (index, map) in tree.maps.iter().enumerate().filter(|it| !explained.contains(&MapId(it.0)))
    {
        let Some(terrain) = cx.setting.terrains.of_map(MapId(index)) else { continue };
        let is_had =
            |tag| [Some(MapId(index)), None].iter().any(|&map| all.tags.contains(&(map, tag)));
        let known = terrain.enabled_tags.iter().filter(|it| *it.1 != Uses::Unknown);
        let mut idle: Vec<_> = known.map(|it| *it.0).filter(|&tag| !is_had(tag)).collect();
        idle.sort_unstable();
        for tag in idle {
            let message =
                format!("a line of {} enables the tag `{tag}`, which no script has", terrain.name);
            cx.report(
                Diagnostic::new(UNDEFINED_TAG, map.span, message)
                    .label("so that line starts nothing")
                    .help(
                        "unless another file has it, give that `TAG` to the script that is meant",
                    ),
            );
        }
    }
}
