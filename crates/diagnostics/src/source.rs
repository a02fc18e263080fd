use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;

use crate::{FileId, Line, Span, lines};

/// How a file was saved, as its byte-order mark tells. The source holds the decoded bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// No mark: the bytes are as they were stored.
    #[default]
    Plain,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

/// One file's bytes and names.
#[derive(Clone, Debug)]
pub struct Source {
    /// The name in findings: a path as the user gave it, or `pack.zip!member`.
    pub name: String,
    /// The name in a built program, which does not depend on the working folder.
    pub portable_name: String,
    pub encoding: Encoding,
    bytes: Arc<[u8]>,
    line_starts: OnceLock<Vec<u32>>,
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        let name = name.into();
        Self {
            portable_name: name.clone(),
            name,
            encoding: Encoding::Plain,
            bytes: bytes.into(),
            line_starts: OnceLock::new(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether both are the same file with the same contents. It is quick for a clone.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.encoding, &self.name) == (other.encoding, &other.name)
            && (Arc::ptr_eq(&self.bytes, &other.bytes) || self.bytes == other.bytes)
    }

    /// The last part of the name, after any folder or archive.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\', '!']).next().unwrap_or_default()
    }

    /// The line, from 1, that holds `offset`.
    pub fn line_number(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// Where a line, counted from 1, starts, and its bytes without the line end.
    pub fn line(&self, number: u32) -> Option<(u32, &[u8])> {
        let starts = self.line_starts();
        let start = *starts.get(number.checked_sub(1)? as usize)?;
        let end = starts.get(number as usize).map_or(self.bytes.len(), |&next| next as usize);
        let line = self.bytes[start as usize..end].trim_end_with(|c| matches!(c, '\r' | '\n'));
        Some((start, line))
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_number(offset);
        let start = self.line_starts()[line as usize - 1] as usize;
        let before = &self.bytes[start..self.bytes.len().min(offset as usize)];
        // Valid text is counted many times faster, which matters on a very long line.
        let count = str::from_utf8(before)
            .map_or_else(|_| before.chars().count(), |valid| valid.chars().count());
        Position { line, column: count as u32 + 1 }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ended = lines(FileId(0), &self.bytes).filter(|line| line.next > line.span.end);
            std::iter::once(0).chain(ended.map(|line| line.next)).collect()
        })
    }
}

/// Every file of one run.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId(self.0.len() as u32 - 1)
    }

    /// Gives a file other bytes, under the same names.
    pub fn rewrite(&mut self, file: FileId, bytes: impl Into<Arc<[u8]>>) {
        let source = &mut self.0[file.0 as usize];
        (source.bytes, source.line_starts) = (bytes.into(), OnceLock::new());
    }

    /// Gives a file another name in findings.
    pub fn rename(&mut self, file: FileId, name: String) {
        self.0[file.0 as usize].name = name;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FileId, &Source)> {
        self.0.iter().enumerate().map(|(index, source)| (FileId(index as u32), source))
    }

    pub fn lines(&self, file: FileId) -> impl Iterator<Item = Line<'_>> + Clone {
        lines(file, self[file].bytes())
    }

    /// The bytes that a span covers.
    pub fn slice(&self, span: Span) -> &[u8] {
        self[span.file].bytes().get(span.range()).unwrap_or_default()
    }

    /// The line, from 1, where a span starts.
    pub fn line_number(&self, span: Span) -> u32 {
        self[span.file].line_number(span.start)
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}

/// Script bytes as text for a person.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Text that is safe on a terminal and in XML: each character that would move the cursor, start
/// an escape, end the line or reorder it becomes one visible character. Tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    fn stand_in(character: char) -> Option<char> {
        match character {
            '\t' => None,
            // Unicode has a picture for each of these, such as ␛.
            '\0'..='\x1f' => char::from_u32(0x2400 + character as u32),
            '\x7f'..='\u{9f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fffe}'..='\u{ffff}' => Some(char::REPLACEMENT_CHARACTER),
            _ => None,
        }
    }
    if text.chars().all(|character| stand_in(character).is_none()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|character| stand_in(character).unwrap_or(character)).collect()
}

/// Script bytes in backquotes for a message, clipped so that a huge word cannot flood it.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 60;
    let mut characters = bytes.as_ref().chars();
    let shown: String = characters.by_ref().take(LONGEST).collect();
    let rest = if characters.next().is_some() { "…" } else { "" };
    format!("`{shown}{rest}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let source = Source::new("a", "x\r\né y\n".as_bytes());
        assert_eq!(source.position(6), Position { line: 2, column: 3 });
        assert_eq!(source.position(8), Position { line: 3, column: 1 });
        assert_eq!(source.line(1), Some((0, &b"x"[..])));
    }
}
