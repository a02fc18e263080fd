//! Development tasks, run as `cargo xtask TASK`. Nothing here ships.

mod bench;
mod corpus;
mod dist;
mod embedding;
mod fuzz;
mod generate;
mod golden;
mod install;
mod mutate;
mod packages;
mod surface;
mod toolchain;
mod web;
mod windows;
mod wine;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Measure speed and memory in a release build
    Bench(bench::Bench),
    /// Check, build and play a folder of real scripts, and compare the counts with the snapshot
    Corpus {
        folder: PathBuf,
        /// Take only the folders in it whose path begins so
        #[arg(long, value_name = "PREFIX")]
        only: Option<String>,
        /// Write the counts to the snapshot
        #[arg(long)]
        bless: bool,
    },
    /// Build the packages of a release, in target/dist
    Dist(dist::Dist),
    /// Build and play the example games, and test the C libraries as they are installed
    Embedding,
    /// Run the fuzzers, one after another
    Fuzz {
        /// With none, all of them
        targets: Vec<String>,
        /// How long each runs
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Write the stored programs and saved games in corpus/golden afresh
    Golden,
    /// Write the files that are derived from tables and code
    Generate {
        /// Change nothing, and fail if a file is stale
        #[arg(long)]
        check: bool,
    },
    /// Build the C libraries, and put them with their headers and package files under a prefix
    Install { prefix: PathBuf },
    /// Plant mistakes in real scripts, and report how many the checker catches
    Mutate(mutate::Mutate),
    /// Build the page with the compiler inside, in target/web
    Web(web::Web),
    /// Test the Windows build under Wine
    Windows(windows::Windows),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
        Task::Corpus { folder, only, bless } => corpus::run(&folder, only.as_deref(), bless),
        Task::Dist(dist) => dist.run(),
        Task::Embedding => embedding::run(),
        Task::Fuzz { targets, seconds } => fuzz::run(&targets, seconds),
        Task::Golden => golden::write(),
        Task::Generate { check } => generate::run(check),
        Task::Install { prefix } => install::run(&prefix),
        Task::Mutate(task) => task.run(),
        Task::Web(task) => task.run(),
        Task::Windows(task) => task.run(),
    }
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

/// A path that was typed, with no `..` left in it, since files are named by their way from it.
fn absolute(path: &Path) -> std::io::Result<PathBuf> {
    Ok(trigc_driver::paths::absolute(&std::env::current_dir()?, path))
}

/// Runs a release build with these arguments, and gives the folder of what it made.
fn release(args: &[&str]) -> anyhow::Result<PathBuf> {
    let target = root().join("target");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked"]).args(args).arg("--target-dir").arg(&target);
    anyhow::ensure!(cargo.current_dir(root()).status()?.success(), "the release build failed");
    Ok(target.join("release"))
}
