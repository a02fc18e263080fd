use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ffi::{c_char, c_void};

use trigc_runtime::{Context, Entry, Interface, LentCall, Linker, Port, Type};

use crate::game::{GameHandle, Host};
use crate::imports::{Description, Fallback};
use crate::pointers::{output, required, string};
use crate::status::{Failure, Status, fail, guard};
use crate::typed::Adapted;
use crate::value::{RawValue, Signature, lend};

/// Your side of an import. `args` follows its signature and lasts until you return. `result` starts
/// as zero or unset; text that you put there is copied after you return, so it cannot be on your
/// stack. You may call the game from here.
pub type HostFunction = Option<
    unsafe extern "C" fn(game: *mut GameHandle, args: *const RawValue, result: *mut RawValue),
>;

/// The functions that your game offers to the scripts of one dialect.
#[derive(Clone)]
pub struct LinkerHandle {
    pub(crate) interface: Interface,
    /// The last with a name counts.
    pub(crate) functions: Vec<(String, Signature, Answer)>,
    pub(crate) fallback: Fallback,
    /// Its place among [`Interface::ALL`].
    pub(crate) dialect: usize,
    ignores_other_actions: bool,
    ignores_other_queries: bool,
}

/// Who answers an import.
#[derive(Clone)]
pub(crate) enum Answer {
    Nobody,
    Function(HostFunction),
    Typed(Adapted),
    Fallback(Fallback, Rc<Description>),
}

/// An import's answer, with what it takes to call it.
pub(crate) struct Callee {
    answer: Answer,
    floats: u64,
    gives_float: bool,
}

/// Each import is bound to code that was compiled for its kind of result.
///
/// cbindgen:ignore
pub(crate) mod gives {
    pub(crate) const NOTHING: u8 = 0;
    pub(crate) const TEXT: u8 = 1;
    pub(crate) const WORD: u8 = 2;

    pub(crate) fn of(port: trigc_runtime::Port<'_>) -> u8 {
        port.result().map_or(NOTHING, |ty| if ty == super::Type::Text { TEXT } else { WORD })
    }
}

impl Callee {
    #[inline(always)]
    pub(crate) fn call<const GIVES: u8>(
        &self,
        user: *mut c_void,
        game: *mut GameHandle,
        call: &mut LentCall<'_, '_>,
    ) {
        let mut raw = RawValue::zero();
        let result = &raw mut raw;
        // SAFETY: C gave this function for these types.
        lend(
            call.arguments(),
            self.floats,
            #[inline(always)]
            |args| unsafe {
                match &self.answer {
                    Answer::Typed(adapted) => adapted.call(user, game, args, result),
                    by_name => by_name.call(game, args, result),
                }
            },
        );
        // SAFETY: it started as zeros, which every member may be.
        unsafe {
            match GIVES {
                gives::NOTHING => {}
                gives::TEXT => match raw.text.number() {
                    Some(number) => call.give_text(number.into()),
                    None => call.give_text(raw.text.text()),
                },
                _ if self.gives_float => call.give_word(raw.real.to_bits().into()),
                _ => call.give_word(raw.integer),
            }
        }
    }
}

impl Answer {
    /// # Safety
    /// `args` has the types that C gave this for.
    #[inline(never)]
    unsafe fn call(&self, game: *mut GameHandle, args: *const RawValue, result: *mut RawValue) {
        // SAFETY: passed on to the caller.
        unsafe {
            match self {
                Self::Function(Some(function)) => function(game, args, result),
                Self::Fallback(Some(function), import) => {
                    function(game, &import.raw(), args, result)
                }
                _ => {}
            }
        }
    }
}

/// One of a dialect's exports. It is good for every game of that dialect.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExportHandle {
    /// Not for you to read.
    pub id: u32,
}

/// `dialect` is "rts", "dg", "ini", "airstrike" or "armagetron".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_linker_new(
    dialect: *const c_char,
    linker: *mut *mut LinkerHandle,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (dialect, out) = unsafe { (string(dialect)?, output(linker)?) };
        let place = Interface::ALL.iter().position(|it| it.dialect() == dialect);
        let dialect = found(place, "dialect", &dialect)?;
        let linker = LinkerHandle {
            interface: Interface::ALL[dialect],
            functions: Vec::new(),
            fallback: None,
            dialect,
            ignores_other_actions: false,
            ignores_other_queries: false,
        };
        out.write(Box::into_raw(Box::new(linker)));
        Ok(())
    })
}

/// Provides an import. The signature is held against the program's when a game starts. A NULL
/// `function` does nothing, and gives zero or unset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_linker_define(
    linker: Option<&mut LinkerHandle>,
    name: *const c_char,
    signature: *const c_char,
    function: HostFunction,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (name, signature) = unsafe { (string(name)?, string(signature)?) };
        let definition = (name.into(), Signature::parse(&signature)?, Answer::Function(function));
        required(linker)?.functions.push(definition);
        Ok(())
    })
}

/// Lets every import that gives no result, and is not defined, do nothing.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_linker_ignore_other_actions(linker: Option<&mut LinkerHandle>) -> Status {
    guard(|| required(linker).map(|linker| linker.ignores_other_actions = true))
}

