//! Which triggers stay off, and whether that looks like an oversight.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::TriggerId;

use crate::analysis::{Action, Map};
use crate::vocabulary::Effect;

/// The disabled triggers that no action enables, and those that only they would.
pub(crate) struct SwitchedOff {
    all: FxHashSet<TriggerId>,
    crowd: FxHashSet<TriggerId>,
}

impl SwitchedOff {
    /// With more followers than this, the author has switched off a whole feature at its root.
    const HANDFUL: usize = 5;
    /// With more roots than this, the author uses the flag to put triggers on the shelf.
    const MOST_OVERSIGHTS: usize = 3;

    pub(super) fn of(map: &Map) -> Self {
        let enables = |id: TriggerId| {
            let actions = map.triggers[id]
                .actions
                .list
                .iter()
                .filter(|action| action.effect() == Effect::Enable);
            actions
                .filter_map(Action::trigger)
                .filter(move |&target| target != id && map.triggers[target].starts_disabled)
        };
        let mut enablers = FxHashMap::<TriggerId, usize>::default();
        map.triggers
            .ids()
            .flat_map(enables)
            .for_each(|target| *enablers.entry(target).or_default() += 1);
        let is_root =
            |id: &TriggerId| map.triggers[*id].starts_disabled && !enablers.contains_key(id);
        let mut pending: Vec<_> = map.triggers.ids().filter(is_root).collect();
        let shelved =
            if pending.len() > Self::MOST_OVERSIGHTS { pending.clone() } else { Vec::new() };
        let (mut all, mut followers) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            all.insert(id);
            for target in enables(id) {
                if *enablers.entry(target).and_modify(|count| *count -= 1).or_default() == 0 {
                    followers.insert(target);
                    pending.push(target);
                }
            }
        }
        if followers.len() <= Self::HANDFUL && shelved.is_empty() {
            followers.clear();
        }
        followers.extend(shelved);
        let linked = all.iter().filter_map(|&id| map.triggers[id].link.target());
        followers.extend(linked.filter(|next| all.contains(next)));
        Self { all, crowd: followers }
    }

    pub(crate) fn holds(&self, id: TriggerId) -> bool {
        self.all.contains(&id)
    }

    /// Whether the trigger is off along with others in a way that looks deliberate, or that one
    /// finding covers.
    pub(crate) fn is_in_the_crowd(&self, id: TriggerId) -> bool {
        self.crowd.contains(&id)
    }
}
