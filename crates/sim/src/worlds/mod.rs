//! One stand-in game for each dialect.

use crate::Game;

/// Every game that trigc can play.
pub const GAMES: &[Game] = &[];
