//! A script's steps, as a function that runs from one pause to the next.
//!
//! It takes an instance and the place to go on from, and before it returns either notes the next
//! place or has ended a pass. The sleeping is left to the one task function of the prelude, which
//! keeps a pause down to a call and a return. Only a steady script sleeps by itself.

use trigc_ir::level::{Next, Step};
use trigc_ir::{BlockId, Builder, StepId, Type, Value, values};

use super::flow::{Flow, Stop};
use super::nodes::RANDOM_BYTE;
use super::{Lowering, Source};
use crate::name;
use crate::syntax::Statement;
use crate::vocabulary::Op;

impl Lowering<'_> {
    pub(super) fn flow<'s>(&'s self, source: Source<'s>) -> Flow<'s> {
        let behaviour = &self.shared.level.triggers[source.trigger()].behaviour;
        Flow::new(source.script, behaviour, self.input)
    }

    pub(super) fn body(&self, source: Source, flow: Flow) -> Value {
        let params = [self.prelude.record("Instance"), Type::Int];
        self.shared.function(source.trigger(), "body", (&params, None), |b| {
            let starts = source.script.states.iter().map(|_| b.block()).collect();
            let body = Body { lowering: self, b, source, me: b.param(0).into(), flow, starts };
            let Some(period) = body.flow.period else { return body.write() };
            let args = [body.me, Value::ticks(period)];
            self.prelude.for_each(b, "steady_passes", &args, |[_], _| {
                body.write();
                b.at(self.shared.level.triggers[source.trigger()].head);
            });
        })
    }
}

struct Body<'a> {
    lowering: &'a Lowering<'a>,
    b: &'a Builder<'a>,
    source: Source<'a>,
    me: Value,
    flow: Flow<'a>,
    /// Where each state starts, once its wait is over.
    starts: Vec<BlockId>,
}

impl Body<'_> {
    fn write(&self) {
        let (b, script) = (self.b, self.source.script);
        let top = b.block();
        // Place 0 is the start of a pass, whose wait the scheduler has served.
        let places = self.flow.resumed.iter().map(|&state| self.starts[state]);
        match &[top].into_iter().chain(places).collect::<Vec<_>>()[..] {
            [_] => {}
            targets => b.switch(b.param(1), targets, top),
        }
        b.enter(top);
        self.mark_waits(0);
        for (index, state) in script.states.iter().enumerate() {
            b.enter(self.starts[index]);
            match (script.action(state), self.flow.action(index)) {
                (Some(line), Some(step)) => self.step(line, step),
                (line, _) => line.into_iter().for_each(|line| b.statement(line.span)),
            }
            self.go_on_to(index + 1);
        }
    }

    fn step(&self, line: &Statement, step: &Step) {
        let (b, id) = (self.b, self.source.trigger());
        let node =
            if self.source.script.properties.has_path { id.into() } else { Type::Trigger.zero() };
        let options = line.args.len().saturating_sub(1).into();
        let context = [("me", self.me), ("id", id.into()), ("node", node), ("options", options)];
        b.statement(line.span);
        self.lowering.shared.run(b, &step.says, &context, &mut |_| {});
        match step.next {
            Next::Jump(target) => self.jump(target),
            Next::Branch(target) => {
                let chance = line.float(1).unwrap_or(1.0);
                let lucky_bytes =
                    (0..RANDOM_BYTE).filter(|&byte| byte as f32 / 255.0 < chance).count();
                b.when(b.lt(b.random(RANDOM_BYTE), lucky_bytes), || self.jump(target));
            }
            Next::Choose(ref targets) => self.menu_jump(&targets[..line.menu_options()]),
            _ if line.op() == Op::WaitUntilDead => self.await_deaths(line),
            _ => {}
        }
    }

    /// Calls a function of the prelude on the instance.
    fn call(&self, name: &str, args: &[Value]) -> Value {
        self.lowering.prelude.call(self.b, name, &[&[self.me], args].concat())
    }

    fn field(&self, name: &'static str) -> Value {
        self.b.field(self.lowering.prelude.field("Instance", name), self.me)
    }

    fn await_deaths(&self, step: &Statement) {
        let names: Vec<_> = (0..step.args.len()).filter_map(|index| step.name(index)).collect();
        for (index, name) in names.iter().enumerate() {
            let is_repeated = names[..index].iter().any(|earlier| name::same(earlier, name));
            if !is_repeated && !name::is_number(name) {
                self.call("mark", &[self.lowering.m.symbol(name)]);
            }
        }
        self.call("await_marked", &[]);
    }

    /// Ends the turn, if there is cause to, on the way from the state before.
    fn go_on_to(&self, next: usize) {
        let b = self.b;
        // At the end of a pass there is nothing to go on to, so after a `RETRIGGER` there it is
        // the next pass that tests the conditions.
        let Some(state) = self.source.script.states.get(next) else { return };
        let must_stop = match self.flow.stop_before(next) {
            Stop::Never => None,
            Stop::Always => Some(true.into()),
            Stop::IfMenu => Some(b.get(self.lowering.prelude.global("menu_shown_to"))),
            Stop::IfDisabled => Some(self.field("disabled")),
            Stop::UnlessConditionsHold => Some(b.not(self.call("test", &[]))),
        };
        match must_stop {
            _ if state.delay > 0 => self.pause(next, 0),
            Some(always) if always.as_word().is_some() => self.pause(next, 0),
            Some(condition) => b.when(condition, || self.pause(next, 0)),
            None => {}
        }
    }

    /// Ends the turn, to go on at `state` once its wait and `extra` tics are over.
    fn pause(&self, state: usize, extra: i64) {
        self.mark_waits(state);
        let wait = self.source.script.states[state].delay + extra;
        self.call("pause", values![wait, self.flow.place_of(state)]);
        self.b.ret_nothing();
    }

    fn mark_waits(&self, state: usize) {
        let script = self.source.script;
        let steps = script.steps[script.states[state].steps.clone()].iter();
        // A state may have many waits and many jumps to it, and the first few stand for them all.
        steps
            .filter(|step| step.op() == Op::Wait)
            .take(16)
            .for_each(|it| self.b.statement(it.span));
    }

    fn menu_jump(&self, targets: &[StepId]) {
        let b = self.b;
        let picks: Vec<_> = targets.iter().map(|_| b.block()).collect();
        let (cancelled, after) = (if let [only] = picks[..] { only } else { b.block() }, b.block());
        let result = self.field("menu_result");
        b.switch(result, &[&[cancelled][..], &picks].concat(), after);
        if picks.len() > 1 {
            b.enter(cancelled);
            self.call("unlatch", &[]);
            self.pause(0, 1);
        }
        for (&pick, &target) in picks.iter().zip(targets) {
            b.enter(pick);
            self.jump(target);
            b.jump(after);
        }
        b.enter(after);
    }

    /// A jump always ends the turn, and adds one tic to the wait at its target.
    fn jump(&self, target: StepId) {
        self.flow.state_at(target).into_iter().for_each(|state| self.pause(state, 1));
    }
}
