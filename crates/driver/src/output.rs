//! Files that a verb writes. An output never replaces anything but an earlier output.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::inputs::is_input_name;
use crate::write::is_null_device;
use crate::{Error, Project, write_atomically};

/// How the results of every release begin, white space aside.
const RESULTS: [&[u8]; 8] = [
    &trigc_bytecode::FORMAT.magic,
    b"digraph triggers { graph [rankdir=LR,",
    b"flowchart LR classDef off stroke-dasharray:4 3",
    br#"{"nodes": [{"id": 0, "kind":"#,
    br#"{"nodes": [], "edges": []"#,
    br#"<!doctype html> <html lang="en"> <head> <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none';
        style-src 'unsafe-inline'; script-src 'unsafe-inline'"> <title>Trigger graph"#,
    br#"<!doctype html> <html lang="en"> <head> <meta charset="utf-8">
        <meta name="generator" content="trigc graph">"#,
    b"TN: SF:",
];
const BYTES_EXAMINED: u64 = 1024;

/// What an output is, which says what it may replace.
#[derive(Clone, Copy, Debug)]
pub enum OutputKind {
    /// A program, a graph or a coverage file. It may replace any of these, as all can be made again.
    Result,
    /// A file that the user keeps. It replaces only one that begins with one of these texts.
    Kept(&'static [&'static str]),
}

/// A path that may be written.
#[derive(Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    /// As messages show it.
    pub name: String,
}

impl Project {
    /// Fails if `path`, or the file that it links to, holds anything but an earlier output of this
    /// kind. Ask before the work, so that a wrong name is refused at once.
    pub fn output(&self, path: &Path, kind: OutputKind) -> Result<OutputFile, Error> {
        let (name, path) = (self.name(path), self.absolute(path));
        match may_replace(&path, kind).map_err(Error::unwritable(&name))? {
            true => Ok(OutputFile { path, name }),
            false => Err(Error::NotAnOutput { name }),
        }
    }
}

impl OutputFile {
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        write_atomically(&self.path, bytes).map_err(Error::unwritable(&self.name))
    }
}

fn may_replace(path: &Path, kind: OutputKind) -> io::Result<bool> {
    match fs::metadata(path) {
        _ if is_null_device(path) => return Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        // A device or a pipe keeps nothing.
        Ok(found) if !found.is_file() => return Ok(true),
        found => found?,
    };
    let mut start = Vec::new();
    File::open(path)?.take(BYTES_EXAMINED).read_to_end(&mut start)?;
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    let begins_with = |opening: &[u8]| significant(start).starts_with(&significant(opening));
    Ok(match kind {
        OutputKind::Result if start.is_empty() => {
            !is_input_name(&fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))
        }
        OutputKind::Result => RESULTS.into_iter().any(begins_with),
        OutputKind::Kept(openings) => {
            start.is_empty() || openings.iter().any(|opening| begins_with(opening.as_bytes()))
        }
    })
}

/// Git may have changed the line ends, and a formatter the indents.
fn significant(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}
