//! The checks that need to know the game.

mod names;
mod numbers;
mod play;
mod portability;
mod winner;

use trigc_diagnostics::Findings;

pub(crate) use self::numbers::skip_unplayable;
use crate::analysis::census::Census;
use crate::analysis::names::Names;
use crate::syntax::Level;

pub(crate) fn check(level: &Level, names: &Names, census: &Census, findings: &mut Findings) {
    names::check(level, names, findings);
    play::check(level, names, census, findings);
    winner::check(level, names, findings);
    portability::check(level, names, findings);
}
