//! What a scenario can do to the arena, and ask of it.

use trigc_runtime::hosts::armagetron as ports;
use trigc_runtime::{Players, Symbol};

use super::{ArmagetronWorld, Cycle};
use trigc_scenario::{Amount, Outcome, Phrases, Refusal, Stage, Verdict};

/// Changes during play count from the next match, or for a server setting from the next round.
pub(super) fn lobby(table: &mut Phrases<ArmagetronWorld>) {
    table.change(
        "team <team> has players <n...>",
        "These players are in this team, from the next match.",
        |arena, (team, players): (u32, Vec<u32>)| {
            players.into_iter().try_for_each(|it| arena.join(it, team))
        },
    );
    table.change(
        "player <n> joins team <team>",
        "A player changes team, or the next player arrives, from the next match.",
        |arena, (player, team): (u32, u32)| arena.join(player, team),
    );
    table.change(
        "overflow is <wingman|common>",
        "Where a team's members go when its spawns run out.",
        |arena, it: String| arena.policy(&it).map(|it| arena.rules.overflow = it),
    );
    table.change(
        "respawn is <same|new>",
        "Whether a cycle comes back where it began.",
        |arena, it: String| arena.policy(&it).map(|it| arena.rules.respawn = it),
    );
    table.change(
        "grab is <one|balanced|all>",
        "How many ids a team or a player claims.",
        |arena, it: String| arena.policy(&it).map(|it| arena.rules.grab = it),
    );
    table.change(
        "id order is <document|sorted>",
        "The order in which ids are dealt.",
        |arena, it: String| arena.policy(&it).map(|it| arena.rules.id_order = it),
    );
    table.change(
        "<size|speed> is <factor>",
        "What multiplies the map's distances, or the gaps between wingmen.",
        |arena, (what, factor): (String, f32)| {
            let rule = if what == "size" { &mut arena.rules.size } else { &mut arena.rules.speed };
            (factor > 0.0)
                .then(|| *rule = factor)
                .ok_or(format!("the {what} has to be above 0").into())
        },
    );
    table.change(
        "server <setting> is <value>",
        "A setting that the map's zones read, such as `FORTRESS_CONQUEST_RATE`, from the next round.",
        |arena, (name, value): (String, f32)| {
            let (unit, name) = (&arena.stage.unit, name.to_ascii_uppercase());
            unit.symbol(&name).ok_or_else(|| Refusal::unknown("setting in use called", &name, unit.symbols()))?;
            arena.grid.settings.insert(name.into(), value);
            Ok(())
        },
    );
}

pub(super) fn events(table: &mut Phrases<ArmagetronWorld>) {
    table.event("new match", "Ids are dealt again, and a round starts.", |arena, ()| {
        arena.start_match()
    });
    table.event(
        "new round",
        "Zones and monitors start afresh, and everyone is placed.",
        |arena, ()| arena.start_round(),
    );
    table.event(
        "player <n> moves to <x> <y>",
        "A cycle is there at once.",
        |arena, (player, x, y): (u32, f32, f32)| {
            arena.live_cycle(player).map(|it| it.position = [x, y])
        },
    );
    table.event(
        "player <n> drives at <vx> <vy>",
        "A cycle keeps moving, by this much a second.",
        |arena, (player, vx, vy): (u32, f32, f32)| {
            arena.live_cycle(player).map(|it| it.velocity = [vx, vy])
        },
    );
    table.event("player <n> dies", "A cycle crashes.", |arena, player: u32| {
        arena.live_cycle(player).map(|it| it.is_alive = false)
    });
    table.event(
        "player <n> respawns",
        "The game asks the map to place a dead player.",
        |arena, player: u32| {
            arena.check_round()?;
            if arena.cycle(player)?.is_alive {
                return Err(format!("player {player} is still alive").into());
            }
            arena.playing()?.call(ports::Respawn { who: Players::only(player) });
            Ok(())
        },
    );
}

pub(super) fn checks(table: &mut Phrases<ArmagetronWorld>) {
    table.check(
        "player <n> is <alive|dead>",
        "Whether a player has a cycle.",
        |arena, (player, state): (u32, String)| {
            let found = if arena.cycle(player)?.is_alive { "alive" } else { "dead" };
            Ok(Verdict::new(state == found, format!("player {player} is {found}")))
        },
    );
    table.check(
        "player <n> is at <x> <y>",
        "Where a cycle is, or died.",
        |arena, (player, x, y): (u32, Amount, Amount)| {
            let [at_x, at_y] = arena.cycle(player)?.position;
            Ok(Verdict::new(
                x.accepts(at_x) && y.accepts(at_y),
                format!("player {player} is at {at_x} {at_y}"),
            ))
        },
    );
    table.check(
        "player <n> has score <score>",
        "A player's points in this match.",
        |arena, (player, score): (u32, Amount)| {
            let found = arena.cycle(player)?.score;
            Ok(Verdict::new(score.accepts(found as f64), format!("player {player} has {found}")))
        },
    );
    table.check("team <team> has won", "Who has won this round.", |arena, team: u32| {
        let is_known = arena.grid.cycles.iter().any(|cycle| cycle.team == team);
        if !is_known && !arena.stage.lexicon.is_mentioned(team.to_string().as_bytes()) {
            return Err(format!("there is no team {team}").into());
        }
        let winner = arena
            .grid
            .winners
            .and_then(|it| arena.grid.cycle(it.iter().next()?.into()))
            .map(|it| it.team);
        let facts = winner.map_or("nobody has won".into(), |it| format!("team {it} has won"));
        Ok(Verdict::new(winner == Some(team), facts))
    });
}

impl ArmagetronWorld {
    fn cycle(&mut self, player: u32) -> Outcome<&mut Cycle> {
        let cycle =
            (player as usize).checked_sub(1).and_then(|index| self.grid.cycles.get_mut(index));
        cycle.ok_or_else(|| {
            format!("there is no player {player}; a `players` line says how many there are").into()
        })
    }

    /// Once a round is won, no zone would see what happens in it.
    fn check_round(&self) -> Outcome {
        match self.grid.winners {
            Some(_) => Err("the round has been won by now; `new round` starts another".into()),
            None => Ok(()),
        }
    }

    fn live_cycle(&mut self, player: u32) -> Outcome<&mut Cycle> {
        self.check_round()?;
        let cycle = self.cycle(player)?;
        if cycle.is_alive { Ok(cycle) } else { Err(format!("player {player} is dead").into()) }
    }

    fn join(&mut self, player: u32, team: u32) -> Outcome {
        if player as usize == self.grid.cycles.len() + 1 && Stage::PLAYERS.contains(&player) {
            self.grid.cycles.push(Cycle::default());
        }
        self.cycle(player).map(|cycle| cycle.team = team)
    }

    fn policy(&self, name: &str) -> Outcome<Symbol> {
        self.stage
            .unit
            .symbol(name)
            .ok_or_else(|| format!("this map does not know the policy `{name}`").into())
    }
}
