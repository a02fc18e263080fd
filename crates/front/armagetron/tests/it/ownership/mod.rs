//! Every constraint on who owns which spawn, over random maps, lobbies and policies.

mod case;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trigc_runtime::Players;

use self::case::{Case, Match, Record, Spelling, cases, locate};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_match_keeps_every_constraint(
        case in cases(),
        spelling in prop_oneof![Just(Spelling::Nested), Just(Spelling::Flat), Just(Spelling::Engine)],
    ) {
        let mut game = Match::start(&case, spelling);
        let judge = Judge { case: &case, start: game.record.clone() };
        judge.team_ids_are_dealt_fairly();
        judge.player_ids_are_dealt_fairly();
        judge.everyone_starts_where_they_may();
        judge.respawns_follow_the_policy(&mut game);
        judge.items_keep_their_owners(&mut game);
    }

    #[test]
    fn the_three_spellings_play_alike(case in cases()) {
        // Ids appear in another order in each spelling.
        let case = Case { order: "sorted", ..case };
        let [nested, flat, engine] =
            [Spelling::Nested, Spelling::Flat, Spelling::Engine].map(|it| Match::start(&case, it).record);
        prop_assert_eq!(&nested, &flat);
        prop_assert_eq!(&nested, &engine);
    }
}

struct Judge<'a> {
    case: &'a Case,
    start: Record,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Player(Players),
    Team(Players),
    Nobody,
}

fn claimant(claims: &[(usize, Players)], id: Option<usize>) -> Option<Players> {
    claims.iter().find(|claim| Some(claim.0) == id).map(|claim| claim.1)
}

fn holdings(claims: &[(usize, Players)], holder: Players) -> usize {
    claims.iter().filter(|claim| claim.1 == holder).count()
}

