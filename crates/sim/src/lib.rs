//! Headless stand-in games, the scenarios that drive them and the traces that they leave.
//! Internal to trigc.
//!
//! Invariant: a world reaches a script only through the public runtime, as a real game does.
//! No file and no compiler in here, and no dialect outside `worlds`.
#![allow(dead_code, unused_imports)]

mod clock;
mod phrase;
mod rules;
mod scenario;
mod stage;
mod world;
pub mod worlds;

pub use clock::{Clock, Ticks};
pub use phrase::{Amount, Hole, Parameter, Parameters, Phrases, Verdict};
pub use scenario::words::Word;
pub use stage::Stage;
pub use world::{Flow, Game, Outcome, Refusal, World};
