//! Elements and their attributes as terms and arguments.

use std::sync::Arc;

use trigc_diagnostics::{Span, bytes_of};
use trigc_ir::level::{Area, Sort, Term, Use, Value};

use crate::analysis::shape::{Curve, Outline, Shape};
use crate::syntax::Element;
use crate::vocabulary::TERMS;

/// A term with no arguments yet.
pub(super) fn phrase(name: &str, span: Span) -> Use {
    Use::new(&TERMS[name], span)
}

/// An element as its own term. See [`with_attributes`].
pub(super) fn element_use(element: &Element, first: impl IntoIterator<Item = Value>) -> Use {
    with_attributes(&element.kind.rules().term, element, first)
}

/// Gives a term its `first` arguments, and for the rest the element's attributes of their names.
/// One that has its default counts as not written.
pub(super) fn with_attributes(
    term: &Arc<Term>,
    element: &Element,
    first: impl IntoIterator<Item = Value>,
) -> Use {
    let mut says = first.into_iter().fold(Use::new(term, element.span), Use::with);
    for parameter in &term.params[says.arguments.len()..] {
        let (name, text) = (parameter.name.as_str(), element.text(&parameter.name));
        let value = match parameter.sort {
            Sort::Int => Value::Int(element.int(name).into()),
            Sort::Float => Value::Float(element.number(name)),
            Sort::Bool => Value::Bool(text == "true"),
            Sort::Text if parameter.is_optional && element.given(name).is_none() => Value::Absent,
            Sort::Text => Value::Text(bytes_of(text).into()),
            _ => word(text),
        };
        let written = element.given(name).filter(|_| !element.has_default(name));
        says = says.with_at(value, written.map(|it| it.text.span));
    }
    says
}

pub(super) fn word(text: &str) -> Value {
    Value::Name(bytes_of(text).into())
}

pub(super) fn compound(says: Use) -> Value {
    Value::Compound(Box::new(says))
}

pub(super) fn point(at: [f32; 2]) -> Value {
    // Adding 0 turns -0 into 0.
    Value::Area(Box::new(Area::Point(at.map(|part| part + 0.0))))
}

/// `2`, or `(1 + 0.5 t)`.
pub(super) fn polynomial(curve: &Curve, variable: &str) -> Value {
    let term = |(power, factor): (usize, &f32)| match power {
        0 => factor.to_string(),
        1 => format!("{factor} {variable}"),
        _ => format!("{factor} {variable}^{power}"),
    };
    let terms: Vec<_> = curve.0.iter().enumerate().filter(|it| *it.1 != 0.0).map(term).collect();
    match curve.is_constant() {
        true => Value::Float(curve.term(0)),
        false => word(&format!("({})", terms.join(" + ").replace("+ -", "- "))),
    }
}

/// Where a zone is as the round begins, and how that changes.
pub(super) fn shape(shape: &Shape) -> Value {
    let at = |power| shape.centre.each_ref().map(|part| part.term(power));
    let ([x, y], velocity) = (at(0), at(1));
    let (area, growth) = match &shape.outline {
        Outline::Circle { radius } => {
            (Area::Circle { centre: [x, y], radius: radius.term(0) }, radius.term(1))
        }
        Outline::Polygon { vertices } => {
            let corner = |[dx, dy]: &[Curve; 2]| [x + dx.term(0), y + dy.term(0)];
            (Area::Polygon(vertices.iter().map(corner).collect()), 0.0)
        }
    };
    let span = |matters: bool| matters.then_some(shape.element.span);
    let differs = |curve: &Curve, usual| !curve.is_constant() || curve.term(0) != usual;
    let turns = matches!(shape.outline, Outline::Polygon { .. }) && differs(&shape.rotation, 0.0);
    compound(
        phrase("shape", shape.element.span)
            .with(Value::Area(Box::new(area)))
            .with_at(Value::Float(growth), span(growth != 0.0))
            .with_at(point(velocity), span(velocity != [0.0; 2]))
            .with_at(polynomial(&shape.scale, "t"), span(differs(&shape.scale, 1.0)))
            .with_at(polynomial(&shape.rotation, "t"), span(turns)),
    )
}
