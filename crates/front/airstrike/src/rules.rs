//! Every rule of the dialect. Each has a page in `rules.md`.

trigc_diagnostics::rules! {
    UNCLOSED_STRING = Error "unclosed-string" "A quote is not closed on its line";
    FOLDED_LINE = Warning "folded-line" "A command is folded over two lines";
    UNKNOWN_COMMAND = Error "unknown-command" "A command, event or kind of generator does not exist";
    WRONG_WORD_COUNT = Error "wrong-word-count" "A command has too few or too many arguments";
    MISREAD_NUMBER = Error "misread-number" "An argument is not the number that it has to be";
    UNKNOWN_WORD = Error "unknown-level-word" "A sprite type, controller, bonus or direction does not exist";
    DUPLICATE_NAME = Error "duplicate-level-name" "A name is defined twice, or is one of the game's own";
    SHARED_TAG = Warning "shared-sprite-tag" "A generator gives a tag that other sprites also get";
    UNDEFINED_NAME = Error "undefined-level-name" "No line defines a name";
    WRONG_KIND = Error "wrong-kind-of-name" "A name stands for something that the command cannot use";
    USED_TOO_EARLY = Error "name-used-too-early" "A command needs something that does not exist yet";
    REVERSED_BOUNDS = Error "min-above-max" "MIN is greater than MAX";
    OUT_OF_RANGE = Error "level-number-out-of-range" "A period, count, spread or distance is impossible";
    REFUSED_GENERATOR = Error "refused-generator" "The game cannot create a generator";
    NO_BONUSES = Error "missing-bonuses" "A level hands out bonuses and lists none";
    IGNORED_KEYWORD = Warning "ignored-keyword" "A keyword is unknown or repeated";
    NEVER_ENABLED = Warning "never-enabled" "Nothing that can happen switches a trigger or generator on";
    NO_WAY_TO_WIN = Warning "no-way-to-win" "No trigger targets `level-done`";
    WINNER_WITHOUT_PLAYER = Warning "winner-without-player" "No player can be behind a trigger that targets `level-winner`";
    IGNORED_SET_TARGET = Warning "ignored-set-target" "A named `proximity` trigger targets something that is not a sprite";
    FIRES_AT_ONCE = Warning "fires-on-first-frame" "A trigger's condition holds before play begins";
    TOO_FEW_SPRITES = Warning "too-few-sprites" "A trigger waits for more sprites than the level can have";
    EMPTY_GENERATOR = Warning "empty-generator" "A `multi` generator has a count of 0";
    POINTLESS_TARGET = Warning "pointless-target" "A trigger lists itself, or a target twice";
    UNSTEERABLE = Warning "unsteerable-sprite" "A controller is given to a type that takes none";
    MIXED_FORMS = Warning "mixed-level-forms" "A level mixes the mail form with the game form";
    GAME_DIFFERS = Warning "game-plays-differently" "The game lacks `level-winner`, and confuses left and right";
    MISREAD_DIRECTION = Warning "misread-direction" "A direction's first letter stands for another side";
    LINE_BEYOND_GAME = Warning "level-line-too-long" "A line is longer than the game can read";
}
