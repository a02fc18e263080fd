//! The state of the MUD, and what can be done to it without running a script.

mod fields;
pub(super) mod names;
mod search;
mod staff;
mod things;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use fields::Value;
pub(super) use things::*;

#[derive(Debug, Default)]
pub(crate) struct Mud {
    pub rooms: BTreeMap<Id, Room>,
    pub characters: BTreeMap<Id, Character>,
    pub objects: BTreeMap<Id, Object>,
    pub mob_prototypes: BTreeMap<Vnum, Prototype<Character>>,
    pub object_prototypes: BTreeMap<Vnum, Prototype<Object>>,
    pub zones: BTreeMap<Vnum, Zone>,
    pub zone_rooms: BTreeMap<Vnum, Vec<Id>>,
    /// Who is fighting whom.
    pub fights: BTreeMap<Id, Id>,
    /// Objects whose timer is running.
    pub timers: BTreeSet<Id>,
    /// Owners of Random or Time triggers, and whether they also run with no player near. The
    /// clock visits only these, so other triggers cost nothing while idle.
    pub clocked: BTreeMap<Id, bool>,
    /// Game hours since the calendar began.
    pub hours: i32,
    /// The game's command names, separated by spaces, in the order that abbreviations try them.
    pub command_names: Bytes,
    /// The first engines showed mobs a door moving from its other side; later ones do not.
    pub mobs_notice_far_doors: bool,
    /// Commands that are running inside each other.
    pub nesting: u32,
    /// Inside `%at%`: an owner, and the room where its command takes effect.
    pub elsewhere: Option<(Id, Id)>,
    /// The words, between spaces, that are script commands when a mob is made to type them.
    pub mob_commands: Bytes,
    /// The owner of a trigger that is run once, and so is left alone by the clock.
    pub started_by_hand: Option<Id>,
    things_made: i32,
}

impl Mud {
    pub(super) fn hour(&self) -> i32 {
        self.hours % 24
    }

    /// `hour`, `day`, `month` or `year`. A month has 35 days and a year 17 months.
    pub(super) fn calendar(&self, unit: &[u8]) -> Option<i32> {
        let days = self.hours / 24;
        match unit.to_ascii_lowercase().as_slice() {
            b"hour" => Some(self.hour()),
            b"day" => Some(days % 35 + 1),
            b"month" => Some(days / 35 % 17 + 1),
            b"year" => Some(days / 35 / 17),
            _ => None,
        }
    }

    pub(super) fn exists(&self, id: Id) -> bool {
        self.characters.contains_key(&id)
            || self.objects.contains_key(&id)
            || self.rooms.contains_key(&id)
    }

