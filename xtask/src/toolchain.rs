//! A Rust toolchain that can build for another system, and the other programs that a task needs.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Error, Result, anyhow, bail, ensure};

use crate::packages::{host, output};

pub(crate) const WINDOWS: &str = "x86_64-pc-windows-gnu";
pub(crate) const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Where a second toolchain may stand, on a machine whose own cannot be added to.
const SECOND: &str = "target/toolchain";

pub(crate) struct Toolchain {
    /// `None` for this machine's own system.
    target: Option<String>,
    /// The second toolchain's folder, if that is the one to use.
    folder: Option<PathBuf>,
    /// It has the standard library for the target only as source.
    builds_std: bool,
}

impl Toolchain {
    /// The current toolchain if it will do, or else the second one.
    pub(crate) fn for_target(triple: &str) -> Result<Self> {
        Self::find(triple)?.ok_or_else(|| advice(&[triple]))
    }

    /// Fails unless there is one for each target.
    pub(crate) fn require(triples: &[&str]) -> Result<()> {
        let mut missing = Vec::new();
        for &triple in triples {
            missing.extend(Self::find(triple)?.is_none().then_some(triple));
        }
        if missing.is_empty() { Ok(()) } else { Err(advice(&missing)) }
    }

    fn find(triple: &str) -> Result<Option<Self>> {
        if triple == host()? {
            return Ok(Some(Self { target: None, folder: None, builds_std: false }));
        }
        let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let current = output(Command::new(rustc).args(["--print", "sysroot"]))?;
        let second = crate::root().join(SECOND);
        let choices = [(PathBuf::from(current.trim()), None), (second.clone(), Some(second))];
        for (builds_std, part) in [(false, triple), (true, "src/rust/library")] {
            let has_it = |it: &&(PathBuf, _)| it.0.join("lib/rustlib").join(part).is_dir();
            if let Some((_, folder)) = choices.iter().find(has_it) {
                let (target, folder) = (Some(triple.to_owned()), folder.clone());
                return Ok(Some(Self { target, folder, builds_std }));
            }
        }
        Ok(None)
    }

    /// `cargo VERB` for the target, at the top of the repository.
    pub(crate) fn cargo(&self, verb: &str) -> Command {
        let program = |folder: &Path, name: &str| folder.join(format!("bin/{name}{EXE_SUFFIX}"));
        let own = self.folder.as_deref().map(|folder| program(folder, "cargo"));
        let mut cargo = Command::new(own.unwrap_or_else(|| env!("CARGO").into()));
        cargo.current_dir(crate::root()).args([verb, "--locked"]);
        if let Some(folder) = &self.folder {
            cargo.env("RUSTC", program(folder, "rustc"));
        }
        if let Some(target) = &self.target {
            cargo.args(["--target", target, "--target-dir", "target/cross"]);
        }
        if self.builds_std {
            // With `test` always among them, builds and tests share what they compile.
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind,test");
        }
        cargo
    }
}

fn advice(missing: &[&str]) -> Error {
    anyhow!(
        "Rust has no standard library for {}. Install that with\n\n    \
         rustup target add {}\n\n\
         or, where rustup cannot download, put a second toolchain in {SECOND}:\n\n    \
         micromamba create -y -p {} -c conda-forge --no-deps rust=1.96.0 rust-src=1.96.0 \
         rust-std-{}=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0",
        missing.join(" or "),
        missing.join(" "),
        crate::root().join(SECOND).display(),
        host().unwrap_or_default()
    )
}

/// Fails unless each program can be started. With each comes the Debian package that has it.
pub(crate) fn require(programs: &[(&str, &str)]) -> Result<()> {
    let starts = |program: &str| {
        let mut command = Command::new(program);
        command.arg("--version").stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok()
    };
    let (missing, packages): (Vec<_>, Vec<_>) =
        programs.iter().copied().filter(|(program, _)| !starts(program)).unzip();
    ensure!(
        missing.is_empty(),
        "this needs {}. On Debian:\n\n    \
         apt-get update && apt-get install -y --no-install-recommends {}",
        missing.join(" and "),
        packages.join(" ")
    );
    Ok(())
}

/// The value of the first, or else the errors of both, so that all is installed in one go.
pub(crate) fn both<T>(first: Result<T>, second: Result<()>) -> Result<T> {
    match (first, second) {
        (Err(first), Err(second)) => bail!("{first}\n\nAnd {second}"),
        (first, second) => second.and(first),
    }
}
