//! A stand-in for an EDGE level: players, things and sectors, with no physics. It begins as
//! the unit's map does, if that was compiled with the scripts.
//!
//! [`Level`] is the world by itself, and queues a notice for each change. `host` lets scripts act
//! on it and passes the notices on, as a real game would.

mod host;
mod level;
mod map;
mod movers;
mod moves;
mod names;
mod phrases;
mod places;
mod player;
mod sectors;
mod things;

use std::collections::HashMap;

use trigc_runtime::hosts::rts;
use trigc_runtime::{Context, Game, TriggerId, Unit};

use level::{Level, Mode};
use trigc_scenario::{Catalogue, Flow, Naming, Outcome, Phrases, Renumbering, Stage, World};

pub(super) struct RtsWorld {
    stage: Stage,
    level: Level,
    game: Option<Game<Level>>,
    /// Whether any script could notice a powerup running out.
    reads_amounts: bool,
    /// Made when a phrase first names a trigger.
    triggers: Option<(Catalogue, HashMap<String, TriggerId>)>,
}

impl World for RtsWorld {
    type Host = Level;

    const DIALECT: &'static str = "rts";
    const TICKS_PER_SECOND: u32 = 35;

    fn phrases(table: &mut Phrases<Self>) {
        phrases::all(table);
    }

    fn new(stage: &Stage) -> Outcome<Self> {
        let mut level =
            Level::new(&stage.unit, if stage.players > 1 { Mode::Coop } else { Mode::Single });
        (1..=stage.players).try_for_each(|number| level.join(number))?;
        let reads_amounts = reads_amounts(&stage.unit);
        Ok(Self { stage: stage.clone(), level, game: None, reads_amounts, triggers: None })
    }

    fn begin(&mut self) -> Outcome {
        self.level.place_things();
        self.game = Some(self.stage.launch(host::linker(), &mut self.level)?);
        self.level.announce();
        self.change(|_| Ok(()))
    }

    fn tick(&mut self, _now: u64) -> Outcome<Flow> {
        // In a game for one, a menu stops the whole world.
        if self.level.menu_is_open() && self.level.mode == Mode::Single {
            // No finger is still on the key when the answer comes.
            self.change(|level| {
                level.release_keys(u64::MAX);
                Ok(())
            })?;
            return Ok(Flow::Idle);
        }
        self.change(|level| {
            level.players_think();
            Ok(())
        })?;
        self.call(|cx| {
            cx.call(rts::Tick {});
            host::follow_paths(cx);
        });
        self.change(|level| {
            level.end_tic();
            Ok(())
        })?;
        let triggers_wait =
            self.level.menu_is_open() || self.game.as_ref().is_none_or(Game::is_idle);
        let amounts_run_out = self.reads_amounts && self.level.has_powerups();
        Ok(match self.level.exit_in {
            Some(..=0) => Flow::Ended,
            None if triggers_wait
                && !amounts_run_out
                && !self.level.has_key_to_release()
                && !self.level.has_movers() =>
            {
                Flow::Idle
            }
            _ => Flow::Busy,
        })
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        names::check(self, naming)
    }

    fn held_by(&self) -> Option<&'static str> {
        self.level.menu_is_open().then_some("a menu waits for an answer")
    }

    fn running(&mut self) -> Option<(&mut Game<Level>, &mut Level)> {
        Some((self.game.as_mut()?, &mut self.level))
    }

    fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.stage.unit = numbers.new.clone();
        self.reads_amounts = reads_amounts(numbers.new);
        self.triggers = None;
        self.level.renumber(numbers);
    }
}

fn reads_amounts(unit: &Unit) -> bool {
    unit.imports().any(|port| port.name() == "player_amount")
}

impl RtsWorld {
    /// Changes the level, and tells the scripts if they have started.
    fn change(&mut self, change: impl FnOnce(&mut Level) -> Outcome) -> Outcome {
        change(&mut self.level)?;
        self.call(host::pass_on_notices);
        Ok(())
    }

    /// The trigger of this unit with a key or a name.
    fn trigger(&mut self, wanted: &str) -> Outcome<TriggerId> {
        let unit = &self.stage.unit;
        let (catalogue, ids) = self.triggers.get_or_insert_with(|| {
            // All maps are compiled together, and a name may come again on each.
            let maps = [format!("{}/", unit.name()), "ALL/".to_owned()];
            let own =
                || unit.triggers().filter(|it| maps.iter().any(|map| it.key.starts_with(map)));
            let names = own().map(|it| (it.key.to_string(), it.name.to_string()));
            (
                Catalogue::of_triggers(names.collect()),
                own().map(|it| (it.key.to_string(), it.id)).collect(),
            )
        });
        Ok(ids[catalogue.trigger(wanted)?])
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut Context<'_, Level>) -> T) -> Option<T> {
        self.game.as_mut().map(|game| call(&mut game.with(&mut self.level)))
    }
}

/// The form in which the engine compares most names: without case, underscores or spaces.
fn loose(name: impl trigc_diagnostics::Spelling) -> Vec<u8> {
    trigc_diagnostics::bytes_of(&name)
        .iter()
        .filter(|byte| !matches!(byte, b'_' | b' '))
        .map(u8::to_ascii_uppercase)
        .collect()
}
