//! The trigc runtime as a C library. `include/trigc.h` is generated from this crate, so its doc
//! comments speak C.
//!
//! Invariant: only the runtime's public API is used, and every entry point runs inside
//! `status::guard`, so that no panic crosses to the caller.

/// cbindgen:ignore
mod dg;
mod faults;
mod game;
mod imports;
mod linker;
mod pointers;
mod program;
mod saves;
mod status;
mod typed;
mod unit;
mod value;
mod version;
