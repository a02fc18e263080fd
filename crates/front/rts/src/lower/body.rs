//! A script's steps, as the function that each of its instances runs.

use rustc_hash::FxHashMap;
use trigc_ir::{BlockId, Builder, Complaint, Local, Type, Value};

use super::nodes::RANDOM_BYTE;
use super::{Lowering, Source};
use crate::name;
use crate::rules::UNREACHABLE;
use crate::syntax::{ScriptTag, State, Statement};
use crate::vocabulary::{Kind, Op};

impl Lowering<'_> {
    pub(super) fn body(&self, source: Source) -> Value {
        self.script_function(source, "body", Type::Record(self.s.instance.record), None, |b, me| {
            let script = source.script;
            let mut labels = FxHashMap::default();
            let mut is_damaged = script.is_damaged;
            for (index, state) in script.states.iter().enumerate().rev() {
                let label = state.label.and_then(|label| script.steps[label].name(0));
                is_damaged |=
                    label.is_some_and(|label| labels.insert(name::loose(label), index).is_some());
            }
            if !is_damaged {
                b.report_unreachable(
                    Complaint::new(UNREACHABLE, "nothing leads to this line")
                        .label("the `JUMP` above it is always taken")
                        .help("remove it, jump to it, or give that `JUMP` a chance such as `50%`"),
                );
            }
            let starts = script.states.iter().map(|_| b.block()).collect();
            let key = b.field(self.s.instance.key, me);
            Body { lowering: self, b, source, me, key, labels, starts }.write();
        })
    }
}

struct Body<'a> {
    lowering: &'a Lowering<'a>,
    b: &'a Builder<'a>,
    source: Source<'a>,
    me: Value,
    key: Value,
    /// The state that each label names.
    labels: FxHashMap<Vec<u8>, usize>,
    /// Where each state starts, which is before its pause if it has one.
    starts: Vec<BlockId>,
}

impl Body<'_> {
    fn write(&self) {
        let (b, script) = (self.b, self.source.script);
        let passes =
            script.properties.repeat.and_then(|repeat| repeat.passes).filter(|&count| count > 1);
        let passes = passes.map(|count| b.variable(count));
        for (index, state) in script.states.iter().enumerate() {
            b.enter(self.starts[index]);
            let waits =
                script.steps[state.steps.clone()].iter().filter(|step| step.op() == Op::Wait);
            waits.for_each(|wait| b.statement(wait.span));
            if self.pauses(index) {
                self.pause(state.delay);
            }
            if let Some(action) = script.action(state) {
                b.statement(action.span);
                if action.is_valid() {
                    self.step(action, index + 1);
                }
            }
        }
        self.end_pass(passes);
    }

    /// Whether the turn always ends before the state at `index`.
    fn pauses(&self, index: usize) -> bool {
        let script = self.source.script;
        let stops = |before: &State| {
            script.action(before).is_some_and(|it| matches!(it.op(), Op::Sleep | Op::WaitUntilDead))
        };
        let state = script.states.get(index);
        state.is_none_or(|state| state.delay > 0)
            || index.checked_sub(1).is_none_or(|it| stops(&script.states[it]))
    }

    fn pause(&self, delay: i64) {
        self.lowering.pause(self.b, self.me, self.key, delay);
    }

    /// Ends the turn before the state `next` if `reason` gives true.
    fn pause_if(&self, next: usize, reason: impl FnOnce() -> Value) {
        if !self.pauses(next) {
            self.b.when(reason(), || self.pause(0));
        }
    }

    fn step(&self, step: &Statement, next: usize) {
        let (l, b, me) = (self.lowering, self.b, self.me);
        match step.op() {
            Op::Jump => self.chance_jump(step),
            Op::JumpOn => self.menu_jump(step),
            Op::Sleep => l.sleep(b, me),
            Op::WaitUntilDead => l.await_deaths(b, me, step),
            Op::Retrigger => {
                l.unlatch(b, me);
                // At the end of a pass there is nothing to go on to, so the next pass is the one to test.
                if l.follows_the_rules() && next < self.starts.len() {
                    let holds = l.test(b, me);
                    self.pause_if(next, || b.not(holds));
                }
            }
            _ if step.command.kind == Kind::Control => l.switch_statement(b, me, step),
            _ => l.action(b, me, self.source, step),
        }
        if step.op() == Op::Menu {
            self.pause_if(next, || b.get(l.s.menu.shown_to));
        } else if self.may_disable_itself(step) {
            self.pause_if(next, || b.field(l.s.instance.disabled, me));
        }
    }

    fn may_disable_itself(&self, step: &Statement) -> bool {
        let properties = &self.source.script.properties;
        let tag = properties.tag.as_ref().map(|tag| &tag.value);
        match step.op() {
            Op::DisableScript => properties
                .name
                .as_ref()
                .zip(step.name(0))
                .is_some_and(|(own, name)| name::same(&own.value, name)),
            Op::DisableTagged => step.tag() == tag || step.tag() == Some(&ScriptTag::Number(0)),
            // Some line types disable the scripts with the line's tag.
            Op::ActivateLine => tag == step.int(1).map(ScriptTag::Number).as_ref(),
            _ => false,
        }
    }

    fn chance_jump(&self, step: &Statement) {
        let (b, chance) = (self.b, step.float(1).unwrap_or(1.0));
        let Some(target) = self.target(step, 0) else { return };
        if chance >= 1.0 {
            self.jump(target);
        } else if chance > 0.0 {
            let lucky_bytes = (0..RANDOM_BYTE).filter(|&byte| byte as f32 / 255.0 < chance).count();
            b.when(b.lt(b.random(RANDOM_BYTE), lucky_bytes), || self.jump(target));
        }
    }

    fn menu_jump(&self, step: &Statement) {
        let b = self.b;
        let picks: Vec<_> = (1..step.args.len()).map(|_| b.block()).collect();
        let (cancelled, after) = (if let [only] = picks[..] { only } else { b.block() }, b.block());
        let result = b.field(self.lowering.s.instance.menu_result, self.me);
        b.switch(result, &[&[cancelled][..], &picks].concat(), after);
        if picks.len() > 1 {
            b.enter(cancelled);
            self.lowering.unlatch(b, self.me);
            self.jump(0);
        }
        for (index, &pick) in picks.iter().enumerate() {
            b.enter(pick);
            self.target(step, index + 1).into_iter().for_each(|target| self.jump(target));
            b.jump(after);
        }
        b.enter(after);
    }

    /// A jump to a label that does not exist, at which the engine would quit, is not taken.
    fn target(&self, step: &Statement, index: usize) -> Option<usize> {
        self.labels.get(&name::loose(step.name(index)?)).copied()
    }

    /// A jump always ends the turn, and adds one tic to the wait at its target.
    fn jump(&self, target: usize) {
        if self.pauses(target) {
            self.b.set_field(self.lowering.s.instance.wait, self.me, 1);
        } else {
            self.pause(1);
        }
        self.b.jump(self.starts[target]);
    }

    fn end_pass(&self, passes: Option<Local>) {
        let (b, script) = (self.b, self.source.script);
        let over = b.block();
        if let Some(repeat) = script.properties.repeat.filter(|_| script.repeats()) {
            if let Some(passes) = passes {
                b.assign(passes, b.sub(passes, 1));
                b.jump_unless(passes, over);
            }
            if repeat.delay > 0 {
                b.set_field(self.lowering.s.instance.cooldown, self.me, repeat.delay);
            }
            b.jump(self.starts[0]);
        }
        b.enter(over);
        self.lowering.remove(b, self.me);
    }
}
