//! Monitors: a number that influences push, and rules on its value.

use trigc_ir::{Builder, FunctionId, GlobalId, TriggerId, Type, Value};

use super::effects::Cause;
use super::{Item, Lowering, NOBODY, evaluate};
use crate::analysis::shape::Curve;
use crate::syntax::Element;
use crate::vocabulary::Kind;

// A contribution is a player's index with these flags above it.
const PLAYER: i32 = 0xff;
const POSITIVE: i32 = 0x100;
const NOT_POSITIVE: i32 = 0x200;
const MARKED: i32 = 0x400;
const UNMARKED: i32 = 0x800;

pub(super) struct Monitor {
    /// The element that gives its range and drift.
    first: TriggerId,
    value: GlobalId,
    /// The sum of this tick's influences.
    rate: GlobalId,
    /// The sum of those that rules have issued for the next.
    next_rate: GlobalId,
    contributions: GlobalId,
}

impl Monitor {
    pub(super) fn new(lowering: &Lowering, item: &Item) -> Self {
        Self {
            first: item.id,
            value: lowering.round_state(item, "value", item.element.number("init")),
            rate: lowering.round_state(item, "rate", 0.0),
            next_rate: lowering.round_state(item, "next_rate", 0.0),
            contributions: lowering.m.global(format!("{}.contributions", item.key), Type::INT_LIST),
        }
    }

    /// Makes its list, unless it has one from before a reload.
    pub(super) fn create(&self, b: &Builder) {
        b.unless(b.get(self.contributions), || {
            b.set(self.contributions, b.new_list(Type::INT_LIST))
        });
    }

    pub(super) fn start_tick(&self, b: &Builder) {
        b.list_truncate(b.get(self.contributions), 0);
        b.set(self.rate, b.get(self.next_rate));
        b.set(self.next_rate, 0);
    }
}

impl Lowering<'_> {
    /// A monitor's step in each tick.
    pub(super) fn monitor(&self, item: &Item) -> FunctionId {
        let element = item.element;
        let monitor = &self.monitors[element.text("name")];
        self.m.function(&item.key, &[], None, |b| {
            b.belongs_to(item.id);
            b.at(element.span);
            if monitor.first == item.id {
                let rate = b.add(b.get(monitor.rate), element.number("drift"));
                let value = b.add(b.get(monitor.value), b.mul(rate, self.get(b, "step")));
                b.set(
                    monitor.value,
                    b.min(b.max(value, element.number("low")), element.number("high")),
                );
            }
            let value = b.get(monitor.value);
            for rule in &element.children {
                let [threshold, low, high] = ["value", "low", "high"].map(|name| rule.number(name));
                let holds = match rule.kind {
                    Kind::OnOver => b.ge(value, threshold),
                    Kind::OnUnder => b.le(value, threshold),
                    Kind::InRange => b.and(b.ge(value, low), b.le(value, high)),
                    _ => b.or(b.le(value, low), b.ge(value, high)),
                };
                b.when(holds, || self.rule(b, rule, item, monitor, value));
            }
        })
    }

    fn rule(&self, b: &Builder, rule: &Element, item: &Item, monitor: &Monitor, value: Value) {
        b.statement(rule.span);
        b.tell(item.id, "is at {}, so `{}` holds", &[value, b.text(rule.kind.name())]);
        for group in rule.all(Kind::EffectGroup) {
            b.for_each(b.get(monitor.contributions), |contribution, _| {
                let player = b.and(contribution, PLAYER);
                let (monitor, contribution) = (Some(value), Some(contribution));
                let zone_owners = [NOBODY; 2];
                self.effect_group(
                    b,
                    group,
                    &Cause {
                        item,
                        player,
                        one: self.prelude.call(b, "only", &[player]),
                        zone_owners,
                        monitor,
                        contribution,
                    },
                );
            });
        }
        rule.all(Kind::MonitorInfluence).for_each(|it| self.influence_from_rule(b, it, value));
        rule.all(Kind::ZoneInfluence).for_each(|it| self.influence_zone(b, it, item, Some(value)));
    }

    /// It counts in this tick, and makes the player a contributor.
    pub(super) fn influence_from_zone(&self, b: &Builder, influence: &Element, player: Value) {
        let Some(monitor) = self.monitors.get(influence.text("name")) else { return };
        b.statement(influence.span);
        let rate = evaluate(b, &Curve::driven_by_time(influence).slope(), self.get(b, "time"));
        b.set(monitor.rate, b.add(b.get(monitor.rate), rate));
        let sign = b.choose(b.gt(rate, 0), || POSITIVE.into(), || NOT_POSITIVE.into());
        let mark = flag(influence.text("marked"), MARKED, UNMARKED);
        b.list_push(b.get(monitor.contributions), b.or(b.or(player, sign), mark));
    }

    /// It counts in the next tick, with no contributor.
    pub(super) fn influence_from_rule(&self, b: &Builder, influence: &Element, value: Value) {
        let Some(monitor) = self.monitors.get(influence.text("name")) else { return };
        b.statement(influence.span);
        let rate = evaluate(b, &Curve(influence.formula().q), value);
        b.set(monitor.next_rate, b.add(b.get(monitor.next_rate), rate));
    }
}

/// Whether a contribution is the opposite of what a `User` asks for. `ignore` opposes nothing.
pub(super) fn is_filtered_out(b: &Builder, user: &Element, contribution: Value) -> Value {
    let opposite = flag(user.text("positive"), NOT_POSITIVE, POSITIVE)
        | flag(user.text("marked"), UNMARKED, MARKED);
    b.and(contribution, opposite)
}

fn flag(choice: &str, if_true: i32, if_false: i32) -> i32 {
    match choice {
        "true" => if_true,
        "false" => if_false,
        _ => 0,
    }
}
