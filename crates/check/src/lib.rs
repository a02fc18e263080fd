//! The checks that hold for every dialect, over a module's symbols and flow. Internal to trigc.
//!
//! Invariant: no dialect's name or wording in here. A pass reports only where the front-end has
//! given it a [`Wording`](trigc_ir::Wording), and takes time linear in the module.

mod cycle;
mod duplicate;
mod flow;
mod index;
mod influence;
mod link_conflict;
mod never_enabled;
mod never_enabled_old;
mod orphan;
mod undefined;
mod unreachable;
mod unreachable_old;
mod unused;
mod wording;

pub use flow::{Flow, Premises};
pub use index::{GroupId, Index};
pub use influence::{Influences, Site};

use trigc_diagnostics::{Findings, Sources};
use trigc_ir::{Module, TriggerId};

/// Runs every shared check.
pub fn check(module: &Module, sources: &Sources, findings: &mut Findings) {
    let cx = Check { module, sources, index: Index::new(&module.level.symbols) };
    let uses = undefined::resolve(&cx, findings);
    duplicate::duplicate(&cx, findings);
    unused::unused(&cx, &uses, findings);
    link_conflict::link_conflict(&cx, findings);
    never_enabled::never_enabled(&cx, &uses, findings);
    never_enabled_old::never_enabled(&cx, &uses, findings);
    unreachable_old::unreachable(&cx, findings);
    cycle::cycle(&cx, findings);
    unreachable::unreachable(&cx, findings);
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
