//! Where a script's turn may end, and so where it has to be able to go on.

use trigc_ir::level::{Behaviour, Next, Step};
use trigc_ir::{Scheduling, StepId, TermKind};

use super::Input;
use crate::name;
use crate::syntax::{Script, ScriptTag, Statement};
use crate::target::Target;
use crate::vocabulary::Op;

pub(super) struct Flow<'a> {
    script: &'a Script<'a>,
    target: Target,
    behaviour: &'a Behaviour,
    /// The level's step for the action of each state.
    actions: Vec<Option<StepId>>,
    /// The states at which a turn can start, other than by a new pass, in order.
    pub resumed: Vec<usize>,
    /// The tics from one pass to the next, if it is steady as `steady.prelude` says.
    pub period: Option<i64>,
}

/// Whether an action ends the turn, leaving aside any wait after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Never,
    Always,
    IfMenu,
    IfDisabled,
    UnlessConditionsHold,
}

impl<'a> Flow<'a> {
    pub(super) fn new(script: &'a Script<'a>, behaviour: &'a Behaviour, input: &Input) -> Self {
        let mut steps = behaviour.steps.iter();
        let mut step_of = |line: &Statement| Some(steps.find(|it| it.1.says.span == line.span)?.0);
        let actions = script
            .states
            .iter()
            .map(|state| step_of(script.action(state).filter(|it| it.is_valid())?));
        let (target, actions) = (input.target, actions.collect());
        let mut flow =
            Self { script, target, behaviour, actions, resumed: Vec::new(), period: None };
        flow.resumed = flow.resumable_states();
        flow.period =
            flow.steady_period().filter(|_| input.scheduling != Scheduling::PollEverything);
        flow
    }

    fn steady_period(&self) -> Option<i64> {
        let Script { properties, states, .. } = self.script;
        let repeat = properties.repeat.filter(|repeat| repeat.passes.is_none())?;
        let mut actions = states.iter().filter_map(|state| self.script.action(state));
        let only_acts = actions.all(|it| it.command.is_for_the_game() && it.op() != Op::Menu);
        (properties.is_independent && only_acts && self.resumed.is_empty())
            .then_some(states.first()?.delay + i64::from(repeat.delay) + 1)
    }

    /// A pause in dead code gives no way in, so what follows it stays unreachable in the IR.
    fn resumable_states(&self) -> Vec<usize> {
        let (reachable, mut resumed) = (self.behaviour.reachable(), Vec::new());
        for (id, step) in self.behaviour.steps.iter().filter(|it| reachable[it.0]) {
            let jumps = match &step.next {
                Next::Jump(target) | Next::Branch(target) => std::slice::from_ref(target),
                Next::Choose(targets) => &targets[..targets.len() - 1],
                _ => &[],
            };
            resumed.extend(jumps.iter().filter_map(|&it| self.state_at(it)));
            let next = StepId(id.0 + 1);
            let entered = self.state_at(next).filter(|&state| Some(state) != self.state_at(id));
            let pauses = |&state: &usize| {
                self.script.states[state].delay > 0 || self.stop_before(state) != Stop::Never
            };
            resumed.extend(entered.filter(|_| !matches!(step.next, Next::Jump(_))).filter(pauses));
        }
        resumed.sort_unstable();
        resumed.dedup();
        resumed
    }

    /// The state that a step of the level is in, or comes before.
    pub(super) fn state_at(&self, id: StepId) -> Option<usize> {
        let (Script { steps, states, .. }, step) =
            (self.script, self.behaviour.steps.values().get(id.0 as usize)?);
        let is_path = step.says.term.as_ref().is_some_and(|term| term.kind == TermKind::Fact);
        let state =
            states.partition_point(|it| !is_path && steps[it.steps.end - 1].span < step.says.span);
        (state < states.len()).then_some(state)
    }

    /// What a state does after its wait, unless that line has an error.
    pub(super) fn action(&self, state: usize) -> Option<&'a Step> {
        self.actions[state].map(|id| &self.behaviour.steps[id])
    }

    /// The number, from 1, under which the body goes on at `state`.
    pub(super) fn place_of(&self, state: usize) -> usize {
        self.resumed.partition_point(|&resumed| resumed < state) + 1
    }

    pub(super) fn stop_before(&self, state: usize) -> Stop {
        let before = self.script.action(&self.script.states[state - 1]);
        let Some(action) = before.filter(|action| action.is_valid()) else { return Stop::Never };
        match action.op() {
            Op::Sleep | Op::WaitUntilDead => Stop::Always,
            Op::Retrigger if self.target == Target::Rules => Stop::UnlessConditionsHold,
            Op::Menu => Stop::IfMenu,
            _ if self.may_disable_itself(action) => Stop::IfDisabled,
            _ => Stop::Never,
        }
    }

    fn may_disable_itself(&self, action: &Statement) -> bool {
        let properties = &self.script.properties;
        let tag = properties.tag.as_ref().map(|tag| &tag.value);
        match (action.op(), &properties.name, action.name(0)) {
            (Op::DisableScript, Some(own), Some(name)) => name::same(&own.value, name),
            (Op::DisableTagged, ..) => {
                action.tag() == tag || action.tag() == Some(&ScriptTag::Number(0))
            }
            // Some line types disable the scripts with the line's tag.
            (Op::ActivateLine, ..) => tag == action.int(1).map(ScriptTag::Number).as_ref(),
            _ => false,
        }
    }
}
