//! Chooses the spawn of each player, as a round starts and after a death.

use alloc::vec;
use alloc::vec::Vec;

use super::claims::{Claims, Set, each_of};
use super::geometry::Pose;

#[derive(Debug, Default)]
pub(super) struct Spawn {
    pub pose: Pose,
    pub team_id: Option<usize>,
    pub player_id: Option<usize>,
    pub at_start: bool,
    pub at_respawn: bool,
    /// The map's own places for its second and later users.
    pub seats: Vec<Pose>,
}

/// Where a team's members go when its spawns run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overflow {
    Wingman,
    Common,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Respawn {
    Same,
    New,
}

/// A spawn, and how many were placed there before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seat {
    pub spawn: usize,
    pub earlier: usize,
}

/// Who has been placed where in this round.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub started: Vec<Option<Seat>>,
    pub latest: Vec<Option<Seat>>,
    /// For each spawn, a number that grows with each placement.
    pub last_used: Vec<i64>,
}

/// Whose a spawn is, once unclaimed ids have been set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Player(Set),
    Team(Set),
    Common,
}

pub(super) struct Seating<'a> {
    pub spawns: &'a [Spawn],
    pub claims: &'a Claims,
    pub overflow: Overflow,
}

impl Seating<'_> {
    /// Each step serves every player who still has no place, before the next begins.
    pub(super) fn start_round(&self) -> Ledger {
        let mut round = Round { ledger: Ledger::new(self), uses: vec![0; self.spawns.len()] };
        let of = |owner| self.owned_by(owner).filter(|&spawn| self.spawns[spawn].at_start);
        let mut anchors: Vec<(Set, usize)> = Vec::new();

        round.step(self, |_, player, _| of(Owner::Player(player)).next());
        round.step(self, |uses, _, team| of(Owner::Team(team)).find(|&spawn| uses[spawn] == 0));
        round.step(self, |uses, _, team| {
            let is_with_a_mate = self.overflow == Overflow::Wingman
                && each_of(team).any(|mate| of(Owner::Player(mate)).next().is_some());
            let has_base = is_with_a_mate
                || of(Owner::Team(team)).next().is_some()
                || anchors.iter().any(|it| it.0 == team);
            let spawn = of(Owner::Common).min_by_key(|&spawn| uses[spawn]).filter(|_| !has_base)?;
            anchors.push((team, spawn));
            Some(spawn)
        });
        if self.overflow == Overflow::Common {
            round.step(self, |uses, _, _| of(Owner::Common).find(|&spawn| uses[spawn] == 0));
        }
        round.step(self, |uses, _, team| {
            let anchor = anchors.iter().filter(|it| it.0 == team).map(|it| it.1);
            // Only a spawn that its owner has taken will do, so that the wingman is beside it.
            let beside_mates = each_of(team).filter_map(|mate| of(Owner::Player(mate)).next());
            let least_used = of(Owner::Team(team)).chain(anchor).min_by_key(|&spawn| uses[spawn]);
            least_used.or_else(|| beside_mates.min_by_key(|&spawn| uses[spawn]))
        });
        round.ledger.started.clone_from(&round.ledger.latest);
        round.ledger
    }

    /// Moves a player in the ledger, and gives whether they have a place.
    pub(super) fn respawn(&self, ledger: &mut Ledger, player: usize, policy: Respawn) -> bool {
        let (Some(one), Some(&team)) =
            (each_of(Set::MAX).nth(player), self.claims.mates.get(player))
        else {
            return false;
        };
        let may_respawn = |spawn: usize| self.spawns.get(spawn).is_some_and(|it| it.at_respawn);
        let of = |owner| self.owned_by(owner).filter(|&spawn| may_respawn(spawn));
        let seat_in = |seats: &[Option<Seat>]| seats.get(player).copied().flatten();
        let (started, old) = (seat_in(&ledger.started), seat_in(&ledger.latest));

        // `same` gives way where the first place is only for starting, and then stays put.
        let same = [started, old].into_iter().flatten().find(|seat| may_respawn(seat.spawn));
        let may_use_common =
            self.overflow == Overflow::Common || of(Owner::Team(team)).next().is_none();
        let classes = [Owner::Player(one), Owner::Team(team)]
            .into_iter()
            .chain(may_use_common.then_some(Owner::Common));
        let mut others = classes.filter_map(|owner| {
            let different = of(owner).filter(|&spawn| old.is_none_or(|old| old.spawn != spawn));
            different.min_by_key(|&spawn| ledger.last_used.get(spawn))
        });
        let new = || others.next().map(|spawn| Seat { spawn, earlier: 0 });
        let seat = same.filter(|_| policy == Respawn::Same).or_else(new).or(old);
        seat.inspect(|&seat| ledger.record(player, seat)).is_some()
    }

    fn owned_by(&self, owner: Owner) -> impl Iterator<Item = usize> {
        let claimant =
            |claims: &[Set], id: Option<usize>| claims.get(id?).copied().filter(|&set| set != 0);
        let owner_of = move |spawn: &Spawn| {
            let player = claimant(&self.claims.players, spawn.player_id).map(Owner::Player);
            player
                .or(claimant(&self.claims.teams, spawn.team_id).map(Owner::Team))
                .unwrap_or(Owner::Common)
        };
        (0..self.spawns.len()).filter(move |&spawn| owner_of(&self.spawns[spawn]) == owner)
    }
}

struct Round {
    ledger: Ledger,
    uses: Vec<usize>,
}

impl Round {
    /// Offers each player with no place the spawn that `choose` finds, given the uses so far, the
    /// player and their team.
    fn step(
        &mut self,
        seating: &Seating,
        mut choose: impl FnMut(&[usize], Set, Set) -> Option<usize>,
    ) {
        for (player, (one, &team)) in each_of(Set::MAX).zip(&seating.claims.mates).enumerate() {
            if self.ledger.latest[player].is_none()
                && let Some(spawn) = choose(&self.uses, one, team)
            {
                self.ledger.record(player, Seat { spawn, earlier: self.uses[spawn] });
                self.uses[spawn] += 1;
            }
        }
    }
}

impl Ledger {
    fn new(seating: &Seating) -> Self {
        let nobody = vec![None; seating.claims.mates.len()];
        Self { started: nobody.clone(), latest: nobody, last_used: vec![0; seating.spawns.len()] }
    }

    fn record(&mut self, player: usize, seat: Seat) {
        let now = self.last_used.iter().max().map_or(1, |last| last.saturating_add(1));
        if let (Some(latest), Some(used)) =
            (self.latest.get_mut(player), self.last_used.get_mut(seat.spawn))
        {
            (*latest, *used) = (Some(seat), now);
        }
    }
}

impl Spawn {
    /// Where the user who comes after `earlier` others stands.
    pub(super) fn pose_after(&self, earlier: usize, size: f32, speed: f32) -> Pose {
        let own_seat = earlier.checked_sub(1).and_then(|index| self.seats.get(index));
        own_seat.map_or_else(
            || self.pose.scaled(size).wingman(earlier, speed),
            |seat| seat.scaled(size),
        )
    }
}
