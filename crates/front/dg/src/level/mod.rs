//! The world as a [`Level`]: what starts each trigger, who carries it, and what its lines do.
//!
//! The items are the owners that carry a trigger, and the globals.

mod behaviour;

use std::mem::take;
use std::sync::LazyLock;

pub(crate) use behaviour::behaviour;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Sources, Span, text};
use trigc_ir::level::{
    Behaviour, Clause, Control, Effect, Item, ItemKind, Need, Objective, Place, Terms, Use, Value,
};
use trigc_ir::{IdVec, ItemId, Keys, Level, Trigger, TriggerId};

use crate::symbols::mentions::{Access, Mention, Usage};
use crate::symbols::{self, Catalogue, Shelf};
use crate::syntax::{Kind, Vnum, World};
use crate::vocabulary::lower_case;

/// The name of the one place, and of the unit that it becomes.
pub(crate) const WORLD: &str = "world";

static TERMS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../../tables/level.tsv"), |_| None));

fn says(term: &str, span: Span) -> Use {
    Use::new(&TERMS[term], span)
}

/// The world's triggers with no behaviour, which is all that lowering needs of a level.
pub(crate) fn triggers(world: &World<'_>) -> IdVec<TriggerId, Trigger> {
    let mut keys = Keys::default();
    let trigger = |it: &crate::syntax::Trigger<'_>| {
        let key = keys.unique(it.vnum.value.to_string());
        Trigger::new(key, text(&it.name.bytes), it.span, it.vnum.span)
    };
    world.triggers.iter().map(trigger).collect()
}

/// Each trigger has a behaviour, without its carriers, and its mentions, in order.
pub(crate) fn build(
    catalogue: &Catalogue<'_>,
    behaviours: Vec<Behaviour>,
    mentions: &[&[Mention]],
    sources: &Sources,
) -> Level {
    let (symbols, level) = rayon::join(
        || symbols::declare(catalogue, mentions.iter().copied(), sources),
        || describe(catalogue, behaviours, mentions, sources),
    );
    Level { symbols, ..level }
}

fn describe(
    catalogue: &Catalogue<'_>,
    behaviours: Vec<Behaviour>,
    mentions: &[&[Mention]],
    sources: &Sources,
) -> Level {
    let world = catalogue.world;
    let mut level = Level { triggers: triggers(world), shows_keys: true, ..Level::default() };
    let place = (world.triggers.first()).map(|first| {
        level.places.push(Place {
            name: WORLD.into(),
            span: first.vnum.span,
            objective: Objective::None,
        })
    });
    for (trigger, behaviour) in level.triggers.values_mut().iter_mut().zip(behaviours) {
        trigger.behaviour = Behaviour { place, ..behaviour };
    }
    let (owners, globals) = Default::default();
    let mut builder = Builder { level, catalogue, sources, owners, globals };
    builder.carriers();
    for (mentions, id) in mentions.iter().zip((0..).map(TriggerId)) {
        mentions.iter().for_each(|mention| _ = builder.effect(id, mention));
    }
    builder.level
}

/// The bodies of the triggers that nothing carries or attaches, in order of position.
pub(crate) fn idle_bodies(level: &Level, world: &World<'_>) -> Vec<Span> {
    let effects = level.behaviours().flat_map(|(_, behaviour)| behaviour.effects());
    let attached: FxHashSet<_> = effects.map(|(_, effect)| effect).collect();
    let is_idle = |(id, trigger): (TriggerId, &Trigger)| {
        matches!(&trigger.behaviour.carriers[..], [only] if only.needs == Need::Never)
            && !attached.contains(&Effect::Switch(Control::Attach, id.into()))
    };
    let records = level.triggers.iter().zip(&world.triggers).filter(|it| is_idle(it.0));
    let mut spans: Vec<_> = records.map(|(_, it)| it.header.span.to(it.span.after())).collect();
    spans.sort_unstable();
    spans
}

struct Builder<'a> {
    level: Level,
    catalogue: &'a Catalogue<'a>,
    sources: &'a Sources,
    owners: FxHashMap<(Kind, Vnum), ItemId>,
    /// By name, in lower case.
    globals: FxHashMap<Vec<u8>, ItemId>,
}

