//! Loops that the engine stops before they are through.

use trigc_dg_text::{ExprKind, Operator, Verb};
use trigc_diagnostics::{Diagnostic, quote};

use super::{Context, keywords};
use crate::analysis::{Found, Origin, Parsed, Script};
use crate::rules;
use crate::syntax::{Keyword, LineKind};
use crate::vocabulary::{Argument, Holder, Quirk};

/// A trigger is ended at this many jumps back, counted over all its loops.
const MOST_PASSES: i64 = 100;
/// A counter is set just before its loop, and no loop needs more lines than this to be understood.
const LONGEST_SEARCH: usize = 200;

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) {
    // For each open block, how many times it is sure to run.
    let mut times = vec![1i64];
    let mut total = 0i64;
    let is_limited = !cx.vocabulary.has(Quirk::EndlessLoops);
    for (id, line) in script.iter() {
        let around = times.last().copied().unwrap_or(1);
        match line.line.kind {
            LineKind::While { done } => {
                let body =
                    done.and_then(|done| script.lines.get(id.0 + 1..done.0)).unwrap_or_default();
                // A loop that has lost a keyword is reported as that.
                let is_closed =
                    done.is_some_and(|it| script.lines[it.0].line.keyword == Some(Keyword::Done));
                if !is_closed
                    || body.iter().take(LONGEST_SEARCH).any(|it| keywords::slip(it).is_some())
                {
                    times.push(0);
                    continue;
                }
                if let Some(finding) = never_advances(cx, script, line, body) {
                    cx.report(finding);
                    return;
                }
                let passes = passes(&script.lines[..id.0], line, body).unwrap_or(0);
                let own = passes.saturating_mul(around);
                if is_limited && total.saturating_add(own).max(passes) > MOST_PASSES {
                    cx.report(finding(line, passes, total.saturating_add(own)));
                    return;
                }
                total = total.saturating_add(own);
                times.push(own);
            }
            LineKind::If { .. } | LineKind::Switch { .. } => times.push(0),
            LineKind::End | LineKind::Done { .. } => drop(times.pop()),
            _ => {}
        }
    }
}

fn finding(line: &Parsed<'_>, passes: i64, total: i64) -> Diagnostic {
    let message = match passes {
        i64::MAX => "this loop has no way out".to_owned(),
        _ if passes >= total => format!("this loop needs {passes} passes"),
        _ => format!("with this loop the trigger needs {total} passes"),
    };
    Diagnostic::new(rules::LOOP_OVER_LIMIT, line.line.span(), message)
        .label(format!("the game ends a trigger after {MOST_PASSES}, waits or not"))
        .help("do less in one run; a Random trigger can go on where the last run stopped")
}

fn may_leave(body: &[Parsed<'_>]) -> bool {
    let leaves =
        |it: &Parsed<'_>| matches!(it.line.kind, LineKind::Break { .. }) || it.ends_trigger();
    body.len() > LONGEST_SEARCH || body.iter().any(leaves)
}

/// A loop whose condition reads only locals, none of which its body changes.
fn never_advances(
    cx: &Context<'_>,
    script: &Script<'_>,
    head: &Parsed<'_>,
    body: &[Parsed<'_>],
) -> Option<Diagnostic> {
    let first = head.uses.first().filter(|_| !script.has_computed_line && !may_leave(body))?;
    let is_fixed = head.uses.iter().all(|found| {
        let name = head.text(&found.reference.name);
        let changes = |line: &Parsed<'_>| {
            let named = line.statement_argument(Argument::Name);
            line.writes(name)
                || named.is_some_and(|word| !word.is_literal)
                || line.verb() == Some(Verb::Unset)
        };
        let is_text_field = |(_, field): &(_, Found<'_>)| matches!(field, Found::Field(it) if it.holder == Holder::Text);
        matches!(found.origin, Origin::Local)
            && found.steps.iter().all(is_text_field)
            && cx.globals.holds(name).is_none()
            && !body.iter().any(changes)
    });
    let name = quote(head.text(&first.reference.name));
    let finding = Diagnostic::new(
        rules::LOOP_NEVER_ADVANCES,
        head.line.span(),
        "nothing in this loop changes its condition",
    );
    is_fixed.then(|| {
        finding
            .label(match cx.vocabulary.has(Quirk::EndlessLoops) {
                true => "it repeats for ever".to_owned(),
                false => format!(
                    "it repeats until the game ends the trigger, after {MOST_PASSES} passes"
                ),
            })
            .help(format!("give {name} its next value before `done`"))
    })
}

/// How many passes a loop is sure to need, if it is endless or counts in plain steps.
fn passes(before: &[Parsed<'_>], head: &Parsed<'_>, body: &[Parsed<'_>]) -> Option<i64> {
    if may_leave(body) {
        return None;
    }
    let condition = head.expression.as_ref()?.ungrouped();
    let ExprKind::Binary { operator, left, right, .. } = &condition.kind else {
        return head.number(&condition.range).filter(|&number| number != 0).map(|_| i64::MAX);
    };
    let counter = head.sole_use(&left.range).filter(|found| found.reference.steps.is_empty())?;
    let (name, limit) = (head.text(&counter.reference.name), i64::from(head.number(&right.range)?));
    let (start, step) = (start(before, name)?, step(body, name)?);
    let distance = match operator {
        Operator::Less if step > 0 => limit - start,
        Operator::LessOrEqual if step > 0 => limit - start + 1,
        Operator::Greater if step < 0 => start - limit,
        Operator::GreaterOrEqual if step < 0 => start - limit + 1,
        _ => return None,
    };
    Some((distance.max(0) + step.abs() - 1) / step.abs())
}

/// The number that the straight run of lines before the loop gives its counter.
fn start(before: &[Parsed<'_>], name: &[u8]) -> Option<i64> {
    let straight = before.iter().rev().take(LONGEST_SEARCH);
    let line = straight
        .take_while(|line| matches!(line.line.kind, LineKind::Command | LineKind::Comment))
        .find(|line| line.writes(name))?;
    let value = line.assigned_value()?;
    line.number(&value.range).map(i64::from)
}

/// What the loop's one `eval name %name% + n` adds.
fn step(body: &[Parsed<'_>], name: &[u8]) -> Option<i64> {
    let mut writers = body.iter().filter(|line| line.writes(name));
    let line = writers.next().filter(|_| writers.next().is_none())?;
    let ExprKind::Binary { operator, left, right, .. } =
        &line.expression.as_ref()?.ungrouped().kind
    else {
        return None;
    };
    line.sole_use(&left.range)
        .filter(|found| line.text(&found.reference.name).eq_ignore_ascii_case(name))?;
    let size = i64::from(line.number(&right.range)?);
    match operator {
        Operator::Add => Some(size),
        Operator::Subtract => Some(-size),
        _ => None,
    }
}
