//! Definitions, references and links, for the shared checks on names.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Severity;
use trigc_ir::{
    Effect, Link, Namespace, NamespaceId, Openness, Relation, RelationId, Symbols, Wording,
};

use super::Triggers;
use crate::analysis::ownership::{Ownership, Series};
use crate::rules;
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

pub(super) fn declare(
    map: &Map,
    ownership: &Ownership,
    triggers: &Triggers,
    symbols: &mut Symbols,
) {
    let values = map.skipped.values.iter().map(String::as_str);
    let parts = values.clone().flat_map(|value| value.split(|it: char| !it.is_alphanumeric()));
    let skipped = values.chain(parts).collect();
    owners(ownership, triggers, &skipped, symbols);
    influences(triggers, &skipped, symbols);
}

fn owners(
    ownership: &Ownership,
    triggers: &Triggers,
    skipped: &FxHashSet<&str>,
    symbols: &mut Symbols,
) {
    // One player element under two teams is a conflict, and need not also be called a duplicate.
    let conflicts =
        ownership.links.iter().filter(|link| ownership.team_of[link.player] != link.team);
    let conflicts: FxHashSet<_> = conflicts.map(|link| link.player).collect();
    for series in Series::BOTH {
        let (namespace, [shares, zone_owner, group_owner]) =
            owner_namespace(series, ownership, symbols);
        let definitions = ownership.definitions.iter().filter(|it| it.series == series);
        let (elements, others): (Vec<_>, Vec<_>) = definitions.partition(|it| it.is_element);
        let mut defined = FxHashSet::default();
        for definition in elements.into_iter().chain(others) {
            let id = definition.id;
            let is_conflict = series == Series::Player && conflicts.contains(id.value);
            if defined.insert(id.value) || (definition.is_element && !is_conflict) {
                symbols.define(namespace, id.value, id.span);
            } else {
                symbols.refer(shares, id.value, id.span);
            }
        }
        for &(trigger, item) in triggers {
            for element in item.descendants() {
                let relation = if element.kind.is_zone() { zone_owner } else { group_owner };
                // The pieces of an id that the list cuts are reported as that.
                if !ownership.cut_by(element, series).is_empty() {
                    continue;
                }
                for id in series.listed_by(element).unwrap_or_default() {
                    if defined.contains(id.value) || !skipped.contains(id.value) {
                        symbols.refer(relation, id.value, id.span).from = Some(trigger);
                    }
                }
            }
        }
        for link in ownership.links.iter().filter(|_| series == Series::Player) {
            let (key, end) = (symbols.name(link.player), symbols.name(link.team));
            symbols.links.push(Link { namespace, key, end, span: link.span });
        }
    }
}

/// With the relations of an id that is shared, that owns a zone, and that owns an effect group.
fn owner_namespace(
    series: Series,
    ownership: &Ownership,
    symbols: &mut Symbols,
) -> (NamespaceId, [RelationId; 3]) {
    let conflict = Wording::new(
        rules::PLAYER_TEAM_CONFLICT,
        "the player id {name} is linked to two team ids, {ends}",
    )
    .help("give each team's players ids of their own");
    let conflict = match ownership.follows_wiki {
        true => conflict.label("the map is rejected"),
        false => conflict.severity(Severity::Error).label("the game keeps only the first link"),
    };
    let noun = series.noun();
    let duplicate =
        Wording::new(rules::DUPLICATE_ID, format!("the {noun} {{name}} is defined twice"))
            .label("the map is rejected")
            .help("merge the two elements, or give each its own id");
    let namespace = symbols.namespaces.push(Namespace {
        duplicate: Some(duplicate),
        link_conflict: Some(conflict),
        ..Namespace::new(noun, Openness::Closed)
    });
    let undefined =
        Wording::new(rules::UNDEFINED_OWNER, format!("the map defines no {noun} {{name}}"))
            .help(format!("team ids and player ids are separate; {noun}s here: {{defined}}"));
    let lax =
        undefined.clone().severity(Severity::Error).label("the game silently drops this owner");
    let owned_by = Relation::new(namespace, "is owned by", Effect::Use);
    let relations = [
        owned_by.clone(),
        owned_by.clone().undefined(undefined.label("the map is rejected")),
        owned_by.undefined(lax),
    ];
    (namespace, relations.map(|relation| symbols.relations.push(relation)))
}

fn influences(triggers: &Triggers, skipped: &FxHashSet<&str>, symbols: &mut Symbols) {
    let kinds = [
        ("zone", Kind::Zone, Kind::ZoneInfluence, "influences reach only one of them"),
        ("monitor", Kind::Monitor, Kind::MonitorInfluence, "the game merges the two"),
    ];
    for (noun, kind, influence, consequence) in kinds {
        let duplicate =
            Wording::new(rules::DUPLICATE_ITEM, format!("two {noun}s are named {{name}}"));
        let duplicate = Some(duplicate.label(consequence).help("give each its own name"));
        let namespace = symbols
            .namespaces
            .push(Namespace { duplicate, ..Namespace::new(noun, Openness::Closed) });
        let undefined =
            Wording::new(rules::UNDEFINED_INFLUENCE, format!("no {noun} is named {{name}}"))
                .label("so this influence does nothing");
        let relation = symbols
            .relations
            .push(Relation::new(namespace, "influences", Effect::Write).undefined(undefined));
        for &(trigger, item) in triggers {
            let is_of_kind = (item.kind == Kind::Monitor) == (kind == Kind::Monitor);
            if let Some(name) = item.name().filter(|_| is_of_kind) {
                symbols.define(namespace, name.value, name.span).trigger = Some(trigger);
            }
            let names =
                item.descendants().filter(|it| it.kind == influence).filter_map(Element::name);
            for name in names.filter(|name| !skipped.contains(name.value)) {
                symbols.refer(relation, name.value, name.span).from = Some(trigger);
            }
        }
    }
}
