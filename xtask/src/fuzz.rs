//! Runs the fuzzers, starting from the repository's own examples.

use std::fs;
use std::process::Command;

use anyhow::{Context, ensure};
use trigc_testkit::fuzz::TARGETS;

pub(crate) fn run(names: &[String], seconds: u32) -> anyhow::Result<()> {
    let is_wanted = |name| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let targets: Vec<_> = TARGETS.iter().filter(|target| is_wanted(target.name)).collect();
    let known: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    ensure!(targets.len() >= names.len(), "the targets are {}", known.join(", "));

    let folder = crate::root().join("crates/fuzz");
    for target in targets {
        let corpus = folder.join("corpus").join(target.name);
        fs::create_dir_all(&corpus)?;
        for (index, seed) in (target.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed)?;
        }
        // There is no unsafe code to watch, and without a sanitizer stable Rust will do.
        let status = Command::new("cargo")
            .args(["fuzz", "run", "--sanitizer=none", "--fuzz-dir"])
            .arg(&folder)
            .args([target.name, "--", "-timeout=20", &format!("-max_total_time={seconds}")])
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "{} failed; it needs `cargo install cargo-fuzz`", target.name);
    }
    Ok(())
}
