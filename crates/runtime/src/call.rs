//! Imports and their calls, seen without their static types.

use alloc::borrow::Cow;
use core::fmt;

use trigc_bytecode as stored;
use trigc_vm::Place;

use crate::program::trigger_id;
use crate::{Location, Trigger, Type, Unit, Value};

/// An import's name and types.
#[derive(Clone, Copy)]
pub struct Port<'a> {
    unit: &'a Unit,
    stored: &'a stored::Port,
    kind: PortKind,
}

/// What an import is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortKind {
    /// The game answers a question.
    Query,
    /// The game does something.
    Action,
    /// An observed build reports on itself: `statement` before each statement, and `tell` with a
    /// trigger, a sentence and the values for its `{}`s. A game need not define these.
    Probe,
}

/// One parameter of an import.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Param<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// Its type.
    pub ty: Type,
    /// Whether it comes from where the script runs, and not from what the script says.
    pub is_context: bool,
}

impl<'a> Port<'a> {
    /// `None` for what the runtime itself provides.
    pub(crate) fn for_host(unit: &'a Unit, stored: &'a stored::Port) -> Option<Self> {
        let kind = match stored.kind {
            stored::PortKind::Query => PortKind::Query,
            stored::PortKind::Action => PortKind::Action,
            stored::PortKind::Probe => PortKind::Probe,
            _ => return None,
        };
        Some(Self { unit, stored, kind })
    }

    /// Its name, in lower snake case.
    pub fn name(&self) -> Cow<'a, str> {
        self.unit.show(self.stored.name)
    }

    /// What it is for.
    pub fn kind(&self) -> PortKind {
        self.kind
    }

    /// Its parameters, in order.
    pub fn params(&self) -> impl ExactSizeIterator<Item = Param<'a>> + use<'a> {
        let unit = self.unit;
        self.stored.params.iter().map(|param| Param {
            name: unit.show(param.name),
            ty: Type::of(param.ty),
            is_context: param.is_context,
        })
    }

    /// The type of its result, if it has one.
    pub fn result(&self) -> Option<Type> {
        self.stored.result.map(Type::of)
    }
}

impl fmt::Debug for Port<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.unit.module().show_port(self.stored))
    }
}

/// An action or a probe on its way to the game, for [`Linker::observe`](crate::Linker::observe).
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub(crate) port: Port<'a>,
    pub(crate) args: &'a [Value],
    pub(crate) place: Place,
}

impl<'a> Call<'a> {
    /// The import that is called.
    pub fn port(&self) -> Port<'a> {
        self.port
    }

    /// The value of each parameter.
    pub fn args(&self) -> &'a [Value] {
        self.args
    }

    /// The unit that is running.
    pub fn unit(&self) -> &'a Unit {
        self.port.unit
    }

    /// The trigger that makes the call; `None` while the unit starts.
    pub fn trigger(&self) -> Option<Trigger<'a>> {
        self.unit().trigger(trigger_id(self.place.trigger))
    }

    /// The line that makes the call, unless the program is stripped.
    pub fn location(&self) -> Option<Location<'a>> {
        self.unit().location(self.place.pc?)
    }
}
