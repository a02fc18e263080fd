//! What triggers and generators share: a record, a task, and being switched on.

use trigc_ir::{
    Builder, FieldId, FunctionId, Local, ModuleBuilder, NEVER, QueueId, RecordId, Scheduling,
    TriggerId, Type, Value, values,
};

use super::{Lowering, SOON};

/// A trigger or a generator.
pub(super) struct Object {
    pub id: TriggerId,
    pub key: String,

    /// Takes the activate message, with the players behind it.
    pub activate: FunctionId,
    /// Creates its state and its task, or after a reload gives them their new place in the order.
    set_up: FunctionId,
}

/// The record of a trigger or a generator.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub record: RecordId,
    pub on: FieldId,
    /// The players behind the message that switched it on.
    pub instigator: FieldId,
    /// When a timer fires next, or a generator may create again.
    pub due: FieldId,
    /// Firings of a game timer, or sprites of a generator.
    pub count: FieldId,
    /// The sprite that `proximity` last picked, or that a generator last made.
    pub sprite: FieldId,
    pub is_spent: FieldId,
    pub activate: FieldId,
    /// Whether it is a `player` generator, which is out of lives when spent.
    pub is_player: FieldId,
    id: FieldId,
    /// Its place in the order. Kept here so that a new line changes no other line's code.
    order: FieldId,
    /// What it watches.
    subject: FieldId,
}

impl Object {
    pub(super) fn new(m: &ModuleBuilder, id: TriggerId) -> Self {
        let key = m.module().level.triggers[id].key.clone();
        Self {
            id,

            activate: m.declare(format!("activate.{key}"), &[Type::Players], None),
            set_up: m.declare(format!("set_up.{key}"), &[], None),
            key,
        }
    }
}

impl State {
    pub(super) fn new(m: &ModuleBuilder) -> Self {
        let record = m.record("object");
        Self {
            record,
            on: m.field(record, "on", Type::Bool),
            instigator: m.field(record, "instigator", Type::Players),
            due: m.field(record, "due", Type::Ticks),
            count: m.field(record, "count", Type::Int),
            sprite: m.field(record, "sprite", Type::Entity),
            is_spent: m.field(record, "is_spent", Type::Bool),
            activate: m.field(record, "activate", m.function_type(&[Type::Players], None)),
            is_player: m.field(record, "is_player", Type::Bool),
            id: m.field(record, "id", Type::Trigger),
            order: m.field(record, "order", Type::Int),
            subject: m.field(record, "subject", Type::Symbol),
        }
    }
}

impl Lowering<'_> {
    /// Sets an object up from `init`. `finish` completes a new state.
    pub(super) fn set_up(
        &self,
        init: &Builder,
        object: &Object,
        order: usize,
        task: Option<Value>,
        subject: Option<&[u8]>,
        finish: impl FnOnce(&Builder, Value),
    ) {
        self.m.define(object.set_up, |b| {
            let fields = self.state;
            b.unless(b.is_kept(object.id), || {
                let state = b.new_record(fields.record);
                b.map_set(self.state_of, object.id, state);
                b.set_field(fields.id, state, object.id);
                task.into_iter().for_each(|task| _ = b.start(task, &[state]));
                if let Some(subject) = subject.map(|name| self.m.symbol(name)) {
                    b.set_field(fields.subject, state, subject);
                    b.group_add(self.sprites.watchers, subject, state);
                }
                finish(b, state);
            });
            let state = b.map_get(self.state_of, object.id);
            b.set_field(fields.order, state, order);
            b.rekey(state, order);
            b.list_push(b.get(self.all), state);
        });
        init.call(object.set_up, &[]);
    }

    /// Starts the triggers and generators that are new or edited. Other lines do not run again.
    pub(super) fn reload(&self, b: &Builder) {
        let fields = self.state;
        b.call(self.sprites.close_gaps, &[]);
        b.for_each(b.get(self.all), |state, each| {
            b.jump_if(b.is_kept(b.field(fields.id, state)), each.next);
            let watchers = b.map_get(self.sprites.watchers, b.field(fields.subject, state));
            b.when(watchers, || b.list_discard(watchers, state));
            b.when(
                b.and(b.field(fields.is_player, state), b.field(fields.is_spent, state)),
                || {
                    b.set(self.dead_players, b.sub(b.get(self.dead_players), 1));
                },
            );
            b.kill(state);
        });
        b.list_truncate(b.get(self.all), 0);
        for statement in &self.script.level.statements {
            let Some(object) = self.objects.get(&statement.span) else { continue };
            b.call(object.set_up, &[]);
            if self.script.names.starts_on(statement) {
                b.unless(b.is_kept(object.id), || _ = b.call(object.activate, values![0]));
            }
        }
    }

    /// Makes an object's task, which calls `examine` each time that it wakes while on. That may set
    /// the time to wake again; otherwise the task waits for a message or a change.
    pub(super) fn task(
        &self,
        object: &Object,
        queue: QueueId,
        examine: impl FnOnce(&Builder, Value, Local),
    ) -> Value {
        let params = [Type::Record(self.state.record)];
        self.m.address(self.m.function(format!("watch.{}", object.key), &params, None, |b| {
            b.belongs_to(object.id);
            let state = b.param(0).into();
            let wake = b.variable(NEVER);
            b.forever(|_| {
                let polls = self.scheduling == Scheduling::PollEverything;
                b.sleep(
                    queue,
                    if polls { SOON } else { wake.into() },
                    b.field(self.state.order, state),
                );
                b.assign(wake, NEVER);
                b.when(b.field(self.state.on, state), || examine(b, state, wake));
            });
        }))
    }

    /// Defines an object's activate message as switching it on. `prepare` gives the time to wake.
    pub(super) fn on_activate(
        &self,
        object: &Object,
        prepare: impl FnOnce(&Builder, Value) -> Value,
    ) {
        self.m.define(object.activate, |b| {
            let state = b.map_get(self.state_of, object.id);
            b.when(b.field(self.state.on, state), || b.ret_nothing());
            b.when(b.field(self.state.is_spent, state), || {
                b.tell(object.id, "stays off, having made all that it may", &[]);
                b.ret_nothing();
            });
            b.tell(object.id, "is switched on", &[]);
            b.set_field(self.state.on, state, true);
            b.set_field(self.state.instigator, state, b.param(0));
            let wake = prepare(b, state);
            b.alarm(state, if self.scheduling == Scheduling::PollEverything { SOON } else { wake });
        });
    }
}
