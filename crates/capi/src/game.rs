use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::ffi::{c_char, c_void};
use std::ptr;

use arrayvec::ArrayVec;
use trigc_runtime::{Changes, Context, Fault, Game, Interface, Linker, Symbol, TriggerId};

use crate::linker::{ExportHandle, LinkerHandle, found, typed};
use crate::pointers::{not_null, output, required, slice, string};
use crate::program::ProgramHandle;
use crate::status::{Failure, Status, fail, guard, guard_value};
use crate::value::{Bytes, MAX_VALUES, RawValue, lend, text_bytes};

/// A unit that is running.
pub struct GameHandle {
    user: *mut c_void,
    interface: Interface,
    /// Borrowed for as long as scripts run, and `None` until the unit has started.
    game: RefCell<Option<Game<Host>>>,
    /// While C is inside a host function, that function's `Context`.
    context: Cell<*mut c_void>,
    /// How many calls into this game are under way.
    calls: Cell<usize>,
    faults: RefCell<VecDeque<Fault>>,
    /// What the texts last handed to C point into.
    pub(crate) lent: RefCell<Lent>,
}

#[derive(Default)]
pub(crate) struct Lent {
    result: Vec<u8>,
    key: String,
    fault: [String; 3],
    pub saved: Vec<u8>,
    pub changes: Changes,
}

pub(crate) struct Host(*const GameHandle);

/// A script that was stopped.
#[repr(C)]
pub struct RawFault {
    pub message: Bytes,
    /// The key of its trigger; empty if it had none.
    pub trigger: Bytes,
    /// Empty, with line 0, if the program is stripped.
    pub file: Bytes,
    pub line: u32,
}

/// Takes one row of a table. `cells` follows its signature and lasts until you return.
pub type RowFunction = Option<unsafe extern "C" fn(game: *mut GameHandle, cells: *const RawValue)>;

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
            game: RefCell::new(None),
            context: Cell::new(ptr::null_mut()),
            calls: Cell::new(0),
            faults: RefCell::default(),
            lent: RefCell::default(),
        }));
        // SAFETY: it was just made, and `calls` keeps C from freeing it meanwhile.
        let shared = unsafe { &*handle };
        match shared.counted(|| linker.link(|linker| start(linker, &mut Host(handle)))) {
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

    fn counted<T>(&self, work: impl FnOnce() -> T) -> T {
        self.calls.set(self.calls.get() + 1);
        let result = work();
        self.calls.set(self.calls.get() - 1);
        result
    }

    /// Lets C reach `cx` through its handle for the length of `work`.
    pub(crate) fn lend_context(cx: &mut Context<'_, Host>, work: impl FnOnce(*mut Self)) {
        let handle = cx.host.0;
        // SAFETY: a game runs only inside a call on its handle.
        let context = unsafe { &(*handle).context };
        let outer = context.replace(ptr::from_mut(cx).cast());
        work(handle.cast_mut());
        context.set(outer);
    }

    /// The game, if no script is running.
    pub(crate) fn idle(&self) -> Result<RefMut<'_, Game<Host>>, Failure> {
        let game = self.game.try_borrow_mut().ok();
        let game = game.and_then(|game| RefMut::filter_map(game, Option::as_mut).ok());
        game.map_or_else(|| fail(Status::TrigcBusy, "a script is running"), Ok)
    }

    fn with<T>(&self, work: impl FnOnce(&mut Context<'_, Host>) -> T) -> Result<T, Failure> {
        // SAFETY: `lend_context` sets this only while that context waits, unused, for C to return,
        // and scripts that `work` runs set it anew before they call C.
        match unsafe { self.context.get().cast::<Context<'_, Host>>().as_mut() } {
            Some(cx) => Ok(work(cx)),
            None => {
                let mut game = self.idle()?;
                Ok(self.counted(|| work(&mut game.with(&mut Host(self)))))
            }
        }
    }
}

