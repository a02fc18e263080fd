//! What the engine logs when its scan for an `end` reaches a trigger's last line.

use crate::syntax::{Body, Keyword, LineId};

/// Each unclosed `if` adds a message, and a log needs no more of them than this.
const MOST_MESSAGES: usize = 8;

/// The engine's numbers for the errors, for a scan that starts by looking at each line.
#[derive(Default)]
pub(super) struct Unclosed {
    for_end: Vec<Vec<u8>>,
    for_branch: Vec<Vec<u8>>,
}

impl Unclosed {
    pub(super) fn of(body: &Body<'_>) -> Self {
        let depth = body.lines.iter().try_fold(0usize, |depth, line| match line.keyword {
            Some(Keyword::If) => Some(depth + 1),
            Some(Keyword::End) => depth.checked_sub(1),
            Some(Keyword::Else | Keyword::ElseIf) => (depth > 0).then_some(depth),
            _ => Some(depth),
        });
        if depth == Some(0) {
            return Self::default();
        }
        let count = body.lines.len();
        let (mut for_end, mut for_branch) =
            (vec![Vec::new(); count + 1], vec![Vec::new(); count + 1]);
        for_end[count] = vec![1];
        // The line after the one on which a scan for `end` stops.
        let mut past_end = vec![count; count + 1];
        for (LineId(at), line) in body.iter().rev() {
            let (next, is_last) = (at + 1, at + 1 == count);
            let past_block = past_end[next];
            let over_block = |scans: &[Vec<u8>], error: u8| {
                let rest = if past_block == count { &[error] } else { &scans[past_block][..] };
                for_end[next].iter().chain(rest).copied().take(MOST_MESSAGES).collect()
            };
            let branch = match line.keyword {
                Some(Keyword::End) => Vec::new(),
                _ if is_last => vec![5],
                Some(Keyword::If) => over_block(&for_branch, 4),
                Some(Keyword::ElseIf | Keyword::Else) => Vec::new(),
                _ => for_branch[next].clone(),
            };
            (for_end[at], past_end[at]) = match line.keyword {
                Some(Keyword::End) => (Vec::new(), next),
                Some(Keyword::If) => (over_block(&for_end, 2), past_end[past_block]),
                _ if is_last => (vec![2], count),
                _ => (for_end[next].clone(), past_block),
            };
            for_branch[at] = branch;
        }
        Self { for_end, for_branch }
    }

    /// When an arm ends at this `else` or `elseif`.
    pub(super) fn after_arm(&self, line: LineId) -> &[u8] {
        self.for_end.get(line.0 + 1).map_or(&[], Vec::as_slice)
    }

    /// When the condition on this line is false.
    pub(super) fn after_condition(&self, line: LineId) -> &[u8] {
        self.for_branch.get(line.0 + 1).map_or(&[], Vec::as_slice)
    }
}
