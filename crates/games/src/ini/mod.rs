//! A stand-in game for Tiberian Sun and Red Alert 2 maps. It has no terrain, pathfinding or combat:
//! an object stays where it is until a scenario or its team's script moves it, and zones are what a
//! scenario declares.

mod checks;
mod field;
mod ground;
mod happenings;
mod holes;
mod host;
mod lookup;
mod moves;
mod names;
mod phrases;
mod scripts;
mod teams;

use trigc_runtime::hosts::ini as ports;
use trigc_runtime::{Context, Game};

use field::{Field, Verdict};
use trigc_scenario::{Flow, Naming, Outcome, Phrases, Renumbering, Stage, World};

/// Red Alert 2's houses look at the world only this often.
const SLOWEST_PASS: u32 = 8;

pub(super) struct IniWorld {
    stage: Stage,
    field: Field,
    game: Option<Game<Field>>,
    /// What the setup gave the variables, kept until there is a game to tell.
    starting_variables: Vec<ports::SetVariable>,
}

type Battle<'a> = Context<'a, Field>;

impl World for IniWorld {
    type Host = Field;

    const DIALECT: &'static str = "ini";
    const TICKS_PER_SECOND: u32 = 15;

    fn phrases(table: &mut Phrases<Self>) {
        phrases::all(table);
        checks::all(table);
    }

    fn new(stage: &Stage) -> Outcome<Self> {
        let field = Field::load(&stage.unit, stage.players)?;
        Ok(Self { stage: stage.clone(), field, game: None, starting_variables: Vec::new() })
    }

    fn begin(&mut self) -> Outcome {
        self.field.place_objects(&self.stage.unit);
        self.game = Some(self.stage.launch(host::linker(), &mut self.field)?);
        let variables = std::mem::take(&mut self.starting_variables);
        let battle = &mut self.battle()?;
        variables.into_iter().for_each(|variable| battle.call(variable));
        happenings::attach_waiting_tags(battle);
        happenings::check_movement_zones(battle)
    }

    fn tick(&mut self, _now: u64) -> Outcome<Flow> {
        let game = self.game.as_mut().ok_or("the level has not begun")?;
        let battle = &mut game.with(&mut self.field);
        battle.call(ports::GeneralPass {});
        battle.host.fade_light();
        teams::recruit_all(battle);
        scripts::advance_all(battle);
        battle.call(ports::HousePass {});
        battle.call(ports::EndFrame {});
        let position = battle.host.player as i64;
        if battle.host.verdict == Some(Verdict::Won)
            && !battle.call(ports::VictoryIsHeld { position })
            || battle.host.verdict == Some(Verdict::Lost)
        {
            battle.host.has_ended = true;
        }
        self.field.quiet_frames = self.field.quiet_frames.saturating_add(1);
        Ok(match game.is_idle() {
            _ if self.field.has_ended => Flow::Ended,
            true if self.field.quiet_frames > SLOWEST_PASS + 1 => Flow::Idle,
            _ => Flow::Busy,
        })
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        names::check(self, naming)
    }

    fn running(&mut self) -> Option<(&mut Game<Field>, &mut Field)> {
        Some((self.game.as_mut()?, &mut self.field))
    }

    fn renumber(&mut self, numbers: Renumbering<'_>) {
        self.stage.unit = numbers.new.clone();
        self.field.team_types = teams::TeamType::load(numbers.new);
        self.field.ground.place_waypoints(numbers.new);
        self.field.teams.values_mut().for_each(|team| team.kind = numbers.symbol(team.kind));
        self.field.script_followers.iter_mut().for_each(|kind| *kind = numbers.symbol(*kind));
    }
}

impl IniWorld {
    fn battle(&mut self) -> Outcome<Battle<'_>> {
        Ok(self.game.as_mut().ok_or("the level has not begun")?.with(&mut self.field))
    }

    /// Does what needs a running game, now if there is one. Otherwise it is done as the game begins.
    fn once_begun(&mut self, work: impl FnOnce(&mut Battle) -> Outcome) -> Outcome {
        if self.game.is_some() { work(&mut self.battle()?) } else { Ok(()) }
    }
}
