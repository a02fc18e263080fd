//! The trigc compiler as a C library. `trigc_compiler.h` is generated from this crate, so its doc
//! comments speak C.
//!
//! Invariant: only the public API of `trigc-compiler` is used, and no panic crosses to the caller.

mod finding;
mod status;

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_void};

use finding::{Report, forward};
use status::{Failure, Status, guard, required};
use trigc_compiler::{Compiler, DgTrigger};

/// The sources of a mod or a world, and how to compile them.
pub struct CompilerHandle {
    compiler: Compiler,
    /// What the last [`Bin`] points into.
    built: Vec<u8>,
}

/// The bytes of a .bin, for trigc_program_load. They last until their compiler builds again or is
/// freed.
#[repr(C)]
pub struct Bin {
    pub data: *const c_void,
    pub size: usize,
}

/// The fields of a DG trigger, as a game's own editor holds them. A NULL string is empty.
#[repr(C)]
pub struct RawDgTrigger {
    pub vnum: c_int,
    pub name: *const c_char,
    /// What it is written for: 0 for a mob, 1 for an object and 2 for a room.
    pub kind: c_int,
    /// Its types as a bit mask, in which bit 0 is the letter a.
    pub types: u64,
    /// Its numeric argument, and its argument list.
    pub number: c_int,
    pub arguments: *const c_char,
    /// Its commands, a line each.
    pub commands: *const c_char,
}

/// # Safety
/// `pointer` is NULL or a C string that outlives `'a`.
unsafe fn bytes<'a>(pointer: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: passed on to the caller.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_bytes())
}

/// # Safety
/// As [`bytes`].
unsafe fn string<'a>(pointer: *const c_char) -> Result<Cow<'a, str>, Failure> {
    // SAFETY: passed on to the caller.
    required(unsafe { bytes(pointer) }).map(String::from_utf8_lossy)
}

impl CompilerHandle {
    /// # Safety
    /// `bin` may be written.
    unsafe fn lend(&mut self, built: Vec<u8>, bin: *mut Bin) {
        self.built = built;
        // SAFETY: passed on to the caller.
        unsafe { bin.write(Bin { data: self.built.as_ptr().cast(), size: self.built.len() }) }
    }
}

/// `dialect` and `target` are as --dialect and --target name them; a NULL target is the default.
/// If `lenient` is not 0, errors become warnings, and a script with one does what its engine would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_compiler_new(
    dialect: *const c_char,
    target: *const c_char,
    lenient: c_int,
    compiler: *mut *mut CompilerHandle,
) -> Status {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe {
        let out = required(std::ptr::NonNull::new(compiler))?;
        let mut compiler = Compiler::new(&string(dialect)?)?;
        compiler.lenient(lenient != 0);
        if !target.is_null() {
            compiler.target(&string(target)?)?;
        }
        out.write(Box::into_raw(Box::new(CompilerHandle { compiler, built: Vec::new() })));
        Ok(())
    })
}

/// Copies a source, to come after the others or in the place of the one with its name.
///
/// The name's extension counts as a file's would, so a source may also be a vocabulary, a file of
/// definitions or an archive. One with any other name is a script. A source may also be a .bin
/// of RTS that is not stripped, which then stands for the files that it was built from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_compiler_add(
    compiler: Option<&mut CompilerHandle>,
    name: *const c_char,
    text: *const c_void,
    size: usize,
) -> Status {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe {
        let text = required(std::ptr::slice_from_raw_parts(text.cast::<u8>(), size).as_ref())?;
        required(compiler)?.compiler.add(&string(name)?, text);
        Ok(())
    })
}

/// Takes a source away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_compiler_remove(
    compiler: Option<&mut CompilerHandle>,
    name: *const c_char,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { string(name) }?;
        let missing =
            || Failure(Status::TrigcCompilerNotFound, format!("there is no source {name:?}"));
        required(compiler)?.compiler.remove(&name).then_some(()).ok_or_else(missing)
    })
}

/// Gives `report` each finding in the sources, in order, and builds them if none is an error.
/// `report` and `user` may be NULL. With a NULL `bin` it only checks, which is faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_compile(
    compiler: Option<&mut CompilerHandle>,
    report: Report,
    user: *mut c_void,
    bin: *mut Bin,
) -> Status {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe {
        let (handle, report) = (required(compiler)?, forward(report, user));
        if bin.is_null() {
            return Ok(handle.compiler.check(report)?);
        }
        handle.lend(handle.compiler.build(report)?, bin);
        Ok(())
    })
}

/// As trigc_compile, for one DG trigger. Of the compiler's sources, only vocabularies count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn trigc_compile_dg_trigger(
    compiler: Option<&mut CompilerHandle>,
    trigger: Option<&RawDgTrigger>,
    report: Report,
    user: *mut c_void,
    bin: *mut Bin,
) -> Status {
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe {
        let (handle, report) = (required(compiler)?, forward(report, user));
        let &RawDgTrigger { vnum, name, kind, types, number, arguments, commands } =
            required(trigger)?;
        let [name, arguments, commands] =
            [name, arguments, commands].map(|it| bytes(it).unwrap_or_default());
        let trigger = DgTrigger { vnum, name, kind, types, number, arguments, commands };
        if bin.is_null() {
            return Ok(handle.compiler.check_dg_trigger(&trigger, report)?);
        }
        handle.lend(handle.compiler.build_dg_trigger(&trigger, report)?, bin);
        Ok(())
    })
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_compiler_free(compiler: Option<Box<CompilerHandle>>) {
    drop(compiler);
}
