//! A level in words, and the difference between two. Internal to trigc.
//!
//! Invariant: no file or dialect in here. Every sentence comes from a level's own terms, through
//! [`Words`](trigc_ir::level::Words), and script text comes out as text in every format.

pub mod diff;
mod rows;
mod show;

pub use rows::{Row, Section, labels, rows, summary};
pub use show::{Listing, Locations};
