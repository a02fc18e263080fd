//! What an editor shows: completions, each command's page, times in tics, and folds.

use trigc_diagnostics::Spanned;
use trigc_ir::{Expected, Job, Outline, TermDoc, TermKind};

use crate::syntax::{Mod, SURFACES, Value};
use crate::vocabulary::items::{self, Class};
use crate::vocabulary::{Command, Named, Type, Vocabulary};

pub(crate) fn outline(tree: &Mod, job: &Job) -> Outline {
    let mut outline = Outline {
        folds: tree.blocks.iter().map(|block| block.span).collect(),
        ..Outline::default()
    };
    let mut terms = std::collections::BTreeMap::new();
    let openers = tree.blocks.iter().map(|block| &block.opener);
    for statement in tree
        .scripts
        .iter()
        .flat_map(|script| script.statements())
        .chain(openers)
        .chain(&tree.directives)
        .filter(|statement| job.outlines(statement.word.file))
    {
        let known = terms.entry(&statement.command.name).or_insert_with(|| term(statement.command));
        outline.terms.push(Spanned::new(known.clone(), statement.word));
        for arg in statement.args.iter().filter(|arg| arg.is_written) {
            let is_in_tics =
                job.sources.slice(arg.span).split_last().is_some_and(|(unit, count)| {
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

pub(crate) fn expects(vocabulary: &Vocabulary, before: &[u8]) -> Expected {
    let line = Expected::last_line(before);
    if matches!(line, [] | [b'#']) {
        return Expected::among(terms(vocabulary), &[TermKind::Command], None);
    }
    let is_in_text = line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    let is_in_comment = line.contains(&b';') || line.windows(2).any(|pair| pair == b"//");
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let command = words.next().and_then(|word| vocabulary.find(word));
    let index = words
        .count()
        .saturating_sub(usize::from(!line.last().is_some_and(u8::is_ascii_whitespace)));
    let param = command.and_then(|command| command.signature.param(index));
    let Some(param) = param.filter(|_| !is_in_text && !is_in_comment) else {
        return Expected::default();
    };
    let words = match param.ty {
        Type::Benefit | Type::Condition => {
            return Expected::among(terms(vocabulary), &[TermKind::Value], None);
        }
        Type::Name(Named::LineType | Named::Music) => {
            return Expected { terms: Vec::new(), stand_in: Some("1") };
        }
        Type::Flag => vec![param.name.to_ascii_uppercase()],
        Type::Bool => vec!["TRUE".into(), "FALSE".into()],
        Type::Plane => SURFACES[..2].iter().map(ToString::to_string).collect(),
        Type::Surface => SURFACES.iter().map(ToString::to_string).collect(),
        _ => param.choices.clone(),
    };
    let usage = command.map(Command::usage).unwrap_or_default();
    let term = |name| TermDoc {
        name,
        kind: TermKind::Value,
        signature: usage.clone(),
        doc: String::new(),
    };
    Expected { terms: words.into_iter().map(term).collect(), stand_in: Some("x") }
}

pub(crate) fn terms(vocabulary: &Vocabulary) -> Vec<TermDoc> {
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
        Some(TermDoc {
            name: name.to_owned(),
            kind: TermKind::Value,
            signature,
            doc: doc.to_owned(),
        })
    });
    vocabulary.known().map(term).chain(items).collect()
}

fn term(command: &Command) -> TermDoc {
    let since =
        if command.since.is_empty() { String::new() } else { format!(" Since {}.", command.since) };
    let doc = format!("{}{since}", command.term.doc);
    TermDoc { name: command.name.clone(), kind: TermKind::Command, signature: command.usage(), doc }
}
