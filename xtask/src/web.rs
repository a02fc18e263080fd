//! The page with the compiler inside, as static files for any web host.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::dist::{Contents, licences};
use crate::packages::{self, Packages};
use crate::toolchain::{Toolchain, both, require};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Args)]
pub(crate) struct Web {
    /// Cargo's profile; `dev` builds sooner, and is large and slow
    #[arg(long, default_value = "web")]
    profile: String,
}

impl Web {
    pub(crate) fn run(&self) -> Result<()> {
        println!("wrote {}", build(&self.profile)?.display());
        Ok(())
    }
}

/// Fails with what to install, if anything is missing.
pub(crate) fn tools() -> Result<Toolchain> {
    both(Toolchain::for_target(WASM), require(&[(NPM, "npm")]))
}

/// The page as a release's archive holds it, beside programs that were built with `profile`.
pub(crate) fn files(profile: &str) -> Result<Contents> {
    let site = build(if profile == "release" { "web" } else { profile })?;
    let entry = |path: PathBuf| {
        Ok((format!("web/{}", trigc_driver::paths::relative(&site, &path)), fs::read(&path)?))
    };
    packages::files_in(&site)?.into_iter().map(entry).collect()
}

/// Gives the folder of the files.
fn build(profile: &str) -> Result<PathBuf> {
    let mut cargo = tools()?.cargo("rustc");
    cargo.args(["--package=trigc-web", "--crate-type=cdylib", "--profile", profile, "--"]);
    run(cargo.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}")))?;

    let (source, site) = (crate::root().join("crates/web"), crate::root().join("target/web"));
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    run(Command::new(NPM).args(["ci", "--no-audit", "--no-fund"]).current_dir(&source))?;
    let built = crate::root().join("target/cross").join(WASM);
    let built = built.join(if profile == "dev" { "debug" } else { profile });
    let paths = [&built.join("trigc_web.wasm"), &site];
    run(Command::new(NPM).args(["run", "build", "--"]).args(paths).current_dir(&source))?;
    let notices = site.join("licences.txt");
    let of_crates = licences::for_page(&Packages::for_target(WASM)?)?;
    fs::write(&notices, fs::read_to_string(&notices)? + &of_crates)?;
    Ok(site)
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}
