//! Sources, spans, rules, findings and fixes, as plain data. Internal to trigc.
//!
//! Invariant: no file, terminal or dialect in here. Sources are bytes and spans count bytes;
//! characters appear only when a position or a message is made for a person.

mod charset;
mod finding;
mod lines;
pub mod number;
mod printable;
mod rule;
mod ruler;
mod source;
mod span;
mod spelling;
pub mod suggest;
pub mod table;
mod trigger_map;

pub use charset::{Charset, declared_label};
pub use finding::{Cause, Diagnostic, Edit, Findings, Fix, Related, Safety};
pub use lines::{Line, lines, split};
pub use printable::{printable, printable_json};
pub use rule::{FILE_TOO_LARGE, Rule, STALE_BASELINE_ENTRY, Severity, TOO_MANY_FINDINGS};
pub use ruler::Extent;
pub use source::{Encoding, Position, Source, Sources};
pub use span::{FileId, Span, Spanned};
pub use spelling::{Spelling, ascii_outline, bytes_of, clipped_text, quote, text};
pub use trigger_map::TriggerMap;
