//! Reading the pointers that C passes.

use alloc::borrow::Cow;
use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;

use crate::status::{Failure, Status, fail};

pub(crate) fn required<T>(pointer: Option<T>) -> Result<T, Failure> {
    pointer.map_or_else(|| fail(Status::TrigcInvalidArgument, "a pointer is NULL"), Ok)
}

pub(crate) fn not_null<T>(pointer: *const T) -> Result<(), Failure> {
    required((!pointer.is_null()).then_some(()))
}

/// # Safety
/// `pointer` is NULL or a C string that outlives `'a`.
pub(crate) unsafe fn string<'a>(pointer: *const c_char) -> Result<Cow<'a, str>, Failure> {
    not_null(pointer)?;
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    Ok(unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}

/// # Safety
/// `pointer` is NULL, or points to `count` items that outlive `'a`.
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    not_null(pointer)?;
    // SAFETY: it is not NULL, and the caller vouches for the rest.
    Ok(unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// Where C wants a result. It may hold anything beforehand.
///
/// # Safety
/// `pointer` is NULL, or may be written for `'a`.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`, and the caller vouches for the rest.
    required(unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() })
}

/// Lends texts to C with a NUL after each. Only long ones allocate.
#[cfg(feature = "dg")]
#[inline(always)]
pub(crate) fn with_c_strings<const N: usize, T>(
    texts: [&[u8]; N],
    work: impl FnOnce([*const c_char; N]) -> T,
) -> T {
    let size = texts.iter().map(|text| text.len() + 1).sum();
    let (mut short, mut long) = ([MaybeUninit::uninit(); 256], None);
    let mut room = match short.get_mut(..size) {
        Some(room) => room,
        None => &mut **long.insert(alloc::boxed::Box::new_uninit_slice(size)),
    };
    let mut pointers = [core::ptr::null(); N];
    for (pointer, text) in pointers.iter_mut().zip(texts) {
        let own;
        (own, room) = room.split_at_mut(text.len() + 1);
        if !text.is_empty() {
            own[..text.len()].write_copy_of_slice(text);
        }
        own[text.len()].write(0);
        *pointer = own.as_ptr().cast();
    }
    work(pointers)
}

/// Room for one of a script's texts with a NUL after it. Most have one where they are.
#[cfg(feature = "dg")]
pub(crate) struct CText([MaybeUninit<u8>; 64], Option<alloc::vec::Vec<u8>>);

#[cfg(feature = "dg")]
impl CText {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([MaybeUninit::uninit(); _], None)
    }

    /// The string lasts while this and the text stay where they are.
    #[inline(always)]
    pub(crate) fn of(&mut self, text: &trigc_runtime::Text) -> *const c_char {
        text.padded_bytes().map_or_else(|| self.copy(text), |bytes| bytes.as_ptr().cast())
    }

    #[inline(never)]
    fn copy(&mut self, text: &trigc_runtime::Text) -> *const c_char {
        let bytes = text.bytes();
        let Some([room @ .., end]) = self.0.get_mut(..=bytes.len()) else {
            return self.1.insert([&bytes, &[0][..]].concat()).as_ptr().cast();
        };
        room.write_copy_of_slice(&bytes);
        end.write(0);
        self.0.as_ptr().cast()
    }
}
