//! Measures trigc, and prints a Markdown table for each suite. `docs/performance.md` has the method.

mod building;
mod editor;
mod fuel;
mod game;
mod levels;
mod process;
mod running;

use std::cell::OnceCell;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use game::{Game, Lua};
use tempfile::TempDir;

#[derive(Args)]
pub(crate) struct Bench {
    /// What to measure [default: everything]
    suites: Vec<Suite>,
    /// A folder with a subfolder of scripts for each dialect [default: our own corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Use this binary, and build none
    #[arg(long, value_name = "FILE")]
    trigc: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// How building grows with the number of triggers
    // A child's peak memory starts at its parent's, so this comes while this process is small.
    Growth,
    /// Building and loading real scripts, beside Lua 5.4
    Building,
    /// Short scripts in a C game, beside Lua 5.4 and LuaJIT
    Events,
    /// Scripts that wake, act and sleep, beside Lua's coroutines
    Sleepers,
    /// What idle triggers cost in a tick
    Idle,
    /// How soon the default fuel ends a call
    Fuel,
    /// The sizes of programs and of the C library
    Sizes,
    /// How soon findings follow an edit, and whether the server's memory grows
    Editor,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        let corpus = self.corpus.clone().unwrap_or_else(|| crate::root().join("corpus"));
        let release =
            || anyhow::Ok(crate::release(&["--package=trigc"])?.join(format!("trigc{EXE_SUFFIX}")));
        let trigc = self.trigc.clone().map_or_else(release, Ok)?;
        let rig = Rig::new(&trigc, &corpus)?;
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        suites.iter().try_for_each(|suite| {
            println!();
            match suite {
                Suite::Growth => building::growth(&rig),
                Suite::Building => building::building(&rig),
                Suite::Events => running::events(&rig),
                Suite::Sleepers => running::sleepers(&rig),
                Suite::Idle => running::idle(&rig),
                Suite::Fuel => fuel::run(&rig),
                Suite::Sizes => building::sizes(&rig),
                Suite::Editor => editor::run(&rig.trigc, &rig.corpus),
            }
        })
    }
}

/// Checks, with nothing timed, that each short script does what its Lua port does.
pub(crate) fn check_workloads(trigc: &Path) -> Result<()> {
    running::check(&Rig::new(trigc, crate::root())?)
}

/// What the suites share.
struct Rig {
    trigc: PathBuf,
    corpus: PathBuf,
    scratch: TempDir,
    /// By [`Lua`], each built when it is first needed.
    games: [OnceCell<Game>; 2],
}

impl Rig {
    fn new(trigc: &Path, corpus: &Path) -> Result<Self> {
        let (trigc, corpus) = (crate::absolute(trigc)?, crate::absolute(corpus)?);
        Ok(Self { trigc, corpus, scratch: tempfile::tempdir()?, games: Default::default() })
    }

    fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn game(&self, lua: Lua) -> Result<&Game> {
        let cell = &self.games[lua as usize];
        if let Some(game) = cell.get() {
            return Ok(game);
        }
        let game = Game::build(lua, self.scratch.path())?;
        Ok(cell.get_or_init(|| game))
    }

    fn build_command(&self, scripts: &Path, bin: &Path) -> Command {
        let mut trigc = Command::new(&self.trigc);
        trigc.args(["build", "--lenient", "--format", "short"]).arg(scripts).arg("-o").arg(bin);
        trigc
    }

    /// Gives the `.bin`.
    fn build(&self, scripts: &Path, options: &[&str]) -> Result<PathBuf> {
        let name = scripts.file_name().unwrap_or_default().display();
        let bin = self.scratch(&format!("{name}{}.bin", options.concat()));
        let built = self.build_command(scripts, &bin).args(options).output()?;
        ensure!(built.status.success(), "{name}: {}", String::from_utf8_lossy(&built.stderr));
        Ok(bin)
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        std::fs::write(self.scratch(name), text)?;
        Ok(self.scratch(name))
    }

    /// A path in the corpus, unless this corpus lacks it.
    fn real(&self, path: &str) -> Option<PathBuf> {
        let found = Some(self.corpus.join(path)).filter(|path| path.exists());
        if found.is_none() {
            eprintln!("passing over {path}, which the corpus lacks");
        }
        found
    }
}

/// Starts a table whose other columns hold figures.
fn heading(first: &str, others: &[&str]) {
    println!("| {first} | {} |\n|---|{}", others.join(" | "), "--:|".repeat(others.len()));
}

fn row(first: &str, others: impl IntoIterator<Item = String>) {
    println!("| {first} | {} |", Vec::from_iter(others).join(" | "));
}

/// Two figures, and the first over the second.
fn compared([ours, theirs]: [f64; 2], show: fn(f64) -> String) -> [String; 3] {
    [show(ours), show(theirs), ratio(ours / theirs)]
}

fn ratio(ratio: f64) -> String {
    format!("{ratio:.2}")
}

fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|it| seconds >= it.0).unwrap_or((1e-9, "ns"));
    let count = seconds / unit;
    format!("{count:.*} {name}", usize::from(count < 100.0) + usize::from(count < 10.0))
}

fn bytes(count: f64) -> String {
    if count < 1e6 { format!("{:.0} kB", count / 1e3) } else { format!("{:.1} MB", count / 1e6) }
}
