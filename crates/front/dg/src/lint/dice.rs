//! Rolls of `%random.N%` that do not fit the cases, the table or the list that they pick from.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use trigc_dg_text::value::canonical_int;
use trigc_dg_text::{Operator, Range, Verb};
use trigc_diagnostics::{Diagnostic, Severity, Span, quote};

use super::Context;
use crate::analysis::{Origin, Parsed, Script, Use};
use crate::rules;
use crate::syntax::{Keyword, LineKind};
use crate::vocabulary::Argument;

/// A roll from 1 to `sides`.
#[derive(Clone, Copy)]
struct Roll {
    sides: i32,
    span: Span,
}

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>, line: &Parsed<'_>) {
    let roll_in = |range: &Range| roll(script, line, line.sole_use(range)?);
    let finding = match (&line.line.kind, &line.expression) {
        (LineKind::Switch { .. }, Some(value)) => {
            roll_in(&value.ungrouped().range).and_then(|roll| cases(script, line, roll))
        }
        _ if line.verb() == Some(Verb::Extract) => {
            let position = line.statement_argument(Argument::Int);
            position.and_then(|word| list(line, roll_in(&word.range)?))
        }
        _ => line.operations().into_iter().find_map(|(operator, left, right)| {
            comparison(line, operator, roll_in(&left.range)?, &right.range)
        }),
    };
    let mut indexes = line.uses_in(&(0..line.bytes().len()));
    let in_table =
        || line.line.is_indirect().then(|| indexes.find_map(|it| table(script, line, it)))?;
    cx.found.findings.extend(finding.or_else(in_table));
}

fn roll<'w>(script: &Script<'w>, line: &Parsed<'w>, found: &Use<'w>) -> Option<Roll> {
    let (line, found) = script.source(line, found);
    let (Origin::BuiltIn(variable), [step]) = (found.origin, &found.reference.steps[..]) else {
        return None;
    };
    let sides = line.number(&step.field).filter(|&sides| sides > 0 && variable.name == "random")?;
    Some(Roll { sides, span: line.span(&found.reference.range) })
}

impl Roll {
    fn finding(self, span: Span, message: String, label: &str) -> Diagnostic {
        let finding = Diagnostic::new(rules::ROLL_DOES_NOT_FIT, span, message).label(label);
        let rolls = format!("this gives a number from 1 to {}", self.sides);
        if span == self.span { finding } else { finding.related(self.span, rolls) }
    }

    fn never_gives(self, span: Span, number: i32, label: &str) -> Diagnostic {
        self.finding(span, format!("a roll of 1 to {} never gives {number}", self.sides), label)
    }
}

fn cases(script: &Script<'_>, switch: &Parsed<'_>, roll: Roll) -> Option<Diagnostic> {
    let LineKind::Switch { cases, otherwise } = &switch.line.kind else { return None };
    let has_default = script.lines[otherwise.as_ref()?.0].line.keyword == Some(Keyword::Default);
    let mut labels = BTreeSet::new();
    for case in cases.iter().map(|case| &script.lines[case.0]) {
        let range = case.trimmed(&(case.line.argument_start..case.bytes().len()));
        let label = case.number(&range)?;
        if !(1..=roll.sides).contains(&label) {
            let finding = roll.never_gives(case.span(&range), label, "this case is never chosen");
            return Some(finding.help("number the cases from 1, and roll as many as there are"));
        }
        labels.insert(label);
    }
    // Rolls past the last case are a way to do nothing now and then, but one gap is an oversight.
    let last = *labels.last().filter(|_| !has_default && labels.len() == cases.len())?;
    let gap =
        (1..last).find(|it| !labels.contains(it)).filter(|_| last as usize == labels.len() + 1)?;
    let message = format!("this `switch` has no case {gap}");
    let finding = roll.finding(switch.line.span(), message, "on that roll nothing happens");
    (labels.len() > 2).then(|| finding.severity(Severity::Note))
}

fn comparison(
    line: &Parsed<'_>,
    operator: Operator,
    roll: Roll,
    other: &Range,
) -> Option<Diagnostic> {
    let number = line.number(other)?;
    let holds = |rolled: i32| operator.compare_numbers(rolled.clamp(1, roll.sides), number);
    let is_never = [1, number, roll.sides].into_iter().all(|rolled| holds(rolled) == Some(false));
    let message =
        format!("a roll of 1 to {} is never `{} {number}`", roll.sides, operator.symbol());
    is_never.then(|| roll.finding(line.span(&line.trimmed(other)), message, "this is always false"))
}

/// `extract word %random.3% red blue`
fn list(line: &Parsed<'_>, roll: Roll) -> Option<Diagnostic> {
    let text = line.literal(&line.statement_argument(Argument::Text)?.range)?;
    let count = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    let message = format!("a roll of 1 to {} picks from {count} words", roll.sides);
    let label = if count < roll.sides as usize {
        "a high roll gives nothing"
    } else {
        "the last is never picked"
    };
    (count != roll.sides as usize).then(|| roll.finding(roll.span, message, label))
}

/// `%%line[%roll%]%%`, where the trigger sets `line[1]`, `line[2]` and so on.
fn table<'w>(script: &Script<'w>, line: &Parsed<'w>, index: &Use<'w>) -> Option<Diagnostic> {
    let (bytes, range) = (line.bytes(), &index.reference.range);
    let start = bytes[..range.start].windows(2).rposition(|pair| pair == b"%%")?;
    let (prefix, roll) = (&bytes[start + 2..range.start], roll(script, line, index)?);
    let (suffix, _) = bytes[range.end..].split_once_str("%%")?;
    let is_name = |part: &[u8]| !part.iter().any(|byte| b"%. ".contains(byte));
    (is_name(prefix) && is_name(suffix)).then_some(())?;
    let (prefix, suffix) = (prefix.to_ascii_lowercase(), suffix.to_ascii_lowercase());
    let number = |name: &[u8]| canonical_int(name.strip_prefix(&*prefix)?.strip_suffix(&*suffix)?);
    let entries: BTreeSet<_> = script.written.exact().filter_map(number).collect();
    let entry = |number: i32| [&prefix[..], number.to_string().as_bytes(), &suffix].concat();
    let last = *entries.last().filter(|_| !script.written.may_compute(&entry(1)))?;
    let (message, label) = match (1..=roll.sides).find(|number| !entries.contains(number)) {
        Some(gap) => (
            format!("this can roll {gap}, and nothing sets {}", quote(entry(gap))),
            "that roll gives empty text",
        ),
        None => {
            let never =
                [last, *entries.first()?].into_iter().find(|it| !(1..=roll.sides).contains(it))?;
            // Another line may read the rest of the table.
            let start = [b"%", &prefix[..]].concat();
            let reads = script.lines.iter().filter(|it| {
                !it.uses.is_empty() && it.bytes().to_ascii_lowercase().contains_str(&start)
            });
            if reads.take(2).count() > 1 {
                return None;
            }
            (
                format!("a roll of 1 to {} never picks {}", roll.sides, quote(entry(never))),
                "players never see that entry",
            )
        }
    };
    let has_every_roll = entries.range(1..=roll.sides).count() == roll.sides as usize;
    let finding = roll.finding(line.span(range), message, label).harmless_if(has_every_roll);
    Some(finding.help(format!("number the entries from 1, and roll `%random.{}%`", entries.len())))
}
