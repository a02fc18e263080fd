//! Builds the command and the C libraries as they are shipped.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Contents, Os, System, copy};
use crate::install::{self, Recipe};
use crate::packages::output;
use crate::toolchain::Toolchain;

/// The libraries that are part of every Windows 10, by the starts of their names.
const PART_OF_WINDOWS: [&str; 9] = [
    "advapi32.",
    "api-ms-win-",
    "bcryptprimitives.",
    "dbghelp.",
    "kernel32.",
    "msvcrt.",
    "ntdll.",
    "userenv.",
    "ws2_32.",
];

pub(crate) struct Programs {
    pub command: PathBuf,
    libraries: Vec<PathBuf>,
    /// The program that takes the debugging information out of a library.
    strip: Option<&'static str>,
}

impl Programs {
    pub(crate) fn build(system: &System, profile: &str) -> Result<Self> {
        Self::beside(Self::command(system, profile)?, &[], system, profile)
    }

    /// The command as its tests run it, so that nothing has to be built a second time.
    pub(crate) fn as_tested(system: &System) -> Result<Self> {
        const TESTS: &str = "--test=it";
        let built = artifacts(cargo(system, "build", "dev")?.args(["--package=trigc", TESTS]))?;
        Self::beside(command_among(&built)?, &[TESTS], system, "dev")
    }

    /// `targets` are those of the command's package that were built beside it.
    fn beside(command: PathBuf, targets: &[&str], system: &System, profile: &str) -> Result<Self> {
        if system.os != Os::Mac {
            check_self_contained(&command)?;
        }
        let mut libraries = Vec::new();
        // With the command's features, the compiler that was built for it serves again.
        let args = &[Recipe::COMPILER.args, &["--package=trigc"], targets].concat();
        let recipes =
            [Recipe::runtime(system.os == Os::Linux), Recipe { args, ..Recipe::COMPILER }];
        for (name, recipe) in install::LIBRARIES.into_iter().zip(recipes) {
            let mut cargo = cargo(system, "build", recipe.own_profile.unwrap_or(profile))?;
            cargo.args(recipe.args).arg("--lib");
            let built = artifacts(&mut cargo)?;
            for artifact in built.iter().filter(|artifact| artifact["target"]["name"] == name) {
                libraries.extend(serde_json::from_value::<Vec<_>>(artifact["filenames"].clone())?);
            }
        }
        libraries
            .retain(|file: &PathBuf| file.extension().is_none_or(|it| it != "pdb" && it != "exp"));
        let strip = match system.os {
            // It keeps that information in files of its own.
            _ if system.is_msvc() => None,
            _ if system.needs_wine() => Some("x86_64-w64-mingw32-strip"),
            _ => Some("strip"),
        };
        Ok(Self { command, libraries, strip })
    }

    /// Only the last step takes these options, so the libraries share all that comes before it.
    fn command(system: &System, profile: &str) -> Result<PathBuf> {
        let mut cargo = cargo(system, "rustc", profile)?;
        cargo.args(["--package=trigc", "--bin=trigc", "--", "-Cstrip=symbols"]);
        if system.os == Os::Linux || system.is_msvc() {
            cargo.arg("-Ctarget-feature=+crt-static");
        }
        command_among(&artifacts(&mut cargo)?)
    }

    /// By their paths under a prefix.
    pub(crate) fn library_files(&self) -> Result<Contents> {
        let scratch = tempfile::tempdir()?;
        let stripped = |library: &PathBuf| {
            let name = library.file_name().unwrap_or_default();
            let is_for_imports = name.to_string_lossy().contains(".dll.");
            let Some(strip) = self.strip.filter(|_| !is_for_imports) else {
                return copy(library, "lib");
            };
            let path = scratch.path().join(name);
            let mut strip = Command::new(strip);
            // A linker still needs the local symbols of a static library.
            strip.arg("-S").args(library.extension().filter(|&it| it != "a").map(|_| "-x"));
            output(strip.arg("-o").arg(&path).arg(library))?;
            copy(&path, "lib")
        };
        self.libraries.iter().map(stripped).collect()
    }
}

fn cargo(system: &System, verb: &str, profile: &str) -> Result<Command> {
    let mut cargo = Toolchain::for_target(&system.triple)?.cargo(verb);
    cargo.args(["--profile", profile, "--message-format=json-render-diagnostics"]);
    Ok(cargo)
}

/// Cargo says what it made, since each system names its files differently.
fn artifacts(cargo: &mut Command) -> Result<Vec<Value>> {
    output(cargo)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

fn command_among(artifacts: &[Value]) -> Result<PathBuf> {
    let mut ours = artifacts.iter().filter(|artifact| artifact["target"]["name"] == "trigc");
    let path = ours.find_map(|artifact| artifact["executable"].as_str());
    Ok(path.context("Cargo made no program")?.into())
}

/// Fails if the program would load a library that a bare system lacks.
fn check_self_contained(program: &Path) -> Result<()> {
    let headers = output(Command::new("objdump").arg("--private-headers").arg(program))?;
    let needed = headers.lines().map(str::trim).filter_map(|line| {
        Some(line.strip_prefix("NEEDED").or(line.strip_prefix("DLL Name:"))?.trim().to_lowercase())
    });
    let is_there = |name: &String| PART_OF_WINDOWS.iter().any(|start| name.starts_with(start));
    let lacking = Vec::from_iter(needed.filter(|name| !is_there(name)));
    ensure!(lacking.is_empty(), "{} needs {}", program.display(), lacking.join(" and "));
    Ok(())
}
