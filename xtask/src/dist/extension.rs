//! The VS Code extension, with the command inside as its server.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use trigc_driver::paths::relative;

use super::{Contents, System, VERSION, read, write_all};
use crate::packages::{files_in, output};

pub(super) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// Where the extension looks for the command.
pub(super) const SERVER: &str = "dist/server";

fn source() -> PathBuf {
    crate::root().join("grammars/vscode")
}

/// The part that is the same for every system.
pub(super) fn build() -> Result<()> {
    let npm = |words: &[&str]| output(Command::new(NPM).arg("--prefix").arg(source()).args(words));
    npm(&["ci", "--no-audit", "--no-fund"])?;
    npm(&["run", "build"]).map(drop)
}

pub(super) fn write(
    system: &System,
    command: &[u8],
    licences: &Contents,
    folder: &Path,
) -> Result<PathBuf> {
    let (source, mut contents) = (source(), Contents::new());
    for part in ["package.json", "README.md", "dist", "languages"] {
        for file in files_in(&source.join(part))? {
            contents.insert(relative(&source, &file), read(&file)?);
        }
    }
    contents.extend(licences.iter().map(|(name, it)| (format!("{SERVER}/{name}"), it.clone())));
    let server = format!("{SERVER}/{}", system.command_name());
    contents.insert(server.clone(), command.to_vec());
    let stage = tempfile::tempdir()?;
    write_all(&contents, stage.path())?;
    make_executable(&stage.path().join(server))?;

    let platform = system.vscode_platform();
    let path = folder.join(format!("trigc-{VERSION}-{platform}.vsix"));
    let mut vsce = Command::new("node");
    vsce.arg(source.join("node_modules/@vscode/vsce/vsce")).current_dir(stage.path());
    vsce.args(["package", "--no-dependencies", "--allow-missing-repository", "--skip-license"]);
    output(vsce.args(["--target", &platform, "--out"]).arg(&path)).map(|_| path)
}

#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::metadata(path).map(drop)
}
