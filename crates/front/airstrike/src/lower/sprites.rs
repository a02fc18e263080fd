//! What the program knows of sprites: who is alive, tags, controllers, counters and aims.

use trigc_ir::{Builder, FunctionId, GlobalId, MapId, ModuleBuilder, QueueId, Type, Value, values};

use super::{SOON, State};
use crate::syntax::{Seed, Word};
use crate::vocabulary::{CONTROLLERS, SPRITE_TYPES};

pub(super) struct Sprites {
    /// Every live sprite, oldest first. A death leaves a gap, a 0, so that it moves no other.
    pub live: GlobalId,
    gaps: GlobalId,
    pub close_gaps: FunctionId,

    // By sprite. Only a live one has a type.
    pub type_of: MapId,
    /// Its index in `live`.
    index_of: MapId,
    pub tag_of: MapId,
    pub controller_of: MapId,
    /// Whether it was given a controller of its own, which `aim` leaves alone.
    is_steered: MapId,

    // By tag.
    pub tagged: MapId,
    pub has_died: MapId,
    pub tag_killer: MapId,

    // By type.
    pub created: MapId,
    pub killed: MapId,
    pub creator: MapId,
    pub killer: MapId,
    /// Who was behind the latest creation or death.
    pub changer: MapId,
    aim_tag: MapId,
    aim_controller: MapId,

    /// The tasks that wait for a change to a type or a tag.
    pub watchers: MapId,
    /// `subject`
    pub wake: FunctionId,
    /// `sprite, controller`
    pub steer: FunctionId,
    /// `type, tag, controller`
    pub aim: FunctionId,
    /// `sprite, type, tag, controller, by`
    add: FunctionId,
    /// `sprite`: makes it follow its type's aim.
    chase: FunctionId,
    /// `tag`: tells its chasers that it has come or gone.
    retarget: FunctionId,
}

impl Sprites {
    pub(super) fn new(m: &ModuleBuilder, state: State, triggers: QueueId) -> Self {
        use Type::{Bool, Entity, Int, Players, Symbol};
        // The game may report any of these, whether or not the level names it.
        for name in
            SPRITE_TYPES.iter().map(|it| it.name).chain(CONTROLLERS.iter().map(|it| it.name))
        {
            m.symbol(name);
        }
        let sprites = Self {
            live: m.global("live", m.list_of(Entity)),
            gaps: m.global("gaps", Int),
            close_gaps: m.declare("close_gaps", &[], None),
            type_of: m.map("type_of", Entity, Symbol),
            index_of: m.map("index_of", Entity, Int),
            tag_of: m.map("tag_of", Entity, Symbol),
            controller_of: m.map("controller_of", Entity, Symbol),
            is_steered: m.map("is_steered", Entity, Bool),
            tagged: m.map("tagged", Symbol, Entity),
            has_died: m.map("has_died", Symbol, Bool),
            tag_killer: m.map("tag_killer", Symbol, Players),
            created: m.map("created", Symbol, Int),
            killed: m.map("killed", Symbol, Int),
            creator: m.map("creator", Symbol, Players),
            killer: m.map("killer", Symbol, Players),
            changer: m.map("changer", Symbol, Players),
            aim_tag: m.map("aim_tag", Symbol, Symbol),
            aim_controller: m.map("aim_controller", Symbol, Symbol),
            watchers: m.map("watchers", Symbol, m.list_of(Type::Record(state.record))),
            wake: m.declare("wake", &[Symbol], None),
            steer: m.declare("steer", &[Entity, Symbol], None),
            aim: m.declare("aim", &[Symbol, Symbol, Symbol], None),
            add: m.declare("add", &[Entity, Symbol, Symbol, Symbol, Players], None),
            chase: m.declare("chase", &[Entity], None),
            retarget: m.declare("retarget", &[Symbol], None),
        };
        m.define(sprites.wake, |b| {
            // Until the first frame, everything that is on is due anyway.
            b.when(b.lt(b.clock(triggers), 0), || b.ret_nothing());
            b.for_group(sprites.watchers, b.param(0), |task, _| {
                b.when(b.field(state.on, task), || b.alarm(task, SOON));
            });
        });
        sprites.define_births(m);
        sprites.define_deaths(m);
        sprites.define_controllers(m);
        sprites.define_aims(m);
        m.export("created_count", |b| b.ret(b.map_get(sprites.created, b.param(0))));
        m.export("killed_count", |b| b.ret(b.map_get(sprites.killed, b.param(0))));
        m.export("live_count", |b| b.ret(sprites.live_count(b, b.param(0).into())));
        sprites
    }

