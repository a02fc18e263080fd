//! What the typed headers are built on. Each holds an adapter for every signature of its dialect,
//! so the library needs no code for any one of them.

use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::game::{GameHandle, trigc_game_call};
use crate::linker::{Answer, ExportHandle, LinkerHandle, typed};
use crate::pointers::{not_null, required, string};
use crate::status::{Failure, Status, fail, guard};
use crate::unit::each_row;
use crate::value::{RawValue, Signature};

/// For the typed headers: a callback of any type.
pub type AnyCallback = Option<unsafe extern "C" fn()>;

/// For the typed headers: casts `callback` back to its type, and calls it.
pub type Adapter = Option<
    unsafe extern "C" fn(
        callback: AnyCallback,
        user: *mut c_void,
        game: *mut GameHandle,
        args: *const RawValue,
        result: *mut RawValue,
    ),
>;

#[derive(Clone, Copy)]
pub(crate) struct Adapted(Adapter, AnyCallback);

impl Adapted {
    /// # Safety
    /// `game` is valid, and `args` has the types that C gave the adapter for.
    pub(crate) unsafe fn call(
        self,
        game: *mut GameHandle,
        args: &[RawValue],
        result: *mut RawValue,
    ) {
        if let Self(Some(adapter), callback) = self {
            // SAFETY: passed on to the caller.
            unsafe { adapter(callback, (*game).user, game, args.as_ptr(), result) }
        }
    }
}

/// # Safety
/// `header` is NULL or a C string.
unsafe fn expect_dialect(actual: &str, header: *const c_char) -> Result<(), Failure> {
    not_null(header)?;
    // SAFETY: passed on to the caller.
    let header = unsafe { CStr::from_ptr(header) };
    if header.to_bytes() == actual.as_bytes() {
        return Ok(());
    }
    fail(Status::TrigcInvalidArgument, format!("the dialect is {actual:?}, not {header:?}"))
}

/// For the typed headers: as trigc_linker_define, but a NULL `callback` defines nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_typed_define(
    linker: Option<&mut LinkerHandle>,
    dialect: *const c_char,
    name: *const c_char,
    signature: *const c_char,
    adapter: Adapter,
    callback: AnyCallback,
) -> Status {
    guard(|| {
        let linker = required(linker)?;
        // SAFETY: the header's rule for pointers.
        let (name, signature) = unsafe {
            expect_dialect(&linker.dialect, dialect)?;
            (string(name)?, Signature::parse(&string(signature)?)?)
        };
        if callback.is_some() {
            let answer = Answer::Typed(Adapted(adapter, callback));
            linker.functions.insert(name.into(), (signature, answer));
        }
        Ok(())
    })
}

/// For the typed headers: an export, which is looked up when it is first called.
#[repr(C)]
pub struct NamedExport {
    pub dialect: *const c_char,
    pub name: *const c_char,
    pub signature: *const c_char,
    pub id: u32,
}

/// For the typed headers: as trigc_game_call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_typed_call(
    game: Option<&GameHandle>,
    called: *mut NamedExport,
    args: *const RawValue,
    count: usize,
    result: *mut RawValue,
) -> Status {
    let mut handle = ExportHandle { id: 0 };
    // SAFETY: the header's rule for pointers. Threads share `called`, and only this writes its id.
    let status = guard(|| unsafe {
        let game = required(game)?;
        not_null(called)?;
        expect_dialect(&game.dialect, (*called).dialect)?;
        let known = AtomicU32::from_ptr(&raw mut (*called).id);
        if known.load(Relaxed) == 0 {
            let (name, signature) = (string((*called).name)?, string((*called).signature)?);
            let entry = typed(game.interface.export(&name), "export", &name, &signature)?;
            known.store(ExportHandle::new(entry).id, Relaxed);
        }
        handle.id = known.load(Relaxed);
        Ok(())
    });
    match status {
        // SAFETY: the header's rule for pointers.
        Status::TrigcOk => unsafe { trigc_game_call(game, handle, args, count, result) },
        failed => failed,
    }
}

/// For the typed headers: as trigc_game_rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_typed_rows(
    game: Option<&GameHandle>,
    table: *const c_char,
    signature: *const c_char,
    adapter: Adapter,
    callback: AnyCallback,
) -> Status {
    guard(|| {
        let adapted = Adapted(adapter, Some(required(callback)?));
        // SAFETY: the header's rule for pointers; and C gave this adapter for these types.
        unsafe {
            each_row(required(game)?, table, signature, |game, cells| {
                adapted.call(game, cells, &mut RawValue::zero());
            })
        }
    })
}
