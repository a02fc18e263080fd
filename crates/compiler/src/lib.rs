//! The trigc compiler as a library: script text in, findings and a program out.
//!
//! ```
//! let mut compiler = trigc_compiler::Compiler::new("rts")?;
//! compiler.add("mod.rts", "START_MAP MAP01\nRADIUS_TRIGGER 0 0 -1\nTIP \"Hi\"\nEND_RADIUS_TRIGGER\nEND_MAP\n");
//! let bin = compiler.build(|finding| eprintln!("{finding}"))?;
//! assert!(trigc_runtime::Program::load(&bin)?.unit("MAP01").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Invariant: every source comes from the caller, nothing is printed, and nothing is run here.

#![warn(missing_docs)]

mod built;
mod dg_trigger;
mod finding;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use dg_trigger::DgTrigger;
pub use finding::{Finding, Severity};
use trigc_driver::{BuildOptions, Project};
use trigc_ir::Goal;

/// Where the sources seem to be. The driver lays them over whatever the disk has.
const FOLDER: &str = "/trigc sources";

/// The sources of a mod or a world, and how to compile them.
#[derive(Clone, Debug)]
pub struct Compiler {
    dialect: &'static str,
    target: Option<&'static str>,
    lenient: bool,
    is_excerpt: bool,
    /// In load order.
    sources: Vec<Source>,
}

#[derive(Clone, Debug)]
struct Source {
    name: String,
    bytes: Arc<[u8]>,
    /// Whether it came out of a `.bin`. Its findings were settled when that was built.
    is_carried: bool,
}

/// Why there is no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no dialect or target with the name that was given.
    #[error("{0}")]
    Unknown(String),
    /// This many of the findings are errors.
    #[error("the scripts have {0} error{s}", s = if *.0 == 1 { "" } else { "s" })]
    Errors(usize),
    /// The sources cannot be compiled at all, as when none is a script. A source may also
    /// be a `.bin` of RTS that is not stripped, which then stands for the files that it was built from.
    #[error("{0}")]
    Unusable(String),
}

impl Compiler {
    /// Takes a dialect as `--dialect` names it.
    pub fn new(dialect: &str) -> Result<Self, Error> {
        let frontend =
            trigc_driver::frontend(dialect).map_err(|it| Error::Unknown(it.to_string()))?;
        Ok(Self {
            dialect: frontend.name(),
            target: None,
            lenient: false,
            is_excerpt: false,
            sources: Vec::new(),
        })
    }

    /// Compiles for this engine, as `--target` names it.
    pub fn target(&mut self, name: &str) -> Result<&mut Self, Error> {
        let known = trigc_driver::frontend(self.dialect).map(|it| it.targets()).unwrap_or_default();
        let unknown = || {
            Error::Unknown(format!("there is no target {name:?}; there are {}", known.join(", ")))
        };
        self.target =
            Some(known.iter().find(|it| it.eq_ignore_ascii_case(name)).ok_or_else(unknown)?);
        Ok(self)
    }

    /// As `--lenient`: errors become warnings, and a script with one does what its engine would.
    pub fn lenient(&mut self, lenient: bool) -> &mut Self {
        self.lenient = lenient;
        self
    }

    /// Adds a source after the others, or in the place of the one with its name.
    ///
    /// The name's extension counts as a file's would, so a source may also be a vocabulary, a file
    /// of definitions or an archive. One with any other name is a script.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref().into();
        match self.sources.iter_mut().find(|source| source.name == name) {
            Some(source) => source.bytes = bytes,
            None => self.sources.push(Source { name: name.to_owned(), bytes, is_carried: false }),
        }
        self
    }

    /// Takes a source away, and tells whether there was one with this name.
    pub fn remove(&mut self, name: &str) -> bool {
        self.sources.extract_if(.., |source| source.name == name).count() > 0
    }

    /// Gives `report` each finding in the sources, in order. It fails if any is an error.
    pub fn check(&self, mut report: impl FnMut(&Finding)) -> Result<(), Error> {
        self.compile(Goal::Check, &mut |finding| report(&finding)).map(drop)
    }

    /// As [`check`](Self::check), and gives the bytes of a `.bin`.
    pub fn build(&self, mut report: impl FnMut(&Finding)) -> Result<Vec<u8>, Error> {
        self.compile(Goal::Build, &mut |finding| report(&finding))
    }

    /// The bytes are empty unless the goal is to build.
    fn compile(&self, goal: Goal, report: &mut dyn FnMut(Finding)) -> Result<Vec<u8>, Error> {
        if self.sources.is_empty() {
            return Err(Error::Unusable("no source has been added".into()));
        }
        let unusable = |error: trigc_driver::Error| Error::Unusable(error.to_string());
        let this = self.unpacked()?;
        let compilation = this.project().compile(goal).map_err(unusable)?;
        let is_carried =
            |name: &str| this.sources.iter().any(|source| source.is_carried && source.name == name);
        let mut errors = 0;
        for found in &compilation.findings {
            if !is_carried(&compilation.sources[found.span.file].name) {
                errors += usize::from(found.severity.is_error());
                report(Finding::new(found, &compilation.sources));
            }
        }
        match errors {
            0 if goal == Goal::Build => {
                compilation.build(BuildOptions::default()).map_err(unusable)
            }
            0 => Ok(Vec::new()),
            errors => Err(Error::Errors(errors)),
        }
    }

    fn project(&self) -> Project {
        let folder = std::path::absolute(FOLDER).unwrap_or_else(|_| FOLDER.into());
        let paths = self.sources.iter().map(|source| PathBuf::from(&source.name));
        let mut project = Project::new(folder, paths.collect());
        project.dialect = Some(self.dialect.into());
        project.targets.extend(self.target.map(String::from));
        (project.lenient, project.is_excerpt) = (self.lenient, self.is_excerpt);
        project.has_probes = false;
        for Source { name, bytes, .. } in &self.sources {
            let path = project.absolute(Path::new(name));
            project.disk.overlay(path, bytes.clone());
        }
        project
    }
}
