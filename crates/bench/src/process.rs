//! Measures whole processes, and the files that they make.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::scripts::WORKLOADS;

const RUNS: u32 = 11;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// The least that each command takes, as they take turns. Findings are not a failure.
pub fn side_by_side<const N: usize>(mut commands: [&mut Command; N]) -> Result<[Cost; N]> {
    let mut best = [Cost { seconds: f64::INFINITY, peak_bytes: f64::INFINITY }; N];
    for _ in 0..RUNS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            let ended = child.with_context(|| format!("cannot run {command:?}"))?.wait4()?;
            best.seconds = best.seconds.min(start.elapsed().as_secs_f64());
            best.peak_bytes = best.peak_bytes.min(ended.rusage.maxrss as f64);
            let is_check = command.get_args().next().is_some_and(|verb| verb == "check");
            ensure!(
                ended.status.success() || is_check && ended.status.code() == Some(1),
                "{command:?} failed"
            );
        }
    }
    Ok(best)
}

pub fn size(path: &Path) -> Result<f64> {
    let of_folder = || fs::read_dir(path)?.map(|entry| size(&entry?.path())).sum();
    if path.is_dir() { of_folder() } else { Ok(fs::metadata(path)?.len() as f64) }
}

/// The ports over and over, without their comments, each as a function.
pub fn lua_source(copies: usize) -> String {
    let code =
        |port: &str| port.lines().skip(1).map(|line| format!("{line}\n")).collect::<String>();
    let ports = WORKLOADS.iter().cycle().take(copies).enumerate();
    ports.map(|(index, it)| format!("script{index} = function()\n{}end\n", code(it.port))).collect()
}

/// The number of copies that comes nearest to `wanted` bytes, by the size of one round of them.
pub fn copies_for(wanted: f64, size_of: impl Fn(&str) -> Result<usize>) -> Result<usize> {
    let sample = 100 * WORKLOADS.len();
    Ok((wanted / size_of(&lua_source(sample))? as f64 * sample as f64) as usize)
}

/// Compiles and strips a C program, dropping the code that it does not reach.
pub fn c_program(folder: &Path, name: &str, source: &str, flags: &[&str]) -> Result<PathBuf> {
    let (file, program) = (folder.join(name).with_extension("c"), folder.join(name));
    fs::write(&file, source)?;
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-s", "-Wl,--gc-sections"])
        .arg(file)
        .args(flags)
        .args(["-lm", "-o"])
        .arg(&program);
    ensure!(cc.status()?.success(), "{cc:?} failed");
    Ok(program)
}
