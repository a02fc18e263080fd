//! The text that the XML parser reads, and the way back from its offsets to the file's.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Encoding, FileId, Findings, Source, Span, quote};

use crate::rules;

pub(super) struct Xml<'a> {
    pub text: Cow<'a, str>,
    file: FileId,
    /// The offsets, in order, of the bytes of `text` that the file does not have.
    added: Vec<usize>,
}

impl<'a> Xml<'a> {
    /// Decodes the first `length` bytes of a file as its XML declaration says.
    pub(super) fn decode(
        file: FileId,
        source: &'a Source,
        length: usize,
        findings: &mut Findings,
    ) -> Self {
        let bytes = &source.bytes()[..length];
        let declared = declared_encoding(bytes).filter(|_| source.encoding == Encoding::Plain);
        let legacy = declared
            .and_then(encoding_rs::Encoding::for_label)
            .filter(|encoding| encoding.is_single_byte() && !bytes.is_ascii());
        let encoding = match (legacy, std::str::from_utf8(bytes)) {
            (Some(encoding), _) => encoding,
            (None, Ok(text)) => return Self { text: text.into(), file, added: Vec::new() },
            (None, Err(error)) => {
                let span = Span::new(file, error.valid_up_to()..error.valid_up_to() + 1);
                findings.push(
                    malformed(span, "this character is not UTF-8".into())
                        .help("save the map as UTF-8, or declare `encoding=\"ISO-8859-1\"`"),
                );
                encoding_rs::WINDOWS_1252
            }
        };
        let text = encoding.decode_without_bom_handling(bytes).0;
        let added = (0..text.len()).filter(|&offset| !text.is_char_boundary(offset)).collect();
        Self { text, file, added }
    }

    /// Puts a `Field` round everything from the file's offset `start` on.
    pub(super) fn wrap_in_field(&mut self, start: usize) {
        let start = self.added.iter().fold(start, |at, &added| at + usize::from(added <= at));
        self.insert(start, "<Field>");
        self.insert(self.text.len(), "</Field>");
    }

    fn insert(&mut self, at: usize, markup: &str) {
        self.text.to_mut().insert_str(at, markup);
        let index = self.added.partition_point(|&added| added < at);
        self.added[index..].iter_mut().for_each(|added| *added += markup.len());
        self.added.splice(index..index, at..at + markup.len());
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        let in_file = |offset| offset - self.added.partition_point(|&added| added < offset);
        Span::new(self.file, in_file(range.start)..in_file(range.end))
    }

    /// Parses the text. The parser has no way to open a DTD or an external entity.
    /// `left_open` is the opening tag to blame if a closing tag does not match.
    pub(super) fn parse(
        &self,
        left_open: Option<Span>,
    ) -> Result<roxmltree::Document<'_>, Box<Diagnostic>> {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        roxmltree::Document::parse_with_options(&self.text, options)
            .map_err(|error| Box::new(self.explain(&error, left_open)))
    }

    fn explain(&self, error: &roxmltree::Error, left_open: Option<Span>) -> Diagnostic {
        use roxmltree::Error;
        let position = error.pos();
        let rows = self.text.split_inclusive('\n').take(position.row.saturating_sub(1) as usize);
        let row_start: usize = rows.map(str::len).sum();
        let column =
            self.text[row_start..].char_indices().nth(position.col.saturating_sub(1) as usize);
        let end = self.text.trim_end().len();
        let range =
            column.map_or(end..end, |(at, it)| row_start + at..row_start + at + it.len_utf8());
        let finding = |message| malformed(self.span(range.clone()), message);
        match error {
            Error::NoRootNode => finding("this file holds no map".into()),
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                malformed(self.span(end..end), "the file ends before its tags are closed".into())
            }
            Error::UnexpectedCloseTag(open, ..) => {
                let finding = finding(format!("{} is still open here", quote(open)))
                    .help("close it first, or end its tag with `/>`; names must match in case");
                left_open.into_iter().fold(finding, |it, span| it.related(span, "it opens here"))
            }
            Error::UnknownEntityReference(name, _) => {
                finding(format!("there is no entity {} in this file", quote(name)))
                    .help("write `&amp;` for `&`; trigc never opens a DTD or an external entity")
            }
            _ if self.text[range.start..].starts_with("...") => {
                finding("`...` stands where attributes should".into())
                    .help("write the spawn's `x`, `y` and direction in its place")
            }
            _ => {
                let reason = error.to_string().replace(&format!(" at {position}"), "");
                finding(format!("this is not well-formed XML: {reason}"))
            }
        }
    }
}

fn malformed(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(rules::MALFORMED_XML, span, message).label(rules::REFUSED)
}

fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let (declaration, _) = bytes.strip_prefix(b"<?xml")?.split_once_str("?>")?;
    let (_, value) = declaration.split_once_str("encoding")?;
    value.split(|byte| b"\"'".contains(byte)).nth(1)
}
