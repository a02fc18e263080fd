//! Which definitions each reference sees.

use rustc_hash::FxHashMap;
use trigc_ir::{DefinitionId, Groups, Id, IdVec, Name, NamespaceId, Reference, Scope, Symbols};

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
#[derive(Clone, Debug)]
pub struct Index {
    groups: FxHashMap<(NamespaceId, Name, Option<Scope>), GroupId>,
    members: Groups<GroupId, DefinitionId>,
    homes: IdVec<DefinitionId, [GroupId; 2]>,
}

impl Index {
    pub fn new(symbols: &Symbols) -> Self {
        let mut groups = FxHashMap::default();
        groups.reserve(2 * symbols.definitions.len());
        let (mut homes, mut pairs) = (IdVec::default(), Vec::new());
        for (id, definition) in symbols.definitions.iter() {
            homes.push([Some(definition.scope), None].map(|scope| {
                let (key, next) = ((definition.namespace, definition.key, scope), groups.len());
                let group = *groups.entry(key).or_insert(GroupId::from_index(next));
                pairs.push((group, id));
                group
            }));
        }
        Self { members: Groups::new(groups.len(), &pairs), groups, homes }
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
        self.members.get(group)
    }

    pub fn groups_of(&self, definition: DefinitionId) -> [GroupId; 2] {
        self.homes[definition]
    }

    /// A table with a value for each group.
    pub fn table<T>(&self, value: impl FnMut(&[DefinitionId]) -> T) -> IdVec<GroupId, T> {
        (0..self.groups.len())
            .map(|group| self.members(GroupId::from_index(group)))
            .map(value)
            .collect()
    }
}
