//! The general list and the houses' lists, which are offered to frame after frame.
//!
//! The engine walks them by index, so a tag that leaves a list during the walk makes it step over
//! the next. Seats are linked to their neighbours so that this holds for a sleeping one too.

use trigc_ir::{Builder, FunctionId, Local, Type, Value, values};

use super::Lower;
use super::offers::{NOBODY, NOTHING_IN_PARTICULAR};
use super::signals::{CRATE, Fact};
use crate::target::Family;
use crate::vocabulary::Attach;

/// Where the general list is kept among the houses'.
const GENERAL: i32 = -1;
/// Red Alert 2's houses take a turn once in this many frames.
const HOUSE_PERIOD: i32 = 8;
/// A tag that its house has fired this often in one turn will never let the frame end.
const MOST_REPEATS: i32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Walk {
    General,
    /// Offers to the same position again after a firing, unless it is the first.
    HouseForwards,
    HouseBackwards,
}

impl Lower<'_, '_> {
    pub(super) fn define_lists(&self, facts: &[Fact]) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        let house_walk = if self.map.target.family == Family::TiberianSun {
            Walk::HouseForwards
        } else {
            Walk::HouseBackwards
        };
        let review_general = self.define_review("review_general_facts", facts, Attach::GENERAL);
        let review_house = self.define_review("review_house_facts", facts, Attach::HOUSE);

        let serve_general = self.define_task("serve_general", Walk::General, review_general);
        m.define(r.join_general, |b| self.seat(b, GENERAL.into(), Walk::General, serve_general));
        let serve_house = self.define_task("serve_house", house_walk, review_house);
        m.define(r.join_house, |b| {
            self.seat(b, b.host("house_position", values![b.param(2)]), house_walk, serve_house)
        });
        self.define_leaving();

