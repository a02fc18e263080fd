//! What an editor shows for the vocabulary.

use trigc_diagnostics::Spanned;
use trigc_ir::{Expected, Outline, Term};

use crate::syntax::Level;
use crate::vocabulary::{BONUSES, CONTROLLERS, Class, SIGNATURES, SPRITE_TYPES, Signature};

pub(crate) fn outline(level: &Level, outline: &mut Outline) {
    let terms = level.statements.iter().map(|it| Spanned::new(term(it.signature), it.head));
    outline.terms.extend(terms);
}

pub(crate) fn expects(before: &[u8]) -> Expected {
    let line = Expected::last_line(before);
    let mut words = line.split(u8::is_ascii_whitespace);
    let kinds: &[_] = match words.next().unwrap_or_default() {
        _ if line.contains(&b'#') => return Expected::default(),
        _ if line.ends_with(b"ai=") => &["controller"],
        _ if line.ends_with(b"=") => &[],
        b"" => &["command"],
        b"sprite" => &["sprite type"],
        b"bonuses" => &["bonus"],
        b"ap" | b"ai" => &["controller"],
        b"aim" => &["sprite type", "controller"],
        b"generator" => &["generator", "sprite type"],
        b"trigger" => &["event", "sprite type", "controller"],
        _ => &[],
    };
    let mut expected = Expected::among(terms(), kinds, Some("x"));
    // The table lists the kinds of these two, and not the words themselves.
    let starters = [("trigger", "Fires on an event."), ("generator", "Creates sprites.")];
    expected.terms.extend(
        starters.iter().filter(|_| line.is_empty()).map(|(name, doc)| word(name, "command", doc)),
    );
    expected
}

fn word(name: &str, kind: &'static str, doc: &str) -> Term {
    Term { name: name.into(), kind, signature: name.into(), doc: doc.into() }
}

pub(crate) fn terms() -> Vec<Term> {
    let sprite_doc =
        |steerable| if steerable { "Takes a controller." } else { "Takes no controller." };
    (SIGNATURES.iter().map(term))
        .chain(SPRITE_TYPES.iter().map(|it| word(it.name, "sprite type", sprite_doc(it.steerable))))
        .chain(CONTROLLERS.iter().map(|it| word(it.name, "controller", it.doc)))
        .chain(BONUSES.iter().map(|name| word(name, "bonus", "A bonus for `bonuses` to list.")))
        .collect()
}

fn term(signature: &Signature) -> Term {
    let keywords: String = signature.keywords.iter().map(|it| format!(" [{}=]", it.name)).collect();
    Term {
        name: signature.name.into(),
        kind: match signature.class {
            Class::Command | Class::Console => "command",
            Class::Generator => "generator",
            Class::Event => "event",
        },
        signature: signature.usage() + &keywords,
        doc: signature.doc.into(),
    }
}
