//! Triggers, and who defines and uses each name, for the shared checks.

mod ddf_names;
mod defines;
mod keys;
mod labels;
mod scripts;
mod triggers;

use trigc_diagnostics::{Findings, Sources};
use trigc_ir::{Id, Module, TriggerId};

use crate::analysis::ddf::Definitions;
use crate::analysis::paths::Paths;
use crate::syntax::Mod;
use crate::target::Target;

/// The trigger of a script has the script's place in [`Mod::scripts`] as its id.
pub(crate) fn declare(
    tree: &Mod,
    paths: &Paths,
    ddf: &Definitions,
    target: Target,
    sources: &Sources,
    findings: &mut Findings,
) -> Module {
    let triggers = triggers::triggers(tree, target, sources);
    let mut module = Module { dialect: "rts", target: target.name(), ..Module::default() };
    module.level.triggers = triggers;
    defines::declare(tree, sources, &mut module.level.symbols);
    labels::declare(tree, &mut module.level.symbols);
    scripts::declare(tree, paths, &mut module.level.symbols);
    ddf_names::declare(tree, ddf, &mut module.level.symbols, findings);
    module
}

fn trigger(script: usize) -> Option<TriggerId> {
    Some(TriggerId::from_index(script))
}
