//! Events, and the messages that a trigger sends when it fires.

use trigc_ir::{Builder, Local, Type, Value, values};

use super::generators::DEAD_PLAYERS;
use super::{Lowering, Object, SOON, frames_in};
use crate::analysis::names::Receiver;
use crate::syntax::{Bounds, Disc, Event, Statement, Trigger};
use crate::vocabulary::{Form, Side, Special};

impl Lowering<'_> {
    /// Sets a trigger up, in `init`.
    pub(super) fn trigger(
        &self,
        init: &Builder,
        statement: &Statement,
        trigger: &Trigger,
        order: usize,
    ) {
        let (m, object) = (self.m, &self.objects[&statement.span]);
        let watcher = Watcher { lowering: self, object, statement, trigger };
        let (queue, order) = match trigger.event.value {
            Event::Timer { .. } => (self.frames, self.script.level.statements.len() + order),
            _ => (self.milliseconds, order),
        };
        let task = self.task(object, queue, |b, state, wake| match statement.signature.form {
            Form::Mail => watcher.examine(b, state, wake),
            _ => b.if_else(
                b.get(self.is_game_frame),
                || watcher.examine(b, state, wake),
                || b.assign(wake, SOON),
            ),
        });
        self.on_activate(object, |b, state| watcher.restart(b, state));

        let is_first =
            |name: &_| self.script.names.object(name).is_some_and(|it| it.span == statement.span);
        self.set_up(init, object, order, Some(task), watcher.subject(), |b, state| {
            if let Some(name) = trigger.name.as_ref().filter(|name| is_first(name)) {
                b.set_field(self.state.activate, state, m.address(object.activate));
                b.map_set(self.named, m.symbol(&name.value), state);
            }
        });
        if trigger.active {
            init.call(object.activate, values![0]);
        }
    }
}

struct Watcher<'a> {
    lowering: &'a Lowering<'a>,
    object: &'a Object,
    statement: &'a Statement<'a>,
    trigger: &'a Trigger<'a>,
}

