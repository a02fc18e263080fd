//! Cell tags, holders and waypoints, turned as the game draws its isometric grid.

use trigc_ir::level::{Area, Mark, MarkKind, Owner, PackedGround, Plan, Segment};

use super::items::type_name;
use super::{Builder, PLACE, ground};
use crate::analysis::{Cell, Geometry};

impl Builder<'_, '_> {
    pub(super) fn plan(&mut self) -> Option<Plan> {
        let (map, mut plan) = (self.map, Plan::new(PLACE));
        if let Some(geometry @ Geometry { width, height, playable }) = map.geometry {
            plan.walls.extend(frame(geometry, [0, 0, width, height]));
            plan.details.extend(frame(geometry, playable));
        }
        let packed = map.ini.header("IsoMapPack5");
        plan.ground = packed.map(|it| PackedGround { span: it.extent, unpack: ground::unpack });
        for tag in map.tags.ids() {
            let cells = map.reach.tags[tag].cells.iter().map(|&it| diamond(map.cell_tags[it].cell));
            let areas: Vec<_> = cells.collect();
            if !areas.is_empty() {
                plan.marks.push(Mark::new(MarkKind::Cells, Owner::of(self.tag(tag)), areas));
            }
        }
        for object in &map.objects {
            let (kind, owner) = match object.tag.target() {
                Some(tag) => (MarkKind::Holder, Owner::of(self.tag(tag))),
                None => (MarkKind::Object, Owner::Nothing),
            };
            let (name, house) = (type_name(object.type_name), super::string(object.owner));
            let detail = format!("{} {name} of {house} at {}", object.kind.word(), object.cell);
            plan.marks.push(Mark { detail, ..Mark::new(kind, owner, vec![point(object.cell)]) });
        }
        for waypoint in &map.waypoints {
            let owner = Owner::of(self.waypoint(waypoint.number));
            let mark = Mark::new(MarkKind::Waypoint, owner, vec![point(waypoint.cell)]);
            plan.marks.push(Mark { detail: format!("at {}", waypoint.cell), ..mark });
        }
        (!plan.marks.is_empty()).then_some(plan)
    }
}

/// A cell is two units wide and one high.
pub(super) fn centre(Cell { x, y }: Cell) -> [f32; 2] {
    let (x, y) = (x as f32, y as f32);
    [x - y, -(x + y) / 2.0]
}

fn point(cell: Cell) -> Area {
    Area::Point(centre(cell))
}

fn diamond(cell: Cell) -> Area {
    let [x, y] = centre(cell);
    Area::Polygon(vec![[x - 1.0, y], [x, y + 0.5], [x + 1.0, y], [x, y - 0.5]])
}

/// The sides of a rectangle that is given as `Size=` and `LocalSize=` are.
fn frame(geometry: Geometry, rectangle: [i32; 4]) -> [Segment; 4] {
    let ([left, top, across, down], width) = (rectangle.map(|it| it as f32), geometry.width as f32);
    let (left, top) = (2.0 * left - width, -(width / 2.0 + top));
    let (right, bottom) = (left + 2.0 * across, top - down);
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
}
