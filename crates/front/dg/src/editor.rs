//! Completion, hover terms, inlay hints and folds.

use rustc_hash::FxHashSet;
use trigc_dg_text::{ExprKind, Template};
use trigc_diagnostics::{Spanned, text};
use trigc_ir::{Expected, Outline, TermDoc, TermKind};

use crate::analysis::{Action, Found, Origin, Parsed, Script};
use crate::syntax::{Branch, LineKind};
use crate::vocabulary::{Command, Effect, Field, Filter, Spelt, TriggerType, Variable, Vocabulary};

pub(crate) fn terms(vocabulary: &Vocabulary) -> Vec<TermDoc> {
    let statements =
        vocabulary.statements.iter().map(|known| command(known, known.name.as_bytes()));
    let commands = vocabulary.commands.iter().flat_map(|known| {
        let letters = known.owners.iter().filter_map(|&kind| vocabulary.command_letter(kind));
        let spellings: Vec<_> = match known.has_alias {
            true => vec![format!("%{}%", known.name)],
            false => {
                letters.map(|letter| format!("{}{}", char::from(letter), known.name)).collect()
            }
        };
        spellings.into_iter().map(move |spelling| command(known, spelling.as_bytes()))
    });
    // A command that owners read in different ways has several rows.
    let mut seen = FxHashSet::default();
    statements
        .chain(commands.filter(|term| seen.insert(term.name.clone())))
        .chain(vocabulary.variables.iter().map(variable))
        .chain(vocabulary.fields.iter().map(field))
        .chain(vocabulary.types.iter().map(trigger_type))
        .collect()
}

pub(crate) fn expects(terms: Vec<TermDoc>, before: &[u8]) -> Expected {
    let line = Expected::last_line(before);
    // With a letter after it, a `%` at the end opens a reference.
    let template = Template::parse(&[line, b"x"].concat());
    let is_in_reference = template.references().last().is_some_and(|last| !last.closed);
    let (kinds, stand_in): (&[_], _) = match line {
        [] => (&[TermKind::Keyword, TermKind::Command], None),
        [b'*', ..] => (&[], None),
        [b'%'] => (&[TermKind::Command, TermKind::Variable], Some("x%")),
        [.., b'%'] if is_in_reference => (&[TermKind::Variable], Some("x%")),
        [.., b'.'] if is_in_reference => (&[TermKind::Field], None),
        _ => (&[], Some("1")),
    };
    Expected::among(terms, kinds, stand_in)
}

