//! Plain text, or Markdown in which a script's text cannot become a link, an image or HTML.

use lsp_types::{MarkupContent, MarkupKind};
use trigc_diagnostics::printable;
use trigc_ir::TermDoc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Plain,
    Markdown,
}

impl Markup {
    /// Parts that this markup made, one below the other.
    pub(crate) fn content(self, parts: &[String]) -> MarkupContent {
        let (kind, rule) = match self {
            Self::Plain => (MarkupKind::PlainText, "\n\n"),
            Self::Markdown => (MarkupKind::Markdown, "\n\n---\n\n"),
        };
        let whole = parts.join(rule);
        MarkupContent { kind, value: Vec::from_iter(whole.split('\n').map(printable)).join("\n") }
    }

    pub(crate) fn term(self, term: &TermDoc) -> String {
        format!("{}\n{}", self.block(&term.signature), self.prose(&term.doc))
    }

    pub(crate) fn block(self, text: &str) -> String {
        if self == Self::Plain { text.to_owned() } else { block(text) }
    }

    pub(crate) fn prose(self, text: &str) -> String {
        if self == Self::Plain { text.to_owned() } else { prose(text) }
    }
}

fn block(text: &str) -> String {
    let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

/// Keeps words in backquotes as code, and makes every other mark literal.
fn prose(text: &str) -> String {
    let pieces: Vec<_> = text.split('`').collect();
    let mut result = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_closed = index + 1 < pieces.len() && !result.ends_with('`');
        if index % 2 == 1 && is_closed && !piece.is_empty() && !piece.contains(['\n', '\r']) {
            result += &format!("`{piece}`");
            continue;
        }
        for character in piece.chars() {
            match character {
                '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '&' | '~' | '|' => {
                    result.extend(['\\', character])
                }
                '\n' => result += "  \n",
                _ => result.push(character),
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_stay_text() {
        assert_eq!(prose("a `<b>` ![c](d) <i> `e"), r"a `<b>` !\[c\](d) \<i\> e");
        assert_eq!(block("```\n<b>"), "````text\n```\n<b>\n````");
    }
}
