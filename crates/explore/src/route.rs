//! A way of playing: a setting, and moves at their times.

use trigc_scenario::{Move, Setting};

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub setting: Setting,
    /// What earlier levels have left behind.
    pub inherited: Vec<Move>,
    /// Each with the tick that it starts just before, in order.
    pub moves: Vec<(u64, Move)>,
    /// How many ticks are played.
    pub length: u64,
}

impl Route {
    pub(crate) fn new(setting: Setting) -> Self {
        Self { setting, inherited: Vec::new(), moves: Vec::new(), length: 0 }
    }

    /// The same moves in another setting, where things may take longer.
    pub(crate) fn with(&self, setting: &Setting) -> Self {
        Self { setting: setting.clone(), length: self.length * 2, ..self.clone() }
    }

    pub(crate) fn setup(&self) -> impl Iterator<Item = &String> {
        let inherited = self.inherited.iter().flat_map(|it| &it.phrases).map(|it| &it.0);
        self.setting.phrases.iter().chain(inherited)
    }

    /// What has been played before this tick.
    pub(crate) fn until(&self, tick: u64) -> Self {
        let moves = self.moves.iter().filter(|it| it.0 < tick).cloned().collect();
        Self {
            moves,
            length: tick,
            setting: self.setting.clone(),
            inherited: self.inherited.clone(),
        }
    }
}
