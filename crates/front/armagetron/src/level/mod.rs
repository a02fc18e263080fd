//! A map in its author's terms. Zones and monitors are behaviours; ids, spawns and settings are
//! items. Walls are terrain, and are only in its plan.

mod behaviours;
mod items;
mod plan;
mod symbols;
mod values;

use trigc_diagnostics::Source;
use trigc_ir::level::{Effect, Objective, Outcome, Place};
use trigc_ir::{Keys, Level, Trigger, TriggerId};

use self::behaviours::Behaviours;
use self::items::Items;
use crate::analysis::ownership::Ownership;
use crate::analysis::shape::Shape;
use crate::syntax::{Element, Map};
use crate::vocabulary::Kind;

/// Each zone and monitor, in document order.
pub(crate) type Triggers<'a> = Vec<(TriggerId, &'a Element)>;

pub(crate) fn build<'a>(
    map: &'a Map,
    ownership: &Ownership<'a>,
    source: &Source,
) -> (Level, Triggers<'a>) {
    let (mut level, mut keys) = (Level { is_ordered: true, ..Level::default() }, Keys::default());
    let add = |element: &'a Element| {
        let key = key(element);
        let trigger = Trigger::new(keys.unique(key.clone()), key, element.whole, element.span);
        (level.triggers.push(trigger), element)
    };
    let acting = map.items().filter(|it| it.kind.is_zone() || it.kind == Kind::Monitor);
    let triggers: Triggers = acting.map(add).collect();

    let items = Items::of(map, ownership, &triggers);
    let behaviours = Behaviours::new(&items, &triggers);
    for &(id, element) in &triggers {
        level.triggers[id].behaviour = behaviours.of(element);
    }
    level.items = items.all;
    let can_win = |it: &Trigger| it.behaviour.effects().any(|it| it.1 == Effect::End(Outcome::Win));
    let objective = match level.triggers.values().iter().any(can_win) {
        false => Objective::None,
        true if map.skipped.elements => Objective::Open,
        true => Objective::Scripted,
    };
    let span = map.field().unwrap_or(&map.root).span;
    let place = level.places.push(Place { name: unit_name(source).to_owned(), span, objective });
    level.plans.push(plan::plan(place, map, ownership, &triggers, &items.spawns));
    symbols::declare(map, ownership, &triggers, &mut level.symbols);
    (level, triggers)
}

pub(crate) fn unit_name(source: &Source) -> &str {
    let name = source.file_name();
    let stem = |suffix: &str| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(stem)
    };
    [".aamap.xml", ".map.xml", ".xml"].into_iter().find_map(stem).unwrap_or(name)
}

fn key(item: &Element) -> String {
    let mut key = match (item.kind, item.text("name")) {
        (Kind::Monitor, name) => format!("monitor:{name}"),
        (kind, "") => {
            let [x, y] =
                Shape::of(item).map_or([0.0; 2], |shape| shape.centre.map(|it| it.term(0)));
            format!("{}@{x},{y}", if kind == Kind::Zone { "zone" } else { item.text("effect") })
        }
        (_, name) => name.to_owned(),
    };
    // The key is part of the name of each of the item's variables.
    key.truncate(key.floor_char_boundary(200));
    key
}
