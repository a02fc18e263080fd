//! Every rule of the dialect. Each has a page in `rules.md`.

/// What happens to a file that the engine cannot load.
pub(crate) const QUITS: &str = "the game quits while loading";

trigc_diagnostics::rules! {
    // The file cannot be loaded.
    UNCLOSED_STRING = Fatal "unclosed-string" "Text has no closing quote";
    UNBALANCED_BRACKET = Fatal "unbalanced-bracket" "A bracket has no partner";
    UNCLOSED_BLOCK = Fatal "unclosed-block" "A trigger or a map is never ended";
    MISPLACED_COMMAND = Fatal "misplaced-command" "A command stands outside the block it belongs in";
    MISSING_ARGUMENT = Fatal "missing-argument" "A command has too few arguments";
    BAD_ARGUMENT = Fatal "bad-argument" "An argument is malformed or out of range";
    REPEATED_PROPERTY = Fatal "repeated-property" "A trigger has two of what it may have only once";
    DOUBLE_LABEL = Fatal "double-label" "Two labels name one action";
    EARLY_RETRIGGER = Fatal "retrigger-without-independent" "RETRIGGER has no TAGGED_INDEPENDENT above it";
    ZERO_WAIT = Fatal "zero-wait" "A WAIT is shorter than one tic";
    BAD_VOCABULARY = Fatal "bad-vocabulary" "A row of a fork's vocabulary file cannot be read";

    // The file loads, and then crashes the game or does something else than it says.
    UNKNOWN_COMMAND = Error "unknown-command" "A line starts with no known command";
    FOREIGN_COMMAND = Error "foreign-command" "A command belongs to another version of the engine";
    UNDEFINED_LABEL = Error "undefined-label" "A jump goes to a label that the trigger lacks";
    UNDEFINED_PATH_NODE = Error "undefined-path-node" "A path leads to a script that does not exist";
    UNDEFINED_THING = Error "undefined-thing" "No DDF file defines a thing";
    UNDEFINED_WEAPON = Error "undefined-weapon" "No DDF file defines a weapon";
    UNDEFINED_WEAPON_STATE = Error "undefined-weapon-state" "A weapon lacks the state that it is sent to";
    BAD_CONDITION = Error "bad-condition" "An ONCONDITION is unknown or malformed";
    BAD_BENEFIT = Error "bad-benefit" "A benefit is unknown or malformed";
    CRASHING_ARGUMENT = Error "crashing-argument" "An argument stops the game when its command runs";
    WAIT_OVERFLOW = Error "wait-overflow" "Waits add up to more than the game can count";
    BAD_NET_MODE = Error "bad-net-mode" "NET_MODE has arguments that it cannot take";
    SPECIFIC_ABSOLUTE = Error "player-specific-absolute" "An ABSOLUTE script is TAGGED_PLAYER_SPECIFIC";
    AWAITED_NUMBER = Error "awaited-thing-number" "WAIT_UNTIL_DEAD is given a number and not a name";
    DAMAGED_MAP = Error "damaged-map" "The map that some scripts are for cannot be read";
    UNDEFINED_SECTOR = Error "undefined-sector" "The map has no sector with an index";

    ENGINE_MISREADS_FILE = Warning "engine-misreads-file" "A file is saved in a form that the game cannot read";
    REPEATED_PLAYER = Warning "repeated-player" "NET_MODE lists a player twice";
    UNDEFINED_SCRIPT = Warning "undefined-script" "No script has the name that is enabled or disabled";
    UNDEFINED_TAG = Warning "undefined-script-tag" "No script has the tag that is enabled or disabled";
    TAG_ZERO = Warning "tag-zero" "Tag 0 is enabled or disabled";
    NEVER_ENABLED = Warning "never-enabled" "A trigger waits to be enabled, and nothing enables it";
    DUPLICATE_LABEL = Warning "duplicate-label" "A trigger has two labels of one name";
    DUPLICATE_NAME = Warning "duplicate-script-name" "Two scripts that appear together have one name";
    REPEATED_DEFINE = Warning "repeated-define" "A name has a second #DEFINE";
    EXTRA_ARGUMENT = Warning "extra-argument" "A command has too many arguments";
    MISREAD_NUMBER = Warning "misread-number" "A number is followed by text that the game ignores";
    QUOTED_NAME = Warning "quoted-name" "A name is in quotes, which become part of it";
    MISREAD_WHEN = Warning "misread-when" "A list of skills and modes has a word that the game ignores";
    CONTINUED_COMMENT = Warning "continued-comment" "A comment ends in a backslash and swallows a line";
    UNDEFINED_SOUND = Warning "undefined-sound" "No DDF file defines a sound";
    UNDEFINED_DEFINITION = Warning "undefined-ddf-entry" "No DDF file defines a line type, language key, colour, style, movie or music";
    UNDEFINED_THING_STATE = Warning "undefined-thing-state" "A thing lacks the state that it is sent to";
    UNDEFINED_MAP = Warning "undefined-map" "No DDF file defines a map";
    MISSING_DDF = Warning "missing-ddf-file" "So many names are unknown that a DDF file must be missing";
    POSTPONED_EXIT = Warning "postponed-exit" "A script sets its exit again before it is due";
    LOST_PAUSE = Warning "lost-pause" "A WAIT, WAIT_UNTIL_DEAD or SLEEP stands where it cannot pause";
    AFTER_RETRIGGER = Warning "action-after-retrigger" "EDGE-Classic runs an action without testing the conditions again";
    EXACT_HIDES = Warning "exact-hides-condition" "An EXACT_ test makes EDGE-Classic ignore the conditions above it";
    MENU_MISMATCH = Warning "menu-mismatch" "JUMP_ON does not fit the menu before it";
    REVERSED_RANGE = Warning "reversed-range" "A range is written from high to low";
    WRONG_SECTOR = Warning "wrong-sector-area" "A sector trigger covers other sectors than it says";
    UNTAGGED_WALLS = Warning "untagged-walls" "CHANGE_TEX changes every wall that has no tag";
    BAD_SKILL = Warning "skill-out-of-range" "SKILL is not from 1 to 5";
    NEGATIVE_REPEAT = Warning "negative-repeat" "A repeat count is negative";
    OUTSIDE_AREA = Warning "action-outside-area" "An immediate script acts only within a small area";
    MISSING_POSITION = Warning "missing-position" "A thing or sound appears at 0,0 for want of a position";
    UNREACHABLE = Warning "unreachable-code" "Nothing leads to a command";
    UNUSED_LABEL = Warning "unused-label" "Nothing jumps to a label";
    EMPTY_SCRIPT = Warning "empty-script" "A script has no actions and is not on a path";
    UNREACHABLE_AREA = Warning "unreachable-area" "An area lies outside the level, or above or below it";
    UNDEFINED_MAP_TAG = Warning "undefined-map-tag" "No sector, line or thing of the map has a tag";
    MISPLACED_SPAWN = Warning "misplaced-spawn" "A thing is spawned outside the level";
    ABSENT_THING = Warning "absent-thing" "A script waits for a type that the level never has";
    WRONG_MAP = Warning "wrong-map" "The scripts fit the game's own map so badly that they are for another";
    MISSING_LUMP = Warning "missing-lump" "No WAD or pack holds a map, texture, graphic or sound";
    MAP_TAG_ZERO = Warning "map-tag-zero" "A command acts on every line or sector that has no tag";
    STALLED_USE = Warning "stalled-use" "A script stops part-way when the use key comes up";
    REPEATED_PRESS = Warning "repeated-press" "One press of the use key runs a script several times";
    MENU_REOPENS = Warning "menu-reopens" "A menu opens again as soon as it is answered";
    MENU_FALL_THROUGH = Warning "menu-fall-through" "One option of a menu runs on into the next";
    REPEATED_ON_CANCEL = Warning "repeated-on-cancel" "Cancelling a menu runs the lines above it again";
    MISSED_PLAYER = Warning "missed-player" "A benefit misses a player who has walked off";
    SPENT_SCRIPT = Warning "switch-outlasts-script" "A switch repeats, and the script that it enables runs once";
    IMPOSSIBLE_CONDITION = Warning "impossible-condition" "A script's conditions can never all hold";
    ABOVE_LIMIT = Warning "condition-above-limit" "A condition asks for more than a player can carry";

    ENDLESS_ONCE_ENABLED = Note "endless-once-enabled" "Nothing stops a script that repeats once it is enabled";
    NEWER_COMMAND = Note "newer-command" "A command is newer than the file's #VERSION";
    TARGET_DIFFERENCE = Note "target-difference" "A script plays differently under rts-rules and edge-classic";
    UNCHECKED_NAME = Note "unchecked-name" "A name is not the game's own, and the mod's files were not given";
    ENDLESS = Note "endless-after-touch" "One touch starts a script that never stops";
    ONCE_PER_PLAYER = Note "once-per-player" "A change to the world is made once for each player";
    LATE_CONDITION = Note "late-condition" "A condition is written as if it were a step";
    TIME_ROUNDS_TO_ZERO = Note "time-rounds-to-zero" "A time is too short to be one tic";
    SECTOR_INDEX = Note "sector-index" "A sector is picked by a number that editors change";
    SPLIT_MAP = Note "split-map" "A map has a second START_MAP";
}
