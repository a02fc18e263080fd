//! The commands that only scripts can give.

use trigc_dg_text::value::{ENTITY_MARK, canonical_int, int};
use trigc_dg_text::{Owner, Words, is_abbreviation};
use trigc_runtime::hosts::dg;

use super::super::model::names::{self, AFFECT_FLAGS, DIRECTIONS};
use super::super::model::{Character, Exit, Id, Mud, Object, Place, Value, Vnum};
use super::{Event, Play};

/// A script cannot load more things than this around itself, so one that breeds without end stops.
const FULLEST_ROOM: usize = 1_000;

impl Play<'_, '_> {
    pub(crate) fn echo(&mut self, owner: Id, text: &[u8]) -> Option<()> {
        self.echo_in(owner, self.room_of(self.standpoint(owner))?, text);
        Some(())
    }

    pub(crate) fn sound_next_door(&mut self, owner: Id, text: &[u8]) -> Option<()> {
        let room = self.room_of(self.standpoint(owner))?;
        let exits = (0..6).filter_map(|direction| self.exit(room, direction)?.to);
        for next in exits.filter(|&next| next != room).collect::<Vec<_>>() {
            self.echo_in(owner, next, text);
        }
        Some(())
    }

    /// Only a room's echo is a game message, which Act triggers notice.
    fn echo_in(&mut self, owner: Id, room: Id, text: &[u8]) {
        if self.rooms.contains_key(&owner) {
            return self.act_in(room, text);
        }
        for viewer in self.people_near(room) {
            self.show_with_sigils(viewer, room, text);
        }
    }

    pub(crate) fn load(
        &mut self,
        owner: Id,
        kind: &[u8],
        vnum: &[u8],
        target: &[u8],
        slot: &[u8],
    ) -> Option<()> {
        let is_vnum = !vnum.is_empty() && vnum.iter().all(u8::is_ascii_digit);
        let (here, vnum) = (self.standpoint(owner), is_vnum.then(|| int(vnum))?);
        let room = self.room_of(here)?;
        let crowd = self.rooms.get(&room).map(|it| it.people.len() + it.contents.len())?;
        if crowd + self.characters.get(&owner).map_or(0, |it| it.inventory.len()) >= FULLEST_ROOM {
            return None;
        }
        let loaded = if is_abbreviation(kind, b"mob") {
            self.create_mob(vnum, if target.is_empty() { room } else { self.room(int(target))? })?
        } else {
            let object = is_abbreviation(kind, b"obj").then(|| self.create_object(vnum))??;
            let is = |id, test: fn(&Object) -> bool| self.objects.get(&id).is_some_and(test);
            let container =
                self.object_near(here, target).filter(|&it| is(it, Object::is_container));
            let place = match (self.character_near(here, target), names::slot(slot)) {
                (Some(who), Some(slot)) if self.can_wear(who, object, slot) => {
                    Place::Worn(who, slot)
                }
                (Some(who), _) => Place::Carried(who),
                _ if target.is_empty()
                    && self.is_mob(owner)
                    && is(object, Object::can_be_taken) =>
                {
                    Place::Carried(owner)
                }
                _ => container.map_or(Place::Floor(room), Place::Inside),
            };
            self.move_object(object, place);
            object
        };
        if self.is_mob(loaded) || target.is_empty() || !self.rooms.contains_key(&owner) {
            self.set_global(owner, b"lastloaded", &Value::Thing(Some(loaded)).into_bytes(), 0);
        }
        self.fire(loaded, Event::Load);
        Some(())
    }

    pub(crate) fn purge(&mut self, owner: Id, name: &[u8]) -> Option<()> {
        let here = self.standpoint(owner);
        let victims = if name.is_empty() {
            let all = [self.people_near(here), self.floor_near(here)].concat();
            all.into_iter().filter(|&id| id != owner).collect()
        } else {
            let character = self.character_near(here, name);
            let named = character.or_else(|| self.object_near(here, name));
            vec![named.filter(|&it| self.kind(it).is_some())?]
        };
        for victim in victims {
            if self.is_mob(victim) || self.objects.contains_key(&victim) {
                self.destroy(victim);
            }
        }
        Some(())
    }

    pub(crate) fn junk(&mut self, owner: Id, name: &[u8]) {
        let held = [self.equipment(owner), self.inventory(owner)].concat();
        self.several_among(held, name).into_iter().for_each(|object| self.destroy(object));
    }

    pub(crate) fn teleport_named(&mut self, owner: Id, who: &[u8], room: &[u8]) -> Option<()> {
        let here = self.standpoint(owner);
        let room = self.destination(owner, here, room)?;
        for traveller in self.everyone_or(here, who, self.character_anywhere(here, who))? {
            if self.is_target(traveller) {
                self.teleport(traveller, room);
            }
        }
        Some(())
    }

