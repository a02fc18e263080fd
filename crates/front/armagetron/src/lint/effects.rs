//! Effect groups and influences that do nothing, or do it too often.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Span, quote};

use crate::analysis::ownership::Series;
use crate::rules;
use crate::syntax::{Element, Map};
use crate::vocabulary::{Among, Kind, Selector};

pub(super) fn check(map: &Map, findings: &mut Findings) {
    let mut zones = FxHashMap::default();
    for name in map.items().filter(|item| item.kind.is_zone()).filter_map(Element::name) {
        zones.entry(name.value).or_insert(name.span);
    }
    for item in map.items().filter(|item| matches!(item.kind, Kind::Zone | Kind::Monitor)) {
        let item_has = Series::BOTH.map(|series| has_ids(item, series).unwrap_or(false));
        for event in &item.children {
            let repeats = !matches!(event.kind, Kind::Enter | Kind::Leave);
            for group in event.all(Kind::EffectGroup) {
                check_group(group, item_has, repeats, findings);
            }
        }
        for element in item.descendants().filter(|it| !it.is_faulty) {
            match element.kind {
                Kind::ZoneInfluence => {
                    findings.extend(unnamed(element).or_else(|| before_zone(element, &zones)))
                }
                Kind::MonitorInfluence => {
                    findings.extend(unnamed(element).or_else(|| lost_terms(element, item)))
                }
                Kind::Target | Kind::Effect => findings.extend(count(element)),
                _ => {}
            }
        }
    }
}

pub(super) fn ignored(element: &Element, attribute: &str, what: &str) -> Diagnostic {
    Diagnostic::new(
        rules::ENGINE_IGNORES,
        element.span_of(attribute),
        format!("the game ignores {what}"),
    )
    .label("so the map plays differently from how it reads")
}

/// Whether an element lists owners; `None` if it has no such attribute. A faulty one may have meant to.
fn has_ids(element: &Element, series: Series) -> Option<bool> {
    element.is_faulty.then_some(true).or_else(|| Some(!series.listed_by(element)?.is_empty()))
}

fn check_group(group: &Element, item_has: [bool; 2], repeats: bool, findings: &mut Findings) {
    let has = Series::BOTH.map(|it| has_ids(group, it).unwrap_or(item_has[it as usize]));
    let no_owners = |element: &Element, attribute, series: Series, label| {
        (!has[series as usize]).then(|| {
            let message = format!(
                "`{}` needs a {}, and its group has none",
                element.text(attribute),
                series.noun()
            );
            Diagnostic::new(rules::NO_OWNERS, element.span_of(attribute), message)
                .label(label)
                .help(format!("add `{}` to the `EffectGroup`", series.group_attribute()))
        })
    };
    for user in &group.children {
        findings.extend(match user.text("user") {
            "owner" => no_owners(user, "user", Series::Player, "so nobody passes"),
            "ownerTeam" => no_owners(user, "user", Series::Team, "so nobody passes"),
            "allButOwner" => no_owners(user, "user", Series::Player, "so everybody passes"),
            "allButTeamOwner" => no_owners(user, "user", Series::Team, "so everybody passes"),
            _ => None,
        });
        for target in user.all(Kind::Target) {
            findings.extend(match Selector::named(target.text("target")).map(|it| it.among) {
                Some(Among::Owners) => {
                    no_owners(target, "target", Series::Player, "so it selects nobody")
                }
                Some(Among::OwningTeams) => {
                    no_owners(target, "target", Series::Team, "so it selects nobody")
                }
                _ => None,
            });
            if repeats && target.int("count") == -1 {
                findings.extend(target.children.iter().filter_map(every_tick));
            }
        }
    }
}

fn every_tick(effect: &Element) -> Option<Diagnostic> {
    let name = effect.text("effect");
    (matches!(name, "point" | "setting" | "spawnplayer") && effect.int("count") == -1).then(|| {
        Diagnostic::new(
            rules::EVERY_TICK,
            effect.span_of("effect"),
            format!("`{name}` repeats here in every tick"),
        )
        .label("so the result depends on the server's speed")
        .help("give its `Target` a `count`, or use `Enter`")
    })
}

fn count(element: &Element) -> Option<Diagnostic> {
    match (element.int("count"), element.text("effect")) {
        (-1, _) => None,
        (..=0, _) => {
            let message = format!("a `count` of {} never lets this run", element.int("count"));
            Some(
                Diagnostic::new(rules::EMPTY_COUNT, element.span_of("count"), message)
                    .help("write -1, or no `count`, for no limit"),
            )
        }
        (_, effect @ ("point" | "acceleration" | "setting")) => Some(
            ignored(element, "count", &format!("`count` on `{effect}`"))
                .help("trigc honours it; for the game, put it on the `Target`"),
        ),
        _ => None,
    }
}

fn unnamed(influence: &Element) -> Option<Diagnostic> {
    influence.name().is_none().then(|| {
        Diagnostic::new(rules::UNDEFINED_INFLUENCE, influence.span, "this influence names nothing")
            .label("so it does nothing")
            .help("add `name=\"...\"`")
    })
}

fn before_zone(influence: &Element, zones: &FxHashMap<&str, Span>) -> Option<Diagnostic> {
    let name = influence.name()?;
    let zone = zones.get(name.value).filter(|zone| zone.start > name.span.start)?;
    let message = format!("the zone {} is defined below this influence", quote(name.value));
    let finding = Diagnostic::new(rules::INFLUENCE_BEFORE_ZONE, name.span, message);
    Some(
        finding
            .label("the game crashes when it fires")
            .related(*zone, "defined here")
            .help("move the zone up"),
    )
}

/// Only the rate of an influence counts.
fn lost_terms(influence: &Element, item: &Element) -> Option<Diagnostic> {
    if influence.given("influenceSet").is_some() {
        return Some(ignored(influence, "influenceSet", "`influenceSet`"));
    }
    let p = influence.formula().p;
    let mut constant = p.iter().take(if item.kind == Kind::Monitor { p.len() } else { 1 });
    constant.find(|term| **term != 0.0).map(|term| {
        let attribute =
            if influence.given("influence").is_some() { "influence" } else { "influenceAdd" };
        ignored(influence, attribute, "the constant part of an influence")
            .help(format!("for {term} a second, write `influenceSlide=\"{term}\"`"))
    })
}
