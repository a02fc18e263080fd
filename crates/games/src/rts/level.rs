//! The state of the level, and what the scripts have yet to be told about it.

use std::collections::{BTreeMap, VecDeque};

use trigc_runtime::areas::{Body, TriggerAreas};
use trigc_runtime::hosts::rts::{PlayerLimits, ThingTypes};
use trigc_runtime::{Entity, Players, Symbol, Unit};

use super::loose;
use super::map::{self, Map};
use super::player::Player;
use super::sectors::{Part, Sectors};
use super::things::Things;
use trigc_scenario::{Host, Outcome, Renumbering};

const MOST_PLAYERS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Single,
    Coop,
    Deathmatch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notice {
    Joined(u32),
    Left(u32),
    Moved(u32),
    Life(u32),
    UseKey(u32),
    Amounts,
    Heights,
    Things,
    Killed(Entity),
}

pub(crate) struct Level {
    pub(super) mode: Mode,
    pub(super) skill: i64,
    pub(super) players: BTreeMap<u32, Player>,
    pub(super) things: Things,
    pub(super) sectors: Sectors,
    pub(super) map: Option<Map>,
    pub(super) areas: TriggerAreas,
    /// How much a new player can carry, by loose name.
    pub(super) limits: BTreeMap<Vec<u8>, f32>,
    /// Where the lines with each tag send whoever activates them.
    pub(super) teleports: BTreeMap<i64, [f32; 3]>,
    /// The map's first start, or with no map where player 1 began.
    pub(super) start: [f32; 3],
    /// Nobody, while no menu is open.
    pub(super) menu_shown_to: Players,
    /// The tics left, once an exit is under way.
    pub(super) exit_in: Option<i64>,
    /// Whether a new exit takes the place of one that is due sooner, as in EDGE-Classic.
    postpones_exits: bool,
    pub(super) notices: VecDeque<Notice>,
    /// Each of the unit's symbols, as names are compared.
    names: Vec<Vec<u8>>,
}

impl Host for Level {
    fn name(&self, entity: Entity) -> Option<String> {
        self.things.get(entity).map(|thing| thing.label.clone())
    }
}

impl Level {
    pub(super) fn new(unit: &Unit, mode: Mode) -> Self {
        let (map, sectors) = map::read(unit).unzip();
        let mut level = Self {
            mode,
            skill: 3,
            players: BTreeMap::new(),
            things: Things::default(),
            sectors: sectors.unwrap_or_default(),
            map,
            limits: BTreeMap::new(),
            areas: TriggerAreas::new(unit),
            teleports: BTreeMap::new(),
            start: [0.0; 3],
            menu_shown_to: Players::default(),
            exit_in: None,
            postpones_exits: unit.target() == "edge-classic",
            notices: VecDeque::new(),
            names: Vec::new(),
        };
        level.learn(unit);
        level
    }

    /// Takes in the names, types and limits that a unit's scripts use.
    fn learn(&mut self, unit: &Unit) {
        self.names = unit.symbols().map(loose).collect();
        for ThingTypes { thing, number, .. } in unit.rows() {
            self.things.suggest_number(loose(unit.symbol_name(thing)), number);
        }
        let limit = |PlayerLimits { item, limit }| (loose(unit.symbol_name(item)), limit);
        self.limits.extend(unit.rows().map(limit));
    }

    /// Leaves the level as it would be had the scripts come with no map.
    pub(super) fn forget_map(&mut self) {
        (self.map, self.sectors) = (None, Sectors::default());
        self.players.values_mut().for_each(|player| player.position = [0.0; 3]);
    }

    pub(super) fn start_of(&self, player: u32) -> [f32; 3] {
        self.map.as_ref().and_then(|map| map.start_of(player)).unwrap_or_default()
    }

    /// Changes a sector. In a map, a floor cannot pass its ceiling, and players ride on it.
    pub(super) fn adjust(&mut self, index: i64, part: Part, amount: f32, absolute: bool) {
        let (before, mut after) = (self.sectors.get(index), self.sectors.get(index));
        after.adjust(part, amount, absolute);
        let closes = after.ceiling - after.floor < (before.ceiling - before.floor).min(0.0);
        if self.map.is_some() && closes {
            return;
        }
        *self.sectors.get_mut(index) = after;
        self.notices.extend((part != Part::Light).then_some(Notice::Heights));
        let rides = |&(_, player): &(&u32, &Player)| {
            let [x, y, z] = player.position;
            self.map.is_some()
                && z <= before.floor.max(after.floor)
                && self.sectors.at(x, y) == index
        };
        for number in self.players.iter().filter(rides).map(|it| *it.0).collect::<Vec<_>>() {
            _ = self.alter(number, |player| player.position[2] = after.floor);
        }
    }

