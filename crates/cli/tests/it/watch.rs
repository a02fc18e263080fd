//! `check --watch`, under the ways in which editors save.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::sandbox::{Sandbox, rts};

/// Only so that a test which fails also ends.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Watcher {
    process: Child,
    lines: Receiver<String>,
}

impl Watcher {
    pub(crate) fn start(sandbox: &Sandbox, paths: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(&format!("check --watch --format short {paths}"));
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        let mut read = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || read.try_for_each(|line| sender.send(line)));
        Self { process: command.spawn().unwrap(), lines }
    }

    /// Waits until a report that holds `wanted` is over.
    #[track_caller]
    pub(crate) fn sees(&self, wanted: &str) {
        let mut seen = String::new();
        while !(seen.contains(wanted) && seen.ends_with("Ctrl-C stops.")) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no `{wanted}` in {seen}")
            };
            seen = format!("{seen}\n{line}");
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn it_checks_again_after_a_save_and_survives_a_bad_config() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("TIP \"Hi\""))]);
    let watcher = Watcher::start(&sandbox, "");
    watcher.sees("no mistakes");
    for (name, text, wanted) in [
        ("b.rts", "FROB", "b.rts:1:1: error"),
        ("trigc.toml", "inptus = []", "did you mean `inputs`"),
        ("trigc.toml", "exclude = ['b.rts']", "in 1 file: no mistakes"),
        ("a.rts", "\nFROB", "a.rts:2:1: error"),
    ] {
        sandbox.write(name, text);
        watcher.sees(wanted);
    }
}

#[test]
fn a_named_file_is_followed_through_each_way_of_saving() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("TIP \"Hi\""))]);
    let (path, other) = (sandbox.path("a.rts"), sandbox.path("a.rts.temp"));
    let watcher = Watcher::start(&sandbox, "a.rts");
    watcher.sees("no mistakes");

    // Ultimate Doom Builder moves the file away, and writes a new one bit by bit.
    fs::rename(&path, &other).unwrap();
    let mut file = File::create(&path).unwrap();
    rts("MOVED").lines().for_each(|line| writeln!(file, "{line}").unwrap());
    drop(file);
    watcher.sees("`MOVED`");

    // FinalSun and FinalAlert write elsewhere, and copy that over the file.
    fs::write(&other, rts("COPIED")).unwrap();
    fs::copy(&other, &path).unwrap();
    watcher.sees("`COPIED`");

    // Text editors rename a new file over the old.
    fs::write(&other, rts("SWAPPED")).unwrap();
    fs::rename(&other, &path).unwrap();
    watcher.sees("`SWAPPED`");

    fs::remove_file(&path).unwrap();
    watcher.sees("cannot read `a.rts`");
    sandbox.write("a.rts", rts("BACK"));
    watcher.sees("`BACK`");
}

#[test]
fn two_saves_of_one_size_in_one_tick_of_a_coarse_clock_are_both_seen() {
    let sandbox = Sandbox::with(&[("a.rts", "")]);
    let watcher = Watcher::start(&sandbox, "");
    watcher.sees("Ctrl-C");
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let tick = SystemTime::UNIX_EPOCH + Duration::from_secs(now + 60);
    for word in ["FIRST", "LATER"] {
        let mut file = File::options().write(true).open(sandbox.path("a.rts")).unwrap();
        file.write_all(rts(word).as_bytes()).unwrap();
        file.set_modified(tick).unwrap();
        drop(file);
        watcher.sees(word);
    }
}

#[test]
fn a_pattern_takes_in_a_file_that_is_saved_later() {
    let sandbox = Sandbox::with(&[("a.rts", &rts("TIP \"Hi\""))]);
    let watcher = Watcher::start(&sandbox, "*.rts");
    watcher.sees("no mistakes");
    sandbox.write("b.rts", "FROB");
    watcher.sees("b.rts:1:1: error");
}
