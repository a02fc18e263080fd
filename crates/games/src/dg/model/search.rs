//! Finds the thing that a script or a player names, by keyword or by `}id`.

use trigc_dg_text::is_keyword_of;
use trigc_dg_text::value::{ENTITY_MARK, int, is_numeric};

use super::{Id, Mud, Place};

impl Mud {
    /// What a variable that holds `name` stands for when `owner` reads a field of it: something
    /// near, then anything in the world, and last a room vnum. Other text means room 0.
    pub(crate) fn resolve(&self, owner: Id, name: &[u8]) -> Option<Id> {
        if let Some(id) = marked_id(name) {
            return self.exists(id).then_some(id);
        }
        let found = if self.characters.contains_key(&owner) {
            let worn = self.equipment(owner).into_iter().find(|&it| self.answers_to(it, name));
            worn.or_else(|| self.among(self.inventory(owner), name))
                .or_else(|| self.among(self.people_near(owner), name))
                .or_else(|| self.among(self.floor_near(owner), name))
                .or_else(|| self.character_anywhere(owner, name))
        } else {
            self.character_anywhere(owner, name)
        };
        found.or_else(|| self.object_anywhere(owner, name)).or_else(|| self.room(int(name)))
    }

    /// Someone in the room whom `searcher` can see. An id finds a character anywhere.
    pub(crate) fn character_near(&self, searcher: Id, name: &[u8]) -> Option<Id> {
        match marked_id(name) {
            Some(id) => self.characters.contains_key(&id).then_some(id),
            None if means_self(name) && self.characters.contains_key(&searcher) => Some(searcher),
            None => {
                let people = self.people_near(searcher).into_iter();
                self.among(people.filter(|&other| self.can_see(searcher, other)), name)
            }
        }
    }

    pub(crate) fn character_anywhere(&self, searcher: Id, name: &[u8]) -> Option<Id> {
        let everyone = self.characters.keys().rev().copied();
        self.character_near(searcher, name).or_else(|| self.among_by_keyword(everyone, name))
    }

    /// Something that `searcher` holds, is held with, or is in a room with. An id finds an object
    /// anywhere.
    pub(crate) fn object_near(&self, searcher: Id, name: &[u8]) -> Option<Id> {
        let holder = match self.place(searcher) {
            Place::Carried(holder) | Place::Worn(holder, _) | Place::Inside(holder) => holder,
            Place::Nowhere | Place::Floor(_) => searcher,
        };
        match marked_id(name) {
            Some(id) => self.objects.contains_key(&id).then_some(id),
            None if means_self(name) && self.objects.contains_key(&searcher) => Some(searcher),
            None => {
                let held =
                    [self.contents(searcher), self.inventory(holder), self.equipment(holder)];
                self.among([held.concat(), self.floor_near(searcher)].concat(), name)
            }
        }
    }

    pub(crate) fn object_anywhere(&self, searcher: Id, name: &[u8]) -> Option<Id> {
        let everything = self.objects.keys().rev().copied();
        self.object_near(searcher, name).or_else(|| self.among_by_keyword(everything, name))
    }

    /// A room by vnum, or the room of whoever or whatever has this name. A room that gives the
    /// command knows only vnums, and a mob knows no ids.
    pub(crate) fn destination(&self, owner: Id, searcher: Id, name: &[u8]) -> Option<Id> {
        let is_vnum = name.first()?.is_ascii_digit() && !name.contains(&b'.');
        if is_vnum || self.rooms.contains_key(&owner) {
            return self.room(int(name));
        } else if self.is_mob(owner) && marked_id(name).is_some() {
            return None;
        }
        let character = self.character_anywhere(searcher, name);
        self.room_of(character.or_else(|| self.object_anywhere(searcher, name))?)
    }

    /// The one of `things` that `name` picks: an id, a keyword, or `2.keyword` for the second.
    pub(crate) fn among(&self, things: impl IntoIterator<Item = Id>, name: &[u8]) -> Option<Id> {
        match marked_id(name) {
            Some(id) => things.into_iter().find(|&thing| thing == id),
            None => self.among_by_keyword(things, name),
        }
    }

    fn among_by_keyword(&self, things: impl IntoIterator<Item = Id>, name: &[u8]) -> Option<Id> {
        let (skipped, keyword) = match name.iter().position(|&byte| byte == b'.') {
            Some(dot) => (usize::try_from(int(name)).ok()?.checked_sub(1)?, &name[dot + 1..]),
            None if name.is_empty() || marked_id(name).is_some() => return None,
            None => (0, name),
        };
        things.into_iter().filter(|&it| is_keyword_of(keyword, self.keywords(it))).nth(skipped)
    }

    /// Those of `things` that `all`, `all.keyword` or a single name picks.
    pub(crate) fn several_among(&self, mut things: Vec<Id>, name: &[u8]) -> Vec<Id> {
        match name.to_ascii_lowercase().strip_prefix(b"all") {
            Some([]) => {}
            Some([b'.', keyword @ ..]) => {
                things.retain(|&it| is_keyword_of(keyword, self.keywords(it)))
            }
            _ => things = self.among(things, name).into_iter().collect(),
        }
        things
    }

    /// How many of `objects`, and of all that is inside them, have this id, vnum or keyword.
    pub(crate) fn count_objects(&self, mut objects: Vec<Id>, name: &[u8]) -> i32 {
        let mut count = 0;
        while let Some(object) = objects.pop() {
            count += i32::from(self.answers_to(object, name));
            objects.extend(self.contents(object));
        }
        count
    }

    fn answers_to(&self, object: Id, name: &[u8]) -> bool {
        match (marked_id(name), Some(int(name)).filter(|_| is_numeric(name))) {
            (Some(id), _) => id == object,
            (None, Some(vnum)) => self.objects.get(&object).is_some_and(|it| it.vnum == vnum),
            (None, None) => is_keyword_of(name, self.keywords(object)),
        }
    }

    pub(crate) fn keywords(&self, id: Id) -> &[u8] {
        let of_object = || self.objects.get(&id).map(|object| &object.keywords);
        self.characters
            .get(&id)
            .map(|it| &it.keywords)
            .or_else(of_object)
            .map_or(&[], Vec::as_slice)
    }
}

fn marked_id(name: &[u8]) -> Option<Id> {
    name.strip_prefix(&[ENTITY_MARK]).map(|digits| Id(int(digits)))
}

fn means_self(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"self") || name.eq_ignore_ascii_case(b"me")
}
