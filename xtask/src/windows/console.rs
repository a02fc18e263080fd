//! Starts `trigc.exe` as the desktop does, alone in a console, and reads the screen.
//!
//! `script` gives Wine a terminal, on which it draws what a Windows console would show. That
//! console is like the old one of Windows, in that it obeys no escape codes.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::wine::{Wine, windows_path};

const PATIENCE: Duration = Duration::from_secs(120);
const SCRIPT: &str = "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nFROB\nEND_RADIUS_TRIGGER\nEND_MAP\n";
const WAITING: &str = "Press Enter to close it.";

pub(super) fn run(wine: &Wine, program: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().join("Mon Mod à moi");
    let script = folder.join("été.rts");
    fs::create_dir(&folder)?;
    let open = |working: &Path, argument: &str| Window::open(wine, program, working, argument);

    let starts =
        [(scratch.path(), Some(&script)), (scratch.path(), Some(&folder)), (&folder, None)];
    for (working, dropped) in starts {
        fs::write(&script, SCRIPT)?;
        let mut window = open(working, &dropped.map(|it| windows_path(it)).unwrap_or_default())?;
        window.shows(&["error[unknown-command]", "┌─[ été.rts:3:1 ]", "┘", "1 error", WAITING])?;
        ensure!(window.screen.contains_str("\x1b[91m"), "the error is not red");
        ensure!(!text_of(&window.screen).contains("[0m"), "escape codes show as text");
        fs::write(&script, SCRIPT.replace("FROB", "TIP \"Hi\""))?;
        window.shows(&["no mistakes found", WAITING])?;
        window.press_enter(0)?;
    }

    // A command with a verb ends by itself, for the sake of scheduled jobs.
    ensure!(open(&folder, "check")?.process.wait()?.success(), "`check` fails in a console");

    fs::remove_file(&script)?;
    let mut window = open(&folder, "")?;
    window.shows(&["no script found", "drop a map", WAITING])?;
    window.press_enter(1)
}

struct Window {
    process: Child,
    output: Receiver<Vec<u8>>,
    /// What has been drawn since the last look.
    screen: Vec<u8>,
}

impl Window {
    fn open(wine: &Wine, program: &Path, working: &Path, argument: &str) -> Result<Self> {
        let line = r#"stty cols 120 rows 50; exec wine "$PROGRAM" ${ARGUMENT:+"$ARGUMENT"}"#;
        let mut script = Command::new("script");
        wine.prepare(&mut script).args(["--quiet", "--return", "--command", line, "/dev/null"]);
        script.env("PROGRAM", program).env("ARGUMENT", argument).env("SHELL", "/bin/sh");
        for absent_on_windows in ["TERM", "NO_COLOR", "CLICOLOR"] {
            script.env_remove(absent_on_windows);
        }
        script.current_dir(working).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = script.spawn()?;
        let mut terminal = process.stdout.take().context("no pipe")?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = terminal.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        Ok(Self { process, output, screen: Vec::new() })
    }

    /// Waits for the last of the phrases, and looks for the others.
    fn shows(&mut self, phrases: &[&str]) -> Result<()> {
        self.screen.clear();
        let lacks =
            |screen: &[u8], phrase: &str| !text_of(screen).contains(&phrase.replace(' ', ""));
        while phrases.last().is_some_and(|last| lacks(&self.screen, last)) {
            let Ok(more) = self.output.recv_timeout(PATIENCE) else { break };
            self.screen.extend(more);
        }
        let missing = Vec::from_iter(phrases.iter().filter(|it| lacks(&self.screen, it)));
        ensure!(missing.is_empty(), "the console lacks {missing:?}: {:?}", self.screen.as_bstr());
        Ok(())
    }

    fn press_enter(mut self, status: i32) -> Result<()> {
        ensure!(self.process.try_wait()?.is_none(), "the window closed by itself");
        let mut keyboard = self.process.stdin.take().context("no pipe")?;
        keyboard.write_all(b"\r")?;
        let ended = self.process.wait()?;
        ensure!(ended.code() == Some(status), "the window closed with {ended}");
        Ok(())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Without Wine's own escape codes, and without spaces, which it may draw as moves of the cursor.
fn text_of(screen: &[u8]) -> String {
    let undrawn = Regex::new(r"(?-u)\x1b\[[0-9;?]*[A-Za-z]|[ \r\n]").expect("the pattern is right");
    undrawn.replace_all(screen, b"").to_str_lossy().into_owned()
}
