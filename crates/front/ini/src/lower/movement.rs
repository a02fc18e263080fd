//! What happens when a unit reaches the centre of a cell: the cell, its row, its column, the zones.

use trigc_ir::{Builder, MapId, Value, values};

use super::Lower;
use crate::analysis::{Cell, movement_zones};

/// A unit that has reached a cell.
#[derive(Clone, Copy)]
struct Mover {
    object: Value,
    position: Value,
    cell: Value,
}

impl Lower<'_, '_> {
    pub(super) fn define_movement(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        m.define(r.place, |b| {
            let (cell, tag) = (b.param(0), b.call(r.shared_tag, values![b.param(1)]));
            b.unless(b.is_alive(tag), || b.ret_nothing());
            b.set_field(s.tag.cell, tag, cell);
            b.when(b.eq(b.map_get(s.cleared_cells, cell), tag), || b.ret_nothing());
            b.map_set(s.cells, cell, tag);
            b.list_push(b.get(s.placed_cells), cell);
            self.count_holders(b, tag, 1);
        });
        m.export("movement_zone", |b| {
            for (number, name) in movement_zones(self.map.target).iter().enumerate() {
                b.when(b.text_equal_folded(b.param(0), b.text(name)), || b.ret(number));
            }
            b.ret(-1);
        });
        m.export("offer_to_cell", |b| {
            let mover = Mover {
                cell: b.param(0).into(),
                object: b.param(2).into(),
                position: b.param(3).into(),
            };
            self.offer_if_alive(b, b.map_get(s.cells, mover.cell), b.param(1).into(), mover);
        });
        m.export("enter_cell", |b| {
            let [object, position, cell, movement_zone, cloaked, flying, under_bridge] =
                [0, 1, 2, 3, 4, 5, 6].map(|index| Value::from(b.param(index)));
            let mover = Mover { object, position, cell };
            b.when(cloaked, || b.ret_nothing());
            b.when(flying, || b.ret_nothing());
            b.unless(under_bridge, || {
                self.offer_if_alive(
                    b,
                    b.map_get(s.cells, cell),
                    self.event_number("entered_by").into(),
                    mover,
                )
            });
            self.cross(b, s.rows, b.div(cell, Cell::ROW), "crosses_row", mover);
            self.cross(b, s.columns, b.rem(cell, Cell::ROW), "crosses_column", mover);
            // A map with no zone entry asks nothing about zones of its game.
            if self.map.reach.tags.values().iter().any(|tag| tag.chain.crossings.zone) {
                self.walk_zones(b, movement_zone, mover);
            }
        });
    }

    fn offer_if_alive(&self, b: &Builder, tag: Value, event: Value, mover: Mover) {
        b.when(b.is_alive(tag), || {
            _ = b.call(
                self.routines.offer,
                values![tag, event, mover.object, mover.cell, mover.position, 0],
            )
        });
    }

    /// A tag gets an offer for each of its cells on the line.
    fn cross(&self, b: &Builder, lines: MapId, line: Value, event: &str, mover: Mover) {
        b.for_group(lines, line, |cell, _| {
            self.offer_if_alive(
                b,
                b.map_get(self.state.cells, cell),
                self.event_number(event).into(),
                mover,
            )
        });
    }

    /// Every zone tag is compared, however far away it is.
    fn walk_zones(&self, b: &Builder, movement_zone: Value, mover: Mover) {
        let s = &self.state;
        b.for_each(b.get(s.zone_tags), |tag, exits| {
            b.jump_unless(b.is_alive(tag), exits.next);
            let (matches, cell) = (b.block(), b.field(s.tag.cell, tag));
            b.jump_if(b.lt(movement_zone, 0), matches);
            b.jump_if(b.host("is_outside_play", values![cell]), matches);
            b.jump_unless(
                b.host("same_zone", values![movement_zone, cell, mover.cell]),
                exits.next,
            );
            b.enter(matches);
            self.offer_if_alive(b, tag, self.event_number("zone_entry").into(), mover);
        });
    }
}