/// Lets every import that has a result, and is not defined, give zero or unset.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_linker_ignore_other_queries(linker: Option<&mut LinkerHandle>) -> Status {
    guard(|| required(linker).map(|linker| linker.ignores_other_queries = true))
}

/// Finds an export, and checks that it has this signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_linker_export(
    linker: Option<&LinkerHandle>,
    name: *const c_char,
    signature: *const c_char,
    found_export: *mut ExportHandle,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (name, signature, out) =
            unsafe { (string(name)?, string(signature)?, output(found_export)?) };
        let linker = required(linker)?;
        let entry = typed(linker.interface.export(&name), "export", &name, &signature)?;
        out.write(ExportHandle::new(linker.dialect, entry));
        Ok(())
    })
}

/// Games that it started go on. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_linker_free(linker: Option<Box<LinkerHandle>>) {
    drop(linker);
}

pub(crate) fn found<T>(thing: Option<T>, noun: &str, name: &str) -> Result<T, Failure> {
    thing.map_or_else(|| fail(Status::TrigcNotFound, format!("there is no {noun} {name:?}")), Ok)
}

pub(crate) fn typed(
    entry: Option<Entry>,
    noun: &str,
    name: &str,
    claimed: &str,
) -> Result<Entry, Failure> {
    let entry = found(entry, noun, name)?;
    let actual = Signature { params: entry.params().collect(), result: entry.result() };
    if actual != Signature::parse(claimed)? {
        return fail(
            Status::TrigcInvalidArgument,
            format!("the signature of {name} is \"{actual}\""),
        );
    }
    Ok(entry)
}

impl LinkerHandle {
    /// Runs `work` with the runtime's own linker, and adds to its failure what C should have typed.
    pub(crate) fn link<T>(
        &self,
        work: impl FnOnce(&Linker<Host>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let hints = Rc::new(RefCell::new(String::new()));
        let mut linker = Linker::new(self.interface);
        self.bind::<{ gives::NOTHING }>(&mut linker, hints.clone());
        self.bind::<{ gives::TEXT }>(&mut linker, hints.clone());
        self.bind::<{ gives::WORD }>(&mut linker, hints.clone());
        work(&linker).map_err(|Failure(status, message)| Failure(status, message + &hints.borrow()))
    }

    fn bind<const GIVES: u8>(&self, linker: &mut Linker<Host>, hints: Rc<RefCell<String>>) {
        let this = self.clone();
        linker.define_lending(move |port: Port<'_>| {
            let defined = (gives::of(port) == GIVES).then(|| this.defined(port))?;
            let defined = defined.map_err(|hint| *hints.borrow_mut() += &hint).ok()?;
            let callee = defined.or_else(|| this.undefined(port))?;
            Some(
                #[inline(always)]
                move |cx: &mut Context<'_, Host>, call: &mut LentCall<'_, '_>| {
                    let user = cx.host.user;
                    GameHandle::lend_context(
                        cx,
                        #[inline(always)]
                        |game| callee.call::<GIVES>(user, game, call),
                    )
                },
            )
        });
    }

    /// The function that C gave for an import, or what is wrong with it.
    pub(crate) fn defined(&self, port: Port<'_>) -> Result<Option<Callee>, String> {
        let (name, wanted) = (port.name(), Signature::of(port));
        match self.functions.iter().rfind(|it| it.0 == name) {
            Some((_, signature, answer)) if *signature == wanted => {
                Ok(Some(callee(port, answer.clone())))
            }
            Some((_, signature, _)) => {
                Err(format!("\n  {name} is \"{wanted}\", not \"{signature}\""))
            }
            None => Ok(None),
        }
    }

    fn undefined(&self, port: Port<'_>) -> Option<Callee> {
        let is_ignored = match port.result() {
            Some(_) => self.ignores_other_queries,
            None => self.ignores_other_actions,
        };
        let answer = match self.fallback {
            Some(_) => Answer::Fallback(self.fallback, Rc::new(Description::of(port))),
            None => is_ignored.then_some(Answer::Nobody)?,
        };
        Some(callee(port, answer))
    }
}

fn callee(port: Port<'_>, answer: Answer) -> Callee {
    let bits =
        port.params().enumerate().map(|(index, it)| u64::from(it.ty == Type::Float) << index);
    Callee { answer, floats: bits.sum(), gives_float: port.result() == Some(Type::Float) }
}

/// The id is one more than the dialect's place in its high half, and the export's place in its low.
impl ExportHandle {
    pub(crate) fn new(dialect: usize, export: Entry) -> Self {
        Self { id: ((dialect + 1) << 16 | export.index().unwrap_or_default()) as u32 }
    }

    #[inline]
    pub(crate) fn is_of(self, dialect: usize) -> bool {
        self.id as usize >> 16 == dialect + 1
    }

    #[inline]
    pub(crate) fn entry(self) -> Result<Entry, Failure> {
        let interface = Interface::ALL.get((self.id as usize >> 16).wrapping_sub(1));
        match interface.and_then(|it| it.export_at(self.id as usize & 0xffff)) {
            Some(entry) => Ok(entry),
            None => fail(Status::TrigcInvalidArgument, "the export was never looked up"),
        }
    }
}