impl Judge<'_> {
    fn players(&self) -> impl Iterator<Item = u32> + use<> {
        1..=self.case.teams.len() as u32
    }

    fn team(&self, player: u32) -> Players {
        let number = |player: u32| self.case.teams[player as usize - 1];
        self.players().filter(|&other| number(other) == number(player)).collect()
    }

    /// An id that nobody has claimed counts as absent.
    fn owner(&self, spawn: usize) -> Owner {
        let spawn = self.case.spawns[spawn];
        let player = claimant(&self.start.player_claims, spawn.player).map(Owner::Player);
        player
            .or(claimant(&self.start.team_claims, spawn.team).map(Owner::Team))
            .unwrap_or(Owner::Nobody)
    }

    fn spawns(&self, owner: Owner, usage: &str) -> Vec<usize> {
        let is_usable = |spawn: usize| ["both", usage].contains(&self.case.spawns[spawn].usage);
        (0..self.case.spawns.len()).filter(|&it| self.owner(it) == owner && is_usable(it)).collect()
    }

    fn team_ids_are_dealt_fairly(&self) {
        let claims = &self.start.team_claims;
        assert!(claims.is_sorted_by(|one, next| one.0 < next.0), "an id has one claimant");
        let mut teams: Vec<_> = self.players().map(|it| self.team(it)).collect();
        teams.sort_by_key(|team| team.0);
        teams.dedup();
        let counts: Vec<_> = teams.iter().map(|&team| holdings(claims, team)).collect();
        assert_eq!(counts.iter().sum::<usize>(), claims.len(), "only whole teams claim");
        let (ids, teams) = (self.case.team_ids, teams.len());
        let dealt = match self.case.grab {
            "one" => ids.min(teams),
            "balanced" if ids >= teams => ids - ids % teams,
            _ => ids,
        };
        assert_eq!(claims.len(), dealt);
        assert!(counts.iter().all(|count| (dealt / teams..=dealt.div_ceil(teams)).contains(count)));
    }

    fn player_ids_are_dealt_fairly(&self) {
        let (claims, links) = (&self.start.player_claims, &self.case.links);
        assert!(claims.is_sorted_by(|one, next| one.0 < next.0), "an id has one claimant");
        assert!(claims.iter().all(|claim| claim.1.iter().count() == 1));
        assert!(self.case.grab != "all" || claims.len() == links.len());
        for player in self.players() {
            let one = Players::only(player);
            let is_open = |id: usize| {
                claimant(&self.start.team_claims, links[id])
                    .is_none_or(|it| it == self.team(player))
            };
            assert!(
                claims.iter().all(|claim| claim.1 != one || is_open(claim.0)),
                "a linked id stays in its team"
            );
            let has_spare = |id| claimant(claims, Some(id)).is_none() && is_open(id);
            assert!(
                holdings(claims, one) > 0 || !(0..links.len()).any(has_spare),
                "everyone gets an id who can"
            );
            assert!(self.case.grab != "one" || holdings(claims, one) <= 1);
        }
    }

    fn everyone_starts_where_they_may(&self) {
        let cycles = &self.start.cycles;
        let is_taken = |spawn: &usize| cycles.values().any(|&at| locate(at) == (*spawn, true));
        let common = self.spawns(Owner::Nobody, "start");
        assert_eq!(self.start.faults, usize::from(cycles.len() < self.case.teams.len()));
        for player in self.players() {
            let personal = |player| self.spawns(Owner::Player(Players::only(player)), "start");
            let (own, teams) =
                (personal(player), self.spawns(Owner::Team(self.team(player)), "start"));
            let mates: Vec<_> = self.team(player).iter().flat_map(personal).collect();
            let Some(&at) = cycles.get(&player) else {
                assert!(
                    teams.is_empty() && common.is_empty() && mates.is_empty(),
                    "there was a place"
                );
                continue;
            };
            assert_eq!(
                cycles.values().filter(|&&other| other == at).count(),
                1,
                "no two cycles coincide"
            );
            let (spawn, is_on_it) = locate(at);
            if !own.is_empty() {
                assert!(is_on_it && own.contains(&spawn));
            } else if !(is_on_it && teams.contains(&spawn)) {
                assert!(teams.iter().all(is_taken), "the team's spawns come first");
                let may_overflow = self.case.overflow == "common";
                assert!(
                    is_on_it || !may_overflow || common.iter().all(is_taken),
                    "then the common ones"
                );
                let is_allowed = match () {
                    () if teams.is_empty() && !mates.is_empty() && !may_overflow => {
                        mates.contains(&spawn)
                    }
                    () if is_on_it => common.contains(&spawn) && (may_overflow || teams.is_empty()),
                    () if !teams.is_empty() => teams.contains(&spawn),
                    () if !common.is_empty() => common.contains(&spawn),
                    () => mates.contains(&spawn),
                };
                assert!(
                    is_allowed,
                    "player {player} is at spawn {spawn} of {:?}",
                    self.owner(spawn)
                );
            }
        }
    }

    fn respawns_follow_the_policy(&self, game: &mut Match) {
        for (&player, &started) in &self.start.cycles {
            let own = self.spawns(Owner::Player(Players::only(player)), "respawn");
            let teams = self.spawns(Owner::Team(self.team(player)), "respawn");
            let mut common = self.spawns(Owner::Nobody, "respawn");
            common.retain(|_| self.case.overflow == "common" || teams.is_empty());
            let mut old = started;
            for _ in 0..3 {
                let new = game.kill_and_respawn(player);
                let (old_spawn, (spawn, is_on_it)) = (locate(old).0, locate(new));
                let best = [&own, &teams, &common]
                    .into_iter()
                    .find(|class| class.iter().any(|&it| it != old_spawn));
                match best.filter(|_| {
                    self.case.respawn == "new" || self.case.spawns[old_spawn].usage == "start"
                }) {
                    Some(class) => {
                        assert!(is_on_it && spawn != old_spawn && class.contains(&spawn))
                    }
                    None => assert_eq!(new, old),
                }
                old = new;
            }
        }
    }

    /// Everyone has died by now, and the owners of the death zone are still safe in it.
    fn items_keep_their_owners(&self, game: &mut Match) {
        let owners =
            [&self.start.team_claims, &self.start.player_claims].map(|it| claimant(it, Some(0)));
        let owners = owners.into_iter().flatten().flat_map(Players::iter);
        assert_eq!(
            game.enter_zone(),
            owners.filter(|it| self.start.cycles.contains_key(it)).collect()
        );
    }
}
