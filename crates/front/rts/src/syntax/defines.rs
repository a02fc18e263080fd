//! `#DEFINE`, which replaces whole tokens until the end of the file.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Sources, Span, quote};

use super::lexer::{Line, Token};
use crate::rules::{BAD_ARGUMENT, REPEATED_DEFINE};

/// Each use copies the value, so a huge one would let a small file stand for a vast one.
const LONGEST_VALUE: usize = 4096;

#[derive(Default)]
pub(super) struct Defines<'a> {
    values: FxHashMap<Vec<u8>, (Cow<'a, [u8]>, Span)>,
    key: Vec<u8>,
}

impl<'a> Defines<'a> {
    /// Adds each token that it replaces to `uses`.
    pub(super) fn apply(&mut self, line: &mut Line<'a>, uses: &mut Vec<Span>) {
        if self.values.is_empty() {
            return;
        }
        for token in std::iter::once(&mut line.word).chain(&mut line.args) {
            self.key.clear();
            self.key.extend(token.text.iter().map(u8::to_ascii_uppercase));
            if let Some((value, span)) = self.values.get(&self.key) {
                (token.text, token.definition) = (value.clone(), Some(*span));
                uses.push(token.span);
            }
        }
    }

    /// Takes the two tokens of a `#DEFINE`, to which earlier ones were applied like to any other.
    pub(super) fn add(
        &mut self,
        name: &Token<'a>,
        value: &Token<'a>,
        sources: &Sources,
        findings: &mut Findings,
    ) {
        if value.text.len() > LONGEST_VALUE {
            let message = format!("the value of a `#DEFINE` is limited to {LONGEST_VALUE} bytes");
            return findings.push(Diagnostic::new(BAD_ARGUMENT, value.span, message));
        }
        if let Some(first) = name.definition {
            let written = quote(sources.slice(name.span));
            let (old, new) = (quote(&name.text), quote(&value.text));
            let effect = if name.text == value.text {
                format!("harmless only while both say {old}")
            } else {
                format!("{written} is still {old}, and every {old} below now reads as {new}")
            };
            findings.push(
                Diagnostic::new(REPEATED_DEFINE, name.span, format!("{written} is defined twice"))
                    .label(effect)
                    .related(first, "first defined here")
                    .help("give the second value a name of its own"),
            );
        }
        self.values.insert(name.text.to_ascii_uppercase(), (value.text.clone(), name.span));
    }
}
