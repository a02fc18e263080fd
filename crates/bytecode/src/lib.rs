//! The instruction set, and the reader, writer, verifier and disassembler of `.bin` files.
//! Internal to trigc.
//!
//! Invariant: no dialect in here, and [`load`] is the only way to get a [`Module`].

#![no_std]

extern crate alloc;

pub mod arithmetic;
pub mod container;
mod disassemble;
mod encoding;
mod file;
mod image;
mod instruction;
mod module;
mod verify;

pub use container::LoadError;
pub use file::{FORMAT, check, load, sources, store};
pub use image::{
    Bank, DebugInfo, Digest, Export, Function, Image, LineRun, Map, Param, Port, PortKind, Record,
    Signature, SourceFile, Table, Tables, TextId, Texts, Trigger, Type, Unit, Variable,
};
pub use instruction::{Argument, Immediate, Instr, Op, Operand, Slot};
pub use module::{Layout, Module, Routine};

/// The registers of each bank that one function can name.
pub const REGISTERS: usize = 256;
/// The most arguments in one list.
pub const MAX_ARGUMENTS: usize = 64;
/// The most queues in one module.
pub const MAX_QUEUES: usize = 16;
/// A module has a global of this name if its triggers' digests are of their commands alone. Those of
/// trigc 0.1 also took in comments and generated code, so the two kinds cannot be compared.
pub const DIGESTS_OF_COMMANDS: &str = "digests of commands";
