//! Reads one word as a number, a direction or a choice from the vocabulary.

use bstr::ByteSlice;
use trigc_diagnostics::number::{decimal, integer};
use trigc_diagnostics::{Diagnostic, Findings, quote, suggest};

use super::Word;
use crate::rules;
use crate::vocabulary::Side;

/// Finds `word` among `all`, or reports that it is no `noun`.
pub(super) fn choose<T>(
    word: &Word,
    noun: &str,
    all: &'static [T],
    name: fn(&T) -> &'static str,
    findings: &mut Findings,
) -> Option<&'static T> {
    let found = all.iter().find(|it| name(it).as_bytes() == &*word.value);
    if found.is_none() {
        let names: Vec<_> = all.iter().map(name).collect();
        let message = format!("there is no {noun} {}", quote(&word.value));
        let finding = Diagnostic::new(rules::UNKNOWN_WORD, word.span, message)
            .label("the game does not set this up")
            .help(format!("choose from {}", names.join(", ")));
        findings.push(finding.did_you_mean(suggest::nearest(&word.value, &names)));
    }
    found
}

pub(super) fn side_by_letter(word: &Word, findings: &mut Findings) -> Option<Side> {
    let Some(side) = Side::from_first_letter(&word.value) else {
        choose(word, "direction", &["o", "a", "b", "l", "r"], |it| it, findings);
        return None;
    };
    let written = word.value.to_ascii_lowercase();
    if let Some((taken, _)) = Side::WORDS.iter().find(|it| it.1 == side)
        && !taken.as_bytes().starts_with(&written)
    {
        let message = format!("the game takes {} for `{taken}`", quote(&word.value));
        findings.push(
            Diagnostic::new(rules::MISREAD_DIRECTION, word.span, message)
                .label("only its first letter counts")
                .help("write `o` for all round, or `a`, `b`, `l` or `r`"),
        );
    }
    Some(side)
}

/// The number at the start of `word`, which is all that the game reads of it.
pub(super) fn number<T: std::str::FromStr>(
    word: &Word,
    whole: bool,
    usable: fn(&T) -> bool,
    findings: &mut Findings,
) -> Option<T> {
    let prefix = if whole { integer(&word.value) } else { decimal(&word.value) };
    let value = prefix.to_str().ok().and_then(|text| text.parse().ok()).filter(usable);
    if value.is_none() || prefix.len() < word.value.len() {
        let all_digits = prefix.len() == word.value.len() && prefix.iter().any(u8::is_ascii_digit);
        let fault = match (all_digits, whole) {
            (true, _) => "is too large",
            (false, true) => "is not a whole number",
            (false, false) => "is not a number",
        };
        let message = format!("{} {fault}", quote(&word.value));
        let finding = Diagnostic::new(rules::MISREAD_NUMBER, word.span, message);
        findings.push(match value {
            Some(_) => finding.label(format!("the game reads only {}", quote(prefix))),
            None => finding.label("the game drops the line or leaves the value unset"),
        });
    }
    value
}
