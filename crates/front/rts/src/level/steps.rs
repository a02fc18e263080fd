//! A script's steps, with where each leads and what it does to other scripts.

use rustc_hash::FxHashMap;
use trigc_ir::level::{Control, Effect, Next, Outcome, Step, Use};
use trigc_ir::{Id, IdVec, StepId, Wording};

use super::groups::Address;
use super::{Describer, cases};
use crate::analysis::ddf::LineAction;
use crate::name;
use crate::rules::UNREACHABLE;
use crate::syntax::{Script, ScriptTag, Statement, Value};
use crate::vocabulary::Op;

impl Describer<'_> {
    /// Also the wording for steps that nothing leads to, unless another mistake may be the cause.
    pub(super) fn steps(
        &mut self,
        script: &Script,
        only_scripts_wake_it: bool,
    ) -> (IdVec<StepId, Step>, Option<Wording>) {
        // A path leads on whatever the steps do, so it comes before any jump or sleep.
        let mut steps: IdVec<_, _> =
            script.facts_of(Op::Path).map(|path| Step::new(self.says(script, path))).collect();
        let first = StepId::from_index(steps.len());
        let guesses = script.guesses.iter().map(|it| (it, false));
        let mut lines: Vec<_> = script.steps.iter().map(|it| (it, true)).chain(guesses).collect();
        lines.sort_by_key(|(line, _)| line.span);

        let mut is_sound = !script.is_damaged;
        let mut labels = FxHashMap::default();
        // Backwards, so that the first of two equal labels wins.
        for (index, (line, _)) in lines.iter().enumerate().rev().filter(|it| it.1.1) {
            if let (Op::Label, Some(label)) = (line.op(), line.name(0)) {
                let id = StepId::from_index(first.index() + index);
                is_sound &= labels.insert(name::loose(label), id).is_none();
            }
        }
        for (index, &(line, is_known)) in lines.iter().enumerate() {
            let mut step = self.step(script, line);
            let mut target = |argument| {
                let found = line.name(argument).and_then(|it| labels.get(&name::loose(it)));
                is_sound &= found.is_some();
                found.copied()
            };
            let next = StepId::from_index(steps.len() + 1);
            match line.op() {
                // A misspelt line does not run, but what it was meant to enable is not reported too.
                _ if !is_known => step.says = Use::as_written(line.span),
                Op::Jump => match (target(0), line.float(1)) {
                    (Some(to), Some(1.0..)) => step.next = Next::Jump(to),
                    (Some(to), Some(chance)) if chance > 0.0 => step.next = Next::Branch(to),
                    _ => {}
                },
                Op::JumpOn => {
                    let picked = (1..line.args.len()).map(|option| target(option).unwrap_or(next));
                    let cancelled = (line.args.len() > 2).then_some(first);
                    step.next = Next::Choose(picked.chain(cancelled).chain([next]).collect());
                }
                Op::Sleep if index + 1 == lines.len() && !script.repeats() => {}
                Op::Sleep if only_scripts_wake_it => step.next = Next::Sleep,
                Op::Sleep | Op::Menu => step.next = Next::Wait,
                _ => {}
            }
            steps.push(step);
        }
        let unreachable = is_sound.then(|| {
            Wording::new(UNREACHABLE, "nothing leads to this line")
                .label("the `JUMP` above it is always taken")
                .help("remove it, jump to it, or give that `JUMP` a chance such as `50%`")
        });
        (steps, unreachable)
    }

    fn step(&mut self, script: &Script, line: &Statement) -> Step {
        let mut step = Step::new(self.says(script, line));
        for arg in &line.args {
            if let Value::When(when) = arg.value {
                step.cases = cases(when);
            }
        }
        if let (Op::ActivateLine, Some(line_type), Some(tag @ 1..)) =
            (line.op(), line.int(0), line.int(1))
        {
            let control = match self.setting.ddf.line_action(line_type) {
                LineAction::Enables(_) | LineAction::Unknown => Control::Enable,
                LineAction::Disables => Control::Disable,
                LineAction::Exits => {
                    return Step { effects: vec![Effect::End(Outcome::Win)], ..step };
                }
                _ => return step,
            };
            let group = self.addressed(script.map, Address::tag(&ScriptTag::Number(tag)));
            step.effects.extend(group.and_then(|it| Some(Effect::Switch(control, it.subject()?))));
        }
        step
    }
}
