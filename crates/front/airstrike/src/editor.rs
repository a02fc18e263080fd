//! What an editor shows for the vocabulary.

use trigc_diagnostics::Spanned;
use trigc_ir::{Outline, Term};

use crate::syntax::Level;
use crate::vocabulary::{BONUSES, CONTROLLERS, Class, SIGNATURES, SPRITE_TYPES, Signature};

pub(crate) fn outline(level: &Level, outline: &mut Outline) {
    let terms = level.statements.iter().map(|it| Spanned::new(term(it.signature), it.head));
    outline.terms.extend(terms);
}

pub(crate) fn terms() -> Vec<Term> {
    let word = |name: &str, kind, doc: &str| Term {
        name: name.into(),
        kind,
        signature: name.into(),
        doc: doc.into(),
    };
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
