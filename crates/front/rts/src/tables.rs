//! The data from which a stand-in game builds its level: the map, and the player's limits.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use trigc_ir::{ModuleBuilder, UnitId, values};

use crate::analysis::Setting;
use crate::analysis::ddf::{Kind, LineAction};
use crate::name;
use crate::syntax::{MapId, Mod, Script, Statement, Value};
use crate::vocabulary::items::Class;
use crate::vocabulary::{Named, Type};

/// The sector type whose player starts are only for arriving from another map of a hub.
const HUB_ENTRY: i32 = 29;
/// For a thing whose entry does not say.
const DEFAULT_HEALTH: f32 = 1000.0;

/// The rows that every unit shares.
pub(crate) fn shared_rows(m: &ModuleBuilder, tree: &Mod, setting: &Setting) {
    let terrains = setting.terrains.all.iter().flatten();
    let mut numbers: BTreeSet<_> =
        terrains.flat_map(|it| &it.map.things).map(|it| it.number).collect();
    let (mut mentioned, mut limits) = (FxHashSet::default(), BTreeMap::new());
    for statement in tree.scripts.iter().flat_map(Script::statements) {
        for (param, arg) in Statement::params(statement) {
            let is_thing =
                matches!(param.ty, Type::Name(Named::Thing | Named::AnyThing | Named::ThingName));
            match &arg.value {
                &Value::Int(number) if is_thing => _ = numbers.insert(number),
                Value::Name(name) if is_thing => _ = mentioned.insert(name::loose(name)),
                Value::Benefit(it)
                    if it.item.class.has_capacity() || it.item.class == Class::Capacity =>
                {
                    let item = it.item.name.trim_end_matches(".LIMIT");
                    limits.insert(item, setting.ddf.effects.limit(item).start);
                }
                _ => {}
            }
        }
    }
    for number in numbers {
        // Of the stock games' types with this number, the scripts show which is meant.
        let names = setting.types.with_number(number);
        let name = names.iter().find(|it| mentioned.contains(&name::loose(it))).or(names.first());
        let Some(name) = name else { continue };
        let (stock, given) =
            (setting.types.stock(name).first(), setting.ddf.details(Kind::Thing, name));
        let health = given.and_then(|it| it.health).or(stock.map(|it| it.health));
        let is_monster = stock.map_or(given.is_none_or(|it| !it.is_lifeless), |it| it.is_monster);
        let row = values![m.symbol(name), number, health.unwrap_or(DEFAULT_HEALTH), is_monster];
        m.row("thing_types", None, row);
    }
    // A player that is defined in a file that we lack may carry any amount.
    for (item, limit) in limits.into_iter().filter(|_| !setting.ddf.is_extended(Kind::Thing)) {
        m.row("player_limits", None, values![m.symbol(item), limit]);
    }
}

pub(crate) fn map_rows(m: &ModuleBuilder, unit: UnitId, map: MapId, setting: &Setting) {
    let Some(terrain) = setting.terrains.of_map(map) else { return };
    let (map, unit) = (&terrain.map, Some(unit));
    for sector in &map.sectors {
        m.row("map_sectors", unit, values![sector.floor, sector.ceiling, sector.light, sector.tag]);
    }
    for line in &map.lines {
        let action = (line.special != 0).then(|| setting.ddf.line_action(line.special));
        let (enables, disables) = match action {
            Some(LineAction::Enables(_)) => (line.target, 0),
            Some(LineAction::Disables) => (0, line.target),
            Some(LineAction::Unknown) => (line.target, line.target),
            _ => (0, 0),
        };
        let ([x1, y1], [x2, y2]) = (line.wall.from, line.wall.to);
        let [front, back] =
            [line.wall.front, line.wall.back].map(|it| it.map_or(-1, |it| it as i64));
        if front != back || (enables, disables) != (0, 0) {
            m.row("map_lines", unit, values![x1, y1, x2, y2, front, back, enables, disables]);
        }
    }
    for thing in &map.things {
        let [x, y, z] = thing.position;
        let is_hub_entry = |sector: usize| map.sectors[sector].special == HUB_ENTRY;
        let is_start = matches!(thing.number, 1..=4 | 4001..=4012);
        if !(is_start && terrain.geometry.sector_at([x, y]).is_some_and(is_hub_entry)) {
            let [skills, modes] = [thing.skills, thing.modes].map(i32::from);
            m.row("map_things", unit, values![thing.number, x, y, z, thing.tag, skills, modes]);
        }
    }
}
