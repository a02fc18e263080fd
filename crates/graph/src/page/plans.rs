//! A level's plan as SVG paths, in which y points down.

use std::fmt::Write;

use serde::Serialize;
use trigc_diagnostics::Sources;
use trigc_ir::level::{Area, Mark, MarkKind, Owner, Plan, Segment};

use super::entries::{Entries, EntryId};
use super::relief::Relief;
use super::shown;
use crate::ViewId;

#[derive(Serialize)]
pub(super) struct Picture {
    walls: String,
    details: String,
    marks: Vec<Shape>,
    relief: Option<Relief>,
}

#[derive(Serialize)]
struct Shape {
    kind: &'static str,
    entries: Vec<EntryId>,
    detail: String,
    /// Closed figures, which are filled.
    figures: String,
    lines: String,
    /// Drawn at one size, whatever the zoom.
    points: Vec<[f32; 2]>,
    /// In degrees, clockwise from the right.
    heading: Option<f32>,
}

impl Picture {
    /// `home` is the plan's module and its view.
    pub(super) fn new(
        plan: &Plan,
        home: (usize, ViewId),
        entries: &mut Entries,
        sources: &Sources,
    ) -> Self {
        let mut marks: Vec<_> = plan.marks.iter().collect();
        // A large area must not lie over a small one.
        marks.sort_by(|a, b| a.kind.cmp(&b.kind).then(reach(b).total_cmp(&reach(a))));
        let marks = marks.into_iter().map(|mark| Shape::new(mark, home, entries)).collect();
        let relief = plan.ground.and_then(|it| it.read(sources)).map(|it| Relief::new(&it));
        Self { walls: lines(&plan.walls), details: lines(&plan.details), marks, relief }
    }
}

impl Shape {
    fn new(mark: &Mark, (module, view): (usize, ViewId), entries: &mut Entries) -> Self {
        let point = |area: &Area| match *area {
            Area::Point([x, y]) => Some([x, -y]).filter(|_| are_finite(&[[x, y]])),
            _ => None,
        };
        Self {
            kind: match mark.kind {
                MarkKind::Area => "area",
                MarkKind::Cells => "cells",
                MarkKind::Wall => "wall",
                MarkKind::Object => "object",
                MarkKind::Holder => "holder",
                MarkKind::Waypoint => "waypoint",
                MarkKind::Spawn => "spawn",
            },
            entries: match &mark.owner {
                Owner::Nothing => Vec::new(),
                Owner::Subjects(all) => all.iter().map(|&it| entries.id(module, it)).collect(),
                Owner::Terrain(name, span) => vec![entries.add_terrain(name, *span, view)],
            },
            detail: shown(&mark.detail),
            figures: mark.areas.iter().map(figure).collect(),
            lines: lines(&mark.lines),
            points: mark.areas.iter().filter_map(point).collect(),
            heading: mark.heading.map(|[x, y]| -y.atan2(x).to_degrees()),
        }
    }
}

/// Roughly how wide its first area is.
fn reach(mark: &Mark) -> f32 {
    match mark.areas.first() {
        Some(Area::Circle { radius, .. }) => 2.0 * radius,
        Some(Area::Rectangle { low, high }) => (high[0] - low[0]).max(high[1] - low[1]),
        _ => f32::INFINITY,
    }
}

fn figure(area: &Area) -> String {
    match *area {
        Area::Circle { centre: [x, y], radius } if radius > 0.0 => {
            let (start, across) = (path(&[[x - radius, y]]), 2.0 * radius);
            let half = format!("a{radius} {radius} 0 1 0");
            if start.is_empty() {
                start
            } else {
                format!("{start}{half} {across} 0{half} -{across} 0z")
            }
        }
        // One that starts with no size is still somewhere.
        Area::Circle { centre, .. } => closed(&[centre, centre]),
        Area::Rectangle { low, high } => closed(&[low, [high[0], low[1]], high, [low[0], high[1]]]),
        Area::Polygon(ref corners) => closed(corners),
        Area::Point(_) => String::new(),
    }
}

fn closed(corners: &[[f32; 2]]) -> String {
    let path = path(corners);
    if path.is_empty() { path } else { path + "z" }
}

fn lines(segments: &[Segment]) -> String {
    segments.iter().map(|ends| path(ends)).collect()
}

/// A browser gives up a whole path at its first bad number.
fn path(points: &[[f32; 2]]) -> String {
    let mut path = String::new();
    for (index, [x, y]) in points.iter().enumerate().filter(|_| are_finite(&points[..1])) {
        if are_finite(&[[*x, *y]]) {
            _ = write!(path, "{}{x} {}", if index == 0 { "M" } else { " " }, 0.0 - y);
        }
    }
    path
}

fn are_finite(points: &[[f32; 2]]) -> bool {
    points.as_flattened().iter().all(|number| number.is_finite())
}
