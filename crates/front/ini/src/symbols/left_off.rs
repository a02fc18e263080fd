//! Triggers that stay off in a way that looks deliberate, or that another's finding covers.

use rustc_hash::FxHashSet;
use trigc_ir::TriggerId;

use crate::analysis::Map;
use crate::lint::{Facts, MOST_OVERSIGHTS};
use crate::vocabulary::Effect;

/// With more followers than this, the author has switched off a whole feature at its root.
const HANDFUL: usize = 5;

pub(super) fn on_purpose(map: &Map, facts: &Facts) -> FxHashSet<TriggerId> {
    let enables = map.actions().filter(|(_, action)| action.effect() == Effect::Enable);
    let enabled = enables.filter_map(|(id, it)| it.trigger().filter(|&target| target != id));
    let enabled: FxHashSet<_> = enabled.collect();
    let off = || map.triggers.ids().filter(|&id| facts.stays_off(id));
    let (followers, roots): (Vec<_>, Vec<_>) = off().partition(|id| enabled.contains(id));
    let linked = off().filter_map(|id| map.triggers[id].link.target());
    let mut excused: FxHashSet<_> = linked.collect();
    if roots.len() > MOST_OVERSIGHTS {
        excused.extend(off());
    } else if followers.len() > HANDFUL && !roots.is_empty() {
        excused.extend(followers);
    }
    excused
}
