//! A trigger's commands: a list of classified lines, with every jump resolved.
//!
//! It is not a tree of blocks. The engine finds the end of a block by scanning forward, so that
//! even a badly nested body has one meaning, and these are the lines on which its scans stop.

use std::borrow::Cow;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use trigc_dg_text::{
    Expr, ExprKind, Piece, Range, Reference, Statement, Template, Verb, Words, value,
};
use trigc_diagnostics::Span;

use super::scans::Scans;
use super::{Grammar, Keyword, Text};
use crate::vocabulary::{Quirk, lower_case};

/// The lines that the engine keeps: all but the empty ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body<'a> {
    pub(crate) lines: Arc<Vec<Line<'a>>>,
}

/// A position in [`Body::lines`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LineId(pub(crate) usize);

#[derive(Debug)]
pub(crate) struct Line<'a> {
    /// The line from its first byte that is not white space. Trailing spaces stay.
    pub(crate) text: Text<'a>,
    /// How many bytes of white space come before `text`.
    pub(crate) indent: usize,
    pub(crate) keyword: Option<Keyword>,
    /// What the search for the end of a block takes it for: its keyword, or that of a fork's block.
    pub(super) scanned_as: Option<Keyword>,
    /// Where the condition or label starts in `text`: just past the keyword, or 0 with none.
    pub(crate) argument_start: usize,
    pub(crate) kind: LineKind,
    /// The statement that it is, as far as that shows before substitution.
    pub(crate) verb: Verb,
    parse: OnceLock<Parse>,
}

/// A line as the engine cuts it. The checks, the level and the compiler share it, and it is made
/// on first use, since an editor's run looks at few lines.
#[derive(Debug, Default)]
pub(crate) struct Parse {
    /// Of an `if`, `elseif`, `while` or `switch`.
    pub(crate) condition: Option<Expr>,
    /// Each pass of substitution and where it starts: one for a command, or one for each leaf of a
    /// condition.
    pub(crate) passes: Vec<(usize, Template)>,
    /// The variable or the trigger that a statement names.
    name: Range,
}

/// What a line does when it is reached. Execution goes on *after* any line named here, and a scan
/// that finds nothing names the last line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Comment,
    If {
        otherwise: Branch,
    },
    /// Reached from above, it leaves for `end`. Reached by a [`Branch::Test`], it is tested.
    ElseIf {
        end: LineId,
        otherwise: Branch,
    },
    Else {
        end: LineId,
    },
    End,
    /// With no `done`, the scan failed and the engine leaves the trigger stuck.
    While {
        done: Option<LineId>,
    },
    /// With no `otherwise`, the scan runs off the body once no case has matched.
    Switch {
        cases: Vec<LineId>,
        otherwise: Option<LineId>,
    },
    Case,
    /// With no `done`, the scan runs off the body.
    Break {
        done: Option<LineId>,
    },
    /// `head` is the `while` whose scan stops here; it is linked once its condition has held.
    Done {
        head: Option<LineId>,
    },
    /// Substituted, and then run as a statement or by the game. It may be blank.
    Command,
}

/// Where a false condition leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    /// An `elseif`, whose condition is tested next.
    Test(LineId),
    /// An `else`, whose arm is entered.
    Else(LineId),
    /// The `end`, or the last line: no arm is entered.
    Past(LineId),
}

impl<'a> Body<'a> {
    pub(super) fn new(mut texts: Vec<Text<'a>>, grammar: &Grammar) -> Self {
        texts.retain(|text| !text.bytes.is_empty());
        let mut lines: Vec<_> = texts.into_iter().map(|text| Line::new(text, grammar)).collect();
        Scans::resolve(&mut lines);
        Self { lines: lines.into() }
    }

    pub(super) fn owned(&self) -> Body<'static> {
        let owned = |it: &Line<'_>| Line {
            text: it.text.owned(),
            indent: it.indent,
            keyword: it.keyword,
            scanned_as: it.scanned_as,
            argument_start: it.argument_start,
            kind: it.kind.clone(),
            verb: it.verb,
            parse: OnceLock::new(),
        };
        Body { lines: Arc::new(self.lines.iter().map(owned).collect()) }
    }

    /// Whether this is a piece of a line that was too long for the engine.
    pub(crate) fn is_cut(&self, id: LineId) -> bool {
        let touches = |at: usize| {
            let Some([one, next]) = self.lines.get(at..at + 2) else { return false };
            one.text.span.end as usize + next.indent == next.text.span.start as usize
        };
        touches(id.0) || (id.0 > 0 && touches(id.0 - 1))
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (LineId, &Line<'a>)> {
        self.lines.iter().enumerate().map(|(index, line)| (LineId(index), line))
    }
}

