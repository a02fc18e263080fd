//! Between byte offsets and the protocol's positions.
//!
//! The protocol ends a line at LF, CR LF or any other CR, and counts UTF-16 code units.

use bstr::ByteSlice;
use lsp_types::Position;
use trigc_diagnostics::{Charset, Source};

/// Where the lines of some bytes start. Each method takes those bytes.
pub(crate) struct Lines {
    starts: Vec<u32>,
}

impl Lines {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let (mut starts, mut at) = (vec![0], 0);
        while let Some(found) = bytes[at..].find_byteset(b"\r\n") {
            at += found;
            at += if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 };
            starts.push(at as u32);
        }
        Self { starts }
    }

    /// An offset inside a character counts as its start.
    pub(crate) fn position(&self, source: &Source, offset: u32) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (start, text) = self.line(source.bytes(), line);
        let units = |offset: usize| source.before(offset as u32).utf16_units;
        Position::new(line as u32, units((offset as usize).min(start + text.len())) - units(start))
    }

    /// A position past the end of its line, or of the text, counts as that end.
    pub(crate) fn offset(&self, bytes: &[u8], charset: Charset, position: Position) -> usize {
        let (start, text) = self.line(bytes, position.line as usize);
        let mut line = Source::new("", text);
        line.assume(charset);
        start + line.up_to(|extent| extent.utf16_units, position.character).bytes as usize
    }

    fn line<'a>(&self, bytes: &'a [u8], index: usize) -> (usize, &'a [u8]) {
        let start = |index| self.starts.get(index).map_or(bytes.len(), |&at: &u32| at as usize);
        let whole = &bytes[start(index)..start(index.saturating_add(1))];
        (start(index), whole.trim_end_with(|character| matches!(character, '\r' | '\n')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_on_the_protocols_lines() {
        let bytes = ["é😀x\r\na\rb\n".as_bytes(), b"\xe9\xbby"].concat();
        let lines = Lines::new(&bytes);
        for (offset, line, column) in [
            (0, 0, 0),
            (2, 0, 1),
            (6, 0, 3),
            (7, 0, 4),
            (9, 1, 0),
            (11, 2, 0),
            (15, 3, 2),
            (16, 3, 3),
        ] {
            assert_eq!(
                lines.position(&Source::new("", &bytes[..]), offset),
                Position::new(line, column)
            );
            assert_eq!(
                lines.offset(&bytes, Charset::UTF8, Position::new(line, column)),
                offset as usize
            );
        }
    }

    #[test]
    fn places_that_do_not_exist_move_to_one_that_does() {
        let bytes = "😀\r\nb".as_bytes();
        let lines = Lines::new(bytes);
        assert_eq!(lines.offset(bytes, Charset::UTF8, Position::new(0, 1)), 0);
        assert_eq!(lines.offset(bytes, Charset::UTF8, Position::new(0, 99)), 4);
        assert_eq!(lines.offset(bytes, Charset::UTF8, Position::new(u32::MAX, 0)), 7);
        assert_eq!(lines.position(&Source::new("", bytes), 2), Position::new(0, 0));
        assert_eq!(lines.position(&Source::new("", bytes), 5), Position::new(0, 2));
        assert_eq!(lines.position(&Source::new("", bytes), 99), Position::new(1, 1));
    }
}
