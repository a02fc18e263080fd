//! RTS's area index: which triggers a body touches, in a time that does not grow with their number.

mod grid;

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

use trigc_vm::Handle;

use crate::hosts::rts::{Areas as Area, CrossAreas, TouchesArea};
use crate::linker::Functions;
use crate::{Context, FaultKind, TriggerId, Unit};
use grid::Grid;

/// Where a player or a thing is, and how much room it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The middle of its feet, from west to east.
    pub x: f32,
    /// From south to north.
    pub y: f32,
    /// Upwards.
    pub z: f32,
    /// Half the side of its square.
    pub radius: f32,
    /// From its feet to its head.
    pub height: f32,
    /// The index of the sector under its middle.
    pub sector: i64,
    /// That sector's tag.
    pub sector_tag: i64,
}

/// The areas of an RTS unit's triggers, for the actions that keep to one.
#[derive(Clone, Debug)]
pub struct TriggerAreas {
    /// In order of trigger.
    areas: Vec<Area>,
}

impl TriggerAreas {
    /// Reads them from the unit.
    pub fn new(unit: &Unit) -> Self {
        let mut areas: Vec<Area> = unit.rows().collect();
        areas.sort_unstable_by_key(|area| area.trigger);
        Self { areas }
    }

    /// A trigger's area; `None` if it is everywhere.
    pub fn get(&self, trigger: TriggerId) -> Option<&crate::hosts::rts::Areas> {
        let index = self.areas.binary_search_by_key(&trigger, |area| area.trigger).ok()?;
        self.areas.get(index)
    }

    /// Whether `body` touches a trigger's area. Edges count.
    pub fn touches(&self, trigger: TriggerId, body: &Body) -> bool {
        self.get(trigger).is_none_or(|area| touches(area, body))
    }
}

fn touches(area: &Area, body: &Body) -> bool {
    let overlaps = |centre: f32, half: f32, middle: f32, reach: f32| {
        half < 0.0 || (centre - middle).abs() <= half + reach
    };
    let half_height = body.height / 2.0;
    (area.sector < 0 || area.sector == body.sector)
        && (area.sector_tag == 0 || area.sector_tag == body.sector_tag)
        && overlaps(area.x, area.half_x, body.x, body.radius)
        && overlaps(area.y, area.half_y, body.y, body.radius)
        && overlaps(area.z, area.half_z, body.z + half_height, half_height)
}

/// The body in a library call's arguments.
macro_rules! body {
    ($args:ident) => {{
        let (x, y, z, radius, height) = ($args.x, $args.y, $args.z, $args.radius, $args.height);
        Body { x, y, z, radius, height, sector: $args.sector, sector_tag: $args.sector_tag }
    }};
}

pub(super) fn functions<H: 'static>(unit: &Unit) -> Functions<H> {
    let mut functions = Functions::default();
    let areas = Rc::new(TriggerAreas::new(unit));
    let (indexed, grid) = (areas.clone(), Grid::new(&areas.areas));
    let scratch = RefCell::new((Vec::new(), Vec::new()));
    functions.define(move |_, args: TouchesArea| Ok(areas.touches(args.area, &body!(args))));
    functions.define(move |cx, args: CrossAreas| {
        let (body, (now, before)) = (body!(args), &mut *scratch.borrow_mut());
        now.clear();
        let looks = grid.near(&body, |index| {
            let area = indexed.areas.get(index).filter(|area| touches(area, &body));
            now.extend(area.map(|area| i64::from(area.trigger.0)));
        });
        now.sort_unstable();
        now.dedup();
        before.clear();
        before.extend(cx.vm.state.heap.list(args.inside)?);
        // Those that are touched are also sorted and searched.
        cx.vm.spend(2 * looks + 16 * (now.len() + before.len()))?;
        cx.vm.state.heap.truncate(args.crossed, 0)?;
        if now == before {
            return Ok(());
        }
        // Triggers are numbered anew when scripts are reloaded.
        before.sort_unstable();
        append(cx, args.crossed, only_in(before, now).chain(only_in(now, before)))?;
        cx.vm.state.heap.truncate(args.inside, 0)?;
        append(cx, args.inside, now.iter().copied())
    });
    functions
}

fn only_in<'a>(one: &'a [i64], other: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
    one.iter().copied().filter(|trigger| other.binary_search(trigger).is_err())
}

fn append<H>(
    cx: &mut Context<'_, H>,
    list: Handle,
    mut items: impl Iterator<Item = i64>,
) -> Result<(), FaultKind> {
    items.try_for_each(|item| cx.vm.state.heap.push(list, item))
}
