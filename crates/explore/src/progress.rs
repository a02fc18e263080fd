//! What the statements that the VM has run say about the level's state.

use trigc_check::Site;
use trigc_ir::level::{Control, Effect, Level, Start, Subject};
use trigc_ir::{IdVec, StepId, TriggerId};

#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub triggers: IdVec<TriggerId, State>,
    /// The step that has taken the player's input, while it is taken.
    pub lock: Option<Site>,
    /// The first few runs of each trigger, with their ticks.
    pub firings: Vec<(u64, TriggerId)>,
    /// How many different steps have run.
    pub novelty: usize,
    /// The tick in which a step last ran for the first time.
    pub last_novelty: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub is_enabled: bool,
    pub is_destroyed: bool,
    pub is_attached: bool,
    pub runs: u32,
    pub last: Option<StepId>,
    pub executed: IdVec<StepId, bool>,
}

/// A trigger that repeats has said what it has to say by then.
const MOST_FIRINGS: u32 = 16;

impl Progress {
    pub(crate) fn new(level: &Level) -> Self {
        let state = |trigger: &trigc_ir::Trigger| State {
            is_enabled: trigger.behaviour.start == Start::On,
            is_destroyed: false,
            is_attached: false,
            runs: 0,
            last: None,
            executed: trigger.behaviour.steps.ids().map(|_| false).collect(),
        };
        Self {
            triggers: level.triggers.values().iter().map(state).collect(),
            lock: None,
            firings: Vec::new(),
            novelty: 0,
            last_novelty: 0,
        }
    }

    pub(crate) fn note(&mut self, level: &Level, tick: u64, id: TriggerId, step: StepId) {
        let state = &mut self.triggers[id];
        if state.last.replace(step).is_none_or(|last| step <= last) {
            state.runs += 1;
            self.firings.extend((state.runs <= MOST_FIRINGS).then_some((tick, id)));
        }
        if !std::mem::replace(&mut state.executed[step], true) {
            (self.novelty, self.last_novelty) = (self.novelty + 1, tick);
        }
        for effect in &level.triggers[id].behaviour.steps[step].effects {
            match effect {
                Effect::Switch(control, target) => {
                    level
                        .members(target)
                        .iter()
                        .for_each(|&it| self.triggers[it].undergo(*control));
                }
                Effect::LockInput => self.lock = Some(Site { subject: id.into(), step }),
                Effect::UnlockInput => self.lock = None,
                _ => {}
            }
        }
    }

    pub(crate) fn has_executed(&self, site: Site) -> bool {
        matches!(site.subject, Subject::Trigger(id) if self.triggers[id].executed[site.step])
    }

    /// Where a run of the trigger may still go on from.
    pub(crate) fn under_way(&self, level: &Level, id: TriggerId) -> Option<Site> {
        let step = self.triggers[id].last?;
        level.triggers[id]
            .behaviour
            .successors(step)
            .next()
            .map(|_| Site { subject: id.into(), step })
    }
}

impl State {
    fn undergo(&mut self, control: Control) {
        match control {
            Control::Enable | Control::Disable => self.is_enabled = control == Control::Enable,
            Control::Attach => self.is_attached = true,
            Control::Destroy => self.is_destroyed = true,
            Control::Force | Control::Detach => {}
        }
    }
}
