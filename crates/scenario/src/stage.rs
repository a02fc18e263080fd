//! What the player hands to a world: the unit, the settings, the clock and the recorder.

use std::any::Any;
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use trigc_diagnostics::{Span, quote, suggest};
use trigc_runtime::{Entity, Linker, PortKind, Program, Type, Unit};

use crate::recorder::{Counts, Executed, Following, Recorder};
use crate::resume::RELOAD;
use crate::trace::{Action, Occurrence, Remark};
use crate::{ActionParameter, Catalogue, Game, Lexicon, Outcome, Probes, Refusal, Saving, Takes};

/// How many units a message offers.
const LISTED_UNITS: usize = 8;

/// One run of one unit. A clone shares the clock and the recorder, so a world may keep one.
#[derive(Clone, Debug)]
pub struct Stage {
    pub game: Game,
    pub(crate) program: Program,
    pub unit: Unit,
    /// `None` leaves the number to the world.
    pub chosen_players: Option<u32>,
    /// The chosen number, or 1.
    pub players: u32,
    pub seed: u64,
    /// The triggers for [`World::start`](crate::World::start).
    pub starts: Vec<String>,
    /// Whether the run keeps its trace even if no expectation needs it.
    pub keeps_trace: bool,
    pub saving: Saving,
    pub lexicon: Rc<Lexicon>,
    recorder: Rc<RefCell<Recorder>>,
    /// The world's linker, which a restored game is bound with again.
    pub(crate) linker: Rc<RefCell<Option<Rc<dyn Any>>>>,
}

/// The state that a world's host functions work on, as far as the trace needs it.
pub trait Host: 'static {
    /// What traces and expectations call an entity; with `None` they use its number.
    fn name(&self, _entity: Entity) -> Option<String> {
        None
    }

    /// Changes an action on its way into the trace, or drops it by answering `false`.
    fn amend(&self, _action: &mut Action) -> bool {
        true
    }
}

impl Stage {
    pub const PLAYERS: RangeInclusive<u32> = 1..=64;

    /// The unit with this name, or else the program's first.
    ///
    /// The fallback stands in only if it has scripts and the name is no slip for another unit's:
    /// a test of the wrong unit could pass.
    pub fn pick_unit(program: &Program, name: Option<&str>) -> Outcome<Unit> {
        let Some(name) = name else {
            return program.units().next().ok_or("these scripts define nothing to play".into());
        };
        if let Some(unit) = program.unit(name).filter(|it| it.name().eq_ignore_ascii_case(name)) {
            return Ok(unit);
        }
        let names: Vec<_> = program.units().map(|unit| unit.name().into_owned()).collect();
        let same_file = || names.iter().find(|it| stem(it).eq_ignore_ascii_case(stem(name)));
        let near = suggest::nearest(name, &names).or_else(same_file);
        match program.unit(name) {
            Some(fallback) if near.is_none() && has_scripts(&fallback) => Ok(fallback),
            _ if near.is_some() => Err(Refusal::unknown_but_near("unit", name, near)),
            _ => {
                let known: Vec<_> = names.iter().take(LISTED_UNITS).map(quote).collect();
                let more = if names.len() > LISTED_UNITS { " and more" } else { "" };
                let (name, known) = (quote(name), known.join(", "));
                Err(format!("there is no unit {name}; the units are {known}{more}").into())
            }
        }
    }

    /// A stage with the default settings, for one of the program's units.
    pub fn new(game: Game, program: &Program, unit: Unit) -> Self {
        Self {
            game,
            program: program.clone(),
            unit,
            chosen_players: None,
            players: 1,
            seed: 0,
            starts: Vec::new(),
            keeps_trace: false,
            saving: Saving::Never,
            lexicon: Rc::default(),
            recorder: Rc::default(),
            linker: Rc::default(),
        }
    }

    pub fn choose_players(&mut self, count: u32) {
        (self.players, self.chosen_players) = (count, Some(count));
    }

    /// Starts the unit with every action recorded. One that `linker` does not define is only recorded.
    pub fn launch<H: Host>(
        &self,
        mut linker: Linker<H>,
        host: &mut H,
    ) -> Outcome<trigc_runtime::Game<H>> {
        let recorder = self.recorder.clone();
        linker.ignore_other_actions();
        linker.observe(move |host, call| Recorder::observe(&recorder, host, call));
        let game = linker.start(&self.unit, host, self.seed);
        *self.linker.borrow_mut() = Some(Rc::new(linker));
        game.map_err(|error| Refusal(error.to_string()))
    }

