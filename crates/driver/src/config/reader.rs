//! Takes typed values out of TOML, noting each mistake with its span and going on.

use std::ops::Range;
use std::path::{Path, PathBuf};

use ignore::gitignore::GitignoreBuilder;
use toml::de::{DeTable, DeValue};
use trigc_diagnostics::{Diagnostic, FileId, Findings, Source, Span, Spanned, quote, suggest};

use super::Patterns;
use crate::Disk;
use crate::error::advice;
use crate::rules::BAD_CONFIG;

pub(super) type Value<'a> = toml::Spanned<DeValue<'a>>;

pub(super) const BACKSLASHES: &str =
    "a `\\` in double quotes starts an escape; write a path with `/`, or in single quotes";

pub(super) struct Reader<'a> {
    pub disk: &'a Disk,
    pub source: &'a Source,
    /// Where relative paths start.
    pub folder: &'a Path,
    pub mistakes: Findings,
}

pub(super) fn span(range: Range<usize>) -> Span {
    Span::new(FileId(0), range)
}

impl Reader<'_> {
    pub(super) fn mistake(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.mistakes.push(Diagnostic::new(BAD_CONFIG, span, message).help(help));
    }

    /// The one of `known` that `word` names.
    pub(super) fn choice(
        &mut self,
        noun: &str,
        word: Spanned<&str>,
        known: &[&'static str],
    ) -> Option<&'static str> {
        let found = known.iter().find(|name| name.eq_ignore_ascii_case(word.value));
        if found.is_none() {
            let message = format!("there is no {noun} named {}", quote(word.value));
            self.mistake(word.span, message, advice(word.value, known));
        }
        found.copied()
    }

    /// The entries of a table whose keys are among `known`.
    pub(super) fn entries<'v>(
        &mut self,
        table: &'v DeTable<'v>,
        noun: &str,
        known: &[&'static str],
    ) -> Vec<(&'static str, &'v Value<'v>)> {
        let entry = |(key, value): (&toml::Spanned<toml::de::DeString>, _)| {
            let key = Spanned::new(key.get_ref().as_ref(), span(key.span()));
            Some((self.choice(noun, key, known)?, value))
        };
        table.iter().filter_map(entry).collect()
    }

    fn expect<T>(
        &mut self,
        value: &Value,
        found: Option<T>,
        wanted: &str,
        like: &str,
    ) -> Option<T> {
        if found.is_none() {
            let message = format!("this {} should be {wanted}", value.get_ref().type_str());
            self.mistake(span(value.span()), message, format!("write it like {like}"));
        }
        found
    }

    pub(super) fn table<'v>(&mut self, value: &'v Value<'v>) -> Option<&'v DeTable<'v>> {
        self.expect(value, value.get_ref().as_table(), "a table", "`{ name = \"value\" }`")
    }

    pub(super) fn flag(&mut self, value: &Value) -> bool {
        let flag = value.get_ref().as_bool();
        self.expect(value, flag, "true or false", "`true`, without quotes").unwrap_or_default()
    }

    /// A name or a path, in which every character counts.
    pub(super) fn text<'v>(&mut self, value: &'v Value) -> Option<Spanned<&'v str>> {
        let text = self.prose(value)?;
        let (message, help) = match str::from_utf8(&self.source.bytes()[value.span()]) {
            Err(_) => ("this text is not in UTF-8, which TOML requires", "save the file as UTF-8"),
            Ok(written) if written.contains('\\') && text.value.contains(char::is_control) => {
                ("this text holds a control character", BACKSLASHES)
            }
            Ok(_) => return Some(text),
        };
        self.mistake(text.span, message, help);
        None
    }

    pub(super) fn prose<'v>(&mut self, value: &'v Value) -> Option<Spanned<&'v str>> {
        let text = self.expect(value, value.get_ref().as_str(), "text", "`\"this\"`, in quotes")?;
        Some(Spanned::new(text, span(value.span())))
    }

    pub(super) fn texts<'v>(&mut self, value: &'v Value) -> Vec<Spanned<&'v str>> {
        items(value).iter().filter_map(|item| self.text(item)).collect()
    }

    pub(super) fn path(&self, text: &str) -> PathBuf {
        self.disk.resolve(self.folder, text)
    }

    pub(super) fn existing_paths(&mut self, value: &Value) -> Vec<PathBuf> {
        self.texts(value).into_iter().map(|text| self.existing_path(text)).collect()
    }

    fn existing_path(&mut self, text: Spanned<&str>) -> PathBuf {
        let path = self.path(text.value);
        if let Err(cause) = self.disk.kind(&path) {
            let beside = path.parent().and_then(|folder| self.disk.list(folder).ok());
            let names = beside.iter().flatten().map(|(name, _)| name.as_encoded_bytes());
            let wanted = path.file_name().unwrap_or_default().as_encoded_bytes();
            let help = match suggest::nearest(wanted, names) {
                Some(nearest) => format!("did you mean {}?", quote(nearest)),
                None => {
                    "give a file or a folder, not a pattern, from the folder of this file".into()
                }
            };
            self.mistake(text.span, format!("cannot read {}: {cause}", quote(text.value)), help);
        }
        path
    }

    pub(super) fn patterns(&mut self, value: &Value) -> Option<Patterns> {
        const HELP: &str = "patterns are written as in `.gitignore`, such as `old/**`";
        let mut builder = GitignoreBuilder::new(self.folder);
        builder.allow_unclosed_class(false);
        // Windows pays no heed to case, so a file's name may change it unnoticed.
        builder.case_insensitive(true).ok()?;
        for pattern in self.texts(value) {
            let line = pattern.value.replace('\\', "/");
            let line = line.strip_prefix("./").map_or(line.clone(), |rest| format!("/{rest}"));
            if let Err(cause) = builder.add_line(None, &line) {
                self.mistake(pattern.span, cause.to_string(), HELP);
            }
        }
        let built = builder.build().map(Patterns);
        built.map_err(|cause| self.mistake(span(value.span()), cause.to_string(), HELP)).ok()
    }
}

/// The items of a list. One value stands for a list of one.
pub(super) fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}
