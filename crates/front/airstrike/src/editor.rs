//! What an editor shows for the vocabulary.

use trigc_diagnostics::Spanned;
use trigc_ir::{Expected, Outline, TermDoc, TermKind};

use crate::syntax::Level;
use crate::vocabulary::{
    BONUSES, CONTROLLERS, Class, Parameter, SIGNATURES, SPRITE_TYPES, Signature, Type,
    plain_commands,
};

/// The table lists the kinds of these two, and not the words themselves.
const STARTERS: [(&str, Class, &str); 2] = [
    ("trigger", Class::Event, "Fires on an event."),
    ("generator", Class::Generator, "Creates sprites."),
];

pub(crate) fn outline(level: &Level, outline: &mut Outline) {
    let terms = level.statements.iter().map(|it| Spanned::new(term(it.signature), it.head));
    outline.terms.extend(terms);
}

pub(crate) fn expects(before: &[u8]) -> Expected {
    let line = Expected::last_line(before);
    if line.contains(&b'#') {
        return Expected::default();
    }
    let mut words = line.split(u8::is_ascii_whitespace);
    let head = words.next().unwrap_or_default();
    let class = STARTERS.iter().find(|it| it.0.as_bytes() == head).map(|it| it.1);
    let forms = SIGNATURES.iter().filter(|it| match class {
        Some(class) => it.class == class,
        None => it.name.as_bytes() == head,
    });
    let terms = if line.is_empty() {
        let starters = STARTERS.map(|(name, _, doc)| word(name, TermKind::Command, doc));
        plain_commands().map(term).chain(starters).collect()
    } else if let Some(key) = words.next_back().and_then(|last| last.strip_suffix(b"=")) {
        choices(forms.flat_map(|it| &it.keywords).filter(|it| it.name.as_bytes() == key))
    } else {
        let kinds = forms.clone().filter(|_| class.is_some()).map(term);
        kinds.chain(choices(forms.flat_map(|it| &it.arguments))).collect()
    };
    Expected { terms, stand_in: Some("x") }
}

pub(crate) fn terms() -> Vec<TermDoc> {
    let parameters = SIGNATURES.iter().flat_map(|it| &it.arguments);
    SIGNATURES.iter().map(term).chain(choices(parameters)).collect()
}

/// The words that any of these parameters can be.
fn choices<'a>(parameters: impl Iterator<Item = &'a Parameter> + Clone) -> Vec<TermDoc> {
    let sprite_doc =
        |steerable| if steerable { "Takes a controller." } else { "Takes no controller." };
    (SPRITE_TYPES.iter().map(|it| (Type::Sprite, it.name, sprite_doc(it.steerable))))
        .chain(CONTROLLERS.iter().map(|it| (Type::Controller, it.name, it.doc)))
        .chain(BONUSES.iter().map(|&name| (Type::Bonus, name, "A bonus for `bonuses` to list.")))
        .filter(|&(ty, ..)| parameters.clone().any(|it| it.ty == ty))
        .map(|(_, name, doc)| word(name, TermKind::Value, doc))
        .collect()
}

fn word(name: &str, kind: TermKind, doc: &str) -> TermDoc {
    TermDoc { name: name.into(), kind, signature: name.into(), doc: doc.into() }
}

fn term(signature: &Signature) -> TermDoc {
    let keywords: String = signature.keywords.iter().map(|it| format!(" [{}=]", it.name)).collect();
    TermDoc {
        name: signature.name.into(),
        kind: match signature.class {
            Class::Generator => TermKind::Value,
            _ => signature.term.kind,
        },
        signature: signature.usage() + &keywords,
        doc: signature.term.doc.clone(),
    }
}
