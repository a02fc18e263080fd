//! Which ways lead to each line, told apart by whether they have waited, acted or given a result.

use trigc_dg_text::{Expr, ExprKind, Operator, Verb};

use crate::analysis::{Holds, Parsed, Script};
use crate::syntax::{Branch, Keyword, LineId, LineKind};
use crate::vocabulary::Argument;

/// What has happened on the way to a line.
#[derive(Clone, Copy)]
pub(super) struct Path(u8);

impl Path {
    pub(super) const WAITED: u8 = 1;
    pub(super) const ACTED: u8 = 2;
    /// A `return` was met before the first wait.
    pub(super) const RETURNED: u8 = 4;
    /// The result that the game gets is 0.
    pub(super) const ZERO: u8 = 8;
    pub(super) const LOOPED: u8 = 16;
    const COUNT: u8 = 32;

    pub(super) fn has(self, fact: u8) -> bool {
        self.0 & fact != 0
    }

    fn after(self, line: &Parsed<'_>) -> Self {
        Self(match (line.verb(), &line.line.kind) {
            (Some(Verb::Wait), _) => self.0 | Self::WAITED,
            (Some(Verb::Return), _) if self.has(Self::WAITED) => self.0,
            (Some(Verb::Return), _) => {
                self.0 & !Self::ZERO
                    | Self::RETURNED
                    | if result(line) == Some(0) { Self::ZERO } else { 0 }
            }
            (
                Some(
                    Verb::Set
                    | Verb::Eval
                    | Verb::Extract
                    | Verb::MakeUid
                    | Verb::Halt
                    | Verb::Context,
                ),
                _,
            ) => self.0,
            (_, LineKind::Done { head: Some(_) }) => self.0 | Self::LOOPED,
            _ if !line.calls.is_empty() => self.0 | Self::ACTED,
            _ => self.0,
        })
    }
}

/// For each line, a bit for each [`Path`] that leads there.
pub(super) struct Paths(Vec<u32>);

impl Paths {
    pub(super) fn new(script: &Script<'_>) -> Self {
        let mut reached = vec![0u32; script.lines.len() + 1];
        let mut pending = vec![(LineId(0), Path(0))];
        while let Some((id, path)) = pending.pop() {
            if reached[id.0] >> path.0 & 1 == 0 {
                reached[id.0] |= 1 << path.0;
                let Some(line) = script.lines.get(id.0) else { continue };
                pending
                    .extend(likely_ways(script, id).iter().map(|&next| (next, path.after(line))));
            }
        }
        Self(reached)
    }

    pub(super) fn at(&self, line: LineId) -> impl Iterator<Item = Path> + Clone + use<> {
        let paths = self.0[line.0];
        (0..Path::COUNT).filter(move |path| paths >> path & 1 == 1).map(Path)
    }
}

/// A choice among numbers, such as a roll of the dice, is trusted to have an arm for each.
fn likely_ways<'a>(script: &'a Script<'_>, id: LineId) -> &'a [LineId] {
    let (line, ways) = (&script.lines[id.0], script.flow.after(id));
    let is_among_numbers = || {
        line.uses.iter().all(|found| found.holds == Holds::NUMBER && found.start != Holds::TYPED)
    };
    let is_last_arm = match line.line.kind {
        LineKind::Switch { ref cases, otherwise } => {
            !cases.is_empty()
                && otherwise
                    .is_some_and(|line| script.lines[line.0].line.keyword != Some(Keyword::Default))
        }
        LineKind::ElseIf { otherwise: Branch::Past(_), .. } => true,
        _ => false,
    };
    if is_formality(script, line) {
        &ways[..1]
    } else if is_last_arm && is_among_numbers() {
        &ways[..ways.len() - 1]
    } else {
        ways
    }
}

/// An `if` that asks whether the actor is a player, or whether the command is the argument list.
fn is_formality(script: &Script<'_>, line: &Parsed<'_>) -> bool {
    let (LineKind::If { otherwise: Branch::Past(_) }, Some(condition)) =
        (&line.line.kind, &line.expression)
    else {
        return false;
    };
    let says = |part: &Expr, text: &[u8]| {
        line.text(&line.trimmed(&part.ungrouped().range)).eq_ignore_ascii_case(text)
    };
    let is_command = |side: &Expr, other: &Expr| {
        (says(side, b"%cmd%") || says(side, b"%cmd.mudcommand%"))
            && says(other, &script.trigger.arglist.bytes)
    };
    match &condition.ungrouped().kind {
        ExprKind::Binary {
            operator: Operator::Equal | Operator::Contains, left, right, ..
        } => is_command(left, right) || is_command(right, left),
        _ => says(condition, b"%actor.is_pc%"),
    }
}

pub(super) fn result(line: &Parsed<'_>) -> Option<i32> {
    line.number(&line.statement_argument(Argument::Int)?.range)
}
