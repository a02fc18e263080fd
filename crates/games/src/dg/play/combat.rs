//! Fights and spells, with no dice: every blow lands and does one point more than the damroll.

use trigc_dg_text::Words;

use super::super::model::Id;
use super::super::model::names::SPELLS;
use super::{Event, Play, Scene};

impl Play<'_, '_> {
    pub(crate) fn attack(&mut self, actor: Id, victim: Option<Id>) {
        match victim.filter(|victim| *victim != actor && self.characters.contains_key(victim)) {
            Some(victim) if !self.fights.contains_key(&actor) => self.strike(actor, victim, None),
            _ => self.show(actor, "You cannot attack that."),
        }
    }

    /// One round of every fight.
    pub(super) fn fight_round(&mut self) {
        for fighter in self.fights.keys().copied().collect::<Vec<_>>() {
            match self.fights.get(&fighter) {
                Some(&foe) if self.room_of(foe) == self.room_of(fighter) => {
                    self.strike(fighter, foe, None)
                }
                _ => _ = self.fights.remove(&fighter),
            }
        }
    }

    /// One blow, which starts a fight unless a Damage trigger cancels it.
    pub(crate) fn strike(&mut self, actor: Id, victim: Id, force: Option<i32>) {
        if let Some(&foe) = self.fights.get(&actor) {
            self.fire(actor, Event::Fight { actor: foe });
        }
        let Some(attacker) = self.characters.get(&actor) else { return };
        let amount = force.unwrap_or(attacker.number("damroll").max(0).saturating_add(1));
        let amount = self.offer(victim, Event::Damage { actor, amount }).unwrap_or(amount);
        if amount == -1 || !self.exists(actor) || !self.exists(victim) {
            return;
        }
        for (fighter, foe) in [(actor, victim), (victim, actor)] {
            self.fights.entry(fighter).or_insert(foe);
        }
        let scene = Scene::of(actor).to(victim);
        self.act_to(victim, scene, b"$n hits you.");
        self.act_to_room(scene, b"$n hits $N.");
        self.wound(victim, amount.max(0), Some(actor));
        if let (Some(it), Some(&actor)) = (self.characters.get(&victim), self.fights.get(&victim))
            && let Some(percent) =
                it.number("hitp").saturating_mul(100).checked_div(it.number("maxhitp"))
        {
            self.fire(victim, Event::HitPercent { actor, percent });
        }
    }

    /// Takes hit points, or heals if `amount` is negative. Death comes at -11.
    pub(crate) fn wound(&mut self, victim: Id, amount: i32, killer: Option<Id>) {
        let Some(it) = self.characters.get_mut(&victim) else { return };
        let left = it.number("hitp").saturating_sub(amount).min(it.number("maxhitp"));
        it.numbers.insert("hitp", left);
        if left > -11 {
            return;
        }
        self.fights.retain(|&fighter, &mut foe| fighter != victim && foe != victim);
        if killer.is_none_or(|actor| self.fire(victim, Event::Death { actor }) != 0) {
            self.act_to_room(Scene::of(victim), b"You hear $n's death cry.");
        }
        self.destroy(victim);
    }

    /// `'spell' target`. A spell that no trigger stops only marks its target as affected.
    pub(crate) fn cast(&mut self, actor: Id, text: &[u8]) {
        let mut parts = text.splitn(3, |&byte| byte == b'\'').skip(1);
        let Some(spell) = parts.next().and_then(|name| SPELLS.find_abbreviated(name)) else {
            return self.show(actor, "There is no such spell.");
        };
        let name = Words::new(parts.next().unwrap_or_default()).argument();
        let victim = self.character_near(actor, name);
        let object = self.object_near(actor, name).filter(|_| victim.is_none());
        let caster = Some(actor).filter(|actor| self.characters.contains_key(actor));
        let event =
            Event::Cast { scene: Scene { actor: caster, victim, object, target: None }, spell };
        let mut owners = [self.room_of(actor), object, victim].into_iter().flatten();
        if owners.all(|owner| self.fire(owner, event) != 0) {
            let mark = ("affect", SPELLS.name(spell).into());
            self.characters
                .entry(victim.unwrap_or(actor))
                .and_modify(|it| _ = it.marks.insert(mark));
        }
    }
}
