//! The checks that need to know the game.

mod arena;
mod effects;
mod ids;
mod monitors;
mod path;
mod spawns;

use trigc_diagnostics::{Findings, Source};

use crate::analysis::ownership::Ownership;
use crate::syntax::Map;

pub(crate) fn check(map: &Map, ownership: &Ownership, source: &Source, findings: &mut Findings) {
    findings.extend(path::unexpected(map, source));
    arena::check(map, findings);
    ids::check(map, ownership, findings);
    spawns::check(map, ownership, findings);
    effects::check(map, findings);
    monitors::check(map, findings);
}
