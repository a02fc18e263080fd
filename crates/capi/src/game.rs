//! A running game: starting it, calling it, and letting C call back into it.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell, RefMut};
use core::ffi::{c_char, c_void};
use core::ptr;

use trigc_runtime::{Changes, Context, Fault, Game, Interface, Linker, Unit};

use crate::linker::{ExportHandle, LinkerHandle, found};
use crate::pointers::{not_null, output, required, slice, string};
use crate::program::ProgramHandle;
use crate::status::{Failure, Status, fail, guard, guard_value};
use crate::value::{Bytes, RawTrigger, RawValue, Truth, text_bytes};

/// A unit that is running.
pub struct GameHandle {
    pub(crate) user: *mut c_void,
    pub(crate) interface: Interface,
    /// Its place among [`Interface::ALL`].
    pub(crate) dialect: usize,
    /// Borrowed for as long as scripts run, and `None` until the unit has started.
    game: RefCell<Option<Game<Host>>>,
    /// While C is inside a host function, that function's `Context`.
    context: Cell<*mut c_void>,
    /// How many calls into this game are under way.
    calls: Cell<usize>,
    #[cfg(feature = "rts")]
    pub(crate) areas: core::cell::OnceCell<trigc_runtime::areas::TriggerAreas>,
    pub(crate) faults: RefCell<VecDeque<Fault>>,
    /// What the texts last handed to C point into.
    pub(crate) lent: RefCell<Lent>,
}

#[derive(Default)]
pub(crate) struct Lent {
    result: Vec<u8>,
    pub key: String,
    caller: [String; 3],
    pub fault: [String; 3],
    pub saved: Vec<u8>,
    pub changes: Changes,
}

pub(crate) struct Host {
    handle: *const GameHandle,
    pub user: *mut c_void,
}

impl GameHandle {
    /// The handle exists before its game does, since starting one may already call C.
    pub(crate) fn create(
        linker: &LinkerHandle,
        user: *mut c_void,
        start: impl FnOnce(&Linker<Host>, &mut Host) -> Result<(Game<Host>, Changes), Failure>,
    ) -> Result<*mut Self, Failure> {
        let handle = Box::into_raw(Box::new(Self {
            user,
            interface: linker.interface,
            dialect: linker.dialect,
            game: RefCell::new(None),
            context: Cell::new(ptr::null_mut()),
            calls: Cell::new(0),
            #[cfg(feature = "rts")]
            areas: <_>::default(),
            faults: RefCell::default(),
            lent: RefCell::default(),
        }));
        // SAFETY: it was just made, and `calls` keeps C from freeing it meanwhile.
        let shared = unsafe { &*handle };
        match shared.counted(|| linker.link(|linker| start(linker, &mut Host { handle, user }))) {
            Ok((game, changes)) => {
                shared.game.replace(Some(game));
                shared.lent.borrow_mut().changes = changes;
                Ok(handle)
            }
            Err(failure) => {
                // SAFETY: nothing else holds it.
                drop(unsafe { Box::from_raw(handle) });
                Err(failure)
            }
        }
    }

    #[inline(always)]
    fn counted<T>(&self, work: impl FnOnce() -> T) -> T {
        self.calls.set(self.calls.get() + 1);
        let result = work();
        self.calls.set(self.calls.get() - 1);
        result
    }

    /// Lets C reach `cx` through its handle for the length of `work`.
    #[inline(always)]
    pub(crate) fn lend_context<T>(
        cx: &mut Context<'_, Host>,
        work: impl FnOnce(*mut Self) -> T,
    ) -> T {
        let handle = cx.host.handle;
        // SAFETY: a game runs only inside a call on its handle.
        let context = unsafe { &(*handle).context };
        let outer = context.replace(ptr::from_mut(cx).cast());
        let result = work(handle.cast_mut());
        context.set(outer);
        result
    }

    fn lend_result(&self, bytes: &[u8]) -> RawValue {
        let lent = &mut self.lent.borrow_mut().result;
        lent.clear();
        lent.extend_from_slice(bytes);
        RawValue { text: lent[..].into() }
    }

    /// Whether C is inside one of its own functions.
    pub(crate) fn is_calling_out(&self) -> bool {
        !self.context.get().is_null()
    }

    /// The game, if no script is running.
    #[inline(always)]
    pub(crate) fn idle(&self) -> Result<RefMut<'_, Game<Host>>, Failure> {
        let game = self.game.try_borrow_mut().ok();
        let game = game.and_then(|game| RefMut::filter_map(game, Option::as_mut).ok());
        game.map_or_else(|| fail(Status::TrigcBusy, "a script is running"), Ok)
    }

    #[inline(always)]
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Context<'_, Host>) -> T,
    ) -> Result<T, Failure> {
        // SAFETY: `lend_context` sets this only while that context waits, unused, for C to return,
        // and scripts that `work` runs set it anew before they call C.
        let lent = unsafe { self.context.get().cast::<Context<'_, Host>>().as_mut() };
        let (mut host, mut game, mut own) = (Host { handle: self, user: self.user }, None, None);
        let cx = match lent {
            Some(cx) => cx,
            None => own.insert(game.insert(self.idle()?).with(&mut host)),
        };
        Ok(self.counted(|| work(cx)))
    }
}

