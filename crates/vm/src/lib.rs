//! Runs verified trigger programs. Internal to trigc.
//!
//! Invariant: no parser, file, clock or dialect in here, and no program can make it panic, hang or
//! pass its [`Limits`]. Between calls from the host, everything that matters is in [`State`].
//!
//! Read `machine` for how scripts begin and end, `interpret` for the instructions, and `scheduler`
//! for sleeping.

#![no_std]

extern crate alloc;

mod data;
mod fault;
mod fuel;
mod heap;
mod held;
mod interpret;
mod items;
mod limits;
mod machine;
mod map;
mod random;
mod ready;
mod registers;
mod restore;
mod saved;
mod scheduler;
mod stack;
mod state;
mod text;
mod texts;
mod wheel;

pub use fault::{Fault, FaultKind, Place};
pub use heap::{Handle, Heap};
pub use limits::Limits;
pub use machine::{Faulted, Imports, Machine, Site, Vm};
pub use random::Random;
pub use registers::{Arguments, Lent, Literals, Registers};
pub use restore::{Cancelled, Changes, Restored, restore};
pub use saved::{SAVE_FORMAT, Saved};
pub use state::State;
pub use text::{Bytes, Text};
