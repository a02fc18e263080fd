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

use std::collections::BTreeMap;

use trigc_diagnostics::{Diagnostic, Findings, Rule, Sources};

use trigc_ir::Level;

pub(crate) use self::map_areas::drop_wrong_maps;
use crate::analysis::Setting;
use crate::analysis::terrain::Terrain;
use crate::rules::TARGET_DIFFERENCE;
use crate::syntax::{Mod, Script};
use crate::target::Target;

struct Lint<'l> {
    level: &'l Level,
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

pub(crate) fn check(
    tree: &Mod,
    level: &Level,
    setting: &Setting,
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

    let cx = &mut Lint { level, setting, sources, target, findings };
    for (index, script) in tree.scripts.iter().enumerate() {
        FOR_EACH_SCRIPT.iter().for_each(|lint| lint(cx, script));
        against_maps(cx, script, &setting.terrains.played_by(index, script));
    }
    const FOR_THE_MOD: &[fn(&mut Lint, &Mod)] = &[
        impossible::condition_above_limit,
        lumps::missing_lump,
        map_things::absent_key,
        multiplayer::once_per_player,
        portability::ignored_net_mode,
        portability::newer_command,
        structure::empty_script,
        structure::split_map,
        switches::switches,
    ];
    FOR_THE_MOD.iter().for_each(|lint| lint(cx, tree));
}

/// A script for all maps may well be meant for a few, so it is at fault only if it fits none, or
/// if it stops the game on one.
fn against_maps(cx: &mut Lint, script: &Script, terrains: &[&Terrain]) {
    const LINTS: &[fn(&mut Lint, &Script, &Terrain)] = &[
        map_areas::misplaced,
        map_areas::fixed_height,
        map_tags::undefined_sector,
        map_tags::undefined_map_tag,
        map_things::absent_thing,
    ];
    let mut faults = BTreeMap::<_, (Diagnostic, usize)>::new();
    for terrain in terrains {
        let mut findings = Findings::default();
        let on_one = &mut Lint { findings: &mut findings, ..*cx };
        LINTS.iter().for_each(|lint| lint(on_one, script, terrain));
        for finding in findings {
            let (first, count) =
                faults.entry((finding.span, finding.rule.name)).or_insert((finding.clone(), 0));
            first.severity = first.severity.min(finding.severity);
            *count += 1;
        }
    }
    for (mut finding, count) in faults.into_values() {
        if count > 1 {
            finding.message += &format!(", and {} of the mod's other maps do no better", count - 1);
        }
        if count >= terrains.len() || finding.severity.is_error() && !script.needs_touch() {
            cx.report(finding);
        }
    }
}
