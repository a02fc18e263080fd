//! Does a job again whenever one of its files is saved.
//!
//! It asks for the files' times a few times a second. That costs little, and unlike the system's
//! notifications it works the same on network drives and with editors that save by renaming.

mod snapshot;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::context::Stream;
use crate::{Context, Verdict};
use snapshot::Snapshot;

const PAUSE: Duration = Duration::from_millis(200);
/// In a large folder, the pause is this many times as long as the look.
const IDLE_SHARE: u32 = 5;
/// How long a file may be gone, empty or locked before that is taken for more than a save.
const SLOW_SAVE: Duration = Duration::from_millis(1500);
/// A file that never stops changing must not hold up the others.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// What ends the watch, beside a reader of its output that has gone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    Interrupted,
    /// For a window that closes with the program.
    Enter,
}

pub(crate) fn watch(
    context: &Context,
    until: Until,
    files: impl Fn() -> Result<Vec<PathBuf>>,
    job: impl Fn() -> Result<Verdict>,
) -> Result<Verdict> {
    let (enter, entered) = mpsc::channel();
    if until == Until::Enter {
        let enter = enter.clone();
        thread::spawn(move || enter.send(io::stdin().read_line(&mut String::new())));
    }
    let mut checked = Snapshot::default().next(files());
    let mut verdict = report(context, until, &job)?;
    let (mut seen, mut pause) = (checked.clone(), PAUSE);
    let (mut last_change, mut last_current) = (Instant::now(), Instant::now());
    while !context.is_cut_off() && entered.recv_timeout(pause).is_err() {
        let start = Instant::now();
        let now = seen.next(files());
        pause = PAUSE.max(start.elapsed() * IDLE_SHARE);
        // An editor saves in several steps, so the files have to come to rest first.
        let is_at_rest =
            now == seen && (!now.may_be_mid_save(&checked) || last_change.elapsed() >= SLOW_SAVE);
        if now != seen {
            (seen, last_change) = (now, start);
        }
        if seen != checked && (is_at_rest || last_current.elapsed() >= LONGEST_WAIT) {
            checked = seen.clone();
            verdict = report(context, until, &job)?;
        }
        if seen == checked {
            last_current = Instant::now();
        }
    }
    Ok(verdict)
}

fn report(context: &Context, until: Until, job: impl Fn() -> Result<Verdict>) -> Result<Verdict> {
    if io::stdout().is_terminal() {
        _ = console::Term::stdout().clear_screen();
    }
    // A half-typed configuration is no reason to stop.
    let verdict = job().inspect_err(|error| context.print_error(error)).unwrap_or(Verdict::Failed);
    let lines: &[&str] = match until {
        Until::Interrupted => &["Watching for changes; Ctrl-C stops."],
        Until::Enter => &[
            "",
            "To check something else, drop a map, a WAD or a folder on trigc.exe.",
            "This window checks again whenever you save. Press Enter to close it.",
        ],
    };
    lines.iter().try_for_each(|line| context.say(Stream::Err, line))?;
    Ok(verdict)
}
