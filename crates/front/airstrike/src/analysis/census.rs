//! Counts the sprites and players that a level's own lines create.

use rustc_hash::FxHashMap;
use trigc_diagnostics::Spanned;

use super::names::Names;
use crate::syntax::{Command, Event, Level, Sprites};
use crate::vocabulary::{Controller, SpriteType};

#[derive(Default)]
pub(crate) struct Census<'a> {
    placed: FxHashMap<&'static str, i64>,
    /// How many the generators can add.
    generated: FxHashMap<&'static str, i64>,
    /// By tag.
    pub controllers: FxHashMap<&'a [u8], &'static Controller>,
    pub players: i32,
    /// How many of the players can run out of lives.
    pub mortal_players: i32,
    pub bonuses: Option<&'a [&'static str]>,
}

impl<'a> Census<'a> {
    pub(crate) fn of(level: &'a Level) -> Self {
        let mut census = Self::default();
        for statement in &level.statements {
            match &statement.command {
                Command::Sprite { seed, .. } => {
                    *census.placed.entry(seed.ty.value.name).or_default() += 1
                }
                Command::Generator(generator) => {
                    let most = generator.limit().map_or(i64::from(u32::MAX), i64::from);
                    *census.generated.entry(generator.seed.ty.value.name).or_default() += most;
                    if generator.is_player() {
                        census.players += 1;
                        census.mortal_players += i32::from(generator.limit().is_some());
                    }
                }
                Command::Control { controller, tag } => {
                    _ = census.controllers.insert(&tag.value, controller)
                }
                Command::Bonuses(bonuses) => census.bonuses = Some(bonuses),
                _ => {}
            }
        }
        census
    }

    pub(crate) fn placed(&self, ty: &SpriteType) -> i64 {
        self.placed.get(ty.name).copied().unwrap_or(0)
    }

    /// The most of a type that the level can ever have had; `None` if its lines do not decide that.
    pub(crate) fn most(&self, ty: &SpriteType, names: &Names) -> Option<i64> {
        let can_clone = self.bonuses.is_some_and(|bonuses| bonuses.contains(&"CLONE"));
        (!ty.made_in_play && !can_clone && !names.is_on_skipped_line(ty.name))
            .then(|| self.placed(ty) + self.generated.get(ty.name).unwrap_or(&0))
    }
}

/// How many sprites of which type there must have been, for an event to happen.
pub(crate) fn demand(event: &Event) -> Option<(Sprites, Spanned<i64>)> {
    match *event {
        Event::Killed(sprites, count) | Event::Created(sprites, count) => {
            Some((sprites, count.map(i64::from)))
        }
        Event::LiveWithin(sprites, bounds) => Some((sprites, bounds.min.map(i64::from))),
        Event::LiveOutside(sprites, bounds) if bounds.min.value == 0 => {
            Some((sprites, bounds.max.map(|most| i64::from(most) + 1)))
        }
        _ => None,
    }
}
