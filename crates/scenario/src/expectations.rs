//! Holds a finished run's trace against what the scenario expects of it.

use std::cell::LazyCell;
use std::ops::Range;

use trigc_diagnostics::{Charset, Diagnostic, Span};

use crate::Amount;
use crate::rules::{FAILED_EXPECTATION, IMPOSSIBLE_EXPECTATION};
use crate::scenario::ActionExpectation;
use crate::trace::{Action, Index, Value};

/// How many actions a failure shows on each side of its time.
const CONTEXT: usize = 4;
/// Finding out what happened instead takes a walk of the trace, so later failures go without.
pub(crate) const MOST_EXPLAINED: usize = 100;

/// An expectation that did not hold.
#[derive(Clone, Debug)]
pub struct Failure {
    pub finding: Diagnostic,
    /// The time in question, and the part of the trace around it.
    pub tick: u64,
    pub around: Range<usize>,
    /// The trigger whose story most likely explains it.
    pub suspect: Option<String>,
    /// The action that was missed.
    pub action: Option<String>,
    /// Lower-case words that the source of the trigger at fault is likely to hold.
    pub clues: Vec<Vec<u8>>,
}

impl Failure {
    pub(crate) fn at_index(finding: Diagnostic, index: usize, trace: &[Action]) -> Self {
        let around = index.saturating_sub(CONTEXT)..trace.len().min(index + CONTEXT);
        let tick = trace.get(index).or(trace.last()).map_or(0, |action| action.tick);
        Self { finding, tick, around, suspect: None, action: None, clues: Vec::new() }
    }

    pub(crate) fn at_tick(finding: Diagnostic, tick: u64, trace: &[Action]) -> Self {
        let index = trace.partition_point(|action| action.tick < tick);
        Self { tick, ..Self::at_index(finding, index, trace) }
    }

    /// Whether what happened in the run bears on it, as it does not on a misspelt name.
    pub fn is_about_play(&self) -> bool {
        self.finding.rule != IMPOSSIBLE_EXPECTATION
    }

    fn blaming(mut self, action: &Action) -> Self {
        self.suspect = action.trigger.as_deref().map(str::to_owned);
        self
    }
}

pub(crate) fn failures(expectations: &[ActionExpectation], trace: &[Action]) -> Vec<Failure> {
    let (mut failures, index) = (Vec::new(), LazyCell::new(|| Index::of(trace)));
    let has_undecoded_text = LazyCell::new(|| {
        let mut values = trace.iter().flat_map(|it| it.arguments.iter().chain(&it.context));
        Charset::current() == Charset::UTF8
            && values
                .any(|it| matches!(&it.value, Value::Text(text) if str::from_utf8(text).is_err()))
    });
    // Where a `then` starts looking; `None` after a failure, which would only echo.
    let mut cursor = None;
    for expectation in expectations {
        let ActionExpectation { window, count, pattern, follows, .. } = expectation;
        let first = trace.partition_point(|action| action.tick < window.first);
        let Some(start) = (if *follows { cursor } else { Some(first) }) else { continue };
        let end =
            trace.partition_point(|action| window.last.is_none_or(|last| action.tick <= last));
        let candidates = index.candidates(pattern, start..end);
        let matches = || candidates.iter().copied().filter(|&index| pattern.matches(&trace[index]));
        let (least, most) = (count.least.ceil() as usize, count.most as usize);
        // Only a failure that is explained needs the whole count.
        let is_explained = failures.len() < MOST_EXPLAINED;
        let enough = match count.most.is_finite() {
            true if is_explained => usize::MAX,
            true => most.saturating_add(1),
            false => least,
        };
        let seen = matches().take(enough).count();
        cursor = None;
        let turns_on_others = (seen < least || count.most.is_finite())
            && pattern.has_other_letters()
            && *has_undecoded_text;
        let doubtful = || (start..end).find(|&index| pattern.cannot_judge(&trace[index]));
        if !is_explained && !(least..=most).contains(&seen) {
            let message = format!("{pattern} did not happen as often as expected {window}");
            failures.push(Failure::at_tick(failed(expectation.span, message), window.first, trace));
        } else if let Some(index) = turns_on_others.then(doubtful).flatten() {
            failures.push(undecided(expectation, index, trace));
        } else if seen < least {
            failures.push(too_few(expectation, seen, start..end, trace));
        } else if let Some(extra) = (seen > most).then(|| matches().nth(most)).flatten() {
            failures.push(too_many(expectation, seen, extra, trace));
        } else {
            cursor = Some(matches().take(least).last().map_or(start, |index| index + 1));
        }
    }
    failures
}

