//! Sources, spans, rules, findings and fixes, as plain data. Internal to trigc.
//!
//! Invariant: no file, terminal or dialect in here. Sources are bytes and spans count bytes;
//! characters appear only when a position or a message is made for a person.

mod finding;
mod lines;
pub mod number;
mod rule;
mod source;
mod span;
pub mod suggest;
pub mod table;
mod trigger_map;

pub use finding::{Diagnostic, Edit, Findings, Fix, Related, Safety};
pub use lines::{Line, lines, split};
pub use rule::{FILE_TOO_LARGE, Rule, STALE_BASELINE_ENTRY, Severity, TOO_MANY_FINDINGS};
pub use source::{Encoding, Position, Source, Sources, printable, quote, text};
pub use span::{FileId, Span, Spanned};
pub use trigger_map::TriggerMap;
