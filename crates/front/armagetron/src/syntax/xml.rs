//! The text that the XML parser reads, and the way back from its offsets to the file's.

use std::borrow::Cow;
use std::ops::Range;
use std::str::Utf8Chunk;

use trigc_diagnostics::{
    Charset, Diagnostic, Encoding, FileId, Findings, Source, Span, declared_label, quote,
};

use crate::rules;

pub(super) struct Xml<'a> {
    pub text: Cow<'a, str>,
    file: FileId,
    /// The offsets, in order, of the bytes of `text` that the file does not have.
    added: Vec<usize>,
}

impl<'a> Xml<'a> {
    /// The first `length` bytes of a file, which is in UTF-8 by now unless it is malformed.
    pub(super) fn decode(
        file: FileId,
        source: &'a Source,
        length: usize,
        findings: &mut Findings,
    ) -> Self {
        let bytes = &source.bytes()[..length];
        if source.encoding == Encoding::Plain {
            findings.extend(misdeclared(file, source.bytes(), length));
        }
        let text = str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            // Every byte keeps its place, so that the rest can be checked.
            let kept =
                |chunk: Utf8Chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len());
            <[u8]>::utf8_chunks(bytes).map(kept).collect::<String>().into()
        });
        Self { text, file, added: Vec::new() }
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

/// Why a file with no byte-order mark could not be decoded, if its first `length` bytes show that.
fn misdeclared(file: FileId, bytes: &[u8], length: usize) -> Option<Diagnostic> {
    let label = declared_label(bytes);
    let name = label.clone().map_or("UTF-8".into(), |it| String::from_utf8_lossy(&bytes[it]));
    let bytes = &bytes[..length];
    let Ok(charset) = name.parse::<Charset>() else {
        let lower = name.to_ascii_lowercase();
        // The game's parser may know more code pages than we do, and ASCII is the same in them.
        let is_code_page = ["cp", "ibm", "windows-", "iso", "mac", "euc", "tis", "utf-7"]
            .iter()
            .any(|family| lower.starts_with(family));
        let message = match ["utf-16", "utf-32", "ucs"].iter().any(|it| lower.starts_with(it)) {
            true => format!("this map declares {}, but is not saved so", quote(&*name)),
            false if is_code_page && bytes.is_ascii() => return None,
            false => format!("{} is not a known encoding", quote(&*name)),
        };
        let finding = malformed(Span::new(file, label?), message);
        return Some(finding.help("save the map as UTF-8, and declare `encoding=\"UTF-8\"`"));
    };
    let at = Some(charset.valid_up_to(bytes)).filter(|&at| at < length)?;
    let finding = malformed(Span::new(file, at..at + 1), format!("this character is not {name}"));
    Some(
        finding.help(
            "save the map as UTF-8, or declare its encoding, as in `encoding=\"ISO-8859-1\"`",
        ),
    )
}
