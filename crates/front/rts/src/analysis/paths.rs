//! Where each `TAGGED_PATH` leads.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::name;
use crate::syntax::{MapId, Mod, Script};
use crate::vocabulary::Op;

/// Scripts are known by their place in [`Mod::scripts`].
#[derive(Debug, Default)]
pub(crate) struct Paths {
    by_name: FxHashMap<(MapId, Vec<u8>), usize>,
    /// Each name, and whether it is that of a script for every map.
    homes: FxHashSet<(bool, Vec<u8>)>,
    for_every_map: FxHashSet<MapId>,
    targets: FxHashSet<usize>,
    /// The maps on which a path leads nowhere.
    broken: FxHashSet<MapId>,
}

impl Paths {
    pub(crate) fn new(tree: &Mod) -> Self {
        let mut paths = Self::default();
        // Unlike an enable, a path finds the last script of a name, and only in its own map block.
        for (index, script) in tree.scripts.iter().enumerate() {
            let is_all = tree.maps[script.map.0].is_all();
            paths.for_every_map.extend(is_all.then_some(script.map));
            let Some(name) = &script.properties.name else { continue };
            paths.homes.insert((is_all, name::loose(&name.value)));
            paths.by_name.insert((script.map, name::loose(&name.value)), index);
        }
        for script in &tree.scripts {
            for next in paths.successors(script) {
                match next {
                    Some(next) => paths.targets.insert(next),
                    None => paths.broken.insert(script.map),
                };
            }
        }
        paths
    }

    pub(crate) fn find(&self, map: MapId, name: &[u8]) -> Option<usize> {
        self.by_name.get(&(map, name::loose(name))).copied()
    }

    /// Whether `name` is out of a path's reach only because it lies across `START_MAP ALL`.
    pub(crate) fn is_stray(&self, map: MapId, name: &[u8]) -> bool {
        let across = (!self.for_every_map.contains(&map), name::loose(name));
        self.find(map, name).is_none() && self.homes.contains(&across)
    }

    /// In the order written.
    pub(crate) fn successors(&self, script: &Script) -> Vec<Option<usize>> {
        script.facts_of(Op::Path).map(|path| self.find(script.map, path.name(0)?)).collect()
    }

    pub(crate) fn is_node(&self, index: usize, script: &Script) -> bool {
        self.targets.contains(&index) || script.properties.has_path
    }

    /// Whether it is a node, or may be the one that a misspelt path was meant to reach.
    pub(crate) fn may_be_node(&self, index: usize, script: &Script) -> bool {
        self.is_node(index, script)
            || (script.properties.name.is_some() && self.broken.contains(&script.map))
    }
}