    /// The tick that is running, or that the current event comes just before.
    pub fn now(&self) -> u64 {
        self.recorder.borrow().now
    }

    /// The triggers and actions of the unit, and of the builds that will take over from it.
    pub fn catalogue<'a>(&self, reloads: impl Iterator<Item = &'a Program>) -> Catalogue {
        let later = reloads.filter_map(|program| program.unit(&self.unit.name()));
        let units: Vec<_> = std::iter::once(self.unit.clone()).chain(later).collect();
        let mut catalogue = Catalogue::new(units.clone());
        for port in units.iter().flat_map(Unit::imports).filter(|it| it.kind() == PortKind::Action)
        {
            let parameter = |it: trigc_runtime::Param| ActionParameter {
                name: it.name.into_owned(),
                takes: match it.ty {
                    Type::Int | Type::Ticks => Takes::Whole,
                    Type::Float => Takes::Fraction,
                    Type::Bool => Takes::Truth,
                    Type::Symbol => Takes::Name,
                    Type::Text => Takes::Text,
                    _ => Takes::Other,
                },
                is_context: it.is_context,
            };
            catalogue.add_action(&port.name(), port.params().map(parameter));
        }
        let parameter = |name: &str| ActionParameter {
            name: name.into(),
            takes: Takes::Other,
            is_context: false,
        };
        catalogue.add_action(RELOAD.0, RELOAD.1.into_iter().map(parameter));
        catalogue
    }

    /// Chooses what the run makes of an observed build's probes.
    pub fn listen_to(&self, probes: Probes) {
        self.recorder.borrow_mut().probes = probes;
    }

    /// How often each statement of an observed build has run.
    pub fn take_counts(&self) -> Counts {
        self.recorder.borrow_mut().take_counts()
    }

    /// From now on the run notes only its statements, and its actions if it is told to.
    pub(crate) fn follow_statements(&self, keeps_actions: bool) {
        self.recorder.borrow_mut().following =
            Some(Following { executed: Vec::new(), keeps_actions });
    }

    pub(crate) fn take_executed(&self) -> Vec<Executed> {
        let following = &mut self.recorder.borrow_mut().following;
        following.as_mut().map(|it| std::mem::take(&mut it.executed)).unwrap_or_default()
    }

    /// A function that notes a script error, which the game would log for the latest action.
    pub fn logger(&self) -> impl Fn(&str) + use<> {
        let recorder = self.recorder.clone();
        move |text| {
            let mut recorder = recorder.borrow_mut();
            if recorder.following.is_some() {
                return;
            }
            let cause = recorder.entries.iter().rev().find_map(|entry| match entry {
                Occurrence::Action(action) => Some((action.trigger.clone(), action.place.clone())),
                _ => None,
            });
            let (tick, (trigger, place)) = (recorder.now, cause.unwrap_or_default());
            let remark = Remark { tick, trigger, text: text.to_owned(), place };
            recorder.entries.push(Occurrence::Logged(remark));
        }
    }

    /// Forgets all that has happened, for a world that is about to be launched again.
    pub fn start_over(&self) -> Outcome {
        if self.recorder.borrow().is_set_up {
            return Err("this must come before the other lines that set up the world".into());
        }
        self.take_entries();
        self.take_counts();
        self.take_executed();
        Ok(())
    }

    pub(crate) fn note_setup(&self) {
        self.recorder.borrow_mut().is_set_up = true;
    }

    pub(crate) fn set_now(&self, now: u64) {
        self.recorder.borrow_mut().now = now;
    }

    pub(crate) fn set_reload(&self, line: Span) {
        self.recorder.borrow_mut().reload = Some(line);
    }

    pub(crate) fn record(&self, entry: Occurrence) {
        self.recorder.borrow_mut().entries.push(entry);
    }

    pub(crate) fn take_entries(&self) -> Vec<Occurrence> {
        std::mem::take(&mut self.recorder.borrow_mut().entries)
    }
}

/// A file's name without its folders and extensions.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

/// A fallback is compiled with other units, and the keys of its own triggers start with its name.
fn has_scripts(fallback: &Unit) -> bool {
    let name = fallback.name();
    let is_own = |key: &str| key.split_once('/').is_some_and(|it| it.0.eq_ignore_ascii_case(&name));
    fallback.triggers().any(|trigger| is_own(&trigger.key))
}
