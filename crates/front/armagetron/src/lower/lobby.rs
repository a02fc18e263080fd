//! Who plays, who owns which id, and where each cycle is.

use trigc_ir::{Builder, FunctionId, GlobalId, Loop, MapId, ModuleBuilder, Type, Value, values};

use super::{NOBODY, ensure_list};
use crate::analysis::ownership::{Id, Ownership, Series};

/// The size of a set of players.
const MOST_PLAYERS: i32 = 64;

/// A player is an index from 0 here, and a number from 1 to the host.
pub(super) struct Lobby<'a> {
    m: &'a ModuleBuilder<'a>,
    ownership: &'a Ownership<'a>,
    pub everyone: GlobalId,
    pub alive: GlobalId,
    /// Those whom the running zone has yet to look at, less any who die or respawn meanwhile.
    pub untouched: GlobalId,
    /// Each player's team, as a set.
    mates: GlobalId,
    /// By series, the set that has claimed each id, by its name.
    claimants: [MapId; 2],
    /// The same by row, for the library.
    claims: [GlobalId; 2],
    /// Each player's x and y.
    pub positions: GlobalId,
    /// The library's record of who has been placed where.
    ledger: GlobalId,
    pub size: GlobalId,
    speed: GlobalId,
    overflow: GlobalId,
    respawn_policy: GlobalId,
    has_winner: GlobalId,
    /// `players`: gives how many.
    pub count: FunctionId,
    /// `players`: gives one of them at random, or nobody.
    pub pick: FunctionId,
    /// `players`: gives them with all their team-mates.
    pub teams_of: FunctionId,
    /// `players`: places the dead among them.
    pub respawn: FunctionId,
    /// `player`: tells the host where the library has placed them.
    place: FunctionId,
}

impl<'a> Lobby<'a> {
    pub(super) fn new(m: &'a ModuleBuilder<'a>, ownership: &'a Ownership) -> Self {
        use Type::{Bool, Float, Int, Players, Symbol};
        let lobby = Self {
            m,
            ownership,
            everyone: m.global("everyone", Players),
            alive: m.global("alive", Players),
            untouched: m.global("untouched", Players),
            mates: m.global("mates", m.list_of(Players)),
            claimants: ["team_claimants", "player_claimants"]
                .map(|name| m.map(name, Symbol, Players)),
            claims: ["team_claims", "player_claims"].map(|name| m.global(name, m.list_of(Players))),
            positions: m.global("positions", m.list_of(Float)),
            ledger: m.global("ledger", Type::INT_LIST),
            size: m.global("size", Float),
            speed: m.global("speed", Float),
            overflow: m.global("overflow", Symbol),
            respawn_policy: m.global("respawn_policy", Symbol),
            has_winner: m.global("has_winner", Bool),
            count: m.declare("count", &[Players], Some(Int)),
            pick: m.declare("pick", &[Players], Some(Players)),
            teams_of: m.declare("teams_of", &[Players], Some(Players)),
            respawn: m.declare("respawn", &[Players], None),
            place: m.declare("place", &[Int], None),
        };
        lobby.define_sets();
        lobby.define_start_match();
        lobby.define_placing();
        lobby
    }

    /// After a reload an id keeps its claimant, and a new one has none until the next match.
    pub(super) fn create_lists(&self, b: &Builder) {
        for list in [self.mates, self.claims[0], self.claims[1], self.positions, self.ledger] {
            ensure_list(b, list);
        }
        for series in Series::BOTH {
            let claims = b.get(self.claims[series as usize]);
            b.list_truncate(claims, 0);
            for id in self.ownership.ids(series) {
                b.list_push(claims, b.map_get(self.claimants[series as usize], self.m.symbol(id)));
            }
        }
    }

    /// Gives those who have a place to start.
    pub(super) fn choose_seats(&self, b: &Builder) -> Value {
        b.host("seat_players", &self.for_library(b))
    }

    /// Places everyone, and gives whether that could be done.
    pub(super) fn start_round(&self, b: &Builder) -> Value {
        b.set(self.has_winner, false);
        b.set(self.alive, NOBODY);
        let placed = self.choose_seats(b);
        self.for_each(b, placed, |player, _, _| _ = b.call(self.place, &[player]));
        b.eq(placed, b.get(self.everyone))
    }

    pub(super) fn locate_cycles(&self, b: &Builder) {
        let alive = b.and(b.host("live_players", &[]), b.get(self.everyone));
        b.set(self.alive, alive);
        self.for_each(b, alive, |player, _, _| {
            let number = b.add(player, 1);
            self.set_position(
                b,
                player,
                ["cycle_x", "cycle_y"].map(|query| b.host(query, &[number])),
            );
        });
    }

    /// Visits each member of a set in the host's order, as an index and as a set of one.
    pub(super) fn for_each(
        &self,
        b: &Builder,
        players: Value,
        body: impl FnOnce(Value, Value, Loop),
    ) {
        let (rest, player) = (b.variable(b.cast(Type::Int, players)), b.variable(-1));
        b.while_true(
            || rest.into(),
            |each| {
                let is_member = b.and(rest, 1);
                b.assign(rest, b.shr(rest, 1));
                b.assign(player, b.add(player, 1));
                b.jump_unless(is_member, each.next);
                body(player.into(), only(b, player.into()), each);
            },
        );
    }

    pub(super) fn team(&self, b: &Builder, player: Value) -> Value {
        b.list_get(b.get(self.mates), player)
    }

