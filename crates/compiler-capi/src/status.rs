//! How a call ends, and what keeps a panic or a thread from leaving the library.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::{ThreadPool, ThreadPoolBuilder};
use trigc_compiler::Error;

/// How a call went. Later versions may add codes.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum Status {
    TrigcCompilerOk = 0,
    /// A pointer is NULL, or a size is wrong.
    TrigcCompilerInvalidArgument = 1,
    /// There is no dialect, target or source with that name.
    TrigcCompilerNotFound = 2,
    /// Some findings are errors.
    TrigcCompilerErrors = 3,
    /// The sources cannot be compiled at all, as when none is a script.
    TrigcCompilerUnusable = 4,
    /// trigc has a bug. The compiler can still be used.
    TrigcCompilerInternalError = 5,
    /// Never given. It keeps the type wide enough for later codes.
    #[allow(dead_code)]
    TrigcCompilerStatusMax = 0x7fff_ffff,
}

pub(crate) struct Failure(pub Status, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Unknown(_) => Status::TrigcCompilerNotFound,
            Error::Errors(_) => Status::TrigcCompilerErrors,
            _ => Status::TrigcCompilerUnusable,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    /// Makes the caller's thread the only worker, since a game's signals and forks expect no others.
    static POOL: Option<ThreadPool> =
        ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
}

/// What went wrong in this thread's last call that failed. Never NULL, and valid until the next one
/// fails.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_compiler_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn guard(work: impl FnOnce() -> Result<(), Failure>) -> Status {
    let _ = POOL.try_with(|_| ());
    let panicked = |_| Err(Failure(Status::TrigcCompilerInternalError, "trigc panicked".into()));
    let Err(Failure(status, message)) =
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
    else {
        return Status::TrigcCompilerOk;
    };
    let _ = MESSAGE.try_with(|last| last.replace(c_string(&message)));
    status
}

pub(crate) fn required<T>(pointer: Option<T>) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure(Status::TrigcCompilerInvalidArgument, "a pointer is NULL".into()))
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