    /// A mob's `all` means only players of a lower level.
    pub(crate) fn force(&mut self, owner: Id, who: &[u8], line: &[u8]) -> Option<()> {
        let named = self.target(owner, who);
        for victim in self.everyone_or(self.standpoint(owner), who, named)? {
            if !self.can_be_controlled(victim) {
                continue;
            }
            let level = |id| self.characters.get(&id).map(|it| it.number("level"));
            let is_weaker = !self.is_mob(victim) && level(victim) < level(owner);
            if victim != owner && (named == Some(victim) || !self.is_mob(owner) || is_weaker) {
                self.make_type(victim, line);
            }
        }
        Some(())
    }

    /// In old engines, a mob's script commands are among those that it can type.
    fn make_type(&mut self, who: Id, line: &[u8]) {
        let word = Words::new(line).word();
        let mut names = self.mob_commands.split(|&byte| byte == b' ');
        if self.is_mob(who) && !word.is_empty() && names.any(|it| it.eq_ignore_ascii_case(word)) {
            self.nested(|play| {
                play.0.call(dg::RunCommand { owner: who.into(), line: line.into() })
            });
        } else {
            self.interpret(who, line);
        }
    }

    /// A script's damage passes the staff by.
    pub(crate) fn damage(&mut self, target: Id, amount: i32) -> Option<()> {
        self.characters.get(&target)?;
        match self.is_staff(target) && amount > 0 {
            true => self.show(target, "You step aside, and take no harm."),
            false => self.wound(target, amount, None),
        }
        Some(())
    }

    pub(crate) fn kill(&mut self, owner: Id, target: Id) -> Option<()> {
        let is_open = self.characters.contains_key(&target) && !self.has_no_hassle(target);
        is_open.then(|| self.attack(owner, Some(target)))
    }

    /// A mob goes there and types a player's command; other owners give a script command there.
    pub(crate) fn at(&mut self, owner: Id, room: &[u8], line: &[u8]) -> Option<()> {
        let kind = self.kind(owner)?;
        let room = match kind == Owner::Mob || room.first()?.is_ascii_digit() {
            true => self.destination(owner, owner, room)?,
            false => self.room_of(self.character_anywhere(owner, room)?)?,
        };
        if kind == Owner::Mob {
            let home = self.room_of(owner)?;
            self.move_character(owner, room);
            self.make_type(owner, line);
            if self.room_of(owner) == Some(room) {
                self.move_character(owner, home);
            }
        } else {
            let owner = if kind == Owner::Room { room } else { owner };
            let outer = self.elsewhere.replace((owner, room));
            self.nested(|play| {
                play.0.call(dg::RunCommand { owner: owner.into(), line: line.into() })
            });
            self.elsewhere = outer;
        }
        Some(())
    }
}

impl Mud {
    pub(crate) fn kind(&self, id: Id) -> Option<Owner> {
        let kinds = [self.is_mob(id), self.objects.contains_key(&id), self.rooms.contains_key(&id)];
        Owner::ALL.into_iter().zip(kinds).find_map(|(kind, is)| is.then_some(kind))
    }

    /// The thing whose room an owner's commands take effect in.
    fn standpoint(&self, owner: Id) -> Id {
        self.elsewhere.filter(|(who, _)| *who == owner).map_or(owner, |(_, room)| room)
    }

    /// A mob must see its target in the room; objects and rooms search the whole world.
    pub(crate) fn target(&self, owner: Id, name: &[u8]) -> Option<Id> {
        let found = match self.is_mob(owner) {
            true => self.character_near(owner, name),
            false => self.character_anywhere(self.standpoint(owner), name),
        };
        found.filter(|&it| self.is_target(it))
    }

    fn everyone_or(&self, here: Id, name: &[u8], found: Option<Id>) -> Option<Vec<Id>> {
        if name.eq_ignore_ascii_case(b"all") {
            Some(self.people_near(here))
        } else {
            Some(vec![found?])
        }
    }

    /// Shows text to the target alone, or to all the others in its room.
    pub(crate) fn address(&mut self, target: Id, alone: bool, text: &[u8]) -> Option<()> {
        self.characters.get(&target)?;
        for viewer in self.people_near(target) {
            if (viewer == target) == alone {
                self.show_with_sigils(viewer, target, text);
            }
        }
        Some(())
    }

    pub(crate) fn echo_in_zone(&mut self, room: Vnum, text: &[u8]) {
        let zone = self.zone_of(Id::room(room));
        self.broadcast(text, |mud, room| mud.zone_of(room) == zone);
    }

