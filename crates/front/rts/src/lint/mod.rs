//! Checks that need to know the engine or the map. Those on names are the shared passes, fed by
//! `symbols`.

mod areas;
mod conditions;
mod exits;
mod impossible;
mod lumps;
mod map_areas;
mod map_tags;
mod map_things;
mod menus;
mod multiplayer;
mod pauses;
mod portability;
mod ranges;
mod structure;
mod switches;
mod use_key;

use trigc_diagnostics::{Diagnostic, Findings, Rule, Sources};

use crate::analysis::Setting;
use crate::analysis::terrain::Terrain;
use crate::rules::TARGET_DIFFERENCE;
use crate::syntax::{Mod, Script};
use crate::target::Target;

struct Lint<'l> {
    setting: &'l Setting<'l>,
    sources: &'l Sources,
    target: Target,
    findings: &'l mut Findings,
}

impl Lint<'_> {
    fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    /// For a mistake that only EDGE-Classic makes one.
    fn in_engine(&self, rule: &'static Rule) -> &'static Rule {
        if self.target == Target::EdgeClassic { rule } else { TARGET_DIFFERENCE }
    }
}

/// It takes out of `setting` any map that the scripts turn out not to be for.
pub(crate) fn check(
    tree: &Mod,
    setting: &mut Setting,
    target: Target,
    sources: &Sources,
    findings: &mut Findings,
) {
    const FOR_EACH_SCRIPT: &[fn(&mut Lint, &Script)] = &[
        areas::wrong_area,
        areas::action_outside_area,
        areas::missing_position,
        areas::missed_player,
        conditions::exact_hides_condition,
        conditions::late_condition,
        conditions::action_after_retrigger,
        conditions::endless_after_touch,
        exits::postponed_exit,
        impossible::impossible_condition,
        menus::menu_mismatch,
        menus::menu_reopens,
        menus::menu_fall_through,
        menus::repeated_on_cancel,
        multiplayer::player_specific_absolute,
        pauses::lost_pause,
        pauses::wait_overflow,
        portability::heights_everywhere,
        ranges::out_of_range,
        structure::sector_index,
        use_key::stalled_use,
        use_key::repeated_press,
    ];
    const AGAINST_THE_MAP: &[fn(&mut Lint, &Script, &Terrain)] = &[
        map_areas::misplaced,
        map_areas::fixed_height,
        map_tags::undefined_sector,
        map_tags::undefined_map_tag,
        map_things::absent_thing,
    ];
    map_areas::drop_wrong_maps(tree, &mut setting.terrains, findings);
    let cx = &mut Lint { setting, sources, target, findings };
    for (index, script) in tree.scripts.iter().enumerate() {
        FOR_EACH_SCRIPT.iter().for_each(|lint| lint(cx, script));
        if let Some(terrain) = setting.terrains.of_script(index) {
            AGAINST_THE_MAP.iter().for_each(|lint| lint(cx, script, terrain));
        }
    }
    const FOR_THE_MOD: &[fn(&mut Lint, &Mod)] = &[
        impossible::condition_above_limit,
        lumps::missing_lump,
        multiplayer::once_per_player,
        portability::ignored_net_mode,
        portability::newer_command,
        structure::empty_script,
        structure::split_map,
        switches::switches,
    ];
    FOR_THE_MOD.iter().for_each(|lint| lint(cx, tree));
}
