//! What an editor shows for the vocabulary.

use trigc_diagnostics::{Spanned, text};
use trigc_ir::{Expected, Outline, TermDoc, TermKind};

use crate::syntax::Map;
use crate::vocabulary::{Absent, AttributeRules, Kind, STOCK_EFFECTS, Type};

pub(crate) fn outline(map: &Map, outline: &mut Outline) {
    // The root, and a fragment's field, are not written in the file.
    for element in map.root.descendants().filter(|it| it.span.start < it.span.end) {
        outline.terms.push(Spanned::new(term(element.kind), element.span));
        outline.folds.extend((!element.children.is_empty()).then_some(element.whole));
    }
}

pub(crate) fn expects(elements: Vec<TermDoc>, before: &[u8]) -> Expected {
    let start = before.iter().rposition(|byte| matches!(byte, b'<' | b'>'));
    let Some([b'<', tag @ ..]) = start.map(|start| &before[start..]) else {
        return Expected::default();
    };
    let tag = text(tag);
    let Some((element, rest)) = tag.split_once(char::is_whitespace) else {
        return Expected { terms: elements, stand_in: None };
    };
    let kinds = Kind::all().filter(|kind| kind.is_named(element));
    let attributes =
        kinds.flat_map(|kind| kind.rules().attributes.iter().map(move |it| (kind, it)));
    if rest.matches('"').count() % 2 == 0 {
        let attribute = |(kind, it): (Kind, &AttributeRules)| TermDoc {
            name: it.name.into(),
            kind: TermKind::Field,
            ..term(kind)
        };
        return Expected { terms: attributes.map(attribute).collect(), stand_in: None };
    }
    let key =
        rest.rsplit('"').nth(1).unwrap_or_default().trim_matches([' ', '\t', '\r', '\n', '=']);
    let values = attributes.filter(|(_, it)| it.is_named(key)).flat_map(|(kind, it)| {
        let choices = match &it.ty {
            Type::Choice(choices) => &choices[..],
            Type::ZoneEffect => &STOCK_EFFECTS,
            _ => &[],
        };
        choices.iter().map(move |&name| TermDoc {
            name: name.into(),
            kind: TermKind::Value,
            ..term(kind)
        })
    });
    Expected { terms: values.collect(), stand_in: Some("x") }
}

pub(crate) fn term(kind: Kind) -> TermDoc {
    let rules = kind.rules();
    let attributes = rules.attributes.iter().map(|it| match it.absent {
        Absent::Refused { .. } => format!(" {}", it.name),
        Absent::Means("") => format!(" [{}]", it.name),
        Absent::Means(default) => format!(" [{}={default}]", it.name),
    });
    let signature = format!("<{}{}>", rules.name, attributes.collect::<String>());
    TermDoc {
        name: rules.name.into(),
        kind: TermKind::Keyword,
        signature,
        doc: rules.term.doc.clone(),
    }
}
