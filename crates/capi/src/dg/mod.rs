//! DG for a MUD that has it already. These declarations go into `trigc_dg.h`.

mod game;

use alloc::boxed::Box;
use alloc::string::ToString;
use core::cell::{Cell, RefCell};
use core::ffi::{c_char, c_int, c_long, c_void};
use core::ptr;

use trigc_runtime::Entity;
use trigc_runtime::dg::{Error, Interpreter, Place, Run, Session, State};

use self::game::{Game, define_direct};
use crate::linker::LinkerHandle;
use crate::pointers::{output, required};
use crate::program::ProgramHandle;
use crate::status::{Failure, Status, fail, guard};

/// One run of a trigger, from its first line to its end. Once that is over it names nothing, and is
/// safe to pass. 0 is never a run.
pub type DgRun = u64;

/// A reference that only the game can answer: %name.field(argument)%.
#[repr(C)]
pub struct DgField {
    /// In lower case: a built-in variable such as self, random or echo, or any other variable.
    pub name: *const c_char,
    /// Unless this is NULL, answer as if a local with that name held it.
    pub value: *const c_char,
    /// In lower case; empty for %name%.
    pub field: *const c_char,
    /// What is between the parentheses, substituted.
    pub argument: *const c_char,
}

/// What the game lends its scripts. Only the last two members may be NULL.
///
/// `context` is what the run was begun with. The strings that you get last until you return, and one
/// that you return is copied at once. An entity's text is } and then its id. `command`, `field`
/// and the functions of `direct` may call trigc_dg_* again; from the others that is TRIGC_BUSY. None is called for a run that has
/// been cancelled.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DgHost {
    /// Set this to sizeof(trigc_dg_host), so that a later version can add members.
    pub size: usize,
    /// How long the game's hour is, for `wait 2 t` and `wait until`. 0 is TRIGC_DG_PULSES_PER_HOUR.
    pub pulses_per_hour: c_int,
    /// Carries out a whole substituted line. It may be any command, a fork's own included, or any
    /// statement but set, eval, nop, return, wait and halt. It may be of any length.
    pub command:
        Option<unsafe extern "C" fn(user: *mut c_void, context: *mut c_void, line: *const c_char)>,
    /// The value of a reference; NULL or empty if there is none.
    pub field: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            context: *mut c_void,
            field: *const DgField,
        ) -> *const c_char,
    >,
    /// A local of the run, such as one that its event made; NULL if there is none.
    pub get_local: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            context: *mut c_void,
            name: *const c_char,
        ) -> *const c_char,
    >,
    /// A global of the run's owner that its script's context can see; NULL if there is none.
    pub get_global: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            context: *mut c_void,
            name: *const c_char,
        ) -> *const c_char,
    >,
    /// Sets a local. A run keeps most of its own, and hands them over when the game could look.
    pub set_local: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            context: *mut c_void,
            name: *const c_char,
            value: *const c_char,
        ),
    >,
    /// How many pulses old the game's day is, for `wait until`.
    pub pulse_of_day: Option<unsafe extern "C" fn(user: *mut c_void) -> c_long>,
    /// Logs what the engine's own interpreter would, and any fault that stops a run. `command` is as
    /// in trigc_dg_place.
    pub script_error: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            vnum: c_int,
            command: c_int,
            message: *const c_char,
        ),
    >,
    /// Sets a global of the run's owner in its script's context, and drops any local of that name.
    /// Without it, you get set_local and then the command `global name`.
    pub set_global: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            context: *mut c_void,
            name: *const c_char,
            value: *const c_char,
        ),
    >,
    /// A linker for "dg", which is copied. Its functions for fields, and for echo, asound, log, send,
    /// echoaround, damage, say and emote, take the references and lines whose parts are known, so that
    /// no text is made or read for those. Their `game` is NULL.
    pub direct: *const LinkerHandle,
}

