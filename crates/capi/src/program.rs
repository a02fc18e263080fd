use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::c_void;

use once_cell::race::OnceBox;
use trigc_runtime::{Limits, Program};

use crate::imports::Description;
use crate::pointers::{output, required, slice};
use crate::status::{Status, fail, guard, guard_value};
use crate::value::Bytes;

/// A verified .bin.
pub struct ProgramHandle {
    pub(crate) program: Program,
    unit_names: Vec<String>,
    /// Each unit's, made when they are first asked for.
    pub(crate) imports: Vec<OnceBox<Vec<Description>>>,
}

/// How much a program may take. A member that is 0 has its default.
#[repr(C)]
pub struct RawLimits {
    /// Set this to sizeof(trigc_limits), so that a later version can add members.
    pub size: usize,
    /// Bytes in a .bin.
    pub file_size: usize,
    /// Instructions that one script may run before it waits or ends.
    pub script_fuel: u32,
    /// Instructions that one trigc_game_call may run, over all scripts.
    pub call_fuel: u32,
    /// Functions that may be running at once.
    pub depth: usize,
    /// Scripts that may be running at once, each set off by the one before.
    pub nesting: usize,
    /// Bytes in a text that a script joins.
    pub text_size: usize,
    /// Records and lists.
    pub instances: usize,
    /// Bytes that the scripts' state may hold.
    pub memory: usize,
}

impl From<&RawLimits> for Limits {
    fn from(raw: &RawLimits) -> Self {
        let mut limits = Limits::default();
        macro_rules! take {
            ($($field:ident)*) => {$(
                if raw.$field != 0 {
                    limits.$field = raw.$field;
                }
            )*};
        }
        take!(file_size script_fuel call_fuel depth nesting text_size instances memory);
        limits
    }
}

/// Copies and verifies a .bin. `limits` may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_program_load(
    bytes: *const c_void,
    size: usize,
    limits: Option<&RawLimits>,
    program: *mut *mut ProgramHandle,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (bytes, out) = unsafe { (slice(bytes.cast(), size)?, output(program)?) };
        if limits.is_some_and(|limits| limits.size != size_of::<RawLimits>()) {
            return fail(Status::TrigcInvalidArgument, "limits.size is not sizeof(trigc_limits)");
        }
        let program = Program::load_with(bytes, limits.map(Limits::from).unwrap_or_default())?;
        let unit_names = program.units().map(|unit| unit.name().into_owned()).collect();
        let imports = program.units().map(|_| OnceBox::new()).collect();
        out.write(Box::into_raw(Box::new(ProgramHandle { program, unit_names, imports })));
        Ok(())
    })
}

/// The name of the unit at `index`, from 0, or unset past the last. It lasts as long as the program.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_program_unit(program: Option<&ProgramHandle>, index: usize) -> Bytes {
    guard_value(|| {
        let name = required(program)?.unit_names.get(index);
        Ok(name.map(|name| name.as_bytes().into()).unwrap_or_default())
    })
}

/// Games that were started from it go on. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_program_free(program: Option<Box<ProgramHandle>>) {
    drop(program);
}
