//! Walls, axes and shapes.

use trigc_diagnostics::{Diagnostic, Findings};

use super::effects::ignored;
use crate::analysis::shape::{Outline, Shape};
use crate::rules;
use crate::syntax::{Element, Map, too_complex};
use crate::vocabulary::Kind;

/// Under `FORTRESS_MAX_PER_TEAM`, each is compared with every other when a round starts.
const MOST_FORTRESSES: usize = 1024;

pub(super) fn check(map: &Map, findings: &mut Findings) {
    let mut fortresses = map.items().filter(|item| item.text("effect") == "fortress");
    if let Some(zone) = fortresses.nth(MOST_FORTRESSES) {
        findings.push(too_complex(zone.span, &format!("more than {MOST_FORTRESSES} fortresses")));
    }
    let is_whole = !map.is_fragment && !map.skipped.elements;
    if let Some(field) = map.field().filter(|_| is_whole && map.walls().next().is_none()) {
        let finding = Diagnostic::new(rules::NO_WALL, field.span, "this map has no wall");
        findings.push(
            finding.label("cycles can drive off for ever").help("add a `Wall` round the arena"),
        );
    }
    for wall in map
        .walls()
        .filter(|it| !it.is_faulty && it.children.len() == 1 && it.child(Kind::Point).is_some())
    {
        let finding = Diagnostic::new(rules::NO_WALL, wall.span, "this wall has only one point");
        findings.push(
            finding.label("it draws nothing").help("add a second `Point`, or remove the wall"),
        );
    }
    findings.extend(map.items().filter(|item| item.kind == Kind::Axes).filter_map(axis_count));
    for shape in map.items().filter_map(Shape::of).filter(|shape| !shape.element.is_faulty) {
        check_shape(&shape, findings);
    }
}

fn axis_count(axes: &Element) -> Option<Diagnostic> {
    let number = usize::try_from(axes.int("number")).ok().filter(|&number| number > 0)?;
    let listed = axes.children.len();
    (axes.has_content && !axes.is_faulty && listed != number).then(|| {
        let message = format!("`Axes` promises {number} directions and lists {listed}");
        let finding = Diagnostic::new(rules::AXIS_COUNT, axes.span, message)
            .label(if listed < number { "the missing ones all point along +x" } else { "the rest are dropped" });
        finding.help(match listed {
            0 => format!("for even spacing write `<Axes number=\"{number}\"/>`; even a space inside counts as a list"),
            _ => format!("list {number}, or write `number=\"{listed}\"`"),
        })
    })
}

fn check_shape(shape: &Shape, findings: &mut Findings) {
    let element = shape.element;
    match &shape.outline {
        Outline::Circle { radius } => {
            if element.terms("radius").get(1).is_some_and(|&slope| slope != radius.term(1)) {
                findings.push(
                    ignored(element, "radius", "the speed in `radius`")
                        .help("write it as `growth`"),
                );
            } else if shape.is_always_empty() {
                let finding = Diagnostic::new(
                    rules::EMPTY_ZONE,
                    element.span_of("radius"),
                    "this circle has no size and does not grow",
                );
                findings.push(finding.label("no cycle is ever inside it"));
            }
        }
        Outline::Polygon { vertices } => {
            if shape.is_always_empty() {
                let message =
                    format!("a polygon needs 3 vertices, and this has {}", vertices.len());
                let finding = Diagnostic::new(rules::FLAT_POLYGON, element.span, message);
                findings.push(
                    finding
                        .label("no cycle is ever inside it")
                        .help("the first `Point` is the centre, not a vertex"),
                );
            }
            if element.number("growth") != 0.0 {
                findings.push(
                    ignored(element, "growth", "a polygon's `growth`")
                        .help("write `scale=\"1;speed\"`"),
                );
            }
        }
    }
}