/// Binds a unit's imports and runs its start-up code, which may already call your functions.
///
/// `unit` is a name in any case, or NULL for the first. `user` is yours, and may be NULL.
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
        let unit = name.as_ref().map_or_else(|| program.units().next(), |name| program.unit(name));
        let unit = found(unit, "unit", &name.unwrap_or_default())?;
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
            return fail(
                Status::TrigcInvalidArgument,
                format!("the export takes {wanted} arguments"),
            );
        }
        // SAFETY: the header's rule for pointers, and the signature that C looked the export up with.
        let args: ArrayVec<_, MAX_VALUES> = unsafe {
            slice(args, count)?.iter().zip(export.params()).map(|(it, ty)| it.read(ty)).collect()
        };
        let value = game.with(|cx| cx.call_untyped(export, &args))?;
        if !result.is_null() {
            let lent = &mut game.lent.borrow_mut().result;
            let bytes = value.as_ref().and_then(text_bytes).map(|bytes| (*bytes).clone_into(lent));
            let raw = value.map(|value| RawValue::new(&value, bytes.map(|()| &lent[..])));
            // SAFETY: the header's rule for pointers.
            unsafe { output(result) }?.write(raw.unwrap_or_else(RawValue::zero));
        }
        Ok(())
    })
}

/// From inside one of your functions: stops the script that called it, once you return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_fail(
    game: Option<&GameHandle>,
    message: *const c_char,
) -> Status {
    // SAFETY: the header's rule for pointers.
    guard(|| required(game)?.with(|cx| unsafe { string(message) }.map(|it| cx.fail(&*it)))?)
}

/// Takes the oldest fault, if there is one and no script is running. Its texts last until the next
/// call of this function on this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_next_fault(
    game: Option<&GameHandle>,
    fault: *mut RawFault,
) -> bool {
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
        out.write(RawFault { message, trigger, file, line });
        Ok(true)
    })
}

/// The number of a name, or 0 if the scripts do not use it. It differs from one build to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_symbol(game: Option<&GameHandle>, name: Bytes) -> i64 {
    guard_value(|| {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { slice(name.data.cast::<u8>(), name.size) }?;
        required(game)?.with(|cx| cx.unit().symbol(name).unwrap_or_default().0.into())
    })
}

/// The name with this number, or empty. It lasts as long as the game.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_symbol_name(game: Option<&GameHandle>, symbol: i64) -> Bytes {
    let symbol = Symbol(symbol.try_into().unwrap_or(0));
    guard_value(|| required(game)?.with(|cx| cx.unit().symbol_name(symbol).into()))
}

/// The key of the trigger with this number, or empty. It lasts until the next call of this function
/// on this game.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_game_trigger_key(game: Option<&GameHandle>, trigger: i64) -> Bytes {
    guard_value(|| {
        let (game, trigger) = (required(game)?, TriggerId(trigger.try_into().unwrap_or(0)));
        let key = game.with(|cx| cx.unit().trigger(trigger).map(|it| it.key.into_owned()))?;
        let lent = &mut game.lent.borrow_mut().key;
        *lent = key.unwrap_or_default();
        Ok(lent.as_bytes().into())
    })
}

/// Gives each row of one of the unit's tables to `function`, which may call the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_game_rows(
    game: Option<&GameHandle>,
    table: *const c_char,
    signature: *const c_char,
    function: RowFunction,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (name, signature) = unsafe { (string(table)?, string(signature)?) };
        let (game, function) = (required(game)?, required(function)?);
        let table = typed(game.interface.table(&name), "table", &name, &signature)?;
        game.with(|cx| {
            for row in cx.unit().rows_untyped(table) {
                GameHandle::lend_context(cx, |game| {
                    // SAFETY: C gave this function for these types.
                    lend(&row, |it| unsafe { function(game, it.as_ptr()) })
                });
            }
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