/// Why a run stopped.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum DgState {
    /// It has ended. Drop its locals.
    TrigcDgDone = 0,
    /// Resume it after `pulses`.
    TrigcDgWaiting = 1,
    /// It waits for ever, as after a `wait` with no time. It keeps its trigger busy.
    TrigcDgStuck = 2,
    /// It was cancelled while it ran, so its owner may be gone.
    TrigcDgCancelled = 3,
    /// Never given. It keeps the type as wide as an int.
    #[allow(dead_code)]
    TrigcDgStateMax = 0x7fff_ffff,
}

/// How far a run got.
#[repr(C)]
pub struct DgStep {
    pub state: DgState,
    /// What it returned, or 1. The engine heeds this only up to the first wait.
    pub result: c_int,
    pub pulses: i64,
}

/// Where a run is.
#[repr(C)]
pub struct DgPlace {
    pub vnum: c_int,
    /// The command that is running, or the one after which it waits. Commands are the lines that are
    /// not empty, from 1. It is 0 before the first, in a stripped program, and while another run
    /// has interrupted this one.
    pub command: c_int,
}

/// The triggers of a world, and their runs. It stays on the thread that made it.
pub struct DgHandle {
    functions: DgHost,
    /// Borrowed for as long as scripts run.
    interpreter: RefCell<Interpreter<Game>>,
    /// While C is inside `command` or `field`, that function's `Session`.
    session: Cell<*mut c_void>,
    /// Whether C is inside one of the other functions.
    is_asking: Cell<bool>,
}

impl From<Place> for DgPlace {
    fn from(place: Place) -> Self {
        Self { vnum: place.vnum as c_int, command: place.command as c_int }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoTriggers | Error::NoSuchTrigger(_) | Error::NoSuchRun => Status::TrigcNotFound,
            Error::Link(_) => Status::TrigcLinkFailed,
            Error::Running => Status::TrigcBusy,
            Error::Fault(_) => Status::TrigcTooLarge,
            _ => Status::TrigcIncompatible,
        };
        Self(status, error.to_string())
    }
}

#[inline(always)]
fn with_session(
    dg: Option<&DgHandle>,
    work: impl FnOnce(&mut Session<'_, Game>) -> Result<(), Failure>,
) -> Status {
    guard(
        #[inline(always)]
        || {
            let dg = required(dg)?;
            if dg.is_asking.get() {
                return fail(
                    Status::TrigcBusy,
                    "only `command` and `field` may call the interpreter",
                );
            }
            // SAFETY: `lend` sets this only while that session waits, unused, for C to return, and
            // scripts that `work` runs set it anew before they call C.
            let lent = unsafe { dg.session.get().cast::<Session<'_, Game>>().as_mut() };
            let (mut interpreter, mut own);
            work(match lent {
                Some(session) => session,
                None => {
                    interpreter = dg.interpreter.borrow_mut();
                    own = interpreter.session();
                    &mut own
                }
            })
        },
    )
}

/// Makes an interpreter with no triggers yet. `host` is copied. `user` is yours, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_dg_new(
    host: Option<&DgHost>,
    user: *mut c_void,
    dg: *mut *mut DgHandle,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (&functions, out) = (required(host)?, unsafe { output(dg) }?);
        let DgHost {
            size,
            command,
            field,
            get_local,
            get_global,
            set_local,
            pulse_of_day,
            script_error,
            ..
        } = functions;
        if size != size_of::<DgHost>() {
            return fail(Status::TrigcInvalidArgument, "host.size is not sizeof(trigc_dg_host)");
        }
        required(
            command
                .and(field)
                .and(get_local)
                .and(get_global)
                .and(set_local)
                .and(pulse_of_day)
                .and(script_error),
        )?;
        // SAFETY: the header's rule for pointers.
        let direct = unsafe { functions.direct.as_ref() };
        if direct.is_some_and(|linker| linker.interface.dialect() != "dg") {
            return fail(Status::TrigcInvalidArgument, "host.direct is for another dialect");
        }
        let game = Game { pulses_per_hour: functions.pulses_per_hour, user, handle: ptr::null() };
        let define = |linker: &mut _| direct.into_iter().for_each(|it| define_direct(linker, it));
        let interpreter = Interpreter::with_functions(game, define).into();
        let (session, is_asking) = (Cell::new(ptr::null_mut()), Cell::new(false));
        let handle =
            Box::into_raw(Box::new(DgHandle { functions, interpreter, session, is_asking }));
        // SAFETY: it was just made.
        unsafe { &*handle }.interpreter.borrow_mut().host.handle = handle;
        out.write(handle);
        Ok(())
    })
}

