//! A phrase's pattern, and matching words against it.

use super::hole::Shape;
use crate::{Clock, Word};

/// Words that are spelt out, and holes that the author fills.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) text: &'static str,
    parts: Vec<Part>,
    holes: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    /// Spellings with `|` between them.
    Keyword(&'static str),
    Hole {
        index: usize,
        name: &'static str,
        shape: Shape,
        repeats: bool,
    },
    /// The next `length` parts may be left out. If they hold no hole, they fill a `bool`.
    Optional {
        length: usize,
        flag: Option<usize>,
    },
}

/// The furthest point that a failed match reached.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Miss {
    pub(crate) word: usize,
    /// What should have stood there, or `None` for the end of the line.
    pub(crate) wanted: Option<Part>,
}

impl Pattern {
    /// Fails if the pattern does not fit the function's parameters.
    pub(crate) fn new(text: &'static str, shapes: &[Shape]) -> Result<Self, &'static str> {
        let mut parts = Vec::new();
        let mut shapes = shapes.iter().copied().enumerate();
        let mut holes = 0;
        let mut next_shape = |optional: bool, repeats: bool| {
            let (index, shape) = shapes.next().ok_or("it has more holes than parameters")?;
            if optional && !shape.may_be_absent {
                return Err("an optional part needs an Option, a Vec or a bool");
            }
            holes += 1;
            (repeats == shape.may_repeat).then_some((index, shape)).ok_or("`...` goes with a Vec")
        };
        let mut open = Vec::new();
        for piece in text.split_whitespace() {
            if piece.starts_with('[') {
                open.push(parts.len());
                parts.push(Part::Optional { length: 0, flag: None });
            }
            let word = piece.trim_matches(['[', ']']);
            parts.push(match word.strip_prefix('<').and_then(|word| word.strip_suffix('>')) {
                Some(name) => {
                    let repeats = name.ends_with("...");
                    let (index, shape) = next_shape(!open.is_empty(), repeats)?;
                    Part::Hole { index, name: name.trim_end_matches('.'), shape, repeats }
                }
                None => Part::Keyword(word),
            });
            for _ in piece.matches(']') {
                let start = open.pop().ok_or("a `]` has no `[`")?;
                let inside = &parts[start + 1..];
                let is_flag = inside.iter().all(|part| matches!(part, Part::Keyword(_)));
                let flag = if is_flag { Some(next_shape(true, false)?.0) } else { None };
                parts[start] = Part::Optional { length: inside.len(), flag };
            }
        }
        match (open.is_empty(), shapes.next()) {
            (false, _) => Err("a `[` has no `]`"),
            (_, Some(_)) => Err("it has fewer holes than parameters"),
            _ => Ok(Self { text, parts, holes }),
        }
    }

    /// The words in each hole.
    pub(crate) fn matches(&self, words: &[Word], clock: Clock) -> Result<Vec<Vec<Word>>, Miss> {
        let mut search = Search { words, clock, holes: vec![Vec::new(); self.holes], miss: None };
        if search.from(&self.parts, 0) {
            Ok(search.holes)
        } else {
            Err(search.miss.unwrap_or_default())
        }
    }

    /// The index and the name of each hole.
    pub(crate) fn holes(&self) -> impl Iterator<Item = (usize, &'static str)> {
        self.parts.iter().filter_map(|part| match *part {
            Part::Hole { index, name, .. } => Some((index, name)),
            _ => None,
        })
    }

    /// Every spelling of every keyword.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = &'static str> {
        self.parts.iter().flat_map(|part| part.spellings())
    }
}

impl Part {
    /// The only words that may stand here; none for a hole that is not a choice.
    pub(crate) fn spellings(self) -> impl Iterator<Item = &'static str> {
        let choices = match self {
            Self::Keyword(spellings) => Some(spellings),
            Self::Hole { name, .. } if name.contains('|') => Some(name),
            _ => None,
        };
        choices.into_iter().flat_map(|choices| choices.split('|'))
    }

    fn accepts(self, word: &Word, clock: Clock) -> bool {
        let mut spellings = self.spellings().peekable();
        match self {
            Self::Hole { shape, .. } if spellings.peek().is_none() => (shape.accepts)(word, clock),
            _ => spellings.any(|spelling| word.is(spelling)),
        }
    }

    /// What the author should type here.
    pub(crate) fn wants(self) -> String {
        let spellings: Vec<_> = self.spellings().map(trigc_diagnostics::quote).collect();
        match self {
            Self::Hole { shape, .. } if spellings.is_empty() => shape.wants.to_owned(),
            _ => spellings.join(" or "),
        }
    }
}

struct Search<'a> {
    words: &'a [Word],
    clock: Clock,
    holes: Vec<Vec<Word>>,
    miss: Option<Miss>,
}

impl Search<'_> {
    /// Recurses once per part, so the input cannot deepen it.
    fn from(&mut self, parts: &[Part], at: usize) -> bool {
        let Some((&part, rest)) = parts.split_first() else {
            return at == self.words.len() || self.missed(at, None);
        };
        let (words, clock) = (&self.words[at..], self.clock);
        let run =
            |most| words.iter().take(most).take_while(|word| part.accepts(word, clock)).count();
        match part {
            Part::Keyword(_) if run(1) == 1 => self.from(rest, at + 1),
            Part::Keyword(_) => self.missed(at, Some(part)),
            Part::Hole { index, name, repeats, .. } => {
                // Shortest first, so that a list does not swallow the optional words after it.
                let longest = run(if repeats { usize::MAX } else { 1 });
                let Some(length) = (1..=longest).find(|length| self.from(rest, at + length)) else {
                    return (longest == 0 || repeats) && self.missed(at + longest, Some(part));
                };
                self.holes[index] = words[..length].to_vec();
                if name.contains('|') {
                    self.holes[index].iter_mut().for_each(|word| word.bytes.make_ascii_lowercase());
                }
                true
            }
            Part::Optional { length, flag } if self.from(rest, at) => {
                if let Some((index, last)) = flag.zip(words.get(length - 1)) {
                    self.holes[index] = vec![last.clone()];
                }
                true
            }
            Part::Optional { length, .. } => self.from(&rest[length..], at),
        }
    }

    fn missed(&mut self, word: usize, wanted: Option<Part>) -> bool {
        if self.miss.is_none_or(|miss| word > miss.word) {
            self.miss = Some(Miss { word, wanted });
        }
        false
    }
}
