//! Every rule of the dialect. Each has a page in `rules.md`.

/// What happens to a map that the engine cannot load.
pub(crate) const REFUSED: &str = "the game refuses the map";

trigc_diagnostics::rules! {
    MALFORMED_XML = Fatal "malformed-xml" "The file is not well-formed XML";
    MAP_TOO_COMPLEX = Fatal "map-too-complex" "A map passes one of trigc's limits";
    UNKNOWN_MARKUP = Fatal "unknown-markup" "An element or attribute does not exist";
    MISPLACED_MARKUP = Fatal "misplaced-markup" "An element, attribute or text stands where it may not";
    MISSING_MARKUP = Fatal "missing-markup" "A required attribute or child is missing";
    UNKNOWN_CHOICE = Fatal "unknown-attribute-value" "An attribute's value is not one of its choices";
    NOT_IN_DTD = Fatal "not-in-dtd" "The DTD that the map names lacks a feature that it uses";
    MISREAD_NUMBER = Error "misread-number" "An attribute is not the number that it has to be";
    SKIPPED_ALTERNATIVE = Warning "skipped-alternative" "An `Alternative` element is left out";
    PLAYER_TEAM_CONFLICT = Fatal "player-team-conflict" "A player id is linked to two team ids";
    UNDEFINED_OWNER = Fatal "undefined-owner" "An item names an id that the map does not define";
    DUPLICATE_ID = Fatal "duplicate-owner-id" "Two `team` or two `player` elements have one id";
    UNCLEAR_OWNER = Fatal "unclear-owner" "An id is empty, or contradicts the one around it";
    SPLIT_ID = Warning "split-id" "Punctuation cuts an id in two";
    NO_START_SPAWN = Fatal "no-start-spawn" "No spawn can be used when a round starts";
    TEAM_WITHOUT_SPAWN = Warning "team-without-spawn" "A team id has nowhere to start";
    UNDEFINED_INFLUENCE = Error "undefined-influence" "An influence names no zone or monitor";
    DUPLICATE_ITEM = Error "duplicate-zone-or-monitor" "Two zones or two monitors have one name";
    REVERSED_RANGE = Error "low-above-high" "A monitor's or a rule's `low` is above its `high`";
    FLAT_POLYGON = Error "too-few-vertices" "A polygon has fewer than three vertices";
    INFLUENCE_BEFORE_ZONE = Warning "influence-before-zone" "An influence names a zone that is defined later";
    NO_OWNERS = Warning "group-without-owners" "A filter or target needs owners, and its group has none";
    UNREACHABLE_THRESHOLD = Warning "threshold-outside-monitor" "A rule's threshold is outside the monitor's range";
    NO_CONTRIBUTORS = Warning "monitor-without-contributors" "A monitor has effects, and no zone influences it";
    EMPTY_COUNT = Warning "empty-count" "A `count` lets something run no times";
    ENGINE_IGNORES = Warning "engine-ignores-attribute" "The game does not read an attribute as it is written";
    SPAWN_DIRECTION = Warning "unclear-spawn-direction" "A spawn has no direction, or two";
    SPAWN_IN_ZONE = Warning "spawn-in-deciding-zone" "A spawn is inside a death or win zone";
    SPAWN_OUTSIDE = Warning "spawn-outside-walls" "A spawn is beyond every wall";
    NO_WALL = Warning "missing-wall" "A map has no wall, or a wall has one point";
    AXIS_COUNT = Warning "wrong-axis-count" "`Axes` lists more or fewer directions than its number";
    EMPTY_ZONE = Warning "empty-circle" "A circle has no radius and does not grow";
    EVERY_TICK = Warning "effect-every-tick" "An effect repeats in every tick";
    RESOURCE_PATH = Note "unexpected-map-path" "The file is not where its `Resource` says";
}
