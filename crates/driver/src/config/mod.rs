//! `trigc.toml`: a project's inputs, targets and rule levels. docs/configuration.md describes it.

mod parse;
mod reader;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use trigc_diagnostics::{Charset, Diagnostic, FileId, Severity, Source, Sources, Spanned};

use crate::disk::Kind;
use crate::{Disk, Error, Mistakes, Origin};

pub const CONFIG_NAME: &str = "trigc.toml";

/// A configuration that has no mistakes. Its paths are absolute.
#[derive(Clone, Debug)]
pub struct Config {
    pub path: PathBuf,
    pub folder: PathBuf,
    pub source: Source,
    pub inputs: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    /// Each with its dialect.
    pub vocabularies: Vec<(&'static str, PathBuf)>,
    pub dialect: Option<&'static str>,
    pub targets: Vec<String>,
    pub encoding: Option<Charset>,
    pub baseline: Option<PathBuf>,
    pub lenient: bool,
    pub deny_warnings: bool,
    exclude: Option<Patterns>,
    /// A later entry overrides an earlier one.
    levels: Vec<Levels>,
    pub(crate) allows: Vec<Allow>,
}

/// Paths in the syntax of `.gitignore`, from the configuration's folder.
#[derive(Clone, Debug)]
pub(crate) struct Patterns(Gitignore);

#[derive(Clone, Debug)]
struct Levels {
    /// `None` for every file.
    paths: Option<Patterns>,
    /// `None` turns a rule off.
    rules: HashMap<&'static str, Option<Severity>>,
}

/// Rules that may be broken in some triggers.
#[derive(Clone, Debug)]
pub(crate) struct Allow {
    pub paths: Option<Patterns>,
    pub rules: Vec<&'static str>,
    pub triggers: Vec<Spanned<String>>,
}

impl Config {
    /// The keys at the top of the file.
    pub const SETTINGS: &[&str] = parse::SETTINGS;

    /// The nearest configuration at or above an absolute folder.
    pub fn find(disk: &Disk, start: &Path) -> Option<PathBuf> {
        start.ancestors().find_map(|above| Self::in_folder(disk, above))
    }

    /// A link to nothing counts, so that a project is never checked without its settings.
    pub(crate) fn in_folder(disk: &Disk, folder: &Path) -> Option<PathBuf> {
        let is_there = |path: &PathBuf| match disk.kind(path) {
            Ok(kind) => kind == Kind::File,
            Err(_) => path.is_symlink() && disk.has(path),
        };
        [CONFIG_NAME, "Trigc.toml", "TRIGC.TOML"]
            .map(|name| folder.join(name))
            .into_iter()
            .find(is_there)
            .map(|path| disk.in_any_case(path))
    }

    /// Points its spans into the source that a compilation has for it.
    pub(crate) fn move_to(&mut self, file: FileId) {
        let keys = self.allows.iter_mut().flat_map(|allow| &mut allow.triggers);
        keys.for_each(|key| key.span.file = file);
    }

    /// Reads the file at an absolute path, which messages call `name`.
    pub fn load(disk: &Disk, path: &Path, name: String) -> Result<Self, Error> {
        let source = disk.source(path, &name).map_err(Error::unreadable(&name))?;
        parse::parse(disk, path, &source).map_err(|findings| {
            let mut sources = Sources::default();
            sources.add(source);
            Error::Mistakes(Mistakes { sources, findings })
        })
    }

    /// Whether a search of a folder passes over this absolute path.
    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| patterns.matches(path, is_folder))
    }

    /// The severity that a finding has in this project; `None` if its rule is off.
    pub fn rate(&self, finding: &Diagnostic, origin: &Origin) -> Option<Severity> {
        let level = self.levels.iter().rev().find_map(|levels| {
            let level = levels.rules.get(finding.rule.name)?;
            Patterns::cover(&levels.paths, origin).then_some(*level)
        });
        match level {
            // What the engine cannot load stays so under `--lenient`.
            Some(Some(Severity::Error)) => Some(finding.severity.max(Severity::Error)),
            Some(level) if !finding.stops_reading => level,
            _ => Some(finding.severity),
        }
    }
}

impl Patterns {
    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let inside = path.strip_prefix(self.0.path());
        inside.is_ok_and(|path| self.0.matched_path_or_any_parents(path, is_folder).is_ignore())
    }

    /// No patterns cover every file.
    pub(crate) fn cover(patterns: &Option<Self>, origin: &Origin) -> bool {
        patterns.as_ref().is_none_or(|patterns| patterns.matches(&origin.path, false))
    }
}
