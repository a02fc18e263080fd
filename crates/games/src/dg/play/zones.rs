//! Zone resets, which fill the world, and the clock, which repeats them.

use trigc_dg_text::PULSES_PER_HOUR;

use super::super::model::{DoorState, Id, Mud, Place, Reset, Vnum};
use super::{Event, Play};

const PULSES_PER_FIGHT_ROUND: u64 = 20;
const PULSES_PER_RANDOM_CHECK: u64 = 130;
const PULSES_PER_MINUTE: u64 = 600;

/// What the last lines of a reset loaded.
#[derive(Default)]
struct Loaded {
    mob: Option<Id>,
    object: Option<Id>,
}

impl Play<'_, '_> {
    /// Everything but waits that happens on a pulse.
    pub(crate) fn heartbeat(&mut self, pulse: u64) {
        let every = |pulses| pulse > 0 && pulse.is_multiple_of(pulses);
        if every(PULSES_PER_RANDOM_CHECK) {
            self.visit_clocked(Event::Random);
        }
        if every(PULSES_PER_MINUTE) {
            self.age_zones();
        }
        if every(PULSES_PER_FIGHT_ROUND) {
            self.fight_round();
        }
        if every(PULSES_PER_HOUR.unsigned_abs()) {
            self.pass_hour();
        }
    }

    pub(crate) fn pass_hour(&mut self) {
        self.hours = self.hours.saturating_add(1);
        self.visit_clocked(Event::Time { hour: self.hour() });
        for id in self.timers.clone() {
            let timer = self.objects.get_mut(&id).and_then(|it| it.numbers.get_mut("timer"));
            let left = timer.filter(|hours| **hours > 0).map(|hours| {
                *hours -= 1;
                *hours
            });
            if left.is_none_or(|hours| hours == 0) {
                self.timers.remove(&id);
            }
            if left == Some(0) {
                self.fire(id, Event::Timer);
            }
        }
    }

    fn visit_clocked(&mut self, event: Event<'_>) {
        let owners =
            |ids: std::ops::Range<Id>| self.clocked.range(ids).map(|(&id, &all)| (id, all));
        let (mobs, rooms) = (owners(Id(0)..Id::room(0)), owners(Id::room(0)..Id::FIRST_OBJECT));
        let objects = owners(Id::FIRST_OBJECT..Id(i32::MAX));
        for (owner, unwatched) in mobs.rev().chain(objects.rev()).chain(rooms).collect::<Vec<_>>() {
            if unwatched || self.has_players(self.zone_of(owner)) {
                self.fire(owner, event);
            }
        }
    }

    fn age_zones(&mut self) {
        for vnum in self.zones.keys().copied().collect::<Vec<_>>() {
            let occupied = self.has_players(Some(vnum));
            let Some(zone) = self.zones.get_mut(&vnum) else { continue };
            zone.age = zone.age.saturating_add(1);
            if zone.age >= zone.lifespan && (zone.mode == 2 || zone.mode == 1 && !occupied) {
                self.reset_zone(vnum);
            }
        }
    }

    pub(crate) fn reset_zone(&mut self, vnum: Vnum) {
        let resets = self.zones.get_mut(&vnum).map(|zone| {
            zone.age = 0;
            zone.resets.clone()
        });
        let (mut loaded, mut succeeded) = (Loaded::default(), false);
        for reset in resets.unwrap_or_default() {
            if succeeded || !reset.conditional {
                succeeded = self.reset(&reset, &mut loaded).is_some();
            }
        }
        for room in self.zone_rooms.get(&vnum).cloned().unwrap_or_default() {
            self.fire(room, Event::Reset);
        }
    }

    fn reset(&mut self, reset: &Reset, loaded: &mut Loaded) -> Option<()> {
        let [first, second, third] = reset.numbers;
        let has_room = |live: usize| i32::try_from(live).is_ok_and(|live| live < second);
        match reset.letter {
            b'M' => {
                has_room(self.mob_prototypes.get(&first)?.live.len()).then_some(())?;
                loaded.mob = self.create_mob(first, self.room(third)?);
                self.fire(loaded.mob?, Event::Load);
            }
            b'O' | b'P' | b'G' | b'E' => {
                has_room(self.object_prototypes.get(&first)?.live.len()).then_some(())?;
                let holder = loaded.mob.filter(|&mob| self.exists(mob));
                let place = match reset.letter {
                    b'O' => self.room(third).map_or(Place::Nowhere, Place::Floor),
                    b'P' => Place::Inside(*self.object_prototypes.get(&third)?.live.last()?),
                    _ => Place::Carried(holder?),
                };
                let object = *loaded.object.insert(self.create_object(first)?);
                self.move_object(object, place);
                self.fire(object, Event::Load);
                if let (b'E', Some(actor), Ok(slot)) = (reset.letter, holder, third.try_into())
                    && self.fire(object, Event::Wear { actor }) != 0
                    && self.characters.get(&actor)?.equipment.get(slot) == Some(&None)
                {
                    self.move_object(object, Place::Worn(actor, slot));
                }
            }
            b'R' => {
                let mut floor = self.floor_near(self.room(first)?).into_iter();
                let found =
                    floor.find(|id| self.objects.get(id).is_some_and(|it| it.vnum == second));
                found.into_iter().for_each(|object| self.destroy(object));
            }
            b'D' => {
                let states = [DoorState::Open, DoorState::Closed, DoorState::Locked];
                let state = *states.get(usize::try_from(third).ok()?)?;
                self.exit_mut(Id::room(first), second.try_into().ok()?)?.set_door(state);
            }
            b'T' | b'V' => {
                let owners = [loaded.mob, loaded.object, self.room(third)];
                let owner = (*owners.get(usize::try_from(first).ok()?)?)?;
                match reset.letter {
                    b'T' => _ = self.attach(owner, second),
                    _ => self.set_global(owner, &reset.name, &reset.value, second),
                }
            }
            _ => return None,
        }
        Some(())
    }
}

impl Mud {
    /// Whether the heartbeat could still make anything happen.
    pub(crate) fn is_lively(&self) -> bool {
        let watched = self.players().next().is_some();
        !self.fights.is_empty()
            || !self.timers.is_empty()
            || self.zones.values().any(|zone| zone.mode != 0)
            || self.clocked.values().any(|&unwatched| unwatched || watched)
    }
}
