//! Scripts that are stopped.

use alloc::string::ToString;
use core::ffi::c_char;

use trigc_runtime::{Fault, FaultKind};

use crate::game::GameHandle;
use crate::pointers::{output, required, string};
use crate::status::{Status, fail, guard, guard_value};
use crate::value::{Bytes, Truth};

/// Why a script was stopped. Later versions may add kinds.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum RawFaultKind {
    /// Past script_fuel or call_fuel.
    TrigcFaultOutOfFuel = 1,
    /// Past depth or nesting.
    TrigcFaultTooDeep = 2,
    TrigcFaultTextTooLong = 3,
    TrigcFaultTooManyInstances = 4,
    TrigcFaultOutOfMemory = 5,
    /// The program, or a value that the game gave it, makes no sense.
    TrigcFaultMisuse = 6,
    /// By trigc_game_fail, or by the script itself.
    TrigcFaultRaised = 7,
    /// Never given. It keeps the type wide enough for later kinds.
    #[allow(dead_code)]
    TrigcFaultMax = 0x7fff_ffff,
}

impl From<&FaultKind> for RawFaultKind {
    fn from(kind: &FaultKind) -> Self {
        match kind {
            FaultKind::OutOfFuel => Self::TrigcFaultOutOfFuel,
            FaultKind::TooDeep => Self::TrigcFaultTooDeep,
            FaultKind::TextTooLong => Self::TrigcFaultTextTooLong,
            FaultKind::TooManyInstances => Self::TrigcFaultTooManyInstances,
            FaultKind::OutOfMemory => Self::TrigcFaultOutOfMemory,
            FaultKind::Raised(_) => Self::TrigcFaultRaised,
            _ => Self::TrigcFaultMisuse,
        }
    }
}

/// A script that was stopped.
#[repr(C)]
pub struct RawFault {
    pub kind: RawFaultKind,
    pub message: Bytes,
    /// The key of its trigger; empty if it had none.
    pub trigger: Bytes,
    /// Empty, with line 0, if the program is stripped.
    pub file: Bytes,
    pub line: u32,
}

/// From inside one of your functions: stops the script that called it, once you return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_fail(
    game: Option<&GameHandle>,
    message: *const c_char,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (game, message) = (required(game)?, unsafe { string(message) }?);
        if !game.is_calling_out() {
            return fail(Status::TrigcInvalidArgument, "no script is running");
        }
        game.with(|cx| cx.fail(&*message))
    })
}

/// Takes the oldest fault, if there is one and no script is running. Its texts last until the next
/// call of this function on this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_next_fault(
    game: Option<&GameHandle>,
    fault: *mut RawFault,
) -> Truth {
    guard_value(|| {
        // SAFETY: the header's rule for pointers.
        let (game, out) = (required(game)?, unsafe { output(fault) }?);
        let mut faults = game.faults.borrow_mut();
        if faults.is_empty() {
            faults.extend(game.idle()?.faults());
        }
        let Some(Fault { kind, trigger, location, .. }) = faults.pop_front() else {
            return Ok(false);
        };
        let (file, line) = location.map(|it| (it.file.into_owned(), it.line)).unwrap_or_default();
        let lent = &mut game.lent.borrow_mut().fault;
        *lent = [kind.to_string(), trigger.unwrap_or_default(), file];
        let [message, trigger, file] = lent.each_ref().map(|text| text.as_bytes().into());
        out.write(RawFault { kind: (&kind).into(), message, trigger, file, line });
        Ok(true)
    })
}
