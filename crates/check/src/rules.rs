//! The rules that need no wording from a dialect.

trigc_diagnostics::rules! {
    UNWINNABLE = Warning "unwinnable" "Nothing that can happen wins the level";
    TRAP = Warning "trap" "A way of playing leaves the level unable to end, or the input locked";
    SCRIPT_FAULT = Warning "script-fault" "A script faults on the way through the level";
}
