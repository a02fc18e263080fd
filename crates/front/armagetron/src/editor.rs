//! What an editor shows for the vocabulary.

use trigc_diagnostics::Spanned;
use trigc_ir::{Outline, Term};

use crate::syntax::Map;
use crate::vocabulary::{Absent, Kind};

pub(crate) fn outline(map: &Map, outline: &mut Outline) {
    // The root, and a fragment's field, are not written in the file.
    for element in map.root.descendants().filter(|it| it.span.start < it.span.end) {
        outline.terms.push(Spanned::new(term(element.kind), element.span));
        outline.folds.extend((!element.children.is_empty()).then_some(element.whole));
    }
}

pub(crate) fn term(kind: Kind) -> Term {
    let rules = kind.rules();
    let attributes = rules.attributes.iter().map(|it| match it.absent {
        Absent::Refused { .. } => format!(" {}", it.name),
        Absent::Means("") => format!(" [{}]", it.name),
        Absent::Means(default) => format!(" [{}={default}]", it.name),
    });
    let signature = format!("<{}{}>", rules.name, attributes.collect::<String>());
    Term { name: rules.name.into(), kind: "element", signature, doc: rules.doc.into() }
}
