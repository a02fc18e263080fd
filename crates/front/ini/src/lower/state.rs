//! The runtime's records, globals and shared functions.

use trigc_ir::{FieldId, FunctionId, GlobalId, MapId, ModuleBuilder, QueueId, RecordId, Type};

/// Declares a struct of field ids, and a function that adds those fields to a record.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident($types:ident) { $($(#[$field_doc:meta])* $field:ident: $ty:expr,)* }) => {
        $(#[$doc])*
        pub(super) struct $name {
            pub record: RecordId,
            $($(#[$field_doc])* pub $field: FieldId,)*
        }

        impl $name {
            fn declare(m: &ModuleBuilder, record: RecordId, $types: &Types) -> Self {
                Self { record, $($field: m.field(record, stringify!($field), $ty),)* }
            }
        }
    };
}

pub(super) struct Types {
    pub trigger_type: Type,
    pub tag_type: Type,
    pub trigger: Type,
    pub tag: Type,
    pub seat: Type,
    pub roster: Type,
    pub triggers: Type,
    pub tags: Type,
    trigger_types: Type,
    tag_types: Type,
    watcher_groups: Type,
    line_groups: Type,
    /// `(trigger) -> 0` if it is satisfied, or else the first frame on which time could change that.
    pub test: Type,
    /// `(trigger, object, cell)`
    pub run: Type,
    /// `() -> frames`
    pub delay: Type,
}

record! {
    /// A row of `[Triggers]`.
    TriggerType(types) {
        id: Type::Trigger,
        link: Type::Trigger,
        starts_on: Type::Bool,
        /// At the difficulty being played.
        takes_part: Type::Bool,
        test: types.test,
        run: types.run,
        /// Null without a countdown.
        delay: types.delay,
        instances: types.triggers,
        /// The last load that defined it, and whether it was then as it had been before.
        load: Type::Int,
        is_kept: Type::Bool,
    }
}

record! {
    /// A row of `[Tags]`.
    TagType(types) {
        first: Type::Trigger,
        persistence: Type::Int,
        transfers: Type::Bool,
        /// One more than the position of the house whose victory it holds back, or 0.
        holds_back: Type::Int,
        /// The instance that cells, the map's objects and the lists share.
        shared: types.tag,
        shared_id: Type::Entity,
        instances: types.tags,
        /// Its hold on the victory has lifted.
        has_let_go: Type::Bool,
        /// The last load that defined it.
        load: Type::Int,
    }
}

record! {
    TriggerInstance(types) {
        kind: types.trigger_type,
        tag: types.tag,
        /// The next to be examined, which is the one that links to this.
        next: types.trigger,
        on: Type::Bool,
        dead: Type::Bool,
        remembers: Type::Bool,
        deadline: Type::Ticks,
        marks: Type::Int,
        /// One more than the position of the house that last satisfied an entry event.
        entered: Type::Int,
        /// During a reload, until its place in the chain is confirmed.
        is_unlinked: Type::Bool,
    }
}

record! {
    /// A tag takes one offer at a time, so the offer is kept here.
    TagInstance(types) {
        kind: types.tag_type,
        /// What the game knows it by.
        id: Type::Entity,
        first: types.trigger,
        holders: Type::Int,
        /// The last cell that it was put on.
        cell: Type::Int,
        busy: Type::Bool,
        dead: Type::Bool,
        general_seat: types.seat,
        house_seat: types.seat,
        /// The first frame on which time alone could change the answer to its last offer.
        idle_until: Type::Ticks,
        event: Type::Int,
        object: Type::Entity,
        position: Type::Int,
        subject: Type::Symbol,
    }
}

record! {
    /// A tag's place in the general list or a house's, and the task that offers to it.
    Seat(types) {
        tag: types.tag,
        roster: types.roster,
        order: Type::Int,
        before: types.seat,
        after: types.seat,
        /// One more than the frame in which the walk steps over it.
        skipped: Type::Ticks,
        vacant: Type::Bool,
    }
}

record! {
    Roster(types) {
        first: types.seat,
        last: types.seat,
    }
}

pub(super) struct State {
    pub types: Types,
    pub trigger_type: TriggerType,
    pub tag_type: TagType,
    pub trigger: TriggerInstance,
    pub tag: TagInstance,
    pub seat: Seat,
    pub roster: Roster,

    pub frame: GlobalId,
    pub trigger_types: MapId,
    pub tag_types: MapId,
    pub team_tags: MapId,
    /// The live tags, by the ids that the game holds.
    pub tags: MapId,
    pub last_tag_id: GlobalId,
    /// The tags to free at the end of the frame.
    pub doomed: GlobalId,
    pub victory_holds: MapId,

    pub general_queue: QueueId,
    pub house_queue: QueueId,
    /// By house position; the general list is at -1.
    pub rosters: MapId,
    /// The seat being offered to, and how many seats up to it have left its list meanwhile.
    pub cursor: GlobalId,
    pub departures: GlobalId,
    pub crate_picked: GlobalId,

    pub cells: MapId,
    /// The cells of each row, and of each column, whose tags watch for it being crossed.
    pub rows: MapId,
    pub columns: MapId,
    pub zone_tags: GlobalId,

    pub variables: MapId,
    pub variable_watchers: MapId,
    /// The trigger types that read the timer, a crate or a fact, by its name.
    pub watchers: MapId,
    pub timer_running: GlobalId,
    /// The frame on which a running timer reaches zero, or what is left on a stopped one.
    pub timer: GlobalId,

    /// How often the map has been loaded into this game, and what the next load has to go over.
    pub loads: GlobalId,
    pub all_trigger_types: GlobalId,
    pub all_tag_types: GlobalId,
    pub watcher_groups: GlobalId,
    pub line_groups: GlobalId,
    pub placed_cells: GlobalId,
    /// The cells that have lost their tags in play, each with the instance that it had.
    pub cleared_cells: MapId,
}

impl State {
    pub(super) fn declare(m: &ModuleBuilder) -> Self {
        let records = ["trigger_type", "tag_type", "trigger", "tag", "seat", "roster"]
            .map(|name| m.record(name));
        let [trigger_type, tag_type, trigger, tag, seat, roster] = records.map(Type::Record);
        let watchers = m.list_of(Type::Trigger);
        let types = Types {
            trigger_type,
            tag_type,
            trigger,
            tag,
            seat,
            roster,
            triggers: m.list_of(trigger),
            tags: m.list_of(tag),
            trigger_types: m.list_of(trigger_type),
            tag_types: m.list_of(tag_type),
            watcher_groups: m.list_of(watchers),
            line_groups: m.list_of(Type::INT_LIST),
            test: m.function_type(&[trigger], Some(Type::Ticks)),
            run: m.function_type(&[trigger, Type::Entity, Type::Int], None),
            delay: m.function_type(&[], Some(Type::Ticks)),
        };
        Self {
            trigger_type: TriggerType::declare(m, records[0], &types),
            tag_type: TagType::declare(m, records[1], &types),
            trigger: TriggerInstance::declare(m, records[2], &types),
            tag: TagInstance::declare(m, records[3], &types),
            seat: Seat::declare(m, records[4], &types),
            roster: Roster::declare(m, records[5], &types),
            frame: m.global("frame", Type::Ticks),
            trigger_types: m.map("trigger_types", Type::Trigger, trigger_type),
            tag_types: m.map("tag_types", Type::Symbol, tag_type),
            team_tags: m.map("team_tags", Type::Symbol, Type::Symbol),
            tags: m.map("tags", Type::Entity, tag),
            last_tag_id: m.global("last_tag_id", Type::Int),
            doomed: m.global("doomed", types.tags),
            victory_holds: m.map("victory_holds", Type::Int, Type::Int),
            general_queue: m.queue("general"),
            house_queue: m.queue("houses"),
            rosters: m.map("rosters", Type::Int, roster),
            cursor: m.global("cursor", seat),
            departures: m.global("departures", Type::Int),
            crate_picked: m.global("crate_picked", Type::Bool),
            cells: m.map("cells", Type::Int, tag),
            rows: m.map("rows", Type::Int, Type::INT_LIST),
            columns: m.map("columns", Type::Int, Type::INT_LIST),
            zone_tags: m.global("zone_tags", types.tags),
            variables: m.map("variables", Type::Int, Type::Int),
            variable_watchers: m.map("variable_watchers", Type::Int, watchers),
            watchers: m.map("watchers", Type::Symbol, watchers),
            timer_running: m.global("timer_running", Type::Bool),
            timer: m.global("timer", Type::Ticks),
            loads: m.global("loads", Type::Int),
            all_trigger_types: m.global("all_trigger_types", types.trigger_types),
            all_tag_types: m.global("all_tag_types", types.tag_types),
            watcher_groups: m.global("watcher_groups", types.watcher_groups),
            line_groups: m.global("line_groups", types.line_groups),
            placed_cells: m.global("placed_cells", Type::INT_LIST),
            cleared_cells: m.map("cleared_cells", Type::Int, tag),
            types,
        }
    }

    /// The globals that hold a list from the first load on.
    pub(super) fn list_globals(&self) -> [(GlobalId, Type); 7] {
        let types = &self.types;
        [
            (self.doomed, types.tags),
            (self.zone_tags, types.tags),
            (self.all_trigger_types, types.trigger_types),
            (self.all_tag_types, types.tag_types),
            (self.watcher_groups, types.watcher_groups),
            (self.line_groups, types.line_groups),
            (self.placed_cells, Type::INT_LIST),
        ]
    }
}

/// Declares a struct of function ids, so that the functions can call each other in any order.
macro_rules! routines {
    (|$types:ident| $($(#[$doc:meta])* $name:ident($($param:expr),*) $(-> $result:expr)?;)*) => {
        pub(super) struct Routines {
            $($(#[$doc])* pub $name: FunctionId,)*
        }

        impl Routines {
            pub(super) fn declare(m: &ModuleBuilder, state: &State) -> Self {
                let $types = &state.types;
                Self { $($name: m.declare(stringify!($name), &[$($param),*], [$($result)?].first().copied()),)* }
            }
        }
    };
}

routines! { |types|
    /// `id, link, starts_on, test, run, delay, difficulties`
    define_trigger(Type::Trigger, Type::Trigger, Type::Bool, types.test, types.run, types.delay, Type::Int);
    /// `id, first trigger, persistence, transfers`
    define_tag(Type::Symbol, Type::Trigger, Type::Int, Type::Bool);
    /// `tag, house`
    hold_victory(Type::Symbol, Type::Int);
    /// `type, id`, where an id of 0 asks for a new one.
    create_tag(types.tag_type, Type::Entity) -> types.tag;
    create_trigger(types.trigger_type, types.tag);
    /// Finds or makes the shared instance, which is stale once it has died.
    shared_tag(Type::Symbol) -> types.tag;
    /// Starts a trigger's countdown again.
    restart(types.trigger);
    enable(Type::Trigger);
    disable(Type::Trigger);
    force(Type::Trigger);
    destroy_trigger(Type::Trigger);
    destroy_tag(Type::Symbol);
    /// Marks a tag to be freed at the end of the frame.
    doom(types.tag);
    /// `tag, event, object, cell, position, subject`, and tells whether the tag fired.
    offer(types.tag, Type::Int, Type::Entity, Type::Int, Type::Int, Type::Symbol) -> Type::Bool;
    /// `trigger, bit`
    mark(types.trigger, Type::Int);
    /// `tag, order`
    join_general(Type::Symbol, Type::Int);
    /// `tag, order, house`
    join_house(Type::Symbol, Type::Int, Type::Int);
    /// Takes a tag out of its lists.
    unseat(types.tag);
    /// Has a tag examined on its next turn.
    wake(types.tag);
    /// `cell, tag`
    place(Type::Int, Type::Symbol);
    /// `key, value`
    set_variable(Type::Int, Type::Int);
    /// `key, trigger`
    watch_variable(Type::Int, Type::Trigger);
    watch(Type::Symbol, Type::Trigger);
    /// Wakes the triggers that watch this name.
    signal(Type::Symbol);
    timer_left() -> Type::Ticks;
    /// `frames left, running`
    set_timer(Type::Ticks, Type::Bool);
    /// The house that a number stands for in this game, or -1.
    live_house(Type::Int) -> Type::Int;
}
