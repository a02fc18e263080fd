//! A project's baseline file: where it is, reading it and writing it.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use trigc_diagnostics::{Diagnostic, Source, text};
use trigc_driver::{
    Compilation, Error, Origin, Project, can_be_hidden, paths, without_member, write_atomically,
};
use trigc_report::{Baseline, Report};

use crate::checked::Checked;
use crate::options::FindingOptions;

const DEFAULT_NAME: &str = "trigc.baseline";

#[derive(Clone)]
pub(crate) struct BaselineFile<'a> {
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

impl<'a> BaselineFile<'a> {
    pub(crate) fn of(project: &'a Project, options: &FindingOptions) -> Self {
        let configured = project.config.as_ref().and_then(|config| config.baseline.as_ref());
        let named = options.baseline.as_ref().or(configured);
        let usual = || project.disk.in_any_case(project.root().join(DEFAULT_NAME));
        let path = named.cloned().unwrap_or_else(usual);
        let presence = match named {
            _ if options.no_baseline => Presence::Ignored,
            Some(_) => Presence::Required,
            None => Presence::Optional,
        };
        Self { project, name: project.name(&path), path: project.absolute(&path), presence }
    }

    /// Takes the recorded findings out of `checked`, and puts in the entries that are stale.
    pub(crate) fn sift(&self, checked: &mut Checked) -> Result<()> {
        let Some((_, stale)) = self.compare(checked)? else { return Ok(()) };
        let origin = Origin::file(self.path.clone());
        let rated = |finding: Diagnostic| match &self.project.config {
            Some(config) => config.rate(&finding, &origin).map(|rating| finding.severity(rating)),
            None => Some(finding),
        };
        checked.compilation.findings.extend(stale.into_iter().filter_map(rated));
        Ok(())
    }

    /// As [`sift`](Self::sift), but removes the stale entries from the file, and counts them.
    pub(crate) fn prune(&self, checked: &mut Checked) -> Result<usize> {
        let compared = self.compare(checked)?.filter(|(_, stale)| !stale.is_empty());
        let Some((pruned, stale)) = compared else { return Ok(0) };
        self.write(&pruned)?;
        Ok(stale.len())
    }

    /// Records the findings shown, keeping the entries of files outside this run.
    pub(crate) fn record(&self, checked: &mut Checked) -> Result<usize> {
        let optional = Self { presence: Presence::Optional, ..self.clone() };
        let mut baseline = optional.read(&mut checked.compilation)?.unwrap_or_default();
        let mut findings = checked.compilation.findings.clone();
        findings.retain(can_be_hidden);
        let report = Report { findings: &findings, ..checked.report(false) };
        let paths = self.paths(&checked.compilation);
        baseline.record(&report, &paths, &self.coverage(&paths));
        self.write(&baseline)?;
        Ok(report.shown().count())
    }

    fn compare(&self, checked: &mut Checked) -> Result<Option<(Baseline, Vec<Diagnostic>)>> {
        let Some(baseline) = self.read(&mut checked.compilation)? else { return Ok(None) };
        let paths = self.paths(&checked.compilation);
        let (covered, is_partial) = (self.coverage(&paths), self.project.is_partial());
        let report = checked.report(false);
        let is_gone = |path: &str| !self.stored(path).exists();
        let sifted = baseline.sift(&report, &paths, &|path| !is_partial && covered(path), &is_gone);
        checked.work.baselined = sifted.known;
        checked.compilation.findings = sifted.new;
        Ok(Some((sifted.pruned, sifted.stale)))
    }

    fn read(&self, compilation: &mut Compilation) -> Result<Option<Baseline>, Error> {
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

    fn write(&self, baseline: &Baseline) -> Result<(), Error> {
        write_atomically(&self.path, baseline.to_string().as_bytes())
            .map_err(Error::unwritable(&self.name))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn paths(&self, compilation: &Compilation) -> Vec<String> {
        compilation.origins.iter().map(|origin| origin.name_from(self.folder())).collect()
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
