//! Support libraries: the parts of a dialect that are better as Rust than as generated code.
//!
//! Each is bound like an import and, if it is large, removable by a feature. One keeps nothing of its own but what
//! it builds from the unit's tables, so that a saved game is whole without it.

#[cfg(feature = "rts")]
pub mod areas;
#[cfg(feature = "armagetron")]
mod armagetron;
#[cfg(feature = "dg")]
pub(crate) mod borrowing;
#[cfg(feature = "dg")]
mod dg;
mod ini;

use crate::Unit;
use crate::linker::Functions;

/// The library functions for a unit's dialect.
pub(crate) fn libraries<H: 'static>(unit: &Unit) -> Functions<H> {
    match &*unit.dialect() {
        #[cfg(feature = "armagetron")]
        "armagetron" => armagetron::functions(unit),
        #[cfg(feature = "dg")]
        "dg" => dg::functions(unit),
        "ini" => ini::functions(),
        #[cfg(feature = "rts")]
        "rts" => areas::functions(unit),
        _ => Functions::default(),
    }
}
