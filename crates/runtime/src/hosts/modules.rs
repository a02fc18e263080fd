// Written by `cargo xtask generate` from the front-ends' tables.
pub mod airstrike;
pub mod armagetron;
pub mod dg;
pub mod rts;
