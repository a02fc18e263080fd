//! The DG Scripts front-end: the `.trg` files of CircleMUD and tbaMUD, and the world around them.
//! Internal to trigc.
//!
//! Invariant: no file is opened here, and no rule of expressions or substitution is written here.
//! Those are in `trigc-dg-text`, which the runtime shares.
#![allow(dead_code, unused_imports)]

mod rules;
mod syntax;
mod target;
mod vocabulary;