impl Builder<'_> {
    fn carriers(&mut self) {
        let world = self.catalogue.world;
        let mut carried = Vec::<Vec<Value>>::new();
        for attachment in world.attachments() {
            let Some(owner) = attachment.owner else { continue };
            let (item, vnum) = (self.owner(attachment.kind, owner.value), attachment.trigger);
            let trigger = self.catalogue.trigger_id(vnum.value, attachment.kind);
            carried.resize(self.level.items.len(), Vec::new());
            carried[item.0 as usize]
                .push(trigger.map_or(Value::Int(vnum.value.0.into()), Value::Trigger));
            if let Some(trigger) = trigger {
                let term = if attachment.is_by_reset { "reset-carrier" } else { "carrier" };
                let carrier = Clause::new(says(term, vnum.span).with(Value::Item(item)));
                self.level.triggers[trigger].behaviour.carriers.push(carrier);
            }
        }
        for owner in world.digests().flat_map(|digest| &digest.owners) {
            let Some(&id) = self.owners.get(&(owner.kind, owner.vnum.value)) else { continue };
            let (item, triggers) = (&mut self.level.items[id], take(&mut carried[id.0 as usize]));
            item.name = text(&owner.name).into_owned();
            item.detail = if item.name.is_empty() { String::new() } else { item.key.clone() };
            // With one trigger there is nothing to say that the trigger does not say itself.
            if triggers.len() > 1 {
                item.span = Some(owner.vnum.span);
                item.facts.push(says("order", owner.vnum.span).with(Value::List(triggers)));
            }
        }
        for (trigger, record) in self.level.triggers.values_mut().iter_mut().zip(&world.triggers) {
            let carriers = &mut trigger.behaviour.carriers;
            if carriers.is_empty() && self.catalogue.knows_owners_of(record) {
                carriers.push(Clause::new(says("no-carrier", trigger.head)));
            }
        }
    }

    fn owner(&mut self, kind: Kind, vnum: Vnum) -> ItemId {
        let new = || self.level.items.push(Item::new(kind.noun(), vnum.to_string(), None));
        *self.owners.entry((kind, vnum)).or_insert_with(new)
    }

    fn global(&mut self, span: Span) -> ItemId {
        let name = lower_case(self.sources.slice(span));
        self.globals.get(&*name).copied().unwrap_or_else(|| {
            // The staff can set one, and a player's outlive a reboot.
            let kind = ItemKind::Variable(None);
            let id =
                self.level.items.push(Item { kind, ..Item::new("variable", text(&name), None) });
            self.globals.insert(name.into_owned(), id);
            id
        })
    }

    /// Gives the step that has this mention its effect, if it has one.
    fn effect(&mut self, id: TriggerId, mention: &Mention) -> Option<()> {
        let (catalogue, kind) = (self.catalogue, self.catalogue.world.triggers[id.0 as usize].kind);
        let switch =
            |control, vnum| Some(Effect::Switch(control, catalogue.trigger_id(vnum, kind)?.into()));
        let (effect, span) = match *mention {
            Mention::Vnum(_, Usage::Attaches, vnum) => {
                (switch(Control::Attach, vnum.value)?, vnum.span)
            }
            Mention::Vnum(_, Usage::Detaches, vnum) => {
                (switch(Control::Detach, vnum.value)?, vnum.span)
            }
            Mention::TriggerName(ref name) => {
                (switch(Control::Attach, catalogue.vnum_named(&name.value)?)?, name.span)
            }
            Mention::Vnum(Shelf::Prototypes(kind), Usage::Loads, vnum) => {
                (Effect::Create(*self.owners.get(&(kind, vnum.value))?), vnum.span)
            }
            Mention::Global(Access::Reads, span) => (Effect::Read(self.global(span)), span),
            Mention::Global(Access::Deletes, span) => (Effect::Delete(self.global(span)), span),
            Mention::Global(Access::Stores, span) => (Effect::Write(self.global(span), None), span),
            _ => return None,
        };
        let steps = self.level.triggers[id].behaviour.steps.values_mut();
        let after = steps.partition_point(|step| step.says.span.start <= span.start);
        let effects = &mut steps[after.checked_sub(1)?].effects;
        effects.extend((!effects.contains(&effect)).then_some(effect));
        Some(())
    }
}
