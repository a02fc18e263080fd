//! Tells the scripts what has happened.

use trigc_dg_text::Owner;
use trigc_runtime::hosts::dg::*;
use trigc_runtime::{Entity, Text};

use super::super::imports::entity;
use super::super::model::Id;
use super::super::model::names::SPELLS;
use super::{Play, Scene};

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Random,
    Time { hour: i32 },
    Timer,
    Reset,
    Load,
    Entry,
    Command { actor: Id, word: &'a [u8], rest: &'a [u8], place: Where },
    Speech { actor: Id, text: &'a [u8] },
    Act { scene: Scene, text: &'a [u8] },
    Cast { scene: Scene, spell: usize },
    Greet { actor: Id, direction: &'a str, seen: bool },
    Enter { actor: Id, direction: &'a str },
    Leave { actor: Id, direction: &'a str },
    Door { actor: Id, verb: &'a str, direction: &'a str },
    Login { actor: Id },
    Memory { actor: Id },
    Get { actor: Id },
    Drop { actor: Id, object: Id },
    Give { actor: Id, victim: Id },
    Receive { actor: Id, object: Id },
    Bribe { actor: Id, amount: i32 },
    Wear { actor: Id },
    Remove { actor: Id },
    Consume { actor: Id, verb: &'a str },
    Fight { actor: Id },
    HitPercent { actor: Id, percent: i32 },
    Damage { actor: Id, amount: i32 },
    Death { actor: Id },
}

/// Where an object is when it hears a command, as the bit that its trigger's number must have.
#[derive(Clone, Copy)]
pub(crate) enum Where {
    Worn = 1,
    Carried = 2,
    Floor = 4,
}

/// Calls an export of an owner, converting each field.
macro_rules! call {
    ($cx:ident, $owner:ident, $export:ident { $($field:ident $(: $value:expr)?),* }) => {
        $cx.call($export { owner: $owner, $($field: call!(@ $field $(, $value)?)),* })
    };
    (@ $field:ident) => { $field.into() };
    (@ $field:ident, $value:expr) => { $value.into() };
}

impl Play<'_, '_> {
    /// The result of the owner's triggers. With none, that is 0 for a command and otherwise 1.
    pub(crate) fn fire(&mut self, owner: Id, event: Event<'_>) -> i32 {
        self.offer(owner, event).unwrap_or(i32::from(!matches!(event, Event::Command { .. })))
    }

    /// As [`fire`](Self::fire), but with no result if no trigger gave one.
    pub(super) fn offer(&mut self, id: Id, event: Event<'_>) -> Option<i32> {
        let kind = self.kind(id)?;
        let is_exempt = match event {
            Event::Command { actor, .. } | Event::Remove { actor } => {
                !self.can_be_controlled(actor)
            }
            Event::Greet { actor, .. } | Event::Memory { actor } | Event::Leave { actor, .. } => {
                !self.is_target(actor)
            }
            _ => false,
        };
        if is_exempt || self.is_charmed(id) && !matches!(event, Event::Load) {
            return None;
        }
        let (cx, owner) = (&mut *self.0, Entity::from(id));
        let verdict = match event {
            Event::Command { actor, word, rest, place } => {
                call!(cx, owner, OnCommand { actor, cmd: word, arg: rest, place: place as i64 })
                    .into()
            }
            Event::Damage { actor, amount } => {
                return Some(call!(
                    cx,
                    owner,
                    OnDamage { actor, victim: id, damage: amount, attacktype: "hit" }
                ) as i32);
            }
            Event::Cast { scene, spell } => {
                let (actor, spellname, spell) =
                    (entity(scene.actor), Text::from(SPELLS.name(spell)), spell as i64);
                let (victim, object) = (entity(scene.victim), entity(scene.object));
                match kind {
                    Owner::Room => {
                        cx.call(OnRoomCast { owner, actor, victim, object, spell, spellname })
                    }
                    _ => cx.call(OnCast { owner, actor, spell, spellname }),
                }
            }
            Event::Leave { actor, direction } if kind == Owner::Object => {
                call!(cx, owner, OnObjectLeave { actor, direction })
            }
            Event::Leave { actor, direction } => call!(cx, owner, OnLeave { actor, direction }),
            Event::Drop { actor, object } if kind == Owner::Room => {
                call!(cx, owner, OnRoomDrop { actor, object })
            }
            Event::Drop { actor, .. } => call!(cx, owner, OnDrop { actor }),
            Event::Entry => call!(cx, owner, OnEntry {}),
            Event::Greet { actor, direction, seen } => {
                call!(cx, owner, OnGreet { actor, direction, seen })
            }
            Event::Enter { actor, direction } => call!(cx, owner, OnEnter { actor, direction }),
            Event::Door { actor, verb, direction } => {
                call!(cx, owner, OnDoor { actor, cmd: verb, direction })
            }
            Event::Get { actor } => call!(cx, owner, OnGet { actor }),
            Event::Give { actor, victim } => call!(cx, owner, OnGive { actor, victim }),
            Event::Receive { actor, object } => call!(cx, owner, OnReceive { actor, object }),
            Event::Wear { actor } => call!(cx, owner, OnWear { actor }),
            Event::Remove { actor } => call!(cx, owner, OnRemove { actor }),
            Event::Consume { actor, verb } => call!(cx, owner, OnConsume { actor, command: verb }),
            Event::Death { actor } => call!(cx, owner, OnDeath { actor }),
            news => {
                self.notify(id, news);
                return None;
            }
        };
        i32::try_from(verdict).ok().filter(|&verdict| verdict >= 0)
    }

    /// Gives the owner an event that its triggers cannot stop.
    fn notify(&mut self, id: Id, news: Event<'_>) {
        let (cx, owner) = (&mut *self.0, Entity::from(id));
        match news {
            Event::Random => call!(cx, owner, OnRandom {}),
            Event::Time { hour } => call!(cx, owner, OnTime { time: hour }),
            Event::Timer => call!(cx, owner, OnTimer {}),
            Event::Reset => call!(cx, owner, OnReset {}),
            Event::Load => call!(cx, owner, OnLoad {}),
            Event::Speech { actor, text } => call!(cx, owner, OnSpeech { actor, speech: text }),
            Event::Act { scene, text } => {
                let [actor, victim, object, target] =
                    [scene.actor, scene.victim, scene.object, scene.target].map(entity);
                cx.call(OnAct { owner, actor, victim, object, target, arg: text.into() });
            }
            Event::Login { actor } => call!(cx, owner, OnLogin { actor }),
            Event::Memory { actor } => call!(cx, owner, OnMemory { actor }),
            Event::Bribe { actor, amount } => call!(cx, owner, OnBribe { actor, amount }),
            Event::Fight { actor } => call!(cx, owner, OnFight { actor }),
            Event::HitPercent { actor, percent } => {
                call!(cx, owner, OnHitPercent { actor, percent })
            }
            _ => {}
        }
    }
}
