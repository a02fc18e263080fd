use std::io;

use trigc_diagnostics::{Diagnostic, Sources, Span, quote, suggest};
use trigc_report::PassedOver;

use crate::rules::BAD_CONFIG;

/// Why a job could not be done. A mistake in a script is a finding, never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read `{name}`: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("cannot write `{name}`: {cause}")]
    Unwritable { name: String, cause: io::Error },
    #[error("no file or folder matches `{pattern}`")]
    NoMatch { pattern: String },
    #[error("no script found in {searched}; if a file is one, name it and pass --dialect")]
    NoScript { searched: String, passed_over: Vec<PassedOver> },
    #[error("there is no {noun} named {name}; {advice}")]
    Unknown { noun: &'static str, name: String, advice: String },
    #[error("`{first}` and `{second}` are both targets of {dialect}; give one for each dialect")]
    TwoTargets { dialect: &'static str, first: &'static str, second: &'static str },
    #[error("the fixes for `{name}` keep calling for more fixes, so none was made there")]
    Unsettled { name: String },
    #[error(
        "`{name}` is not an earlier output of trigc, so it stays; give another name, or delete it"
    )]
    NotAnOutput { name: String },
    #[error("`{0}` and `{1}` are in separate projects or worlds; build or play one at a time")]
    SeveralGames(String, String),
    #[error("cannot ask git what is staged: {0}")]
    Git(io::Error),
    #[error("`{name}` is a built program, so it must be the only path")]
    BuiltAmongOthers { name: String },
    #[error("`{name}` is not a program that trigc can load: {cause}")]
    Unloadable { name: String, cause: trigc_bytecode::LoadError },
    #[error(transparent)]
    Unbuildable(#[from] trigc_codegen::Error),
    /// The configuration, or another file that steers the job, is wrong.
    #[error("cannot go on until `{}` is corrected", .0.file_name())]
    Mistakes(Mistakes),
}

/// Findings that stop a job, with their sources.
#[derive(Debug)]
pub struct Mistakes {
    pub sources: Sources,
    pub findings: Vec<Diagnostic>,
}

impl Mistakes {
    pub fn report(&self) -> trigc_report::Report<'_> {
        let report = trigc_report::Report::new(&self.sources, &self.findings);
        trigc_report::Report { page: crate::pages::markdown, ..report }
    }

    fn file_name(&self) -> &str {
        self.findings.first().map_or("", |first| &self.sources[first.span.file].name)
    }
}

impl Error {
    pub fn unknown(noun: &'static str, name: &str, known: Vec<&str>) -> Self {
        Self::Unknown { noun, name: quote(name), advice: advice(name, &known) }
    }

    /// A file that steers the job, such as a baseline, is wrong at `span`.
    pub fn bad_setting(sources: Sources, span: Span, message: &str) -> Self {
        let findings = vec![Diagnostic::new(BAD_CONFIG, span, message)];
        Self::Mistakes(Mistakes { sources, findings })
    }

    pub fn unreadable(name: &str) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { name: name.to_owned(), cause }
    }

    pub fn unwritable(name: &str) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable { name: name.to_owned(), cause }
    }
}

/// What to say of a `name` that is none of those `known`.
pub(crate) fn advice(name: &str, known: &[&str]) -> String {
    /// Only the rules are too many to list.
    const LISTED: usize = 30;
    match suggest::nearest(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() > LISTED => "`trigc explain` lists the rules".to_owned(),
        None => format!("the choices are `{}`", known.join("`, `")),
    }
}
