//! The trigc runtime as a C library. `include/trigc.h` is generated from this crate, so its doc
//! comments speak C.
//!
//! Invariant: only the runtime's public API is used, and every entry point runs inside
//! `status::guard`, so that no panic crosses to the caller.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(feature = "rts")]
mod areas;
/// cbindgen:ignore
#[cfg(feature = "dg")]
mod dg;
mod faults;
mod game;
mod imports;
mod linker;
mod pointers;
mod program;
mod saves;
mod status;
/// cbindgen:ignore
#[cfg_attr(not(feature = "std"), path = "system/linux.rs")]
#[cfg_attr(feature = "std", path = "system/standard.rs")]
mod system;
mod typed;
mod unit;
mod value;
mod version;