    pub(crate) fn echo_in_range(&mut self, first: Vnum, last: Vnum, text: &[u8]) {
        self.broadcast(text, |_, room| (first..=last).contains(&room.room_vnum()));
    }

    fn broadcast(&mut self, text: &[u8], reaches: impl Fn(&Mud, Id) -> bool) {
        for player in self.players().collect::<Vec<_>>() {
            if self.is_awake(player) && self.room_of(player).is_some_and(|room| reaches(self, room))
            {
                self.show(player, text);
            }
        }
    }

    pub(crate) fn move_objects(&mut self, owner: Id, name: &[u8], room: &[u8]) -> Option<()> {
        let here = self.standpoint(owner);
        let floor = Place::Floor(self.destination(owner, here, room)?);
        let objects = match name.eq_ignore_ascii_case(b"all") {
            true => self.floor_near(here),
            false => Vec::from_iter(self.object_anywhere(here, name)),
        };
        objects.into_iter().for_each(|object| self.move_object(object, floor));
        Some(())
    }

    /// Remembers someone with a command, which may be empty, or with none forgets them.
    pub(crate) fn remember(
        &mut self,
        owner: Id,
        name: &[u8],
        command: Option<&[u8]>,
    ) -> Option<()> {
        let who = self.character_anywhere(owner, name)?;
        let memories = &mut self.characters.get_mut(&owner)?.memories;
        match command {
            Some(command) => memories.push((who, command.into())),
            None => memories.retain(|(each, _)| *each != who),
        }
        Some(())
    }

    /// `dg_affect`, for affect flags. They do not wear off here, and `off` removes them all.
    pub(crate) fn affect(
        &mut self,
        owner: Id,
        name: &[u8],
        property: &[u8],
        value: &[u8],
        hours: i64,
    ) -> Option<()> {
        let target =
            self.character_anywhere(owner, name).filter(|&it| hours > 0 && self.is_target(it))?;
        let it = self.characters.get_mut(&target)?;
        if value.eq_ignore_ascii_case(b"off") {
            it.affect_flags &= !std::mem::take(&mut it.scripted_flags);
        } else {
            let flag = 1 << AFFECT_FLAGS.find(property).filter(|&bit| bit > 0)?;
            it.affect_flags |= flag;
            it.scripted_flags |= flag;
        }
        Some(())
    }

    pub(crate) fn change_exit(
        &mut self,
        room: &[u8],
        direction: &[u8],
        field: &[u8],
        value: &[u8],
    ) -> Option<()> {
        let room = room.strip_prefix(&[ENTITY_MARK]).map_or(Id::room(int(room)), |id| Id(int(id)));
        let direction = DIRECTIONS.find_abbreviated(direction)?;
        let mut fields = ["purge", "description", "flags", "key", "name", "room"].into_iter();
        let field = fields.find(|name| is_abbreviation(field, name.as_bytes()))?;
        let to = self.room(int(value));
        let place = self.rooms.get_mut(&room)?.exits.get_mut(direction)?;
        let exit: &mut Exit = place.get_or_insert_default();
        match field {
            "purge" => *place = None,
            "flags" => {
                let letters = value.iter().filter(|letter| letter.is_ascii_lowercase());
                let bits = letters.fold(0, |bits, letter| bits | 1 << (letter - b'a'));
                exit.flags = canonical_int(value).map_or(bits, i32::cast_unsigned);
            }
            "key" => exit.key = int(value),
            "name" => exit.keywords = value.into(),
            "room" => exit.to = to,
            _ => {}
        }
        Some(())
    }

    /// The owner takes another prototype's looks. A negative vnum also takes a mob's hit points.
    pub(crate) fn transform(&mut self, owner: Id, vnum: i32) -> Option<()> {
        if let Some(object) = self.objects.get_mut(&owner) {
            let new = self.object_prototypes.get(&vnum)?.thing.clone();
            self.object_prototypes.entry(object.vnum).and_modify(|old| _ = old.live.remove(&owner));
            self.object_prototypes.entry(vnum).and_modify(|new| _ = new.live.insert(owner));
            let contents = std::mem::take(&mut object.contents);
            *object = Object { place: object.place, contents, ..new };
            return Some(());
        }
        let Character { keywords, name, flags, mut numbers, .. } =
            self.mob_prototypes.get(&vnum.saturating_abs())?.thing.clone();
        let mob = self.characters.get_mut(&owner)?;
        let kept = ["gold", "pos", "hitp", "maxhitp", "exp"].into_iter().take(if vnum < 0 {
            2
        } else {
            5
        });
        numbers.extend(kept.map(|field| (field, mob.number(field))));
        (mob.keywords, mob.name, mob.flags, mob.numbers) = (keywords, name, flags, numbers);
        Some(())
    }
}
