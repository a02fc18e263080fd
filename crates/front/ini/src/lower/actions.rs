//! A trigger's actions, as one function.

use trigc_ir::{BlockId, Builder, FunctionId, TriggerId, Type, Value, values};

use super::events::frames;
use super::{Lower, variable_key};
use crate::analysis::{self, ANYONE, Action, Argument, ENTERING_HOUSE};
use crate::interface::action_type;
use crate::target::Trait;
use crate::vocabulary::{Context, Effect, Kind, Operation, TimerChange};

impl Lower<'_, '_> {
    /// All of them run, even if the trigger disables or destroys itself on the way.
    pub(super) fn define_actions(&self, id: TriggerId, name: &str) -> FunctionId {
        self.m.function(
            format!("{name}.run"),
            &[self.prelude.record("Trigger"), Type::Entity, Type::Int],
            None,
            |b| {
                b.belongs_to(id);
                for action in &self.map.triggers[id].actions.list {
                    b.statement(action.span);
                    self.action(b, id, action);
                }
            },
        )
    }

    fn action(&self, b: &Builder, id: TriggerId, action: &Action) {
        let aim = |routine, verb| {
            if let Some(target) = action.trigger() {
                b.tell(target, verb, values![id]);
                self.prelude.call(b, routine, values![target]);
            }
        };
        match action.effect() {
            // The hold of an Allow Win is placed when the map loads.
            Effect::Nothing | Effect::AllowWin => {}
            Effect::Host | Effect::Verdict => self.host_action(b, id, action),
            Effect::Enable => aim("enable", "gets an Enable from {}"),
            Effect::Disable => aim("disable", "gets a Disable from {}"),
            Effect::Force => aim("force", "gets a Force from {}"),
            Effect::DestroyTrigger => aim("destroy_trigger", "gets a Destroy from {}"),
            Effect::DestroyTag => {
                _ = action
                    .tag()
                    .map(|tag| self.prelude.call(b, "destroy_tag", values![self.tag_symbol(tag)]))
            }
            Effect::Timer(change) => self.change_timer(b, change, frames(action.number(0))),
            Effect::Change(..) | Effect::ChangeAsWritten | Effect::Random => {
                self.change_variable(b, action)
            }
        }
    }

    fn host_action(&self, b: &Builder, id: TriggerId, action: &Action) {
        let Some(term) = action.term else { return };
        let skipped = b.block();
        let tag = || self.of_tag(b, "id");
        let mut arguments = match term.meaning.context {
            Context::None => vec![],
            Context::Owner => {
                vec![self.house_or_jump(b, self.map.triggers[id].owner_number, skipped)]
            }
            Context::Attached => vec![tag()],
            Context::AttachedOrCell => vec![tag(), b.param(2).into()],
            Context::Object => vec![b.param(1).into()],
        };
        arguments.extend(
            action
                .arguments
                .iter()
                .map(|argument| self.host_argument(b, action, argument, skipped)),
        );
        b.host(&term.name, &arguments);
        b.enter(skipped);
    }

    /// Control goes to `skipped` if the argument names nothing to act on.
    fn host_argument(
        &self,
        b: &Builder,
        action: &Action,
        argument: &Argument,
        skipped: BlockId,
    ) -> Value {
        let (number, kind, ty) =
            (argument.number(), argument.parameter.kind, action_type(argument.parameter));
        let nothing = || {
            b.jump(skipped);
            ty.zero()
        };
        match (argument.value, kind) {
            (analysis::Value::Name(b""), _) => nothing(),
            (analysis::Value::Name(name), _) => b.text(name),
            _ if ty == Type::Symbol => self.symbol_of(argument).unwrap_or_else(nothing),
            _ if kind.is_house()
                && number == ENTERING_HOUSE
                && self.map.target.has(Trait::EnteringHouse) =>
            {
                let entered = self.of_trigger(b, "entered");
                b.jump_unless(entered, skipped);
                b.host("house_number", values![b.sub(entered, 1)])
            }
            (_, Kind::HouseOrAny) if number == ANYONE => number.into(),
            _ if kind.is_house() && action.effect() != Effect::Verdict => {
                self.house_or_jump(b, Some(number), skipped)
            }
            _ if kind.is_waypoint() && !self.map.has_room_for_waypoint(number) => nothing(),
            (_, Kind::ResourceNumber) => b.text(number.to_string()),
            (_, Kind::Seconds) => frames(number),
            (_, Kind::Frames) => Value::ticks(number.into()),
            (_, Kind::FloatBits) => f32::from_bits(number.cast_unsigned()).into(),
            _ if ty == Type::Bool => (number != 0).into(),
            _ => number.into(),
        }
    }

    fn change_timer(&self, b: &Builder, change: TimerChange, time: Value) {
        match change {
            TimerChange::Start => self.prelude.call(b, "run_timer", values![true]),
            TimerChange::Stop => self.prelude.call(b, "run_timer", values![false]),
            TimerChange::Add => self.prelude.call(b, "extend_timer", &[time]),
            TimerChange::Subtract => self.prelude.call(b, "extend_timer", &[b.sub(0, time)]),
            TimerChange::Set => self.prelude.call(b, "set_timer", values![time, true]),
        };
    }

    pub(super) fn change_variable(&self, b: &Builder, action: &Action) {
        let Some(variable) = action
            .variables()
            .next()
            .filter(|_| action.variables().all(|variable| self.map.has_variable(variable)))
        else {
            return;
        };
        let number = |index| self.number(b, action.arguments.get(index));
        let value = match action.effect() {
            Effect::Change(Operation::Assign, constant) => constant.into(),
            Effect::Change(operation, constant) => {
                operate(b, number(0), operation, constant.into())
            }
            Effect::Random => {
                let (low, high) = (b.min(number(1), number(2)), b.max(number(1), number(2)));
                b.add(low, b.random(b.add(b.sub(high, low), 1)))
            }
            _ => {
                let written = action
                    .arguments
                    .get(1)
                    .and_then(|sign| Operation::numbered(sign.parameter.kind, sign.number()));
                let Some((operation, _)) = written else { return };
                operate(b, number(0), operation, number(2))
            }
        };
        self.prelude.call(b, "set_variable", &[variable_key(variable), value]);
    }
}

/// Arithmetic on 32 bits. Dividing by zero, which crashes the engines, gives zero.
fn operate(b: &Builder, left: Value, operation: Operation, right: Value) -> Value {
    let narrow = |value| b.add32(value, 0);
    match operation {
        Operation::Assign => right,
        Operation::Add => b.add32(left, right),
        Operation::Subtract => b.sub32(left, right),
        Operation::Multiply => b.mul32(left, right),
        Operation::Divide => narrow(b.div(left, right)),
        Operation::Remainder => b.rem(left, right),
        Operation::Negate => b.sub32(0, left),
        Operation::ShiftLeft => narrow(b.shl(left, b.and(right, 31))),
        // The upper half holds the sign, so a plain shift brings it in.
        Operation::ShiftRight => narrow(b.shr(left, b.and(right, 31))),
        Operation::Invert => b.xor(left, -1),
        Operation::Xor => b.xor(left, right),
        Operation::Or => b.or(left, right),
        Operation::And => b.and(left, right),
        Operation::Max => b.max(left, right),
        Operation::Min => b.min(left, right),
    }
}
