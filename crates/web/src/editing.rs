//! Between a file's bytes and an editor's text. An edit changes only the bytes that it is about.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use similar::{Algorithm, capture_diff_slices};
use trigc_diagnostics::{Charset, FileId, Line, Source, bytes_of, lines};
use trigc_driver::{decode, encode, with_charset};

use crate::Workspace;
use crate::files::Key;

/// A source as it now is, and where it is kept.
pub(crate) struct Document {
    pub key: Key,
    pub source: Source,
}

impl Workspace {
    /// By its name in findings. A file that is in no archive needs no check to have been done.
    pub(crate) fn document(&self, name: &str) -> Result<Document> {
        let sources = self.checked.iter().flat_map(|it| it.compilation.sources.iter());
        let read = sources.map(|(_, source)| source).find(|source| source.name == name);
        let key = Key {
            path: read.map_or(name, Source::stored_name).to_owned(),
            member: read.and_then(|source| source.member.clone()),
        };
        let Some(stored) = self.files.get(&key) else {
            let source = read.with_context(|| format!("`{name}` is not among the files"))?;
            return Ok(Document { key, source: source.clone() });
        };
        let mut source = decode(name, stored)?;
        source.assume(read.map(Source::charset).or(self.settings.charset()?).unwrap_or_default());
        Ok(Document { key, source })
    }

    pub(crate) fn edit(&mut self, name: &str, text: &str) -> Result<()> {
        let document = self.document(name)?;
        let bytes = merge(&document.source, text)?;
        self.store(document, &bytes)
    }

    /// Gives a source other bytes.
    pub(crate) fn store(&mut self, Document { key, source }: Document, bytes: &[u8]) -> Result<()> {
        let is_lossless = |stored: &[u8]| stored == encode(source.encoding, source.bytes());
        ensure!(
            self.files.get(&key).is_none_or(is_lossless),
            "`{}` is damaged UTF-16, so saving it would change more than the edit",
            source.name
        );
        self.files.set(key, encode(source.encoding, bytes));
        Ok(())
    }
}

/// With LF for every line end, and an escape for each byte that is no character.
pub(crate) fn text(source: &Source) -> String {
    lines(FileId::default(), source.bytes()).map(|line| line_text(source, line)).collect()
}

fn line_text(source: &Source, line: Line) -> String {
    let end = if line.next > line.span.end { "\n" } else { "" };
    source.charset().decode(line.bytes).into_owned() + end
}

/// The bytes of `source` once its [`text`] has become `edited`.
fn merge(source: &Source, edited: &str) -> Result<Vec<u8>> {
    let old: Vec<_> = lines(FileId::default(), source.bytes()).collect();
    let old_texts: Vec<_> = old.iter().map(|&line| line_text(source, line)).collect();
    let old_texts: Vec<_> = old_texts.iter().map(String::as_str).collect();
    let new_texts: Vec<_> = edited.split_inclusive('\n').collect();
    let end_of = |line: &Line| &source.bytes()[line.span.end as usize..line.next as usize];
    let usual_end = old.first().map(end_of).filter(|it| !it.is_empty()).unwrap_or(b"\n");

    let mut bytes = Vec::with_capacity(source.bytes().len());
    for step in capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts) {
        let mut before = step.old_range();
        for &text in &new_texts[step.new_range()] {
            let partner = before.next();
            if let Some(same) = partner.filter(|&it| old_texts[it] == text) {
                bytes.extend(&source.bytes()[old[same].whole().range()]);
                continue;
            }
            let (body, partner) = (text.strip_suffix('\n'), partner.map(|it| &old[it]));
            let was = partner.map_or(&[][..], |line| line.bytes);
            bytes.extend(respell(source, was, body.unwrap_or(text))?);
            let end = partner.map(end_of).filter(|it| !it.is_empty()).unwrap_or(usual_end);
            bytes.extend(body.map_or(&[][..], |_| end));
        }
    }
    Ok(bytes)
}

/// A changed line. What it still starts and ends with keeps the bytes that it had, since some
/// charsets have two spellings for one character.
fn respell(source: &Source, old: &[u8], new: &str) -> Result<Vec<u8>> {
    /// Each try decodes the line, so a longer one is encoded afresh.
    const LONGEST_COMPARED: usize = 2048;
    let charset = source.charset();
    let old = if old.len() > LONGEST_COMPARED { &[] } else { old };
    let whole = charset.decode(old);
    let split = |at: usize| {
        let [start, end] = [&old[..at], &old[at..]].map(|part| charset.decode(part));
        (whole.strip_prefix(&*start) == Some(&end)).then_some((at, start, end))
    };
    let splits = || (0..=old.len()).filter_map(split);
    let (head, start, _) =
        splits().take_while(|it| new.starts_with(&*it.1)).last().unwrap_or_default();
    let rest = &new[start.len()..];
    let kept_end = splits().find(|it| it.0 >= head && rest.ends_with(&*it.2));
    let (tail, _, end) = kept_end.unwrap_or((old.len(), Cow::default(), Cow::default()));
    let middle = spell(source, charset, &rest[..rest.len() - end.len()])?;
    Ok([&old[..head], &middle, &old[tail..]].concat())
}

/// An escape stands for a byte only in a file that is shown with escapes.
fn spell(source: &Source, charset: Charset, text: &str) -> Result<Vec<u8>> {
    let stored_as = match source.encoding {
        trigc_diagnostics::Encoding::Declared(declared) => declared,
        _ => charset,
    };
    if let Some(character) = stored_as.lacks(text) {
        bail!(
            "`{character}` cannot be written in {}, so this edit was not taken",
            stored_as.label()
        );
    }
    Ok(match source.first_undecoded() {
        Some(_) => with_charset(charset, || bytes_of(text).into_owned()),
        None => charset.encode(text).into_owned(),
    })
}