impl Watcher<'_> {
    /// The type or tag whose changes can make the condition true.
    fn subject(&self) -> Option<&[u8]> {
        match &self.trigger.event.value {
            Event::Killed(it, _)
            | Event::Created(it, _)
            | Event::LiveWithin(it, _)
            | Event::LiveOutside(it, _) => Some(it.value.name.as_bytes()),
            Event::Players { .. } => Some(DEAD_PLAYERS.as_bytes()),
            event => event.tag().map(|tag| &*tag.value),
        }
    }

    /// Starts afresh on being switched on, and gives the time to look first.
    fn restart(&self, b: &Builder, state: Value) -> Value {
        let Lowering { state: fields, now, frame, .. } = *self.lowering;
        b.set_field(fields.sprite, state, 0);
        b.set_field(fields.count, state, 0);
        match self.trigger.event.value {
            Event::Every(bounds) => self.wait(b, state, b.get(now), period(b, bounds)),
            Event::Timer { delay, .. } => self.wait(b, state, b.get(frame), game_delay(b, delay)),
            _ => SOON,
        }
    }

    fn wait(&self, b: &Builder, state: Value, from: Value, delay: Value) -> Value {
        let due = b.add(from, delay);
        b.set_field(self.lowering.state.due, state, due);
        b.tell(self.object.id, "waits {} on its clock, until {}", &[delay, due]);
        due
    }

    fn examine(&self, b: &Builder, state: Value, wake: Local) {
        let Lowering { m, sprites, state: fields, now, frame, .. } = self.lowering;
        let instigator = || b.field(fields.instigator, state);
        let due = || b.field(fields.due, state);
        b.at(self.statement.span);
        match &self.trigger.event.value {
            Event::Every(bounds) => {
                // Once for each deadline passed, so that the count does not depend on the frame rate.
                b.while_true(
                    || b.le(due(), b.get(*now)),
                    |_| {
                        self.fire(b, instigator());
                        self.wait(b, state, due(), period(b, *bounds));
                    },
                );
                b.assign(wake, due());
            }
            Event::Timer { count, delay } => {
                b.when(b.le(due(), b.get(*frame)), || {
                    self.fire(b, instigator());
                    let fired = b.add(b.field(fields.count, state), 1);
                    b.set_field(fields.count, state, fired);
                    let again = || _ = self.wait(b, state, b.get(*frame), game_delay(b, *delay));
                    b.if_else(b.lt(fired, count.value), again, || self.switch_off(b, state));
                });
                b.when(b.field(fields.on, state), || b.assign(wake, due()));
            }
            Event::Nearest(disc) => {
                self.pick_nearest(b, state, disc);
                b.assign(wake, SOON);
            }
            Event::Near(disc, tag) => sprites.with_tagged(m, b, tag, |sprite| {
                when_within(b, sprite, disc, |_| self.fire(b, instigator()));
                b.assign(wake, SOON);
            }),
            event => {
                let (holds, credited) = self.condition(b, event);
                b.when(holds, || {
                    self.fire(b, b.choose(credited, || credited, instigator));
                    self.switch_off(b, state);
                });
            }
        }
    }

    /// Whether a one-shot event holds, and the player whom it credits.
    fn condition(&self, b: &Builder, event: &Event) -> (Value, Value) {
        let Lowering { m, sprites, .. } = self.lowering;
        let subject = m.symbol(self.subject().unwrap_or_default());
        let of_subject = |map| b.map_get(map, subject);
        let tell = |sentence, values: &[Value]| b.tell(self.object.id, sentence, values);
        let nobody = Type::Players.zero();
        match event {
            Event::Killed(_, count) => {
                tell(
                    "{} of {} killed, and it waits for {}",
                    values![of_subject(sprites.killed), subject, count.value],
                );
                (b.ge(of_subject(sprites.killed), count.value), of_subject(sprites.killer))
            }
            Event::Created(_, count) => {
                tell(
                    "{} of {} created, and it waits for {}",
                    values![of_subject(sprites.created), subject, count.value],
                );
                (b.ge(of_subject(sprites.created), count.value), of_subject(sprites.creator))
            }
            Event::LiveWithin(_, Bounds { min, max })
            | Event::LiveOutside(_, Bounds { min, max }) => {
                let live = sprites.live_count(b, subject);
                tell(
                    "{} of {} alive, against {} to {}",
                    values![live, subject, min.value, max.value],
                );
                let within = b.and(b.ge(live, min.value), b.le(live, max.value));
                let holds =
                    if matches!(event, Event::LiveWithin(..)) { within } else { b.not(within) };
                (holds, of_subject(sprites.changer))
            }
            Event::Controlled(wanted, _) => {
                let controller = b.map_get(sprites.controller_of, of_subject(sprites.tagged));
                tell(
                    "the controller of {} is `{}`, and it waits for `{}`",
                    &[subject, controller, m.symbol(wanted.name)],
                );
                let player = Value::word(Type::Players, (1 << wanted.player) >> 1);
                (b.eq(controller, m.symbol(wanted.name)), player)
            }
            Event::Died(_) | Event::Absent(_) => {
                let is_gone = match event {
                    Event::Died(_) => of_subject(sprites.has_died),
                    _ => b.not(of_subject(sprites.tagged)),
                };
                b.unless(is_gone, || tell("{} has not died", &[subject]));
                (is_gone, of_subject(sprites.tag_killer))
            }
            Event::Players { alive, dead } => {
                let out = b.get(self.lowering.dead_players);
                let left = b.sub(self.lowering.players, out);
                tell("{} players have lives left, and {} have none", &[left, out]);
                (b.or(b.le(left, alive.value), b.ge(out, dead.value)), nobody)
            }
            Event::Every(_) | Event::Timer { .. } | Event::Nearest(_) | Event::Near(..) => {
                (false.into(), nobody)
            }
        }
    }

    /// The mail's `proximity`: when the nearest sprite is a new one, the targets chase it.
    fn pick_nearest(&self, b: &Builder, state: Value, disc: &Disc) {
        let Lowering { m, sprites, state: fields, .. } = self.lowering;
        let (nearest, least) = (b.variable(Type::Entity.zero()), b.variable(f32::INFINITY));
        b.for_each(b.get(sprites.live), |sprite, each| {
            b.jump_unless(sprite, each.next);
            when_within(b, sprite, disc, |distance| {
                b.jump_unless(b.lt(distance, least), each.next);
                let tag = b.map_get(sprites.tag_of, sprite);
                for target in self.trigger.targets.iter().filter(|it| !it.value.is_empty()) {
                    b.jump_if(b.eq(tag, m.symbol(&target.value)), each.next);
                }
                b.assign(nearest, sprite);
                b.assign(least, distance);
            });
        });
        let is_new = b.ne(nearest, b.field(fields.sprite, state));
        b.set_field(fields.sprite, state, nearest);
        b.when(b.and(is_new, b.ne(nearest, 0)), || {
            b.statement(self.statement.span);
            b.tell(self.object.id, "fires for {}", values![nearest]);
            for target in &self.trigger.targets {
                sprites
                    .with_tagged(m, b, target, |it| _ = b.host("ai_target", values![it, nearest]));
            }
        });
    }

    /// Sends each target the activate message, from left to right.
    fn fire(&self, b: &Builder, by: Value) {
        let Lowering { m, sprites, script, objects, .. } = self.lowering;
        b.statement(self.statement.span);
        b.tell(self.object.id, "fires", &[]);
        let mut ending = None;
        for target in &self.trigger.targets {
            match script.names.receiver(self.statement.signature.form, target) {
                Some(Receiver::Object(it)) => _ = b.call(objects[&it.span].activate, &[by]),
                Some(Receiver::Sprite) => {
                    sprites.with_tagged(m, b, target, |it| _ = b.host("activate", &[it]))
                }
                Some(Receiver::Special(Special::Winner)) => {
                    b.when(by, || _ = b.host("level_winner", &[by]))
                }
                Some(Receiver::Special(special)) => ending = Some(special),
                None => {}
            }
        }
        if let Some(ending) = ending {
            b.set(self.lowering.ending, self.ending(ending));
        }
    }

    /// The function that ends the level after this frame, unless a later one takes its place.
    fn ending(&self, special: Special) -> Value {
        let m = self.lowering.m;
        let action = special.name().replace('-', "_");
        let name = format!("{action}.{}", self.object.key);
        m.address(m.function(name, &[], None, |b| {
            b.belongs_to(self.object.id);
            b.at(self.statement.span);
            b.host(
                &action,
                &[self.trigger.message.as_ref().map_or(Value::UNSET, |it| m.text(&it.value))],
            );
        }))
    }

    fn switch_off(&self, b: &Builder, state: Value) {
        b.tell(self.object.id, "goes off", &[]);
        b.set_field(self.lowering.state.on, state, false);
    }
}

