//! The WebAssembly module's exports and imports, which `page/worker.ts` uses.
//!
//! The page writes a request into the buffer that [`reserve`] gives, and calls [`serve`]. The
//! answer comes back through an import, so no pointer is ever followed on this side.

#![allow(unsafe_code)]

use std::cell::RefCell;

use trigc_driver::Progress;

use crate::{Answer, Workspace};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(done: usize, total: usize);
    safe fn answer(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
    safe fn panicked(message: *const u8, length: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WORKSPACE: RefCell<Workspace> = RefCell::new(start());
}

fn start() -> Workspace {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    Workspace::new(|Progress { done, total }| progress(done, total))
}

/// Room for a request's JSON and then its attachment.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = vec![0; length];
        input.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn serve(json_length: usize) {
    let input = INPUT.take();
    let (request, attachment) = input.split_at(json_length);
    let Answer { json, attachment } =
        WORKSPACE.with_borrow_mut(|it| it.answer(&String::from_utf8_lossy(request), attachment));
    answer(json.as_ptr(), json.len(), attachment.as_ptr(), attachment.len());
}