        m.export("general_pass", |b| {
            review_general.map(|review| b.call(review, &[]));
            b.drain(s.general_queue, b.get(s.frame));
            b.set(s.crate_picked, false);
            b.when(b.get(s.timer_running), || {
                b.when(b.le(b.get(s.timer), b.get(s.frame)), || {
                    _ = b.call(r.set_timer, values![0, false])
                });
            });
        });
        m.export("house_pass", |b| {
            if house_walk == Walk::HouseBackwards {
                b.when(b.rem(b.get(s.frame), HOUSE_PERIOD), || b.ret_nothing());
            }
            review_house.map(|review| b.call(review, &[]));
            b.drain(s.house_queue, b.get(s.frame));
        });
        m.export("crate_picked", |b| {
            b.set(s.crate_picked, true);
            b.call(r.signal, values![m.symbol(CRATE)]);
        });
        m.export("offer_to_house", |b| {
            b.when(b.ge(b.param(0), 0), || {
                self.offer_to_list(
                    b,
                    b.param(0).into(),
                    [1, 2, 3, 4].map(|index| b.param(index).into()),
                )
            });
        });
        m.export("offer_to_all", |b| {
            self.offer_to_list(b, GENERAL.into(), *values![b.param(0), 0, NOBODY, b.param(1)])
        });
    }

    /// The body of `join_general` and `join_house`.
    fn seat(&self, b: &Builder, list: Value, walk: Walk, task: FunctionId) {
        let s = &self.state;
        let tag = b.call(self.routines.shared_tag, values![b.param(0)]);
        b.unless(b.is_alive(tag), || b.ret_nothing());
        let (roster, seat) = (b.variable(b.map_get(s.rosters, list)), b.new_record(s.seat.record));
        b.unless(roster, || {
            b.assign(roster, b.new_record(s.roster.record));
            b.map_set(s.rosters, list, roster);
        });
        let last = b.field(s.roster.last, roster);
        b.if_else(
            last,
            || b.set_field(s.seat.after, last, seat),
            || b.set_field(s.roster.first, roster, seat),
        );
        b.set_field(s.roster.last, roster, seat);
        b.set_field(s.seat.before, seat, last);
        b.set_field(s.seat.roster, seat, roster);
        b.set_field(s.seat.tag, seat, tag);
        b.set_field(
            if walk == Walk::General { s.tag.general_seat } else { s.tag.house_seat },
            tag,
            seat,
        );
        let order = match walk {
            Walk::General => b.param(1).into(),
            Walk::HouseForwards => b.add(b.shl(list, 32), b.param(1)),
            Walk::HouseBackwards => b.sub(b.shl(b.add(list, 1), 32), b.param(1)),
        };
        b.set_field(s.seat.order, seat, order);
        b.start(self.m.address(task), values![seat]);
    }

    fn define_task(&self, name: &str, walk: Walk, review: Option<FunctionId>) -> FunctionId {
        let s = &self.state;
        let queue = if walk == Walk::General { s.general_queue } else { s.house_queue };
        self.m.function(name, &[s.types.seat], None, |b| {
            let (seat, wakes_at) = (b.param(0), b.local(Type::Ticks));
            b.while_true(
                || b.not(b.field(s.seat.vacant, seat)),
                |turns| {
                    b.sleep(queue, wakes_at, b.field(s.seat.order, seat));
                    b.assign(wakes_at, b.add(b.get(s.frame), 1));
                    b.jump_if(b.eq(b.field(s.seat.skipped, seat), wakes_at), turns.next);
                    self.take_turn(b, walk, wakes_at, review);
                },
            );
        })
    }

    fn take_turn(&self, b: &Builder, walk: Walk, wakes_at: Local, review: Option<FunctionId>) {
        let (s, seat) = (&self.state, b.param(0));
        let (tag, repeats) = (b.field(s.seat.tag, seat), b.variable(0));
        let offer = |event: i32| b.call(self.routines.offer, values![tag, event, 0, 0, NOBODY, 0]);
        b.forever(|turn| {
            let (fired, is_first) = (b.block(), b.not(b.field(s.seat.before, seat)));
            b.set(s.cursor, seat);
            b.set(s.departures, 0);
            if walk == Walk::General {
                b.when(b.get(s.crate_picked), || b.jump_if(offer(self.event_number("any_crate_picked")), fired));
            }
            b.jump_if(offer(NOTHING_IN_PARTICULAR), fired);
            b.set(s.cursor, 0);
            if self.skips_idle {
                b.assign(wakes_at, b.max(wakes_at, b.field(s.tag.idle_until, tag)));
            }
            b.jump(turn.done);

            b.enter(fired);
            b.set(s.cursor, 0);
            review.map(|review| b.call(review, &[]));
            let steps_over = b.variable(b.get(s.departures));
            if walk == Walk::HouseForwards {
                b.unless(is_first, || b.assign(steps_over, b.sub(steps_over, 1)));
                b.assign(repeats, b.add(repeats, 1));
                b.when(b.gt(repeats, MOST_REPEATS), || {
                    b.fault(b.text("a persistent tag on a house's list stays true, so the game would never finish this frame"));
                });
                b.jump_if(b.lt(steps_over, 0), turn.next);
            }
            if walk != Walk::HouseBackwards {
                self.step_over(b, steps_over);
            }
            b.jump(turn.done);
        });
    }

    fn step_over(&self, b: &Builder, count: Local) {
        let s = &self.state;
        let seat = b.variable(b.param(0));
        b.for_range(0, count, |_, exits| {
            b.assign(seat, b.field(s.seat.after, seat));
            b.jump_unless(seat, exits.done);
            b.set_field(s.seat.skipped, seat, b.add(b.get(s.frame), 1));
        });
    }

    fn define_leaving(&self) {
        let (m, s, r) = (self.m, &self.state, &self.routines);
        let seats = [s.tag.general_seat, s.tag.house_seat];
        let vacate = m.function("vacate", &[s.types.seat], None, |b| {
            let seat = b.param(0);
            b.unless(seat, || b.ret_nothing());
            b.when(b.field(s.seat.vacant, seat), || b.ret_nothing());
            b.set_field(s.seat.vacant, seat, true);
            b.stop(seat);
            // The seat keeps its own links, so that a walk that stands on it can go on.
            let [roster, before, after] =
                [s.seat.roster, s.seat.before, s.seat.after].map(|field| b.field(field, seat));
            b.if_else(
                before,
                || b.set_field(s.seat.after, before, after),
                || b.set_field(s.roster.first, roster, after),
            );
            b.if_else(
                after,
                || b.set_field(s.seat.before, after, before),
                || b.set_field(s.roster.last, roster, before),
            );
            let cursor = b.get(s.cursor);
            b.unless(b.is_alive(cursor), || b.ret_nothing());
            b.unless(b.eq(b.field(s.seat.roster, cursor), roster), || b.ret_nothing());
            b.when(b.le(b.field(s.seat.order, seat), b.field(s.seat.order, cursor)), || {
                b.set(s.departures, b.add(b.get(s.departures), 1))
            });
        });
        m.define(r.unseat, |b| {
            seats.iter().for_each(|&seat| _ = b.call(vacate, values![b.field(seat, b.param(0))]))
        });
        m.define(r.wake, |b| {
            for seat in
                seats.iter().filter(|_| self.skips_idle).map(|&seat| b.field(seat, b.param(0)))
            {
                b.when(seat, || b.alarm(seat, b.get(s.frame)));
            }
        });
    }

    fn offer_to_list(
        &self,
        b: &Builder,
        list: Value,
        [event, object, position, subject]: [Value; 4],
    ) {
        let s = &self.state;
        let roster = b.map_get(s.rosters, list);
        b.unless(roster, || b.ret_nothing());
        let seat = b.variable(b.field(s.roster.first, roster));
        b.while_true(
            || seat.into(),
            |_| {
                b.call(
                    self.routines.offer,
                    values![b.field(s.seat.tag, seat), event, object, 0, position, subject],
                );
                b.assign(seat, b.field(s.seat.after, seat));
            },
        );
    }
}
