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
    /// For each name, the last of its keys. A MUD has tens of thousands, nearly all in one scope,
    /// and a hash table of them would not stay in the cache.
    by_name: Vec<Option<usize>>,
    keys: Vec<Key>,
    /// By the group of a key, those in its scopes but the first.
    further_scopes: FxHashMap<(GroupId, Scope), GroupId>,
    count: usize,
    members: Groups<GroupId, DefinitionId>,
    homes: IdVec<DefinitionId, [GroupId; 2]>,
}

/// A name in one namespace.
#[derive(Clone, Copy, Debug)]
struct Key {
    namespace: NamespaceId,
    group: GroupId,
    first_scope: (Scope, GroupId),
    /// The same name in another namespace.
    previous: Option<usize>,
}

fn find_key(keys: &[Key], last: Option<usize>, namespace: NamespaceId) -> Option<Key> {
    let all = std::iter::successors(last, |&at| keys[at].previous);
    all.map(|at| keys[at]).find(|key| key.namespace == namespace)
}

impl Index {
    pub fn new(symbols: &Symbols) -> Self {
        let (mut by_name, mut further_scopes) =
            (vec![None; symbols.names.iter().len()], FxHashMap::default());
        let (mut keys, mut homes) = (Vec::with_capacity(by_name.len()), IdVec::default());
        let (mut pairs, mut count) = (Vec::with_capacity(2 * symbols.definitions.len()), 0);
        let mut new_group = || {
            count += 1;
            GroupId::from_index(count - 1)
        };
        for (id, definition) in symbols.definitions.iter() {
            let (namespace, scope) = (definition.namespace, definition.scope);
            let last = &mut by_name[definition.key.index()];
            let key = find_key(&keys, *last, namespace).unwrap_or_else(|| {
                let (first_scope, previous) = ((scope, new_group()), last.replace(keys.len()));
                let key = Key { namespace, group: new_group(), first_scope, previous };
                keys.push(key);
                key
            });
            let in_scope = match key.first_scope {
                (first, group) if first == scope => group,
                _ => *further_scopes.entry((key.group, scope)).or_insert_with(&mut new_group),
            };
            pairs.extend([(in_scope, id), (key.group, id)]);
            homes.push([in_scope, key.group]);
        }
        Self { by_name, keys, further_scopes, count, members: Groups::new(count, &pairs), homes }
    }

    /// The groups, at most two and with no member in common, that hold `key` as seen from `scope`.
    pub fn look_up(
        &self,
        namespace: NamespaceId,
        key: Name,
        scope: Scope,
    ) -> impl Iterator<Item = GroupId> + Clone + use<> {
        let key = find_key(&self.keys, self.by_name.get(key.index()).copied().flatten(), namespace);
        let in_scope = |scope| match key?.first_scope {
            (first, group) if first == scope => Some(group),
            _ => self.further_scopes.get(&(key?.group, scope)).copied(),
        };
        let found = match scope {
            Scope::Everywhere => [key.map(|key| key.group), None],
            Scope::Within(_) => [in_scope(scope), in_scope(Scope::Everywhere)],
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
        (0..self.count).map(|group| self.members(GroupId::from_index(group))).map(value).collect()
    }
}