/// Milliseconds from MIN to MAX, both included.
fn period(b: &Builder, bounds: Bounds) -> Value {
    b.cast(Type::Ticks, draw(b, bounds, 1))
}

/// The frames in MIN to MAX tenths of a second, where the game never draws MAX itself.
fn game_delay(b: &Builder, bounds: Bounds) -> Value {
    frames_in(b, draw(b, bounds, 0))
}

fn draw(b: &Builder, Bounds { min, max }: Bounds, extra: i64) -> Value {
    let choices = i64::from(max.value) - i64::from(min.value) + extra;
    if choices > 1 { b.add(b.random(choices), min.value) } else { min.value.into() }
}

/// Runs `then`, with the square of the distance, if the sprite is in the watched part of the disc.
fn when_within(b: &Builder, sprite: Value, disc: &Disc, then: impl FnOnce(Value)) {
    let dx = b.sub(b.host("sprite_x", &[sprite]), disc.centre[0].value);
    let dy = b.sub(b.host("sprite_y", &[sprite]), disc.centre[1].value);
    let distance = b.add(b.mul(dx, dx), b.mul(dy, dy));
    b.when(b.lt(distance, disc.radius.value * disc.radius.value), || {
        let is_on_side = match disc.side.value {
            Side::Around => true.into(),
            Side::Above => b.lt(dy, 0),
            Side::Below => b.gt(dy, 0),
            Side::Left => b.lt(dx, 0),
            Side::Right => b.gt(dx, 0),
        };
        b.when(is_on_side, || then(distance));
    });
}
