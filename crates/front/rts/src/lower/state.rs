//! Everything that a running level remembers.

use trigc_ir::{FieldId, GlobalId, MapId, ModuleBuilder, QueueId, RecordId, Type, Value};

pub(super) const EVERYONE: Value = Value::word(Type::Players, u16::MAX as i64);
pub(super) const NOBODY: Value = Value::word(Type::Players, 0);

/// The values of [`ScriptFields::quorum`] that are not a number of players.
pub(super) const SEPARATE: i32 = 0;
pub(super) const ALL_LIVING: i32 = -1;

pub(super) const ENDLESS: i32 = -1;

pub(super) struct State {
    /// Its clock stands still while a menu is open.
    pub tics: QueueId,
    pub script: ScriptFields,
    pub instance: InstanceFields,
    pub body: BodyFields,
    pub menu: Menu,
    /// The scripts that passed their filters.
    pub scripts: GlobalId,
    pub by_trigger: MapId,
    pub by_name: MapId,
    pub by_word: MapId,
    pub by_number: MapId,
    /// For each path node, the function that serves an arrival.
    pub nodes: MapId,
    /// For each thing, the instances that wait for its death.
    pub awaited: MapId,
    /// For each [`Change`], the instances whose conditions looked at it.
    pub watchers: MapId,
    /// The skill and mode with which the level began, as the bits of a `WHEN_APPEAR`.
    pub first_game: GlobalId,
    pub first_player_count: GlobalId,
    pub in_game: GlobalId,
    pub living: GlobalId,
    pub using: GlobalId,
    /// For each player, the triggers whose area the player touches.
    pub touched: MapId,
    /// Where the area index lists what a move has entered and left.
    pub crossed: GlobalId,
    pub bodies: MapId,
    pub list_of_triggers: Type,
    pub list_of_scripts: Type,
    pub list_of_instances: Type,
}

/// What the instances of a script share.
pub(super) struct ScriptFields {
    pub record: RecordId,
    pub trigger: FieldId,
    /// The key of player 1's instance, or of the shared one. It rises with load order.
    pub first_key: FieldId,
    pub traits: FieldId,
    pub body: FieldId,
    pub conditions: FieldId,
    /// The wait at the top of each pass.
    pub first_wait: FieldId,
    /// How many passes follow the first, or [`ENDLESS`].
    pub repeats: FieldId,
    pub repeat_delay: FieldId,
    pub quorum: FieldId,
    /// The players who get an instance of a separate script.
    pub listed: FieldId,
    /// The players, living or dead, who touch the area.
    pub inside: FieldId,
    pub instances: FieldId,
    /// In a reload: whether the record is of the build before, and whether it has taken over one that is.
    pub is_old: FieldId,
    pub is_carried_over: FieldId,
}

/// The bits of [`ScriptFields::traits`].
#[derive(Clone, Copy)]
pub(super) enum Trait {
    Independent = 1,
    Immediate = 2,
    StartsDisabled = 4,
    PlayerSpecific = 8,
    Everywhere = 16,
    MakesSound = 32,
}

pub(super) struct InstanceFields {
    pub record: RecordId,
    pub script: FieldId,
    pub key: FieldId,
    /// Whose instance it is: one player's, or everyone's.
    pub owners: FieldId,
    /// Those who last met the conditions.
    pub players: FieldId,
    /// Those who have met the conditions tested so far.
    pub candidates: FieldId,
    pub disabled: FieldId,
    /// Independent and started, so that its conditions are no longer tested.
    pub latched: FieldId,
    /// Where the body goes on; 0 is the start of a pass.
    pub place: FieldId,
    pub repeats_done: FieldId,
    pub wait: FieldId,
    pub cooldown: FieldId,
    /// How many deaths it still waits for.
    pub awaiting: FieldId,
    /// Which of `wait` and `cooldown` is running, and when it will be over.
    pub timer: FieldId,
    pub deadline: FieldId,
    /// The last result of the conditions, and whether anything has changed since.
    pub holds: FieldId,
    pub stale: FieldId,
    /// The [`Change`]s that it is listed for.
    pub watching: FieldId,
    pub tip_slot: FieldId,
    pub menu_style: FieldId,
    pub menu_result: FieldId,
}

/// What the game reports besides movement, life and death. Each is one bit.
#[derive(Clone, Copy)]
pub(super) enum Change {
    UseKeys = 1,
    Amounts = 2,
    Heights = 4,
    Things = 8,
}

/// Where a player is.
pub(super) struct BodyFields {
    pub record: RecordId,
    pub parts: [FieldId; 7],
}

