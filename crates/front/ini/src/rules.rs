//! Every kind of finding. `rules.md` has a page for each.

trigc_diagnostics::rules! {
    // The file.
    ENGINE_MISREADS_FILE = Warning "engine-misreads-file" "The map is saved in an encoding that the game cannot read";
    CUT_SHORT_MAP = Fatal "cut-short-map" "A map is empty, or ends in the middle";
    MISCASED_SECTION = Warning "miscased-section" "A section name is in the wrong case";
    REPEATED_SECTION = Warning "repeated-section" "A section is written twice";
    REPEATED_KEY = Warning "repeated-key" "A key is written twice in one section";
    TRUNCATED_LINE = Error "truncated-line" "A line is longer than the game reads";
    BAD_VOCABULARY = Fatal "bad-vocabulary" "A row of a fork's vocabulary file cannot be read";

    // What the map is for.
    WRONG_TARGET = Error "wrong-target" "The map is for the other game than the target";
    STRAY_MULTIPLAYER_FLAG = Warning "stray-multiplayer-flag" "A mission says that it is a multiplayer map";
    UNKNOWN_RULES = Warning "unknown-rules" "Only a mod's rules can tell how the map numbers its houses";
    MISMATCHED_RULES = Warning "mismatched-rules" "The map was made for other rules than those given";

    // Rows.
    SHORT_ROW = Fatal "short-row" "A row holds fewer events or actions than its count says";
    EMPTY_FIELD = Error "empty-field" "An empty field shifts the rest of its row";
    WRONG_FIELD_COUNT = Warning "wrong-field-count" "A trigger, a tag or an action has too few or too many fields";
    SURPLUS_FIELDS = Note "surplus-fields" "A row goes on after its last event or action";
    ORPHAN_ROW = Note "orphan-row" "A row of events or actions belongs to no trigger";
    INVALID_PERSISTENCE = Warning "invalid-persistence" "A tag's persistence is not 0, 1 or 2";
    TOO_MANY_EVENTS = Warning "too-many-events" "A trigger has more events than it can remember";

    // Parameters.
    UNKNOWN_EVENT_ID = Warning "unknown-event-id" "The engine has no event with this number";
    UNKNOWN_ACTION_ID = Warning "unknown-action-id" "The engine has no action with this number";
    WRONG_PARAMETER_CODE = Warning "wrong-parameter-code" "The code makes the engine misread a parameter";
    WORD_FOR_NUMBER = Warning "word-for-number" "A field that is read as a number holds something else";
    REFERENCE_BY_POSITION = Warning "reference-by-position" "An id is so short that it is taken for a list position";
    INDEX_OUT_OF_RANGE = Error "index-out-of-range" "A number is past the end of the list that it counts in";
    VARIABLE_OUT_OF_RANGE = Error "variable-out-of-range" "The engine has no variable with this number";
    WAYPOINT_OUT_OF_RANGE = Error "waypoint-out-of-range" "The engine has no waypoint with this number";
    RETAIL_CRASH = Warning "retail-crash" "An action can crash retail Tiberian Sun";

    // Houses.
    UNDEFINED_HOUSE = Error "undefined-house" "A house is named that never plays on this map";
    LOBBY_DEPENDENT_HOUSE = Warning "lobby-dependent-house" "A house is named that plays only if the lobby has it";
    ABSENT_OWNER = Warning "absent-owner" "A trigger needs its owner, who is not in play";
    DUPLICATE_HOUSE = Warning "duplicate-house" "A house is listed twice";
    MISORDERED_HOUSES = Error "misordered-houses" "The house list does not start with the rules' houses";
    PLAYER_WITHOUT_CONTROL = Note "player-without-control" "The player's house is not marked as under the player's control";
    IGNORED_HOUSE_LIST = Note "ignored-house-list" "A multiplayer map lists houses, which creates none";

    // References.
    UNDEFINED_TRIGGER = Warning "undefined-trigger" "No trigger has this id";
    UNDEFINED_TAG = Warning "undefined-tag" "No tag has this id";
    UNDEFINED_TEAM_TYPE = Warning "undefined-team-type" "No team type has this id";
    UNDEFINED_TYPE = Warning "undefined-type" "The rules have no type of object with this name";
    INCOMPLETE_TEAM = Warning "incomplete-team" "A team has no task force or no script";
    EMPTY_TASK_FORCE = Warning "empty-task-force" "A task force has no members";
    TOO_MANY_SLOTS = Warning "too-many-slots" "A script or task force has more slots than the game reads";
    MALFORMED_AI_TRIGGER = Warning "malformed-ai-trigger" "An AI trigger lacks a required field";
    UNBUILDABLE_AI_TEAM = Warning "unbuildable-ai-team" "An AI trigger's team has `Max=0`";
    UNPLACED_WAYPOINT = Warning "unplaced-waypoint" "A waypoint is used but not placed";
    RESERVED_WAYPOINT = Warning "reserved-waypoint" "A waypoint is placed that the game moves or never reads";
    MISSING_START_WAYPOINT = Warning "missing-start-waypoint" "A multiplayer map lacks a start position";
    OUTSIDE_PLAYFIELD = Warning "outside-playfield" "A waypoint or cell tag is off the map";
    MALFORMED_LOCAL = Warning "malformed-local" "A row of `[VariableNames]` is malformed or repeated";

    // Logic.
    LINK_CYCLE = Fatal "link-cycle" "Triggers are linked in a ring";
    FORCE_CYCLE = Error "force-cycle" "Triggers force each other without end";
    UNTAGGED_TRIGGER = Warning "untagged-trigger" "No tag reaches a trigger";
    UNATTACHED_TAG = Warning "unattached-tag" "An event needs a cell or an object, and its tag is on none";
    HOLDERLESS_TAG = Warning "holderless-tag" "A semi-persistent tag is on nothing";
    IMPOSSIBLE_EVENT = Warning "impossible-event" "An event is never true";
    NO_EVENTS = Warning "no-events" "A trigger has no events";
    NO_ACTIONS = Note "no-actions" "A trigger has no actions";
    NEVER_ENABLED = Warning "never-enabled" "A trigger waits to be enabled, and nothing enables it";
    REDUNDANT_ENABLE = Note "redundant-enable" "A trigger is enabled that is already on";
    INERT_TARGET = Warning "inert-target" "An action is aimed at a trigger that cannot run";
    OFF_AT_EVERY_DIFFICULTY = Warning "off-at-every-difficulty" "A trigger takes part at no difficulty";
    DIFFICULTY_MISMATCH = Warning "difficulty-mismatch" "An action is aimed at a trigger of another difficulty";
    IGNORED_DIFFICULTY = Warning "ignored-difficulty" "Difficulty flags are used where the engine ignores them";
    CONTRADICTORY_EVENTS = Warning "contradictory-events" "Two events of a trigger cannot both be true";
    SEVERAL_COUNTDOWNS = Warning "several-countdowns" "A trigger has more than one countdown";
    LOCAL_NEVER_SET = Warning "local-never-set" "A trigger waits for a local that nothing changes";
    UNREAD_LOCAL = Note "unread-local" "A local is written but never read";
    FIRES_EVERY_FRAME = Warning "fires-every-frame" "A persistent trigger stays true and never stops itself";
    VOLATILE_CHAIN = Note "volatile-chain" "The first of a volatile tag's triggers to fire ends the others";
    NOTHING_ATTACHED = Warning "nothing-attached" "An action works on attached objects, and there are none";
    VICTORY_NEVER_ALLOWED = Warning "victory-never-allowed" "An Allow Win holds the victory for ever";
    UNOBTAINABLE_BUILDING = Warning "unobtainable-building" "A computer house waits for a building that it cannot get";
    IMPOSSIBLE_BUILDING = Warning "impossible-building" "A building's number stands for a type that cannot be on the map";
    STARVED_COUNTDOWN = Warning "starved-countdown" "A repeating Enable restarts a countdown before it can end";
    TIMER_NEVER_STARTED = Warning "timer-never-started" "A trigger waits for a mission timer that nothing starts";
    INPUT_NEVER_UNLOCKED = Warning "input-never-unlocked" "The player's input is locked for good";

    // Zone entry.
    ZONE_TAG_ON_SEVERAL_CELLS = Warning "zone-tag-on-several-cells" "Only the last cell of a zone tag decides its zone";
    ZONE_TAG_OUTSIDE_PLAY = Warning "zone-tag-outside-play" "A zone tag outside the playable area matches every mover";
    UNKNOWN_MOVEMENT_ZONE = Warning "unknown-movement-zone" "A type with an unknown `MovementZone` matches every zone tag";
    FORGOTTEN_AFTER_ZONE_ENTRY = Note "forgotten-after-zone-entry" "An event written after a zone entry is not remembered";
}
