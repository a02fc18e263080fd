//! Options that several verbs share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use trigc_driver::{Baselines, Disk, FRONTENDS, Project};
use trigc_report::Format;

use crate::Context;

/// Which scripts, and how to read them.
#[derive(Args, Clone)]
pub(crate) struct ProjectOptions {
    /// Files, folders or archives [default: the inputs in trigc.toml, or "."]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Read the named files as this dialect, and no other dialect in folders
    #[arg(long, value_name = "NAME", value_parser = dialects(), ignore_case = true)]
    pub dialect: Option<String>,
    /// The engine that runs the scripts; once for each dialect
    #[arg(long = "target", value_name = "NAME", value_parser = targets(), ignore_case = true)]
    pub targets: Vec<String>,
    /// A file or folder to read only for the names that it defines (DDF, rules, world files)
    #[arg(long = "reference", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub references: Vec<PathBuf>,
    /// Use this configuration for every path, in place of each one's nearest trigc.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use no configuration
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,
}

fn dialects() -> PossibleValuesParser {
    PossibleValuesParser::new(FRONTENDS.iter().map(|frontend| frontend.name()))
}

fn targets() -> PossibleValuesParser {
    PossibleValuesParser::new(FRONTENDS.iter().flat_map(|frontend| frontend.targets()))
}

impl ProjectOptions {
    /// Whether the configuration is left for trigc to find.
    pub(crate) fn finds_config(&self) -> bool {
        self.config.is_none() && !self.no_config
    }

    pub(crate) fn project(&self, context: &Context) -> Result<Project> {
        self.project_on(Disk::default(), context)
    }

    pub(crate) fn project_on(&self, disk: Disk, context: &Context) -> Result<Project> {
        let mut project = Project { disk, ..Project::new(context.folder()?, Vec::new()) };
        project.disk.remember_namesakes();
        project.paths = project.expand(&self.paths)?;
        project.references = project.expand(&self.references)?;
        project.dialect.clone_from(&self.dialect);
        project.targets.clone_from(&self.targets);
        (project.lenient, project.encoding) = (context.lenient, context.encoding);
        match &self.config {
            Some(path) => project.load_config(path)?,
            None if self.no_config => {}
            None => project.find_config()?,
        }
        Ok(project)
    }
}

/// The header of a DG trigger that standard input gives only the commands of.
#[derive(Args, Clone)]
pub(crate) struct PasteOptions {
    /// What the trigger is for: mob, object or room [default: as its types and commands show]
    #[arg(long, value_name = "KIND", help_heading = PASTING)]
    kind: Option<String>,
    /// Its type as the game names it, such as Greet; may be repeated
    #[arg(long = "type", value_name = "NAME", value_delimiter = ',', help_heading = PASTING)]
    types: Vec<String>,
    /// Its numeric argument
    #[arg(long, value_name = "N", help_heading = PASTING)]
    number: Option<i32>,
    /// Its argument list
    #[arg(long, value_name = "TEXT", help_heading = PASTING)]
    arglist: Option<String>,
}

const PASTING: &str = "A DG trigger on standard input (the PATH `-`)";

impl PasteOptions {
    /// Reads standard input into the project, if a path is `-` or `is_asked_for`.
    pub(crate) fn paste(&self, project: &mut Project, is_asked_for: bool) -> Result<()> {
        let dashes = project.paths.extract_if(.., |path| path.as_os_str() == "-").count();
        let header = self.header();
        if dashes == 0 && !is_asked_for {
            ensure!(
                header.is_empty(),
                "--kind, --type, --number and --arglist describe a trigger on standard input; give the path `-`"
            );
            return Ok(());
        }
        Ok(project.paste(std::io::stdin().lock(), &header)?)
    }

    /// As `tstat` prints it.
    fn header(&self) -> String {
        let kind = self.kind.iter().map(|kind| format!("Trigger Intended Assignment: {kind}\n"));
        let number = self.number.iter().map(|number| format!(", Numeric Arg: {number}"));
        let arglist = self.arglist.iter().map(|list| format!(", Arg list: {list}"));
        let rest: String =
            [self.types.join(" ")].into_iter().chain(number).chain(arglist).collect();
        kind.chain((!rest.is_empty()).then(|| format!("Trigger Type: {rest}\n"))).collect()
    }
}

/// Which findings are shown, and which fail the job.
#[derive(Args, Clone, Default)]
pub(crate) struct FindingOptions {
    /// Show notes as well as errors and warnings
    #[arg(long)]
    pub notes: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Leave out the findings that this file records [default: trigc.baseline, if there is one]
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Show the findings that the baseline records too
    #[arg(long, conflicts_with = "baseline")]
    pub no_baseline: bool,
}

impl FindingOptions {
    pub(crate) fn baseline<'a>(&'a self, project: &'a Project) -> Baselines<'a> {
        let file = project.baseline(self.baseline.as_deref());
        if self.no_baseline || project.pasted.is_some() { file.ignored() } else { file }
    }
}

/// How findings are written on standard output.
#[derive(Args, Clone, Copy)]
pub(crate) struct FormatOptions {
    /// How to write the findings
    #[arg(long, default_value = "human", value_parser = formats())]
    pub format: Format,
    /// Count the findings by rule, in place of listing them (`json` always has both)
    #[arg(long)]
    pub statistics: bool,
}

pub(crate) fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMED.map(|(name, _)| name)).try_map(|name| {
        let named = Format::NAMED.into_iter().find(|&(known, _)| known == name);
        named.map(|(_, format)| format).ok_or("not a format")
    })
}
