//! A headless stand-in game for each dialect. Internal to trigc.
//!
//! Invariant: a game reaches a script only through the public runtime, as a real one does. No file
//! and no compiler in here.

mod airstrike;
mod armagetron;
mod dg;
mod ini;
mod rts;

use trigc_diagnostics::quote;
use trigc_runtime::{Program, Unit};
use trigc_scenario::{Game, Outcome, Stage};

/// Every game that trigc can play.
#[rustfmt::skip]
pub const GAMES: &[Game] = &[
    Game::of::<rts::RtsWorld>(),
    Game::of::<airstrike::AirstrikeWorld>(),
    Game::of::<armagetron::ArmagetronWorld>(),
    Game::of::<dg::DgWorld>(),
    Game::of::<ini::IniWorld>(),
];

/// A stage with the default settings, in the game that plays this unit of the program.
pub fn stage(program: &Program, unit: Unit) -> Outcome<Stage> {
    let game = GAMES.iter().find(|game| game.dialect == unit.dialect());
    let game = game.ok_or_else(|| format!("no game plays {}", quote(&*unit.dialect())))?;
    Ok(Stage::new(*game, program, unit))
}

/// A name that a script gave, as a scenario spells it.
fn spelt(name: &trigc_runtime::Text) -> String {
    trigc_diagnostics::text(&name.bytes()).into_owned()
}
