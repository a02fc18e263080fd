//! Which line can run after which.

use super::Parsed;
use crate::syntax::{Branch, LineId, LineKind};

/// The control-flow graph of a body. An `elseif` stands for the test of its condition.
#[derive(Debug)]
pub(crate) struct Flow {
    /// The lines that can follow each line. After a condition, the one for true comes first.
    next: Vec<LineId>,
    starts: Vec<usize>,
}

impl Flow {
    pub(super) fn new(lines: &[Parsed<'_>]) -> Self {
        let exit = LineId(lines.len());
        // An arm that runs into the next `else` leaves for the `end` instead. Outside any `if`, the
        // engine ignores an `else`.
        let mut depth = 0usize;
        let is_inside_if = |parsed: &Parsed<'_>| {
            match parsed.line.kind {
                LineKind::If { .. } => depth += 1,
                LineKind::End => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > 0
        };
        let is_inside_if: Vec<_> = lines.iter().map(is_inside_if).collect();
        let mut landing = vec![exit; lines.len() + 1];
        for (index, parsed) in lines.iter().enumerate().rev() {
            landing[index] = match parsed.line.kind {
                LineKind::Else { end } | LineKind::ElseIf { end, .. } => {
                    landing[if is_inside_if[index] { end.0 } else { index } + 1]
                }
                _ => LineId(index),
            };
        }
        let after = |line: LineId| landing[line.0 + 1];
        let past = |line: Option<LineId>| line.map_or(exit, after);
        let (mut next, mut starts) =
            (Vec::with_capacity(2 * lines.len()), Vec::with_capacity(lines.len() + 1));
        starts.push(0);
        for (index, parsed) in lines.iter().enumerate() {
            let onward = after(LineId(index));
            match &parsed.line.kind {
                LineKind::If { otherwise } | LineKind::ElseIf { otherwise, .. } => match *otherwise
                {
                    Branch::Test(line) | Branch::Else(line) => next.extend([onward, line]),
                    Branch::Past(line) => next.extend([onward, after(line)]),
                },
                LineKind::While { done } => next.extend([onward, past(*done)]),
                LineKind::Switch { cases, otherwise } => {
                    next.extend(cases.iter().copied().map(after).chain([past(*otherwise)]));
                }
                LineKind::Break { done } => next.push(past(*done)),
                LineKind::Done { head: Some(head) } => next.push(*head),
                _ if parsed.ends_trigger() => next.push(exit),
                _ => next.push(onward),
            }
            starts.push(next.len());
        }
        Self { next, starts }
    }

    /// For each line, whether it can be reached from one of `starts`, by way of lines that `pass`.
    pub(crate) fn reach(
        &self,
        mut starts: Vec<LineId>,
        pass: impl Fn(LineId) -> bool,
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.starts.len()];
        while let Some(line) = starts.pop() {
            if !std::mem::replace(&mut is_reached[line.0], true)
                && line != self.exit()
                && pass(line)
            {
                starts.extend(self.after(line));
            }
        }
        is_reached
    }

    /// The place after the last line.
    pub(crate) fn exit(&self) -> LineId {
        LineId(self.starts.len() - 1)
    }

    pub(crate) fn after(&self, line: LineId) -> &[LineId] {
        self.starts.get(line.0 + 1).map_or(&[], |&end| &self.next[self.starts[line.0]..end])
    }
}
