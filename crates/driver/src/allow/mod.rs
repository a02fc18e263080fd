//! Findings that an author has allowed, in a comment or in the configuration.

mod comment;

use std::collections::HashMap;

use trigc_diagnostics::{Diagnostic, FileId, Findings, Rule, Sources, Span, TriggerMap, quote};
use trigc_ir::IdVec;

use crate::config::Patterns;
use crate::rules::UNUSED_ALLOW;
use crate::{Config, Origin};
use comment::Reach;

pub(crate) struct Allowances<'a> {
    sources: &'a Sources,
    origins: &'a IdVec<FileId, Origin>,
    triggers: &'a TriggerMap,
    entries: Vec<Allowance<'a>>,
    /// The entries for each rule and place.
    index: HashMap<(&'static str, Place<'a>), Vec<usize>>,
    mistakes: Findings,
}

/// One rule in a comment, or one trigger in the configuration.
struct Allowance<'a> {
    span: Span,
    paths: &'a Option<Patterns>,
    /// Where it applies, as the finding for an unused one says.
    reach: &'static str,
    is_used: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place<'a> {
    Line(FileId, u32),
    Trigger(FileId, &'a str),
    File(FileId),
    /// A trigger of any file, in lower case.
    Key(String),
}

impl<'a> Allowances<'a> {
    pub(crate) fn new(
        sources: &'a Sources,
        origins: &'a IdVec<FileId, Origin>,
        triggers: &'a TriggerMap,
        config: Option<&'a Config>,
        mut comments: Vec<Span>,
    ) -> Self {
        let (entries, index, mistakes) = Default::default();
        let mut allowances = Self { sources, origins, triggers, entries, index, mistakes };
        for allow in config.iter().flat_map(|config| &config.allows) {
            for key in &allow.triggers {
                let place = Place::Key(key.value.to_ascii_lowercase());
                let places = allow.rules.iter().map(|&rule| (rule, place.clone()));
                allowances.add(key.span, &allow.paths, "in a trigger with this key", places);
            }
        }
        comments.sort_unstable();
        comments.dedup();
        // From the last, so that a run of comment lines finds the line after it in one pass.
        let mut below = None;
        for index in (0..comments.len()).rev() {
            allowances.add_comment(&comments[index..], &mut below);
        }
        allowances
    }

    /// Whether `rule` is allowed at `span`, which counts as a use of whatever allows it.
    pub(crate) fn allow(&mut self, rule: &Rule, span: Span) -> bool {
        if self.entries.is_empty() {
            return false;
        }
        let file = span.file;
        let mut places = vec![Place::Line(file, self.sources.line_number(span))];
        places.push(Place::File(file));
        if let Some(key) = self.triggers.trigger_at(span) {
            places.extend([Place::Trigger(file, key), Place::Key(key.to_ascii_lowercase())]);
        }
        let mut is_allowed = false;
        for place in places {
            // Only the first counts, so that a second for the same place is reported as unused.
            let indices = self.index.get(&(rule.name, place)).into_iter().flatten();
            let origin = &self.origins[file];
            let applies = |&index: &usize| Patterns::cover(self.entries[index].paths, origin);
            if let Some(index) = indices.copied().find(applies) {
                self.entries[index].is_used = true;
                is_allowed = true;
            }
        }
        is_allowed
    }

    /// The mistakes in comments and, if asked for, the allowances that allowed nothing.
    pub(crate) fn into_findings(mut self, report_unused: bool) -> Findings {
        for entry in self.entries.iter().filter(|entry| report_unused && !entry.is_used) {
            let written = self.sources.slice(entry.span);
            let message = format!("{} allows nothing {}", quote(written), entry.reach);
            self.mistakes.push(
                Diagnostic::new(UNUSED_ALLOW, entry.span, message)
                    .label("it would hide a new mistake")
                    .help("remove it"),
            );
        }
        self.mistakes
    }

    fn add(
        &mut self,
        span: Span,
        paths: &'a Option<Patterns>,
        reach: &'static str,
        places: impl Iterator<Item = (&'static str, Place<'a>)>,
    ) {
        places.for_each(|key| self.index.entry(key).or_default().push(self.entries.len()));
        self.entries.push(Allowance { span, paths, reach, is_used: false });
    }

    /// Adds the first of `comments`. `below` holds the last answer of [`Self::code_below`].
    fn add_comment(&mut self, comments: &[Span], below: &mut Option<(Span, u32)>) {
        let (span, file) = (comments[0], comments[0].file);
        let Some((reach, rules)) = comment::parse(self.sources, span, &mut self.mistakes) else {
            return;
        };
        let (places, reach) = match reach {
            Reach::File => (vec![Place::File(file)], "in this file"),
            Reach::Trigger => {
                let key = self.triggers.trigger_at(span).or(self.triggers.trigger_after(span));
                (Vec::from_iter(key.map(|key| Place::Trigger(file, key))), "in this trigger")
            }
            Reach::Line if self.follows_code(span) => {
                (vec![Place::Line(file, self.sources.line_number(span))], "on this line")
            }
            Reach::Line => {
                let line = self.code_below(comments, *below);
                *below = Some((span, line));
                let own = self.sources.line_number(span.after());
                (vec![Place::Line(file, own), Place::Line(file, line)], "on the next line")
            }
        };
        for rule in rules {
            self.add(rule.span, &None, reach, places.iter().map(|at| (rule.value, at.clone())));
        }
    }

    /// Every dialect opens a comment with punctuation, so a letter or digit before it is code.
    fn follows_code(&self, comment: Span) -> bool {
        let source = &self.sources[comment.file];
        let (start, _) = source.line(source.line_number(comment.start)).unwrap_or_default();
        self.sources
            .slice(Span { start, end: comment.start, ..comment })
            .iter()
            .any(u8::is_ascii_alphanumeric)
    }

    /// The first line after `comments[0]` that is neither blank nor a comment.
    fn code_below(&self, comments: &[Span], known: Option<(Span, u32)>) -> u32 {
        let source = &self.sources[comments[0].file];
        let mut line = 0;
        for &comment in comments.iter().take_while(|comment| comment.file == comments[0].file) {
            if line > 0 && (source.line_number(comment.start) > line || self.follows_code(comment))
            {
                break;
            }
            if let Some((_, answer)) = known.filter(|&(span, _)| span == comment) {
                return answer;
            }
            line = source.line_number(comment.end) + 1;
            while source.line(line).is_some_and(|(_, bytes)| bytes.trim_ascii().is_empty()) {
                line += 1;
            }
        }
        line
    }
}
