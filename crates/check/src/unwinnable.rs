//! A level whose scripts can never give the player the win.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, Severity, Span};
use trigc_ir::level::{Cases, Effect, Level, Objective, Outcome, Quotes, Subject, Words};
use trigc_ir::{PlaceId, TriggerId};

use crate::obstacle::{Obstacle, Obstacles, in_words};
use crate::rules::UNWINNABLE;
use crate::{Check, Flow, Influences, Premises, Site};

/// How many links of a chain a finding points at.
const MOST_SHOWN: usize = 6;

/// The proof that a place cannot be won in some cases.
#[derive(Clone, Debug)]
pub struct Unwinnable {
    pub cases: Cases,
    /// " on hard", or nothing if it is so in every case.
    pub when: String,
    /// The win that the chain is about, or else the place.
    pub span: Span,
    /// Empty if no step wins at all.
    pub chain: Vec<Obstacle>,
}

impl Unwinnable {
    pub fn prove(
        flow: &Flow,
        influences: &Influences,
        place: PlaceId,
        words: Words,
    ) -> Option<Self> {
        let (level, win) = (flow.level(), Effect::End(Outcome::Win));
        let cases = level.all_cases() & !flow.can(win, place);
        let case = cases.first()?;
        let when = words.cases(cases).map(|cases| format!(" on {cases}")).unwrap_or_default();
        let obstacles = Obstacles { flow, influences, words, case };
        // Of several wins, the one that is furthest along is most likely the one that was meant.
        let wins = Site::with_effect(level, win, place).take(MOST_SHOWN);
        let chains = wins.map(|site| (site.step(level).says.span, obstacles.before_step(site)));
        let longest =
            chains.reduce(|best, next| if next.1.len() > best.1.len() { next } else { best });
        let (span, chain) = longest.unwrap_or((level.places[place].span, Vec::new()));
        Some(Self { cases, when, span, chain })
    }

    pub fn reason(&self) -> String {
        if self.chain.is_empty() {
            "nothing makes the player win".to_owned()
        } else {
            in_words(&self.chain)
        }
    }

    pub fn finding(&self) -> Diagnostic {
        let message = format!("this level cannot be won{}: {}", self.when, self.reason());
        let label = if self.chain.is_empty() {
            "the level never ends in a win"
        } else {
            "this never happens"
        };
        let links =
            self.chain.iter().rev().filter_map(|it| Some((it.span?, &it.text))).take(MOST_SHOWN);
        links.fold(
            Diagnostic::new(UNWINNABLE, self.span, message).label(label),
            |finding, (span, text)| finding.related(span, text),
        )
    }
}

/// `enabled` are the triggers that a misspelt enable was meant for.
pub(crate) fn unwinnable(cx: &Check<'_>, enabled: Vec<TriggerId>, findings: &mut Findings) {
    let level = &cx.module.level;
    let mut places =
        level.places.iter().filter(|it| it.1.objective == Objective::Scripted).peekable();
    if places.peek().is_none() {
        return;
    }
    let flow = Flow::given(level, &Premises { enabled, ..Premises::default() });
    let (influences, words) = (Influences::of(level), Words::new(level, cx.sources, Quotes::Back));
    let line = |span: Span| (span.file, cx.sources.line_number(span));
    for (place, _) in places {
        let Some(proof) = Unwinnable::prove(&flow, &influences, place, words) else { continue };
        // One cause gives one finding, so one that already names the cause says what it costs.
        let lines: FxHashSet<_> = causes(&proof, level, place).into_iter().map(line).collect();
        let least = if proof.chain.is_empty() { Severity::Error } else { Severity::Warning };
        let cause =
            findings.iter_mut().find(|it| it.severity >= least && lines.contains(&line(it.span)));
        match cause {
            Some(cause) => {
                let note = format!("so the level cannot be won{}: {}", proof.when, proof.reason());
                *cause = cause.clone().related(proof.span, note);
            }
            None => findings.push(proof.finding()),
        }
    }
}

/// Where a finding about the cause would be: at what the chain ends in, or at what waits for that.
fn causes(proof: &Unwinnable, level: &Level, place: PlaceId) -> Vec<Span> {
    let (last, waiter) = match &proof.chain[..] {
        // A win for a house that is not there has become a loss.
        [] => {
            let losses = Site::with_effect(level, Effect::End(Outcome::Lose), place);
            return losses.map(|it| it.step(level).says.span).collect();
        }
        [.., waiter, last] if matches!(last.subject, Subject::Item(_)) => (last, Some(waiter)),
        [.., last] => (last, None),
    };
    [last]
        .into_iter()
        .chain(waiter)
        .flat_map(|it| [it.span, level.head(it.subject)])
        .flatten()
        .collect()
}
