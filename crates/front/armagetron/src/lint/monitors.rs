//! Monitors whose rules cannot tell one value from another.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, quote};

use super::effects::ignored;
use crate::analysis::monitor::{Settled, settled};
use crate::rules;
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

pub(super) fn check(map: &Map, findings: &mut Findings) {
    let in_zones = map.items().filter(|item| item.kind.is_zone()).flat_map(Element::descendants);
    let influenced: FxHashSet<_> =
        in_zones.filter(|it| it.kind == Kind::MonitorInfluence).map(|it| it.text("name")).collect();
    let monitors = map.items().filter(|item| item.kind == Kind::Monitor);
    let names: FxHashSet<_> = monitors.clone().map(|monitor| monitor.text("name")).collect();
    // An influence that names no monitor is reported, and may be meant for any.
    let is_sure = !map.skipped.elements && influenced.is_subset(&names);
    for monitor in monitors.filter(|monitor| !monitor.is_faulty) {
        if monitor.number("init") != 0.0 {
            findings.push(
                ignored(monitor, "init", "`init`").help("trigc honours it; the game starts at 0"),
            );
        }
        for rule in monitor.children.iter().filter(|rule| !rule.is_faulty) {
            findings.extend(reversed(rule).or_else(|| outside(rule, monitor)));
        }
        findings.extend(reversed(monitor));
        let name = monitor.text("name");
        let group = monitor.descendants().find(|it| it.kind == Kind::EffectGroup);
        if let Some(group) = group.filter(|_| is_sure && !influenced.contains(name)) {
            let message = format!("no zone influences the monitor {}", quote(name));
            let finding = Diagnostic::new(rules::NO_CONTRIBUTORS, group.span, message)
                .label("effects run once for each contributor, so these never do");
            findings.push(finding.help("add a `MonitorInfluence` to a zone"));
        }
    }
}

fn reversed(range: &Element) -> Option<Diagnostic> {
    let (low, high) = (range.number("low"), range.number("high"));
    (low > high).then(|| {
        let span = range.given("low").map_or(range.span_of("high"), |low| low.whole);
        Diagnostic::new(
            rules::REVERSED_RANGE,
            span,
            format!("`low` ({low}) is above `high` ({high})"),
        )
        .label("so the outcome never changes")
    })
}

fn outside(rule: &Element, monitor: &Element) -> Option<Diagnostic> {
    let (least, most) = (monitor.number("low"), monitor.number("high"));
    let Settled { attribute, always_holds } = settled(rule, monitor)?;
    let message =
        format!("{} is outside the monitor's range of {least} to {most}", rule.number(attribute));
    let finding = Diagnostic::new(rules::UNREACHABLE_THRESHOLD, rule.span_of(attribute), message);
    let label =
        if always_holds { "so this rule runs in every tick" } else { "so this rule never runs" };
    Some(finding.label(label))
}
