//! The backward slice: from steps that are wanted to the behaviours that could lead there.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use trigc_check::Site;
use trigc_ir::level::{Behaviour, Control, Effect, ItemKind, Need, Next, Subject, Test};
use trigc_ir::{ItemId, StepId};

use crate::play::{Context, Play};

/// What stands between a run as it is and some steps.
#[derive(Default)]
pub(crate) struct Wanted {
    /// Those that need nothing more from the scripts, the nearest to the aim first.
    pub ready: Vec<Subject>,
    /// The variables that may come from an earlier level, each with a value that would help, and
    /// whether this level writes such a value too.
    pub inheritable: Vec<(ItemId, i64, bool)>,
}

pub(crate) fn wanted(play: &mut Play, sites: impl IntoIterator<Item = Site>) -> Wanted {
    let mut slice = Slice {
        play,
        pending: VecDeque::new(),
        seen: FxHashSet::default(),
        open_items: FxHashSet::default(),
        found: Wanted::default(),
    };
    sites.into_iter().for_each(|site| slice.want(site));
    while let Some(subject) = slice.pending.pop_front() {
        slice.play.cx.effort.spend(1);
        if slice.play.cx.level.behaviour(subject).is_some_and(|it| slice.is_ready(subject, it)) {
            slice.found.ready.push(subject);
        }
    }
    slice.found
}

struct Slice<'s, 'a> {
    play: &'s mut Play<'a>,
    pending: VecDeque<Subject>,
    seen: FxHashSet<Subject>,
    open_items: FxHashSet<ItemId>,
    found: Wanted,
}

impl Slice<'_, '_> {
    fn want(&mut self, site: Site) {
        let cx = self.play.cx;
        if cx.flow.reaches(site).has(self.play.route.setting.case)
            && site.is_in(cx.level, cx.place)
            && self.seen.insert(site.subject)
        {
            self.pending.push_back(site.subject);
        }
    }

    fn want_subject(&mut self, subject: Subject) {
        match (subject, self.play.cx.level.behaviour(subject)) {
            (_, Some(it)) if !it.steps.is_empty() => self.want(Site { subject, step: StepId(0) }),
            (Subject::Item(id), _) => _ = self.is_met(&Need::Exists(id)),
            (Subject::Trigger(_), _) => {}
        }
    }

    fn want_switch(&mut self, subject: Subject, control: Control) {
        self.play.cx.influences.switches(subject, control).for_each(|site| self.want(site));
    }

    /// Whatever it still lacks becomes wanted.
    fn is_ready(&mut self, subject: Subject, behaviour: &Behaviour) -> bool {
        let id = match subject {
            Subject::Item(id) => return self.is_met(&Need::Exists(id)),
            Subject::Trigger(id) => id,
        };
        let (level, progress) = (self.play.cx.level, &self.play.progress);
        let (state, under_way) = (&progress.triggers[id], progress.under_way(level, id));
        let (is_enabled, is_attached) = (state.is_enabled, state.is_attached);
        if let Some(site) = under_way {
            match &site.step(level).next {
                Next::Sleep => self.want_switch(subject, Control::Enable),
                Next::Await(need) => _ = self.is_met(need),
                _ => {}
            }
            return true;
        }
        if self.play.is_spent(id) {
            return false;
        }
        self.want_switch(subject, Control::Force);
        if !is_enabled {
            self.want_switch(subject, Control::Enable);
        }
        let is_carried =
            is_attached || self.any_is_met(behaviour.carriers.iter().map(|it| &it.needs));
        if !is_carried {
            self.want_switch(subject, Control::Attach);
        }
        let has_event = self.any_is_met(behaviour.when.iter().map(|it| &it.needs));
        let unmet = behaviour.guard.iter().filter(|it| !self.is_met(&it.needs)).count();
        // Something that we cannot see may enable one on standby, and the world may know how.
        let may_be_on = is_enabled || behaviour.start == trigc_ir::level::Start::Standby;
        let is_ready = may_be_on && is_carried && has_event && unmet == 0;
        if is_ready {
            let prerequisites = self.play.world().prerequisites(level, id);
            prerequisites.into_iter().for_each(|it| self.want_subject(it));
        }
        is_ready
    }

    fn any_is_met<'n>(&mut self, needs: impl Iterator<Item = &'n Need> + Clone) -> bool {
        needs.clone().next().is_none()
            || needs.clone().any(|it| *it == Need::Nothing)
            || needs.into_iter().any(|it| self.is_met(it))
    }

    fn is_met(&mut self, need: &Need) -> bool {
        let cx = self.play.cx;
        match *need {
            Need::Nothing => true,
            Need::Never => false,
            Need::In(cases) => cases.has(self.play.route.setting.case),
            Need::All(ref needs) => needs.iter().filter(|it| !self.is_met(it)).count() == 0,
            Need::Any(ref needs) => !needs.is_empty() && self.any_is_met(needs.iter()),
            Need::Ran(id) => {
                let has_run = self.play.progress.triggers[id].runs > 0;
                if !has_run && self.seen.insert(id.into()) {
                    self.pending.push_back(id.into());
                }
                has_run
            }
            Need::Exists(item) => {
                let known = self.play.world().exists(cx.level, item);
                let mut creators = writers(cx, item, |effect| effect == Effect::Create(item));
                if known.unwrap_or_else(|| {
                    creators.clone().any(|it| self.play.progress.has_executed(it))
                }) {
                    return true;
                }
                creators.by_ref().for_each(|site| self.want(site));
                // An item may come with another, which in a damaged level may come with the first.
                if known.is_some() || !self.open_items.insert(item) {
                    return false;
                }
                let is_there = self.is_met(&cx.level.items[item].exists);
                self.open_items.remove(&item);
                is_there
            }
            Need::Variable(variable, test, number) => self.has_value(variable, test, number),
        }
    }

    fn has_value(&mut self, variable: ItemId, test: Test, number: i64) -> bool {
        let cx = self.play.cx;
        let value = self.play.world().value(cx.level, variable);
        if value.is_some_and(|value| test.passes(value, number)) {
            return true;
        }
        let helps = |it| matches!(it, Effect::Write(_, value) if value.is_none_or(|it| test.passes(it, number)));
        let writers = writers(cx, variable, helps);
        if cx.level.items[variable].kind == ItemKind::Variable(None) {
            let near = [number, number.saturating_add(1), number.saturating_sub(1)];
            let helpful = near.into_iter().find(|&it| test.passes(it, number));
            self.found
                .inheritable
                .extend(helpful.map(|it| (variable, it, writers.clone().next().is_some())));
        }
        writers.for_each(|site| self.want(site));
        value.is_none()
    }
}

fn writers<'a>(
    cx: &'a Context,
    item: ItemId,
    helps: impl Fn(Effect) -> bool + Clone + 'a,
) -> impl Iterator<Item = Site> + Clone + 'a {
    cx.influences.direct(item.into()).iter().filter(move |it| helps(it.1)).map(|it| it.0)
}