/// Adds a program's triggers, each in the place of any with its vnum. It is for the whole world at
/// boot, and for one trigger from an editor. Runs that are under way go on as they began. You may
/// free the program at once.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_dg_load(dg: Option<&DgHandle>, program: Option<&ProgramHandle>) -> Status {
    with_session(dg, |session| Ok(session.load(&required(program)?.program)?))
}

/// Takes away the trigger with this vnum. Its runs go on.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_dg_remove(dg: Option<&DgHandle>, vnum: c_int) -> Status {
    with_session(dg, |session| match session.remove(vnum.into()) {
        true => Ok(()),
        false => Err(Error::NoSuchTrigger(vnum.into()).into()),
    })
}

/// Makes a run of a trigger, and runs nothing yet. `kind` is the owner's: TRIGC_DG_KIND_MOB, _OBJECT
/// or _ROOM. `owner` is its id. `context` is yours, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_dg_begin(
    dg: Option<&DgHandle>,
    vnum: c_int,
    kind: c_int,
    owner: i64,
    context: *mut c_void,
    run: *mut DgRun,
) -> Status {
    with_session(
        dg,
        #[inline(always)]
        |session| {
            // SAFETY: the header's rule for pointers.
            let out = unsafe { output(run) }?;
            out.write(session.begin(vnum.into(), kind.into(), Entity(owner), context)?.0);
            Ok(())
        },
    )
}

/// Runs it up to its next wait or its end. Set the event's locals before the first time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_dg_resume(
    dg: Option<&DgHandle>,
    run: DgRun,
    step: *mut DgStep,
) -> Status {
    with_session(
        dg,
        #[inline(always)]
        |session| {
            // SAFETY: the header's rule for pointers.
            let out = unsafe { output(step) }?;
            let step = session.resume(Run(run))?;
            let (state, pulses) = match step.state {
                State::Done => (DgState::TrigcDgDone, 0),
                State::Waiting(pulses) => (DgState::TrigcDgWaiting, pulses),
                State::Stuck => (DgState::TrigcDgStuck, 0),
                State::Cancelled => (DgState::TrigcDgCancelled, 0),
            };
            out.write(DgStep { state, result: step.result, pulses });
            Ok(())
        },
    )
}

/// Ends a run, even one that is running: that stops as soon as you return to it. Call it wherever
/// the game frees an attached trigger. It does nothing to a run that is over.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_dg_cancel(dg: Option<&DgHandle>, run: DgRun) -> Status {
    with_session(dg, |session| {
        session.cancel(Run(run));
        Ok(())
    })
}

/// Where a run is. TRIGC_NOT_FOUND if it is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_dg_where(
    dg: Option<&DgHandle>,
    run: DgRun,
    place: *mut DgPlace,
) -> Status {
    with_session(dg, |session| {
        // SAFETY: the header's rule for pointers.
        unsafe { output(place) }?.write(session.place(Run(run)).ok_or(Error::NoSuchRun)?.into());
        Ok(())
    })
}

/// Its runs end with it. NULL is allowed. From inside one of your functions this is TRIGC_BUSY, and
/// frees nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_dg_free(dg: *mut DgHandle) -> Status {
    // SAFETY: the header's rule for pointers; and with no call under way, nothing else holds it.
    guard(|| unsafe {
        match dg.as_ref().map(|dg| dg.interpreter.try_borrow().is_ok()) {
            Some(false) => return fail(Status::TrigcBusy, "a script is running"),
            Some(true) => drop(Box::from_raw(dg)),
            None => {}
        }
        Ok(())
    })
}
