//! Runs the real binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An RTS script whose one trigger holds `body`, from line 3.
pub(crate) fn rts(body: &str) -> String {
    format!("START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\n{body}\nEND_RADIUS_TRIGGER\nEND_MAP\n")
}

/// A DG file whose one trigger holds `body`, from line 5.
pub(crate) fn dg(body: &str) -> String {
    format!("#100\nGreeting~\n2 g 100\n~\n{body}\n~\n$~\n")
}

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `trigc` with arguments that are separated by spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trigc"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs, and asserts the exit status.
    #[track_caller]
    pub(crate) fn expect(&self, status: i32, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, status, "trigc {arguments}\n{}{}", outcome.out, outcome.err);
        outcome
    }
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: status.code().expect("no signal"), out, err }
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
