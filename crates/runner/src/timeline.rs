//! The rows of a run's timeline, and the sentence that closes it.

use trigc_diagnostics::printable;
use trigc_report::counted;
use trigc_scenario::trace::{Occurrence, Place};
use trigc_scenario::{Ending, Run, Stage};

use crate::{Narrator, ScenarioFile};

/// One thing that happened.
#[derive(Clone, Debug)]
pub struct TimelineRow {
    pub tick: u64,
    /// The key of the trigger that did it.
    pub trigger: Option<String>,
    pub who: String,
    pub words: String,
    pub place: Option<Place>,
}

impl Narrator<'_> {
    /// What a timeline says of an occurrence in the run of `file`.
    pub fn rows(&mut self, occurrence: &Occurrence, file: &ScenarioFile) -> Vec<TimelineRow> {
        let (tick, trigger, sentences, place) = match occurrence {
            Occurrence::Action(it) => {
                (it.tick, it.trigger.as_deref(), Vec::from_iter(self.action(it)), it.place.as_ref())
            }
            Occurrence::Statement(it) => {
                (it.tick, Some(&*it.trigger), self.statement(it), Some(&it.place))
            }
            Occurrence::Logged(it) => {
                let words = format!("script error: {}", it.text);
                (it.tick, it.trigger.as_deref(), vec![words], it.place.as_ref())
            }
            &Occurrence::Event { tick, span } => {
                self.follow(span);
                let ((words, place), who) = (file.event(span), "(scenario)".to_owned());
                return vec![TimelineRow { tick, trigger: None, who, words, place: Some(place) }];
            }
            _ => return Vec::new(),
        };
        let row = |words| TimelineRow {
            tick,
            trigger: trigger.map(str::to_owned),
            who: self.label(trigger).to_owned(),
            words,
            place: place.cloned(),
        };
        sentences.into_iter().map(row).collect()
    }
}

/// "MAP01: 3 actions in 70 ticks (0:02.00), and then the level ended."
pub fn describe_ending(stage: &Stage, run: &Run, actions: usize) -> String {
    let reason = match run.ending {
        Ending::TickLimit => "the tick limit was reached",
        Ending::LevelEnded => "the level ended",
        Ending::NothingLeft => "nothing more could happen",
        Ending::Abandoned => "the scenario could not go on",
    };
    let hold = run.held_by.map(|cause| format!(", while {cause}")).unwrap_or_default();
    let (actions, ticks) = (counted(actions, "action"), counted(run.ticks as usize, "tick"));
    let (unit, time) = (stage.unit.name(), stage.game.clock.stopwatch(run.ticks));
    format!("{}: {actions} in {ticks} ({time}), and then {reason}{hold}.", printable(&unit))
}
