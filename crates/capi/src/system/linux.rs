//! What the library needs of the system, from the C library alone. Rust's standard library would
//! add more than the whole runtime, most of it to print backtraces.

use alloc::boxed::Box;
use alloc::ffi::CString;
use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_char;
use core::fmt::{self, Write};
use core::ptr;

use once_cell::race::OnceBox;

#[link(name = "c")]
unsafe extern "C" {}

// `alloc` comes compiled for unwinding, and so names this. Nothing here ever calls it.
core::arch::global_asm!(".weak rust_eh_personality");

/// Where each thread has its message. `free` is the destructor, which outlives an unloaded library.
fn message_key() -> Option<libc::pthread_key_t> {
    static KEY: OnceBox<Option<libc::pthread_key_t>> = OnceBox::new();
    *KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `key` may be written, and its values will come from `strdup`.
        let status = unsafe { libc::pthread_key_create(&raw mut key, Some(libc::free)) };
        Box::new((status == 0).then_some(key))
    })
}

pub(crate) fn message() -> *const c_char {
    // SAFETY: the key has been created.
    let message = message_key().map(|key| unsafe { libc::pthread_getspecific(key) });
    message.filter(|it| !it.is_null()).map_or(c"".as_ptr(), |it| it.cast_const().cast())
}

pub(crate) fn set_message(message: CString) {
    let Some(key) = message_key() else { return };
    // SAFETY: the key has been created, and its values are NULL or from `strdup`.
    unsafe {
        let (old, new) = (libc::pthread_getspecific(key), libc::strdup(message.as_ptr()).cast());
        libc::free(if libc::pthread_setspecific(key, new) == 0 { old } else { new });
    }
}

/// Nothing unwinds here, so a panic ends in [`abort`].
#[inline]
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    Some(work())
}

#[panic_handler]
fn abort(panic: &core::panic::PanicInfo<'_>) -> ! {
    struct StandardError;
    impl Write for StandardError {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            // SAFETY: that many bytes are there.
            unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
            Ok(())
        }
    }
    let _ = writeln!(StandardError, "trigc {panic}");
    // SAFETY: it asks nothing of its caller.
    unsafe { libc::abort() }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

struct Malloc;

/// What `malloc` guarantees. Nothing in the runtime needs more.
const ALIGNMENT: usize = 2 * size_of::<usize>();

// SAFETY: the C library's functions keep the same contract, up to that alignment.
unsafe impl GlobalAlloc for Malloc {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > ALIGNMENT {
            return ptr::null_mut();
        }
        // SAFETY: any size may be asked for. A tiny one could get less alignment.
        unsafe { libc::malloc(layout.size().max(layout.align())).cast() }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the block is from `alloc` or `realloc`.
        unsafe { libc::free(block.cast()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `dealloc`.
        unsafe { libc::realloc(block.cast(), size.max(layout.align())).cast() }
    }
}
