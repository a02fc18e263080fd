//! Tests the Windows build under Wine.

mod console;
mod parity;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::dist::{Programs, System};
use crate::packages::output;
use crate::toolchain::{MINGW, Toolchain, WINDOWS, both, require};
use crate::wine::{self, Wine};
use crate::{embedding, install};

#[derive(Args)]
pub(crate) struct Windows {
    /// Run only the command-line and server tests whose names hold one of these, and nothing else
    tests: Vec<String>,
    /// Do all but run those tests
    #[arg(long, conflicts_with = "tests")]
    no_tests: bool,
}

impl Windows {
    pub(crate) fn run(&self) -> Result<()> {
        ensure!(cfg!(target_os = "linux"), "this is for Linux; on Windows, run `cargo test`");
        let needs = [&wine::NEEDS[..], &[("cmake", "cmake make"), ("script", "bsdutils")]].concat();
        let toolchain = both(Toolchain::for_target(WINDOWS), require(&needs))?;
        let wine = Wine::start()?;

        let mut cargo = toolchain.cargo("test");
        wine.prepare(&mut cargo).env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
        // insta would ask Cargo where the snapshots are, and Wine has no Cargo.
        cargo.env("INSTA_WORKSPACE_ROOT", wine::windows_path(crate::root()));
        cargo.args(["--package=trigc", "--test=it", "--"]).args(&self.tests);
        ensure!(self.no_tests || cargo.status()?.success(), "the tests fail on Windows");
        if !self.tests.is_empty() {
            return Ok(());
        }

        let programs = Programs::as_tested(&System::named(WINDOWS)?)?;
        let build = ["build", "--locked", "--bin=trigc", "--target-dir=target"];
        output(Command::new(env!("CARGO")).args(build))?;
        let native = crate::root().join("target/debug/trigc");
        let count = parity::compare(&wine, &native, &programs.command)?;
        println!("{count} commands print and write the same on Windows as on Linux");
        console::run(&wine, &programs.command)?;
        println!("a dropped file and a double click keep their report in the console");
        play_c_example(&wine, &programs)?;
        println!("the C example plays with the static libraries, and with the DLLs");
        Ok(())
    }
}

/// Builds it as a game's own build would: once through CMake, and once by hand.
fn play_c_example(wine: &Wine, programs: &Programs) -> Result<()> {
    let prefix = tempfile::tempdir()?;
    let (out, source) = (prefix.path(), crate::root().join("crates/capi/examples"));
    let mut files = install::support_files()?;
    files.extend(programs.library_files()?);
    crate::dist::write_all(&files, out)?;

    let built = out.join("static");
    let mut cmake = Command::new("cmake");
    cmake.arg("-S").arg(&source).arg("-B").arg(&built).arg("-DCMAKE_SYSTEM_NAME=Windows");
    cmake.arg(format!("-DCMAKE_C_COMPILER={MINGW}"));
    output(cmake.arg(format!("-DCMAKE_PREFIX_PATH={}", out.display())))?;
    output(Command::new("cmake").arg("--build").arg(&built))?;

    // Windows looks for a DLL beside the program.
    let beside_dlls = out.join("lib/mud.exe");
    let mut gcc = Command::new(MINGW);
    gcc.arg(source.join("mud.c")).arg("-I").arg(out.join("include"));
    gcc.args(install::LIBRARIES.map(|name| out.join(format!("lib/lib{name}.dll.a"))));
    output(gcc.arg("-o").arg(&beside_dlls))?;

    let play = |program: &Path| {
        embedding::play_sessions(|| {
            let mut mud = wine.command(program);
            mud.arg(source.join("gate.trg")).arg(program.with_file_name("player"));
            mud
        })
    };
    play(&built.join("mud.exe")).and_then(|()| play(&beside_dlls))
}
