//! States a level as a network of facts.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::level::{
    Behaviour, Cases, Clause, Control, Effect, ItemKind, Level, Need, Next, Start, Subject,
};
use trigc_ir::{ItemId, StepId, TriggerId};

use super::network::{Fact, Network};
use super::{Activity, Facts, Premises};

/// A variable that gets more different values than this may have any, which keeps the network linear.
const MOST_VALUES: usize = 32;

pub(super) fn build(level: &Level, premises: &Premises) -> (Facts, Network) {
    let mut network = Network::default();
    let [always, never, anything] =
        [Cases::ALL, Cases::NONE, Cases::NONE].map(|it| network.fact(it));
    let mut builder = Builder {
        level,
        premises,
        network,
        facts: Facts::default(),
        always,
        never,
        anything,
        switches: FxHashMap::default(),
        spent: premises.spent.iter().copied().collect(),
    };
    builder.declare_items();
    builder.declare_behaviours();
    builder.connect_items();
    level.behaviours().for_each(|(subject, behaviour)| builder.connect(subject, behaviour));
    (builder.facts, builder.network)
}

struct Builder<'a> {
    level: &'a Level,
    premises: &'a Premises,
    network: Network,
    facts: Facts,
    always: Fact,
    never: Fact,
    /// A step that is not understood has run.
    anything: Fact,
    /// A group gets one fact for each control, however many steps aim at it.
    switches: FxHashMap<(Control, Subject), Fact>,
    spent: FxHashSet<TriggerId>,
}

