//! Everything that can set off a trigger.

mod combat;
mod doors;
mod events;
mod interpreter;
mod items;
mod messages;
mod movement;
mod script_commands;
mod zones;

use std::ops::{Deref, DerefMut};

pub(super) use events::Event;
use events::Where;
use messages::Scene;
use trigc_runtime::Context;
use trigc_runtime::hosts::dg;

use super::model::{Id, Mud, Place, Vnum};

/// Commands that run inside each other stop here. Triggers have a lower limit of their own.
const MOST_NESTED: u32 = 40;

/// The MUD together with its scripts.
pub(super) struct Play<'a, 'b>(pub(super) &'a mut Context<'b, Mud>);

impl Deref for Play<'_, '_> {
    type Target = Mud;

    fn deref(&self) -> &Mud {
        self.0.host
    }
}

impl DerefMut for Play<'_, '_> {
    fn deref_mut(&mut self) -> &mut Mud {
        self.0.host
    }
}

impl Play<'_, '_> {
    pub(super) fn attach(&mut self, owner: Id, vnum: Vnum) -> bool {
        self.0.call(dg::Attach { owner: owner.into(), vnum: vnum.into() })
    }

    pub(super) fn set_global(&mut self, owner: Id, name: &[u8], value: &[u8], context: i32) {
        let (name, value, context) = (name.into(), value.into(), context.into());
        self.0.call(dg::SetGlobal { owner: owner.into(), name, value, context });
    }

    /// A new mob with its prototype's triggers. Its Load trigger is left to the caller.
    pub(super) fn create_mob(&mut self, vnum: Vnum, room: Id) -> Option<Id> {
        let prototype = self.mob_prototypes.get(&vnum)?;
        let (mob, triggers) = (prototype.thing.clone(), prototype.triggers.clone());
        let id = self.add_character(mob, room);
        triggers.into_iter().for_each(|trigger| _ = self.attach(id, trigger));
        Some(id)
    }

    /// As [`create_mob`](Self::create_mob), for an object that is nowhere yet.
    pub(super) fn create_object(&mut self, vnum: Vnum) -> Option<Id> {
        let prototype = self.object_prototypes.get(&vnum)?;
        let (object, triggers) = (prototype.thing.clone(), prototype.triggers.clone());
        let id = self.add_object(object, Place::Nowhere);
        triggers.into_iter().for_each(|trigger| _ = self.attach(id, trigger));
        Some(id)
    }

    fn destroy(&mut self, id: Id) {
        for gone in self.remove(id) {
            self.0.call(dg::Destroy { owner: gone.into() });
        }
    }

    fn nested(&mut self, act: impl FnOnce(&mut Self)) {
        if self.nesting < MOST_NESTED {
            self.nesting += 1;
            act(self);
            self.nesting -= 1;
        }
    }
}
