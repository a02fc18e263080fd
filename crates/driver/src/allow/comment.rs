//! Reads `trigc: allow RULE, RULE any reason` in a comment of any dialect.

use trigc_diagnostics::{Diagnostic, Findings, Sources, Span, Spanned, quote, text};

use crate::error::advice;
use crate::known_rules;
use crate::rules::BAD_ALLOW;

const MARK: &[u8] = b"trigc:";
const VERBS: [(&str, Reach); 3] =
    [("allow", Reach::Line), ("allow-trigger", Reach::Trigger), ("allow-file", Reach::File)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Line,
    Trigger,
    File,
}

/// What a comment allows, if it speaks to trigc.
pub(super) fn parse(
    sources: &Sources,
    comment: Span,
    mistakes: &mut Findings,
) -> Option<(Reach, Vec<Spanned<&'static str>>)> {
    let mut rest = Rest { bytes: sources.slice(comment), span: comment };
    // Authors double a comment's mark, as in `;;` or `**`.
    rest.take_while(|byte| !byte.is_ascii_alphanumeric());
    if !rest.bytes.get(..MARK.len())?.eq_ignore_ascii_case(MARK) {
        return None;
    }
    rest.take(MARK.len());
    let verb = rest.choice(&VERBS.map(|(verb, _)| verb), "`allow`", mistakes)?;
    let (_, reach) = VERBS.into_iter().find(|&(name, _)| name == verb.value)?;
    rest.skip(b'(');
    let mut rules = Vec::new();
    loop {
        rules.extend(rest.choice(known_rules(), "the name of a rule", mistakes));
        if !rest.skip(b',') {
            return Some((reach, rules));
        }
    }
}

/// What is left of a comment.
struct Rest<'a> {
    bytes: &'a [u8],
    span: Span,
}

impl<'a> Rest<'a> {
    fn take(&mut self, length: usize) -> Spanned<&'a [u8]> {
        let (taken, rest) = self.bytes.split_at(length);
        let span = self.span.slice(0..length);
        (self.bytes, self.span.start) = (rest, span.end);
        Spanned::new(taken, span)
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> Spanned<&'a [u8]> {
        self.take(self.bytes.iter().take_while(|byte| test(byte)).count())
    }

    fn skip(&mut self, mark: u8) -> bool {
        self.take_while(u8::is_ascii_whitespace);
        !self.take(usize::from(self.bytes.first() == Some(&mark))).value.is_empty()
    }

    /// The next word, which must be one of `known`.
    fn choice(
        &mut self,
        known: &[&'static str],
        wanted: &str,
        mistakes: &mut Findings,
    ) -> Option<Spanned<&'static str>> {
        self.take_while(u8::is_ascii_whitespace);
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        let found = known.iter().find(|name| name.as_bytes().eq_ignore_ascii_case(word.value));
        if found.is_none() && !mistakes.is_full(word.span.file) {
            let message = match word.value {
                [] => format!("{wanted} is missing here"),
                other => format!("{} is not {wanted}", quote(other)),
            };
            let finding =
                Diagnostic::new(BAD_ALLOW, word.span, message).label("this allows nothing");
            mistakes.push(finding.help(advice(&text(word.value), known)));
        }
        Some(Spanned::new(found?, word.span))
    }
}
