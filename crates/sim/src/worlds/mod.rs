//! One stand-in game for each dialect.

mod arena;
mod battlefield;
mod mud;
mod rts;
mod sky;

use crate::Game;

/// Every game that trigc can play.
#[rustfmt::skip]
pub const GAMES: &[Game] = &[
    Game::of::<rts::Rts>(),
    Game::of::<sky::Sky>(),
    Game::of::<arena::Arena>(),
    Game::of::<mud::MudWorld>(),
    Game::of::<battlefield::Battlefield>(),
];
