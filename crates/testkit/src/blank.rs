//! A game that knows no dialect: it does nothing, and answers every query with zero.

use trigc_runtime::{Context, Interface, Linker, Unit, Value};

/// `None` if the unit claims a dialect that does not exist.
pub fn blank_linker(unit: &Unit) -> Option<Linker<()>> {
    let mut linker = Linker::new(Interface::named(&unit.dialect())?);
    linker.define_with(|_| Some(|_: &mut Context<'_, ()>, _: &[Value]| None));
    Some(linker)
}