impl<'a> Index<LineId> for Body<'a> {
    type Output = Line<'a>;

    fn index(&self, id: LineId) -> &Line<'a> {
        &self.lines[id.0]
    }
}

impl<'a> Line<'a> {
    fn new(Text { bytes, span }: Text<'a>, grammar: &Grammar) -> Self {
        let indent = bytes.len() - value::trim_start(&bytes).len();
        let (keyword, argument_start) = Keyword::starting(&bytes[indent..]).unzip();
        let drops_then = grammar.quirks.has(Quirk::NumbersEndAtSpace)
            && matches!(keyword, Some(Keyword::If | Keyword::ElseIf | Keyword::While));
        let end = if drops_then { end_before_then(&bytes) } else { bytes.len() };
        let span = span.slice(indent..end);
        let bytes = match bytes {
            Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[indent..end]),
            Cow::Owned(bytes) => Cow::Owned(bytes[indent..end].to_vec()),
        };
        let opener = grammar
            .openers
            .iter()
            .find(|(name, _)| Words::new(&bytes).word().eq_ignore_ascii_case(name));
        Self {
            verb: if keyword.is_some() { Verb::Game } else { Verb::of(&bytes) },
            parse: OnceLock::new(),
            text: Text { bytes, span },
            indent,
            keyword,
            scanned_as: keyword.or(opener.map(|it| it.1)),
            argument_start: argument_start.unwrap_or(0),
            kind: LineKind::Command,
        }
    }

    pub(crate) fn parse(&self) -> &Parse {
        use LineKind::*;
        let bytes = &*self.text.bytes;
        self.parse.get_or_init(|| match self.kind {
            If { .. } | ElseIf { .. } | While { .. } | Switch { .. } => {
                let condition = Expr::parse_range(bytes, self.argument_start..bytes.len());
                Parse {
                    passes: leaf_passes(bytes, &condition),
                    condition: Some(condition),
                    name: 0..0,
                }
            }
            Command => {
                let name =
                    if self.verb == Verb::Game { 0..0 } else { Statement::parse(bytes).name };
                Parse { condition: None, passes: vec![(0, Template::parse(bytes))], name }
            }
            _ => Parse::default(),
        })
    }

    /// The variable or the trigger that a statement names, before substitution and in lower case.
    pub(crate) fn name(&self) -> Cow<'_, [u8]> {
        lower_case(&self.text.bytes[self.parse().name.clone()])
    }

    /// Whether it has a `%%`, which leaves a reference for a second pass.
    pub(crate) fn is_indirect(&self) -> bool {
        let mut pieces = self.parse().passes.iter().flat_map(|(_, template)| &template.pieces);
        pieces.any(|piece| matches!(piece, Piece::Literal(it) if self.text.bytes[it.start] == b'%'))
    }

    /// The references of its first pass.
    pub(crate) fn references(&self) -> impl Iterator<Item = &Reference> {
        self.parse().passes.iter().flat_map(|(_, template)| template.references())
    }

    /// The condition or label after the keyword.
    pub(crate) fn argument(&self) -> &[u8] {
        &self.text.bytes[self.argument_start..]
    }

    /// The line without its trailing spaces.
    pub(crate) fn span(&self) -> Span {
        self.text.span_of(0..self.text.bytes.trim_ascii_end().len())
    }
}

/// Where a condition ends for an engine that reads `30 then` as the number 30.
fn end_before_then(line: &[u8]) -> usize {
    const THEN: &[u8] = b" then";
    let text = line.trim_ascii_end();
    let (before, last) = text.split_at(text.len().saturating_sub(THEN.len()));
    let orders = || before.iter().any(|it| b"<>".contains(it)) && !before.contains_str("==");
    let is_number = match before.trim_ascii_end().last() {
        Some(b'%') => orders(),
        last => last.is_some_and(u8::is_ascii_digit),
    };
    if is_number && last.eq_ignore_ascii_case(THEN) { before.len() } else { line.len() }
}

/// The pass over each leaf of an expression that has a `%` in it, and where that leaf starts.
pub(crate) fn leaf_passes(text: &[u8], expression: &Expr) -> Vec<(usize, Template)> {
    let mut passes = Vec::new();
    expression.walk(&mut |Expr { range, kind }| {
        if *kind == ExprKind::Leaf && text[range.clone()].contains(&b'%') {
            passes.push((range.start, Template::parse_range(text, range.clone())));
        }
    });
    passes
}