/// Binds a unit's imports and runs its start-up code, which may already call your functions.
///
/// `unit` is a name in any case, or NULL for the first of the linker's dialect. An RTS map that has
/// no scripts of its own gets those that all maps share. `user` is yours, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_start(
    linker: Option<&LinkerHandle>,
    program: Option<&ProgramHandle>,
    unit: *const c_char,
    user: *mut c_void,
    seed: u64,
    game: *mut *mut GameHandle,
) -> Status {
    guard(|| {
        let program = &required(program)?.program;
        // SAFETY: the header's rule for pointers.
        let name = (!unit.is_null()).then(|| unsafe { string(unit) }).transpose()?;
        let dialect = required(linker)?.interface.dialect();
        let units = || program.units().filter(|unit| unit.dialect() == dialect);
        let is_named =
            |unit: &Unit| name.as_ref().is_none_or(|it| unit.name().eq_ignore_ascii_case(it));
        let unit = units().find(is_named).or_else(|| units().find(Unit::is_fallback));
        let unit = found(unit, &format!("{dialect} unit"), &name.unwrap_or_default())?;
        not_null(game)?;
        let handle = GameHandle::create(required(linker)?, user, |linker, host| {
            Ok((linker.start(&unit, host, seed)?, Changes::default()))
        })?;
        // SAFETY: the header's rule for pointers.
        unsafe { output(game) }?.write(handle);
        Ok(())
    })
}

/// The pointer that you started or restored it with.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_user(game: Option<&GameHandle>) -> *mut c_void {
    game.map_or(ptr::null_mut(), |game| game.user)
}

/// Runs an export now: a tick, an event or a command.
///
/// `result` may be NULL. It is zero or unset if the unit has no use for the export, or if the script
/// faults. Its text lasts until the next call of this function on this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_call(
    game: Option<&GameHandle>,
    called: ExportHandle,
    args: *const RawValue,
    count: usize,
    result: *mut RawValue,
) -> Status {
    guard(|| {
        let (game, export) = (required(game)?, called.entry()?);
        let wanted = export.params().count();
        if count != wanted {
            let message = format_args!("the export takes {wanted} arguments");
            return fail(Status::TrigcInvalidArgument, message);
        }
        // SAFETY: the header's rule for pointers.
        let args = unsafe { slice(args, count) }?;
        // SAFETY: they follow the signature that C looked the export up with.
        let value = game.with(|cx| cx.call_with(export, |at, ty| unsafe { args[at].read(ty) }))?;
        if !result.is_null() {
            let raw = value.map(|value| match text_bytes(&value) {
                Some(bytes) => game.lend_result(&bytes),
                None => RawValue::new(&value, None),
            });
            // SAFETY: the header's rule for pointers.
            unsafe { output(result) }?.write(raw.unwrap_or_else(RawValue::zero));
        }
        Ok(())
    })
}

/// Whether no script is waiting for a time to come.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_is_idle(game: Option<&GameHandle>) -> Truth {
    guard_value(|| required(game)?.with(|cx| cx.is_idle()))
}

/// A place in the scripts.
#[repr(C)]
pub struct Caller {
    /// 0, with an empty key and name, where no trigger runs, as while a unit starts.
    pub trigger: RawTrigger,
    /// The same in every build. In DG it is the vnum.
    pub key: Bytes,
    /// What its author calls the trigger.
    pub name: Bytes,
    /// Empty, with line 0, if the program is stripped.
    pub file: Bytes,
    pub line: u32,
}

/// From inside one of your functions: the trigger and the line that called it. The texts last until
/// the next call of this function on this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_caller(
    game: Option<&GameHandle>,
    caller: *mut Caller,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (game, out) = (required(game)?, unsafe { output(caller) }?);
        if !game.is_calling_out() {
            return fail(Status::TrigcInvalidArgument, "no script is running");
        }
        game.with(|cx| {
            let (trigger, key, name) =
                cx.trigger().map(|it| (it.id.0, it.key, it.name)).unwrap_or_default();
            let (file, line) = cx.location().map(|it| (it.file, it.line)).unwrap_or_default();
            let lent = &mut game.lent.borrow_mut().caller;
            *lent = [key.into(), name.into(), file.into()];
            let [key, name, file] = lent.each_ref().map(|text| text.as_bytes().into());
            out.write(Caller { trigger, key, name, file, line });
        })
    })
}

/// NULL is allowed. From inside one of the game's own functions this is TRIGC_BUSY, and frees nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_free(game: *mut GameHandle) -> Status {
    // SAFETY: the header's rule for pointers; and with no call under way, nothing else holds it.
    guard(|| unsafe {
        match game.as_ref().map(|game| game.calls.get()) {
            Some(1..) => return fail(Status::TrigcBusy, "a script is running"),
            Some(0) => drop(Box::from_raw(game)),
            None => {}
        }
        Ok(())
    })
}
