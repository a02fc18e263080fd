//! One stand-in game for each dialect.

mod arena;
mod mud;
mod sky;

use crate::Game;

/// Every game that trigc can play.
#[rustfmt::skip]
pub const GAMES: &[Game] = &[
    Game::of::<sky::Sky>(),
    Game::of::<arena::Arena>(),
    Game::of::<mud::MudWorld>(),
];
