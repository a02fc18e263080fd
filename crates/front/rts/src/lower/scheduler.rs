//! When an instance may go on.
//!
//! On each tic the engine gives every instance a turn: a disabled one does nothing, a cooldown
//! counts down, then the conditions are tested, and only if they hold does a wait count down.
//! [`Lowering::take_turn`] is that, and a build that polls runs it on every tic.
//!
//! A normal build works out when the next turn that matters will be, and sleeps until then.
//! Whatever could change the answer wakes the instance, which stores what is left of its timer as
//! `deadline - turn` and plans again. So a needless wake is harmless, and freezing is no special case.

use trigc_ir::{BlockId, Builder, FieldId, NEVER, Type, Value, values};

use super::Lowering;
use super::state::{Change, ENDLESS};

/// What `resume` gives in place of a time. No instance sleeps again until tic 0.
const GO_ON: Value = Value::ticks(0);

/// The values of the field `timer`.
const NO_TIMER: i32 = 0;
const WAIT: i32 = 1;
const COOLDOWN: i32 = 2;
/// Added to those while nothing but time keeps the instance from going on.
const SURE: i32 = 4;

impl Lowering<'_> {
    /// The task of every instance.
    pub(super) fn task(&self) -> Value {
        let (it, of) = (&self.s.instance, &self.s.script);
        let params = || vec![Type::Record(it.record)];
        self.m.address(self.shared("task", params, None, |b| {
            let me = b.param(0).into();
            let [plan, resume, go_on] = [(); 3].map(|()| b.block());
            b.enter(plan);
            self.await_turn(b, me, resume, go_on);

            b.enter(go_on);
            let (script, place) = (b.field(it.script, me), b.field(it.place, me));
            b.set_field(it.place, me, 0);
            b.call_at(b.field(of.body, script), &[me, place]);
            let [wait, cooldown] = [(); 2].map(|()| b.local(Type::Ticks));
            b.if_else(
                b.field(it.place, me),
                || {
                    b.assign(wait, b.field(it.wait, me));
                    b.assign(cooldown, 0);
                },
                || {
                    self.count_pass(b, me, script);
                    b.assign(wait, b.field(of.first_wait, script));
                    b.assign(cooldown, b.field(of.repeat_delay, script));
                    self.tell(b, me, "ends a pass, and rests for {} tics", &[cooldown.into()]);
                },
            );
            if !self.polls() {
                self.rest_if_latched(b, me, b.add(wait, cooldown), resume, go_on);
            }
            b.set_field(it.wait, me, wait);
            b.set_field(it.cooldown, me, cooldown);
            b.jump(plan);
        }))
    }

    /// Sleeps until the instance may `go_on`. Any other sleep that is disturbed joins at `resume`.
    fn await_turn(&self, b: &Builder, me: Value, resume: BlockId, go_on: BlockId) {
        let it = &self.s.instance;
        let turn = b.turn(self.s.tics, b.field(it.key, me));
        let time = b.variable(if self.polls() { turn } else { self.plan(b, me, turn) });
        b.forever(|_| {
            b.sleep(self.s.tics, time, b.field(it.key, me));
            if !self.polls() {
                self.require_undisturbed(b, me, resume);
                b.set_field(it.wait, me, 0);
                b.set_field(it.cooldown, me, 0);
                b.jump(go_on);
            }
            b.enter(resume);
            b.assign(time, self.resume(b, me));
            b.jump_unless(time, go_on);
        });
    }

    /// The commonest sleep, which needs no plan: no condition is tested between a latched
    /// instance's cooldown and its wait, so they are one wait.
    fn rest_if_latched(
        &self,
        b: &Builder,
        me: Value,
        tics: Value,
        resume: BlockId,
        go_on: BlockId,
    ) {
        let (it, otherwise) = (&self.s.instance, b.block());
        b.jump_unless(b.field(it.latched, me), otherwise);
        b.jump_if(b.field(it.disabled, me), otherwise);
        b.jump_if(b.field(it.awaiting, me), otherwise);
        let key = b.field(it.key, me);
        let deadline = b.add(b.turn(self.s.tics, key), tics);
        b.set_field(it.deadline, me, deadline);
        b.set_field(it.timer, me, WAIT | SURE);
        b.sleep(self.s.tics, deadline, key);
        self.require_undisturbed(b, me, resume);
        b.jump(go_on);
        b.enter(otherwise);
    }

    /// Spares planning again, for an instance that nothing has disturbed in its sleep.
    fn require_undisturbed(&self, b: &Builder, me: Value, otherwise: BlockId) {
        b.jump_if(b.lt(b.field(self.s.instance.timer, me), SURE), otherwise);
        b.jump_if(b.get(self.s.menu.shown_to), otherwise);
    }

    fn disturb(&self, b: &Builder, instance: Value) {
        let timer = self.s.instance.timer;
        b.set_field(timer, instance, b.and(b.field(timer, instance), !SURE));
    }

    /// Removes an instance whose last pass is over.
    fn count_pass(&self, b: &Builder, me: Value, script: Value) {
        let (it, repeats) = (&self.s.instance, b.field(self.s.script.repeats, script));
        b.unless(b.eq(repeats, ENDLESS), || {
            let done = b.field(it.repeats_done, me);
            b.when(b.eq(done, repeats), || {
                self.remove(b, me);
                b.ret_nothing();
            });
            b.set_field(it.repeats_done, me, b.add(done, 1));
        });
    }

    /// Has the body go on at `place`, in the turn after the next `wait`.
    pub(super) fn pause(&self, b: &Builder, me: Value, wait: i64, place: usize) {
        let it = &self.s.instance;
        self.call_shared(
            b,
            "pause",
            [me, Value::ticks(wait), place.into()],
            None,
            |b, [me, wait, place]| {
                b.set_field(it.wait, me, wait);
                b.set_field(it.place, me, place);
                b.when(wait, || self.tell(b, me, "waits {} tics", &[wait]));
            },
        );
    }

    /// The time to sleep until, or [`GO_ON`].
    fn resume(&self, b: &Builder, me: Value) -> Value {
        let it = &self.s.instance;
        self.call_shared(b, "resume", [me], Some(Type::Ticks), |b, [me]| {
            let now = b.clock(self.s.tics);
            b.when(b.get(self.s.menu.shown_to), || b.ret(b.add(now, 1)));
            if self.polls() {
                return self.take_turn(b, me, now);
            }
            let timer = b.and(b.field(it.timer, me), !SURE);
            b.when(timer, || {
                let left = b.sub(b.field(it.deadline, me), now);
                b.if_else(
                    b.eq(timer, WAIT),
                    || b.set_field(it.wait, me, left),
                    || b.set_field(it.cooldown, me, left),
                );
            });
            let next = self.plan(b, me, now);
            b.when(b.eq(next, now), || b.ret(GO_ON));
            b.ret(next);
        })
    }

    /// The first turn, from `turn` on, at which the instance has something to do or to find out.
    fn plan(&self, b: &Builder, me: Value, turn: Value) -> Value {
        let it = &self.s.instance;
        self.call_shared(b, "plan", [me, turn], Some(Type::Ticks), |b, [me, turn]| {
            let run = |timer: i32, field: FieldId, obstacle: &dyn Fn() -> Value| {
                let left = b.field(field, me);
                b.when(left, || {
                    let deadline = b.add(turn, left);
                    b.set_field(it.deadline, me, deadline);
                    b.if_else(
                        obstacle(),
                        || b.set_field(it.timer, me, timer),
                        || b.set_field(it.timer, me, timer | SURE),
                    );
                    b.ret(deadline);
                });
            };
            let untimed = |time: Value| {
                b.set_field(it.timer, me, NO_TIMER);
                b.ret(time);
            };
            let awaiting = || b.field(it.awaiting, me);
            b.when(b.field(it.disabled, me), || untimed(NEVER));
            run(COOLDOWN, it.cooldown, &|| {
                let obstacle =
                    b.variable(b.or(awaiting(), b.cast(Type::Int, b.field(it.wait, me))));
                b.unless(b.field(it.latched, me), || b.assign(obstacle, 1));
                obstacle.into()
            });
            b.unless(b.field(it.latched, me), || {
                b.when(b.field(it.stale, me), || {
                    // The conditions count as they are on that turn, not as they are now.
                    b.when(b.ne(turn, b.clock(self.s.tics)), || untimed(turn));
                    self.test(b, me);
                });
                b.unless(b.field(it.holds, me), || untimed(NEVER));
            });
            run(WAIT, it.wait, &awaiting);
            b.when(awaiting(), || untimed(NEVER));
            untimed(turn);
        })
    }

    fn take_turn(&self, b: &Builder, me: Value, now: Value) {
        let it = &self.s.instance;
        let (skip, test_passed) = (b.block(), b.block());
        let count_down = |field: FieldId| {
            b.when(b.field(field, me), || {
                b.set_field(field, me, b.sub(b.field(field, me), 1));
                b.jump(skip);
            });
        };
        b.jump_if(b.field(it.disabled, me), skip);
        count_down(it.cooldown);
        b.jump_if(b.field(it.latched, me), test_passed);
        b.branch(self.test(b, me), test_passed, skip);
        b.enter(test_passed);
        count_down(it.wait);
        b.jump_if(b.field(it.awaiting, me), skip);
        b.ret(GO_ON);
        b.enter(skip);
        b.ret(b.add(now, 1));
    }

    /// Has the instance think again on its next turn.
    pub(super) fn wake(&self, b: &Builder, instance: Value) {
        let it = &self.s.instance;
        if !self.polls() {
            self.call_shared(b, "wake", [instance], None, |b, [instance]| {
                b.set_field(it.stale, instance, true);
                self.disturb(b, instance);
                b.alarm(instance, b.turn(self.s.tics, b.field(it.key, instance)));
            });
        }
    }

    /// Takes this turn away from an instance that a menu has kept from having it.
    pub(super) fn lose_turn(&self, b: &Builder, instance: Value) {
        let deadline = self.s.instance.deadline;
        b.set_field(deadline, instance, b.add(b.field(deadline, instance), 1));
        self.disturb(b, instance);
    }

    /// Has the next such change wake the instance.
    pub(super) fn watch(&self, b: &Builder, me: Value, change: Change) {
        let watching = self.s.instance.watching;
        if !self.polls() {
            self.call_shared(b, "watch", *values![me, change as i32], None, |b, [me, change]| {
                b.unless(b.and(b.field(watching, me), change), || {
                    b.set_field(watching, me, b.or(b.field(watching, me), change));
                    b.group_add(self.s.watchers, change, me);
                });
            });
        }
    }

    pub(super) fn wake_watchers(&self, b: &Builder, change: Change) {
        let watching = self.s.instance.watching;
        self.call_shared(b, "wake_watchers", *values![change as i32], None, |b, [change]| {
            let watchers = b.map_get(self.s.watchers, change);
            b.when(watchers, || {
                b.for_each(watchers, |instance, exits| {
                    b.jump_unless(b.is_alive(instance), exits.next);
                    b.set_field(watching, instance, b.xor(b.field(watching, instance), change));
                    self.wake(b, instance);
                });
                b.list_truncate(watchers, 0);
            });
        });
    }
}