impl Builder<'_> {
    /// A fact that only rules, or a step that is not understood, make possible.
    fn open_fact(&mut self) -> Fact {
        let fact = self.network.fact(Cases::NONE);
        self.network.imply(self.anything, fact);
        fact
    }

    fn declare_items(&mut self) {
        let now: FxHashMap<_, _> = self.premises.values.iter().copied().collect();
        let existing: FxHashMap<_, _> = self.premises.existing.iter().copied().collect();
        for (id, item) in self.level.items.iter() {
            let is_there = existing.get(&id).copied().unwrap_or(item.exists == Need::Nothing);
            let exists = (!is_there).then(|| self.open_fact());
            self.facts.exists.push(exists);
            // One that comes from an earlier level may start as anything, but in play it is known.
            if let ItemKind::Variable(initial) = item.kind
                && let Some(first) = now.get(&id).copied().or(initial.map(Some))
            {
                let values = vec![(None, self.open_fact()), (first, self.always)];
                self.facts.values.insert(id, values);
            }
        }
        let effects = self.level.behaviours().flat_map(|(_, behaviour)| behaviour.effects());
        for (_, effect) in effects {
            if let Effect::Write(variable, value) = effect
                && let Some(values) = self.facts.values.get_mut(&variable)
                && values.len() < MOST_VALUES
                && values.iter().all(|known| known.0 != value)
            {
                values.push((value, self.network.fact(Cases::NONE)));
            }
        }
    }

    fn declare_behaviours(&mut self) {
        let mut disabled: FxHashSet<_> = self.premises.disabled.iter().copied().collect();
        disabled.extend(disabled_at_once(self.level));
        for (subject, behaviour) in self.level.behaviours() {
            let is_off = match (behaviour.start, subject) {
                (Start::On, Subject::Trigger(id)) => disabled.contains(&id),
                (start, _) => start == Start::Off,
            };
            let (woken, carried) = (self.open_fact(), self.open_fact());
            let enabled = if is_off { woken } else { self.always };
            if behaviour.start == Start::Standby {
                self.network.imply(self.always, woken);
            }
            let [runs, ran] = [(); 2].map(|()| self.network.fact(Cases::NONE));
            let steps = behaviour.steps.ids().map(|_| self.network.fact(Cases::NONE)).collect();
            let activity = Activity { woken, enabled, carried, runs, ran, steps };
            self.facts.behaviours.insert(subject, activity);
        }
        let of = |id: &TriggerId| &self.facts.behaviours[&Subject::Trigger(*id)];
        let given = (self.premises.enabled.iter().map(|id| of(id).woken))
            .chain(self.premises.ran.iter().map(|id| of(id).ran))
            .chain(
                self.premises
                    .reached
                    .iter()
                    .map(|it| self.facts.behaviours[&it.subject].steps[it.step]),
            );
        given.for_each(|fact| self.network.imply(self.always, fact));
    }

    fn connect_items(&mut self) {
        for (id, item) in self.level.items.iter() {
            if let Some(exists) = self.facts.exists[id].filter(|_| item.exists != Need::Nothing) {
                let cause = self.need(&item.exists);
                self.network.imply(cause, exists);
            }
        }
    }

    fn connect(&mut self, subject: Subject, behaviour: &Behaviour) {
        let Activity { woken, enabled, carried, runs, ran, .. } = self.facts.behaviours[&subject];
        let carrier = self.any_clause(&behaviour.carriers);
        self.network.imply(carrier, carried);
        let mut causes = vec![enabled, carried, self.any_clause(&behaviour.when)];
        causes.extend(behaviour.guard.iter().map(|clause| self.need(&clause.needs)));
        causes.push(self.cases(behaviour.cases));
        match subject {
            Subject::Item(id) => causes.push(self.need(&Need::Exists(id))),
            Subject::Trigger(id) if self.spent.contains(&id) => causes.push(self.never),
            Subject::Trigger(id) => {
                if let Some(need) = self.premises.needs.get(&id) {
                    let ways = vec![self.need(need), self.anything];
                    causes.push(self.any(ways));
                }
            }
        }
        let ready = self.all(causes);
        self.network.imply(ready, runs);
        self.network.imply(runs, ran);

        for (id, step) in behaviour.steps.iter() {
            let arrives = self.step(subject, id);
            if id == StepId(0) {
                self.network.imply(runs, arrives);
            }
            if !step.effects.is_empty() {
                let cases = self.cases(step.cases);
                let acts = self.all([arrives, cases]);
                step.effects.iter().for_each(|&effect| self.cause(acts, effect));
            }
            let leave = match &step.next {
                _ if step.cases != Cases::ALL => self.always,
                Next::Await(need) => self.need(need),
                Next::Sleep => woken,
                _ => self.always,
            };
            let leaves = self.all([arrives, leave]);
            for next in behaviour.successors(id) {
                self.network.imply(leaves, self.step(subject, next));
            }
        }
    }

    fn step(&self, subject: Subject, step: StepId) -> Fact {
        self.facts.behaviours[&subject].steps[step]
    }

    fn cause(&mut self, cause: Fact, effect: Effect) {
        let result = match effect {
            Effect::Switch(control, target) => self.switch(control, target),
            Effect::Write(variable, value) => self.value(variable, value),
            Effect::Delete(variable) => self.value(variable, None),
            Effect::Create(item) => self.facts.exists[item],
            Effect::Anything => Some(self.anything),
            Effect::Read(_) | Effect::End(_) | Effect::LockInput | Effect::UnlockInput => None,
        };
        if let Some(result) = result {
            self.network.imply(cause, result);
        }
    }

    fn value(&self, variable: ItemId, value: Option<i64>) -> Option<Fact> {
        let values = self.facts.values.get(&variable)?;
        Some(values.iter().find(|known| known.0 == value).unwrap_or(&values[0]).1)
    }

    fn switch(&mut self, control: Control, target: Subject) -> Option<Fact> {
        let result: fn(&Activity) -> Fact = match control {
            Control::Enable => |it| it.woken,
            Control::Force => |it| it.runs,
            Control::Attach => |it| it.carried,
            Control::Disable | Control::Destroy | Control::Detach => return None,
        };
        if let Some(&known) = self.switches.get(&(control, target)) {
            return Some(known);
        }
        let (level, switched) = (self.level, self.network.fact(Cases::NONE));
        for &member in level.members(&target) {
            let (behaviour, activity) =
                (&level.triggers[member].behaviour, &self.facts.behaviours[&member.into()]);
            let (result, woken) = (result(activity), activity.woken);
            let mut causes = vec![if self.spent.contains(&member) { self.never } else { switched }];
            if control == Control::Force {
                causes.push(self.cases(behaviour.cases));
                causes.extend((behaviour.start == Start::Off).then_some(woken));
            }
            let cause = self.all(causes);
            self.network.imply(cause, result);
        }
        self.switches.insert((control, target), switched);
        Some(switched)
    }

    fn need(&mut self, need: &Need) -> Fact {
        match need {
            _ if self.premises.needs_are_met => self.always,
            Need::Nothing => self.always,
            Need::Never => self.never,
            &Need::Variable(variable, test, number) => {
                let Some(values) = self.facts.values.get(&variable) else { return self.always };
                let passing =
                    values.iter().filter(|it| it.0.is_none_or(|it| test.passes(it, number)));
                self.any(passing.map(|it| it.1).collect())
            }
            &Need::Exists(item) => self.facts.exists[item].unwrap_or(self.always),
            &Need::Ran(trigger) => self.facts.behaviours[&trigger.into()].ran,
            &Need::In(cases) => self.cases(cases),
            Need::All(needs) | Need::Any(needs) => {
                let facts: Vec<_> = needs.iter().map(|need| self.need(need)).collect();
                if matches!(need, Need::All(_)) { self.all(facts) } else { self.any(facts) }
            }
        }
    }

    /// With no clause, nothing is asked.
    fn any_clause(&mut self, clauses: &[Clause]) -> Fact {
        let facts: Vec<_> = clauses.iter().map(|clause| self.need(&clause.needs)).collect();
        if facts.is_empty() { self.always } else { self.any(facts) }
    }

    fn cases(&mut self, cases: Cases) -> Fact {
        let is_all = cases == Cases::ALL || self.premises.needs_are_met;
        if is_all { self.always } else { self.network.fact(cases) }
    }

    fn all(&mut self, facts: impl IntoIterator<Item = Fact>) -> Fact {
        let facts = facts.into_iter().filter(|&fact| fact != self.always);
        facts.reduce(|one, other| self.network.both(one, other)).unwrap_or(self.always)
    }

    fn any(&mut self, facts: Vec<Fact>) -> Fact {
        if facts.contains(&self.always) {
            return self.always;
        }
        let result = self.network.fact(Cases::NONE);
        facts.into_iter().for_each(|fact| self.network.imply(fact, result));
        result
    }
}

