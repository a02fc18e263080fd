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
    starts_on: bool,
    /// Takes the activate message, with the players behind it.
    pub activate: FunctionId,
    /// Creates its state and its task, or after a reload gives them their new place in the order.
    set_up: FunctionId,
}

/// The function that sleeps on an object's clock, and the one that it calls.
#[derive(Clone, Copy)]
pub(super) struct Task {
    watch: Value,
    examine: Value,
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
    /// Looks whether there is anything to do, and gives the time to look again.
    examine: FieldId,
    starts_on: FieldId,
}

impl Object {
    pub(super) fn new(m: &ModuleBuilder, id: TriggerId, starts_on: bool) -> Self {
        let key = m.module().level.triggers[id].key.clone();
        Self {
            id,
            starts_on,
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
            examine: m.field(
                record,
                "examine",
                m.function_type(&[Type::Record(record)], Some(Type::Ticks)),
            ),
            starts_on: m.field(record, "starts_on", Type::Bool),
        }
    }
}

impl Lowering<'_> {
    /// Sets an object up from `init`. `finish` completes its state.
    pub(super) fn set_up(
        &self,
        init: &Builder,
        object: &Object,
        order: usize,
        task: Option<Task>,
        subject: Option<&[u8]>,
        finish: impl FnOnce(&Builder, Value),
    ) {
        self.m.define(object.set_up, |b| {
            let fields = self.state;
            b.unless(b.is_kept(object.id), || {
                let state = b.new_record(fields.record);
                b.map_set(self.state_of, object.id, state);
                b.set_field(fields.id, state, object.id);
                if let Some(subject) = subject.map(|name| self.m.symbol(name)) {
                    b.set_field(fields.subject, state, subject);
                    b.group_add(self.sprites.watchers, subject, state);
                }
            });
            let state = b.map_get(self.state_of, object.id);
            finish(b, state);
            if let Some(Task { watch, examine }) = task {
                b.set_field(fields.examine, state, examine);
                b.unless(b.is_busy(state), || b.start(watch, &[state]));
            }
            b.set_field(fields.order, state, order);
            b.rekey(state, order);
            b.list_push(b.get(self.all), state);
        });
        init.call(object.set_up, &[]);
        let state = init.map_get(self.state_of, object.id);
        init.set_field(self.state.starts_on, state, object.starts_on);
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
            b.unless(b.field(fields.id, state), || b.kill(state));
        });
        b.list_truncate(b.get(self.all), 0);
        for statement in &self.script.level.statements {
            let Some(object) = self.objects.get(&statement.span) else { continue };
            let old = b.map_get(self.state_of, object.id);
            b.call(object.set_up, &[]);
            b.set_field(fields.starts_on, b.map_get(self.state_of, object.id), object.starts_on);
            b.unless(b.is_kept(object.id), || {
                let (is_on, by) = (b.variable(object.starts_on), b.variable(Type::Players.zero()));
                b.when(old, || {
                    let was_on = b.or(b.field(fields.on, old), b.field(fields.is_spent, old));
                    b.when(b.ne(was_on, b.field(fields.starts_on, old)), || {
                        b.assign(is_on, was_on)
                    });
                    b.assign(by, b.field(fields.instigator, old));
                    b.kill(old);
                });
                let has_task = b.field(fields.examine, b.map_get(self.state_of, object.id));
                b.when(has_task, || b.when(is_on, || _ = b.call(object.activate, values![by])));
            });
        }
    }

    /// Makes an object's task, which calls `examine` each time that it wakes while on. That may set
    /// the time to wake again; otherwise the task waits for a message or a change.
    pub(super) fn task(
        &self,
        object: &Object,
        queue: QueueId,
        examine: impl FnOnce(&Builder, Value, Local),
    ) -> Task {
        let (name, params) = (format!("{}.examine", object.key), [Type::Record(self.state.record)]);
        let examine = self.m.function(name, &params, Some(Type::Ticks), |b| {
            b.belongs_to(object.id);
            let wake = b.variable(NEVER);
            examine(b, b.param(0).into(), wake);
            b.ret(wake);
        });
        let watch = self.watches[usize::from(queue == self.frames)];
        Task { watch, examine: self.m.address(examine) }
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

/// The task of every object on one clock.
pub(super) fn watch(
    m: &ModuleBuilder,
    fields: State,
    queue: QueueId,
    scheduling: Scheduling,
) -> Value {
    m.address(m.function(format!("watch{}", queue.0), &[Type::Record(fields.record)], None, |b| {
        let state = b.param(0);
        let wake = b.variable(b.choose(b.field(fields.on, state), || SOON, || NEVER));
        b.forever(|_| {
            let polls = scheduling == Scheduling::PollEverything;
            b.sleep(queue, if polls { SOON } else { wake.into() }, b.field(fields.order, state));
            let examine = || b.call_at(b.field(fields.examine, state), values![state]);
            b.assign(wake, b.choose(b.field(fields.on, state), examine, || NEVER));
        });
    }))
}
