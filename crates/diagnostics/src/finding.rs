use std::collections::BTreeMap;

use crate::{FileId, Rule, Severity, Span, Spelling, TOO_MANY_FINDINGS, bytes_of};

/// One mistake, in the author's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong: lower case, no full stop, and whole without the other fields.
    pub message: String,
    /// What the game does about it; shown under the span.
    pub label: Option<String>,
    pub related: Vec<Related>,
    /// What to type instead.
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// The project has so many of this rule and label that its game may differ from the one that
    /// we know. Allowances and baselines see each; a report sums them up.
    pub is_widespread: bool,
    /// A report shows one finding for all that have the same cause. Allowances and baselines see each.
    pub cause: Option<Cause>,
    /// Text went unread because of it, and may hold other mistakes. To hide such a finding would
    /// pass that text off as checked, so no allowance, rule level, baseline or leniency applies.
    pub stops_reading: bool,
    /// It is a mistake, but as things stand players would not notice it. Reports put it last.
    pub is_harmless: bool,
    /// The other places where the same mistake is made, for which this one finding stands.
    pub repeats: Vec<Span>,
}

/// Another place that takes part in a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub span: Span,
    pub message: String,
}

/// Edits that correct a mistake. They lie in one file and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub safety: Safety,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub replacement: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// The level plays as before, or did not load before and can mean nothing else.
    Safe,
    /// Play may change, so the author has to ask for it.
    Unsafe,
}

impl Fix {
    pub fn replace(safety: Safety, span: Span, replacement: impl Spelling) -> Self {
        Self { safety, edits: vec![Edit { span, replacement: bytes_of(&replacement).into() }] }
    }

    #[must_use]
    pub fn and(mut self, span: Span, replacement: impl Spelling) -> Self {
        self.edits.push(Edit { span, replacement: bytes_of(&replacement).into() });
        self
    }
}

/// What several findings come down to, so that one change corrects them all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// One mistake that a file repeats: the findings of one rule and label there.
    Repetition,
    /// Something that one file lacks, such as a house, by any name that tells it from the others.
    Lack(String),
    /// A setting that the project needs, such as a target, by name.
    Setting(&'static str),
}

impl Diagnostic {
    pub fn new(rule: &'static Rule, span: Span, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            span,
            message: message.into(),
            label: None,
            related: Vec::new(),
            help: None,
            fix: None,
            is_widespread: false,
            cause: None,
            stops_reading: false,
            is_harmless: false,
            repeats: Vec::new(),
        }
    }

    #[must_use]
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    #[must_use]
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { span, message: message.into() });
        self
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    #[must_use]
    pub fn fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    #[must_use]
    pub fn stops_reading(self) -> Self {
        Self { stops_reading: true, ..self }
    }

    #[must_use]
    pub fn harmless_if(self, is_harmless: bool) -> Self {
        Self { is_harmless, ..self }
    }

    /// Stands for `others` too: it says `count` after its message, and points at a few of them.
    #[must_use]
    pub fn with_others(mut self, count: &str, others: impl IntoIterator<Item = Span>) -> Self {
        self.message = format!("{} ({count})", self.message);
        self.repeats.extend(others);
        self.point_at_repeats();
        self
    }

    #[must_use]
    pub fn caused_by(self, cause: Cause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// Its own span, and then those of its repeats.
    pub fn places(&self) -> impl Iterator<Item = Span> {
        std::iter::once(self.span).chain(self.repeats.iter().copied())
    }

    /// Asks `keep` about each of the [`places`](Self::places) in turn, and moves the finding to
    /// the first that is kept. Tells whether there is one.
    pub fn retain_places(&mut self, mut keep: impl FnMut(Span) -> bool) -> bool {
        let (keeps_own, count) = (keep(self.span), self.repeats.len());
        self.repeats.retain(|&span| keep(span));
        if !keeps_own {
            if self.repeats.is_empty() {
                return false;
            }
            (self.span, self.fix) = (self.repeats.remove(0), None);
        }
        if self.repeats.len() < count {
            self.related.clear();
            self.point_at_repeats();
        }
        true
    }

    fn point_at_repeats(&mut self) {
        const MOST_SHOWN: usize = 3;
        let shown = self.repeats.iter().take(MOST_SHOWN);
        self.related.extend(shown.map(|&span| Related { span, message: "also here".into() }));
    }

    /// Offers `name`, if there is one, in place of the span.
    #[must_use]
    pub fn did_you_mean(self, name: Option<impl Spelling>) -> Self {
        let Some(name) = name else { return self };
        let fix = Fix::replace(Safety::Unsafe, self.span, &name);
        self.help(format!("did you mean {}?", crate::quote(name))).fix(fix)
    }
}

/// Collects findings, up to a limit for each file's errors and for each of its other rules.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    list: Vec<Diagnostic>,
    /// By the rule's name; errors share `None`.
    counts: BTreeMap<(FileId, Option<&'static str>), usize>,
}

impl Findings {
    pub const LIMIT_PER_FILE: usize = 10_000;

    pub fn push(&mut self, finding: Diagnostic) {
        let Diagnostic { rule, severity, span, .. } = finding;
        let kind = (!severity.is_error()).then_some(rule.name);
        let count = self.counts.entry((span.file, kind)).or_default();
        *count += 1;
        if *count <= Self::LIMIT_PER_FILE {
            self.list.push(finding);
        } else if *count == Self::LIMIT_PER_FILE + 1 {
            let message = |noun| format!("this file has more than {} {noun}", Self::LIMIT_PER_FILE);
            self.list.push(match kind {
                None => Diagnostic::new(TOO_MANY_FINDINGS, span, message("errors"))
                    .stops_reading()
                    .label("no more are reported")
                    .help("check that it is a script in this dialect"),
                // Under its own rule, so that a project which turns that off hears nothing.
                Some(_) => Diagnostic::new(rule, span, message("findings of this rule"))
                    .severity(severity)
                    .label("no more are reported"),
            });
        }
    }

    /// Whether `file` has too many errors, so that a reader may stop.
    pub fn is_full(&self, file: FileId) -> bool {
        self.counts.get(&(file, None)).is_some_and(|&count| count > Self::LIMIT_PER_FILE)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.list.iter_mut()
    }

    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }
}

impl IntoIterator for Findings {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}
