//! From bytes to sections, entries and rows, as the engines read them.

mod field;
mod ini;
mod row;

pub(crate) use field::{Field, Fields};
pub(crate) use ini::{Entry, Ini, Section};
pub(crate) use row::{ActionRow, Row, parse_actions, parse_events};
