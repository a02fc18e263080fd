//! Lines that the engine takes for another keyword than was meant, since it compares prefixes.

use trigc_dg_text::Verb;
use trigc_dg_text::value::{starts_with, trim};
use trigc_diagnostics::{Diagnostic, Fix, Safety, Span};

use super::Context;
use crate::analysis::{Action, Parsed, is_typo};
use crate::rules;
use crate::syntax::{Keyword, LineKind};

/// What the author of a line meant, where the engine reads something else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    /// `else if x`, with the offset of `x`.
    ElseIf(usize),
    /// `else` and then something that is not a condition.
    ElseText,
    /// A keyword of this length, with no space after it.
    Unspaced(Keyword, usize),
    /// A command whose first letters are this keyword.
    Swallowed(&'static str),
    /// A typo for this keyword.
    Misspelt(Keyword, &'static str),
}

pub(super) fn slip(line: &Parsed<'_>) -> Option<Slip> {
    let (bytes, rest) = (line.bytes(), line.line.argument());
    let is_known = line.calls.first().is_some_and(|call| call.command().is_some());
    if line.line.kind == LineKind::Comment
        || (is_known && line.line.keyword.is_none() && line.verb() != Some(Verb::Halt))
    {
        return None;
    }
    let unspaced = [
        ("elseif", Keyword::ElseIf),
        ("if", Keyword::If),
        ("while", Keyword::While),
        ("switch", Keyword::Switch),
        ("case", Keyword::Case),
    ];
    for (word, keyword) in unspaced {
        let next = bytes.get(word.len());
        if starts_with(bytes, word.as_bytes())
            && next.is_none_or(|next| *next != b' ' && !next.is_ascii_alphabetic())
        {
            return Some(Slip::Unspaced(keyword, word.len()));
        }
    }
    let runs_on = rest.first().is_some_and(u8::is_ascii_alphabetic);
    let is_any =
        |words: &[&str]| words.iter().any(|word| trim(rest).eq_ignore_ascii_case(word.as_bytes()));
    match line.line.keyword {
        Some(Keyword::Else) if runs_on => Some(Slip::Swallowed("else")),
        Some(Keyword::Else) => match trim(rest) {
            [] | [b'*', ..] => None,
            text if starts_with(text, b"if")
                && text.get(2).is_none_or(|next| !next.is_ascii_alphabetic()) =>
            {
                Some(Slip::ElseIf(bytes.len() - rest.trim_ascii_start().len() + 2))
            }
            _ => Some(Slip::ElseText),
        },
        Some(Keyword::End) if runs_on && !is_any(&["if"]) => Some(Slip::Swallowed("end")),
        Some(Keyword::Break) if runs_on => Some(Slip::Swallowed("break")),
        Some(Keyword::Done) if runs_on => Some(Slip::Swallowed("done")),
        Some(Keyword::CaseWithoutSpace) => Some(Slip::Swallowed("case")),
        None if starts_with(bytes, b"halt")
            && bytes.get(4).is_some_and(u8::is_ascii_alphabetic) =>
        {
            Some(Slip::Swallowed("halt"))
        }
        None => misspelt(line),
        _ => None,
    }
}

/// Whether a line is a command, and not a keyword or a try at one.
pub(crate) fn is_plain_command(line: &Parsed<'_>) -> bool {
    line.line.keyword.is_none() && slip(line).is_none()
}

fn misspelt(line: &Parsed<'_>) -> Option<Slip> {
    const OPENING: [(Keyword, &str); 5] = [
        (Keyword::If, "if"),
        (Keyword::ElseIf, "elseif"),
        (Keyword::While, "while"),
        (Keyword::Switch, "switch"),
        (Keyword::Case, "case"),
    ];
    const ALONE: [(Keyword, &str); 5] = [
        (Keyword::Else, "else"),
        (Keyword::End, "end"),
        (Keyword::Done, "done"),
        (Keyword::Break, "break"),
        (Keyword::Default, "default"),
    ];
    let call = line.calls.first()?;
    let (word, rest) = (line.text(&call.head.range), trim(&line.bytes()[call.head.range.end..]));
    // `f` is short for `follow`, but nobody follows a comparison.
    let is_condition = || {
        matches!(rest, [b'(' | b'!', ..])
            || rest.starts_with(b"%") && rest.iter().any(|byte| b"=<>&|".contains(byte))
    };
    let keywords = match call.action {
        Action::Unknown if rest.is_empty() => &ALONE,
        Action::Unknown => &OPENING,
        Action::Player if is_condition() => &OPENING,
        _ => return None,
    };
    let &(keyword, spelt) = keywords.iter().find(|(_, spelt)| is_typo(word, spelt))?;
    Some(Slip::Misspelt(keyword, spelt))
}

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) -> bool {
    let first_word = || {
        let word = line.bytes().iter().take_while(|byte| !byte.is_ascii_whitespace());
        line.line.span().slice(0..word.count())
    };
    let finding = match slip(line) {
        None => return false,
        Some(Slip::ElseIf(end)) => {
            let span = line.span(&(0..end));
            let spelt = if line.bytes().get(end) == Some(&b' ') { "elseif" } else { "elseif " };
            Diagnostic::new(rules::ELSE_WITH_CONDITION, span, "`else if` is a plain `else`")
                .label("the condition is ignored, so this arm always runs and later ones never do")
                .help("write `elseif` as one word")
                .fix(Fix::replace(Safety::Unsafe, span, spelt))
        }
        Some(Slip::ElseText) => {
            let span = line.span(&line.trimmed(&(line.line.argument_start..line.bytes().len())));
            Diagnostic::new(
                rules::ELSE_WITH_CONDITION,
                span,
                format!("{} after `else` is ignored", cx.quote(span)),
            )
            .label("this is neither tested nor run")
            .help("write `elseif` for a condition, or put a command on the next line")
        }
        Some(Slip::Unspaced(keyword, length)) => unspaced(cx, line, keyword, length),
        Some(Slip::Swallowed(keyword)) => swallowed(cx, first_word(), keyword),
        Some(Slip::Misspelt(_, keyword)) => {
            let message = format!("{} is not a keyword", cx.quote(first_word()));
            Diagnostic::new(rules::UNKNOWN_COMMAND, first_word(), message)
                .label("it is tried as a command, and the block is not what it seems")
                .did_you_mean(Some(keyword))
        }
    };
    cx.report(finding)
}

