//! Keeps a file's name or a script's text from being run as a workflow command.
//!
//! GitHub Actions obeys any line of a job's output that starts with `::`, after any indentation.

use std::io::{self, Write};

/// Puts a backslash between two colons that start a line.
pub(crate) struct LogGuard<W> {
    out: W,
    seen: Seen,
}

/// What the current line holds so far.
#[derive(Clone, Copy)]
enum Seen {
    Indentation,
    Colon,
    Text,
}

impl<W> LogGuard<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out, seen: Seen::Indentation }
    }
}

impl<W: Write> Write for LogGuard<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            self.seen = match (self.seen, byte) {
                (_, b'\n' | b'\r') => Seen::Indentation,
                (Seen::Text, _) => continue,
                (Seen::Indentation, b':') => Seen::Colon,
                // Some of Unicode's characters are spaces too.
                (Seen::Indentation, b' ' | b'\t' | 0x80..) => Seen::Indentation,
                (Seen::Colon, b':') => {
                    self.out.write_all(&bytes[written..at])?;
                    self.out.write_all(b"\\")?;
                    written = at;
                    Seen::Text
                }
                _ => Seen::Text,
            };
        }
        self.out.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