    /// Has the host create a sprite, and gives it.
    pub(super) fn create(
        &self,
        m: &ModuleBuilder,
        b: &Builder,
        seed: &Seed,
        [x, y]: [Value; 2],
        tag: Option<&Word>,
        [controller, by]: [Value; 2],
    ) -> Value {
        let (ty, [vx, vy]) = (m.symbol(seed.ty.value.name), seed.velocity);
        let label = tag.map_or(Value::UNSET, |tag| m.text(&tag.value));
        let sprite = b.host("sprite", values![ty, x, y, vx, vy, label]);
        let tag = tag.map_or(0.into(), |tag| m.symbol(&tag.value));
        b.call(self.add, &[sprite, ty, tag, controller, by]);
        sprite
    }

    pub(super) fn with_tagged(
        &self,
        m: &ModuleBuilder,
        b: &Builder,
        tag: &Word,
        then: impl FnOnce(Value),
    ) {
        let sprite = b.map_get(self.tagged, m.symbol(&tag.value));
        b.when(sprite, || then(sprite));
    }

    pub(super) fn live_count(&self, b: &Builder, ty: Value) -> Value {
        b.sub(b.map_get(self.created, ty), b.map_get(self.killed, ty))
    }

    fn count(&self, b: &Builder, [counter, credit]: [MapId; 2], ty: Value, by: Value) {
        b.map_set(counter, ty, b.add(b.map_get(counter, ty), 1));
        b.map_set(credit, ty, by);
        b.map_set(self.changer, ty, by);
        b.call(self.wake, &[ty]);
    }

    fn define_births(&self, m: &ModuleBuilder) {
        m.define(self.add, |b| {
            let [sprite, ty, tag, controller, by] = [0, 1, 2, 3, 4].map(|it| b.param(it).into());
            b.unless(sprite, || b.ret_nothing());
            b.unless(b.map_get(self.type_of, sprite), || {
                b.map_set(self.type_of, sprite, ty);
                b.map_set(self.index_of, sprite, b.list_length(b.get(self.live)));
                b.list_push(b.get(self.live), sprite);
                self.count(b, [self.created, self.creator], ty, by);
            });
            b.when(tag, || {
                b.unless(b.map_get(self.tagged, tag), || {
                    b.map_set(self.tagged, tag, sprite);
                    b.map_set(self.tag_of, sprite, tag);
                    b.map_set(self.has_died, tag, false);
                    b.call(self.retarget, &[tag]);
                });
            });
            let steer = || _ = b.call(self.steer, &[sprite, controller]);
            b.if_else(controller, steer, || _ = b.call(self.chase, &[sprite]));
        });
        m.export("sprite_created", |b| {
            b.when(b.param(1), || {
                _ = b.call(self.add, values![b.param(0), b.param(1), 0, 0, b.param(2)])
            });
        });
    }

    /// Waiting until half the list is gaps keeps the cost of a death constant.
    pub(super) fn close_gaps_if_many(&self, b: &Builder) {
        let are_many = b.gt(b.mul(b.get(self.gaps), 2), b.list_length(b.get(self.live)));
        b.when(are_many, || _ = b.call(self.close_gaps, &[]));
    }

