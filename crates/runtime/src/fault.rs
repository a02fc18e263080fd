use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;

use crate::program::trigger_id;
use crate::{FaultKind, Unit};

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The file, named from the path that was given to the compiler.
    pub file: Cow<'a, str>,
    /// From 1.
    pub line: u32,
}

impl Location<'_> {
    /// The same, no longer borrowed from its unit.
    pub fn into_owned(self) -> Location<'static> {
        Location { file: Cow::Owned(self.file.into_owned()), line: self.line }
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A script that was stopped. The rest of the game goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Why.
    pub kind: FaultKind,
    /// The key of the trigger that was running.
    pub trigger: Option<String>,
    /// The line that was running, unless the program is stripped.
    pub location: Option<Location<'static>>,
}

impl Fault {
    pub(crate) fn new(unit: &Unit, trigc_vm::Fault { kind, place }: trigc_vm::Fault) -> Self {
        Self {
            kind,
            trigger: unit.trigger(trigger_id(place.trigger)).map(|it| it.key.into_owned()),
            location: place.pc.and_then(|pc| unit.location(pc)).map(Location::into_owned),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        if let Some(trigger) = &self.trigger {
            write!(f, "in trigger {trigger}, ")?;
        }
        self.kind.fmt(f)
    }
}

impl core::error::Error for Fault {}
