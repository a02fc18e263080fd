//! A project's baseline file: where it is, reading it and writing it.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{Diagnostic, Source, text};
use trigc_report::{Baseline, Report};

use crate::{
    Compilation, Error, Origin, Project, can_be_hidden, paths, without_member, write_atomically,
};

type Result<T> = std::result::Result<T, Error>;

const DEFAULT_NAME: &str = "trigc.baseline";

#[derive(Clone)]
pub struct BaselineFile<'a> {
    project: &'a Project,
    pub path: PathBuf,
    pub name: String,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    /// The user named it, so that its absence is a mistake.
    Required,
    Optional,
    Ignored,
}

impl Project {
    /// The baseline that is `named`, or else the configured one, or else the usual one.
    pub fn baseline(&self, named: Option<&Path>) -> BaselineFile<'_> {
        let named = named.or(self.config.as_ref().and_then(|config| config.baseline.as_deref()));
        let usual = || self.disk.in_any_case(self.root().join(DEFAULT_NAME));
        let path = named.map_or_else(usual, Path::to_owned);
        let presence = if named.is_some() { Presence::Required } else { Presence::Optional };
        BaselineFile { project: self, name: self.name(&path), path: self.absolute(&path), presence }
    }
}

impl BaselineFile<'_> {
    /// The same file, taken to record nothing.
    #[must_use]
    pub fn ignored(self) -> Self {
        Self { presence: Presence::Ignored, ..self }
    }

    /// Takes the recorded findings out of `compilation`, and puts in the entries that are stale.
    pub fn sift(&self, compilation: &mut Compilation) -> Result<()> {
        let Some((_, stale)) = self.compare(compilation)? else { return Ok(()) };
        let origin = Origin::file(self.path.clone());
        let rated = |finding: Diagnostic| match &self.project.config {
            Some(config) => config.rate(&finding, &origin).map(|rating| finding.severity(rating)),
            None => Some(finding),
        };
        compilation.findings.extend(stale.into_iter().filter_map(rated));
        Ok(())
    }

    /// As [`sift`](Self::sift), but removes the stale entries from the file, and counts them.
    pub fn prune(&self, compilation: &mut Compilation) -> Result<usize> {
        let compared = self.compare(compilation)?.filter(|(_, stale)| !stale.is_empty());
        let Some((pruned, stale)) = compared else { return Ok(0) };
        self.write(&pruned)?;
        Ok(stale.len())
    }

    /// Records the findings shown, keeping the entries of files outside this run.
    pub fn record(&self, compilation: &mut Compilation, show_notes: bool) -> Result<usize> {
        let optional = Self { presence: Presence::Optional, ..self.clone() };
        let mut baseline = optional.read(compilation)?.unwrap_or_default();
        let mut findings = compilation.findings.clone();
        findings.retain(can_be_hidden);
        let report = Report { findings: &findings, show_notes, ..compilation.report() };
        let paths = self.paths(compilation);
        baseline.record(&report, &paths, &self.coverage(&paths));
        self.write(&baseline)?;
        Ok(report.shown().count())
    }

    fn compare(
        &self,
        compilation: &mut Compilation,
    ) -> Result<Option<(Baseline, Vec<Diagnostic>)>> {
        let Some(baseline) = self.read(compilation)? else { return Ok(None) };
        let paths = self.paths(compilation);
        let (covered, is_partial) = (self.coverage(&paths), self.project.is_partial());
        let report = compilation.report();
        let is_gone = |path: &str| !self.stored(path).exists();
        let sifted = baseline.sift(&report, &paths, &|path| !is_partial && covered(path), &is_gone);
        compilation.baselined = sifted.known;
        compilation.findings = sifted.new;
        Ok(Some((sifted.pruned, sifted.stale)))
    }

    fn read(&self, compilation: &mut Compilation) -> Result<Option<Baseline>> {
        if self.presence == Presence::Ignored {
            return Ok(None);
        }
        let source = match self.project.disk.source(&self.path, &self.name) {
            Err(e) if e.kind() == ErrorKind::NotFound && self.presence == Presence::Optional => {
                return Ok(None);
            }
            read => read.map_err(Error::unreadable(&self.name))?,
        };
        let content = text(source.bytes());
        let source = Source::new(&self.name, content.as_bytes());
        let file = compilation.add(source, Origin::file(self.path.clone()));
        Baseline::parse(file, &content).map(Some).map_err(|mistake| {
            Error::bad_setting(compilation.sources.clone(), mistake.span, mistake.message)
        })
    }

    fn write(&self, baseline: &Baseline) -> Result<()> {
        write_atomically(&self.path, baseline.to_string().as_bytes())
            .map_err(Error::unwritable(&self.name))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn paths(&self, compilation: &Compilation) -> Vec<String> {
        compilation.origins.values().iter().map(|origin| origin.name_from(self.folder())).collect()
    }

    /// Whether this run has the last word on a path: it read the file, or would have if the file
    /// were still there.
    fn coverage(&self, read: &[String]) -> impl Fn(&str) -> bool {
        let read: HashSet<_> = read.iter().map(String::as_str).collect();
        move |path| {
            read.contains(path)
                || self.project.dialect.is_none() && self.project.covers(&self.stored(path))
        }
    }

    /// The file or the archive that an entry names.
    fn stored(&self, entry: &str) -> PathBuf {
        paths::absolute(self.folder(), Path::new(without_member(entry)))
    }
}
