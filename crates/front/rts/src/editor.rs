//! What an editor shows: each command's page, times in tics, and folds.

use trigc_diagnostics::{Sources, Spanned};
use trigc_ir::{Outline, Term};

use crate::syntax::{Mod, Value};
use crate::vocabulary::items::{self, Class};
use crate::vocabulary::{Command, Vocabulary};

pub(crate) fn outline(tree: &Mod, sources: &Sources) -> Outline {
    let mut outline = Outline {
        folds: tree.blocks.iter().map(|block| block.span).collect(),
        ..Outline::default()
    };
    let openers = tree.blocks.iter().map(|block| &block.opener);
    for statement in tree
        .scripts
        .iter()
        .flat_map(|script| script.statements())
        .chain(openers)
        .chain(&tree.directives)
    {
        outline.terms.push(Spanned::new(term(statement.command), statement.word));
        for arg in statement.args.iter().filter(|arg| arg.is_written) {
            let is_in_tics = sources.slice(arg.span).split_last().is_some_and(|(unit, count)| {
                unit.eq_ignore_ascii_case(&b't') && count.iter().all(u8::is_ascii_digit)
            });
            if let Value::Tics(tics) = arg.value
                && !is_in_tics
                && tics != i32::MAX
            {
                outline.hints.push(Spanned::new(format!("{tics} tics"), arg.span));
            }
        }
    }
    outline
}

pub(crate) fn terms(vocabulary: &Vocabulary) -> Vec<Term> {
    // The hundreds of numbered items would bury the rest.
    let is_numbered = |name: &str| name.ends_with(|last: char| last.is_ascii_digit());
    let items = items::spellings().filter_map(|name| {
        let class = items::find(name.as_bytes())?.class;
        let signature =
            if class.is_yes_or_no() { name.to_owned() } else { format!("{name}(amount)") };
        let doc = match class {
            Class::State | Class::Total => "For ONCONDITION to test.",
            _ if is_numbered(name) => return None,
            _ => "For GIVE_BENEFIT, LOSE_BENEFIT and ONCONDITION.",
        };
        Some(Term { name: name.to_owned(), kind: "item", signature, doc: doc.to_owned() })
    });
    vocabulary.known().map(term).chain(items).collect()
}

fn term(command: &Command) -> Term {
    let since =
        if command.since.is_empty() { String::new() } else { format!(" Since {}.", command.since) };
    let doc = format!("{}.{since}", command.effect);
    Term { name: command.name.clone(), kind: "command", signature: command.usage(), doc }
}
