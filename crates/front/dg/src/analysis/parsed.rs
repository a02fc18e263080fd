//! One body line, cut up as the engine will cut it.

use std::borrow::Cow;

use trigc_dg_text::{Expr, ExprKind, Operator, Piece, Range, Reference, Template, Verb, value};
use trigc_diagnostics::Span;
use trigc_ir::level::Meaning;

use super::calls::{self, Action, Call};
use super::{Found, Holds, Name, Origin, Word};
use crate::syntax::{Keyword, Kind, Line, LineKind, leaf_passes};
use crate::vocabulary::{Argument, Vocabulary};

/// Stands for each byte of a reference in the text that `eval` reads a second time.
const INSERTED: u8 = 1;
/// Stands for the half of a `%%` that the first pass drops, so that offsets stay the same.
const DROPPED: u8 = 2;

#[derive(Debug)]
pub(crate) struct Parsed<'w> {
    pub(crate) line: &'w Line<'w>,
    /// Every reference: those of the first pass from left to right, and then the others.
    pub(crate) uses: Vec<Use<'w>>,
    /// The condition of a control line, or the expression of an `eval`.
    pub(crate) expression: Option<Cow<'w, Expr>>,
    pub(crate) calls: Vec<Call<'w>>,
    /// An `eval` line after its first pass.
    evaluated: Option<Vec<u8>>,
    pub(crate) owner: Kind,
    /// The local that it may write.
    pub(crate) written: Option<Name<'w>>,
}

/// A reference, and what inference has found out about it.
#[derive(Debug)]
pub(crate) struct Use<'w> {
    pub(crate) reference: Cow<'w, Reference>,
    pub(crate) pass: Pass,
    pub(crate) origin: Origin<'w>,
    /// What the name holds.
    pub(crate) start: Holds,
    /// For each step, what it is applied to and which field that finds.
    pub(crate) steps: Vec<(Holds, Found<'w>)>,
    /// What the whole reference gives.
    pub(crate) holds: Holds,
}

/// The pass of substitution that a reference belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Over a command line, or over the leaf of a condition that starts at this offset.
    First(usize),
    /// Over a field's argument.
    Argument,
    /// Over what the first pass made of an `eval`, where `%%name%%` has become `%name%`.
    Second,
}

impl<'w> Parsed<'w> {
    pub(super) fn new(line: &'w Line<'w>, kind: Kind, vocabulary: &'w Vocabulary) -> Self {
        let mut parsed = Self {
            line,
            uses: Vec::new(),
            expression: None,
            calls: Vec::new(),
            evaluated: None,
            owner: kind,
            written: None,
        };
        let bytes = parsed.bytes();
        let parse = line.parse();
        parsed.expression = parse.condition.as_ref().map(Cow::Borrowed);
        let passes = if line.keyword == Some(Keyword::Default) { &[] } else { &parse.passes[..] };
        // There is one of these for every line of a world, so it keeps no spare room.
        parsed.uses.reserve_exact(passes.iter().map(|it| it.1.references().count()).sum());
        for (start, template) in passes {
            let pass = Pass::First(*start);
            parsed.uses.extend(template.references().map(|it| Use::new(Cow::Borrowed(it), pass)));
        }
        if let (LineKind::Command, [(_, template)]) = (&line.kind, passes) {
            parsed.calls = calls::read(line, template, kind, vocabulary);
            if let Some(word) = parsed.statement_argument(Argument::Expression) {
                let text = masked(bytes, template);
                let expression = Expr::parse_range(&text, word.range.clone());
                for (_, template) in leaf_passes(&text, &expression) {
                    parsed.add(template, Pass::Second);
                }
                (parsed.expression, parsed.evaluated) = (Some(Cow::Owned(expression)), Some(text));
            }
        }
        for reference in passes.iter().flat_map(|(_, template)| template.references()) {
            for step in reference.steps.iter().filter(|step| step.copied.contains(&b'%')) {
                let template = step.argument.clone().map(|it| Template::parse_range(bytes, it));
                template.into_iter().for_each(|it| parsed.add(it, Pass::Argument));
            }
        }
        parsed.written = parsed.find_written();
        parsed
    }

    fn add(&mut self, template: Template, pass: Pass) {
        for piece in template.pieces {
            if let Piece::Reference(reference) = piece {
                self.uses.push(Use::new(Cow::Owned(reference), pass));
            }
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &'w [u8] {
        &self.line.text.bytes
    }

    #[inline]
    pub(crate) fn text(&self, range: &Range) -> &'w [u8] {
        &self.bytes()[range.clone()]
    }