pub(super) fn swallowed(cx: &Context<'_>, word: Span, keyword: &str) -> Diagnostic {
    Diagnostic::new(
        rules::COMMAND_READ_AS_KEYWORD,
        word,
        format!("{} is taken for `{keyword}`", cx.quote(word)),
    )
    .label("the game compares only the first letters of a line")
    .help(
        "to run it as a command, put it in a variable first: `set action ...`, and then `%action%`",
    )
}

fn unspaced(cx: &Context<'_>, line: &Parsed<'_>, keyword: Keyword, length: usize) -> Diagnostic {
    let (rule, label) = match keyword {
        Keyword::ElseIf => {
            (rules::ELSE_WITH_CONDITION, "this is a plain `else`, so its arm always runs")
        }
        Keyword::Case => (rules::KEYWORD_WITHOUT_SPACE, "this case is never chosen"),
        _ => (
            rules::KEYWORD_WITHOUT_SPACE,
            "this is not a keyword, so the lines under it always run",
        ),
    };
    let span = line.span(&(0..length));
    let Some(&next) = line.bytes().get(length) else {
        let finding =
            Diagnostic::new(rule, span, format!("{} has nothing after it", cx.quote(span)));
        return finding.label(label).help("add a space, and what is to be tested");
    };
    let gap = line.span(&(length..length + usize::from(next == b'\t')));
    let finding = Diagnostic::new(rule, span, format!("{} needs a space after it", cx.quote(span)));
    finding.label(label).help("add one space").fix(Fix::replace(Safety::Unsafe, gap, " "))
}
