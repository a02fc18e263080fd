//! Refuses the items, types and states that exist nowhere.

use trigc_diagnostics::quote;
use trigc_scenario::{Naming, Outcome};

use super::phrases::item_name;
use super::{RtsWorld, loose};

pub(super) fn check(world: &RtsWorld, Naming { action, role, name }: Naming<'_>) -> Outcome {
    let (lexicon, key) = (&world.stage.lexicon, loose(&name.bytes));
    match (role, action) {
        // The thing that a path's node acts on goes by the scenario's name for it.
        ("thing", Some("path_event")) if lexicon.is_mentioned(&name.bytes) => Ok(()),
        ("old" | "new", Some("replace_weapon")) | ("weapon", _) => lexicon.require("weapon", name),
        ("type", None) | ("thing" | "old" | "new", Some(_)) => {
            match world.level.things.has_number(&key) {
                true => Ok(()),
                false => lexicon.require("type of thing", name),
            }
        }
        ("state", _) => lexicon.require("state", name),
        ("item", Some(_)) if item_name(&name.text()) != key => {
            Err(format!("a trace calls this item {}", quote(item_name(&name.text()))).into())
        }
        ("item", _) if key.strip_suffix(b".LIMIT").is_some_and(|item| lexicon.has(item)) => Ok(()),
        ("item", _) => lexicon.require("item", name),
        _ => Ok(()),
    }
}
