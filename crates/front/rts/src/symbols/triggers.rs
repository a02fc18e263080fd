//! What each script is called, and whether it needs enabling.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Severity, Sources, text};
use trigc_ir::{Activity, Complaint, IdVec, Trigger, TriggerId};

use crate::rules::NEVER_ENABLED;
use crate::syntax::{Mod, Script, ScriptTag, Sectors, Statement};
use crate::target::Target;
use crate::vocabulary::{Kind, Op};

const LONGEST_NAME: usize = 64;

pub(super) fn triggers(tree: &Mod, target: Target, sources: &Sources) -> IdVec<TriggerId, Trigger> {
    let enables_untagged = |step: &Statement| {
        step.op() == Op::EnableTagged && step.tag() == Some(&ScriptTag::Number(0))
    };
    let all_are_enabled =
        tree.scripts.iter().any(|script| script.steps.iter().any(enables_untagged));
    let mut seen = FxHashMap::default();
    let describe = |script: &Script| {
        let map = &tree.maps[script.map.0];
        let name = name(script, sources);
        // Discarded scripts must not take the keys of those that run.
        let mut key =
            format!("{}{}/{name}", if map.is_discarded { "cleared:" } else { "" }, clip(&map.name));
        let count = seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            _ = write!(key, "#{count}");
        }
        let name = if script.properties.name.is_some() { name } else { key.clone() };
        let mut trigger = Trigger::new(key, name, script.span, script.head);
        trigger.summary = summary(script, sources);
        (trigger.activity, trigger.never_enabled) = activity(script, all_are_enabled, target);
        trigger
    };
    tree.scripts.iter().map(describe).collect()
}

/// A script's `NAME`, or else where it is. Those that are everywhere go by their tag or first line.
fn name(script: &Script, sources: &Sources) -> String {
    let (properties, area) = (&script.properties, &script.area);
    let [x, y, _] = area.centre;
    match (&properties.name, area.sectors, &properties.tag) {
        (Some(name), ..) => clip(&name.value),
        (_, Some(Sectors::Tagged(tag)), _) => format!("@sector-tag:{tag}"),
        (_, Some(Sectors::Index(index)), _) => format!("@sector:{index}"),
        _ if area.half[0] != area.half[1] => format!("@{x},{y},{}x{}", area.half[0], area.half[1]),
        _ if !area.is_whole_map() || (x, y) != (0.0, 0.0) => format!("@{x},{y},{}", area.half[0]),
        (.., Some(tag)) => format!("@tag:{}", clip(&tag.value.spelling())),
        _ => {
            let first = conditions(script)
                .chain(script.steps.iter().filter(|step| step.op() != Op::Wait))
                .next();
            let words = first
                .map(|first| sources.slice(first.word.to(first.span_of(0))))
                .unwrap_or_default();
            let words = words
                .split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')
                .filter(|it| !it.is_empty());
            format!(
                "@all:{}",
                clip(&words.take(4).collect::<Vec<_>>().join(&b'-')).to_ascii_lowercase()
            )
        }
    }
}

/// `#` is kept for telling equal names apart.
fn clip(name: &[u8]) -> String {
    text(&name[..name.len().min(LONGEST_NAME)]).replace('#', "_")
}

fn conditions<'s>(script: &'s Script) -> impl Iterator<Item = &'s Statement<'s>> {
    script.facts.iter().filter(|fact| fact.command.kind == Kind::Condition)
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
        parts.chain(conditions(script).take(3).map(|it| clip(sources.slice(it.span)))).collect();
    if parts.is_empty() { "at once".to_owned() } else { parts.join(", ") }
}

fn activity(
    script: &Script,
    all_are_enabled: bool,
    target: Target,
) -> (Activity, Option<Complaint>) {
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
    let complaint = Complaint::new(NEVER_ENABLED, message).label(label);
    let complaint = match (&properties.name, target) {
        (None, _) => complaint.help("give it a `NAME` or a `TAG`, and enable that"),
        (Some(_), Target::EdgeClassic) => complaint
            .help("add an `ENABLE_SCRIPT` for {trigger}, or give it a `TAG` for the map to enable"),
        (Some(_), Target::Rules) => complaint
            .severity(Severity::Note)
            .help("unless the game enables it by name, add an `ENABLE_SCRIPT` for {trigger}"),
    };
    (activity, Some(complaint))
}
