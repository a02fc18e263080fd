//! What a level's names stand for, and how many sprites its lines make.

pub(crate) mod census;
pub(crate) mod names;
