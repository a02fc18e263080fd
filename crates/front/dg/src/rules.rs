//! Every kind of mistake that this front-end reports. `rules.md` has a page for each.

trigc_diagnostics::rules! {
    MISSING_TILDE = Fatal "missing-tilde" "A name, argument list or body does not end with `~`";
    MISSING_TERMINATOR = Fatal "missing-terminator" "A file of the world is cut short, or does not end with `$`";
    TRIGGER_AFTER_TERMINATOR = Warning "trigger-after-terminator" "A trigger comes after the `$~` that ends its file";
    TEXT_BETWEEN_RECORDS = Fatal "text-between-records" "A line belongs to no trigger";
    EMPTY_BODY = Fatal "empty-body" "A trigger has no commands";
    TRIGGER_TOO_LONG = Fatal "trigger-too-long" "A trigger is longer than the game can load";
    ENGINE_MISREADS_FILE = Warning "engine-misreads-file" "A file is saved in a form that the game cannot read";
    SPLIT_LINE = Error "split-line" "A line is so long that the game cuts it in two";
    MALFORMED_HEADER = Error "malformed-header" "A trigger's header is not `kind types number`";
    SPACED_TYPE_LETTERS = Error "spaced-type-letters" "There is a space between a trigger's type letters";
    MISSING_NARG = Warning "missing-narg" "A trigger's header has no number after its types";
    BAD_VOCABULARY = Fatal "bad-vocabulary" "A row of a fork's vocabulary file cannot be read";
    LIKELY_TARGET = Error "likely-target" "A world has the habits of another engine than the default";
    NOT_COMPILED = Note "not-compiled" "A fork's statement is checked, but means nothing in a built program";
    MANUAL_STYLE_RECORD = Note "manual-style-record" "A record is indented or has the manual's two-field header";

    DUPLICATE_VNUM = Error "duplicate-vnum" "Two triggers have the same vnum";
    VNUM_OUT_OF_ORDER = Error "vnum-out-of-order" "A trigger's vnum is not higher than the one before it";
    VNUM_TOO_LARGE = Error "vnum-too-large" "A trigger's vnum is more than the game can hold";
    UNDEFINED_VNUM = Error "undefined-vnum" "No trigger, mob, object or room has a vnum that is used";
    UNATTACHED_TRIGGER = Note "unattached-trigger" "Nothing attaches a trigger";
    DETACH_OF_ABSENT_TRIGGER = Warning "detach-of-absent-trigger" "`detach` names a trigger that the owner never has";
    WRONG_KIND_ATTACHED = Warning "wrong-kind-attached" "A trigger is attached to another kind of owner than it is written for";

    UNKNOWN_OWNER_KIND = Error "unknown-owner-kind" "A header's first number is not mob, object or room";
    UNKNOWN_TRIGGER_TYPE = Warning "unknown-trigger-type" "A type letter means nothing for the trigger's kind";
    TRIGGER_NEVER_FIRES = Warning "trigger-never-fires" "A trigger has no type, or a number with which it never runs";
    UNMATCHABLE_ARGUMENT_LIST = Error "unmatchable-argument-list" "A Command, Speech or Act trigger's argument list can never match";
    OBJECT_COMMAND_MASK = Warning "object-command-mask" "An object's Command trigger has a number other than 1 to 7";

    UNCLOSED_BLOCK = Error "unclosed-block" "An `if`, `while` or `switch` has no `end` or `done`";
    CROSSED_BLOCKS = Error "crossed-blocks" "A block is still open at a keyword of another";
    STRAY_KEYWORD = Error "stray-keyword" "An `else`, `end`, `done` or `case` belongs to no block";
    BREAK_OUTSIDE_LOOP = Error "break-outside-loop" "A `break` is in no `while` or `switch`";
    ELSE_WITH_CONDITION = Error "else-with-condition" "A condition or command after `else` is ignored";
    KEYWORD_WITHOUT_SPACE = Error "keyword-without-space" "`if`, `while`, `switch` or `case` has no space after it";
    COMMAND_READ_AS_KEYWORD = Warning "command-read-as-keyword" "A command starts with the letters of a keyword";
    UNREACHABLE_CASE = Error "unreachable-case" "A `switch` can never choose one of its cases";

    UNCLOSED_PERCENT = Error "unclosed-percent" "A `%` has no partner";
    UNKNOWN_OPERATOR = Error "unknown-operator" "An expression uses an operator that DG does not have";
    CONSTANT_CONDITION = Error "constant-condition" "A condition is always true or always false";
    UNBALANCED_PARENTHESES = Error "unbalanced-parentheses" "An expression's parentheses do not pair up";
    QUOTED_COMPARISON = Error "quoted-comparison" "A value is compared with text in quotes";
    MISLEADING_ARITHMETIC = Warning "misleading-arithmetic" "The game works a sum out in an unusual order";
    TEXT_CUT_BY_OPERATOR = Warning "text-cut-by-operator" "Text in an expression has an operator in it";
    TEXT_COMPARED_BACKWARDS = Warning "text-compared-backwards" "`>=` is used on text, where it means `<=`";
    REVERSED_SUBSTRING = Warning "reversed-substring" "The sides of `/=` are the wrong way round";
    UNKNOWN_VALUE = Warning "unknown-value" "The game has no spell, class, flag or the like of this name";
    ROLL_DOES_NOT_FIT = Warning "roll-does-not-fit" "A `%random.N%` does not match the cases or the table that it picks from";

    SET_WITHOUT_EVAL = Warning "set-without-eval" "`set` stores a sum as text";
    EQUALS_IN_ASSIGNMENT = Warning "equals-in-assignment" "`set` or `eval` has an `=`";
    PERCENT_SIGNS_ON_NAME = Warning "percent-signs-on-name" "The name of a variable that is set or stored has percent signs";
    UNUSABLE_NAME = Warning "unusable-name" "The game drops, refuses or cannot find a variable's name";
    UNDEFINED_VARIABLE = Warning "undefined-variable" "Nothing sets a variable that is read";
    READ_BEFORE_SET = Warning "read-before-set" "A local is read where no `set` of it can have run";
    NEVER_STORED = Warning "never-stored" "A global is asked for or deleted, but no script stores it";
    REMOTE_ONTO_ITSELF = Warning "remote-onto-itself" "`remote` copies a global onto itself, which corrupts it";
    UNBOUND_VARIABLE = Warning "unbound-variable" "A variable belongs to another type of trigger";
    UNKNOWN_FIELD = Warning "unknown-field" "A character, object or room has no such field or variable";
    LEAKED_ARGUMENT = Warning "leaked-argument" "A field gets another argument than the one written";
    ENTITY_AS_NUMBER = Error "entity-as-number" "A character, object or room is used where its id or vnum is needed";
    ENTITY_IN_TEXT = Warning "entity-in-text" "A message shows a character, object or room instead of its name";

    UNKNOWN_COMMAND = Error "unknown-command" "A line is no command that the game has";
    WRONG_OWNER_COMMAND = Error "wrong-owner-command" "A command belongs to another kind of owner";
    SCRIPT_COMMAND_TYPED = Error "script-command-typed" "A script command is given where only player commands work";
    BAD_ARGUMENT = Error "bad-argument" "A command lacks an argument, or cannot use one";
    SURPLUS_ARGUMENT = Warning "surplus-argument" "A command has more arguments than it reads";
    LITERAL_ID = Warning "literal-id" "A script spells out an id that changes at every boot";
    COLOUR_AS_COMMAND = Error "colour-as-command" "An object's or room's command starts with a colour code, which crashes the game";
    LINE_OVERRUNS_BUFFER = Warning "line-overruns-buffer" "Substitution makes a line longer than the game can hold";
    MISSING_NOP = Warning "missing-nop" "A field that changes something stands on a line without `nop`";
    PLAYER_TEXT_EXECUTED = Warning "player-text-executed" "A player's own words are evaluated or run";

    RETURN_AFTER_WAIT = Warning "return-after-wait" "A `return` comes after the game has taken the result";
    RETURN_DOES_NOT_EXIT = Warning "return-does-not-exit" "`return` is used as if it ended the trigger";
    SWALLOWED_COMMAND = Warning "swallowed-command" "A Command trigger can do nothing and still swallow the command";
    DAMAGE_WITHOUT_RETURN = Warning "damage-without-return" "A Damage trigger can end without saying how much damage is done";
    BAD_WAIT = Warning "bad-wait" "A `wait` has no time, or one that the game misreads";
    WAIT_IN_DEATH = Warning "wait-in-death" "A Death trigger waits";
    DEAF_WHILE_WAITING = Warning "deaf-while-waiting" "A long wait for one player keeps a trigger from answering others";
    LOOP_NEVER_ADVANCES = Warning "loop-never-advances" "Nothing in a loop changes its condition";
    LOOP_OVER_LIMIT = Warning "loop-over-limit" "A loop needs more passes than the game allows";
    LINE_AFTER_END = Warning "line-after-end" "A line follows `halt` or `break`, or the owner's purging or detaching";
}
