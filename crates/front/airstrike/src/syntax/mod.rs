//! Reads a level. A faulty line is reported and left out, as the game leaves it out.

mod arguments;
mod command;
mod line;
mod tree;
mod value;

use bstr::ByteSlice;
use trigc_diagnostics::{
    Diagnostic, FILE_TOO_LARGE, FileId, Findings, Fix, Line, Safety, Span, lines,
};

pub(crate) use self::arguments::Value;
use self::line::Words;
pub(crate) use self::tree::*;
use crate::{rules, vocabulary};

/// The game reads a line into a buffer of this many bytes, line end included.
const GAME_LINE_BYTES: usize = 1023;
const GAME_LINE_WORDS: usize = 31;
/// More folds than the game's longest line could take.
const MOST_FOLDS: usize = 32;
/// In a whole level, where each target counts as one. The largest real level has about 200.
const MOST_WORDS: usize = 500_000;
const NO_BREAK_SPACE: &str = "\u{a0}";

/// Gives `None` for a level that is past the limit on its size.
pub(crate) fn parse<'a>(
    file: FileId,
    bytes: &'a [u8],
    findings: &mut Findings,
) -> Option<Level<'a>> {
    let (mut level, mut size) = (Level { start: Span::new(file, 0..0), ..Level::default() }, 0);
    let mut lines = lines(file, bytes).peekable();
    while let Some(first) = lines.next().filter(|_| !findings.is_full(file)) {
        let (mut span, mut folds) = (first.span, Vec::new());
        let mut words = line::split(first.bytes, span);
        while folds.len() < MOST_FOLDS {
            let cut_short = bytes[span.range()].ends_with(b" ") && is_incomplete(&words);
            let Some(next) = lines.next_if(|next| cut_short && continues(&words, next)) else {
                break;
            };
            folds.push((span, next));
            span = span.to(next.span);
            words = line::split(&bytes[span.range()], span);
        }
        size += words.words.iter().map(|word| word.value.split_str(",").count()).sum::<usize>();
        if size > MOST_WORDS {
            let message = format!("this level has more than the limit of {MOST_WORDS} words");
            let finding = Diagnostic::new(FILE_TOO_LARGE, level.start, message);
            findings.push(finding.label("trigc reads no further"));
            return None;
        }
        level.comments.extend(words.comment.map(|it| it.slice(1..usize::MAX)));
        let mut found = Findings::default();
        found.extend(beyond_the_game(span, &words));
        let statement = match words.open_quote {
            Some(quote) => {
                found.push(unterminated(quote, &bytes[quote.range()]));
                None
            }
            None => read_command(&words.words, &mut found),
        };
        // Lines that do not make one faultless command may be two separate mistakes.
        let found: Vec<_> = found.into_iter().collect();
        let safety = if found.is_empty() { Safety::Safe } else { Safety::Unsafe };
        findings.extend(folds.iter().map(|&(first, next)| folded_line(first, next, bytes, safety)));
        findings.extend(found);
        match statement {
            Some(statement) => {
                let lost = arguments::detached_values(statement.signature, &words.words);
                lost.for_each(|value| level.skip(std::slice::from_ref(value)));
                level.statements.push(statement);
            }
            None => level.skip(&words.words),
        }
    }
    Some(level)
}

/// Whether most lines that say anything start with a command, for a file whose name does not show it.
pub(crate) fn looks_like_a_level(bytes: &[u8]) -> bool {
    let first_words = lines(FileId::default(), bytes).take(200).filter_map(first_word);
    let (commands, others): (Vec<_>, Vec<_>) = first_words.partition(|word| is_command(word));
    commands.len() > others.len()
}

impl<'a> Level<'a> {
    pub(crate) fn skip(&mut self, words: &[Word<'a>]) {
        self.skipped_words.extend(words.iter().flat_map(|word| line::pieces(word, b",=")));
    }
}

/// Where a line that cannot be read has a no-break space, that is the cause, and it cannot be seen.
fn read_command<'a>(words: &[Word<'a>], findings: &mut Findings) -> Option<Statement<'a>> {
    let mut found = Findings::default();
    let statement = command::read(words, &mut found);
    let is_bare = |word: &&Word| word.value.len() == word.span.range().len();
    let mut spaces = words.iter().filter(is_bare).flat_map(|word| {
        let starts = word.value.find_iter(NO_BREAK_SPACE);
        starts.map(|start| word.span.slice(start..start + NO_BREAK_SPACE.len()))
    });
    match statement.is_none().then(|| spaces.next()).flatten() {
        Some(first) => {
            let fix =
                spaces.fold(Fix::replace(Safety::Unsafe, first, " "), |fix, it| fix.and(it, " "));
            let finding =
                Diagnostic::new(rules::UNKNOWN_COMMAND, first, "this is a no-break space");
            let finding = finding.label("the game takes it for part of a word, and skips the line");
            findings.push(finding.help("type an ordinary space").fix(fix));
        }
        None => findings.extend(found),
    }
    statement
}

fn is_incomplete(words: &Words) -> bool {
    words.open_quote.is_some() || (words.comment.is_none() && command::lacks_words(&words.words))
}

fn continues(words: &Words, next: &Line) -> bool {
    match first_word(*next) {
        Some(word) => !is_command(word),
        None => words.open_quote.is_some() && next.bytes.contains(&b'"'),
    }
}

fn first_word(line: Line<'_>) -> Option<&[u8]> {
    let word = line.trimmed().bytes.split(u8::is_ascii_whitespace).next()?;
    (!word.is_empty() && !word.starts_with(b"#")).then_some(word)
}

fn is_command(word: &[u8]) -> bool {
    vocabulary::command_words().any(|command| command.as_bytes() == word)
}

fn folded_line(first: Span, next: Line, bytes: &[u8], safety: Safety) -> Diagnostic {
    let end = first.slice(0..bytes[first.range()].trim_ascii_end().len()).after();
    let gap = end.to(next.trimmed().span.before());
    Diagnostic::new(rules::FOLDED_LINE, first, "this command is folded over two lines")
        .label("the game skips both halves")
        .related(next.span, "it goes on here")
        .help("join the two lines")
        .fix(Fix::replace(safety, gap, " "))
}

fn unterminated(quote: Span, text: &[u8]) -> Diagnostic {
    let end = quote.slice(0..text.trim_ascii_end().len()).after();
    Diagnostic::new(rules::UNCLOSED_STRING, quote, "this quote is never closed")
        .label("the game drops the line without a word")
        .help("add `\"` at the end; write `\\n` for a line break")
        .fix(Fix::replace(Safety::Unsafe, end, "\""))
}

fn beyond_the_game(span: Span, words: &Words) -> Option<Diagnostic> {
    let finding = |span, message: String| Diagnostic::new(rules::LINE_BEYOND_GAME, span, message);
    if let Some(word) = words.words.get(GAME_LINE_WORDS) {
        let message = format!("this line has more than {GAME_LINE_WORDS} words");
        return Some(finding(word.span, message).label("the game reads no further"));
    }
    (span.range().len() >= GAME_LINE_BYTES).then(|| {
        let message = format!("this line is longer than {} bytes", GAME_LINE_BYTES - 1);
        finding(span, message).label("the game runs the rest as another command")
    })
}
