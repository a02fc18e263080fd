// Written by `cargo xtask generate` from the front-ends' tables.
pub mod airstrike;
pub mod armagetron;
pub mod dg;
pub mod ini;
pub mod rts;

pub(crate) const ALL: &[crate::Interface] = &[
    airstrike::INTERFACE,
    armagetron::INTERFACE,
    dg::INTERFACE,
    ini::INTERFACE,
    rts::INTERFACE,
];
