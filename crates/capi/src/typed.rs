//! What the typed headers are built on. Each holds an adapter for every signature of its dialect,
//! so the library needs no code for any one of them.

use alloc::format;
use core::ffi::{CStr, c_char, c_void};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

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
    /// `args` has the types that C gave the adapter for.
    #[inline(always)]
    pub(crate) unsafe fn call(
        self,
        user: *mut c_void,
        game: *mut GameHandle,
        args: *const RawValue,
        result: *mut RawValue,
    ) {
        if let Self(Some(adapter), callback) = self {
            // SAFETY: passed on to the caller.
            unsafe { adapter(callback, user, game, args, result) }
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
            expect_dialect(linker.interface.dialect(), dialect)?;
            (string(name)?, Signature::parse(&string(signature)?)?)
        };
        if callback.is_some() {
            let answer = Answer::Typed(Adapted(adapter, callback));
            linker.functions.push((name.into(), signature, answer));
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
    // SAFETY: the header's rule for pointers. Threads share `called`, and only this writes its id.
    unsafe {
        if let Some(game) = game.filter(|_| !called.is_null()) {
            let known =
                ExportHandle { id: AtomicU32::from_ptr(&raw mut (*called).id).load(Relaxed) };
            if known.is_of(game.dialect) {
                return trigc_game_call(Some(game), known, args, count, result);
            }
        }
        match look_up(game, called) {
            Status::TrigcOk => trigc_typed_call(game, called, args, count, result),
            failed => failed,
        }
    }
}

/// # Safety
/// As for [`trigc_typed_call`].
#[cold]
unsafe fn look_up(game: Option<&GameHandle>, called: *mut NamedExport) -> Status {
    // SAFETY: passed on to the caller.
    guard(|| unsafe {
        let game = required(game)?;
        not_null(called)?;
        expect_dialect(game.interface.dialect(), (*called).dialect)?;
        let (name, signature) = (string((*called).name)?, string((*called).signature)?);
        let entry = typed(game.interface.export(&name), "export", &name, &signature)?;
        let id = ExportHandle::new(game.dialect, entry).id;
        AtomicU32::from_ptr(&raw mut (*called).id).store(id, Relaxed);
        Ok(())
    })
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
                adapted.call((*game).user, game, cells.as_ptr(), &mut RawValue::zero());
            })
        }
    })
}
