//! The shared checks, driven by a toy dialect.

mod flow;
mod names;
mod toy;
