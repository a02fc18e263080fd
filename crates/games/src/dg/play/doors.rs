//! Opening, closing, locking and picking doors.

use trigc_dg_text::{TextField, Words, is_keyword_of};

use super::super::model::names::{DIRECTIONS, opposite};
use super::super::model::{DoorState, Exit, Id};
use super::{Event, Play, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DoorCommand {
    Open,
    Close,
    Lock,
    Unlock,
    Pick,
}

impl DoorCommand {
    /// Its word, the state that it needs and the state that it leaves.
    fn meaning(self) -> (&'static str, DoorState, DoorState) {
        use DoorState::*;
        match self {
            Self::Open => ("open", Closed, Open),
            Self::Close => ("close", Open, Closed),
            Self::Lock => ("lock", Closed, Locked),
            Self::Unlock => ("unlock", Locked, Closed),
            Self::Pick => ("pick", Locked, Closed),
        }
    }
}

impl Play<'_, '_> {
    pub(super) fn work_door(&mut self, actor: Id, command: DoorCommand, mut words: Words<'_>) {
        let (keyword, side) = (words.argument(), DIRECTIONS.find_abbreviated(words.argument()));
        let found = (0..6).find_map(|direction| {
            let exit = self.exit(actor, direction)?;
            let named = is_keyword_of(keyword, &exit.keywords);
            let wanted =
                side.map_or(named, |side| side == direction && (named || exit.keywords.is_empty()));
            wanted.then(|| (direction, exit.clone()))
        });
        let (Some((direction, exit)), Some(room)) = (found, self.room_of(actor)) else {
            return self.show(actor, "There is no such door here.");
        };
        let (verb, needs, leaves) = command.meaning();
        let allowed = match command {
            DoorCommand::Open | DoorCommand::Close => true,
            DoorCommand::Lock | DoorCommand::Unlock => self.has_key(actor, &exit),
            DoorCommand::Pick => !exit.has(Exit::PICKPROOF),
        };
        if !exit.has(Exit::DOOR) || exit.door() != needs || !allowed {
            return self.show(actor, format!("You cannot {verb} that."));
        }
        let event = Event::Door { actor, verb, direction: DIRECTIONS.name(direction) };
        let mut mobs = self.watchers(actor).into_iter();
        let mob = mobs.find_map(|mob| self.can_see(mob, actor).then(|| self.offer(mob, event))?);
        if mob == Some(0) || self.fire(room, event) == 0 {
            return;
        }
        let beyond = self.set_door(room, direction, leaves);
        let text = [format!("$n {verb}s the ").as_bytes(), door_name(&exit), b"."].concat();
        self.act_to_room(Scene::of(actor), &text);
        match (beyond, command) {
            (Some(beyond), DoorCommand::Open) => self.show_far_side(beyond, direction, "opened"),
            (Some(beyond), DoorCommand::Close) => self.show_far_side(beyond, direction, "closed"),
            _ => {}
        }
    }

    fn has_key(&self, actor: Id, exit: &Exit) -> bool {
        let held = [self.inventory(actor), self.equipment(actor)].concat();
        held.iter().filter_map(|id| self.objects.get(id)).any(|object| object.vnum == exit.key)
    }

    fn show_far_side(&mut self, room: Id, direction: usize, moved: &str) {
        let Some(back) = self.exit(room, opposite(direction)) else { return };
        let text = [b"The ", door_name(back), b" is ", moved.as_bytes(), b" from the other side."];
        let text = text.concat();
        for viewer in self.people_near(room) {
            match self.mobs_notice_far_doors {
                true => self.act_to(viewer, Scene::default(), &text),
                false => self.show(viewer, &text),
            }
        }
    }
}

fn door_name(exit: &Exit) -> &[u8] {
    if exit.keywords.is_empty() { b"door" } else { TextField::car(&exit.keywords) }
}
