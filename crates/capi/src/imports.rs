//! Imports that a game learns of as it runs.

use alloc::ffi::CString;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::ffi::c_char;

use trigc_runtime::{Port, PortKind};

use crate::game::GameHandle;
use crate::linker::LinkerHandle;
use crate::pointers::{output, required};
use crate::program::ProgramHandle;
use crate::status::{Status, guard, guard_value};
use crate::value::{RawValue, Signature, Truth};

/// A function that scripts need of their game.
#[repr(C)]
pub struct RawImport {
    pub name: *const c_char,
    /// As trigc_linker_define takes it.
    pub signature: *const c_char,
    /// The names of its parameters, between spaces.
    pub parameters: *const c_char,
    /// Whether it changes the game. If not, it is a query.
    pub is_action: Truth,
}

/// As trigc_function, for any import. `import` lasts until you return.
pub type Fallback = Option<
    unsafe extern "C" fn(
        game: *mut GameHandle,
        import: *const RawImport,
        args: *const RawValue,
        result: *mut RawValue,
    ),
>;

/// What a [`RawImport`] points into.
pub(crate) struct Description {
    texts: [CString; 3],
    is_action: bool,
}

impl Description {
    pub(crate) fn of(port: Port<'_>) -> Self {
        let parameters = Vec::from_iter(port.params().map(|param| param.name)).join(" ");
        let texts = [port.name().into_owned(), Signature::of(port).to_string(), parameters];
        Self {
            texts: texts.map(|text| CString::new(text).unwrap_or_default()),
            is_action: port.kind() == PortKind::Action,
        }
    }

    pub(crate) fn raw(&self) -> RawImport {
        let [name, signature, parameters] = self.texts.each_ref().map(|text| text.as_ptr());
        RawImport { name, signature, parameters, is_action: self.is_action }
    }
}

/// Sends `function` the calls of every import that is not defined, even those that you have asked
/// to ignore. NULL takes it away again.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_linker_fallback(
    linker: Option<&mut LinkerHandle>,
    function: Fallback,
) -> Status {
    guard(|| required(linker).map(|linker| linker.fallback = function))
}

/// Describes import `index` of the unit at `unit`, both from 0. False past the last. The strings
/// last as long as the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_program_import(
    program: Option<&ProgramHandle>,
    unit: usize,
    index: usize,
    import: *mut RawImport,
) -> Truth {
    guard_value(|| {
        // SAFETY: the header's rule for pointers.
        let (program, out) = (required(program)?, unsafe { output(import) }?);
        let describe = || {
            let Some(unit) = program.program.units().nth(unit) else { return Vec::new() };
            let needed = unit.imports().filter(|port| port.kind() != PortKind::Probe);
            needed.map(Description::of).collect()
        };
        let found = program
            .imports
            .get(unit)
            .and_then(|it| it.get_or_init(|| describe().into()).get(index));
        Ok(found.map(|import| out.write(import.raw())).is_some())
    })
}