    pub(super) fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.areas = TriggerAreas::new(numbers.new);
        self.learn(numbers.new);
        self.things.renumber(numbers);
    }

    pub(super) fn name_of(&self, symbol: Symbol) -> &[u8] {
        self.names.get(symbol.0 as usize).map_or(&[], Vec::as_slice)
    }

    /// Replaces the notices of the setup with how the level begins.
    pub(super) fn announce(&mut self) {
        let placed = self.players.get(&1).filter(|_| self.map.is_none()).map(|it| it.position);
        self.start = placed.unwrap_or(self.start_of(1));
        self.notices.clear();
        for (&number, player) in &self.players {
            self.notices.push_back(Notice::Moved(number));
            self.notices.extend((!player.is_alive()).then_some(Notice::Life(number)));
            self.notices.extend(player.holds_use.then_some(Notice::UseKey(number)));
        }
    }

    pub(super) fn join(&mut self, number: u32) -> Outcome {
        if !(1..=MOST_PLAYERS).contains(&number) {
            return Err(format!("EDGE has room for players 1 to {MOST_PLAYERS}").into());
        }
        if self.players.contains_key(&number) {
            return Err(format!("player {number} is already in the game").into());
        }
        self.players.insert(number, Player::new(self.start_of(number)));
        self.notices.extend([Notice::Joined(number), Notice::Moved(number)]);
        Ok(())
    }

    pub(super) fn leave(&mut self, number: u32) -> Outcome {
        self.player(number)?;
        self.players.remove(&number);
        self.menu_shown_to = self.menu_shown_to.iter().filter(|&it| it != number).collect();
        self.notices.push_back(Notice::Left(number));
        Ok(())
    }

    pub(super) fn player(&mut self, number: u32) -> Outcome<&mut Player> {
        self.players.get_mut(&number).ok_or_else(|| format!("there is no player {number}").into())
    }

    /// Changes a player, and notes whatever is different afterwards.
    pub(super) fn alter(&mut self, number: u32, change: impl FnOnce(&mut Player)) -> Outcome {
        let player = self.player(number)?;
        let seen = |it: &Player| (it.position, it.is_alive(), it.holds_use, it.revision);
        let before = seen(player);
        change(player);
        let after = seen(player);
        let changes = [
            (before.0 != after.0, Notice::Moved(number)),
            (before.1 != after.1, Notice::Life(number)),
            (before.2 != after.2, Notice::UseKey(number)),
            (before.2 != after.2 || before.3 != after.3, Notice::Amounts),
        ];
        self.notices.extend(changes.into_iter().filter(|it| it.0).map(|it| it.1));
        Ok(())
    }

    /// A script's action does nothing to the dead.
    pub(super) fn alter_living(&mut self, players: Players, change: impl Fn(&mut Player)) {
        for number in players.iter() {
            _ = self.alter(number, |player| {
                if player.is_alive() {
                    change(player);
                }
            });
        }
    }

    pub(super) fn body(&self, position: [f32; 3], (radius, height): (f32, f32)) -> Body {
        let [x, y, z] = position;
        let sector = self.sectors.at(x, y);
        Body { x, y, z, radius, height, sector, sector_tag: self.sectors.get(sector).tag }
    }

    pub(super) fn menu_is_open(&self) -> bool {
        self.menu_shown_to != Players::default()
    }

    pub(super) fn has_powerups(&self) -> bool {
        self.players.values().any(Player::has_powerups)
    }

    pub(super) fn players_think(&mut self) {
        if self.has_powerups() {
            self.alter_living(self.players.keys().copied().collect(), Player::use_up_powerups);
        }
    }

    pub(super) fn exit_after(&mut self, tics: i64) {
        let sooner = self.exit_in.filter(|&due| due < tics && !self.postpones_exits);
        self.exit_in = sooner.or(Some(tics));
    }

    pub(super) fn end_tic(&mut self) {
        self.exit_in = self.exit_in.map(|tics| tics.saturating_sub(1));
        self.release_keys(1);
        self.move_planes();
    }

    /// Lets `tics` pass for those who are pressing use.
    pub(super) fn release_keys(&mut self, tics: u64) {
        let pressing = self.players.iter().filter(|(_, it)| it.press_left.is_some());
        for number in pressing.map(|it| *it.0).collect::<Vec<_>>() {
            _ = self.alter(number, |it| {
                match it.press_left.map(|left| left.saturating_sub(tics)) {
                    Some(left @ 1..) => it.press_left = Some(left),
                    _ => it.set_use(false),
                }
            });
        }
    }

    pub(super) fn has_key_to_release(&self) -> bool {
        self.players.values().any(|player| player.press_left.is_some())
    }
}
