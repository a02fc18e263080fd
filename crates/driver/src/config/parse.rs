//! The settings of `trigc.toml`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::Utf8Chunk;

use bstr::ByteSlice;
use toml::de::DeTable;
use trigc_diagnostics::{Charset, Diagnostic, Findings, Severity, Source, Spanned, quote};

use super::reader::{BACKSLASHES, Reader, Value, items, span};
use super::{Allow, Config, Levels};
use crate::dialects::{dialect_names, target_among, target_names};
use crate::rules::BAD_CONFIG;
use crate::{Disk, FRONTENDS, known_rules};

pub(super) const SETTINGS: &[&str] = &[
    "inputs",
    "exclude",
    "references",
    "vocabulary",
    "dialect",
    "targets",
    "encoding",
    "baseline",
    "lenient",
    "deny-warnings",
    "rules",
    "overrides",
    "allow",
];

const LEVELS: [(&str, Option<Severity>); 4] = [
    ("error", Some(Severity::Error)),
    ("warning", Some(Severity::Warning)),
    ("note", Some(Severity::Note)),
    ("off", None),
];

pub(super) fn parse(disk: &Disk, path: &Path, source: &Source) -> Result<Config, Vec<Diagnostic>> {
    let text = as_utf8(source.bytes());
    let document = document(&text, source).map_err(|mistake| vec![*mistake])?;
    let folder = path.parent().unwrap_or(path);
    let mut reader = Reader { disk, source, folder, mistakes: Findings::default() };
    let mut config = Config {
        path: path.to_owned(),
        folder: folder.to_owned(),
        source: source.clone(),
        inputs: vec![folder.to_owned()],
        references: Vec::new(),
        vocabularies: Vec::new(),
        dialect: None,
        targets: Vec::new(),
        encoding: None,
        baseline: None,
        lenient: false,
        deny_warnings: false,
        exclude: None,
        levels: Vec::new(),
        allows: Vec::new(),
    };
    for (key, value) in reader.entries(&document, "setting", SETTINGS) {
        reader.setting(&mut config, key, value);
    }
    let mut mistakes = Vec::from_iter(reader.mistakes);
    mistakes.sort_by_key(|mistake| mistake.span);
    if mistakes.is_empty() { Ok(config) } else { Err(mistakes) }
}

/// TOML is UTF-8 and has no line ends of CR alone, but neither those nor a comment in a legacy
/// encoding harm anything. Every byte keeps its place.
fn as_utf8(bytes: &[u8]) -> String {
    let repaired = |chunk: Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
    let text: String = bytes.utf8_chunks().map(repaired).collect();
    if text.contains('\n') { text } else { text.replace('\r', "\n") }
}

fn document<'a>(text: &'a str, source: &Source) -> Result<DeTable<'a>, Box<Diagnostic>> {
    let table = DeTable::parse(text).map_err(|error| {
        let at = span(error.span().unwrap_or_default());
        let message = format!("this is not valid TOML: {}", error.message());
        let mistake = Diagnostic::new(BAD_CONFIG, at, message);
        match source.line(source.line_number(at.start)) {
            Some((_, line)) if line.contains(&b'\\') => mistake.help(BACKSLASHES),
            Some((_, line)) if line.contains_str("\u{a0}") => mistake
                .help("this line has a no-break space, as web pages do; type its spaces again"),
            Some((_, line)) if ["“", "”", "‘", "’"].iter().any(|it| line.contains_str(it)) => {
                mistake.help("this line has curly quotes; type straight ones")
            }
            _ => mistake,
        }
    })?;
    Ok(table.into_inner())
}

