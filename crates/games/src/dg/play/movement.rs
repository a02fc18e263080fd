//! Walking between rooms, and every trigger that has a say in it.

use super::super::model::names::{DIRECTIONS, opposite};
use super::super::model::{Character, Exit, Id};
use super::{Event, Play, Scene};

impl Play<'_, '_> {
    pub(crate) fn walk(&mut self, actor: Id, direction: usize) {
        let (Some(from), Some(walker)) = (self.room_of(actor), self.characters.get(&actor)) else {
            return;
        };
        if walker.number("pos") != Character::STANDING || self.fights.contains_key(&actor) {
            return self.show(actor, "You are in no position to walk.");
        }
        let (sneaks, followers) = (walker.is_affected("SNEAK"), walker.followers.clone());
        let to = match self.exit(actor, direction) {
            Some(exit) if exit.has(Exit::CLOSED) => return self.show(actor, "The way is closed."),
            Some(Exit { to: Some(to), .. }) if self.rooms.contains_key(to) => *to,
            _ => return self.show(actor, "There is no way there."),
        };
        let heading = DIRECTIONS.name(direction);
        if !self.may_leave(actor, from, heading) {
            return;
        }
        if !sneaks {
            self.act_to_room(Scene::of(actor), format!("$n leaves {heading}.").as_bytes());
        }
        self.move_character(actor, to);
        let came_from = DIRECTIONS.name(opposite(direction));
        if (self.is_mob(actor) && self.fire(actor, Event::Entry) == 0)
            || self.fire(to, Event::Enter { actor, direction: came_from }) == 0
        {
            return self.move_character(actor, from);
        }
        if !sneaks {
            self.act_to_room(Scene::of(actor), b"$n has arrived.");
        }
        for other in self.people_near(actor) {
            self.recognise(actor, other);
        }
        if !self.greet(actor, came_from) {
            return self.move_character(actor, from);
        }
        for follower in followers.into_iter().rev() {
            if self.room_of(follower) == Some(from) {
                self.nested(|play| play.walk(follower, direction));
            }
        }
    }

    /// Only the first mob with a Leave trigger has a say, but every object has.
    fn may_leave(&mut self, actor: Id, from: Id, direction: &'static str) -> bool {
        let event = Event::Leave { actor, direction };
        let mut mobs = self.watchers(actor).into_iter();
        let mob = mobs.find_map(|mob| self.can_see(mob, actor).then(|| self.offer(mob, event))?);
        if mob == Some(0) || self.room_of(actor) != Some(from) || self.fire(from, event) == 0 {
            return false;
        }
        let objects = self.floor_near(from).into_iter();
        let refusals = objects.filter(|&object| self.fire(object, event) == 0).count();
        refusals == 0 && self.room_of(actor) == Some(from)
    }

    /// The other mobs in the room that are awake and not fighting.
    pub(super) fn watchers(&self, actor: Id) -> Vec<Id> {
        let mut mobs = self.people_near(actor);
        mobs.retain(|&mob| mob != actor && self.is_awake(mob) && !self.fights.contains_key(&mob));
        mobs
    }

    /// Runs Greet and then Memory triggers. False if the actor is sent back.
    fn greet(&mut self, actor: Id, direction: &'static str) -> bool {
        let mut welcome = true;
        for mob in self.watchers(actor) {
            let seen = self.can_see(mob, actor);
            welcome &= self.fire(mob, Event::Greet { actor, direction, seen }) != 0;
        }
        for mob in self.watchers(actor) {
            if welcome && self.can_see(mob, actor) {
                self.recognise(mob, actor);
            }
        }
        welcome
    }

    fn recognise(&mut self, mob: Id, actor: Id) {
        let Some(Character { memories, .. }) = self.characters.get_mut(&mob) else { return };
        let recalled: Vec<_> = memories.extract_if(.., |(who, _)| *who == actor).collect();
        for (_, command) in recalled {
            match command.is_empty() {
                true => _ = self.fire(mob, Event::Memory { actor }),
                false => self.nested(|play| play.interpret(mob, &command)),
            }
        }
    }

    pub(crate) fn teleport(&mut self, actor: Id, room: Id) {
        self.move_character(actor, room);
        self.fire(room, Event::Enter { actor, direction: "none" });
    }

    pub(crate) fn log_in(&mut self, actor: Id, room: Id) {
        self.fire(room, Event::Login { actor });
        self.act_to_room(Scene::of(actor), b"$n has entered the game.");
        self.greet(actor, "none");
    }
}
