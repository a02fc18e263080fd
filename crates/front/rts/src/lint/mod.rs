//! Checks that need the engine's lore. Those on names are the shared passes, fed by `symbols`.

mod areas;
mod conditions;
mod exits;
mod menus;
mod multiplayer;
mod pauses;
mod ranges;
mod structure;

use trigc_diagnostics::{Diagnostic, Findings, Sources};

use crate::analysis::paths::Paths;
use crate::syntax::{Mod, Script};
use crate::target::Target;

struct Lint<'l> {
    sources: &'l Sources,
    target: Target,
    findings: &'l mut Findings,
}

impl Lint<'_> {
    fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }
}

pub(crate) fn check(
    tree: &Mod,
    paths: &Paths,
    target: Target,
    sources: &Sources,
    findings: &mut Findings,
) {
    const FOR_EACH_SCRIPT: [fn(&mut Lint, &Script); 14] = [
        areas::wrong_area,
        areas::action_outside_area,
        areas::missing_position,
        conditions::exact_hides_condition,
        conditions::late_condition,
        conditions::action_after_retrigger,
        conditions::endless_after_touch,
        exits::postponed_exit,
        menus::menu_mismatch,
        multiplayer::player_specific_absolute,
        pauses::lost_pause,
        pauses::wait_overflow,
        ranges::out_of_range,
        structure::sector_index,
    ];
    let cx = &mut Lint { sources, target, findings };
    for script in &tree.scripts {
        FOR_EACH_SCRIPT.iter().for_each(|lint| lint(cx, script));
    }
    multiplayer::once_per_player(cx, tree);
    structure::empty_script(cx, tree, paths);
    structure::split_map(cx, tree);
}
