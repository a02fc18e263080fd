//! Between byte offsets and the protocol's positions.
//!
//! The protocol ends a line at LF, CR LF or any other CR, and counts UTF-16 code units. A byte that
//! is not UTF-8 is one character of a legacy encoding, as an editor shows it.

use bstr::ByteSlice;
use lsp_types::Position;

/// Where the lines of some bytes start. Each method takes those bytes.
pub(crate) struct Lines {
    starts: Vec<u32>,
    is_ascii: bool,
}

impl Lines {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let (mut starts, mut at) = (vec![0], 0);
        while let Some(found) = bytes[at..].find_byteset(b"\r\n") {
            at += found;
            at += if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 };
            starts.push(at as u32);
        }
        Self { starts, is_ascii: bytes.is_ascii() }
    }

    /// An offset inside a character counts as its start.
    pub(crate) fn position(&self, bytes: &[u8], offset: u32) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (start, text) = self.line(bytes, line);
        let column = (offset as usize - start).min(text.len());
        let units = match self.is_ascii {
            true => column,
            false => characters(text).take_while(|it| it.end <= column).map(|it| it.units).sum(),
        };
        Position::new(line as u32, units as u32)
    }

    /// A position past the end of its line, or of the text, counts as that end.
    pub(crate) fn offset(&self, bytes: &[u8], position: Position) -> usize {
        let (start, text) = self.line(bytes, position.line as usize);
        let mut units = 0;
        let before = characters(text).take_while(|character| {
            units += character.units;
            units <= position.character as usize
        });
        start + before.last().map_or(0, |character| character.end)
    }

    fn line<'a>(&self, bytes: &'a [u8], index: usize) -> (usize, &'a [u8]) {
        let start = |index| self.starts.get(index).map_or(bytes.len(), |&at: &u32| at as usize);
        let whole = &bytes[start(index)..start(index.saturating_add(1))];
        (start(index), whole.trim_end_with(|character| matches!(character, '\r' | '\n')))
    }
}

struct Character {
    /// The offset after it.
    end: usize,
    units: usize,
}

fn characters(line: &[u8]) -> impl Iterator<Item = Character> {
    let widths = <[u8]>::utf8_chunks(line).flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|it| (it.len_utf8(), it.len_utf16()));
        valid.chain(chunk.invalid().iter().map(|_| (1, 1)))
    });
    widths.scan(0, |end, (bytes, units)| {
        *end += bytes;
        Some(Character { end: *end, units })
    })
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
            assert_eq!(lines.position(&bytes, offset), Position::new(line, column));
            assert_eq!(lines.offset(&bytes, Position::new(line, column)), offset as usize);
        }
    }

    #[test]
    fn places_that_do_not_exist_move_to_one_that_does() {
        let bytes = "😀\r\nb".as_bytes();
        let lines = Lines::new(bytes);
        assert_eq!(lines.offset(bytes, Position::new(0, 1)), 0);
        assert_eq!(lines.offset(bytes, Position::new(0, 99)), 4);
        assert_eq!(lines.offset(bytes, Position::new(u32::MAX, 0)), 7);
        assert_eq!(lines.position(bytes, 2), Position::new(0, 0));
        assert_eq!(lines.position(bytes, 5), Position::new(0, 2));
        assert_eq!(lines.position(bytes, 99), Position::new(1, 1));
    }
}
