use alloc::ffi::CString;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ffi::c_char;
use core::fmt::Display;

use trigc_runtime::{LinkError, LoadError, RestoreError};

use crate::system;

/// How a call went. Later versions may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum Status {
    TrigcOk = 0,
    /// A pointer is NULL, or a signature or a count is wrong.
    TrigcInvalidArgument = 1,
    /// There is no dialect, unit, export or table with that name.
    TrigcNotFound = 2,
    /// The bytes are another kind of file.
    TrigcWrongKind = 3,
    TrigcTruncated = 4,
    /// The file's checksum does not match.
    TrigcDamaged = 5,
    /// The file is from a later version of trigc.
    TrigcNewer = 6,
    /// The file is past the limit of size.
    TrigcTooLarge = 7,
    /// The checksum matches, but the file does not verify.
    TrigcMalformed = 8,
    /// Imports are missing or mistyped. The message lists them all.
    TrigcLinkFailed = 9,
    /// The saved game cannot move to this program.
    TrigcIncompatible = 10,
    /// This cannot be done from inside one of the game's own functions.
    TrigcBusy = 11,
    /// trigc has a bug. Free the objects that the call was given. The library of the profile
    /// `embedded` cannot unwind, so it prints the bug and aborts.
    TrigcInternalError = 12,
    /// Never given. It keeps the type wide enough for later codes.
    #[allow(dead_code)]
    TrigcStatusMax = 0x7fff_ffff,
}

pub(crate) struct Failure(pub Status, pub String);

#[inline]
pub(crate) fn fail<T>(status: Status, message: impl Display) -> Result<T, Failure> {
    Err(failure(status, &message))
}

#[cold]
fn failure(status: Status, message: &dyn Display) -> Failure {
    Failure(status, message.to_string())
}

/// What went wrong in this thread's last call that failed. Never NULL, and valid until the next one
/// fails.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_error_message() -> *const c_char {
    system::message()
}

#[inline(always)]
pub(crate) fn guard(work: impl FnOnce() -> Result<(), Failure>) -> Status {
    let outcome = system::contain(work);
    let outcome = outcome.unwrap_or_else(|| fail(Status::TrigcInternalError, "trigc panicked"));
    outcome.map_or_else(report, |()| Status::TrigcOk)
}

#[cold]
fn report(Failure(status, message): Failure) -> Status {
    let escaped = message.as_bytes().split(|&byte| byte == 0).collect::<Vec<_>>().join(&b"\\0"[..]);
    system::set_message(CString::new(escaped).unwrap_or_default());
    status
}

/// For a function with no status, which gives a default where another would fail.
pub(crate) fn guard_value<T: Default>(work: impl FnOnce() -> Result<T, Failure>) -> T {
    let mut value = T::default();
    guard(|| work().map(|result| value = result));
    value
}

fn load_status(error: &LoadError) -> Status {
    match error {
        LoadError::WrongKind => Status::TrigcWrongKind,
        LoadError::Truncated => Status::TrigcTruncated,
        LoadError::Damaged => Status::TrigcDamaged,
        LoadError::Newer { .. } => Status::TrigcNewer,
        LoadError::TooLarge { .. } => Status::TrigcTooLarge,
        _ => Status::TrigcMalformed,
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(load_status(&error), format!("the program cannot be loaded: {error}"))
    }
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        Self(Status::TrigcLinkFailed, error.to_string())
    }
}

impl From<RestoreError> for Failure {
    fn from(error: RestoreError) -> Self {
        let status = match &error {
            RestoreError::Unreadable(error) => load_status(error),
            RestoreError::Link(_) => Status::TrigcLinkFailed,
            _ => Status::TrigcIncompatible,
        };
        Self(status, error.to_string())
    }
}
