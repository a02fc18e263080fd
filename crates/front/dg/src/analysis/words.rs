//! The words of a command line before substitution.

use trigc_dg_text::{Piece, Range, value};

use crate::vocabulary::Vocabulary;

/// One word, or for some arguments the rest of the line.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) range: Range,
    /// Whether it has no reference in it.
    pub(crate) is_literal: bool,
}

/// Splits at the spaces outside references, and only as far as it is asked, since most of a line is
/// prose. An alias ends its word, because it brings a space along.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) line: &'a [u8],
    /// Those that have not been passed.
    pub(super) pieces: &'a [Piece],
    /// Where the last word ended.
    pub(super) at: usize,
    pub(super) vocabulary: &'a Vocabulary,
}

impl Words<'_> {
    /// All that is left, from its first word to its last.
    pub(super) fn rest(mut self) -> Option<Word> {
        let mut rest = self.next()?;
        for piece in self.pieces {
            let Word { range, is_literal } = self.remains(piece);
            let last =
                self.line[range.clone()].iter().rposition(|&it| !is_literal || !separates(it));
            rest.range.end = last.map_or(rest.range.end, |last| range.start + last + 1);
            rest.is_literal &= is_literal;
        }
        Some(rest)
    }

    /// What has not been passed of a piece, spaces and all.
    fn remains(&self, piece: &Piece) -> Word {
        let (range, is_literal) = match piece {
            Piece::Reference(reference) => (reference.range.clone(), false),
            // This is the second half of a `%%`.
            Piece::Literal(it) if self.line[it.start] == b'%' => (it.start - 1..it.end, false),
            Piece::Literal(it) => (it.start.max(self.at)..it.end, true),
        };
        Word { range, is_literal }
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        let mut word = None::<Word>;
        while let [piece, later @ ..] = self.pieces {
            let Word { mut range, is_literal } = self.remains(piece);
            let end = range.end;
            if is_literal {
                let find =
                    |from, wanted| (from..end).find(|&at| separates(self.line[at]) == wanted);
                let start =
                    if word.is_some() { Some(range.start) } else { find(range.start, false) };
                range.start = start.unwrap_or(end);
                range.end = find(range.start, true).unwrap_or(end);
            }
            self.at = range.end;
            match &mut word {
                _ if range.is_empty() => {}
                Some(word) => {
                    (word.range.end, word.is_literal) = (range.end, word.is_literal && is_literal)
                }
                None => word = Some(Word { range, is_literal }),
            }
            if self.at < end {
                break;
            }
            self.pieces = later;
            if matches!(piece, Piece::Reference(it)
                if it.steps.is_empty() && self.vocabulary.alias(&self.line[it.name.clone()]).is_some())
            {
                break;
            }
        }
        word
    }
}

fn separates(byte: u8) -> bool {
    byte <= b' ' && byte != b'\t' && value::is_space(byte)
}
