//! Control flow. The engine's scans always stop on the same lines, so even blocks that nest badly
//! become plain jumps.

use std::collections::BTreeMap;

use trigc_dg_text::value::{int, is_numeric, trim};
use trigc_ir::{BlockId, Value};

use super::Body;
use super::facts::Facts;
use super::loops::Loops;
use super::publish::is_quiet;
use crate::lower::value::{Term, Traits};
use crate::syntax::{Branch, Line, LineId, LineKind};
use crate::vocabulary::Quirk;

/// A place that jumps lead to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Line(usize),
    /// The condition of an `elseif`, which only the branch before it reaches.
    Test(usize),
}

impl Place {
    pub(super) fn after(line: LineId) -> Self {
        Self::Line(line.0 + 1)
    }
}

/// Forward jumps whose target has yet to be emitted. Each leaves its block open, because the
/// moves that it needs depend on the other paths to that target.
#[derive(Default)]
pub(super) struct Flow {
    pending: BTreeMap<Place, Vec<(BlockId, Facts)>>,
    /// Whether the code that is being emitted can be reached.
    pub(super) is_live: bool,
    pub(super) loops: Loops,
}

impl Body<'_> {
    /// Emits every line, and counts the late ones.
    pub(super) fn emit(&self) -> usize {
        let mut flow = Flow { is_live: true, ..Flow::default() };
        let mut late_lines = 0;
        self.bind_event();
        for (id, line) in self.trigger.body.iter() {
            self.arrive(&mut flow, Place::Line(id.0));
            self.span.set(line.span());
            self.line(&mut flow, id, line);
            if let LineKind::ElseIf { otherwise, .. } = line.kind {
                self.leave(&mut flow, Place::after(id));
                self.arrive(&mut flow, Place::Test(id.0));
                self.c.statement(line.span());
                if flow.is_live {
                    self.branch(&mut flow, id, line, otherwise);
                }
            }
            late_lines += usize::from(self.line_is_late.take());
        }
        // Jumps past the last line are left in blocks with no end, which return.
        self.c.ret_nothing();
        self.emit_fallbacks();
        late_lines
    }

    fn line(&self, flow: &mut Flow, id: LineId, line: &Line<'_>) {
        use LineKind::*;
        let c = self.c;
        match line.kind {
            Comment | ElseIf { .. } | Else { .. } | End | Case | Done { .. } => c.at(line.span()),
            If { .. } | While { .. } | Switch { .. } | Break { .. } | Command => {
                c.statement(line.span())
            }
        }
        if !flow.is_live {
            return;
        }
        let disturb = || {
            if self.facts.get().published.is_some() && !is_quiet(line) {
                self.learn(|facts| facts.published = None);
            }
        };
        match line.kind {
            Comment | Case | Done { head: None } => {}
            Command => {
                flow.is_live = self.command_line(line);
                disturb();
            }
            If { otherwise } => self.branch(flow, id, line, otherwise),
            ElseIf { .. } | Else { .. } | End if self.halts_outside_if(flow) => {}
            ElseIf { end, .. } | Else { end } => self.end_arm(flow, id, end),
            End => self.end_block(),
            While { done } => {
                disturb();
                self.enter_loop(flow, id, done);
            }
            Done { head: Some(head) } => self.repeat_loop(flow, head, id),
            Switch { ref cases, otherwise } => self.switch(flow, line, cases, otherwise),
            Break { done } => self.leave(flow, done.map_or(Place::Line(usize::MAX), Place::after)),
        }
    }

    /// Jumps forward to `place`.
    pub(super) fn leave(&self, flow: &mut Flow, place: Place) {
        if std::mem::take(&mut flow.is_live) {
            flow.pending.entry(place).or_default().push((self.c.set_aside(), self.facts.get()));
        }
    }

    /// Emits a path that starts at `block` and does not come back, and then goes on at `resume`.
    pub(super) fn aside(
        &self,
        flow: &mut Flow,
        block: BlockId,
        resume: BlockId,
        path: impl FnOnce(&mut Flow),
    ) {
        let facts = self.facts.get();
        self.c.enter(block);
        path(flow);
        self.c.enter(resume);
        self.facts.set(facts);
        flow.is_live = true;
    }

    /// Joins every path that leads to `place`.
    fn arrive(&self, flow: &mut Flow, place: Place) {
        if !flow.pending.contains_key(&place) {
            return;
        }
        self.leave(flow, place);
        let Some(edges) = flow.pending.remove(&place) else { return };
        let [(_, mut facts), ref others @ ..] = edges[..] else { return };
        let others = others.iter().map(|edge| &edge.1);
        others.chain(flow.loops.assumed_at(place, self.assumed)).for_each(|it| facts.meet(it));
        let joined = self.c.block();
        for (edge, before) in &edges {
            self.c.enter(*edge);
            self.convert(before, &facts);
            self.c.jump(joined);
        }
        self.c.enter(joined);
        self.facts.set(facts);
        flow.is_live = true;
        flow.loops.note_start(place, joined, facts);
    }

    fn branch(&self, flow: &mut Flow, id: LineId, line: &Line<'_>, otherwise: Branch) {
        let (holds, fails) = (self.c.block(), self.c.block());
        self.condition(line, holds, fails);
        self.aside(flow, fails, holds, |flow| {
            self.log_unclosed(self.unclosed.after_condition(id));
            match otherwise {
                Branch::Test(next) => self.leave(flow, Place::Test(next.0)),
                Branch::Past(end) => self.leave(flow, Place::after(end)),
                Branch::Else(arm) => {
                    self.change_depth(1);
                    self.leave(flow, Place::after(arm));
                }
            }
        });
        self.assume(line);
        self.change_depth(1);
    }

    /// An `else` that is reached from above skips to its `end`, unless no `if` is open.
    fn end_arm(&self, flow: &mut Flow, id: LineId, end: LineId) {
        let skip = |flow: &mut Flow| {
            self.log_unclosed(self.unclosed.after_arm(id));
            self.change_depth(-1);
            self.leave(flow, Place::after(end));
        };
        if self.assumed.counts_depth {
            let (inside, outside) = (self.c.block(), self.c.block());
            self.c.branch(self.c.gt(self.depth, 1), inside, outside);
            self.aside(flow, inside, outside, skip);
        } else if self.facts.get().depth > 1 {
            return skip(flow);
        }
        self.log_stray("'else' without 'if'.");
    }

    /// Old engines stop when their count of open blocks runs out. True if that is sure to happen.
    fn halts_outside_if(&self, flow: &mut Flow) -> bool {
        let (c, facts) = (self.c, self.facts.get());
        if !c.program.vocabulary.has(Quirk::StrayEndHalts) {
            return false;
        }
        if self.assumed.counts_depth {
            c.when(c.eq(self.depth, 1), || c.ret_nothing());
        } else if facts.depth == 1 {
            if !facts.depth_is_exact {
                self.weaken(|assumed| assumed.counts_depth = true);
            }
            self.leave(flow, Place::Line(usize::MAX));
        }
        !flow.is_live
    }

    fn end_block(&self) {
        let log = || self.log_stray("'end' without 'if'.");
        if self.assumed.counts_depth {
            self.c.when(self.c.eq(self.depth, 1), log);
        } else if self.facts.get().depth == 1 {
            log();
        }
        self.change_depth(-1);
    }

    /// For a keyword where no `if` may be open. If one may also be open, the depth has to be counted.
    fn log_stray(&self, fault: &str) {
        if !self.assumed.counts_depth && !self.facts.get().depth_is_exact {
            self.weaken(|assumed| assumed.counts_depth = true);
        }
        self.c.log_flow(self.running.instance, fault);
    }

    fn log_unclosed(&self, errors: &[u8]) {
        for error in errors {
            self.c.log_flow(self.running.instance, &format!("'if' without 'end'. (error {error})"));
        }
    }

    fn change_depth(&self, change: i16) {
        match self.assumed.counts_depth {
            true => {
                self.c.assign(self.depth, self.c.max(self.c.add(self.depth, i32::from(change)), 1))
            }
            false => {
                self.learn(|facts| facts.depth = facts.depth.saturating_add_signed(change).max(1))
            }
        }
    }

    fn switch(
        &self,
        flow: &mut Flow,
        line: &Line<'_>,
        cases: &[LineId],
        otherwise: Option<LineId>,
    ) {
        let c = self.c;
        let value = self.expression(line);
        let (mut numbers, mut words) = (BTreeMap::new(), Vec::new());
        let blocks: Vec<_> = cases.iter().map(|_| c.block()).collect();
        for (&case, &block) in cases.iter().zip(&blocks) {
            match trim(self.trigger.body[case].argument()) {
                label if is_numeric(label) => _ = numbers.entry(int(label)).or_insert(block),
                label => words.push((label, block)),
            }
        }
        if !numbers.is_empty() {
            let number = match value.has(Traits::INT) {
                true => c.int_of(&value),
                false => {
                    let of_text = || c.host("text_case_number", &[c.text_of(&value)]);
                    c.if_number(&value, |number| c.int_of(number), of_text)
                }
            };
            self.jump_on_number(number, &numbers);
        }
        if !words.is_empty() && !value.has(Traits::INT) {
            let text = c.text_of(&c.trim(&value));
            for (label, block) in words {
                c.jump_if(c.text_equal_folded(text, c.text(label)), block);
            }
        }
        c.tell(self.id, "no case matches {}", &[self.shown(&value)]);
        self.leave(flow, otherwise.map_or(Place::Line(usize::MAX), Place::after));
        for (&case, block) in cases.iter().zip(blocks) {
            flow.pending.entry(Place::after(case)).or_default().push((block, self.facts.get()));
        }
    }

    /// Through a table if the cases are dense. Goes on here if none matches.
    fn jump_on_number(&self, number: Value, cases: &BTreeMap<i32, BlockId>) {
        let c = self.c;
        let (Some(&first), Some(&last)) = (cases.keys().next(), cases.keys().next_back()) else {
            return;
        };
        if cases.len() < 3 || last.abs_diff(first) as usize >= 2 * cases.len() {
            return cases.iter().for_each(|(&label, &block)| c.jump_if(c.eq(number, label), block));
        }
        let (other, first) = (c.block(), if first == 1 { 0 } else { first });
        let table: Vec<_> =
            (first..=last).map(|label| *cases.get(&label).unwrap_or(&other)).collect();
        c.switch(if first == 0 { number } else { c.sub(number, first) }, &table, other);
        c.enter(other);
    }

    /// A term as a story shows it, with no code to convert it.
    pub(super) fn shown(&self, term: &Term) -> Value {
        match term {
            Term::Known(bytes) if self.c.has_probes() => self.c.text(bytes),
            Term::Known(_) => Value::UNSET,
            Term::Computed(value, _) => *value,
        }
    }
}