    fn define_deaths(&self, m: &ModuleBuilder) {
        m.define(self.close_gaps, |b| {
            let (live, kept) = (b.get(self.live), b.variable(0));
            b.for_each(live, |sprite, each| {
                b.jump_unless(sprite, each.next);
                b.list_set(live, kept, sprite);
                b.map_set(self.index_of, sprite, kept);
                b.assign(kept, b.add(kept, 1));
            });
            b.list_truncate(live, kept);
            b.set(self.gaps, 0);
        });
        m.export("sprite_died", |b| {
            let (sprite, by) = (b.param(0), b.param(1).into());
            let (ty, tag) = (b.map_get(self.type_of, sprite), b.map_get(self.tag_of, sprite));
            b.unless(ty, || b.ret_nothing());
            b.list_set(b.get(self.live), b.map_get(self.index_of, sprite), 0);
            b.set(self.gaps, b.add(b.get(self.gaps), 1));
            for map in
                [self.type_of, self.index_of, self.tag_of, self.controller_of, self.is_steered]
            {
                b.map_set(map, sprite, 0);
            }
            self.count(b, [self.killed, self.killer], ty, by);
            b.when(tag, || {
                b.map_set(self.tagged, tag, 0);
                b.map_set(self.has_died, tag, true);
                b.map_set(self.tag_killer, tag, by);
                b.call(self.retarget, &[tag]);
            });
        });
    }

    fn define_controllers(&self, m: &ModuleBuilder) {
        m.define(self.steer, |b| {
            b.map_set(self.is_steered, b.param(0), true);
            self.give(b, b.param(0).into(), b.param(1).into());
        });
        m.export("controller_changed", |b| {
            let (sprite, controller) = (b.param(0).into(), b.param(1).into());
            b.unless(b.map_get(self.type_of, sprite), || b.ret_nothing());
            b.when(b.ne(b.map_get(self.controller_of, sprite), controller), || {
                b.map_set(self.is_steered, sprite, true);
                self.note_controller(b, sprite, controller);
            });
        });
    }

    fn give(&self, b: &Builder, sprite: Value, controller: Value) {
        self.note_controller(b, sprite, controller);
        b.host("ai", &[controller, sprite]);
    }

    fn note_controller(&self, b: &Builder, sprite: Value, controller: Value) {
        b.map_set(self.controller_of, sprite, controller);
        b.call(self.wake, &[b.map_get(self.tag_of, sprite)]);
    }

    fn define_aims(&self, m: &ModuleBuilder) {
        m.define(self.chase, |b| {
            let sprite = b.param(0).into();
            let ty = b.map_get(self.type_of, sprite);
            let tag = b.map_get(self.aim_tag, ty);
            b.unless(tag, || b.ret_nothing());
            let target = b.map_get(self.tagged, tag);
            b.when(b.map_get(self.is_steered, sprite), || b.ret_nothing());
            b.when(b.eq(target, sprite), || {
                // Only an earlier aim can have given it a controller.
                b.when(b.map_get(self.controller_of, sprite), || {
                    _ = b.host("ai_target", values![sprite, 0])
                });
                b.ret_nothing();
            });
            let controller = b.map_get(self.aim_controller, ty);
            b.when(b.ne(b.map_get(self.controller_of, sprite), controller), || {
                self.give(b, sprite, controller)
            });
            b.host("ai_target", &[sprite, target]);
        });
        let chase_where = |b: &Builder, matches: &dyn Fn(Value) -> Value| {
            b.for_each(b.get(self.live), |sprite, each| {
                b.jump_unless(sprite, each.next);
                b.when(matches(b.map_get(self.type_of, sprite)), || {
                    _ = b.call(self.chase, &[sprite])
                });
            });
        };
        let is_aimed_at = m.map("is_aimed_at", Type::Symbol, Type::Bool);
        m.define(self.retarget, |b| {
            b.call(self.wake, values![b.param(0)]);
            b.when(b.map_get(is_aimed_at, b.param(0)), || {
                chase_where(b, &|ty| b.eq(b.map_get(self.aim_tag, ty), b.param(0)));
            });
        });
        m.define(self.aim, |b| {
            b.map_set(self.aim_tag, b.param(0), b.param(1));
            b.map_set(self.aim_controller, b.param(0), b.param(2));
            b.map_set(is_aimed_at, b.param(1), true);
            chase_where(b, &|ty| b.eq(ty, b.param(0)));
        });
        m.export("aim", |b| _ = b.call(self.aim, values![b.param(0), b.param(1), b.param(2)]));
    }
}
