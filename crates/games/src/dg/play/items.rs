//! Picking things up, putting them down, giving, wearing and using them.

use std::ops::Range;

use trigc_dg_text::Words;
use trigc_dg_text::value::canonical_int;

use super::super::model::names::{HOLD, WIELD};
use super::super::model::{Id, Object, Place};
use super::{Event, Play, Scene};

impl Play<'_, '_> {
    pub(super) fn get(&mut self, actor: Id, mut words: Words<'_>) {
        let (name, container) = (words.argument(), words.argument());
        let within_reach = match self.object_near(actor, container) {
            Some(container) => self.contents(container),
            None if container.is_empty() => self.floor_near(actor),
            None => Vec::new(),
        };
        for object in self.choose(actor, within_reach, name) {
            if self.objects.get(&object).is_some_and(Object::can_be_taken)
                && self.allows(object, object, Event::Get { actor })
            {
                self.move_object(object, Place::Carried(actor));
                self.act_to_room(Scene::of(actor).with(object), b"$n gets $p.");
            }
        }
    }

    pub(super) fn drop(&mut self, actor: Id, mut words: Words<'_>) {
        let Some(room) = self.room_of(actor) else { return };
        for object in self.choose(actor, self.inventory(actor), words.argument()) {
            let event = Event::Drop { actor, object };
            if self.allows(object, object, event) && self.allows(room, object, event) {
                self.act_to_room(Scene::of(actor).with(object), b"$n drops $p.");
                self.move_object(object, Place::Floor(room));
            }
        }
    }

    pub(super) fn put(&mut self, actor: Id, mut words: Words<'_>) {
        let (name, container) = (words.argument(), self.object_near(actor, words.argument()));
        let is_container = |id: &Id| self.objects.get(id).is_some_and(Object::is_container);
        let Some(container) = container.filter(is_container) else {
            return self.show(actor, "There is no such container here.");
        };
        for object in self.choose(actor, self.inventory(actor), name) {
            if self.allows(object, object, Event::Drop { actor, object }) && self.exists(container)
            {
                self.move_object(object, Place::Inside(container));
                let scene = Scene { target: Some(container), ..Scene::of(actor).with(object) };
                self.act_to_room(scene, b"$n puts $p in $P.");
            }
        }
    }

    pub(super) fn give(&mut self, actor: Id, mut words: Words<'_>) {
        let name = words.argument();
        let coins = canonical_int(name).filter(|_| words.argument().starts_with(b"coin"));
        let victim = self.character_near(actor, words.argument());
        let Some(victim) = victim.filter(|&victim| victim != actor) else {
            return self.show(actor, "There is no such person here.");
        };
        if let Some(amount) = coins {
            return self.give_coins(actor, victim, amount);
        }
        for object in self.choose(actor, self.inventory(actor), name) {
            if self.allows(object, object, Event::Give { actor, victim })
                && self.allows(victim, object, Event::Receive { actor, object })
                && self.exists(victim)
            {
                self.move_object(object, Place::Carried(victim));
                let scene = Scene::of(actor).to(victim).with(object);
                self.act_to(victim, scene, b"$n gives you $p.");
                self.act_to_room(scene, b"$n gives $p to $N.");
            }
        }
    }

    fn give_coins(&mut self, actor: Id, victim: Id, amount: i32) {
        let purse = self.characters.get(&actor).map_or(0, |giver| giver.number("gold"));
        if !(1..=purse).contains(&amount) {
            return self.show(actor, "You cannot give that many coins.");
        }
        let (scene, plural) = (Scene::of(actor).to(victim), if amount == 1 { "" } else { "s" });
        self.act_to(victim, scene, format!("$n gives you {amount} gold coin{plural}.").as_bytes());
        self.act_to_room(scene, b"$n gives some gold coins to $N.");
        for (id, change) in [(actor, -amount), (victim, amount)] {
            self.characters.entry(id).and_modify(|it| it.add("gold", change));
        }
        self.fire(victim, Event::Bribe { actor, amount });
    }

    pub(super) fn wear(&mut self, actor: Id, slots: Range<usize>, mut words: Words<'_>) {
        for object in self.choose(actor, self.inventory(actor), words.argument()) {
            if let Some(slot) = slots.clone().find(|&slot| self.can_wear(actor, object, slot))
                && self.allows(object, object, Event::Wear { actor })
                && self.can_wear(actor, object, slot)
            {
                self.move_object(object, Place::Worn(actor, slot));
                let verb = match slot {
                    HOLD => "grabs",
                    WIELD => "wields",
                    _ => "wears",
                };
                self.act_to_room(
                    Scene::of(actor).with(object),
                    format!("$n {verb} $p.").as_bytes(),
                );
            }
        }
    }

    pub(super) fn take_off(&mut self, actor: Id, mut words: Words<'_>) {
        for object in self.choose(actor, self.equipment(actor), words.argument()) {
            if self.allows(object, object, Event::Remove { actor }) {
                self.move_object(object, Place::Carried(actor));
                self.act_to_room(Scene::of(actor).with(object), b"$n stops using $p.");
            }
        }
    }

    pub(super) fn consume(&mut self, actor: Id, verb: &'static str, mut words: Words<'_>) {
        let fountains = if verb == "drink" { self.floor_near(actor) } else { Vec::new() };
        let within_reach = [self.inventory(actor), fountains].concat();
        if let Some(&object) = self.choose(actor, within_reach, words.argument()).first()
            && self.allows(object, object, Event::Consume { actor, verb })
        {
            self.act_to_room(Scene::of(actor).with(object), format!("$n {verb}s $p.").as_bytes());
            if verb != "drink" {
                self.destroy(object);
            }
        }
    }

    fn choose(&mut self, actor: Id, objects: Vec<Id>, name: &[u8]) -> Vec<Id> {
        let chosen = self.several_among(objects, name);
        if chosen.is_empty() {
            self.show(actor, "There is no such thing within reach.");
        }
        chosen
    }

    /// A trigger refuses by returning 0, and also by purging or moving the object.
    fn allows(&mut self, owner: Id, object: Id, event: Event<'_>) -> bool {
        let place = self.place(object);
        self.fire(owner, event) != 0 && place != Place::Nowhere && self.place(object) == place
    }
}
