use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;

use crate::ruler::Ruler;
use crate::{Charset, Extent, FileId, Line, Span, lines};

/// How a file says that it was saved. If it does say, the source holds it decoded to UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// No mark: the bytes are as they were stored.
    #[default]
    Plain,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
    /// By an XML declaration.
    Declared(Charset),
}

/// One file's bytes and names.
#[derive(Clone, Debug)]
pub struct Source {
    /// The name in findings: a path as the user gave it, or `pack.zip!member`.
    pub name: String,
    /// The name in a built program, which does not depend on the working folder.
    pub portable_name: String,
    /// Its name inside an archive, with which `name` then ends.
    pub member: Option<String>,
    pub encoding: Encoding,
    charset: Charset,
    bytes: Arc<[u8]>,
    /// Shared by clones, which an editor's session makes after every edit.
    index: Arc<Index>,
}

/// What is worked out from the bytes on first use.
#[derive(Debug, Default)]
struct Index {
    line_starts: OnceLock<Vec<u32>>,
    ruler: OnceLock<Ruler>,
    first_undecoded: OnceLock<Option<u32>>,
    /// The first byte that is not ASCII, of each line that has one.
    doubtful_from: OnceLock<Vec<u32>>,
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
            member: None,
            encoding: Encoding::Plain,
            charset: Charset::UTF8,
            bytes: bytes.into(),
            index: Arc::default(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What its bytes stand for.
    pub fn charset(&self) -> Charset {
        self.charset
    }

    /// Takes the project's charset, unless the file names its own.
    pub fn assume(&mut self, charset: Charset) {
        let charset = charset.alone();
        if self.encoding == Encoding::Plain && self.charset != charset {
            (self.charset, self.index) = (charset, Arc::default());
        }
    }

    /// The name of the file on the disk, which for a member is its archive.
    pub fn stored_name(&self) -> &str {
        let archive = |member: &str| self.name.strip_suffix(member)?.strip_suffix('!');
        self.member.as_deref().and_then(archive).unwrap_or(&self.name)
    }

    /// Whether both are the same file with the same contents. It is quick for a clone.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.encoding, self.charset, &self.name) == (other.encoding, other.charset, &other.name)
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
        let start = self.line_starts()[line as usize - 1];
        let column = self.before(offset).characters - self.before(start).characters + 1;
        Position { line, column }
    }

    /// The whole characters before an offset.
    pub fn before(&self, offset: u32) -> Extent {
        self.up_to(|extent| extent.bytes, offset)
    }

    /// The longest start of the file whose `measure` is no more than `most`.
    pub fn up_to(&self, measure: fn(Extent) -> u32, most: u32) -> Extent {
        let ruler = self.index.ruler.get_or_init(|| Ruler::new(self.charset, &self.bytes));
        ruler.up_to(self.charset, &self.bytes, measure, most)
    }

    /// Where the first byte is that stands for no character. A file with one is in some other
    /// charset, so nothing is known of any of its bytes that are not ASCII.
    pub fn first_undecoded(&self) -> Option<u32> {
        *self.index.first_undecoded.get_or_init(|| {
            let valid = self.charset.valid_up_to(&self.bytes);
            (valid < self.bytes.len()).then_some(valid as u32)
        })
    }

    /// Whether an offset is sure not to split a character. In GBK, Big5 and Shift JIS, the second
    /// byte of one may look like a letter or like one of `@[\]^_{|}~`.
    pub fn is_between_characters(&self, offset: u32) -> bool {
        let (before, after) = self.bytes.split_at(self.bytes.len().min(offset as usize));
        match (before.last(), after.first()) {
            (Some(0x80..), Some(b'@'..)) if self.first_undecoded().is_some() => false,
            (Some(0x80..), Some(_)) => {
                self.first_undecoded().is_some() || self.before(offset).bytes == offset
            }
            _ => true,
        }
    }

    /// Whether another program is sure to count the same column for an offset.
    pub fn has_sure_column(&self, offset: u32) -> bool {
        let first_in_line = |start: &u32| {
            let rest = self.line(self.line_number(*start))?.1;
            Some(start + rest.find_non_ascii_byte()? as u32)
        };
        self.first_undecoded().is_none() || {
            let doubtful = (self.index.doubtful_from)
                .get_or_init(|| self.line_starts().iter().filter_map(first_in_line).collect());
            let last = doubtful[..doubtful.partition_point(|&at| at < offset)].last();
            last.is_none_or(|&at| self.line_number(at) < self.line_number(offset))
        }
    }

    fn line_starts(&self) -> &[u32] {
        self.index.line_starts.get_or_init(|| {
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
        (source.bytes, source.index) = (bytes.into(), Arc::default());
    }

    /// See [`Source::assume`].
    pub fn assume(&mut self, file: FileId, charset: Charset) {
        self.0[file.0 as usize].assume(charset);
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

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> Cow<'_, str> {
        self[span.file].charset.decode(self.slice(span))
    }

    /// An edit's new text, if another program can be trusted to make the edit from its lines and
    /// columns.
    pub fn portable_edit<'a>(&self, span: Span, replacement: &'a [u8]) -> Option<Cow<'a, str>> {
        let source = &self[span.file];
        let is_sure = source.has_sure_column(span.start)
            && source.has_sure_column(span.end)
            && (replacement.is_ascii() || source.first_undecoded().is_none());
        source.charset.decode_exactly(replacement).filter(|_| is_sure)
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

    #[test]
    fn a_second_byte_that_looks_like_ascii_is_no_column() {
        let mut source = Source::new("a", [&b"\n"[..], &b"\x95\x5c ".repeat(500)].concat());
        assert!(source.has_sure_column(1) && !source.has_sure_column(4));
        source.assume("shift_jis".parse().unwrap());
        for count in 0..500 {
            let offset = 1 + 3 * count;
            assert_eq!(source.position(offset), Position { line: 2, column: 1 + 2 * count });
            assert!(source.has_sure_column(offset) && source.is_between_characters(offset));
            assert!(!source.is_between_characters(offset + 1));
        }
    }
}
