//! An arena for Armagetron maps. Cycles stand where they are placed until a scenario moves them,
//! and walls stop nobody. Each player is a team of one unless the scenario says otherwise.

mod moves;
mod phrases;

use std::collections::BTreeMap;

use trigc_runtime::hosts::armagetron as ports;
use trigc_runtime::{Context, Game, Linker, Players, Ticks};

use trigc_scenario::{Flow, Host, Naming, Outcome, Phrases, Renumbering, Stage, World};

const MILLISECONDS_PER_TICK: u64 = 10;

pub(super) struct ArmagetronWorld {
    stage: Stage,
    grid: Grid,
    game: Option<Game<Grid>>,
    /// The policies, size and speed of the next match.
    rules: ports::StartMatch,
    /// The tick up to which the round has been played.
    played: u64,
}

#[derive(Default)]
pub(super) struct Grid {
    /// Player 1 comes first.
    cycles: Vec<Cycle>,
    /// The map's own, and then the scenario's.
    settings: BTreeMap<Vec<u8>, f32>,
    winners: Option<Players>,
}

#[derive(Default)]
struct Cycle {
    team: u32,
    is_alive: bool,
    position: [f32; 2],
    /// The distance in a second.
    velocity: [f32; 2],
    score: i64,
}

impl World for ArmagetronWorld {
    type Host = Grid;

    const DIALECT: &'static str = "armagetron";
    const TICKS_PER_SECOND: u32 = 1000 / MILLISECONDS_PER_TICK as u32;

    fn phrases(table: &mut Phrases<Self>) {
        phrases::lobby(table);
        phrases::events(table);
        phrases::checks(table);
    }

    fn new(stage: &Stage) -> Outcome<Self> {
        let cycles = (1..=stage.players).map(|team| Cycle { team, ..Cycle::default() }).collect();
        let rules = ports::StartMatch { size: 1.0, speed: 1.0, ..Default::default() };
        let number = |it: ports::MapSetting| {
            Some((it.name.bytes().to_ascii_uppercase(), it.value.to_string().trim().parse().ok()?))
        };
        let settings = stage.unit.rows().filter_map(number).collect();
        let grid = Grid { cycles, settings, winners: None };
        Ok(Self { stage: stage.clone(), grid, game: None, rules, played: 0 })
    }

    fn begin(&mut self) -> Outcome {
        self.game = Some(self.stage.launch(linker(), &mut self.grid)?);
        self.start_match()
    }

    fn tick(&mut self, now: u64) -> Outcome<Flow> {
        // A scenario may still start another round.
        if self.grid.winners.is_some() {
            return Ok(Flow::Idle);
        }
        let milliseconds = now.saturating_sub(self.played).saturating_mul(MILLISECONDS_PER_TICK);
        self.played = now;
        let mut is_still = true;
        for cycle in self.grid.cycles.iter_mut().filter(|it| it.is_alive && it.velocity != [0.0; 2])
        {
            let step = cycle.velocity.map(|speed| speed * milliseconds as f32 / 1000.0);
            cycle.position = [0, 1].map(|axis| cycle.position[axis] + step[axis]);
            is_still = false;
        }
        self.playing()?.call(ports::Tick { milliseconds: Ticks(milliseconds as i64) });
        Ok(if is_still && self.stage.unit.triggers().next().is_none() {
            Flow::Idle
        } else {
            Flow::Busy
        })
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        match naming.action.and(Some(naming.role)) {
            Some(noun @ ("id" | "zone" | "effect")) => {
                self.stage.lexicon.require(noun, naming.name)
            }
            _ => Ok(()),
        }
    }

    fn running(&mut self) -> Option<(&mut Game<Grid>, &mut Grid)> {
        Some((self.game.as_mut()?, &mut self.grid))
    }

    fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.stage.unit = numbers.new.clone();
        let ports::StartMatch { overflow, respawn, grab, id_order, .. } = &mut self.rules;
        for policy in [overflow, respawn, grab, id_order] {
            *policy = numbers.symbol(*policy);
        }
    }
}

impl ArmagetronWorld {
    fn playing(&mut self) -> Outcome<Context<'_, Grid>> {
        Ok(self.game.as_mut().ok_or("the match has not begun")?.with(&mut self.grid))
    }

    fn start_match(&mut self) -> Outcome {
        let rules = ports::StartMatch { players: self.grid.cycles.len() as i64, ..self.rules };
        self.grid.cycles.iter_mut().for_each(|cycle| cycle.score = 0);
        self.playing()?.call(rules);
        self.start_round()
    }

    fn start_round(&mut self) -> Outcome {
        self.played = self.stage.now();
        self.grid.winners = None;
        self.grid.cycles.iter_mut().for_each(|cycle| cycle.is_alive = false);
        self.playing()?.call(ports::StartRound {});
        Ok(())
    }
}

impl Grid {
    fn cycle(&self, player: i64) -> Option<&Cycle> {
        self.cycles.get(usize::try_from(player).ok()?.checked_sub(1)?)
    }

    fn players(&self, is_wanted: impl Fn(&Cycle) -> bool) -> Players {
        (1..).zip(&self.cycles).filter(|it| is_wanted(it.1)).map(|it| it.0).collect()
    }

    fn change(&mut self, players: Players, change: impl Fn(&mut Cycle)) {
        for number in players.iter() {
            self.cycles.get_mut(number as usize - 1).map(&change);
        }
    }
}

impl Host for Grid {}

fn linker() -> Linker<Grid> {
    let mut linker = Linker::<Grid>::new(ports::INTERFACE);
    linker
        .define(|cx, it: ports::PlayerTeam| cx.host.cycle(it.player).map_or(0, |it| it.team.into()))
        .define(|cx, _: ports::LivePlayers| cx.host.players(|cycle| cycle.is_alive))
        .define(|cx, it: ports::CycleX| cx.host.cycle(it.player).map_or(0.0, |it| it.position[0]))
        .define(|cx, it: ports::CycleY| cx.host.cycle(it.player).map_or(0.0, |it| it.position[1]))
        .define(|cx, it: ports::ServerSetting| {
            cx.host.settings.get(cx.unit().symbol_name(it.name)).copied().unwrap_or(it.usual)
        })
        .define(|cx, it: ports::Spawn| {
            cx.host.change(it.player, |cycle| {
                *cycle =
                    Cycle { is_alive: true, position: [it.x, it.y], velocity: [0.0; 2], ..*cycle };
            });
        })
        .define(|cx, it: ports::Death| cx.host.change(it.who, |cycle| cycle.is_alive = false))
        .define(|cx, it: ports::Point| {
            cx.host.change(it.who, |cycle| cycle.score = cycle.score.saturating_add(it.score));
        })
        .define(|cx, it: ports::Win| cx.host.winners = Some(it.team));
    linker
}
