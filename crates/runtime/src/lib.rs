//! Loads and runs trigger programs compiled by trigc. This is all that a game links.
//!
//! 1. [`Program::load`] verifies a `.bin`, and [`Program::unit`] picks a map, level or world.
//! 2. A [`Linker`] holds the game's functions, typed by its dialect's module in [`hosts`].
//! 3. [`Linker::start`] binds them and gives a [`Game`], which the game then [calls](Game::call).
//!
//! A MUD that has DG Scripts already uses the module `dg` in place of steps 2 and 3.
//!
//! No program can make the runtime panic, hang or pass its [`Limits`]. A script that goes wrong is
//! stopped, and [`Game::faults`] tells where.
//!
//! Invariant: no compiler crate, file, clock or `unsafe` in here.

#![no_std]
#![warn(missing_docs)]

extern crate alloc;

mod call;
mod context;
#[cfg(feature = "dg")]
pub mod dg;
mod fault;
mod game;
pub mod hosts;
mod linker;
mod program;
mod saves;
mod support;
mod untyped;
mod value;
mod wire;

pub use call::{Call, Param, Port, PortKind};
pub use context::Context;
pub use fault::{Fault, Location};
pub use game::Game;
pub use linker::{LinkError, LinkProblem, Linker};
pub use program::{Program, Trigger, Unit};
pub use saves::RestoreError;
#[cfg(feature = "rts")]
pub use support::areas;
pub use trigc_bytecode::LoadError;
pub use trigc_vm::{Bytes, Changes, FaultKind, Lent, Limits, Text};
pub use untyped::{Entry, LentCall};
pub use value::{Entity, Players, Symbol, Ticks, TriggerId, Type, Value};
pub use wire::{Export, Import, Interface, Row};