    /// The players who have claimed any of these ids. An unclaimed id adds nobody.
    pub(super) fn claimants(&self, b: &Builder, series: Series, ids: &[Id]) -> Value {
        let sets = ids
            .iter()
            .map(|id| b.map_get(self.claimants[series as usize], self.m.symbol(id.value)));
        sets.reduce(|all, set| b.or(all, set)).unwrap_or(NOBODY)
    }

    pub(super) fn kill(&self, b: &Builder, players: Value, description: Value) {
        let victims = b.and(players, b.get(self.alive));
        b.when(victims, || {
            b.host("death", &[description, victims]);
            for set in [self.alive, self.untouched] {
                b.set(set, b.without(b.get(set), victims));
            }
        });
    }

    /// The team of the first of these players wins, unless the round has a winner.
    pub(super) fn win(&self, b: &Builder, players: Value, description: Value) {
        self.for_each(b, players, |player, _, each| {
            b.jump_if(b.get(self.has_winner), each.done);
            b.set(self.has_winner, true);
            b.host("win", &[description, self.team(b, player)]);
        });
    }

    fn for_library(&self, b: &Builder) -> Vec<Value> {
        [self.ledger, self.mates, self.claims[0], self.claims[1], self.overflow]
            .map(|it| b.get(it))
            .into()
    }

    fn set_position(&self, b: &Builder, player: Value, position: [Value; 2]) {
        let (list, first) = (b.get(self.positions), b.add(player, player));
        for (index, part) in [first, b.add(first, 1)].into_iter().zip(position) {
            b.list_set(list, index, b.div(part, b.get(self.size)));
        }
    }

    fn define_sets(&self) {
        self.m.define(self.count, |b| {
            let count = b.variable(0);
            self.for_each(b, b.param(0).into(), |_, _, _| b.assign(count, b.add(count, 1)));
            b.ret(count);
        });
        self.m.define(self.pick, |b| {
            let skip = b.variable(b.random(b.call(self.count, values![b.param(0)])));
            self.for_each(b, b.param(0).into(), |_, one, _| {
                b.unless(skip, || b.ret(one));
                b.assign(skip, b.sub(skip, 1));
            });
            b.ret(NOBODY);
        });
        self.m.define(self.teams_of, |b| {
            let all = b.variable(NOBODY);
            self.for_each(b, b.param(0).into(), |player, _, _| {
                b.assign(all, b.or(all, self.team(b, player)))
            });
            b.ret(all);
        });
    }

    fn define_start_match(&self) {
        let m = self.m;
        for policy in
            ["wingman", "common", "same", "new", "one", "balanced", "all", "document", "sorted"]
        {
            m.symbol(policy);
        }
        m.export("start_match", |b| {
            b.when(b.gt(b.param(0), MOST_PLAYERS), || {
                b.fault(m.text(format!("a match has at most {MOST_PLAYERS} players")))
            });
            for (param, global) in
                (1..).zip([self.size, self.speed, self.overflow, self.respawn_policy])
            {
                b.set(global, b.param(param));
            }
            b.set(self.everyone, NOBODY);
            let (team_numbers, positions) = (b.new_list(Type::INT_LIST), b.get(self.positions));
            b.list_truncate(positions, 0);
            b.list_truncate(b.get(self.ledger), 0);
            b.for_range(0, b.param(0), |player, _| {
                b.set(self.everyone, b.or(b.get(self.everyone), only(b, player)));
                b.list_push(team_numbers, b.host("player_team", &[b.add(player, 1)]));
                (0..2).for_each(|_| b.list_push(positions, 0));
            });
            let [mates, teams, players] =
                [self.mates, self.claims[0], self.claims[1]].map(|it| b.get(it));
            b.host(
                "deal_ids",
                values![team_numbers, mates, teams, players, b.param(5), b.param(6)],
            );
            b.kill(team_numbers);
            for (series, action) in
                [(Series::Team, "claim_team_id"), (Series::Player, "claim_player_id")]
            {
                for (row, id) in self.ownership.ids(series).iter().enumerate() {
                    let claimant = b.list_get(b.get(self.claims[series as usize]), row);
                    b.map_set(self.claimants[series as usize], m.symbol(id), claimant);
                    b.when(claimant, || _ = b.host(action, &[m.symbol(id), claimant]));
                }
            }
        });
    }

    fn define_placing(&self) {
        self.m.define(self.place, |b| {
            let (player, ledger) = (b.param(0).into(), b.get(self.ledger));
            let coordinate = |part| {
                b.host(
                    "seat_coordinate",
                    values![ledger, player, part, b.get(self.size), b.get(self.speed)],
                )
            };
            let [x, y, xdir, ydir] = [0, 1, 2, 3].map(coordinate);
            let one = only(b, player);
            self.set_position(b, player, [x, y]);
            b.set(self.alive, b.or(b.get(self.alive), one));
            b.set(self.untouched, b.without(b.get(self.untouched), one));
            b.host("spawn", &[x, y, xdir, ydir, one]);
        });
        self.m.define(self.respawn, |b| {
            let dead = b.without(b.get(self.everyone), b.get(self.alive));
            self.for_each(b, b.and(dead, b.param(0)), |player, _, _| {
                let arguments =
                    [self.for_library(b), vec![b.get(self.respawn_policy), player]].concat();
                b.when(b.host("reseat_player", &arguments), || _ = b.call(self.place, &[player]));
            });
        });
        self.m.export("respawn", |b| {
            b.set(self.alive, b.and(b.host("live_players", &[]), b.get(self.everyone)));
            b.call(self.respawn, values![b.param(0)]);
        });
    }
}

/// The set of one player.
pub(super) fn only(b: &Builder, player: Value) -> Value {
    b.cast(Type::Players, b.shl(1, player))
}
