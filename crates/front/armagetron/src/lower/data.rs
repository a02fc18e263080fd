//! The parts of a map that reach the game as tables.

use trigc_ir::{ModuleBuilder, TriggerId, values};

use crate::analysis::ownership::{Ownership, Series};
use crate::analysis::shape::{Outline, Shape};
use crate::analysis::wall::segments;
use crate::syntax::{Element, Map};
use crate::vocabulary::{Kind, STOCK_EFFECTS};

/// The height of a wall that gives none.
const SKY_HIGH: f32 = 10_000.0;

pub(super) fn describe(m: &ModuleBuilder, map: &Map, ownership: &Ownership) {
    for setting in map.root.descendants().filter(|it| it.kind == Kind::Setting) {
        let parts = ["name", "value"].map(|name| setting.text(name));
        if !parts.contains(&"") {
            m.row("map_setting", None, &parts.map(|part| m.text(part)));
        }
    }
    axes(m, map.items().find(|it| it.kind == Kind::Axes && it.int("number") > 0));
    for (index, wall) in map.walls().enumerate() {
        let height = Some(wall.number("height")).filter(|&height| height > 0.0).unwrap_or(SKY_HIGH);
        for [[x1, y1], [x2, y2]] in segments(wall) {
            m.row("wall_segment", None, values![index, height, x1, y1, x2, y2]);
        }
    }
    spawns(m, ownership);
}

fn axes(m: &ModuleBuilder, axes: Option<&Element>) {
    let Some(axes) = axes else { return m.row("axes", None, values![4, true]) };
    m.row("axes", None, values![axes.int("number"), !axes.has_content]);
    for axis in axes.children.iter().take(axes.int("number") as usize) {
        let [x, y] = axis.direction().unwrap_or_default();
        let length = Some(libm::hypotf(x, y))
            .filter(|&length| length > 0.0 && axes.text("normalize") == "true");
        m.row("axis", None, &[x, y].map(|part| (part / length.unwrap_or(1.0)).into()));
    }
}

fn spawns(m: &ModuleBuilder, ownership: &Ownership) {
    let row = |series, id: Option<&str>| {
        id.and_then(|id| ownership.row(series, id)).map_or(-1, |row| row as i64)
    };
    for id in ownership.ids(Series::Team) {
        m.row("team_id", None, &[m.text(id)]);
    }
    for id in ownership.ids(Series::Player) {
        m.row(
            "player_id",
            None,
            values![m.text(id), row(Series::Team, ownership.team_of.get(id).copied())],
        );
    }
    for (index, spawn) in ownership.spawns.iter().enumerate() {
        let (element, usage) = (spawn.element, spawn.element.text("use"));
        let ([x, y], direction) = (element.position(), element.direction().unwrap_or_default());
        let [team, player] = Series::BOTH.map(|series| row(series, spawn.owners[series as usize]));
        let [xdir, ydir] = direction;
        m.row(
            "spawn_point",
            None,
            values![x, y, xdir, ydir, team, player, usage != "respawn", usage != "start"],
        );
        for seat in &element.children {
            let ([x, y], [xdir, ydir]) = (seat.position(), seat.direction().unwrap_or(direction));
            m.row("spawn_seat", None, values![index, x, y, xdir, ydir]);
        }
    }
}

pub(super) fn zone(m: &ModuleBuilder, id: TriggerId, zone: &Element, shape: &Shape) {
    let effect = zone.text("effect");
    let (radius, growth) = match &shape.outline {
        Outline::Circle { radius } => (radius.term(0), radius.term(1)),
        Outline::Polygon { vertices } => {
            for [x, y] in vertices {
                m.row("zone_vertex", None, values![id, x.term(0), y.term(0), x.term(1), y.term(1)]);
            }
            (0.0, 0.0)
        }
    };
    let [x, y] = shape.centre.each_ref().map(|part| part.term(0));
    let [red, green, blue, alpha] =
        shape.element.child(Kind::Color).map_or([1.0, 0.0, 0.0, 0.7], Element::colour);
    let scale = shape.scale.term(0);
    m.row(
        "zone",
        None,
        values![id, m.symbol(effect), x, y, radius, growth, scale, red, green, blue, alpha],
    );
    if zone.kind != Kind::Zone && !STOCK_EFFECTS.contains(&effect) {
        for element in zone.descendants() {
            for it in &element.attributes {
                let (holder, number) = (m.symbol(element.kind.name()), element.number(it.name));
                m.row(
                    "zone_attribute",
                    None,
                    values![id, holder, m.symbol(it.name), m.text(&it.text.value), number],
                );
            }
        }
    }
}
