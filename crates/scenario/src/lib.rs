//! The scenario language, its player and the traces that it leaves.
//! Internal to trigc.
//!
//! Invariant: a world reaches a script only through the public runtime, as a real game does.
//! No file, compiler or dialect in here.
//!
//! A [`Draft`] becomes a [`Scenario`], which [`play`] performs on a [`Stage`] in a [`World`].

mod catalogue;
mod clock;
mod expectations;
mod lexicon;
mod moves;
mod phrase;
mod play;
mod recorder;
mod reference;
mod resume;
mod rules;
mod scenario;
mod session;
mod stage;
pub mod trace;
mod world;

pub use catalogue::{ActionParameter, Catalogue, Takes};
pub use clock::{Clock, Ticks};
pub use expectations::Failure;
pub use lexicon::{Lexicon, Naming};
pub use moves::{Endings, Move, Moves, Setting};
pub use phrase::{Amount, Hole, Parameter, Parameters, Phrases, Verdict};
pub use play::{Ending, PlayError, Run, Watcher, play};
pub use recorder::{Counted, Counts, Executed, Probes};
pub use resume::{Renumbering, Saving};
pub use scenario::words::Word;
pub use scenario::{Draft, Header, Reload, Scenario};
pub use session::{Expectation, Session};
pub use stage::{Host, Stage};
pub use world::{Flow, Game, Outcome, Refusal, World};

/// The rules of the scenario language.
pub const RULES: &[&trigc_diagnostics::Rule] = rules::ALL;
/// A page for each of them.
pub const RULE_PAGES: &str = include_str!("../rules.md");
