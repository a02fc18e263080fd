//! Who defines and uses each name, for the shared checks.

mod ddf_names;
mod defines;
mod labels;
mod scripts;
mod stock_names;

use trigc_diagnostics::{Findings, Sources};
use trigc_ir::{Id, Symbols, TriggerId};

use crate::analysis::assets::Assets;
use crate::analysis::ddf::Definitions;
use crate::analysis::paths::Paths;
use crate::syntax::Mod;

pub(crate) fn declare(
    tree: &Mod,
    paths: &Paths,
    ddf: &Definitions,
    assets: &Assets,
    sources: &Sources,
    findings: &mut Findings,
) -> Symbols {
    let mut symbols = Symbols::default();
    defines::declare(tree, sources, &mut symbols);
    labels::declare(tree, &mut symbols);
    scripts::declare(tree, paths, &mut symbols);
    ddf_names::declare(tree, ddf, assets, &mut symbols, findings);
    symbols
}

fn trigger(script: usize) -> Option<TriggerId> {
    Some(TriggerId::from_index(script))
}
