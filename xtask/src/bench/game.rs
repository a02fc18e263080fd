//! Builds and runs the C game in `bench/`, which links the runtime as `install` gives it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug)]
pub(super) enum Lua {
    Standard,
    Jit,
}

impl Lua {
    /// Its headers and its static library, as Debian installs them.
    pub(super) fn flags(self) -> [&'static str; 2] {
        match self {
            Lua::Standard => ["-I/usr/include/lua5.4", "-l:liblua5.4.a"],
            Lua::Jit => ["-I/usr/include/luajit-2.1", "-l:libluajit-5.1.a"],
        }
    }
}

/// One way to do a piece of work, as `main.c` names it, and its script.
pub(super) type Side<'a> = (&'a str, &'a Path);

#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    pub seconds: f64,
    pub bytes: f64,
}

pub(super) struct Game(PathBuf);

impl Game {
    pub(super) fn build(lua: Lua, folder: &Path) -> Result<Self> {
        let sources = ["main.c", "world.c", "lua.c", "dg.c", "levels.c"];
        let sources = sources.map(|name| crate::root().join("bench").join(name));
        let program = folder.join(format!("game-{lua:?}"));
        compile(
            &sources,
            &[
                &runtime_flags(&crate::install::build_runtime()?)[..],
                &lua.flags().map(String::from),
            ]
            .concat(),
            &program,
        )?;
        Ok(Self(program))
    }

    fn command(&self, sides: &[Side<'_>]) -> Command {
        let mut game = Command::new(&self.0);
        game.args(sides.iter().map(|(name, script)| format!("{name}={}", script.display())));
        game
    }

    /// Fails unless the sides do the same.
    pub(super) fn check(&self, sides: &[Side<'_>]) -> Result<()> {
        printed(self.command(sides).env("RUNS", "0")).map(drop)
    }

    /// As [`check`](Self::check), and times one run of each.
    pub(super) fn measure<const N: usize>(&self, sides: [Side<'_>; N]) -> Result<[Measure; N]> {
        let measure = |line: &str| {
            let (seconds, bytes) = line.split_once(' ')?;
            Some(Measure { seconds: seconds.parse().ok()?, bytes: bytes.parse().ok()? })
        };
        let printed = printed(&mut self.command(&sides))?;
        let measures = Vec::from_iter(printed.lines().filter_map(measure));
        measures.try_into().ok().with_context(|| format!("the game printed {printed:?}"))
    }
}

pub(super) fn runtime_flags(built: &Path) -> [String; 2] {
    let library = built.join("libtrigc_c.a");
    let headers = crate::root().join("crates/capi/include");
    [format!("-I{}", headers.display()), library.display().to_string()]
}

/// Compiles and strips a C program, dropping the code that it does not reach.
pub(super) fn compile(sources: &[PathBuf], flags: &[String], program: &Path) -> Result<()> {
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-s", "-Wl,--gc-sections"]).args(sources).args(flags);
    printed(cc.args(["-lm", "-o"]).arg(program)).map(drop)
}

pub(super) fn printed(command: &mut Command) -> Result<String> {
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{command:?} failed:\n{errors}");
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}
