//! `while` and `done`, with the engine's two limits on them.

use rustc_hash::FxHashMap;
use trigc_dg_text::Verb;
use trigc_ir::{BlockId, GlobalId, Type, Value};

use super::facts::Facts;
use super::flow::{Flow, Place};
use super::{Assumptions, Body};
use crate::syntax::{Branch, LineId, LineKind};
use crate::vocabulary::Quirk;

/// A loop waits a pulse after this many jumps back.
const PASSES_PER_PULSE: i32 = 30;
/// A trigger ends after this many jumps back in all its loops.
const MOST_JUMPS_BACK: i32 = 100;

/// The loops that have been entered, by their `while`.
#[derive(Default)]
pub(super) struct Loops(FxHashMap<LineId, Loop>);

#[derive(Clone, Copy)]
struct Loop {
    /// Its bit in [`Facts::linked`], if there is one to spare.
    bit: u64,
    /// Its count of jumps back, which all instances share, and which carries over from one run to
    /// the next. Old engines have none, and count in [`Body::passes`].
    passes: Option<GlobalId>,
    /// Whether its condition has ever held, which is what ties its `done` to it.
    linked: Option<GlobalId>,
    start: Option<(BlockId, Facts)>,
}

impl Loops {
    fn head_before(place: Place) -> Option<LineId> {
        if let Place::Line(line) = place { line.checked_sub(1).map(LineId) } else { None }
    }

    pub(super) fn assumed_at<'a>(
        &self,
        place: Place,
        assumed: &'a Assumptions,
    ) -> Option<&'a Facts> {
        assumed.loops.get(&Self::head_before(place)?)
    }

    pub(super) fn note_start(&mut self, place: Place, block: BlockId, facts: Facts) {
        if let Some(entered) = Self::head_before(place).and_then(|head| self.0.get_mut(&head)) {
            entered.start = Some((block, facts));
        }
    }
}

impl Body<'_> {
    pub(super) fn enter_loop(&self, flow: &mut Flow, head: LineId, done: Option<LineId>) {
        let (c, program) = (self.c, self.c.program);
        let Some(done) = done else {
            c.tell(self.id, "is stuck for good at a `while` with no `done`", &[]);
            c.log_flow(self.running.instance, "'while' without 'done'.");
            c.set(program.lost_nesting, c.add(c.get(program.lost_nesting), 1));
            c.wait((-1).into());
            c.ret_nothing();
            flow.is_live = false;
            return;
        };
        let number = flow.loops.0.len();
        let global = |what, ty| program.global(format!("{}.loop{number}.{what}", self.name), ty);
        let linked = self.assumed.records_links.then(|| global("linked", Type::Bool));
        let bit = 1u64.checked_shl(number as u32).filter(|_| linked.is_none()).unwrap_or(0);
        let passes = self.passes.is_none().then(|| global("passes", Type::Int));
        let entered = Loop { bit, passes, linked, start: None };
        flow.loops.0.insert(head, entered);

        let (holds, fails) = (c.block(), c.block());
        self.condition(&self.trigger.body[head], holds, fails);
        self.aside(flow, fails, holds, |flow| {
            self.set_passes(passes, 0.into());
            self.leave(flow, Place::after(done));
        });
        linked.into_iter().for_each(|linked| c.set(linked, true));
        self.assume(&self.trigger.body[head]);
        self.learn(|facts| facts.linked |= bit);
        self.leave(flow, Place::after(head));
    }

    pub(super) fn repeat_loop(&self, flow: &mut Flow, head: LineId, done: LineId) {
        let c = self.c;
        let Some(&Loop { bit, passes, linked, start: Some((start, at_start)) }) =
            flow.loops.0.get(&head)
        else {
            return;
        };
        let (facts, holds, fails) = (self.facts.get(), c.block(), c.block());
        match linked {
            Some(linked) => c.jump_unless(c.get(linked), fails),
            None if facts.linked & bit == 0 => self.weaken(|assumed| assumed.records_links = true),
            None => {}
        }
        self.condition(&self.trigger.body[head], holds, fails);
        c.enter(holds);
        self.assume(&self.trigger.body[head]);
        let mut surviving = at_start;
        surviving.meet(&self.facts.replace(facts));
        if surviving != at_start {
            self.weaken(|assumed| _ = assumed.loops.insert(head, surviving));
        }
        self.convert(&facts, &at_start);
        if self.is_sealed(head, done) {
            // Nothing can look at the counts in here, so they are brought up to date only when a
            // limit is near or the loop ends.
            let (uncounted, allowed) = (c.local(Type::Int), c.local(Type::Int));
            c.assign(uncounted, c.add(uncounted, 1));
            c.jump_if(c.lt(uncounted, allowed), start);
            self.count_passes(head, passes, uncounted.into());
            c.assign(uncounted, 0);
            c.assign(
                allowed,
                c.min(
                    c.sub(PASSES_PER_PULSE, self.passes(passes)),
                    c.sub(MOST_JUMPS_BACK, self.jumps_back),
                ),
            );
            c.jump(start);
            c.enter(fails);
            self.set_passes(passes, c.add(self.passes(passes), uncounted));
            c.assign(self.jumps_back, c.add(self.jumps_back, uncounted));
            c.assign(uncounted, 0);
            c.assign(allowed, 0);
        } else {
            self.count_passes(head, passes, 1.into());
            c.jump(start);
            c.enter(fails);
        }
    }

    fn passes(&self, shared: Option<GlobalId>) -> Value {
        let own = self.passes.map_or(0.into(), Value::from);
        shared.map_or(own, |shared| self.c.get(shared))
    }

    fn set_passes(&self, shared: Option<GlobalId>, count: Value) {
        shared.inspect(|&shared| self.c.set(shared, count));
        self.passes.inspect(|&own| self.c.assign(own, count));
    }

    fn count_passes(&self, head: LineId, passes: Option<GlobalId>, count: Value) {
        let c = self.c;
        let total = c.add(self.passes(passes), count);
        self.set_passes(passes, total);
        c.assign(self.jumps_back, c.add(self.jumps_back, count));
        c.if_else(
            c.lt(total, PASSES_PER_PULSE),
            || {
                if c.program.vocabulary.has(Quirk::EndlessLoops) {
                    return;
                }
                c.when(c.ge(self.jumps_back, MOST_JUMPS_BACK), || {
                    c.tell(self.id, "is ended by the game after looping 100 times", &[]);
                    c.log_flow(self.running.instance, "looped 100 times!!!");
                    c.ret_nothing();
                });
            },
            || {
                self.set_passes(passes, 0.into());
                c.tell(self.id, "waits a pulse, as every loop does after 30 passes", &[]);
                // A wait is at the line before the one that it goes on with.
                c.at(self.trigger.body[head].span());
                self.suspend(1.into());
                c.at(self.span.get());
            },
        );
    }

    /// Whether a loop can be left only at its `done`, and cannot wait or start another trigger.
    fn is_sealed(&self, head: LineId, done: LineId) -> bool {
        let stays = |(Branch::Test(to) | Branch::Else(to) | Branch::Past(to))| to < done;
        !self.always_late
            && self.trigger.body.lines[head.0 + 1..done.0].iter().all(|line| match line.kind {
                LineKind::Comment | LineKind::End => true,
                LineKind::If { otherwise } => stays(otherwise),
                LineKind::ElseIf { end, otherwise } => end < done && stays(otherwise),
                LineKind::Else { end } => end < done,
                LineKind::Command => {
                    matches!(line.verb, Verb::Set | Verb::Eval | Verb::Nop)
                }
                _ => false,
            })
    }
}
