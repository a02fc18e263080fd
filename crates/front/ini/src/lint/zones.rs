//! The pitfalls of event 24, zone entry.

use rustc_hash::FxHashSet;
use trigc_diagnostics::suggest;
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::analysis::{Event, Geometry, TagId, movement_zones};
use crate::rules;
use crate::vocabulary::Quirk;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let mut watchers = FxHashSet::default();
    for (id, event) in map.events().filter(|(_, event)| event.has(Quirk::Zone)) {
        if watchers.insert(id) {
            forgotten_events(lint, id, event);
        }
    }
    if watchers.is_empty() {
        return;
    }
    let watching = map.tags.ids().filter(|&tag| map.reach.tags[tag].chain.crossings.zone);
    watching.for_each(|tag| cells(lint, tag));
    unknown_movement_zones(lint);
}

fn cells(lint: &mut Lint, id: TagId) {
    let map = lint.map;
    let name = map.tags[id].name.quoted();
    let [others @ .., last] = &map.reach.tags[id].cells[..] else { return };
    let last = &map.cell_tags[*last];
    let is_beyond_play = |geometry: Geometry| {
        geometry.is_in_playfield(last.cell) && geometry.is_surely_unplayable(last.cell)
    };
    if map.geometry.is_some_and(is_beyond_play) {
        let message =
            format!("zone tag {name} is on cell {}, outside the playable area", last.cell);
        let found = finding(
            rules::ZONE_TAG_OUTSIDE_PLAY,
            last.entry.key.span,
            message,
            "every unit that moves anywhere counts as entering its zone",
        );
        lint.report(found.help("move the tag inside `LocalSize`"));
    }
    if let Some(&first) = others.first() {
        let message = format!("zone tag {name} is on {} cells", others.len() + 1);
        let found = finding(
            rules::ZONE_TAG_ON_SEVERAL_CELLS,
            last.entry.key.span,
            message,
            "only this one, the last, decides the zone",
        )
        .related(map.cell_tags[first].entry.key.span, "the zone of this cell is not watched");
        lint.report(found.help("keep one cell, or give each zone a tag of its own"));
    }
}

fn forgotten_events(lint: &mut Lint, id: TriggerId, zone_entry: &Event) {
    let map = lint.map;
    let is_forgotten = |event: &&Event| {
        event.meaning().is_some_and(|meaning| {
            meaning.is_offered() && !(meaning.marked && meaning.starts_remembering)
        })
    };
    let mut later = map.triggers[id]
        .events
        .sound()
        .iter()
        .filter(|event| event.span.start > zone_entry.span.start);
    if let Some(event) =
        later.find(is_forgotten).filter(|_| map.reach.triggers[id].persistent_offers.is_empty())
    {
        let message = format!(
            "{} is written after a zone entry, and is not remembered",
            lint.facts.about(event)
        );
        let found = finding(
            rules::FORGOTTEN_AFTER_ZONE_ENTRY,
            event.id.span,
            message,
            "it counts only if it happens after the zone is entered",
        );
        lint.report(found.related(
            zone_entry.id.span,
            "this remembers only itself and what is written before it",
        ));
    }
}

fn unknown_movement_zones(lint: &mut Lint) {
    let map = lint.map;
    let known = movement_zones(map.target);
    for (type_name, zone) in map.library.movement_zones(map.ini) {
        if !known.iter().any(|name| zone.is(name)) {
            let message = format!(
                "{} has the movement zone {}, which the game does not know",
                type_name.quoted(),
                zone.quoted()
            );
            let found = finding(
                rules::UNKNOWN_MOVEMENT_ZONE,
                zone.span,
                message,
                "wherever this type moves, it enters the zone of every zone tag",
            );
            lint.report(
                found
                    .help(format!("the zones are {}", known.join(", ")))
                    .did_you_mean(suggest::nearest(zone.text, known)),
            );
        }
    }
}