pub(crate) fn outline(scripts: &[Script<'_>]) -> Outline {
    let mut outline = Outline::default();
    for script in scripts {
        header(script, &mut outline);
        for line in &script.lines {
            line_terms(line, &mut outline.terms);
            outline.hints.extend(grouping(line));
            let last = match line.line.kind {
                LineKind::If { otherwise } | LineKind::ElseIf { otherwise, .. } => {
                    match otherwise {
                        Branch::Test(next) | Branch::Else(next) | Branch::Past(next) => Some(next),
                    }
                }
                LineKind::Else { end } => Some(end),
                LineKind::While { done } => done,
                _ => None,
            };
            let inside = last.and_then(|last| script.lines.get(last.0.checked_sub(1)?));
            let fold = inside
                .map(|inside| inside.line.span())
                .filter(|inside| inside.start > line.line.span().start);
            outline.folds.extend(fold.map(|inside| line.line.span().to(inside)));
        }
    }
    outline
}

fn header(script: &Script<'_>, outline: &mut Outline) {
    let header = &script.trigger.header;
    outline.terms.extend(
        script.types.iter().map(|known| Spanned::new(trigger_type(known), header.types_span)),
    );
    let Some(first) = script.types.first() else { return };
    let narg = header.narg;
    let meaning = match first.filter {
        Filter::Chance => format!(", {narg}% of the time"),
        Filter::Health => format!(", at {narg}% of its hit points"),
        Filter::Coins => format!(", from {narg} coins"),
        Filter::Hour => format!(", at hour {narg}"),
        Filter::Phrases => {
            (if narg == 0 { ", one phrase" } else { ", any of the words" }).to_owned()
        }
        Filter::Places => {
            format!(", {}", crate::lint::places(narg).unwrap_or_else(|| "nowhere".into()))
        }
        Filter::Command | Filter::None => String::new(),
    };
    outline.hints.push(Spanned::new(script.summary() + &meaning, header.span));
}

fn line_terms(line: &Parsed<'_>, terms: &mut Vec<Spanned<TermDoc>>) {
    for call in &line.calls {
        if let Action::Statement(_, known) | Action::Script(known) = call.action {
            terms.push(Spanned::new(
                command(known, line.text(&call.head.range)),
                line.span(&call.head.range),
            ));
        }
    }
    for found in &line.uses {
        let name = text(line.text(&found.reference.name));
        let term = match found.origin {
            Origin::BuiltIn(known) => Some(variable(known)),
            Origin::Local | Origin::Global => found.start.describe().map(|holds| TermDoc {
                signature: format!("%{name}%"),
                name: name.into_owned(),
                kind: TermKind::Variable,
                doc: format!("Here it holds {holds}."),
            }),
            _ => None,
        };
        terms.extend(term.map(|term| Spanned::new(term, line.span(&found.reference.name))));
        for (step, (_, known)) in found.reference.steps.iter().zip(&found.steps) {
            if let Found::Field(known) = known {
                terms.push(Spanned::new(field(known), line.span(&step.field)));
            }
        }
    }
}

/// How the engine groups a sum of three or more parts.
fn grouping(line: &Parsed<'_>) -> Option<Spanned<String>> {
    let sum = line.expression.as_ref()?;
    let ExprKind::Binary { operator, left, right, .. } = &sum.kind else { return None };
    let is_nested = [left, right].iter().any(|side| matches!(side.kind, ExprKind::Binary { .. }));
    let reading = || format!("read as {}", text(&crate::lint::as_the_engine_reads(line, sum)));
    (operator.is_arithmetic() && is_nested).then(|| Spanned::new(reading(), line.line.span()))
}

fn command(known: &Command, spelling: &[u8]) -> TermDoc {
    let (name, signature) = (text(spelling).into_owned(), known.signature(spelling));
    TermDoc { name, signature, ..known.documentation() }
}

fn variable(known: &Variable) -> TermDoc {
    TermDoc { signature: format!("%{}%", known.name), ..known.documentation() }
}

fn field(known: &Field) -> TermDoc {
    let plain = known.documentation();
    let argument = plain.signature.split_once(' ').map(|(_, argument)| format!("({argument})"));
    let effect = match known.effect {
        Effect::Add => " An argument is added to it.",
        Effect::Set if known.parameter.is_some_and(|parameter| parameter.is_optional) => {
            " An argument sets it."
        }
        Effect::Test => " With an argument, it gives 1 if that matches and otherwise 0.",
        Effect::Set | Effect::Read => "",
    };
    let signature =
        format!("%{}.{}{}%", known.holder.word(), known.name, argument.unwrap_or_default());
    TermDoc { signature, doc: format!("{}{effect}", known.doc), ..plain }
}

fn trigger_type(known: &TriggerType) -> TermDoc {
    let mut doc = known.doc.clone();
    if !known.binds.is_empty() {
        let names: Vec<_> =
            known.binds.iter().map(|it| format!("`%{}%`", text(&it.name))).collect();
        doc += &format!(" It has {}.", names.join(", "));
    }
    if !known.result.is_empty() {
        doc += &format!(" `return 0` {}.", known.result);
    }
    let signature = format!("{} {}: {}", known.kind.noun(), char::from(known.letter), known.name);
    TermDoc { name: known.name.clone(), kind: TermKind::Event, signature, doc }
}
