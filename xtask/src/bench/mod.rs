//! Measures trigc, and prints a Markdown table for each suite.

mod editor;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::release;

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
    /// Running and compiling beside Lua 5.4, idle triggers, growth and sizes
    Lua,
    /// Running beside LuaJIT
    Luajit,
    /// How soon findings follow an edit, and whether the server's memory grows
    Editor,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        let corpus = self.corpus.clone().unwrap_or_else(|| crate::root().join("corpus"));
        let corpus = crate::absolute(&corpus)?;
        let trigc = self.trigc.clone().map_or_else(release_build, Ok)?;
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        suites.iter().try_for_each(|suite| match suite {
            Suite::Lua => beside("lua54", &trigc, &corpus),
            Suite::Luajit => beside("luajit", &trigc, &corpus),
            Suite::Editor => editor::run(&trigc, &corpus),
        })
    }
}

fn release_build() -> Result<PathBuf> {
    Ok(release(&["--package=trigc", "--package=trigc-capi"])?.join(format!("trigc{EXE_SUFFIX}")))
}

fn beside(lua: &str, trigc: &Path, corpus: &Path) -> Result<()> {
    let built = release(&["--package=trigc-bench", "--no-default-features", "--features", lua])?;
    let mut bench = Command::new(built.join("trigc-bench"));
    bench.arg("--trigc").arg(trigc).arg("--corpus").arg(corpus);
    ensure!(bench.status()?.success(), "the benchmark failed");
    Ok(())
}
