//! Where a program keeps what a run needs to start. Setting those from here spares every start a
//! pass through the program's own code.

use alloc::vec::Vec;

use trigc_bytecode::{Bank, Module};

use crate::Text;

/// The names are those of DG's prelude, and the numbers are indexes in the module.
pub(super) struct Layout {
    /// The record of a run, and two of its fields.
    pub instance: u32,
    pub owner: u32,
    pub definition: u32,
    /// The global that `return` sets.
    pub result: u32,
    /// In the order of their bits.
    pub event_variables: Vec<EventVariable>,
}

/// A global in which a body looks for one of its event's variables.
pub(super) struct EventVariable {
    pub name: Text,
    pub bank: Bank,
    pub global: u32,
}

impl Layout {
    pub(super) fn of(module: &Module) -> Option<Self> {
        let (instance, globals) =
            (module.record("instance")?, || module.places(&module.tables().globals));
        let event_variables = globals().filter_map(|(name, bank, global)| {
            Some(EventVariable { name: name.strip_prefix(b"event.")?.into(), bank, global })
        });
        Some(Self {
            instance,
            owner: module.field(instance, "owner", Bank::Word)?,
            definition: module.field(instance, "definition", Bank::Word)?,
            result: globals().find(|it| it.0 == b"result" && it.1 == Bank::Word)?.2,
            event_variables: event_variables.collect(),
        })
    }
}
