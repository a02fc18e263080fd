//! Measures trigc, and prints a Markdown table for each suite.

mod editor;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

#[derive(Args)]
pub(crate) struct Bench {
    /// What to measure [default: everything]
    suites: Vec<Suite>,
    /// A folder with a subfolder of scripts for each dialect [default: our own corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Measure this binary, and build none
    #[arg(long, value_name = "FILE")]
    trigc: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// How soon findings follow an edit, and whether the server's memory grows
    Editor,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        let corpus = self.corpus.clone().unwrap_or_else(|| crate::root().join("corpus"));
        let corpus = std::path::absolute(corpus)?;
        let trigc = self.trigc.clone().map_or_else(release_build, Ok)?;
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        suites.iter().try_for_each(|suite| match suite {
            Suite::Editor => editor::run(&trigc, &corpus),
        })
    }
}

fn release_build() -> Result<PathBuf> {
    let target = crate::root().join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package", "trigc", "--target-dir"]).arg(&target);
    ensure!(cargo.current_dir(crate::root()).status()?.success(), "the release build failed");
    Ok(target.join("release").join(format!("trigc{}", std::env::consts::EXE_SUFFIX)))
}
