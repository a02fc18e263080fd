//! Deals a map's team ids and player ids to the teams and players of a match.

use alloc::vec;
use alloc::vec::Vec;

/// A set of players, in which bit 0 is the first.
pub(super) type Set = u64;

/// A map's ids, in order of first appearance.
#[derive(Debug, Default)]
pub(super) struct Ids {
    pub teams: Vec<Vec<u8>>,
    pub players: Vec<Vec<u8>>,
    /// For each player id, the team id that it is linked to.
    pub links: Vec<Option<usize>>,
}

/// How many ids one claimant may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grab {
    One,
    /// More, for as long as everyone gets as many.
    Balanced,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Document,
    /// By their bytes, as the engine has it.
    Sorted,
}

/// Who has what. An id that nobody claims has the empty set.
#[derive(Debug, Default)]
pub(super) struct Claims {
    /// For each player, their whole team.
    pub mates: Vec<Set>,
    pub teams: Vec<Set>,
    pub players: Vec<Set>,
}

/// `team_numbers` has each player's team; only the first 64 players count.
pub(super) fn deal(ids: &Ids, team_numbers: &[i64], grab: Grab, order: Order) -> Claims {
    let numbered = || team_numbers.iter().copied().zip(each_of(Set::MAX));
    let team = |number| numbered().filter(|it| it.0 == number).fold(0, |set, it| set | it.1);
    let mut numbers: Vec<_> = numbered().map(|it| it.0).collect();
    let mates: Vec<_> = numbers.iter().map(|&number| team(number)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let teams: Vec<Set> = numbers.into_iter().map(team).collect();
    let everyone = teams.iter().fold(0, |set, team| set | team);

    let mut claims =
        Claims { mates, teams: vec![0; ids.teams.len()], players: vec![0; ids.players.len()] };
    deal_rounds(&order.apply(&ids.teams), &teams, grab, &mut claims.teams);

    let player_ids = order.apply(&ids.players);
    let holder = |id: usize| {
        ids.links.get(id).copied().flatten().and_then(|it| claims.teams.get(it).copied())
    };
    let held_by = |team| {
        player_ids.iter().copied().filter(|&id| holder(id).unwrap_or(0) == team).collect::<Vec<_>>()
    };
    for &team in &teams {
        deal_rounds(&held_by(team), &each_of(team).collect::<Vec<_>>(), grab, &mut claims.players);
    }

    // Ids that no team holds go first to the players who still have none.
    let free = held_by(0);
    let wanting: Vec<_> =
        each_of(claims.players.iter().fold(everyone, |set, it| set & !it)).collect();
    let (first, further) = free.split_at(wanting.len().min(free.len()));
    deal_rounds(first, &wanting, Grab::One, &mut claims.players);
    let players: Vec<_> = each_of(everyone).collect();
    if grab == Grab::All || (grab == Grab::Balanced && further.len() >= players.len()) {
        deal_rounds(further, &players, grab, &mut claims.players);
    }
    claims
}

/// Gives each claimant an id while they last, and then more as `grab` allows.
fn deal_rounds(ids: &[usize], claimants: &[Set], grab: Grab, claims: &mut [Set]) {
    let count = match grab {
        Grab::One => claimants.len(),
        Grab::Balanced => (ids.len() / claimants.len().max(1)).max(1) * claimants.len(),
        Grab::All => ids.len(),
    };
    for (&id, &claimant) in ids.iter().take(count).zip(claimants.iter().cycle()) {
        claims[id] = claimant;
    }
}

/// Each member of a set, in order, as a set of one.
pub(super) fn each_of(mut set: Set) -> impl Iterator<Item = Set> {
    core::iter::from_fn(move || {
        let first = set & set.wrapping_neg();
        set ^= first;
        (first != 0).then_some(first)
    })
}

impl Order {
    fn apply(self, names: &[Vec<u8>]) -> Vec<usize> {
        let mut rows: Vec<_> = (0..names.len()).collect();
        if self == Self::Sorted {
            rows.sort_by_key(|&row| &names[row]);
        }
        rows
    }
}
