//! The language server. Internal to trigc; docs/editors.md describes what it offers.
//!
//! Invariant: no dialect is named here, and no finding is made here. Everything comes from the
//! driver's compilation of the project, with the editor's unsaved text laid over the disk. Nothing
//! is written to the disk, and no message from the editor ends the server except `exit`.

mod analysis;
mod capabilities;
mod client;
mod documents;
mod features;
mod findings;
mod lines;
mod markup;
mod names;
mod server;
mod support;
mod uri;
mod workspace;

pub use client::Client;
pub use server::serve;

#[derive(Clone, Copy)]
pub struct Options {
    pub lenient: bool,
    /// In place of the configured one.
    pub encoding: Option<trigc_diagnostics::Charset>,
    /// Whether to show notes as well as errors and warnings.
    pub notes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for `shutdown` first, as the protocol wants.
    Orderly,
    Abrupt,
}
