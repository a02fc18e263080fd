//! Tests a front-end through scripts, by the same way that `trigc check` takes. Never shipped.
//!
//! Every function here panics with the findings drawn in full when an expectation fails.

mod blank;
mod conformance;
mod fixes;
mod fixture;
pub mod fuzz;
mod pages;
mod play;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{Diagnostic, Severity, text};
use trigc_driver::{Compilation, Project};
use trigc_ir::Goal;
use trigc_listing::{Listing, Locations};
use trigc_report::Report;

pub use blank::blank_linker;
use fixture::Fixture;
pub use play::assert_scenarios;
pub use trigc_scenario::trace;

/// Its examples use `trigc_runtime::Linker` and `trigc_compiler::Compiler`.
///
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct EmbeddingGuide;

/// A dialect, and the name of a fixture's first file.
#[derive(Clone, Copy, Debug)]
pub struct Kit {
    /// `None` to go by each file's name and content.
    dialect: Option<&'static str>,
    file_name: &'static str,
    target: Option<&'static str>,
    ignored: &'static [&'static str],
    least: Severity,
}

impl Kit {
    pub const fn new(dialect: &'static str, file_name: &'static str) -> Self {
        Self { dialect: Some(dialect), file_name, ..Self::ANY_DIALECT }
    }

    /// For fixtures that name all their files, and for the rules that belong to no dialect.
    pub const ANY_DIALECT: Self = Self {
        dialect: None,
        file_name: "test",
        target: None,
        ignored: &[],
        least: Severity::Note,
    };

    #[must_use]
    pub const fn target(self, target: &'static str) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Leaves out the findings of these rules.
    #[must_use]
    pub const fn ignoring(self, rules: &'static [&'static str]) -> Self {
        Self { ignored: rules, ..self }
    }

    /// Leaves out notes.
    #[must_use]
    pub const fn errors_and_warnings(self) -> Self {
        Self { least: Severity::Warning, ..self }
    }

    /// Asserts that the findings are exactly those marked, and that their fixes work.
    ///
    /// A line of `^^^ rule-name` or `^^^ warning: rule-name` marks a span of the source line above
    /// it, and is taken out before compiling. A lone `^` marks only where a span starts, and a
    /// span of several lines is marked on its first. A line `//- NAME` starts another file.
    #[track_caller]
    pub fn check(&self, fixture: impl AsRef<[u8]>) {
        let fixture = Fixture::parse(self.file_name, fixture.as_ref());
        let project = self.project_of(&fixture);
        let compilation = self.compile_project(&project);
        fixture.assert_marks(&compilation);
        fixes::prove(&project, &compilation);
    }

    /// Compiles for a build, and asserts that the IR is valid.
    #[track_caller]
    pub fn compile(&self, fixture: impl AsRef<[u8]>) -> Compilation {
        self.compile_project(&self.project(fixture))
    }

    #[track_caller]
    pub fn findings(&self, fixture: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        self.compile(fixture).findings
    }

    /// The line and the rule of each finding.
    #[track_caller]
    pub fn lines(&self, fixture: impl AsRef<[u8]>) -> Vec<(u32, &'static str)> {
        let Compilation { sources, findings, .. } = self.compile(fixture);
        findings.iter().map(|found| (sources.line_number(found.span), found.rule.name)).collect()
    }

    /// The findings as an author sees them, for a snapshot.
    #[track_caller]
    pub fn render(&self, fixture: impl AsRef<[u8]>) -> String {
        render(&self.compile(fixture))
    }

    /// What `trigc show --no-locations` prints.
    #[track_caller]
    pub fn show(&self, fixture: impl AsRef<[u8]>) -> String {
        let (Compilation { modules, sources, .. }, mut out) = (self.compile(fixture), Vec::new());
        for listing in modules.iter().map(|module| Listing::new(&module.level, &sources)) {
            for subject in listing.subjects() {
                listing.write(subject, Locations::Hidden, &mut out).expect("it is in memory");
            }
        }
        String::from_utf8(out).expect("a listing is text")
    }

    /// The first file after every fix, safe or not.
    #[track_caller]
    pub fn fixed(&self, fixture: impl AsRef<[u8]>) -> String {
        let fixture = Fixture::parse(self.file_name, fixture.as_ref());
        let project = self.project_of(&fixture);
        let fixed = project.fix_in_memory(&|finding| self.keeps(finding)).expect("it compiles");
        assert!(fixed.failures.is_empty(), "{:?}", fixed.failures);
        let (name, unchanged) = &fixture.files[0];
        let change = fixed.changes.iter().find(|change| change.before.name == *name);
        text(change.map_or(unchanged, |change| &change.after)).into_owned()
    }

    /// A project whose files are a fixture's, held in memory.
    pub fn project(&self, fixture: impl AsRef<[u8]>) -> Project {
        self.project_of(&Fixture::parse(self.file_name, fixture.as_ref()))
    }

    #[track_caller]
    fn project_of(&self, fixture: &Fixture) -> Project {
        let mut project = self.project_in(Path::new(env!("CARGO_MANIFEST_DIR")).join("in-memory"));
        for (name, bytes) in &fixture.files {
            project.disk.overlay(project.folder.join(name), bytes.as_slice());
        }
        // A file in a folder is found as a user's would be: by searching the folder.
        let mut seen = BTreeSet::new();
        let tops = fixture.files.iter().filter_map(|(name, _)| name.split('/').next());
        project.paths = tops.filter(|&top| seen.insert(top)).map(PathBuf::from).collect();
        if seen.contains(trigc_driver::CONFIG_NAME) {
            project.paths.clear();
            project.find_config().expect("the fixture's configuration is right");
        }
        project
    }

    fn project_in(&self, folder: PathBuf) -> Project {
        let mut project = Project::new(folder, Vec::new());
        project.dialect = self.dialect.map(String::from);
        project.targets.extend(self.target.map(String::from));
        project
    }

    #[track_caller]
    fn compile_project(&self, project: &Project) -> Compilation {
        let compile = |goal| project.compile(goal).unwrap_or_else(|error| panic!("{error}"));
        let (mut built, checked) = (compile(Goal::Build), compile(Goal::Check));
        let (for_build, for_check) = (render(&built), render(&checked));
        assert!(for_build == for_check, "a build finds\n{for_build}but a check finds\n{for_check}");
        for module in &built.modules {
            if let Err(invalid) = trigc_ir::validate(module) {
                panic!("the IR is invalid: {invalid:?}");
            }
        }
        let known = trigc_driver::known_rules();
        let unlisted = built.findings.iter().find(|found| !known.contains(&found.rule.name));
        assert_eq!(unlisted.map(|found| found.rule.name), None, "its front-end does not list it");
        built.findings.retain(|finding| self.keeps(finding));
        built
    }

    fn keeps(&self, finding: &Diagnostic) -> bool {
        finding.severity >= self.least && !self.ignored.contains(&finding.rule.name)
    }
}

/// The folder `corpus` of the repository.
pub fn corpus() -> PathBuf {
    trigc_driver::paths::absolute(Path::new(env!("CARGO_MANIFEST_DIR")), Path::new("../../corpus"))
}

fn render(compilation: &Compilation) -> String {
    Report::new(&compilation.sources, &compilation.findings).render()
}

/// Fails once, with every problem of a batch of cases.
#[track_caller]
fn assert_no_problems(problems: &[String]) {
    assert!(problems.is_empty(), "{} problems:\n\n{}", problems.len(), problems.join("\n"));
}
