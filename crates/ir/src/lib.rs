//! The typed IR that every front-end produces, and the contract that they implement.
//! Internal to trigc.
//!
//! Invariant: no dialect's name, syntax or rule in here.
//!
//! Start at [`Frontend`]. A [`Module`] has two halves: a [`Level`], which says what each trigger does
//! in its author's terms, and [`Code`], which becomes bytecode. [`ModuleBuilder`] and [`Builder`]
//! write the second half, and [`Op`] says what each instruction means.

mod build;
mod fingerprint;
mod frontend;
mod function;
mod groups;
mod id;
mod interface;
mod interner;
mod keys;
pub mod level;
mod module;
mod op;
mod outline;
mod print;
mod symbols;
mod typing;
mod validate;
mod value;

pub use build::{Builder, Loop, ModuleBuilder};
pub use fingerprint::Fingerprint;
pub use frontend::{
    ASSET_LIST, Editing, Frontend, Goal, Grouping, Input, Job, Listing, Memo, Output, Role,
    Scheduling, Statistic,
};
pub use function::{Block, Exit, Function, Inst};
pub use groups::Groups;
pub use id::*;
pub use interface::{Interface, NamedNumber, Param, ParamRole, Port, PortKind};
pub use interner::Interner;
pub use keys::Keys;
pub use level::{Level, TermKind, Trigger};
pub use module::{Code, Export, Map, Module, Record, Signature, Table, Unit, Variable};
pub use op::{Arithmetic, Comparison, Op};
pub use outline::{Expected, Outline, TermDoc};
pub use symbols::{
    Definition, Effect, Link, Namespace, Openness, Presence, Reference, Relation, Scope, Symbols,
    Wording,
};
pub use validate::{Invalid, validate};
pub use value::{Local, NEVER, Operand, Type, Value};

/// The most arguments that one call may have.
pub const MAX_ARGUMENTS: usize = 64;
