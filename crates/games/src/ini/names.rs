//! Refuses the teams, tags and types that exist nowhere.

use trigc_diagnostics::quote;
use trigc_runtime::hosts::ini as ports;
use trigc_scenario::{Naming, Outcome, Refusal};

use super::IniWorld;

pub(super) fn check(world: &IniWorld, Naming { action, role, name: word }: Naming<'_>) -> Outcome {
    let (unit, name) = (&world.stage.unit, word.text());
    let is_number = name.parse::<i64>().is_ok();
    let is_type = || world.field.types.contains_key(&name.to_ascii_uppercase());
    // Only the rules number types, and without them any name may be one.
    let has_rules = || unit.rows().any(|row: ports::ObjectTypes| row.index >= 0);
    let by_id = |id| match unit.symbol_name(id) {
        id if id.eq_ignore_ascii_case(&word.bytes) => Ok(()),
        id => Err(format!("a trace knows this {role} by its id, {}", quote(id)).into()),
    };
    match (role, action) {
        ("team", Some(_)) => by_id(world.team(&name)?),
        // The tag that an action is run for has only a number.
        ("tag", Some(_)) if !is_number => by_id(world.tag(&name)?),
        ("type", None) if !is_type() && has_rules() => {
            Err(Refusal::unknown("type", &name, world.field.types.keys()))
        }
        ("subject", None) if !is_number && !is_type() && world.team(&name).is_err() => {
            world.stage.lexicon.require("team or type", word)
        }
        _ => Ok(()),
    }
}
