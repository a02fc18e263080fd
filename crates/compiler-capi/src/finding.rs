//! Findings on their way to C.

use std::ffi::{c_char, c_void};

use trigc_compiler::{Finding, Severity};

use crate::status::c_string;

#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum RawSeverity {
    TrigcSeverityNote = 0,
    TrigcSeverityWarning = 1,
    /// A mistake, which keeps the scripts from building.
    TrigcSeverityError = 2,
    /// Never given. It keeps the type as wide as an int.
    #[allow(dead_code)]
    TrigcSeverityMax = 0x7fff_ffff,
}

/// A mistake in a script. Its strings are UTF-8 with no control characters, and none is NULL.
#[repr(C)]
pub struct RawFinding {
    pub severity: RawSeverity,
    /// The name that `trigc explain` takes.
    pub rule: *const c_char,
    /// What is wrong.
    pub message: *const c_char,
    /// What follows from it in play, and what to do about it. Either may be empty.
    pub label: *const c_char,
    pub help: *const c_char,
    /// The name of its source.
    pub file: *const c_char,
    /// From 1. In a trigc_dg_trigger it counts the commands, and 0 is the header.
    pub line: u32,
    pub column: u32,
    /// The text of that line.
    pub excerpt: *const c_char,
}

/// Takes one finding, which lasts until you return.
pub type Report = Option<unsafe extern "C" fn(user: *mut c_void, finding: *const RawFinding)>;

/// # Safety
/// C gave `report` for this `user`.
pub(crate) unsafe fn forward(report: Report, user: *mut c_void) -> impl FnMut(&Finding) {
    move |it| {
        let Some(report) = report else { return };
        let texts =
            [it.rule, &it.message, &it.label, &it.help, &it.file, &it.excerpt].map(c_string);
        let [rule, message, label, help, file, excerpt] = texts.each_ref().map(|it| it.as_ptr());
        let severity = match it.severity {
            Severity::Note => RawSeverity::TrigcSeverityNote,
            Severity::Warning => RawSeverity::TrigcSeverityWarning,
            Severity::Error => RawSeverity::TrigcSeverityError,
        };
        let (line, column) = (it.line, it.column);
        let raw = RawFinding { severity, rule, message, label, help, file, line, column, excerpt };
        // SAFETY: passed on to the caller.
        unsafe { report(user, &raw) }
    }
}
