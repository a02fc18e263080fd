//! Says why a line matches no phrase, and what the author most likely meant.

use std::cmp::Reverse;

use trigc_diagnostics::{Diagnostic, Span, quote, suggest};

use super::pattern::{Miss, Part};
use super::{Form, Kind};
use crate::rules::{MISPLACED_PHRASE, UNKNOWN_PHRASE};
use crate::{Clock, Word};

const MOST_SUGGESTIONS: usize = 3;

/// The finding for `words`, which cover `span` and match none of `forms` that may stand at `place`.
pub(crate) fn explain_miss(
    forms: &[Form],
    place: Kind,
    words: &[Word],
    span: Span,
    clock: Clock,
) -> Diagnostic {
    let mut misses = Vec::new();
    for form in forms {
        match form.pattern.matches(words, clock) {
            Ok(_) => return misplaced(form.kind, span),
            Err(miss) => misses.push((likeness(form, miss, place, words), form, miss)),
        }
    }
    misses.retain(|(likeness, ..)| likeness.keywords > 0);
    misses.sort_by_key(|&(likeness, ..)| Reverse(likeness));
    let Some(&(best, form, miss)) = misses.first() else {
        return Diagnostic::new(UNKNOWN_PHRASE, span, "this game has no such phrase")
            .help("`trigc test --phrases` lists what a scenario can say");
    };
    let alike = misses.iter().take_while(|(it, ..)| {
        (it.keywords, it.words_matched) == (best.keywords, best.words_matched)
    });
    let shown: Vec<_> = alike
        .take(MOST_SUGGESTIONS)
        .map(|(_, form, _)| format!("`{}`", form.pattern.text))
        .collect();
    let help = format!("write {}", shown.join(" or "));
    match (words.get(miss.word), miss.wanted) {
        (Some(word), Some(part)) if best.is_slip => {
            let message = format!("{} is not a word of any phrase here", quote(&word.bytes));
            Diagnostic::new(UNKNOWN_PHRASE, word.span, message)
                .label(format!("the nearest phrase is `{}`", form.pattern.text))
                .did_you_mean(suggest::nearest(&word.bytes, part.spellings()))
        }
        (Some(word), Some(part @ Part::Hole { name, .. })) if miss.word > 0 => {
            let message = format!("{} is not {}", quote(&word.bytes), part.wants());
            Diagnostic::new(UNKNOWN_PHRASE, word.span, message)
                .label(format!("this is the phrase's `<{name}>`"))
                .help(help)
        }
        (None, Some(part)) => {
            let message = format!("this line ends where {} should follow", part.wants());
            Diagnostic::new(UNKNOWN_PHRASE, span, message).help(help)
        }
        (Some(word), None) => {
            let message = format!("the phrase is complete before {}", quote(&word.bytes));
            Diagnostic::new(UNKNOWN_PHRASE, word.span.to(span.after()), message)
                .label("text of several words needs quotes")
                .help(help)
        }
        _ => Diagnostic::new(UNKNOWN_PHRASE, span, "this game has no such phrase").help(help),
    }
}

/// Ordered so that the greatest is the best guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    keywords: usize,
    may_stand_here: bool,
    words_matched: usize,
    is_slip: bool,
}

fn likeness(form: &Form, miss: Miss, place: Kind, words: &[Word]) -> Likeness {
    let is_keyword = |word: &&Word| {
        !word.is_quoted() && suggest::nearest(&word.bytes, form.pattern.keywords()).is_some()
    };
    let slip = |(word, part): (&Word, Part)| suggest::nearest(&word.bytes, part.spellings());
    Likeness {
        keywords: words.iter().filter(is_keyword).count(),
        may_stand_here: form.kind.may_stand_as(place),
        words_matched: miss.word,
        is_slip: words.get(miss.word).zip(miss.wanted).and_then(slip).is_some(),
    }
}

fn misplaced(kind: Kind, span: Span) -> Diagnostic {
    let (message, help) = match kind {
        Kind::Setup => {
            ("this phrase sets the level up", "write it on a line of its own, with no time")
        }
        Kind::Change | Kind::Event => {
            ("this phrase makes something happen", "write it straight after a time, such as `at 0`")
        }
        Kind::Check => ("this phrase asks about the world", "put `expect` before it"),
    };
    Diagnostic::new(MISPLACED_PHRASE, span, format!("{message}, so it cannot stand here"))
        .help(help)
}
