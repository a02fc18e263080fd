//! What a level's names stand for.

pub(crate) mod names;
