//! Triggers that no offer can reach, for want of a tag or of something to hold it.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Severity, clipped_text};
use trigc_ir::TriggerId;
use trigc_ir::level::Control;

use super::{Lint, finding, if_used};
use crate::analysis::{Event, Map, Persistence, TagId};
use crate::rules;
use crate::vocabulary::{Attach, Context, Quirk};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for (id, tag) in map.tags.iter().filter(|(_, tag)| tag.has_sound_row()) {
        let reach = &map.reach.tags[id];
        match tag.persistence {
            Some(Persistence::SemiPersistent) if !reach.offers.meets(Attach::HOLDERS) => {
                holderless(lint, id)
            }
            Some(Persistence::Volatile) if reach.chain.length > 1 && !reach.chain.is_ring => {
                volatile_chain(lint, id)
            }
            _ => {}
        }
    }
    // A tag whose row is garbled may have been meant for any of them.
    let tags_are_sound = map.shows("Tags")
        && map
            .tags
            .values()
            .iter()
            .all(|tag| tag.fields.gap.is_none() && tag.fields.list.len() <= 3);
    let linked: FxHashSet<_> =
        map.triggers.values().iter().filter_map(|trigger| trigger.link.target()).collect();
    // A tag on nothing is one mistake, whatever its triggers lose by it.
    let starved: FxHashSet<_> = map
        .triggers
        .ids()
        .filter(|&id| starved_event(map, id).is_some())
        .filter_map(|id| map.reach.triggers[id].tag)
        .collect();
    let mut reported = FxHashSet::default();
    for id in map.triggers.ids() {
        match map.reach.triggers[id].tag {
            Some(tag) if !starved.contains(&tag) => nothing_attached(lint, id, tag),
            Some(tag) if !reported.contains(&tag) => {
                let found = unattached(lint, id, tag);
                reported.extend(
                    found.as_ref().filter(|found| found.severity > Severity::Note).map(|_| tag),
                );
                lint.findings.extend(found);
            }
            // A tag on the first of a chain would reach the rest.
            None if tags_are_sound && !linked.contains(&id) => untagged(lint, id),
            Some(_) | None => {}
        }
    }
}

fn untagged(lint: &mut Lint, id: TriggerId) {
    let trigger = &lint.map.triggers[id];
    let message = format!("no tag reaches trigger {}", trigger.name.quoted());
    let found = finding(
        rules::UNTAGGED_TRIGGER,
        trigger.id.span,
        message,
        "it never runs, not even when forced",
    )
    .help(format!(
        "give it a row in `[Tags]`: `<new id>=0,<name>,{}`",
        clipped_text(trigger.id.text, 32)
    ));
    let chain = lint.map.reach.chains[id];
    lint.report(
        found.severity(if_used(lint.facts.matters(id) || chain.length > 1 && chain.does_something)),
    );
}

fn holderless(lint: &mut Lint, id: TagId) {
    let (map, tag) = (lint.map, &lint.map.tags[id]);
    let chain = map.reach.tags[id].chain;
    let Some(first) = tag.trigger.target() else { return };
    let message =
        format!("semi-persistent tag {} is on no cell, object or team", tag.name.quoted());
    let label = "it fires for its last holder, so it never does";
    let advice = if chain.attach.meets(Attach::POLLED) {
        "attach it, or make its persistence 0"
    } else {
        "attach it to what it should watch"
    };
    let is_subroutine =
        lint.facts.is_aimed_at(first, Control::Force) && map.reach.has_instance(first);
    let matters = if chain.length > 1 {
        chain.does_something
    } else {
        lint.facts.matters(first) && !is_subroutine
    };
    let found = finding(rules::HOLDERLESS_TAG, tag.entry.key.span, message, label).help(advice);
    lint.report(found.severity(if_used(matters)));
}

fn volatile_chain(lint: &mut Lint, id: TagId) {
    let tag = &lint.map.tags[id];
    let message = format!(
        "volatile tag {} has {} linked triggers",
        tag.name.quoted(),
        lint.map.reach.tags[id].chain.length
    );
    lint.report(finding(
        rules::VOLATILE_CHAIN,
        tag.entry.key.span,
        message,
        "once one fires, the others are lost with the tag",
    ));
}

/// The first event of the trigger that needs a holder which none of its tags has.
fn starved_event<'m, 'a>(map: &'m Map<'a>, id: TriggerId) -> Option<(&'m Event<'a>, Attach)> {
    let offers = map.reach.triggers[id].offers;
    map.triggers[id].events.sound().iter().find_map(|event| {
        let needs =
            event.meaning().filter(|meaning| meaning.is_offered())?.attach & Attach::HOLDERS;
        // An attack on a base is also offered to the house's list.
        let from_house = event.has(Quirk::BaseAttack) && offers.meets(Attach::HOUSE);
        (!needs.is_empty() && !needs.meets(offers) && !from_house).then_some((event, needs))
    })
}

fn unattached(lint: &Lint, id: TriggerId, tag_id: TagId) -> Option<Diagnostic> {
    let (map, tag) = (lint.map, &lint.map.tags[tag_id]);
    let (event, needs) = starved_event(map, id)?;
    let is_held = map.reach.triggers[id].offers.meets(Attach::HOLDERS);
    let is_subroutine = lint.facts.is_aimed_at(id, Control::Force) && map.reach.has_instance(id);
    if is_subroutine || !is_held && tag.persistence == Some(Persistence::SemiPersistent) {
        return None;
    }
    let (holder, place) = match needs {
        Attach::CELL => ("a cell", "name the tag in `[CellTags]`"),
        Attach::OBJECT => ("an object", "attach the tag to an object or a team"),
        _ => ("a cell or an object", "attach the tag to a cell, an object or a team"),
    };
    let message = format!(
        "{} needs its tag {} to be on {holder}",
        lint.facts.about(event),
        tag.name.quoted()
    );
    let found = finding(
        rules::UNATTACHED_TAG,
        event.id.span,
        message,
        "the event never happens, so the trigger never fires",
    )
    .related(
        tag.entry.key.span,
        if is_held { "this tag is on the wrong kind of thing" } else { "this tag is on nothing" },
    );
    Some(found.help(place).severity(if_used(lint.facts.is_relied_on(id))))
}

fn nothing_attached(lint: &mut Lint, id: TriggerId, tag: TagId) {
    let map = lint.map;
    let offers = map.reach.triggers[id].fireable_offers;
    let lacks_holder = |context| match context {
        Context::Attached => !offers.meets(Attach::OBJECT),
        Context::AttachedOrCell => !offers.meets(Attach::HOLDERS),
        _ => false,
    };
    let mut actions = map.triggers[id].actions.sound().iter();
    let action = actions
        .find(|action| action.meaning().is_some_and(|meaning| lacks_holder(meaning.context)));
    if let Some(action) = action.filter(|_| !offers.is_empty()) {
        let tag = &map.tags[tag];
        let message = format!(
            "{} works on the objects that hold tag {}, and none does",
            lint.facts.about(action),
            tag.name.quoted()
        );
        let found = finding(rules::NOTHING_ATTACHED, action.id.span, message, "it does nothing")
            .related(tag.entry.key.span, "attach this tag to an object or a team");
        // Maps come with such a trigger for each start position, whether it gets objects or not.
        let is_spare = action
            .arguments
            .iter()
            .filter_map(|it| it.house())
            .any(|it| map.houses.start(it).is_some());
        lint.report(found.severity(if_used(lint.facts.is_relied_on(id) && !is_spare)));
    }
}
