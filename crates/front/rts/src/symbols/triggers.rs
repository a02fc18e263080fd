//! What sets each script off, and whether it needs enabling.

use trigc_diagnostics::{Severity, Sources};
use trigc_ir::{Activity, IdVec, Keys, Trigger, TriggerId, Wording};

use super::keys::{self, clip};
use crate::rules::NEVER_ENABLED;
use crate::syntax::{Mod, Script, ScriptTag, Statement};
use crate::target::Target;
use crate::vocabulary::Op;

pub(super) fn triggers(tree: &Mod, target: Target, sources: &Sources) -> IdVec<TriggerId, Trigger> {
    let enables_untagged = |step: &Statement| {
        step.op() == Op::EnableTagged && step.tag() == Some(&ScriptTag::Number(0))
    };
    let all_are_enabled =
        tree.scripts.iter().any(|script| script.steps.iter().any(enables_untagged));
    let mut taken = Keys::default();
    let describe = |script: &Script| {
        let key = keys::key(script, &tree.maps[script.map.0], sources, &mut taken);
        let name = script.properties.name.as_ref().map_or(key.clone(), |it| clip(&it.value));
        let mut trigger = Trigger::new(key, name, script.span, script.head);
        trigger.summary = summary(script, sources);
        (trigger.activity, trigger.never_enabled) = activity(script, all_are_enabled, target);
        trigger
    };
    tree.scripts.iter().map(describe).collect()
}

fn summary(script: &Script, sources: &Sources) -> String {
    let properties = &script.properties;
    let parts = [
        (properties.is_disabled, "once enabled"),
        (!properties.is_immediate && !script.area.is_everywhere(), "on touch"),
        (properties.needs_use, "on use"),
    ];
    let parts = parts.into_iter().filter(|part| part.0).map(|part| part.1.to_owned());
    let parts: Vec<_> =
        parts.chain(script.conditions().take(3).map(|it| clip(sources.slice(it.span)))).collect();
    if parts.is_empty() { "at once".to_owned() } else { parts.join(", ") }
}

fn activity(script: &Script, all_are_enabled: bool, target: Target) -> (Activity, Option<Wording>) {
    let properties = &script.properties;
    // A linedef, a DDF state or Lua may enable any tag.
    if properties.tag.is_some() || all_are_enabled || script.is_damaged || script.steps.is_empty() {
        return (if properties.is_disabled { Activity::Standby } else { Activity::Live }, None);
    }
    let before_the_end = &script.steps[..script.steps.len() - usize::from(!script.repeats())];
    let (activity, message, label) = if properties.is_disabled {
        (Activity::Dormant, "nothing enables this disabled script", "so it never runs")
    } else if before_the_end.iter().any(|step| step.op() == Op::Sleep) {
        (
            Activity::Pausing,
            "nothing wakes this script from its `SLEEP`",
            "so it stops there for good",
        )
    } else {
        return (Activity::Live, None);
    };
    let wording = Wording::new(NEVER_ENABLED, message).label(label);
    let wording = match (&properties.name, target) {
        (None, _) => wording.help("give it a `NAME` or a `TAG`, and enable that"),
        (Some(_), Target::EdgeClassic) => wording
            .help("add an `ENABLE_SCRIPT` for {trigger}, or give it a `TAG` for the map to enable"),
        (Some(_), Target::Rules) => wording
            .severity(Severity::Note)
            .help("unless the game enables it by name, add an `ENABLE_SCRIPT` for {trigger}"),
    };
    (activity, Some(wording))
}
