//! A random map and lobby, and a game that records what the map does with them.

use std::collections::BTreeMap;
use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};
use trigc_runtime::hosts::armagetron as ports;
use trigc_runtime::{Game, Linker, Players, Ticks};

/// Spawns are this far apart, so a position tells which one it is at or beside.
const SPACING: f32 = 1000.0;
const ZONE: [f32; 2] = [-5000.0, 0.0];

/// Ids are small numbers in both series, so the same name often means two things.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub team_ids: usize,
    /// The team id of each player id.
    pub links: Vec<Option<usize>>,
    pub spawns: Vec<Spawn>,
    /// The team of each player.
    pub teams: Vec<i64>,
    pub overflow: &'static str,
    pub respawn: &'static str,
    pub grab: &'static str,
    pub order: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spawn {
    pub team: Option<usize>,
    pub player: Option<usize>,
    pub usage: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Spelling {
    Nested,
    Flat,
    /// `Ownership` defines and links the player ids.
    Engine,
}

pub(super) fn cases() -> impl Strategy<Value = Case> {
    let pick = |choices: &'static [&'static str]| sample::select(choices);
    let usage = pick(&["both", "both", "start", "respawn"]);
    let spawns = vec((option::of(0..4_usize), option::weighted(0.4, 0..6_usize), usage), 1..10);
    let policies = (
        pick(&["wingman", "common"]),
        pick(&["same", "new"]),
        pick(&["one", "balanced", "all"]),
        pick(&["document", "sorted"]),
    );
    let parts =
        (0..5_usize, vec(option::of(0..4_usize), 0..7), spawns, vec(1..5_i64, 1..9), policies);
    parts.prop_map(|(team_ids, links, spawns, teams, (overflow, respawn, grab, order))| {
        let defined = |id: Option<usize>| id.filter(|&id| id < team_ids);
        let links: Vec<_> = links.into_iter().map(defined).collect();
        let spawn = |(team, player, usage): (_, Option<usize>, _)| {
            let player = player.filter(|&id| id < links.len());
            Spawn { team: player.map_or(defined(team), |id| links[id]), player, usage }
        };
        let mut spawns: Vec<_> = spawns.into_iter().map(spawn).collect();
        spawns[0].usage = "both";
        // The order in which the nested spelling has to list them.
        spawns.sort();
        Case { team_ids, links, spawns, teams, overflow, respawn, grab, order }
    })
}

impl Case {
    /// The map, with a death zone that team id 0 and player id 0 own, where they exist.
    fn xml(&self, spelling: Spelling) -> String {
        let attribute =
            |name, id: Option<usize>| id.map(|id| format!(" {name}='{id}'")).unwrap_or_default();
        let ids = |team, player| attribute("teamId", team) + &attribute("playerId", player);
        let spawns = |wanted: &dyn Fn(&Spawn) -> bool, ids: &dyn Fn(&Spawn) -> String| {
            let spawns = (0..).zip(&self.spawns).filter(|it| wanted(it.1));
            let xml = |(index, it): (u8, &Spawn)| {
                format!(
                    "<spawn x='{}' y='0' angle='90' use='{}'{}/>\n",
                    f32::from(index) * SPACING,
                    it.usage,
                    ids(it)
                )
            };
            spawns.map(xml).collect::<String>()
        };
        let mut xml = String::new();
        for team in [None].into_iter().chain((0..self.team_ids).map(Some)) {
            let players = (0..self.links.len()).filter(|&id| self.links[id] == team);
            let of = |player| move |it: &Spawn| (it.team, it.player) == (team, player);
            let written = |it: &Spawn| match spelling {
                Spelling::Nested => String::new(),
                _ => ids(it.team, it.player),
            };
            let mut inside = spawns(&of(None), &written);
            let mut elements = String::new();
            for player in players {
                let own = spawns(&of(Some(player)), &written);
                match (spelling, team) {
                    (Spelling::Nested, _) => {
                        write!(inside, "<player playerid='{player}'>{own}</player>")
                    }
                    (Spelling::Flat, _) if !own.is_empty() => write!(inside, "{own}"),
                    (Spelling::Engine, Some(_)) => {
                        inside += &own;
                        write!(
                            inside,
                            "<Ownership><TeamOwnership{}/></Ownership>",
                            ids(team, Some(player))
                        )
                    }
                    _ => {
                        inside += &own;
                        write!(elements, "<player playerid='{player}'/>")
                    }
                }
                .unwrap();
            }
            xml += &match (spelling, team) {
                (_, None) => inside + &elements,
                (Spelling::Nested, Some(id)) => format!("<team teamid='{id}'>{inside}</team>"),
                (_, Some(id)) => format!("<team teamid='{id}'>{elements}</team>{inside}"),
            };
        }
        let owners = ids((self.team_ids > 0).then_some(0), (!self.links.is_empty()).then_some(0));
        let [x, y] = ZONE;
        xml + &format!(
            "<Zone{owners}><ShapeCircle radius='9'><Point x='{x}' y='{y}'/></ShapeCircle></Zone>"
        )
    }
}

