//! Where a cycle can drive to set a zone off.

use trigc_diagnostics::Sources;
use trigc_ir::level::{Area, Level, Outcome, Subject, Use, Value};
use trigc_scenario::{Endings, Move, Moves, Setting, World};

use super::ArmagetronWorld;

/// Two players meet most maps' owners and enemies alike, and some maps are made for more.
const PLAYERS: u32 = 2;
/// Beyond any zone of a real arena.
const FAR: f32 = 100_000.0;
/// Long enough to conquer a fortress at the usual rate, in seconds.
const SIEGE: u64 = 15;

impl Moves for ArmagetronWorld {
    fn endings(&self) -> Option<Endings> {
        Some(Endings { won: "win", undecided: "no win", locked: None })
    }

    fn settings(&self, _: &Level) -> Vec<Setting> {
        vec![Setting { players: Some(PLAYERS), ..Setting::default() }]
    }

    fn outcome(&self) -> Option<Outcome> {
        self.grid.winners.map(|_| Outcome::Win)
    }

    fn moves(&mut self, level: &Level, _: &Sources, subject: Subject) -> Vec<Move> {
        let events = level.behaviour(subject).map_or(&[][..], |it| &it.when);
        let seconds = self.stage.now() as f32 / Self::TICKS_PER_SECOND as f32;
        let Some([x, y]) = events.iter().find_map(|it| middle(&it.says, seconds)) else {
            return vec![Move::default()];
        };
        let is_fortress = events.iter().any(|it| it.says.name() == "conquered");
        let live = self.grid.players(|cycle| cycle.is_alive);
        let second = u64::from(Self::TICKS_PER_SECOND);
        let drive = |player: u32| {
            Move::new(
                format!("player {player} drives into the zone at {x},{y}"),
                [format!("player {player} moves to {x} {y}")],
            )
        };
        let leave = |words: &str, player: u32| {
            Move::new(words, [format!("player {player} moves to {FAR} {FAR}")])
        };
        let besiege = |player: u32| {
            let others = live.iter().filter(|&it| it != player).map(|it| leave("", it));
            others.fold(Move::default(), Move::and).and(drive(player)).pause(SIEGE * second)
        };
        let pass = |player| drive(player).pause(second).and(leave("out again", player));
        let stays = live
            .iter()
            .map(|player| if is_fortress { besiege(player) } else { drive(player).pause(second) });
        stays
            .chain(live.iter().filter(|_| !is_fortress).map(pass))
            .chain([Move::default()])
            .collect()
    }
}

/// The middle of the first shape that an event has, after it has moved for some seconds.
fn middle(says: &Use, seconds: f32) -> Option<[f32; 2]> {
    let point = |value: &Value| match value {
        Value::Area(area) => Some(match &**area {
            Area::Point(centre) | Area::Circle { centre, .. } => *centre,
            Area::Rectangle { low, high } => [0, 1].map(|axis| low[axis].midpoint(high[axis])),
            Area::Polygon(corners) => [0, 1]
                .map(|axis| corners.iter().map(|it| it[axis]).sum::<f32>() / corners.len() as f32),
        }),
        Value::Compound(inner) => middle(inner, seconds),
        _ => None,
    };
    let start = says.arguments.iter().find_map(|it| point(&it.value))?;
    let velocity = point(says.value(2)).filter(|_| says.name() == "shape").unwrap_or_default();
    Some([0, 1].map(|axis| start[axis] + velocity[axis] * seconds))
        .filter(|it| it.iter().all(|it| it.is_finite()))
}
