//! The text rules of DG Scripts: how a line is cut, substituted, split and compared.
//!
//! The compiler, its checks and late evaluation all read text through this crate, so they cannot
//! disagree. Parse results carry byte ranges into the text that was given.
//!
//! Invariant: no variables, world or control flow in here, and no input can panic or recurse
//! without bound. Where the engine would touch invalid memory, the item says what happens instead.
#![no_std]

extern crate alloc;

pub mod arglist;
mod command;
mod evaluate;
mod expression;
mod field;
mod operator;
mod statement;
mod template;
pub mod value;
mod wait;
mod words;

pub use command::{Owner, ScriptCommand};
pub use evaluate::{CHAIN_VARIABLE, Variables, evaluate, substitute};
pub use expression::{Expr, ExprKind, MAX_DEPTH, is_inert};
pub use field::TextField;
pub use operator::Operator;
pub use statement::{Statement, Verb};
pub use template::{ArgumentBuffer, Piece, Reference, Step, Template};
pub use wait::{PULSES_PER_HOUR, PULSES_PER_SECOND, Wait};
pub use words::{Words, is_abbreviation, is_filler, is_keyword_of};

/// Byte offsets into the text that was parsed.
pub type Range = core::ops::Range<usize>;
