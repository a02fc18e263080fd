//! The mistakes that a scenario can hold.

trigc_diagnostics::rules! {
    SCENARIO_SYNTAX = Fatal "scenario-syntax" "A scenario line is malformed";
    SCENARIO_UNCLOSED_QUOTE = Fatal "scenario-unclosed-quote" "Quoted text in a scenario never ends";
    UNKNOWN_PHRASE = Fatal "unknown-phrase" "A scenario line is no phrase of this game";
    MISPLACED_PHRASE = Fatal "misplaced-phrase" "A phrase stands where its kind cannot";
    REPEATED_HEADER = Fatal "repeated-header" "A scenario gives one setting twice";
    IMPOSSIBLE_EXPECTATION = Fatal "impossible-expectation" "An expectation names an action, value or trigger that cannot occur";
    PAST_LAST_TICK = Fatal "past-last-tick" "A scenario line lies after the run's last tick";
    REFUSED_PHRASE = Fatal "refused-phrase" "The world cannot do what a scenario line says";
    EVENT_AFTER_END = Fatal "event-after-end" "The level ended before a scenario's event";
    FAILED_EXPECTATION = Fatal "failed-expectation" "The level did not do what a scenario expects";
}
