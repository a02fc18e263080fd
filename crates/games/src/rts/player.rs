//! One player's place, health and belongings.

use std::collections::BTreeMap;

use super::RtsWorld;
use trigc_scenario::World;

pub(super) const SIZE: (f32, f32) = (16.0, 56.0);
pub(super) const HEALTH: &[u8] = b"HEALTH";
const ARMOUR: &[u8] = b"ARMOUR";
pub(super) const LIMIT: &[u8] = b".LIMIT";
const POWERUP: &[u8] = b"POWERUP";

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub position: [f32; 3],
    pub holds_use: bool,
    /// The tics until the use key comes up by itself.
    pub press_left: Option<u64>,
    /// Where it was before it last entered a trigger's area.
    pub came_from: Option<[f32; 3]>,
    /// Goes up whenever an amount is set.
    pub revision: u64,
    /// By loose name, without those of which there is none. Powerups are in tics.
    amounts: BTreeMap<Vec<u8>, f32>,
}

/// A benefit, with the class that the compiler found for it.
pub(super) struct Benefit<'a> {
    pub item: &'a [u8],
    pub class: &'a [u8],
    pub amount: f32,
    pub limit: f32,
    /// How much of the item a new player can carry, if that is known and applies.
    pub capacity: Option<f32>,
}

impl Player {
    pub(super) fn new(position: [f32; 3]) -> Self {
        let amounts = BTreeMap::from([(HEALTH.to_vec(), 100.0)]);
        Self { position, holds_use: false, press_left: None, came_from: None, revision: 0, amounts }
    }

    pub(super) fn respawn(&mut self, position: [f32; 3]) {
        *self = Self { revision: self.revision + 1, ..Self::new(position) };
    }

    pub(super) fn is_alive(&self) -> bool {
        self.amount(HEALTH) > 0.0
    }

    pub(super) fn set_use(&mut self, held: bool) {
        (self.holds_use, self.press_left) = (held, None);
    }

    pub(super) fn amount(&self, item: &[u8]) -> f32 {
        match item {
            b"USING" => self.holds_use.into(),
            ARMOUR => self
                .amounts
                .iter()
                .filter(|it| it.0.ends_with(ARMOUR))
                .fold(0.0, |sum, it| sum + it.1),
            _ => self.amounts.get(item).copied().unwrap_or_default(),
        }
    }

    pub(super) fn set(&mut self, item: &[u8], amount: f32) {
        self.revision += 1;
        // A limit of none differs from the usual limit.
        if amount > 0.0 || item.ends_with(LIMIT) {
            self.amounts.insert(item.to_vec(), amount);
        } else {
            self.amounts.remove(item);
        }
    }

    /// Adds up to `limit`, and takes nothing from one who has more.
    pub(super) fn top_up(&mut self, item: &[u8], amount: f32, limit: f32) {
        let has = self.amount(item);
        self.set(item, (has + amount).min(limit).max(has));
    }

    /// The engine caps the one colour at what the limit leaves over the total worn before.
    pub(super) fn give_armour(&mut self, colour: &[u8], amount: f32, limit: f32) {
        let (item, slack) = ([colour, ARMOUR].concat(), limit - self.amount(ARMOUR));
        if slack > 0.0 {
            self.set(&item, (self.amount(&item) + amount).min(slack));
        }
    }

    pub(super) fn give(&mut self, benefit: &Benefit) {
        let Benefit { item, class, amount, limit, capacity } = *benefit;
        let limit = match class {
            b"CAPACITY" => {
                let limit = self.amounts.get(item).copied().or(capacity).unwrap_or_default();
                return self.set(item, limit.max(amount.round()));
            }
            b"AMMO" | b"INVENTORY" | b"COUNTER" => {
                self.amounts.get(&[item, LIMIT].concat()).copied().or(capacity).unwrap_or(f32::MAX)
            }
            b"KEY" | b"WEAPON" => 1.0,
            _ => limit,
        };
        self.top_up(item, amount * unit_of(item), limit * unit_of(item));
    }

    /// Losing a limit lowers it to the amount, with whatever is over it.
    pub(super) fn take(&mut self, &Benefit { item, amount, capacity, .. }: &Benefit) {
        let Some(limited) = item.strip_suffix(LIMIT) else { return self.lose(item, amount) };
        let limit =
            self.amounts.get(item).copied().or(capacity).unwrap_or(f32::MAX).min(amount.round());
        self.set(item, limit);
        self.set(limited, self.amount(limited).min(limit));
    }

    pub(super) fn lose(&mut self, item: &[u8], amount: f32) {
        self.set(item, self.amount(item) - amount * unit_of(item));
    }

    pub(super) fn replace_weapon(&mut self, old: &[u8], new: &[u8]) {
        if self.amount(old) > 0.0 {
            self.set(old, 0.0);
            self.set(new, 1.0);
        }
    }

    pub(super) fn has_powerups(&self) -> bool {
        self.is_alive() && self.amounts.keys().any(|item| item.starts_with(POWERUP))
    }

    pub(super) fn use_up_powerups(&mut self) {
        self.revision += 1;
        self.amounts.retain(|item, tics| {
            *tics -= f32::from(item.starts_with(POWERUP));
            *tics > 0.0
        });
    }
}

/// Authors give powerups in seconds, and the game counts them in tics.
pub(super) fn unit_of(item: &[u8]) -> f32 {
    if item.starts_with(POWERUP) { RtsWorld::TICKS_PER_SECOND as f32 } else { 1.0 }
}
