//! Who does what to whom, from one walk of a level's steps.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::level::{Control, Effect, ItemKind, Level, Step, Subject};
use trigc_ir::{IdVec, ItemId, PlaceId, StepId, TriggerId};

/// One step of one behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub subject: Subject,
    pub step: StepId,
}

impl Site {
    pub fn all(level: &Level) -> impl Iterator<Item = Self> {
        let steps = level.behaviours();
        steps.flat_map(|(subject, it)| it.steps.ids().map(move |step| Self { subject, step }))
    }

    /// The steps of a place that have this effect.
    pub fn with_effect(
        level: &Level,
        effect: Effect,
        place: PlaceId,
    ) -> impl Iterator<Item = Self> {
        Self::all(level)
            .filter(move |it| it.step(level).effects.contains(&effect) && it.is_in(level, place))
    }

    pub fn step(self, level: &Level) -> &Step {
        &level.behaviour(self.subject).expect("only a behaviour has steps").steps[self.step]
    }

    pub fn is_in(self, level: &Level, place: PlaceId) -> bool {
        level.behaviour(self.subject).is_some_and(|it| it.place.is_none_or(|own| own == place))
    }
}

pub struct Influences {
    aimed: FxHashMap<Subject, Vec<(Site, Effect)>>,
    groups: IdVec<TriggerId, Vec<ItemId>>,
}

impl Influences {
    pub fn of(level: &Level) -> Self {
        let mut aimed = FxHashMap::<_, Vec<_>>::default();
        for site in Site::all(level) {
            for &effect in &site.step(level).effects {
                if let Some(target) = effect.target() {
                    aimed.entry(target).or_default().push((site, effect));
                }
            }
        }
        let mut groups: IdVec<_, Vec<_>> = level.triggers.ids().map(|_| Vec::new()).collect();
        for (id, item) in level.items.iter() {
            if let ItemKind::Group(members) = &item.kind {
                members.iter().for_each(|&member| groups[member].push(id));
            }
        }
        Self { aimed, groups }
    }

    /// The steps that are aimed at a trigger or an item itself.
    pub fn direct(&self, target: Subject) -> &[(Site, Effect)] {
        self.aimed.get(&target).map_or(&[], Vec::as_slice)
    }

    /// The groups that a trigger is in.
    pub fn groups(&self, target: Subject) -> &[ItemId] {
        if let Subject::Trigger(id) = target { &self.groups[id] } else { &[] }
    }

    /// The steps that are aimed at a trigger or an item, or at a group that it is in.
    pub fn on(&self, target: Subject) -> impl Iterator<Item = (Site, Effect)> {
        let groups = self.groups(target).iter().map(|&group| Subject::Item(group));
        std::iter::once(target).chain(groups).flat_map(|it| self.direct(it)).copied()
    }

    /// Everything that could have a part in bringing these steps about.
    pub fn causes(
        &self,
        level: &Level,
        sites: impl IntoIterator<Item = Site>,
    ) -> FxHashSet<Subject> {
        let mut pending: Vec<_> = sites.into_iter().map(|site| site.subject).collect();
        let mut found = FxHashSet::default();
        while let Some(subject) = pending.pop() {
            if found.insert(subject) {
                pending.extend(self.direct_causes(level, subject));
            }
        }
        found
    }

    /// Who starts, writes or makes it, the groups that it is in, and what it needs.
    pub fn direct_causes(&self, level: &Level, subject: Subject) -> Vec<Subject> {
        let helps = |effect| {
            matches!(
                effect,
                Effect::Switch(Control::Enable | Control::Force | Control::Attach, _)
                    | Effect::Write(..)
                    | Effect::Create(_)
            )
        };
        let mut found: Vec<_> =
            self.direct(subject).iter().filter(|it| helps(it.1)).map(|it| it.0.subject).collect();
        found.extend(self.groups(subject).iter().map(|&group| Subject::Item(group)));
        level
            .behaviour(subject)
            .into_iter()
            .flat_map(|it| it.clauses())
            .for_each(|it| it.needs.gather(&mut found));
        if let Subject::Item(id) = subject {
            level.items[id].exists.gather(&mut found);
        }
        found
    }

    pub fn switches(&self, target: Subject, control: Control) -> impl Iterator<Item = Site> {
        let is_it =
            move |it: &(Site, Effect)| matches!(it.1, Effect::Switch(by, _) if by == control);
        self.on(target).filter(is_it).map(|it| it.0)
    }
}
