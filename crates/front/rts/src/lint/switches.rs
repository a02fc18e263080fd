//! Scripts that do not last as long as whatever enables them expects.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::Influences;
use trigc_diagnostics::{Diagnostic, Severity, Span};
use trigc_ir::level::{Control, Effect, Subject};
use trigc_ir::{Id, TriggerId};

use super::Lint;
use crate::analysis::ddf::Uses;

use crate::rules::{ENDLESS_ONCE_ENABLED, SPENT_SCRIPT, UNDEFINED_TAG};
use crate::syntax::{MapId, Mod, Script, ScriptTag};
use crate::vocabulary::Op;

/// What the level's steps do to each script and group.
struct Switches {
    influences: Influences,
    effects: FxHashSet<Effect>,
    /// The line of a script that works as a repeating switch.
    switched: FxHashMap<Subject, Span>,
    /// The tags of scripts that repeat.
    lasting: FxHashSet<(MapId, Vec<u8>)>,
}

impl Switches {
    /// A script, and the groups that it is in.
    fn addresses(&self, script: usize) -> impl Iterator<Item = Subject> {
        let id = Subject::from(TriggerId::from_index(script));
        self.influences.groups(id).iter().map(|&it| it.into()).chain([id])
    }

    fn reach(&self, script: usize, control: Control) -> bool {
        self.addresses(script).any(|it| self.effects.contains(&Effect::Switch(control, it)))
    }
}

fn tag_in_map(script: &Script) -> Option<(MapId, Vec<u8>)> {
    Some((script.map, script.properties.tag.as_ref()?.value.spelling()))
}

fn number_tag(script: &Script) -> Option<(i32, Span)> {
    let tag = script.properties.tag.as_ref()?;
    if let ScriptTag::Number(number) = tag.value { Some((number, tag.span)) } else { None }
}

pub(super) fn switches(cx: &mut Lint, tree: &Mod) {
    let (effects, switched, lasting) = Default::default();
    let mut all = Switches { influences: Influences::of(cx.level), effects, switched, lasting };
    for (script, trigger) in tree.scripts.iter().zip(cx.level.triggers.values()) {
        let is_switch = script.properties.needs_use
            && script.is_endless()
            && script.conditions().next().is_none()
            && !(script.may_stop() || script.has_step(&[Op::Menu]));
        for (step, effect) in trigger.behaviour.effects() {
            all.effects.insert(effect);
            if let (Effect::Switch(Control::Enable, target), true) = (effect, is_switch) {
                all.switched.insert(target, step.says.span);
            }
        }
        all.lasting.extend(tag_in_map(script).filter(|_| script.repeats()));
    }
    for (index, script) in tree.scripts.iter().enumerate() {
        if script.properties.is_disabled && !script.is_damaged && !script.steps.is_empty() {
            switch_outlasts_script(cx, index, script, &all);
            endless_once_enabled(cx, index, script, &all);
        }
    }
    if !tree.scripts.iter().any(|script| script.is_damaged) {
        idle_lines(cx, tree, &all);
    }
}

fn switch_outlasts_script(cx: &mut Lint, index: usize, script: &Script, all: &Switches) {
    let terrain = cx.setting.terrains.of_script(index);
    // With a jump it may loop, and after an exit there is no second time.
    if script.has_step(&[Op::Jump, Op::JumpOn, Op::Sleep])
        || script.ends_the_level()
        || script.repeats()
        || tag_in_map(script).is_some_and(|it| all.lasting.contains(&it))
    {
        return;
    }
    let finding = |span, message: &str| {
        Diagnostic::new(SPENT_SCRIPT, span, message)
            .label("so every use after the first does nothing")
            .help("add `TAGGED_REPEATABLE` to the script and end it with `SLEEP`, or use a switch that works once")
    };
    if let Some(&switch) = all.addresses(index).find_map(|it| all.switched.get(&it)) {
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

fn endless_once_enabled(cx: &mut Lint, index: usize, script: &Script, all: &Switches) {
    let terrain = cx.setting.terrains.of_script(index);
    let has_conditions = script.properties.needs_use || script.conditions().next().is_some();
    let is_held = has_conditions && script.retests();
    let stops = script.has_step(&[Op::Sleep, Op::Menu, Op::WaitUntilDead]) || script.ends_the_level()
        // One that ends so means to stop itself, and has a finding if it names another by mistake.
        || script.steps.last().is_some_and(|it| it.may_stop())
        || all.reach(index, Control::Disable)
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
            && !all.reach(index, Control::Enable)
    };
    let explained: FxHashSet<_> =
        tree.scripts.iter().enumerate().filter(is_waiting).map(|it| it.1.map).collect();
    let home = |script: &Script| (!tree.maps[script.map.0].is_all()).then_some(script.map);
    let tags: FxHashSet<_> =
        tree.scripts.iter().filter_map(|it| Some((home(it), number_tag(it)?.0))).collect();
    for (index, map) in tree.maps.iter().enumerate().filter(|it| !explained.contains(&MapId(it.0)))
    {
        let Some(terrain) = cx.setting.terrains.of_map(MapId(index)) else { continue };
        let is_had = |tag| [Some(MapId(index)), None].iter().any(|&map| tags.contains(&(map, tag)));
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
