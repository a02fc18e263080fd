//! Measures whole processes.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    /// Of the processor, over all threads.
    pub seconds: f64,
    /// What a user waits.
    pub elapsed: f64,
    pub peak_bytes: f64,
}

/// The least that each command takes, as they take turns. Findings are not a failure.
pub(super) fn side_by_side<const N: usize>(
    mut commands: [&mut Command; N],
    runs: u32,
) -> Result<[Cost; N]> {
    let mut best =
        [Cost { seconds: f64::INFINITY, elapsed: f64::INFINITY, peak_bytes: f64::INFINITY }; N];
    for _ in 0..runs {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            let ended = child.with_context(|| format!("cannot run {command:?}"))?.wait4()?;
            best.elapsed = best.elapsed.min(start.elapsed().as_secs_f64());
            best.seconds =
                best.seconds.min((ended.rusage.utime + ended.rusage.stime).as_secs_f64());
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

pub(super) fn size(path: &Path) -> Result<f64> {
    let of_folder = || fs::read_dir(path)?.map(|entry| size(&entry?.path())).sum();
    if path.is_dir() { of_folder() } else { Ok(fs::metadata(path)?.len() as f64) }
}
