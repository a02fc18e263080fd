//! The state of the level, and what the scripts have yet to be told about it.

use std::collections::{BTreeMap, VecDeque};

use trigc_runtime::areas::{Body, TriggerAreas};
use trigc_runtime::{Entity, Players, Symbol, Unit};

use super::loose;
use super::player::Player;
use super::sectors::Sectors;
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
    pub(super) areas: TriggerAreas,
    /// Where the lines with each tag send whoever activates them.
    pub(super) teleports: BTreeMap<i64, [f32; 3]>,
    /// Where player 1 began.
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
        Self {
            mode,
            skill: 3,
            players: BTreeMap::new(),
            things: Things::default(),
            sectors: Sectors::default(),
            areas: TriggerAreas::new(unit),
            teleports: BTreeMap::new(),
            start: [0.0; 3],
            menu_shown_to: Players::default(),
            exit_in: None,
            postpones_exits: unit.target() == "edge-classic",
            notices: VecDeque::new(),
            names: unit.symbols().map(loose).collect(),
        }
    }

    pub(super) fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.areas = TriggerAreas::new(numbers.new);
        self.names = numbers.new.symbols().map(loose).collect();
        self.things.renumber(numbers);
    }

    pub(super) fn name_of(&self, symbol: Symbol) -> &[u8] {
        self.names.get(symbol.0 as usize).map_or(&[], Vec::as_slice)
    }

    /// Replaces the notices of the setup with how the level begins.
    pub(super) fn announce(&mut self) {
        self.start = self.players.get(&1).map_or(self.start, |player| player.position);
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
        self.players.insert(number, Player::new([0.0; 3]));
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
        let tapping: Players =
            self.players.iter().filter(|(_, it)| it.taps_use).map(|(&number, _)| number).collect();
        tapping.iter().for_each(|number| _ = self.alter(number, |player| player.set_use(false)));
    }
}
