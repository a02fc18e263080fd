//! What an undefined id was meant for.
//!
//! Editors number ids in a row, so a deleted thing's id is always one digit from some other. A
//! guess is made only where the other lacks just this reference, or the id has lost its shape.

use rustc_hash::FxHashSet;
use trigc_diagnostics::suggest::{Typo, typo};
use trigc_ir::TriggerId;

use super::{Action, Folded, Link, Map, TagId, Trigger};
use crate::syntax::Field;
use crate::vocabulary::{Attach, Effect, Test};

/// More undefined ids of one kind than this are not typos, and would make comparing slow.
pub(crate) const MOST_TYPOS: usize = 32;

impl<'a> Map<'a> {
    /// Makes each mistyped id reach the trigger or tag that it was meant for, as a
    /// [`Link::Mistyped`], so that the checks do not also blame that one. Returns whether any does.
    pub(crate) fn forgive_typos(&mut self) -> bool {
        let (triggers, tags) = (self.mistyped_triggers(), self.mistyped_tags());
        let has_typos = !triggers.is_empty() || !tags.is_empty();
        if has_typos {
            triggers
                .into_iter()
                .for_each(|(typed, meant)| self.trigger_names.forgive(typed, meant));
            tags.into_iter().for_each(|(typed, meant)| self.tag_names.forgive(typed, meant));
            self.resolve();
        }
        has_typos
    }

    fn mistyped_triggers(&self) -> Vec<(Field<'a>, TriggerId)> {
        let (triggers, tags) = (self.triggers.values(), self.tags.values());
        let links = triggers.iter().map(|trigger| (trigger.link, trigger.field(Trigger::LINK)));
        let holds = links.chain(tags.iter().map(|tag| (tag.trigger, tag.trigger_field())));
        let held: FxHashSet<_> = holds.clone().filter_map(|(link, _)| link.target()).collect();
        let mut found = self.meant_triggers(undefined(holds), |id| !held.contains(&id));

        let aims = |effect| {
            let actions = self.actions().filter(move |(_, action)| action.effect() == effect);
            actions.map(|(_, action)| action)
        };
        let waits_for = |effect, trigger: &Trigger| match effect {
            Effect::Enable => trigger.starts_disabled,
            Effect::Force => trigger.events.list.iter().any(|event| *event.test() == Test::Never),
            _ => false,
        };
        for effect in [Effect::Enable, Effect::Force, Effect::Disable, Effect::DestroyTrigger] {
            let reached: FxHashSet<_> = aims(effect).filter_map(Action::trigger).collect();
            let targets = aims(effect)
                .filter_map(|action| action.first())
                .filter_map(|argument| Some((argument.trigger_link()?, Some(argument.field))));
            found.extend(self.meant_triggers(undefined(targets), |id| {
                waits_for(effect, &self.triggers[id]) && !reached.contains(&id)
            }));
        }
        found
    }

    fn meant_triggers(
        &self,
        strays: impl Iterator<Item = Field<'a>>,
        is_wanting: impl Fn(TriggerId) -> bool,
    ) -> Vec<(Field<'a>, TriggerId)> {
        let ids = || self.triggers.iter().map(|(id, trigger)| (id, trigger.id));
        strays.filter_map(|typed| Some((typed, meant(typed, ids(), &is_wanting)?))).collect()
    }

    fn mistyped_tags(&self) -> Vec<(Field<'a>, TagId)> {
        let of_cells = self.cell_tags.iter().map(|cell| (cell.tag, Some(cell.entry.value)));
        let of_objects = self.objects.iter().map(|object| (object.tag, object.tag_field));
        let of_teams = self.teams.own().filter_map(|(_, team)| team.tag);
        let of_teams = of_teams.map(|tag| (self.tag_names.by_id_or_title(tag), Some(tag)));
        let is_wanting = |id: TagId| {
            let reach = &self.reach.tags[id];
            let asks = reach.chain.attach;
            asks.meets(Attach::HOLDERS)
                && !asks.meets(Attach::GENERAL)
                && !reach.offers.meets(Attach::HOLDERS)
        };
        let ids = || self.tags.iter().map(|(id, tag)| (id, tag.entry.key));
        undefined(of_cells.chain(of_objects).chain(of_teams))
            .filter_map(|typed| Some((typed, meant(typed, ids(), is_wanting)?)))
            .collect()
    }
}

/// The first few different ids that name nothing.
fn undefined<'a, T: PartialEq>(
    links: impl Iterator<Item = (Link<T>, Option<Field<'a>>)>,
) -> impl Iterator<Item = Field<'a>> {
    let mut seen = FxHashSet::default();
    let strays = links.filter_map(|(link, field)| field.filter(|_| link == Link::Undefined));
    strays.filter(move |field| seen.insert(Folded(field.text))).take(MOST_TYPOS)
}

fn meant<'a, T: Copy>(
    typed: Field,
    ids: impl Iterator<Item = (T, Field<'a>)>,
    is_wanting: impl Fn(T) -> bool,
) -> Option<T> {
    let near: Vec<_> =
        ids.filter_map(|(thing, id)| Some((thing, typo(typed.text, id.text)?))).collect();
    let sole = |fits: &dyn Fn(T, Typo) -> bool| {
        let mut fitting = near.iter().filter(|&&(thing, typo)| fits(thing, typo));
        fitting.next().filter(|_| fitting.next().is_none()).map(|&(thing, _)| thing)
    };
    sole(&|thing, _| is_wanting(thing))
        .or_else(|| sole(&|_, typo| matches!(typo, Typo::Lost | Typo::Added)))
}