    #[inline]
    pub(crate) fn span(&self, range: &Range) -> Span {
        self.line.text.span_of(range.clone())
    }

    /// The range without the white space at its ends.
    pub(crate) fn trimmed(&self, range: &Range) -> Range {
        let text = self.text(range);
        let start = range.end - value::trim_start(text).len();
        start..start + value::trim(text).len()
    }

    /// The bytes that [`Self::expression`] was cut from.
    pub(crate) fn expression_bytes(&self) -> &[u8] {
        self.evaluated.as_deref().unwrap_or(self.bytes())
    }

    /// A part of a reference as the engine sees it, unless an earlier pass puts it together.
    pub(crate) fn fixed(&self, found: &Use<'_>, range: &Range) -> Option<&'w [u8]> {
        if found.pass != Pass::Second {
            return Some(self.text(range));
        }
        let masked = &self.expression_bytes()[range.clone()];
        let length = masked.iter().take_while(|&&byte| byte != DROPPED).count();
        (!masked.contains(&INSERTED)).then(|| &self.text(range)[..length])
    }

    /// The references of the first pass that lie in `range`.
    #[inline]
    pub(crate) fn uses_in(&self, range: &Range) -> impl Iterator<Item = &Use<'w>> + use<'_, 'w> {
        let Range { start, end } = *range;
        let is_inside = move |found: &&Use<'w>| {
            start <= found.reference.range.start && found.reference.range.end <= end
        };
        self.uses.iter().take_while(|found| matches!(found.pass, Pass::First(_))).filter(is_inside)
    }

    /// The reference that is all there is in `range`.
    pub(crate) fn sole_use(&self, range: &Range) -> Option<&Use<'w>> {
        let range = self.trimmed(range);
        self.uses_in(&range).next().filter(|found| found.reference.range == range)
    }

    /// The text of `range`, trimmed, if nothing in it is substituted.
    pub(crate) fn literal(&self, range: &Range) -> Option<&'w [u8]> {
        Some(value::trim(self.text(range))).filter(|text| !text.contains(&b'%'))
    }

    pub(crate) fn number(&self, range: &Range) -> Option<i32> {
        let is_number =
            |text: &&[u8]| value::is_numeric(text) && text.last().is_some_and(u8::is_ascii_digit);
        self.literal(range).filter(is_number).map(value::int)
    }

    /// What `range` can be once it is substituted.
    pub(crate) fn holds(&self, range: &Range) -> Holds {
        if let Some(found) = self.sole_use(range) {
            return found.holds;
        }
        let inserted = self.uses_in(range).fold(Holds::NOTHING, |all, found| all | found.holds);
        let typed = if inserted.may_be(Holds::TYPED) { Holds::TYPED } else { Holds::NOTHING };
        match self.literal(range) {
            Some([]) => Holds::NOTHING,
            Some(text) if value::is_numeric(text) => Holds::NUMBER,
            Some(_) => Holds::TEXT,
            None => Holds::UNKNOWN | typed,
        }
    }

    /// What a part of [`Self::expression`] can come to.
    pub(crate) fn value(&self, expression: &Expr) -> Holds {
        let leaf = expression.ungrouped();
        if leaf.kind != ExprKind::Leaf {
            return Holds::NUMBER;
        }
        let range = self.trimmed(&leaf.range);
        let is_whole = |found: &&Use<'_>| {
            found.pass == Pass::Second && found.reference.range == (range.start + 1..range.end)
        };
        self.uses.iter().find(is_whole).map_or_else(|| self.holds(&range), |found| found.holds)
    }

    #[inline]
    pub(crate) fn verb(&self) -> Option<Verb> {
        match self.calls.first()?.action {
            Action::Statement(verb, _) => Some(verb),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn statement_argument(&self, argument: Argument) -> Option<&Word> {
        self.verb().and(self.calls.first()?.argument(argument))
    }

    pub(crate) fn name(&self, word: &Word) -> Name<'w> {
        let mut inside = self.uses_in(&word.range).map(|found| &found.reference.range);
        let Some(first) = inside.next() else { return Name::Exact(self.text(&word.range)) };
        let (before, after) =
            (word.range.start..first.start, inside.last().unwrap_or(first).end..word.range.end);
        Name::Computed { prefix: self.text(&before), suffix: self.text(&after) }
    }

    fn find_written(&self) -> Option<Name<'w>> {
        let call = self.calls.first()?;
        if matches!(call.action, Action::Unknown) || call.mistyped_statement.is_some() {
            // It may be a fork's statement, and most of those name a variable first.
            let rest = &self.bytes()[call.head.range.end..];
            return Some(Name::Exact(trigc_dg_text::Words::new(rest).word()));
        }
        Some(match self.name(self.statement_argument(Argument::Name)?) {
            // `set x=1` is reported where it stands, and not at each use of `x`.
            Name::Exact(name) => Name::Exact(name.split(|&byte| byte == b'=').next()?),
            computed => computed,
        })
    }

    /// What follows the name in a `set` or an `eval`.
    pub(crate) fn assigned_value(&self) -> Option<&Word> {
        match self.verb()? {
            Verb::Set => self.statement_argument(Argument::Text),
            _ => self.statement_argument(Argument::Expression),
        }
    }

    pub(crate) fn writes(&self, name: &[u8]) -> bool {
        matches!(self.written, Some(Name::Exact(it)) if it.eq_ignore_ascii_case(name))
    }

    /// The reference that the line's command starts with, unless that is an alias.
    pub(crate) fn computed_head(&self) -> Option<&Use<'w>> {
        let call = self.calls.first().filter(|call| matches!(call.action, Action::Computed))?;
        self.uses.first().filter(|found| found.reference.range.start == call.head.range.start)
    }

    /// Each operator of the line's expression, with its two sides.
    pub(crate) fn operations(&self) -> Vec<(Operator, &Expr, &Expr)> {
        let mut found = Vec::new();
        if let Some(expression) = &self.expression {
            expression.walk(&mut |part| {
                if let ExprKind::Binary { operator, left, right, .. } = &part.kind {
                    found.push((*operator, left.ungrouped(), right.ungrouped()));
                }
            });
        }
        found
    }

    pub(crate) fn written_global(&self) -> Option<Name<'w>> {
        let word = self.statement_argument(Argument::Variable)?;
        self.meaning().iter().any(|it| matches!(it, Meaning::Writes(..))).then(|| self.name(word))
    }

    /// What the vocabulary says that the line's command means.
    pub(crate) fn meaning(&self) -> &'w [Meaning] {
        self.calls.first().and_then(Call::command).map_or(&[], |command| &command.meaning)
    }

    /// Whether the statement's id is that of the trigger's owner.
    pub(crate) fn names_own_id(&self) -> bool {
        let id = self.statement_argument(Argument::Id);
        id.is_some_and(|word| self.text(&word.range).eq_ignore_ascii_case(b"%self.id%"))
    }

    /// The vnum that `detach` is given. A small number is a place in the owner's list.
    pub(crate) fn detached_vnum(&self, word: &Word) -> Option<i32> {
        self.number(&word.range).filter(|&number| number > 20)
    }

    pub(crate) fn ends_trigger(&self) -> bool {
        self.verb() == Some(Verb::Halt) || self.purges_owner()
    }

    /// Whether the line gives a command other than `halt`, or opens a block.
    pub(crate) fn is_work(&self) -> bool {
        use LineKind::*;
        matches!(self.line.kind, If { .. } | While { .. } | Switch { .. })
            || (!self.calls.is_empty() && self.verb() != Some(Verb::Halt))
    }

    /// What the line gives to `varexists`.
    pub(crate) fn asked_for(&self) -> impl Iterator<Item = &[u8]> {
        let steps = self.uses.iter().flat_map(|found| &found.reference.steps);
        let asks = steps.filter(|step| self.text(&step.field).eq_ignore_ascii_case(b"varexists"));
        asks.map(|step| &step.copied[..])
    }

    /// Whether the line purges the trigger's owner, which ends the trigger. A room cannot be purged.
    fn purges_owner(&self) -> bool {
        let target = self
            .calls
            .first()
            .filter(|call| call.is_script("purge") && self.owner != Kind::Room)
            .and_then(|call| call.argument(Argument::Word));
        target.is_some_and(|word| {
            [&b"%self%"[..], b"self"]
                .iter()
                .any(|own| self.text(&word.range).eq_ignore_ascii_case(own))
        })
    }
}

impl<'w> Use<'w> {
    fn new(reference: Cow<'w, Reference>, pass: Pass) -> Self {
        let (start, holds) = (Holds::UNKNOWN, Holds::UNKNOWN);
        Self { reference, pass, origin: Origin::Unsure, start, steps: Vec::new(), holds }
    }
}

fn masked(line: &[u8], template: &Template) -> Vec<u8> {
    let mut masked = vec![DROPPED; line.len()];
    for piece in &template.pieces {
        match piece {
            Piece::Literal(range) => masked[range.clone()].copy_from_slice(&line[range.clone()]),
            Piece::Reference(reference) => masked[reference.range.clone()].fill(INSERTED),
        }
    }
    masked
}
