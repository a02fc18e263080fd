//! What a world tells a search: which moves can cause an event, and how the level stands.

use trigc_diagnostics::Sources;
use trigc_ir::level::{Level, Need, Outcome, Subject};
use trigc_ir::{ItemId, TriggerId};

/// Something that a player or the game could do, in a scenario's words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    /// What a person would call it: `destroy the 7 objects tagged "Air defence"`.
    pub words: String,
    /// Each phrase, and how many ticks then pass before the next. With none, the move is to wait.
    pub phrases: Vec<(String, u64)>,
    /// Whether it takes the staff, as loading a mob does. It may cover a trigger, and proves no goal.
    pub is_staged: bool,
    /// Whether it takes the player, who can do nothing while the input is locked.
    pub needs_input: bool,
}

impl Move {
    pub fn new(words: impl Into<String>, phrases: impl IntoIterator<Item = String>) -> Self {
        Self {
            words: words.into(),
            phrases: phrases.into_iter().map(|it| (it, 0)).collect(),
            is_staged: false,
            needs_input: true,
        }
    }

    #[must_use]
    pub fn staged(self) -> Self {
        Self { is_staged: true, ..self }
    }

    #[must_use]
    pub fn by_the_game(self) -> Self {
        Self { needs_input: false, ..self }
    }

    /// Lets this many ticks pass after its last phrase.
    #[must_use]
    pub fn pause(mut self, ticks: u64) -> Self {
        self.phrases.last_mut().into_iter().for_each(|last| last.1 += ticks);
        self
    }

    #[must_use]
    pub fn and(mut self, next: Self) -> Self {
        let gap = if self.words.is_empty() || next.words.is_empty() { "" } else { ", and " };
        self.words = format!("{}{gap}{}", self.words, next.words);
        self.phrases.extend(next.phrases);
        self.is_staged |= next.is_staged;
        self.needs_input |= next.needs_input;
        self
    }

    /// How long it takes.
    pub fn ticks(&self) -> u64 {
        self.phrases.iter().map(|it| it.1).sum()
    }

    pub fn is_waiting(&self) -> bool {
        self.phrases.is_empty()
    }

    /// Ways to do one of each list of choices, with every choice in at least one.
    pub fn combine(choices: &[Vec<Self>]) -> Vec<Self> {
        if choices.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let nth = |n: usize| choices.iter().map(move |it| it[n.min(it.len() - 1)].clone());
        (0..choices.iter().map(Vec::len).max().unwrap_or(1))
            .map(|n| nth(n).fold(Self::default(), Self::and))
            .collect()
    }
}

/// One of the [cases](Level::cases) that a level is played in.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub case: usize,
    /// The scenario's setup lines.
    pub phrases: Vec<String>,
    /// `None` leaves the number to the world.
    pub players: Option<u32>,
}

/// The expectations that end a written scenario.
#[derive(Clone, Copy, Debug)]
pub struct Endings {
    pub won: &'static str,
    pub undecided: &'static str,
    /// `None` where scripts cannot lock the player's input.
    pub locked: Option<&'static str>,
}

/// None of these may change the world, or a route would not play the same without them.
pub trait Moves {
    /// `None` if this game is not one that is won.
    fn endings(&self) -> Option<Endings>;

    /// The settings that are worth playing, the usual one first.
    fn settings(&self, _level: &Level) -> Vec<Setting> {
        vec![Setting::default()]
    }

    /// Those in which there is nothing to win, but other triggers to cover.
    fn other_settings(&self, _level: &Level) -> Vec<Setting> {
        Vec::new()
    }

    /// Whether every trigger is looked at in every tick, which makes waiting dear.
    fn polls(&self) -> bool {
        true
    }

    /// Whether the real game may have fired a trigger by now, for reasons that the world cannot see.
    fn is_in_doubt(&self, _level: &Level, _trigger: TriggerId) -> bool {
        false
    }

    /// How many things the world moves by itself in each tick, which makes waiting dear too.
    fn crowd(&self) -> usize {
        0
    }

    /// Setup phrases that leave out the parts of the world that these triggers have no part in.
    fn focus(&self, _level: &Level, _triggers: &[TriggerId]) -> Vec<String> {
        Vec::new()
    }

    /// How the level has ended for the player, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The ways in which a behaviour's events and guard could be brought about now, the most
    /// natural first. What only scripts can do, such as setting a variable, is left to them. A wait
    /// ahead of the others says to give the game time to do it by itself.
    fn moves(&mut self, level: &Level, sources: &Sources, subject: Subject) -> Vec<Move>;

    /// Whose doing would bring what the moves for a trigger now lack, such as a house's first unit.
    fn prerequisites(&self, _level: &Level, _trigger: TriggerId) -> Vec<Subject> {
        Vec::new()
    }

    /// What keeps a trigger from firing, if it is about to.
    fn precaution(&self, _level: &Level, _trigger: TriggerId) -> Option<Move> {
        None
    }

    /// What might go otherwise than a behaviour's author had in mind.
    fn accidents(&mut self, _level: &Level, _subject: Subject) -> Vec<Move> {
        Vec::new()
    }

    /// The setup that gives a variable this value, if it can come from an earlier level.
    fn inheritance(&self, _level: &Level, _variable: ItemId, _value: i64) -> Option<Move> {
        None
    }

    /// `None` if the world cannot tell.
    fn value(&mut self, _level: &Level, _variable: ItemId) -> Option<i64> {
        None
    }

    /// Whether the game can give a trigger a fresh start, after it has run or been switched off.
    fn is_renewed(&self, _level: &Level, _trigger: TriggerId) -> bool {
        false
    }

    /// What a trigger needs from now on beyond what the level says, as when all that could have had
    /// its event is gone.
    fn lifeline(&mut self, _level: &Level, _trigger: TriggerId) -> Need {
        Need::Nothing
    }

    /// Whether an item is in play now; `None` if the world cannot tell.
    fn exists(&mut self, _level: &Level, _item: ItemId) -> Option<bool> {
        None
    }
}
