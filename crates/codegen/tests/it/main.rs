//! The back end, tested with IR that no dialect wrote.

mod equivalence;
mod harness;
mod limits;
mod listings;
mod loading;
mod saves;
mod tasks;