pub(super) struct Menu {
    /// Nobody, while no menu is open.
    pub shown_to: GlobalId,
    pub asker: GlobalId,
    pub options: GlobalId,
}

impl State {
    pub(super) fn new(m: &ModuleBuilder) -> Self {
        let (script_record, instance_record) = (m.record("script"), m.record("instance"));
        let (script, instance) = (Type::Record(script_record), Type::Record(instance_record));
        let [list_of_triggers, list_of_scripts, list_of_instances] =
            [Type::Trigger, script, instance].map(|ty| m.list_of(ty));
        let body = BodyFields::new(m);
        Self {
            tics: m.queue("tics"),
            script: ScriptFields::new(m, script_record, instance),
            instance: InstanceFields::new(m, instance_record, script),
            menu: Menu {
                shown_to: m.global("menu_shown_to", Type::Players),
                asker: m.global("menu_asker", instance),
                options: m.global("menu_options", Type::Int),
            },
            scripts: m.global("scripts", list_of_scripts),
            by_trigger: m.map("by_trigger", Type::Trigger, script),
            by_name: m.map("by_name", Type::Symbol, list_of_scripts),
            by_word: m.map("by_word", Type::Symbol, list_of_scripts),
            by_number: m.map("by_number", Type::Int, list_of_scripts),
            nodes: m.map(
                "nodes",
                Type::Trigger,
                m.function_type(&[Type::Entity], Some(Type::Trigger)),
            ),
            awaited: m.map("awaited", Type::Entity, list_of_instances),
            watchers: m.map("watchers", Type::Int, list_of_instances),
            first_game: m.global("first_game", Type::Int),
            first_player_count: m.global("first_player_count", Type::Int),
            in_game: m.global("in_game", Type::Players),
            living: m.global("living", Type::Players),
            using: m.global("using", Type::Players),
            touched: m.map("touched", Type::Players, list_of_triggers),
            crossed: m.global("crossed", list_of_triggers),
            bodies: m.map("bodies", Type::Players, Type::Record(body.record)),
            body,
            list_of_triggers,
            list_of_scripts,
            list_of_instances,
        }
    }
}

impl ScriptFields {
    fn new(m: &ModuleBuilder, record: RecordId, instance: Type) -> Self {
        let field = |name, ty| m.field(record, name, ty);
        Self {
            record,
            trigger: field("trigger", Type::Trigger),
            first_key: field("first_key", Type::Int),
            traits: field("traits", Type::Int),
            body: field("body", m.function_type(&[instance, Type::Int], None)),
            conditions: field("conditions", m.function_type(&[instance], Some(Type::Bool))),
            first_wait: field("first_wait", Type::Ticks),
            repeats: field("repeats", Type::Int),
            repeat_delay: field("repeat_delay", Type::Ticks),
            is_old: field("is_old", Type::Bool),
            is_carried_over: field("is_carried_over", Type::Bool),
            quorum: field("quorum", Type::Int),
            listed: field("listed", Type::Players),
            inside: field("inside", Type::Players),
            instances: field("instances", m.list_of(instance)),
        }
    }
}

impl InstanceFields {
    fn new(m: &ModuleBuilder, record: RecordId, script: Type) -> Self {
        let field = |name, ty| m.field(record, name, ty);
        Self {
            record,
            script: field("script", script),
            key: field("key", Type::Int),
            owners: field("owners", Type::Players),
            players: field("players", Type::Players),
            candidates: field("candidates", Type::Players),
            disabled: field("disabled", Type::Bool),
            latched: field("latched", Type::Bool),
            place: field("place", Type::Int),
            repeats_done: field("repeats_done", Type::Int),
            wait: field("wait", Type::Ticks),
            cooldown: field("cooldown", Type::Ticks),
            awaiting: field("awaiting", Type::Int),
            timer: field("timer", Type::Int),
            deadline: field("deadline", Type::Ticks),
            holds: field("holds", Type::Bool),
            stale: field("stale", Type::Bool),
            watching: field("watching", Type::Int),
            tip_slot: field("tip_slot", Type::Int),
            menu_style: field("menu_style", Type::Symbol),
            menu_result: field("menu_result", Type::Int),
        }
    }
}

impl BodyFields {
    fn new(m: &ModuleBuilder) -> Self {
        let record = m.record("body");
        let [x, y, z, radius, height] =
            ["x", "y", "z", "radius", "height"].map(|it| m.field(record, it, Type::Float));
        let [sector, tag] = ["sector", "sector_tag"].map(|it| m.field(record, it, Type::Int));
        Self { record, parts: [x, y, z, radius, height, sector, tag] }
    }
}
