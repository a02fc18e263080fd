//! The command line, as Windows' shells and its desktop hand it over.

use std::ffi::{OsStr, OsString};
use std::path::Path;

pub(crate) struct Arguments {
    /// With the program's name first, and `check` after it if that goes without saying.
    pub words: Vec<OsString>,
    /// Files were dropped on the program, or it was double-clicked.
    pub is_dropped: bool,
}

impl Arguments {
    pub(crate) fn read() -> Self {
        let mut words: Vec<_> = std::env::args_os().map(without_stray_quote).collect();
        let starts_with_path = words.get(1).is_some_and(|first| is_path(first));
        let is_dropped = (starts_with_path || words.len() == 1) && has_own_window();
        if starts_with_path || is_dropped {
            words.insert(1, "check".into());
        }
        Self { words, is_dropped }
    }
}

/// Any other word is left for the parser, which suggests the verb that was meant.
fn is_path(word: &OsStr) -> bool {
    let text = word.to_string_lossy();
    let is_verb = text == "help" || crate::command().find_subcommand(word).is_some();
    let looks_like_path = text.contains(['.', '/', '\\', '*']) || Path::new(word).exists();
    !is_verb && !text.starts_with('-') && looks_like_path
}

/// Windows PowerShell passes `'.\My Maps\'`, as its own completion writes it, as `.\My Maps"`.
fn without_stray_quote(word: OsString) -> OsString {
    let folder = word.to_str().and_then(|text| text.strip_suffix('"'));
    folder.filter(|it| cfg!(windows) && Path::new(it).is_dir()).map(OsString::from).unwrap_or(word)
}

#[cfg(windows)]
use crate::windows::has_own_window;

#[cfg(not(windows))]
fn has_own_window() -> bool {
    false
}
