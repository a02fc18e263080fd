//! What a map's elements come to: who owns which spawn, and where zones and walls lie.

pub(crate) mod monitor;
pub(crate) mod ownership;
pub(crate) mod shape;
pub(crate) mod wall;
