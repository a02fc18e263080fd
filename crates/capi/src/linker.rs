use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::rc::Rc;
use std::sync::{PoisonError, RwLock};

use trigc_runtime::{Context, Entry, Interface, Linker, Port, Value};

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
pub struct LinkerHandle {
    pub(crate) interface: Interface,
    pub(crate) functions: BTreeMap<String, (Signature, Answer)>,
    pub(crate) fallback: Fallback,
    pub(crate) dialect: String,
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

impl Answer {
    /// # Safety
    /// `args` has the types that C gave this for.
    unsafe fn give(&self, game: *mut GameHandle, args: &[RawValue], result: *mut RawValue) {
        // SAFETY: passed on to the caller.
        unsafe {
            match self {
                Self::Function(Some(function)) => function(game, args.as_ptr(), result),
                Self::Typed(adapted) => adapted.call(game, args, result),
                Self::Fallback(Some(function), import) => {
                    function(game, &import.raw(), args.as_ptr(), result);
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
        let interface = found(Interface::named(&dialect), "dialect", &dialect)?;
        let linker = LinkerHandle {
            interface,
            functions: BTreeMap::new(),
            fallback: None,
            dialect: dialect.into_owned(),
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
        let definition = (Signature::parse(&signature)?, Answer::Function(function));
        required(linker)?.functions.insert(name.into(), definition);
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
        let entry = typed(required(linker)?.interface.export(&name), "export", &name, &signature)?;
        out.write(ExportHandle::new(entry));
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
        let (functions, fallback) = (self.functions.clone(), self.fallback);
        let (ignores_actions, ignores_queries) =
            (self.ignores_other_actions, self.ignores_other_queries);
        let hints = Rc::new(RefCell::new(String::new()));
        let (mut linker, noted) = (Linker::new(self.interface), hints.clone());
        linker.define_with(move |port: Port<'_>| {
            let wanted = Signature::of(port);
            let answer = match functions.get(&*port.name()) {
                Some((signature, answer)) if *signature == wanted => answer.clone(),
                None if fallback.is_some() => {
                    Answer::Fallback(fallback, Rc::new(Description::of(port)))
                }
                None if ignores_actions && wanted.result.is_none() => Answer::Nobody,
                None if ignores_queries && wanted.result.is_some() => Answer::Nobody,
                Some((signature, _)) => {
                    let name = port.name();
                    *noted.borrow_mut() +=
                        &format!("\n  {name} is \"{wanted}\", not \"{signature}\"");
                    return None;
                }
                None => return None,
            };
            Some(move |cx: &mut Context<'_, Host>, args: &[Value]| {
                let mut result = RawValue::zero();
                GameHandle::lend_context(cx, |game| {
                    // SAFETY: C gave this function for these types.
                    lend(args, &mut |args| unsafe { answer.give(game, args, &raw mut result) });
                });
                // SAFETY: it started as zeros, which every member may be.
                wanted.result.map(|ty| unsafe { result.read(ty) })
            })
        });
        work(&linker).map_err(|Failure(status, message)| Failure(status, message + &hints.borrow()))
    }
}

/// The exports that have been looked up, so that a handle is a number and needs no freeing.
static EXPORTS: RwLock<Vec<Entry>> = RwLock::new(Vec::new());

impl ExportHandle {
    pub(crate) fn new(entry: Entry) -> Self {
        let mut exports = EXPORTS.write().unwrap_or_else(PoisonError::into_inner);
        let index = exports.iter().position(|&known| known == entry).unwrap_or_else(|| {
            exports.push(entry);
            exports.len() - 1
        });
        Self { id: index as u32 + 1 }
    }

    pub(crate) fn entry(self) -> Result<Entry, Failure> {
        let exports = EXPORTS.read().unwrap_or_else(PoisonError::into_inner);
        let entry = exports.get((self.id as usize).wrapping_sub(1)).copied();
        entry.map_or_else(
            || fail(Status::TrigcInvalidArgument, "the export was never looked up"),
            Ok,
        )
    }
}
