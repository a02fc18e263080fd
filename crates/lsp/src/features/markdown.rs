//! Markdown in which a script's text cannot become a link, an image or HTML.

use lsp_types::{MarkupContent, MarkupKind};
use trigc_ir::TermDoc;

pub(super) fn content(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub(super) fn term(term: &TermDoc) -> String {
    format!("{}\n{}", block(&term.signature), prose(&term.doc))
}

pub(super) fn block(text: &str) -> String {
    let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

/// Keeps words in backquotes as code, and makes every other mark literal.
pub(super) fn prose(text: &str) -> String {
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
