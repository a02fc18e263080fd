//! What can ever happen: one fixed point over enables, carriers, variables and creation.
//!
//! It leaves out time, order and whatever takes a possibility away, so it errs only one way: what
//! it calls impossible is impossible.

mod build;
mod network;

use rustc_hash::FxHashMap;
use trigc_ir::level::{Cases, Effect, Level, Need, Outcome, Subject};
use trigc_ir::{IdVec, ItemId, PlaceId, StepId, TriggerId};

use crate::Site;
use network::Fact;

/// Each answer is the set of cases in which the thing is possible.
pub struct Flow<'a> {
    level: &'a Level,
    facts: Facts,
    possible: IdVec<Fact, Cases>,
}

/// Where the analysis starts from, if not from the level as it is written.
#[derive(Clone, Debug, Default)]
pub struct Premises {
    /// Only switches count: every event, guard and carrier is taken as possible.
    pub needs_are_met: bool,
    /// These are enabled from outside.
    pub enabled: Vec<TriggerId>,
    /// These are off now, whatever they started as.
    pub disabled: Vec<TriggerId>,
    /// These can never run again.
    pub spent: Vec<TriggerId>,
    /// What these triggers need, beyond what the level says.
    pub needs: FxHashMap<TriggerId, Need>,
    /// These have run.
    pub ran: Vec<TriggerId>,
    /// Runs that are under way, and have come to these steps.
    pub reached: Vec<Site>,
    /// The present values of variables; `None` if one may have any.
    pub values: Vec<(ItemId, Option<i64>)>,
    /// Whether these items exist now.
    pub existing: Vec<(ItemId, bool)>,
}

#[derive(Default)]
struct Facts {
    behaviours: FxHashMap<Subject, Activity>,
    exists: IdVec<ItemId, Option<Fact>>,
    /// For each variable, the values that it may get. `None` is any value.
    values: FxHashMap<ItemId, Vec<(Option<i64>, Fact)>>,
}

/// The facts about one behaviour.
struct Activity {
    /// A step enables it.
    woken: Fact,
    /// It is woken, or starts on.
    enabled: Fact,
    carried: Fact,
    runs: Fact,
    ran: Fact,
    steps: IdVec<StepId, Fact>,
}

impl<'a> Flow<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self::given(level, &Premises::default())
    }

    pub fn given(level: &'a Level, premises: &Premises) -> Self {
        let (facts, network) = build::build(level, premises);
        Self { level, facts, possible: network.solve() }
    }

    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// Whether it can begin its steps.
    pub fn runs(&self, subject: impl Into<Subject>) -> Cases {
        self.ask(subject.into(), |it| it.runs)
    }

    /// Whether it starts on, or a step enables it.
    pub fn is_enabled(&self, subject: impl Into<Subject>) -> Cases {
        self.ask(subject.into(), |it| it.enabled)
    }

    /// Whether a step enables it.
    pub fn is_woken(&self, subject: impl Into<Subject>) -> Cases {
        self.ask(subject.into(), |it| it.woken)
    }

    pub fn is_carried(&self, subject: impl Into<Subject>) -> Cases {
        self.ask(subject.into(), |it| it.carried)
    }

    /// Whether the step can be carried out.
    pub fn reaches(&self, site: Site) -> Cases {
        self.ask(site.subject, |it| it.steps[site.step]) & site.step(self.level).cases
    }

    pub fn exists(&self, item: ItemId) -> Cases {
        self.facts.exists[item].map_or(Cases::ALL, |fact| self.possible[fact])
    }

    pub fn meets(&self, need: &Need) -> Cases {
        match need {
            Need::Nothing => Cases::ALL,
            Need::Never => Cases::NONE,
            &Need::Variable(variable, test, number) => match self.facts.values.get(&variable) {
                None => Cases::ALL,
                Some(values) => (values.iter())
                    .filter(|(value, _)| value.is_none_or(|value| test.passes(value, number)))
                    .fold(Cases::NONE, |cases, &(_, fact)| cases | self.possible[fact]),
            },
            &Need::Exists(item) => self.exists(item),
            &Need::Ran(trigger) => self.ask(trigger.into(), |it| it.ran),
            &Need::In(cases) => cases,
            Need::All(needs) => needs.iter().fold(Cases::ALL, |cases, it| cases & self.meets(it)),
            Need::Any(needs) => needs.iter().fold(Cases::NONE, |cases, it| cases | self.meets(it)),
        }
    }

    /// Whether some step in `place` can have this effect.
    pub fn can(&self, effect: Effect, place: PlaceId) -> Cases {
        let sites = Site::all(self.level).filter(|site| site.is_in(self.level, place));
        let has_it = |it: &Effect| *it == effect || *it == Effect::Anything;
        (sites.filter(|site| site.step(self.level).effects.iter().any(has_it)))
            .fold(Cases::NONE, |cases, site| cases | self.reaches(site))
    }

    pub fn can_end(&self, place: PlaceId) -> Cases {
        self.can(Effect::End(Outcome::Win), place) | self.can(Effect::End(Outcome::Lose), place)
    }

    fn ask(&self, subject: Subject, fact: impl Fn(&Activity) -> Fact) -> Cases {
        self.facts.behaviours.get(&subject).map_or(Cases::NONE, |it| self.possible[fact(it)])
    }
}
