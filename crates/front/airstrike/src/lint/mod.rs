//! The checks that need to know the game.

mod names;
mod numbers;
mod play;
mod portability;

use trigc_diagnostics::Findings;

pub(crate) use self::numbers::skip_unplayable;
use crate::analysis::names::Names;
use crate::syntax::Level;

pub(crate) fn check(level: &Level, names: &Names, findings: &mut Findings) {
    names::check(level, names, findings);
    play::check(level, names, findings);
    portability::check(level, names, findings);
}
