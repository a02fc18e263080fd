//! The page with the compiler inside, as static files for any web host.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::toolchain::{self, Toolchain};

const WASM: &str = "wasm32-unknown-unknown";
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

/// Gives the folder of the files.
pub(crate) fn build(profile: &str) -> Result<PathBuf> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let toolchain = toolchain::both(Toolchain::for_target(WASM), toolchain::require(&[(npm, "npm")]))?;
    let mut cargo = toolchain.cargo("rustc");
    cargo.args(["--package=trigc-web", "--crate-type=cdylib", "--profile", profile, "--"]);
    run(cargo.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}")))?;

    let (source, site) = (crate::root().join("crates/web"), crate::root().join("target/web"));
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    run(Command::new(npm).args(["ci", "--no-audit", "--no-fund"]).current_dir(&source))?;
    run(Command::new(npm).args(["run", "build", "--"]).arg(&site).current_dir(&source))?;
    let built = crate::root().join("target/cross").join(WASM);
    let built = built.join(if profile == "dev" { "debug" } else { profile });
    fs::copy(built.join("trigc_web.wasm"), site.join("trigc.wasm"))?;
    Ok(site)
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}
