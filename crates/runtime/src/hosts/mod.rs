//! A typed interface for each dialect: a struct for every import, export and table of data.
//!
//! `cargo xtask generate` writes these modules from the front-ends' vocabulary tables.

#[macro_use]
mod declare;

include!("modules.rs");