/// The triggers that start on, but that one ahead of them switches off before their first turn.
fn disabled_at_once(level: &Level) -> FxHashSet<TriggerId> {
    let mut disabled = FxHashSet::default();
    // An earlier trigger may have stopped any of these, so none of them is sure to run.
    let (mut stopped, mut seen) = (FxHashSet::<TriggerId>::default(), FxHashSet::default());
    let mut settled = FxHashSet::default();
    for (id, trigger) in level.triggers.iter().filter(|_| level.is_ordered) {
        let it = &trigger.behaviour;
        let is_sure = it.start == Start::On
            && it.cases == Cases::ALL
            && it.clauses().next().is_none()
            && !stopped.contains(&id);
        let sure_steps =
            it.steps.values().iter().take_while(|step| {
                is_sure && step.next == Next::Continue && step.cases == Cases::ALL
            });
        for effect in sure_steps.flat_map(|step| &step.effects) {
            if let Effect::Switch(Control::Disable, target) = effect
                && settled.insert(*target)
            {
                let is_later = |other: &&TriggerId| {
                    **other > id && level.triggers[**other].behaviour.place == it.place
                };
                disabled.extend(level.members(target).iter().filter(is_later));
            }
        }
        for (_, effect) in it.effects() {
            match effect {
                Effect::Anything => return disabled,
                Effect::Switch(_, target) if seen.insert(target) => {
                    stopped.extend(level.members(&target));
                }
                _ => {}
            }
        }
    }
    disabled
}
