//! Reading the pointers that C passes.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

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
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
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
#[inline]
pub(crate) fn with_c_strings<const N: usize, T>(
    texts: [&[u8]; N],
    work: impl FnOnce([*const c_char; N]) -> T,
) -> T {
    let size = texts.iter().map(|text| text.len() + 1).sum();
    let (mut short, mut long) = ([0; 256], Vec::new());
    let mut room = short.get_mut(..size).unwrap_or_else(|| {
        long.resize(size, 0);
        &mut long
    });
    work(texts.map(|text| {
        let own;
        (own, room) = std::mem::take(&mut room).split_at_mut(text.len() + 1);
        own[..text.len()].copy_from_slice(text);
        own.as_ptr().cast()
    }))
}
