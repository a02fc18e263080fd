//! Does a job again whenever one of its files is saved.
//!
//! It asks for the files' times a few times a second. That costs little, and unlike the system's
//! notifications it works the same on network drives and with editors that save by renaming.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use trigc_driver::{Error, Mistakes};

use crate::context::Stream;
use crate::{Context, Verdict};

const PAUSE: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// What the disk looked like: each file's time and size, or why they could not be listed.
type Snapshot = Result<Vec<(PathBuf, Option<(SystemTime, u64)>)>, String>;

/// Runs until it is interrupted, or until nobody reads its output.
pub(crate) fn watch(
    context: &Context,
    files: impl Fn() -> Result<Vec<PathBuf>>,
    job: impl Fn() -> Result<Verdict>,
) -> Result<Verdict> {
    let (mut last, mut verdict) = (None, Verdict::Passed);
    while !context.is_cut_off() {
        let now = Some(snapshot(files()));
        if now != last {
            last = now;
            if io::stdout().is_terminal() {
                context.print(Stream::Out, |out| write!(out, "{CLEAR_SCREEN}"))?;
            }
            // A half-typed configuration is no reason to stop.
            verdict = job().inspect_err(|error| context.complain(error)).unwrap_or(Verdict::Failed);
            context.say(Stream::Err, "Watching for changes; Ctrl-C stops.")?;
        }
        std::thread::sleep(PAUSE);
    }
    Ok(verdict)
}

fn snapshot(files: Result<Vec<PathBuf>>) -> Snapshot {
    let stamped = |path: PathBuf| {
        let stamp = path.metadata().and_then(|found| Ok((found.modified()?, found.len())));
        (path, stamp.ok())
    };
    let describe = |error: anyhow::Error| match error.downcast_ref() {
        Some(Error::Mistakes(Mistakes { findings, .. })) => format!("{findings:?}"),
        _ => error.to_string(),
    };
    Ok(files.map_err(describe)?.into_iter().map(stamped).collect())
}