fn undecided(expectation: &ActionExpectation, index: usize, trace: &[Action]) -> Failure {
    let (ActionExpectation { span, pattern, .. }, action) = (expectation, &trace[index]);
    let finding = failed(*span, format!("cannot tell whether {pattern} happened"))
        .label(format!("tick {} has `{}`, which is not UTF-8", action.tick, action.phrase()))
        .help("name the scripts' encoding in trigc.toml, as in `encoding = \"latin1\"`, or pass --encoding");
    Failure::at_index(finding, index, trace).blaming(action)
}

fn too_few(
    expectation: &ActionExpectation,
    seen: usize,
    looked: Range<usize>,
    trace: &[Action],
) -> Failure {
    let ActionExpectation { span, window, count, pattern, follows } = expectation;
    let order = if *follows { " after the action above" } else { "" };
    let message = match seen {
        0 => format!("{pattern} did not happen{order} {window}"),
        _ => format!("{pattern} happened {}{order} {window}, not {count}", times(seen)),
    };
    let finding = failed(*span, message);
    let elsewhere = |index: &usize| pattern.matches(&trace[*index]);
    let before = (0..looked.start).rev().find(elsewhere);
    let after = (looked.end..trace.len()).find(elsewhere);
    let distance = |&index: &usize| trace[index].tick.abs_diff(window.first);
    let mistimed = before.into_iter().chain(after).min_by_key(distance);
    let namesake = looked.clone().find(|&index| pattern.has_name_of(&trace[index]));
    let partial = looked.clone().find(|&index| pattern.is_part_of(&trace[index]));
    let mut failure = if seen > 0
        && let Some(index) = looked.rev().find(elsewhere)
    {
        let label = format!("the last was at tick {}", trace[index].tick);
        Failure::at_index(finding.label(label), index, trace).blaming(&trace[index])
    } else if let Some(index) = mistimed {
        let label = format!("it happened at tick {}", trace[index].tick);
        Failure::at_index(finding.label(label), index, trace).blaming(&trace[index])
    } else if let Some(index) = partial {
        let label = format!("tick {} has `{}`", trace[index].tick, trace[index].phrase());
        let help = "text must match whole, and quoted text in its case; `*` stands for any text";
        Failure::at_index(finding.label(label).help(help), index, trace).blaming(&trace[index])
    } else if let Some(index) = namesake.filter(|_| window.last.is_some()) {
        let label = format!("tick {} has `{}`", trace[index].tick, trace[index].phrase());
        Failure::at_index(finding.label(label), index, trace)
    } else {
        Failure::at_tick(finding.label("the run never has this"), window.first, trace)
    };
    failure.suspect = pattern.trigger.clone().or(failure.suspect);
    (failure.action, failure.clues) = (pattern.name.clone(), Vec::from_iter(pattern.clue()));
    failure
}

fn too_many(
    expectation: &ActionExpectation,
    total: usize,
    extra: usize,
    trace: &[Action],
) -> Failure {
    let ActionExpectation { span, window, count, pattern, .. } = expectation;
    let action = &trace[extra];
    let finding = match *count {
        Amount::NONE => failed(*span, format!("{pattern} happened at tick {}", action.tick))
            .label(format!("it was `{}`", action.phrase())),
        _ => failed(*span, format!("{pattern} happened {} {window}, not {count}", times(total)))
            .label(format!("the first too many was at tick {}", action.tick)),
    };
    Failure::at_index(finding, extra, trace).blaming(action)
}

pub(crate) fn failed(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(FAILED_EXPECTATION, span, message)
}

fn times(count: usize) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}
