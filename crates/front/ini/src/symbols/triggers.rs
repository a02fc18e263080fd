//! Triggers, and what each of them names.

use rustc_hash::FxHashSet;
use trigc_diagnostics::Severity;
use trigc_ir::level::Control;
use trigc_ir::{Effect, IdVec, Relation, RelationId, TriggerId, Wording};

use super::{Space, Use, Writer, did_you_mean, left_off, wording};
use crate::analysis::{Action, Link, Map, Step, Trigger, Value};
use crate::lint::{Facts, if_used};
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::{self, Kind, Quirk};

const TAGS: Use = Space::Trigger.used("holds", Effect::Use);
const CONTINUES: Use = Space::Trigger.used("continues", Effect::Use);
const LINKS: Use = Space::Trigger.used("links", Effect::Attach);
const ENABLES: Use = Space::Trigger.used("enables", Effect::Enable);
const FORCES: Use = Space::Trigger.used("forces", Effect::Call);

pub(super) fn declare(writer: &mut Writer) {
    let map = writer.map;
    let links = ring(
        writer,
        LINKS,
        Wording::new(rules::LINK_CYCLE, "triggers are linked in a ring: {ring}")
            .label("the game hangs while loading the map")
            .help("make the last link `<none>`"),
    );
    let forces = ring(
        writer,
        FORCES,
        Wording::new(rules::FORCE_CYCLE, "triggers force each other in a ring: {ring}")
            .label("once one of them fires, the game runs out of stack and crashes")
            .help("have a trigger disable itself before it forces the next"),
    );
    let brakes = Brakes::of(map);
    for (id, trigger) in map.triggers.iter() {
        writer.define_titled(Space::Trigger, trigger.id, trigger.name).trigger = Some(id);
        for row in [trigger.events.entry, trigger.actions.entry]
            .into_iter()
            .flatten()
            .filter(|row| row.key.span != trigger.id.span)
        {
            writer.refer(CONTINUES, row.key.text, row.key.span, Some(id), None);
        }
        match (trigger.link, trigger.field(Trigger::LINK)) {
            (Link::To(next), Some(field)) => {
                writer.refer_by(links, map.triggers[next].id.text, field.span, Some(id), None)
            }
            (link, Some(field))
                if trigger.row.as_ref().is_some_and(|(_, fields)| fields.gap.is_none()) =>
            {
                writer.trigger(LINKS, field, link, Some(id), "the link leads nowhere", || {
                    format!("the link of trigger {}", trigger.name.quoted())
                });
            }
            _ => {}
        }
        trigger.events.sound().iter().for_each(|event| arguments(writer, event, false));
        actions(writer, id, forces, &brakes);
    }
    for tag in map.tags.values().iter().filter(|tag| tag.has_sound_row()) {
        writer.trigger(TAGS, tag.fields.list[2], tag.trigger, None, "the tag does nothing", || {
            format!("tag {}", tag.name.quoted())
        });
    }
    let steps = map.orders().filter(|step| step.position.trigger().is_none());
    steps.for_each(|step| arguments(writer, step, step.effect().writes_variable()));
}

fn ring(writer: &mut Writer, how: Use, wording: Wording) -> RelationId {
    writer.symbols.relations.push(Relation {
        cycle: Some(wording),
        ..Relation::new(how.space.id(), how.verb, how.effect)
    })
}

pub(super) fn never_enabled(map: &Map, facts: &Facts) -> IdVec<TriggerId, Option<Wording>> {
    let excused = left_off::on_purpose(map, facts);
    let wording = |(id, trigger): (TriggerId, &Trigger)| {
        // Where the trigger could not run anyway, or is forced in vain, another rule says so.
        let is_news = map.reach.has_instance(id)
            && !facts.is_aimed_at(id, Control::Force)
            && (trigger.difficulties != 0 || !map.heeds_difficulty());
        let is_test_aid = trigger.actions.list.iter().all(|action| action.has(Quirk::TestAid));
        let matters =
            facts.matters(id) && !excused.contains(&id) && !is_test_aid && map.shows("Actions");
        let message = "trigger {trigger} starts disabled, and nothing that runs enables it";
        (trigger.starts_disabled && is_news).then(|| {
            Wording::new(rules::NEVER_ENABLED, message)
                .severity(if_used(matters))
                .label("it never fires")
                .help("enable it with action 53, or write 0 here")
        })
    };
    map.triggers.iter().map(wording).collect()
}

