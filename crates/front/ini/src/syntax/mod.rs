//! From bytes to sections, entries and rows, as the engines read them.

mod field;
mod ini;
mod row;

pub(crate) use field::{Field, Fields};
pub(crate) use ini::{Entry, Ini, Section};
pub(crate) use row::{ActionRow, Row, parse_actions, parse_events};
use trigc_diagnostics::FileId;

pub(crate) fn parse(file: FileId, bytes: &[u8]) -> Ini<'_> {
    Ini::parse(file, bytes)
}
