//! Follows the pen that draws a wall.

use crate::syntax::Element;
use crate::vocabulary::Kind;

/// The straight pieces of a wall.
pub(crate) fn segments(wall: &Element) -> Vec<[[f32; 2]; 2]> {
    let (mut pen, mut saved) = (None, None);
    let mut segments = Vec::new();
    for step in &wall.children {
        let corners =
            || [["startx", "starty"], ["endx", "endy"]].map(|it| it.map(|name| step.number(name)));
        match step.kind {
            Kind::SavePos => saved = pen,
            Kind::RestorePos => pen = saved,
            Kind::Line => segments.push(corners()),
            Kind::Rectangle => {
                let [[x1, y1], [x2, y2]] = corners();
                let ring = [[x1, y1], [x2, y1], [x2, y2], [x1, y2], [x1, y1]];
                segments.extend(ring.array_windows());
            }
            _ => segments.extend(pen.replace(step.position()).map(|from| [from, step.position()])),
        }
    }
    segments
}
