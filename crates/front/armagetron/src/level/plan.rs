//! The arena as a round begins: its walls, zones and spawns.

use trigc_ir::level::{Area, Mark, MarkKind, Owner, Plan};
use trigc_ir::{ItemId, PlaceId};

use super::Triggers;
use crate::analysis::ownership::Ownership;
use crate::analysis::shape::{Curve, Outline, Shape};
use crate::analysis::wall::segments;
use crate::syntax::Map;

/// `spawns` has the item of each of the ownership's spawns.
pub(super) fn plan(
    place: PlaceId,
    map: &Map,
    ownership: &Ownership,
    triggers: &Triggers,
    spawns: &[ItemId],
) -> Plan {
    let walls = map.walls().zip(1..).map(|(wall, number)| Mark {
        lines: segments(wall),
        ..Mark::new(MarkKind::Wall, Owner::Terrain(format!("wall {number}"), wall.whole), vec![])
    });
    let zones = triggers.iter().filter_map(|&(id, zone)| {
        Some(Mark::new(MarkKind::Area, Owner::of(id), vec![area(&Shape::of(zone)?)]))
    });
    let poses = ownership.spawns.iter().zip(spawns).flat_map(|(spawn, &item)| {
        spawn.element.descendants().map(move |pose| Mark {
            heading: pose.direction(),
            ..Mark::new(MarkKind::Spawn, Owner::of(item), vec![Area::Point(pose.position())])
        })
    });
    Plan { marks: walls.chain(zones).chain(poses).collect(), ..Plan::new(place) }
}

fn area(shape: &Shape) -> Area {
    let (centre @ [x, y], scale) =
        (shape.centre.each_ref().map(|part| part.term(0)), shape.scale.term(0));
    match &shape.outline {
        Outline::Circle { radius } => Area::Circle { centre, radius: radius.term(0) * scale },
        Outline::Polygon { vertices } => {
            let (sin, cos) = libm::sincosf(shape.rotation.term(0));
            let corner = |offset: &[Curve; 2]| {
                let [dx, dy] = offset.each_ref().map(|part| part.term(0) * scale);
                [x + dx * cos - dy * sin, y + dx * sin + dy * cos]
            };
            Area::Polygon(vertices.iter().map(corner).collect())
        }
    }
}