fn actions(writer: &mut Writer, id: TriggerId, unbroken_forces: RelationId, brakes: &Brakes) {
    use vocabulary::Effect::{DestroyTrigger, Disable, Enable, Force};
    let (map, facts, row) = (writer.map, writer.facts, &writer.map.triggers[id].actions);
    let mut is_braked = !map.reach.has_instance(id)
        || map.triggers[id].starts_disabled && !writer.facts.is_aimed_at(id, Control::Enable);
    for action in row.sound() {
        arguments(writer, action, action.effect().writes_variable());
        is_braked |= brakes.holds(map, action);
        let Some((field, Value::Trigger(link))) =
            action.first().map(|argument| (argument.field, argument.value))
        else {
            continue;
        };
        let how = match (action.effect(), link.target()) {
            (Force, Some(target)) if !is_braked && !link.is_dangling() => {
                writer.refer_by(
                    unbroken_forces,
                    map.triggers[target].id.text,
                    field.span,
                    Some(id),
                    None,
                );
                continue;
            }
            (Force, _) => FORCES,
            (Enable, _) => ENABLES,
            (Disable, _) => Space::Trigger.used("disables", Effect::Disable),
            (DestroyTrigger, _) => Space::Trigger.used("destroys", Effect::Disable),
            _ => Space::Trigger.used("names", Effect::Use),
        };
        writer
            .trigger(how, field, link, Some(id), "the action does nothing", || facts.about(action));
    }
}

fn arguments<T>(writer: &mut Writer, step: &Step<T>, writes_first: bool) {
    let (facts, from) = (writer.facts, step.position.trigger());
    let context = || facts.about(step);
    for (index, argument) in step.kept().enumerate() {
        let field = argument.field;
        match argument.value {
            Value::Variable(variable) => {
                let effect = if writes_first && index == 0 { Effect::Write } else { Effect::Read };
                writer.variable(variable, effect, field.span, from);
            }
            Value::Team(link) => {
                writer.team(Space::Team.used("uses", Effect::Use), field, link, from, context)
            }
            Value::Tag(link) => writer.tag(
                Space::Tag.used("destroys", Effect::Disable),
                field,
                link,
                from,
                Severity::Warning,
                context,
            ),
            Value::Number(number) => match argument.parameter.kind {
                Kind::WaypointNumber if !field.is_labelled_number() => {}
                kind if kind.is_waypoint() => {
                    let weight =
                        facts.weight(step.position).min(if_used(!step.has(Quirk::Ambient)));
                    writer.waypoint(number, field.span, from, weight, context)
                }
                _ => {}
            },
            Value::Name(_) | Value::Trigger(_) => {}
        }
    }
}

impl Writer<'_, '_> {
    fn trigger(
        &mut self,
        how: Use,
        field: Field,
        link: Link<TriggerId>,
        from: Option<TriggerId>,
        label: &'static str,
        context: impl Fn() -> String,
    ) {
        let target = link.target().map(|target| &self.map.triggers[target]);
        if let Some(target) = target {
            self.refer(how, target.id.text, field.span, from, None);
        }
        if link.is_dangling() {
            let message = "{context} names {name}, and no trigger has that id";
            let mut wording = wording(rules::UNDEFINED_TRIGGER, message, label);
            if let Some(meant) = target {
                wording = wording.help(did_you_mean(meant.id, meant.name));
            }
            self.refer(how, field.text, field.span, from, Some((wording, context())));
        }
    }
}

/// What can break a ring of Force actions, by turning off a trigger that may be part of it.
struct Brakes {
    /// The triggers that both force and are forced.
    relays: FxHashSet<TriggerId>,
    /// Those that are enabled again just before they are forced.
    revived: FxHashSet<TriggerId>,
}

impl Brakes {
    fn of(map: &Map) -> Self {
        let (mut enabled, mut revived, mut forced, mut forcing): (
            FxHashSet<_>,
            FxHashSet<_>,
            FxHashSet<_>,
            FxHashSet<_>,
        ) = Default::default();
        for (id, action) in map.actions() {
            match (action.effect(), action.trigger()) {
                (vocabulary::Effect::Enable, Some(target)) => _ = enabled.insert((id, target)),
                (vocabulary::Effect::Force, Some(target)) => {
                    forcing.insert(id);
                    forced.insert(target);
                    revived.extend(enabled.contains(&(id, target)).then_some((id, target)));
                }
                _ => {}
            }
        }
        let relays: FxHashSet<_> = forcing.intersection(&forced).copied().collect();
        let revived = revived
            .into_iter()
            .filter(|(by, _)| relays.contains(by))
            .map(|(_, target)| target)
            .collect();
        Self { relays, revived }
    }

    fn holds(&self, map: &Map, action: &Action) -> bool {
        let is_relay = |trigger: Option<TriggerId>| {
            trigger.is_some_and(|trigger| self.relays.contains(&trigger))
        };
        match action.effect() {
            vocabulary::Effect::Disable => {
                is_relay(action.trigger().filter(|target| !self.revived.contains(target)))
            }
            vocabulary::Effect::DestroyTrigger => is_relay(action.trigger()),
            vocabulary::Effect::DestroyTag => action.tag().is_some_and(|tag| {
                is_relay(map.tags[tag].trigger.target()) || map.reach.tags[tag].chain.length > 1
            }),
            _ => false,
        }
    }
}
