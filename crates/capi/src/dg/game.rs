//! A game's C functions, as the host that an interpreter wants.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr;

use trigc_runtime::dg::{Field, Host, Interpreter, Place, Session};
use trigc_runtime::{Context, LentCall, Linker, Port, Text};

use super::{DgField, DgHandle, DgHost, DgPlace};
use crate::linker::{LinkerHandle, gives};
use crate::pointers::{CText, with_c_strings};

type Getter = unsafe extern "C" fn(*mut c_void, *mut c_void, *const c_char) -> *const c_char;
type Setter = unsafe extern "C" fn(*mut c_void, *mut c_void, *const c_char, *const c_char);

pub(super) struct Game {
    pub pulses_per_hour: c_int,
    pub user: *mut c_void,
    pub handle: *const DgHandle,
}

impl Game {
    /// Lets C reach `session` through its handle for the length of `work`.
    #[inline(always)]
    fn lend<T>(session: &mut Session<'_, Self>, work: impl FnOnce(&DgHost, *mut c_void) -> T) -> T {
        let Self { user, handle, .. } = *session.host();
        // SAFETY: an interpreter runs only inside a call on its handle.
        let DgHandle { session: lent, functions, .. } = unsafe { &*handle };
        let outer = lent.replace(ptr::from_mut(session).cast());
        let result = work(functions, user);
        lent.set(outer);
        result
    }

    #[inline(always)]
    fn functions(&self) -> &DgHost {
        // SAFETY: as in `lend`.
        unsafe { &(*self.handle).functions }
    }

    /// Calls one of the functions that may not call back.
    #[inline(always)]
    fn ask<T>(&self, call: impl FnOnce() -> T) -> T {
        // SAFETY: as in `lend`.
        let is_asking = unsafe { &(*self.handle).is_asking };
        is_asking.set(true);
        let result = call();
        is_asking.set(false);
        result
    }

    #[inline(always)]
    fn set(&self, set: Setter, context: *mut c_void, name: &Text, value: &Text) {
        let mut room = (CText::new(), CText::new());
        let (name, value) = (room.0.of(name), room.1.of(value));
        // SAFETY: C gave this function for these types.
        self.ask(|| unsafe { set(self.user, context, name, value) });
    }

    #[inline(always)]
    fn get(&mut self, get: Getter, context: *mut c_void, name: &Text) -> Option<&[u8]> {
        let mut room = CText::new();
        let name = room.of(name);
        // SAFETY: C gave this function for these types, and is not called again while the answer is
        // borrowed.
        unsafe { answered(self.ask(|| get(self.user, context, name))) }
    }
}

/// # Safety
/// `answer` is NULL or a C string that outlives `'a`.
#[inline(always)]
unsafe fn answered<'a>(answer: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: passed on to the caller.
    (!answer.is_null()).then(|| unsafe { CStr::from_ptr(answer) }.to_bytes())
}

impl Host for Game {
    type Context = *mut c_void;

    fn command(session: &mut Session<'_, Self>, context: *mut c_void, line: &[u8]) {
        Self::lend(session, |it, user| {
            // SAFETY: C gave this function for these types.
            with_c_strings([line], |[line]| it.command.map(|f| unsafe { f(user, context, line) }))
        });
    }

    fn field(session: &mut Session<'_, Self>, context: *mut c_void, asked: Field<'_>) -> Text {
        let texts = [asked.name, asked.value.unwrap_or_default(), asked.field, asked.argument];
        Self::lend(session, |it, user| {
            with_c_strings(texts, |[name, value, field, argument]| {
                let value = asked.value.map_or(ptr::null(), |_| value);
                let asked = DgField { name, value, field, argument };
                // SAFETY: C gave this function for these types.
                let answer = it.field.and_then(|f| unsafe { answered(f(user, context, &asked)) });
                answer.map_or(Text::UNSET, Text::from)
            })
        })
    }

    #[inline(always)]
    fn local(&mut self, context: *mut c_void, name: &Text) -> Option<&[u8]> {
        self.get(self.functions().get_local?, context, name)
    }

    #[inline(always)]
    fn global(&mut self, context: *mut c_void, name: &Text) -> Option<&[u8]> {
        self.get(self.functions().get_global?, context, name)
    }

    fn set_local(&mut self, context: *mut c_void, name: &Text, value: &Text) {
        self.functions().set_local.into_iter().for_each(|set| self.set(set, context, name, value));
    }

    #[inline(always)]
    fn set_global(
        session: &mut Session<'_, Self>,
        context: *mut c_void,
        name: &Text,
        value: &Text,
    ) {
        match session.host().functions().set_global {
            Some(set) => session.host().set(set, context, name, value),
            None => session.set_local_and_make_global(context, name, value),
        }
    }

    #[allow(clippy::useless_conversion, reason = "a long is narrower on some systems")]
    fn pulse_of_day(&mut self) -> i64 {
        // SAFETY: C gave this function for these types.
        self.functions().pulse_of_day.map_or(0, |f| self.ask(|| unsafe { f(self.user) }).into())
    }

    fn pulses_per_hour(&self) -> i64 {
        match self.pulses_per_hour {
            ..=0 => trigc_runtime::hosts::dg::PULSES_PER_HOUR,
            own => own.into(),
        }
    }

    fn script_error(&mut self, place: Place, message: &[u8]) {
        let DgPlace { vnum, command } = place.into();
        with_c_strings([message], |[message]| {
            let log = self.functions().script_error;
            // SAFETY: C gave this function for these types.
            log.map(|log| self.ask(|| unsafe { log(self.user, vnum, command, message) }))
        });
    }
}

pub(super) fn define_direct(linker: &mut Linker<Interpreter<Game>>, direct: &LinkerHandle) {
    define_giving::<{ gives::NOTHING }>(linker, direct.clone());
    define_giving::<{ gives::TEXT }>(linker, direct.clone());
    define_giving::<{ gives::WORD }>(linker, direct.clone());
    // A function of the wrong type is a fault in each script that calls it.
    let direct = direct.clone();
    linker.define_lending(move |port: Port<'_>| {
        let hint = Text::from(direct.defined(port).err()?.trim_start());
        Some(move |cx: &mut Cx<'_>, _: &mut LentCall<'_, '_>| cx.fail(hint.clone()))
    });
}

type Cx<'a> = Context<'a, Interpreter<Game>>;

fn define_giving<const GIVES: u8>(linker: &mut Linker<Interpreter<Game>>, direct: LinkerHandle) {
    linker.define_lending(move |port: Port<'_>| {
        let callee = (gives::of(port) == GIVES).then(|| direct.defined(port))?.ok()??;
        Some(
            #[inline(always)]
            move |cx: &mut Cx<'_>, call: &mut LentCall<'_, '_>| match Session::calling(cx) {
                Some((mut session, _)) => Game::lend(
                    &mut session,
                    #[inline(always)]
                    |_, user| {
                        callee.call::<GIVES>(user, ptr::null_mut(), call);
                    },
                ),
                None => call.give_nothing(),
            },
        )
    });
}
