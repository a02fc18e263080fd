//! What a stand-in game has to provide.

use std::fmt;

use trigc_diagnostics::{Diagnostic, Span, Spelling, bytes_of, quote, suggest};
use trigc_runtime::{Changes, Fault, Program};

use crate::phrase::{Cue, Form};
use crate::rules::REFUSED_PHRASE;
use crate::{Clock, Host, Moves, Naming, Phrases, Renumbering, Stage, Verdict, resume};

/// A headless game for one dialect.
///
/// The player calls [`new`](Self::new), the scenario's setup phrases and [`begin`](Self::begin).
/// Then, for each tick from 0: that tick's events, [`tick`](Self::tick), and that tick's checks.
pub trait World: Moves + Sized + 'static {
    /// What the game's own functions work on.
    type Host: Host;

    /// The name that `--dialect` takes.
    const DIALECT: &'static str;
    const TICKS_PER_SECOND: u32;

    fn phrases(table: &mut Phrases<Self>);

    /// The default world: players alive at 0,0,0 and standing still, at middle skill.
    fn new(stage: &Stage) -> Outcome<Self>;

    /// Starts the stage's unit, with [`Stage::launch`].
    fn begin(&mut self) -> Outcome;

    /// Starts one trigger at tick 0, whatever would usually start it. `key` is as the user typed it.
    fn start(&mut self, _key: &str) -> Outcome {
        Err(format!("{} triggers cannot be started by key; use a scenario", Self::DIALECT).into())
    }

    fn tick(&mut self, now: u64) -> Outcome<Flow>;

    /// Refuses a name that exists nowhere, which would let an expectation pass and prove nothing.
    /// It is asked of each word in a phrase's holes, and when the run is over, of each argument of
    /// an action that was expected not to happen. [`Stage::lexicon`] has the names of the scripts.
    fn check_name(&self, naming: Naming<'_>) -> Outcome;

    /// What keeps every script from running until the scenario sees to it, such as an open menu.
    fn held_by(&self) -> Option<&'static str> {
        None
    }

    /// The scripts and their host, once they have been launched.
    fn running(&mut self) -> Option<(&mut trigc_runtime::Game<Self::Host>, &mut Self::Host)>;

    /// Another build is about to take over: changes every unit, symbol and trigger id that the
    /// world holds into that build's.
    fn renumber(&mut self, numbers: Renumbering<'_>);
}

/// How the level stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Busy,
    /// Nothing more can happen until a scenario's event does.
    Idle,
    /// The level is over.
    Ended,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

/// Why a world cannot do what it was asked, in an author's words: "there is no player 3".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl Refusal {
    /// As a finding about the scenario's words at `span`.
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::new(REFUSED_PHRASE, span, self.0)
    }

    /// There is no `noun` called `name`; offers the nearest of `known`.
    pub fn unknown<T: Spelling>(
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = T>,
    ) -> Self {
        let typed = if T::IS_TEXT { name.as_bytes().into() } else { bytes_of(name) };
        Self::unknown_but_near(noun, name, suggest::nearest(typed, known))
    }

    pub(crate) fn unknown_but_near(noun: &str, name: &str, near: Option<impl Spelling>) -> Self {
        let hint = near.map(|near| format!("; did you mean {}?", quote(near)));
        Self(format!("there is no {noun} {}{}", quote(name), hint.unwrap_or_default()))
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// A [`World`] with its type erased, so that the player is compiled once.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub dialect: &'static str,
    pub clock: Clock,
    pub(crate) forms: fn() -> Vec<Form>,
    pub(crate) open: fn(&Stage) -> Outcome<Box<dyn Playing>>,
}

impl Game {
    pub const fn of<W: World>() -> Self {
        Self {
            dialect: W::DIALECT,
            clock: Clock { ticks_per_second: W::TICKS_PER_SECOND },
            forms: || Phrases::new(W::phrases).forms,
            open: |stage| Ok(Box::new((W::new(stage)?, Phrases::new(W::phrases)))),
        }
    }
}

pub(crate) trait Playing {
    fn perform(&mut self, cue: &Cue) -> Outcome<Option<Verdict>>;
    fn begin(&mut self) -> Outcome;
    fn start(&mut self, key: &str) -> Outcome;
    fn tick(&mut self, now: u64) -> Outcome<Flow>;
    fn check_name(&self, naming: Naming<'_>) -> Outcome;
    fn held_by(&self) -> Option<&'static str>;
    fn faults(&mut self) -> Vec<Fault>;
    fn moves(&mut self) -> &mut dyn Moves;
    fn save(&mut self) -> Outcome<Vec<u8>>;
    fn restore(&mut self, stage: &Stage, program: &Program, saved: &[u8]) -> Outcome<Changes>;
    fn reload(&mut self, stage: &Stage, program: &Program) -> Outcome<Changes>;
}

impl<W: World> Playing for (W, Phrases<W>) {
    fn perform(&mut self, cue: &Cue) -> Outcome<Option<Verdict>> {
        self.1.namings(cue).try_for_each(|naming| self.0.check_name(naming))?;
        self.1.perform(&mut self.0, cue, Game::of::<W>().clock)
    }

    fn begin(&mut self) -> Outcome {
        self.0.begin()
    }

    fn start(&mut self, key: &str) -> Outcome {
        self.0.start(key)
    }

    fn tick(&mut self, now: u64) -> Outcome<Flow> {
        self.0.tick(now)
    }

    fn check_name(&self, naming: Naming<'_>) -> Outcome {
        self.0.check_name(naming)
    }

    fn held_by(&self) -> Option<&'static str> {
        self.0.held_by()
    }

    fn faults(&mut self) -> Vec<Fault> {
        self.0.running().map(|(game, _)| game.faults().collect()).unwrap_or_default()
    }

    fn moves(&mut self) -> &mut dyn Moves {
        &mut self.0
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        resume::save(&mut self.0)
    }

    fn restore(&mut self, stage: &Stage, program: &Program, saved: &[u8]) -> Outcome<Changes> {
        resume::restore(&mut self.0, stage, program, saved)
    }

    fn reload(&mut self, stage: &Stage, program: &Program) -> Outcome<Changes> {
        resume::reload(&mut self.0, stage, program)
    }
}
