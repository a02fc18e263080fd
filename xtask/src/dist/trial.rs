//! Installs each package outside the checkout, as its user would, and does the main job with it.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use trigc_lsp::Client;
use zip::ZipArchive;

use super::documents::FIRST_SCRIPT;
use super::{Made, Os, System, extension};
use crate::packages::output;
use crate::wine::{Wine, windows_path};

pub(super) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// What is wrong with the first script.
const MISTAKE: &str = "undefined-script";

struct Trial<'a> {
    system: &'a System,
    wine: Option<Wine>,
    scratch: &'a Path,
    /// The archive's folder, once it is unpacked.
    home: PathBuf,
}

pub(super) fn run(system: &System, made: &Made) -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("trigc été ").tempdir()?;
    let (scratch, wine) = (scratch.path(), system.needs_wine().then(Wine::start).transpose()?);
    let trial = Trial { system, wine, scratch, home: scratch.join(system.archive_name()) };
    let tried = |package: &Path, outcome: Result<()>| {
        outcome.with_context(|| format!("{} does not work", package.display()))?;
        println!("tried {}", package.display());
        anyhow::Ok(())
    };
    tried(&made.archive, trial.archive(&made.archive))?;
    made.wheel.iter().try_for_each(|wheel| tried(wheel, trial.wheel(wheel)))?;
    made.extension.iter().try_for_each(|vsix| tried(vsix, trial.extension(vsix)))
}

impl Trial<'_> {
    fn archive(&self, archive: &Path) -> Result<()> {
        match self.system.os {
            Os::Windows => ZipArchive::new(File::open(archive)?)?.extract(self.scratch)?,
            _ => {
                _ = output(Command::new("tar").arg("-xzf").arg(archive).current_dir(self.scratch))?
            }
        }
        self.main_job(&self.home.join(self.system.path_in_archive()))?;
        if self.system.os != Os::Windows {
            self.github_action(archive)?;
        }
        Ok(())
    }

    fn wheel(&self, wheel: &Path) -> Result<()> {
        let environment = self.scratch.join("venv");
        output(Command::new(PYTHON).args(["-m", "venv"]).arg(&environment))?;
        let mut scripts = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
        let mut pip = Command::new(scripts.join(format!("python{EXE_SUFFIX}")));
        pip.args(["-m", "pip", "install", "--no-index", "--disable-pip-version-check"]).arg(wheel);
        if self.wine.is_some() {
            pip.args(["--only-binary=:all:", "--platform", self.system.wheel_platforms()[0]]);
            pip.arg("--target").arg(self.scratch.join("foreign"));
            scripts = self.scratch.join("foreign/bin");
        }
        output(&mut pip)?;
        self.main_job(&scripts.join(self.system.command_name()))
    }

    /// Starts the server that is inside, as the extension does, and opens a script.
    fn extension(&self, vsix: &Path) -> Result<()> {
        ZipArchive::new(File::open(vsix)?)?.extract(self.scratch)?;
        let folder = self.scratch.join("extension").join(extension::SERVER);
        let mut server = self.command(&folder.join(self.system.command_name()));
        let mut client = Client::start(server.arg("lsp"), json!({ "capabilities": {} }))?;
        let script = self.home.join(FIRST_SCRIPT);
        let uri = match self.wine {
            Some(_) => {
                Client::uri(Path::new(&format!("/{}", windows_path(&script).replace('\\', "/"))))
            }
            None => Client::uri(&script),
        };
        client.open(&uri, "trigc-rts", &fs::read_to_string(script)?)?;
        let mut findings = client.diagnostics.values().flatten();
        ensure!(findings.any(|it| it["code"] == MISTAKE), "the server finds no mistake");
        Ok(())
    }

    fn main_job(&self, program: &Path) -> Result<()> {
        for (arguments, status, wanted) in [
            ("check --deny-warnings", 1, MISTAKE),
            ("explore valley.map", 0, "can be won"),
            ("build valley.map -o valley.bin", 0, ""),
            ("run valley.bin --ticks 10", 0, ""),
        ] {
            expect(self.command(program).args(arguments.split(' ')), status, wanted)?;
        }
        Ok(())
    }

    /// Runs the Action's script with what GitHub would give it.
    fn github_action(&self, archive: &Path) -> Result<()> {
        let search_path = self.scratch.join("github-path");
        let mut action = Command::new("bash");
        action.arg(crate::root().join(".github/install.sh")).env("PACKAGE", archive);
        output(action.env("RUNNER_TEMP", self.scratch).env("GITHUB_PATH", &search_path))?;
        let program = Path::new(fs::read_to_string(search_path)?.trim_end()).join("trigc");
        expect(self.command(&program).args(["check", "--format", "github"]), 0, "::warning ")?;
        expect(action.env("SHA256", "0".repeat(64)), 1, "checksum")
    }

    fn command(&self, program: &Path) -> Command {
        let mut command =
            self.wine.as_ref().map_or_else(|| Command::new(program), |it| it.command(program));
        command.current_dir(self.home.join("examples"));
        command
    }
}

fn expect(command: &mut Command, status: i32, wanted: &str) -> Result<()> {
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let is_right = done.status.code() == Some(status)
        && String::from_utf8_lossy(&done.stdout).contains(wanted);
    ensure!(is_right, "{command:?} gives {done:?}");
    Ok(())
}
