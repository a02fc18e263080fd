//! Scripts with their expected findings marked in place.

use trigc_diagnostics::{Diagnostic, FileId, Sources, lines, text};
use trigc_driver::Compilation;

pub(crate) struct Fixture {
    /// Names and bytes, without the marks. Never empty.
    pub files: Vec<(String, Vec<u8>)>,
    marks: Vec<Mark>,
}

struct Mark {
    file: String,
    line: u32,
    column: u32,
    /// In characters.
    width: u32,
    severity: Option<String>,
    rule: String,
}

impl Fixture {
    pub(crate) fn parse(first_name: &str, bytes: &[u8]) -> Self {
        let (mut files, mut marks) = (Vec::new(), Vec::new());
        let (mut name, mut content, mut line_count) = (first_name.to_owned(), Vec::new(), 0);
        for line in lines(FileId::default(), bytes) {
            let trimmed = text(line.trimmed().bytes);
            if let Some(next_name) = trimmed.strip_prefix("//- ") {
                if !(files.is_empty() && name == first_name && content.trim_ascii().is_empty()) {
                    files.push((name, content));
                }
                (name, content, line_count) = (next_name.trim().to_owned(), Vec::new(), 0);
            } else if trimmed.starts_with('^') {
                marks.push(Mark::parse(&name, line_count, &text(line.bytes)));
            } else {
                content.extend_from_slice(&bytes[line.whole().range()]);
                line_count += 1;
            }
        }
        files.push((name, content));
        Self { files, marks }
    }

    #[track_caller]
    pub(crate) fn assert_marks(&self, compilation: &Compilation) {
        let sources = &compilation.sources;
        let mut unmarked: Vec<_> = compilation.findings.iter().collect();
        let mut problems = Vec::new();
        for mark in &self.marks {
            match unmarked.iter().position(|finding| mark.matches(sources, finding)) {
                Some(index) => _ = unmarked.remove(index),
                None => problems.push(format!("not found: {mark}")),
            }
        }
        let unexpected = |finding| format!("not marked: {}", Mark::of(sources, finding));
        problems.extend(unmarked.into_iter().map(unexpected));
        assert!(problems.is_empty(), "{}\n\n{}", problems.join("\n"), crate::render(compilation));
    }
}

impl Mark {
    fn parse(file: &str, line: u32, row: &str) -> Self {
        let carets = row.trim_start();
        let words = carets.trim_start_matches('^');
        let (severity, rule) = words.split_once(':').map_or((None, words), |(a, b)| (Some(a), b));
        Self {
            file: file.to_owned(),
            line,
            column: (row.len() - carets.len()) as u32 + 1,
            width: (carets.len() - words.len()) as u32,
            severity: severity.map(|word| word.trim().to_owned()),
            rule: rule.trim().to_owned(),
        }
    }

    fn of(sources: &Sources, finding: &Diagnostic) -> Self {
        let source = &sources[finding.span.file];
        let start = source.position(finding.span.start);
        let (line_start, row) = source.line(start.line).unwrap_or_default();
        let end = source.position(finding.span.end.min(line_start + row.len() as u32));
        Self {
            file: source.name.clone(),
            line: start.line,
            column: start.column,
            width: end.column.saturating_sub(start.column),
            severity: Some(finding.severity.name().to_owned()),
            rule: finding.rule.name.to_owned(),
        }
    }

    fn matches(&self, sources: &Sources, finding: &Diagnostic) -> bool {
        let found = Self::of(sources, finding);
        (&self.file, self.line, self.column) == (&found.file, found.line, found.column)
            && self.rule == found.rule
            && (self.width == 1 || self.width == found.width)
            && (self.severity.is_none() || self.severity == found.severity)
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { file, line, column, width, severity, rule } = self;
        let severity = severity.as_deref().unwrap_or("finding");
        write!(out, "{severity} {rule} at {file}:{line}:{column}, {width} wide")
    }
}
