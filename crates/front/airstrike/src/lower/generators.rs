//! The five kinds of generator.

use trigc_ir::{Builder, Local, Type, Value, values};

use super::{Lowering, Object, SOON, frames_in};
use crate::syntax::{Generator, GeneratorKind, Statement};

/// What the `player` event watches, beside types and tags.
pub(super) const DEAD_PLAYERS: &str = "dead players";

impl Lowering<'_> {
    /// Sets a generator up, in `init`. A `player` one serves the player numbered `slot`.
    pub(super) fn generator(
        &self,
        init: &Builder,
        statement: &Statement,
        generator: &Generator,
        order: usize,
        slot: usize,
    ) {
        let object = &self.objects[&statement.span];
        let maker = Maker { lowering: self, object, statement, generator };

        if !generator.runs_by_itself() {
            self.m.define(object.activate, |b| maker.on_message(b));
            return self.set_up(init, object, order, None, None, |_, _| {});
        }
        let task = self.task(object, self.frames, |b, state, wake| match generator.kind {
            GeneratorKind::Player => maker.player(b, state, wake, slot),
            GeneratorKind::Singleton => maker.singleton(b, state, wake),
            _ => maker.multi(b, state, wake),
        });
        self.on_activate(object, |_, _| SOON);
        let subject = generator.seed.ty.value.name.as_bytes();
        self.set_up(init, object, order, Some(task), Some(subject), |b, state| {
            b.set_field(self.state.is_player, state, generator.is_player());
        });
        if generator.active {
            init.call(object.activate, values![0]);
        }
    }
}

struct Maker<'a> {
    lowering: &'a Lowering<'a>,
    object: &'a Object,
    statement: &'a Statement<'a>,
    generator: &'a Generator<'a>,
}

impl Maker<'_> {
    /// The mail's generator and `singleshot`.
    fn on_message(&self, b: &Builder) {
        b.belongs_to(self.object.id);
        let state = b.map_get(self.lowering.state_of, self.object.id);
        let refuse = |reason| {
            b.tell(self.object.id, reason, &[]);
            b.ret_nothing();
        };
        b.when(self.has_made_all(b, state), || {
            refuse("drops the message, having made all that it may")
        });
        b.unless(self.is_due(b, state), || {
            refuse("drops the message, which came within its timeout")
        });
        self.make(b, state, self.controller(), b.param(0).into());
    }

    fn player(&self, b: &Builder, state: Value, wake: Local, slot: usize) {
        let Lowering { m, dead_players, sprites, .. } = self.lowering;
        let out_of_lives = || {
            b.tell(self.object.id, "player {} is out of lives", values![slot]);
            self.retire(b, state);
            b.set(*dead_players, b.add(b.get(*dead_players), 1));
            b.call(sprites.wake, &[m.symbol(DEAD_PLAYERS)]);
        };
        let next_life = || {
            self.when_due(b, state, wake, || {
                let player = Value::word(Type::Players, 1 << (slot - 1));
                self.make(b, state, b.host("player_controller", values![slot]), player);
            });
        };
        b.unless(self.has_live_sprite(b, state), || {
            b.if_else(self.has_made_all(b, state), out_of_lives, next_life)
        });
    }

    fn singleton(&self, b: &Builder, state: Value, wake: Local) {
        let fields = self.lowering.state;
        b.unless(self.has_live_sprite(b, state), || {
            b.when(b.field(fields.sprite, state), || {
                b.set_field(fields.sprite, state, 0);
                self.start_timeout(b, state);
            });
            self.when_due(b, state, wake, || {
                self.make(b, state, self.controller(), b.field(fields.instigator, state));
                b.when(self.has_made_all(b, state), || self.retire(b, state));
            });
        });
    }

    fn multi(&self, b: &Builder, state: Value, wake: Local) {
        let Lowering { m, sprites, state: fields, .. } = self.lowering;
        let live = sprites.live_count(b, m.symbol(self.generator.seed.ty.value.name));
        b.when(b.lt(live, self.generator.count.map_or(0, |it| it.value)), || {
            self.when_due(b, state, wake, || {
                self.make(b, state, self.controller(), b.field(fields.instigator, state));
            });
        });
    }

    /// Runs `then` if the timeout has passed, and looks again when it next may.
    fn when_due(&self, b: &Builder, state: Value, wake: Local, then: impl FnOnce()) {
        b.when(self.is_due(b, state), then);
        b.assign(wake, b.field(self.lowering.state.due, state));
    }

    fn make(&self, b: &Builder, state: Value, controller: Value, by: Value) {
        let Lowering { m, sprites, state: fields, .. } = self.lowering;
        let Generator { seed, sprite_tag, .. } = self.generator;
        b.statement(self.statement.span);
        b.tell(self.object.id, "creates a {}", &[m.symbol(seed.ty.value.name)]);
        let position = [0, 1].map(|axis| self.coordinate(b, axis));
        let sprite = sprites.create(m, b, seed, position, sprite_tag.as_ref(), [controller, by]);
        b.set_field(fields.sprite, state, sprite);
        b.set_field(fields.count, state, b.add(b.field(fields.count, state), 1));
        self.start_timeout(b, state);
    }

    /// The mail's spread reaches to either side. The game's is the whole width, and it drops fractions.
    fn coordinate(&self, b: &Builder, axis: usize) -> Value {
        const STEPS: i32 = 1 << 20;
        let is_mail = self.generator.kind == GeneratorKind::Mail;
        let mut at = Value::from(self.generator.seed.position[axis]);
        if let Some(spread) = self.generator.spread[axis].filter(|it| it.value != 0.0) {
            let reach = if is_mail { spread.value } else { spread.value / 2.0 };
            let steps = b.int_to_float(b.sub(b.random(2 * STEPS + 1), STEPS));
            at = b.add(at, b.mul(steps, reach / STEPS as f32));
        }
        if is_mail { at } else { b.int_to_float(b.float_to_int(at)) }
    }

    fn controller(&self) -> Value {
        self.generator.controller.map_or(0.into(), |it| self.lowering.m.symbol(it.value.name))
    }

    fn has_live_sprite(&self, b: &Builder, state: Value) -> Value {
        b.map_get(self.lowering.sprites.type_of, b.field(self.lowering.state.sprite, state))
    }

    fn has_made_all(&self, b: &Builder, state: Value) -> Value {
        let reached = |limit| b.ge(b.field(self.lowering.state.count, state), limit);
        self.generator.limit().map_or(false.into(), reached)
    }

    fn is_due(&self, b: &Builder, state: Value) -> Value {
        b.ge(b.get(self.lowering.frame), b.field(self.lowering.state.due, state))
    }

    fn start_timeout(&self, b: &Builder, state: Value) {
        if let Some(timeout) = self.generator.timeout {
            let due = b.add(b.get(self.lowering.frame), frames_in(b, timeout.value.into()));
            b.set_field(self.lowering.state.due, state, due);
        }
    }

    /// A spent generator stays spent, where the game's count would wrap round.
    fn retire(&self, b: &Builder, state: Value) {
        b.set_field(self.lowering.state.on, state, false);
        b.set_field(self.lowering.state.is_spent, state, true);
    }
}
