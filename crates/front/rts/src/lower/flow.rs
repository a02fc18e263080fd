//! Where a script's turn may end, and so where it has to be able to go on.

use rustc_hash::FxHashMap;

use crate::name;
use crate::syntax::{Script, ScriptTag, Statement};
use crate::target::Target;
use crate::vocabulary::Op;

pub(super) struct Flow<'a> {
    script: &'a Script<'a>,
    target: Target,
    /// The state that each label names.
    labels: FxHashMap<Vec<u8>, usize>,
    /// The states at which a turn can start, other than by a new pass, in order.
    pub resumed: Vec<usize>,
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
    pub(super) fn new(script: &'a Script<'a>, target: Target) -> Self {
        let mut flow = Self { script, target, labels: FxHashMap::default(), resumed: Vec::new() };
        // Backwards, so that the first of two equal labels wins.
        for (index, state) in script.states.iter().enumerate().rev() {
            let Some(label) = state.label.and_then(|label| script.steps[label].name(0)) else {
                continue;
            };
            flow.labels.insert(name::loose(label), index);
        }
        flow.resumed = flow.resumable_states();
        flow
    }

    /// A pause in dead code gives no way in, so what follows it stays unreachable in the IR.
    fn resumable_states(&self) -> Vec<usize> {
        let states = &self.script.states;
        let (mut seen, mut pending, mut resumed) = (vec![false; states.len()], vec![0], Vec::new());
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut seen[index], true) {
                continue;
            }
            let (jumps, falls_through) = self
                .script
                .action(&states[index])
                .map_or((Vec::new(), true), |it| self.ways_from(it));
            resumed.extend(&jumps);
            pending.extend(jumps);
            if let Some(next) = states.get(index + 1).filter(|_| falls_through) {
                resumed.extend(
                    (next.delay > 0 || self.stop_before(index + 1) != Stop::Never)
                        .then_some(index + 1),
                );
                pending.push(index + 1);
            }
        }
        resumed.sort_unstable();
        resumed.dedup();
        resumed
    }

    /// The states that an action may jump to, and whether it may also not jump.
    fn ways_from(&self, action: &Statement) -> (Vec<usize>, bool) {
        match (action.op(), action.float(1)) {
            _ if !action.is_valid() => (Vec::new(), true),
            (Op::Jump, Some(chance)) if chance > 0.0 => {
                let target = self.target(action, 0);
                (Vec::from_iter(target), target.is_none() || chance < 1.0)
            }
            (Op::JumpOn, _) => {
                let labels = (1..action.args.len()).filter_map(|index| self.target(action, index));
                (labels.chain((action.args.len() > 2).then_some(0)).collect(), true)
            }
            _ => (Vec::new(), true),
        }
    }

    /// The number, from 1, under which the body goes on at `state`.
    pub(super) fn place_of(&self, state: usize) -> usize {
        self.resumed.partition_point(|&resumed| resumed < state) + 1
    }

    /// A jump to a label that does not exist, at which the engine would quit, is not taken.
    pub(super) fn target(&self, jump: &Statement, index: usize) -> Option<usize> {
        self.labels.get(&name::loose(jump.name(index)?)).copied()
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
