//! Variable names, which a script may put together at run time, and the globals of a world.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::FileId;

use super::{Holds, Script};
use crate::syntax::World;
use crate::vocabulary::lower_case;

/// A name as far as the text shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name<'w> {
    Exact(&'w [u8]),
    /// Such as `slot%i%`: what comes before the first reference, and after the last.
    Computed {
        prefix: &'w [u8],
        suffix: &'w [u8],
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NameSet {
    /// Ordered, so that suggestions do not depend on hashing.
    exact: std::collections::BTreeSet<Vec<u8>>,
    prefixes: FxHashSet<Vec<u8>>,
    suffixes: FxHashSet<Vec<u8>>,
}

impl NameSet {
    /// A name with no fixed part is left out: it would excuse every misspelling.
    pub(crate) fn insert(&mut self, name: Name<'_>) {
        match name {
            Name::Exact(name) => {
                !self.contains(name) && self.exact.insert(name.to_ascii_lowercase())
            }
            Name::Computed { prefix: [], suffix: [] } => false,
            Name::Computed { prefix: [], suffix } => {
                self.suffixes.insert(suffix.to_ascii_lowercase())
            }
            Name::Computed { prefix, .. } => self.prefixes.insert(prefix.to_ascii_lowercase()),
        };
    }

    fn add(&mut self, other: &Self) {
        self.exact.extend(other.exact.iter().cloned());
        self.prefixes.extend(other.prefixes.iter().cloned());
        self.suffixes.extend(other.suffixes.iter().cloned());
    }

    pub(crate) fn exact(&self) -> impl Iterator<Item = &[u8]> {
        self.exact.iter().map(Vec::as_slice)
    }

    pub(crate) fn contains(&self, name: &[u8]) -> bool {
        self.exact.contains(&*lower_case(name))
    }

    /// Whether a name that is put together at run time could be this one.
    pub(crate) fn may_compute(&self, name: &[u8]) -> bool {
        if self.prefixes.is_empty() && self.suffixes.is_empty() {
            return false;
        }
        let name = lower_case(name);
        let (starts, ends) = (!self.prefixes.is_empty(), !self.suffixes.is_empty());
        (0..name.len()).any(|at| {
            starts && self.prefixes.contains(&name[..=at])
                || ends && self.suffixes.contains(&name[at..])
        })
    }
}

/// The variables that `global`, `remote` and zone resets store on some mob, object, room or player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Globals {
    pub(crate) names: NameSet,
    /// Those that are given a value somewhere, and not only copied on.
    pub(crate) with_value: NameSet,
    holds: FxHashMap<Vec<u8>, Holds>,
    files: FxHashSet<(FileId, Vec<u8>)>,
}

impl Globals {
    /// Those that these scripts store, as yet holding anything.
    pub(crate) fn collect(scripts: &[Script<'_>]) -> Self {
        let mut globals = Self::default();
        for script in scripts {
            for name in script.lines.iter().filter_map(|line| line.written_global()) {
                globals.names.insert(name);
                if !matches!(name, Name::Exact(name) if !script.has_local(name)) {
                    globals.with_value.insert(name);
                }
                if let Name::Exact(name) = name {
                    globals.store(name, Holds::UNKNOWN);
                    globals.files.insert((script.trigger.span.file, name.to_ascii_lowercase()));
                }
            }
        }
        globals
    }

    /// Those that the zones set, and the game's own.
    pub(crate) fn of_resets(world: &World<'_>, of_game: &[Vec<u8>]) -> Self {
        let mut globals = Self::default();
        let of_zones = world.digests().flat_map(|digest| &digest.variables).map(|it| &it.value[..]);
        for name in of_zones.chain(of_game.iter().map(Vec::as_slice)) {
            globals.names.insert(Name::Exact(name));
            globals.with_value.insert(Name::Exact(name));
            globals.store(name, Holds::UNKNOWN);
        }
        globals
    }

    /// The same names, holding nothing.
    pub(crate) fn emptied(&self) -> Self {
        let mut globals = self.clone();
        globals.holds.values_mut().for_each(|holds| *holds = Holds::NOTHING);
        globals
    }

    #[must_use]
    pub(crate) fn with(mut self, other: &Self) -> Self {
        self.names.add(&other.names);
        self.with_value.add(&other.with_value);
        other.holds.iter().for_each(|(name, &holds)| self.store(name, holds));
        self.files.extend(other.files.iter().cloned());
        self
    }

    pub(crate) fn store(&mut self, name: &[u8], holds: Holds) {
        *self.holds.entry(name.to_ascii_lowercase()).or_default() |= holds;
    }

    /// The names, and the parts of computed names, of which the two say different things.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a [u8]> {
        let mut found = Vec::new();
        for (one, other) in [(&self.names, &other.names), (&self.with_value, &other.with_value)] {
            found.extend(one.exact.symmetric_difference(&other.exact));
            found.extend(one.prefixes.symmetric_difference(&other.prefixes));
            found.extend(one.suffixes.symmetric_difference(&other.suffixes));
        }
        let names = self.holds.keys().chain(other.holds.keys());
        found.extend(names.filter(|&name| self.holds.get(name) != other.holds.get(name)));
        found.extend(self.files.symmetric_difference(&other.files).map(|(_, name)| name));
        found.into_iter().map(Vec::as_slice).collect()
    }

    pub(crate) fn holds(&self, name: &[u8]) -> Option<Holds> {
        let computed = self.names.may_compute(name).then_some(Holds::UNKNOWN);
        computed.or_else(|| self.holds.get(&*lower_case(name)).copied())
    }

    pub(super) fn is_written_in(&self, file: FileId, name: &[u8]) -> bool {
        self.files.contains(&(file, name.to_ascii_lowercase()))
    }
}
