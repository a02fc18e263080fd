use bstr::ByteSlice;

use crate::{FileId, Span, Spanned};

/// One line, without its line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    pub span: Span,
    /// Where the next line starts, so that a fix can remove this one whole.
    pub next: u32,
}

impl<'a> Line<'a> {
    /// The line without the white space around it.
    #[must_use]
    #[inline]
    pub fn trimmed(self) -> Line<'a> {
        let start = self.bytes.len() - self.bytes.trim_ascii_start().len();
        let bytes = self.bytes.trim_ascii();
        Line { bytes, span: self.span.slice(start..start + bytes.len()), next: self.next }
    }

    /// The span with the line end included.
    pub fn whole(self) -> Span {
        Span { end: self.next, ..self.span }
    }
}

/// Splits a file into lines, numbered as every finding numbers them.
///
/// LF ends a line, and takes the CRs before it along. CR ends a line only in a file with no LF,
/// so that a stray one does not put our numbers out of step with other tools.
pub fn lines(file: FileId, bytes: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let terminator = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let (mut line, next) = match rest.find_byte(terminator) {
            Some(end) => (&rest[..end], start + end + 1),
            None => (rest, bytes.len()),
        };
        while let [before @ .., b'\r'] = line {
            line = before;
        }
        let span = Span::new(file, start..start + line.len());
        start = next;
        Some(Line { bytes: line, span, next: Span::new(file, next..next).end })
    })
}

/// The pieces of `bytes`, which lie at `span`, between separators. Empty ones are included.
pub fn split(
    bytes: &[u8],
    span: Span,
    is_separator: impl FnMut(&u8) -> bool,
) -> impl Iterator<Item = Spanned<&[u8]>> {
    let mut start = 0;
    bytes.split(is_separator).map(move |piece| {
        let range = start..start + piece.len();
        start = range.end + 1;
        Spanned::new(piece, span.slice(range))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_gives_the_same_lines() {
        for text in ["a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r", "a\n\nb", "a\r\r\n\nb\r"] {
            let found: Vec<_> = lines(FileId(0), text.as_bytes()).map(|line| line.bytes).collect();
            assert_eq!(found, [&b"a"[..], b"", b"b"], "{text:?}");
        }
    }
}
