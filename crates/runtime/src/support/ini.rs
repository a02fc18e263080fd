//! Lets a map's reload add to the list of what is lost.

use crate::hosts::ini::ReportLost;
use crate::linker::Functions;

/// As many as a game would ever show, and a bound on what a program can make the list hold.
const MOST_REPORTS: usize = 1024;

pub(super) fn functions<H: 'static>() -> Functions<H> {
    let mut functions = Functions::default();
    functions.define(|cx, ReportLost { what }| {
        if cx.vm.lost.len() < MOST_REPORTS {
            cx.vm.lost.push(what);
        }
        Ok(())
    });
    functions
}
