//! The checks that hold for every dialect, over a level's names and flow. Internal to trigc.
//!
//! Invariant: no dialect's name or wording in here. A pass takes its words from the level or from
//! a [`Wording`](trigc_ir::Wording), and takes time linear in the level.

mod clash;
mod cycle;
mod duplicate;
mod flow;
mod index;
mod influence;
mod link_conflict;
mod never_enabled;
mod obstacle;
mod orphan;
mod rules;
mod stuck_lock;
mod undefined;
mod unreachable;
mod unused;
mod unwinnable;
mod wording;

pub use clash::first_clash;
pub use flow::{Flow, Premises};
pub use index::{GroupId, Index};
pub use influence::{Influences, Site};
pub use obstacle::{Obstacle, Obstacles, in_words};
pub use stuck_lock::StuckLock;
pub use unwinnable::Unwinnable;

/// The rules that need no wording from a dialect.
pub const RULES: &[&trigc_diagnostics::Rule] = rules::ALL;
/// The two that only playing a level can find.
pub const TRAP: &trigc_diagnostics::Rule = rules::TRAP;
pub const SCRIPT_FAULT: &trigc_diagnostics::Rule = rules::SCRIPT_FAULT;

use trigc_diagnostics::{Findings, Sources};
use trigc_ir::{Module, TriggerId};

/// Runs every shared check.
pub fn check(module: &Module, sources: &Sources, findings: &mut Findings) {
    let cx = Check { module, sources, index: Index::new(&module.level.symbols) };
    let uses = undefined::resolve(&cx, findings);
    duplicate::duplicate(&cx, findings);
    unused::unused(&cx, &uses, findings);
    link_conflict::link_conflict(&cx, findings);
    let enabled = never_enabled::meant(&cx, &uses);
    never_enabled::never_enabled(&cx, enabled.clone(), findings);
    cycle::cycle(&cx, findings);
    unreachable::unreachable(&cx, findings);
    unwinnable::unwinnable(&cx, enabled, findings);
}

struct Check<'a> {
    module: &'a Module,
    sources: &'a Sources,
    index: Index,
}

impl Check<'_> {
    fn triggers_in(&self, group: GroupId) -> impl Iterator<Item = TriggerId> {
        let definitions = &self.module.level.symbols.definitions;
        self.index.members(group).iter().filter_map(|&id| definitions[id].trigger)
    }
}
