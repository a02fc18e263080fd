//! Resolves the engine's forward scans for `end`, `else`, `done` and `case`.
//!
//! A scan from one line either stops there or equals the scan from a later line, so one pass from
//! the bottom up resolves them all, however deep the nesting.

use super::{Branch, Keyword, Line, LineId, LineKind};

/// For each line, where a scan stops if it starts by looking at that line.
pub(super) struct Scans {
    last: LineId,
    end: Vec<LineId>,
    branch: Vec<Branch>,
    done: Vec<Option<LineId>>,
}

impl Scans {
    pub(super) fn resolve(lines: &mut [Line<'_>]) {
        let Some(last) = lines.len().checked_sub(1).map(LineId) else { return };
        // Every scan stops on the last line, whatever it says, and so does one that starts past it.
        let size = lines.len() + 1;
        let mut scans = Self {
            last,
            end: vec![last; size],
            branch: vec![Branch::Past(last); size],
            done: vec![Some(last); size],
        };
        for index in (0..last.0).rev() {
            scans.look_at(LineId(index), lines[index].scanned_as);
        }
        let mut heads = vec![None; lines.len()];
        for index in 0..lines.len() {
            let kind = scans.kind(lines, LineId(index), heads[index]);
            if let LineKind::While { done: Some(done) } = kind {
                heads[done.0] = Some(LineId(index));
            }
            lines[index].kind = kind;
        }
    }

    fn look_at(&mut self, line: LineId, keyword: Option<Keyword>) {
        let next = line.0 + 1;
        (self.end[line.0], self.branch[line.0]) = match keyword {
            Some(Keyword::If) => {
                let past_block = self.end[next].0 + 1;
                (self.end[past_block], self.branch[past_block])
            }
            Some(Keyword::ElseIf) => (self.end[next], Branch::Test(line)),
            Some(Keyword::Else) => (self.end[next], Branch::Else(line)),
            Some(Keyword::End) => (line, Branch::Past(line)),
            _ => (self.end[next], self.branch[next]),
        };
        self.done[line.0] = match keyword {
            Some(Keyword::While | Keyword::Switch) => {
                self.past_loop(line).and_then(|past| self.done[past.0])
            }
            Some(Keyword::Done | Keyword::Don) => Some(line),
            _ => self.done[next],
        };
    }

    /// The line after the block that `opener` starts, unless the block uses up the last line.
    fn past_loop(&self, opener: LineId) -> Option<LineId> {
        self.done[opener.0 + 1].filter(|&done| done != self.last).map(|done| LineId(done.0 + 1))
    }

    fn kind(&self, lines: &[Line<'_>], line: LineId, head: Option<LineId>) -> LineKind {
        let next = line.0 + 1;
        match lines[line.0].keyword {
            Some(Keyword::Comment) => LineKind::Comment,
            Some(Keyword::If) => LineKind::If { otherwise: self.branch[next] },
            Some(Keyword::ElseIf) => {
                LineKind::ElseIf { end: self.end[next], otherwise: self.branch[next] }
            }
            Some(Keyword::Else) => LineKind::Else { end: self.end[next] },
            Some(Keyword::End) => LineKind::End,
            Some(Keyword::While) => LineKind::While { done: self.done[next] },
            Some(Keyword::Switch) => self.switch(lines, line),
            Some(Keyword::Case | Keyword::CaseWithoutSpace) => LineKind::Case,
            Some(Keyword::Break) => LineKind::Break { done: self.done[next] },
            Some(Keyword::Done) => LineKind::Done { head },
            Some(Keyword::SwitchWithoutSpace | Keyword::Default | Keyword::Don) | None => {
                LineKind::Command
            }
        }
    }

    fn switch(&self, lines: &[Line<'_>], switch: LineId) -> LineKind {
        let mut cases = Vec::new();
        let mut at = Some(LineId(switch.0 + 1).min(self.last));
        while let Some(line) = at.filter(|&line| line < self.last) {
            at = match lines[line.0].scanned_as {
                Some(Keyword::While | Keyword::Switch | Keyword::SwitchWithoutSpace) => {
                    self.past_loop(line)
                }
                Some(Keyword::Default | Keyword::Done | Keyword::Don) => break,
                keyword => {
                    cases.extend((keyword == Some(Keyword::Case)).then_some(line));
                    Some(LineId(line.0 + 1))
                }
            };
        }
        LineKind::Switch { cases, otherwise: at }
    }
}