/// All that the map has told the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Record {
    pub team_claims: Vec<(usize, Players)>,
    pub player_claims: Vec<(usize, Players)>,
    /// The position of each live cycle.
    pub cycles: BTreeMap<u32, [f32; 2]>,
    pub faults: usize,
}

pub(super) struct Match {
    game: Game<Record>,
    pub record: Record,
}

impl Match {
    pub(super) fn start(case: &Case, spelling: Spelling) -> Self {
        let unit = crate::unit(&case.xml(spelling));
        let teams = case.teams.clone();
        let id = |name: &[u8]| usize::from(name[0] - b'0');
        let mut linker = Linker::<Record>::new(ports::INTERFACE);
        linker
            .define(move |_, it: ports::PlayerTeam| teams[it.player as usize - 1])
            .define(|cx, _: ports::LivePlayers| cx.host.cycles.keys().copied().collect())
            .define(|cx, it: ports::CycleX| cx.host.cycles[&(it.player as u32)][0])
            .define(|cx, it: ports::CycleY| cx.host.cycles[&(it.player as u32)][1])
            .define(|_, it: ports::ServerSetting| it.usual)
            .define(move |cx, it: ports::ClaimTeamId| {
                let id = id(cx.unit().symbol_name(it.id));
                cx.host.team_claims.push((id, it.team));
            })
            .define(move |cx, it: ports::ClaimPlayerId| {
                let id = id(cx.unit().symbol_name(it.id));
                cx.host.player_claims.push((id, it.player));
            })
            .define(|cx, it: ports::Spawn| {
                cx.host.cycles.extend(it.player.iter().map(|player| (player, [it.x, it.y])))
            })
            .define(|cx, it: ports::Death| {
                cx.host.cycles.retain(|&player, _| it.who.iter().all(|it| it != player))
            })
            .ignore_other_actions();
        let mut record = Record::default();
        let mut game = linker.start(&unit, &mut record, 0).unwrap();
        let [overflow, respawn, grab, id_order] =
            [case.overflow, case.respawn, case.grab, case.order].map(|it| unit.symbol(it).unwrap());
        let players = case.teams.len() as i64;
        game.call(
            &mut record,
            ports::StartMatch { players, size: 1.0, speed: 1.0, overflow, respawn, grab, id_order },
        );
        game.call(&mut record, ports::StartRound {});
        record.faults = game.faults().count();
        record.team_claims.sort_by_key(|it| it.0);
        record.player_claims.sort_by_key(|it| it.0);
        Self { game, record }
    }

    pub(super) fn kill_and_respawn(&mut self, player: u32) -> [f32; 2] {
        self.record.cycles.remove(&player);
        self.game.call(&mut self.record, ports::Respawn { who: Players::only(player) });
        self.record.cycles[&player]
    }

    /// Drives every cycle into the death zone, and gives the survivors.
    pub(super) fn enter_zone(&mut self) -> Players {
        self.record.cycles.values_mut().for_each(|it| *it = ZONE);
        self.game.call(&mut self.record, ports::Tick { milliseconds: Ticks(10) });
        self.record.cycles.keys().copied().collect()
    }
}

/// The spawn that a position belongs to, and whether it is the point itself and not a wingman's.
pub(super) fn locate([x, y]: [f32; 2]) -> (usize, bool) {
    ((x / SPACING).round() as usize, y == 0.0)
}
