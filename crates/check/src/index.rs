//! Which definitions each reference sees.

use std::ops::Range;

use rustc_hash::FxHashMap;
use trigc_ir::{DefinitionId, Id, IdVec, Name, NamespaceId, Reference, Scope, Symbols};

/// Definitions that one look-up finds together.
///
/// A thousand references to a tag with a thousand members make a million pairs, so passes go from
/// reference to group and from group to definition, and never list the pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(u32);

impl Id for GroupId {
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Each definition is in two groups: that of its key in its scope, and that of its key.
#[derive(Clone, Debug, Default)]
pub struct Index {
    groups: FxHashMap<(NamespaceId, Name, Option<Scope>), GroupId>,
    /// Group after group.
    members: Vec<DefinitionId>,
    ranges: IdVec<GroupId, Range<usize>>,
    homes: IdVec<DefinitionId, [GroupId; 2]>,
}

impl Index {
    pub fn new(symbols: &Symbols) -> Self {
        let mut index = Self::default();
        index.groups.reserve(2 * symbols.definitions.len());
        for definition in symbols.definitions.values() {
            let homes = [Some(definition.scope), None].map(|scope| {
                let entry = index.groups.entry((definition.namespace, definition.key, scope));
                let group = *entry.or_insert_with(|| index.ranges.push(0..0));
                index.ranges[group].end += 1;
                group
            });
            index.homes.push(homes);
        }
        // A counting sort: each range is moved to its place empty, and then filled.
        let mut total = 0;
        for range in index.ranges.values_mut() {
            (*range, total) = (total..total, total + range.end);
        }
        index.members.resize(total, DefinitionId::from_index(0));
        for (id, homes) in index.homes.iter() {
            for &group in homes {
                index.members[index.ranges[group].end] = id;
                index.ranges[group].end += 1;
            }
        }
        index
    }

    /// The groups, at most two and with no member in common, that hold `key` as seen from `scope`.
    pub fn look_up(
        &self,
        namespace: NamespaceId,
        key: Name,
        scope: Scope,
    ) -> impl Iterator<Item = GroupId> + Clone + use<> {
        let group = |scope| self.groups.get(&(namespace, key, scope)).copied();
        let found = match scope {
            Scope::Everywhere => [group(None), None],
            Scope::Within(_) => [group(Some(scope)), group(Some(Scope::Everywhere))],
        };
        found.into_iter().flatten()
    }

    pub fn seen_by(
        &self,
        symbols: &Symbols,
        reference: &Reference,
    ) -> impl Iterator<Item = GroupId> + Clone + use<> {
        let namespace = symbols.relations[reference.relation].namespace;
        self.look_up(namespace, reference.key, reference.scope)
    }

    /// In the order of definition.
    pub fn members(&self, group: GroupId) -> &[DefinitionId] {
        &self.members[self.ranges[group].clone()]
    }

    pub fn groups_of(&self, definition: DefinitionId) -> [GroupId; 2] {
        self.homes[definition]
    }

    /// A table with a value for each group.
    pub fn table<T>(&self, value: impl FnMut(&[DefinitionId]) -> T) -> IdVec<GroupId, T> {
        self.ranges.ids().map(|group| self.members(group)).map(value).collect()
    }
}
