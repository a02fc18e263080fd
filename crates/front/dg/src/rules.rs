//! Every kind of mistake that this front-end reports. `rules.md` has a page for each.

trigc_diagnostics::rules! {
    MISSING_TILDE = Fatal "missing-tilde" "A name, argument list or body does not end with `~`";
    MISSING_TERMINATOR = Fatal "missing-terminator" "A trigger file does not end with `$~`";
    TEXT_BETWEEN_RECORDS = Fatal "text-between-records" "A line belongs to no trigger";
    EMPTY_BODY = Fatal "empty-body" "A trigger has no commands";
    TRIGGER_TOO_LONG = Fatal "trigger-too-long" "A trigger is longer than the game can load";
    SPLIT_LINE = Error "split-line" "A line is so long that the game cuts it in two";
    MALFORMED_HEADER = Error "malformed-header" "A trigger's header is not `kind types number`";
    SPACED_TYPE_LETTERS = Error "spaced-type-letters" "There is a space between a trigger's type letters";
    MISSING_NARG = Warning "missing-narg" "A trigger's header has no number after its types";
    BAD_VOCABULARY = Fatal "bad-vocabulary" "A row of a fork's vocabulary file cannot be read";
    MANUAL_STYLE_RECORD = Note "manual-style-record" "A record is indented or has the manual's two-field header";
}