    pub(super) fn is_mob(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|character| !character.is_player())
    }

    pub(super) fn room(&self, vnum: Vnum) -> Option<Id> {
        Some(Id::room(vnum)).filter(|id| self.rooms.contains_key(id))
    }

    /// The room that a thing is in, however deeply, or is.
    pub(super) fn room_of(&self, mut id: Id) -> Option<Id> {
        while let Some(object) = self.objects.get(&id) {
            id = match object.place {
                Place::Nowhere => return None,
                Place::Floor(id) | Place::Carried(id) | Place::Worn(id, _) | Place::Inside(id) => {
                    id
                }
            };
        }
        let room = self.characters.get(&id).map_or(id, |character| character.room);
        self.rooms.contains_key(&room).then_some(room)
    }

    pub(super) fn zone_of(&self, id: Id) -> Option<Vnum> {
        Some(self.rooms.get(&self.room_of(id)?)?.zone)
    }

    pub(super) fn exit(&self, id: Id, direction: usize) -> Option<&Exit> {
        self.rooms.get(&self.room_of(id)?)?.exits.get(direction)?.as_deref()
    }

    pub(super) fn exit_mut(&mut self, room: Id, direction: usize) -> Option<&mut Exit> {
        self.rooms.get_mut(&room)?.exits.get_mut(direction)?.as_deref_mut()
    }

    /// Opens, closes or locks both sides of a door. Gives the other side's room, if it has one.
    pub(super) fn set_door(&mut self, room: Id, direction: usize, state: DoorState) -> Option<Id> {
        let exit = self.exit_mut(room, direction)?;
        exit.set_door(state);
        let beyond = exit.to?;
        let back = self.exit_mut(beyond, names::opposite(direction));
        back.filter(|back| back.to == Some(room))?.set_door(state);
        Some(beyond)
    }

    /// Everyone in the same room as `id`, the last to arrive first.
    pub(super) fn people_near(&self, id: Id) -> Vec<Id> {
        newest_first(self.room_near(id).map(|room| &room.people))
    }

    /// Unlike the game's other lists, the floor has its oldest first.
    pub(super) fn floor_near(&self, id: Id) -> Vec<Id> {
        self.room_near(id).map(|room| room.contents.clone()).unwrap_or_default()
    }

    fn room_near(&self, id: Id) -> Option<&Room> {
        self.rooms.get(&self.room_of(id)?)
    }

    pub(super) fn inventory(&self, id: Id) -> Vec<Id> {
        newest_first(self.characters.get(&id).map(|character| &character.inventory))
    }

    pub(super) fn equipment(&self, id: Id) -> Vec<Id> {
        self.characters.get(&id).into_iter().flat_map(|it| it.equipment).flatten().collect()
    }

    pub(super) fn contents(&self, id: Id) -> Vec<Id> {
        newest_first(self.objects.get(&id).map(|object| &object.contents))
    }

    pub(super) fn place(&self, object: Id) -> Place {
        self.objects.get(&object).map_or(Place::Nowhere, |object| object.place)
    }

    pub(super) fn players(&self) -> impl Iterator<Item = Id> {
        self.characters.range(..Id::FIRST_MOB).map(|(&id, _)| id)
    }

    pub(super) fn has_players(&self, zone: Option<Vnum>) -> bool {
        self.players().any(|player| self.zone_of(player) == zone)
    }

    pub(super) fn is_awake(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(Character::is_awake)
    }

    pub(super) fn is_charmed(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|character| character.is_affected("CHARM"))
    }

    /// Only characters can fail to see, and only characters to be seen.
    pub(super) fn can_see(&self, viewer: Id, seen: Id) -> bool {
        let (Some(eyes), Some(body)) = (self.characters.get(&viewer), self.characters.get(&seen))
        else {
            return true;
        };
        let eludes = |by, unless| body.is_affected(by) && !eyes.is_affected(unless);
        let unseen = eludes("INVIS", "DET-INVIS") || eludes("HIDE", "SENSE-LIFE");
        viewer == seen || !(eyes.is_affected("BLIND") || unseen)
    }

    pub(super) fn short_name(&self, id: Id) -> Option<&[u8]> {
        let of_object = || self.objects.get(&id).map(|object| &object.name[..]);
        self.characters.get(&id).map(|character| &character.name[..]).or_else(of_object)
    }

    pub(super) fn add_room(&mut self, vnum: Vnum, room: Room) {
        self.zone_rooms.entry(room.zone).or_default().push(Id::room(vnum));
        self.rooms.insert(Id::room(vnum), room);
    }

    pub(super) fn set_exit(&mut self, room: Id, direction: usize, exit: Exit) {
        if let Some(place) =
            self.rooms.get_mut(&room).and_then(|room| room.exits.get_mut(direction))
        {
            *place = Some(Box::new(exit));
        }
    }

    /// Puts a new character in a room.
    pub(super) fn add_character(&mut self, character: Character, room: Id) -> Id {
        let id = self.next_id(if character.is_player() { Id(0) } else { Id::FIRST_MOB });
        if let Some(prototype) = character.vnum.and_then(|vnum| self.mob_prototypes.get_mut(&vnum))
        {
            prototype.live.insert(id);
        }
        self.characters.insert(id, character);
        self.move_character(id, room);
        id
    }

    pub(super) fn add_object(&mut self, object: Object, place: Place) -> Id {
        let id = self.next_id(Id::FIRST_OBJECT);
        if let Some(prototype) = self.object_prototypes.get_mut(&object.vnum) {
            prototype.live.insert(id);
        }
        if object.number("timer") > 0 {
            self.timers.insert(id);
        }
        self.objects.insert(id, object);
        self.move_object(id, place);
        id
    }

    fn next_id(&mut self, base: Id) -> Id {
        self.things_made = self.things_made % (Id::FIRST_MOB.0 - 1) + 1;
        Id(base.0 + self.things_made)
    }

    /// Moves a character with no message and no trigger.
    pub(super) fn move_character(&mut self, id: Id, to: Id) {
        let Some(character) = self.characters.get_mut(&id) else { return };
        let from = std::mem::replace(&mut character.room, to);
        if let Some(room) = self.rooms.get_mut(&from) {
            remove(&mut room.people, id);
        }
        if let Some(room) = self.rooms.get_mut(&to) {
            room.people.push(id);
        }
    }

    /// Moves an object, unless its new holder is inside it.
    pub(super) fn move_object(&mut self, id: Id, to: Place) {
        let mut outward = std::iter::successors(Some(to), |&place| match place {
            Place::Inside(container) => Some(self.place(container)),
            _ => None,
        });
        if outward.any(|place| place == Place::Inside(id)) {
            return;
        }
        let Some(object) = self.objects.get_mut(&id) else { return };
        let from = std::mem::replace(&mut object.place, to);
        for (place, occupant) in [(from, None), (to, Some(id))] {
            let list = match place {
                Place::Nowhere => None,
                Place::Floor(room) => self.rooms.get_mut(&room).map(|it| &mut it.contents),
                Place::Carried(by) => self.characters.get_mut(&by).map(|it| &mut it.inventory),
                Place::Inside(bag) => self.objects.get_mut(&bag).map(|it| &mut it.contents),
                Place::Worn(by, slot) => {
                    let wearer = self.characters.get_mut(&by);
                    if let Some(worn) = wearer.and_then(|it| it.equipment.get_mut(slot)) {
                        *worn = occupant;
                    }
                    None
                }
            };
            match (list, occupant) {
                (Some(list), Some(_)) => list.push(id),
                (Some(list), None) => remove(list, id),
                (None, _) => {}
            }
        }
    }

    /// Whether `object` fits a slot of `wearer` that is free.
    pub(super) fn can_wear(&self, wearer: Id, object: Id, slot: usize) -> bool {
        let fits = |object: &Object| object.wear_flags & names::wear_flag(slot) != 0;
        let is_free = |wearer: &Character| wearer.equipment.get(slot) == Some(&None);
        self.objects.get(&object).is_some_and(fits)
            && self.characters.get(&wearer).is_some_and(is_free)
    }

    pub(super) fn follow(&mut self, id: Id, leader: Option<Id>) {
        let Some(follower) = self.characters.get_mut(&id) else { return };
        let old = std::mem::replace(&mut follower.master, leader);
        if let Some(old) = old.and_then(|old| self.characters.get_mut(&old)) {
            remove(&mut old.followers, id);
        }
        if let Some(leader) = leader.and_then(|leader| self.characters.get_mut(&leader)) {
            leader.followers.push(id);
        }
    }

    /// Takes a thing out of the game and gives everything that went with it. A character's
    /// belongings fall to the floor; an object's contents go too.
    pub(super) fn remove(&mut self, id: Id) -> Vec<Id> {
        let mut gone = vec![id];
        if let Some(Character { room, vnum, followers, .. }) = self.characters.get(&id).cloned() {
            for object in [self.inventory(id), self.equipment(id)].concat() {
                self.move_object(object, Place::Floor(room));
            }
            for follower in followers.into_iter().chain([id]) {
                self.follow(follower, None);
            }
            self.fights.retain(|&fighter, &mut foe| fighter != id && foe != id);
            self.move_character(id, Id::default());
            self.characters.remove(&id);
            if let Some(prototype) = vnum.and_then(|vnum| self.mob_prototypes.get_mut(&vnum)) {
                prototype.live.remove(&id);
            }
        }
        self.move_object(id, Place::Nowhere);
        let mut next = 0;
        while let Some(&id) = gone.get(next) {
            next += 1;
            self.timers.remove(&id);
            self.clocked.remove(&id);
            let Some(object) = self.objects.remove(&id) else { continue };
            if let Some(prototype) = self.object_prototypes.get_mut(&object.vnum) {
                prototype.live.remove(&id);
            }
            gone.extend(object.contents);
        }
        gone
    }
}

fn newest_first(list: Option<&Vec<Id>>) -> Vec<Id> {
    list.into_iter().flatten().rev().copied().collect()
}

fn remove(list: &mut Vec<Id>, id: Id) {
    if let Some(index) = list.iter().rposition(|&each| each == id) {
        list.remove(index);
    }
}