impl Reader<'_> {
    fn setting<'v>(&mut self, config: &mut Config, key: &str, value: &'v Value<'v>) {
        match key {
            "inputs" => config.inputs = self.inputs(value),
            "exclude" => config.exclude = self.patterns(value),
            "references" => config.references = self.existing_paths(value),
            "vocabulary" => {
                for (dialect, paths) in self.settings(value, "dialect", &dialect_names()) {
                    let paths = self.existing_paths(paths);
                    config.vocabularies.extend(paths.into_iter().map(|path| (dialect, path)));
                }
            }
            "dialect" => {
                let word = self.text(value);
                config.dialect = word.and_then(|it| self.choice("dialect", it, &dialect_names()));
            }
            "targets" => config.targets = self.targets(value),
            "encoding" => config.encoding = self.charset(value),
            "baseline" => config.baseline = self.text(value).map(|text| self.path(text.value)),
            "lenient" => config.lenient = self.flag(value),
            "deny-warnings" => config.deny_warnings = self.flag(value),
            "rules" => config.levels.insert(0, Levels { paths: None, rules: self.levels(value) }),
            "overrides" => config.levels.extend(items(value).iter().map(|it| self.overridden(it))),
            _ => config.allows.extend(items(value).iter().map(|item| self.allow(item))),
        }
    }

    fn inputs(&mut self, value: &Value) -> Vec<PathBuf> {
        if items(value).is_empty() {
            self.mistake(span(value.span()), "`inputs` is empty", "`[\".\"]` is the whole folder");
        }
        self.existing_paths(value)
    }

    fn charset(&mut self, value: &Value) -> Option<Charset> {
        let Spanned { value: label, span } = self.text(value)?;
        let message = format!("{} is not an encoding that trigc can use", quote(label));
        label.parse().map_err(|advice: &str| self.mistake(span, message, advice)).ok()
    }

    fn targets(&mut self, value: &Value) -> Vec<String> {
        let names = self.names(value, "target", &target_names());
        let names: Vec<_> = names.into_iter().map(String::from).collect();
        for error in FRONTENDS.iter().filter_map(|&dialect| target_among(dialect, &names).err()) {
            self.mistake(span(value.span()), error.to_string(), "remove one of the two");
        }
        names
    }

    fn levels<'v>(&mut self, value: &'v Value<'v>) -> HashMap<&'static str, Option<Severity>> {
        let entries = self.settings(value, "rule", known_rules());
        let level = |(rule, value)| {
            let word = self.text(value)?;
            let name = self.choice("level", word, &LEVELS.map(|(name, _)| name))?;
            LEVELS.into_iter().find(|&(level, _)| level == name).map(|(_, level)| (rule, level))
        };
        entries.into_iter().filter_map(level).collect()
    }

    fn overridden<'v>(&mut self, item: &'v Value<'v>) -> Levels {
        let mut levels = Levels { paths: None, rules: HashMap::new() };
        for (key, value) in self.section(item, &["paths", "rules"], &[]) {
            match key {
                "paths" => levels.paths = self.patterns(value),
                _ => levels.rules = self.levels(value),
            }
        }
        levels
    }

    fn allow<'v>(&mut self, item: &'v Value<'v>) -> Allow {
        let mut allow = Allow { paths: None, rules: Vec::new(), triggers: Vec::new() };
        for (key, value) in self.section(item, &["rules", "triggers"], &["paths", "reason"]) {
            match key {
                "rules" => allow.rules = self.names(value, "rule", known_rules()),
                "triggers" => {
                    let owned = |key: Spanned<&str>| key.map(String::from);
                    allow.triggers = self.texts(value).into_iter().map(owned).collect();
                }
                "paths" => allow.paths = self.patterns(value),
                _ => _ = self.prose(value),
            }
        }
        allow
    }

    /// The entries of a `[[section]]`.
    fn section<'v>(
        &mut self,
        item: &'v Value<'v>,
        required: &[&'static str],
        optional: &[&'static str],
    ) -> Vec<(&'static str, &'v Value<'v>)> {
        let mistakes = self.mistakes.as_slice().len();
        let entries = self.settings(item, "setting", &[required, optional].concat());
        let missing = required.iter().find(|&key| entries.iter().all(|entry| entry.0 != *key));
        // A misspelt key has been reported already.
        if let Some(key) = missing.filter(|_| self.mistakes.as_slice().len() == mistakes) {
            let help = format!("it needs `{}`", required.join("` and `"));
            self.mistake(span(item.span()), format!("this section has no `{key}`"), help);
        }
        entries
    }

    fn settings<'v>(
        &mut self,
        value: &'v Value<'v>,
        noun: &str,
        known: &[&'static str],
    ) -> Vec<(&'static str, &'v Value<'v>)> {
        self.table(value).map(|table| self.entries(table, noun, known)).unwrap_or_default()
    }

    fn names(&mut self, value: &Value, noun: &str, known: &[&'static str]) -> Vec<&'static str> {
        self.texts(value).into_iter().filter_map(|word| self.choice(noun, word, known)).collect()
    }
}
