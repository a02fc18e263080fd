//! What happens when a player, or a mob acting as one, types a line.

use trigc_dg_text::{Words, is_abbreviation};

use super::super::model::names::{DIRECTIONS, HOLD, WIELD};
use super::super::model::{Character, Id};
use super::doors::DoorCommand;
use super::{Event, Play, Scene, Where};

type Handler = fn(&mut Play<'_, '_>, Id, Words<'_>);

/// In the order in which the game tries abbreviations, after the directions. The game's other
/// commands, such as socials, still reach Command triggers and then do nothing.
const COMMANDS: [(&str, Handler); 32] = [
    ("cast", |play, who, words| play.cast(who, words.rest())),
    ("close", |play, who, words| play.work_door(who, DoorCommand::Close, words)),
    ("drink", |play, who, words| play.consume(who, "drink", words)),
    ("drop", |play, who, words| play.drop(who, words)),
    ("eat", |play, who, words| play.consume(who, "eat", words)),
    ("emote", |play, who, words| play.emote(who, words.rest())),
    (":", |play, who, words| play.emote(who, words.rest())),
    ("follow", |play, who, words| {
        play.start_following(who, play.named(who, words).unwrap_or_default())
    }),
    ("get", |play, who, words| play.get(who, words)),
    ("give", |play, who, words| play.give(who, words)),
    ("grab", |play, who, words| play.wear(who, HOLD..HOLD + 1, words)),
    ("hit", |play, who, words| play.attack(who, play.named(who, words))),
    ("hold", |play, who, words| play.wear(who, HOLD..HOLD + 1, words)),
    ("kill", |play, who, words| play.attack(who, play.named(who, words))),
    ("look", |_, _, _| {}),
    ("lock", |play, who, words| play.work_door(who, DoorCommand::Lock, words)),
    ("open", |play, who, words| play.work_door(who, DoorCommand::Open, words)),
    ("put", |play, who, words| play.put(who, words)),
    ("pick", |play, who, words| play.work_door(who, DoorCommand::Pick, words)),
    ("quaff", |play, who, words| play.consume(who, "quaff", words)),
    ("rest", |play, who, _| play.take_position(who, Character::RESTING)),
    ("remove", |play, who, words| play.take_off(who, words)),
    ("say", |play, who, words| play.say(who, words.rest())),
    ("'", |play, who, words| play.say(who, words.rest())),
    ("sit", |play, who, _| play.take_position(who, Character::SITTING)),
    ("sleep", |play, who, _| play.take_position(who, Character::SLEEPING)),
    ("stand", |play, who, _| play.take_position(who, Character::STANDING)),
    ("tell", |play, who, words| play.tell(who, words)),
    ("take", |play, who, words| play.get(who, words)),
    ("unlock", |play, who, words| play.work_door(who, DoorCommand::Unlock, words)),
    ("wear", |play, who, words| play.wear(who, 1..WIELD, words)),
    ("wield", |play, who, words| play.wear(who, WIELD..WIELD + 1, words)),
];

impl Play<'_, '_> {
    pub(crate) fn interpret(&mut self, who: Id, line: &[u8]) {
        let mut words = Words::new(line);
        let word = match words.rest() {
            [] => return,
            [first, ..] if first.is_ascii_alphabetic() => words.word().to_ascii_lowercase(),
            [symbol, rest @ ..] => {
                words = Words::new(rest);
                vec![*symbol]
            }
        };
        if !self.characters.contains_key(&who) || self.is_swallowed(who, &word, words.rest()) {
            return;
        }
        let command = COMMANDS.iter().find(|(name, _)| is_abbreviation(&word, name.as_bytes()));
        if !self.is_awake(who) {
            match is_abbreviation(&word, b"wake") {
                true => self.take_position(who, Character::SITTING),
                false => self.show(who, "You are asleep."),
            }
        } else if let Some(direction) = DIRECTIONS.find_abbreviated(&word) {
            self.walk(who, direction);
        } else if let Some((_, handler)) = command {
            self.nested(|play| handler(play, who, words));
        }
    }

    /// Offers a command to the room, its mobs, and then objects worn, carried and on the floor.
    fn is_swallowed(&mut self, actor: Id, word: &[u8], rest: &[u8]) -> bool {
        let others = self.people_near(actor).into_iter().filter(|&other| other != actor);
        let owners = [
            (self.room_of(actor).into_iter().chain(others).collect(), Where::Floor),
            (self.equipment(actor), Where::Worn),
            (self.inventory(actor), Where::Carried),
            (self.floor_near(actor), Where::Floor),
        ];
        owners.into_iter().any(|(owners, place)| {
            let event = Event::Command { actor, word, rest, place };
            owners.into_iter().any(|owner| self.fire(owner, event) != 0)
        })
    }

    fn named(&self, who: Id, mut words: Words<'_>) -> Option<Id> {
        self.character_near(who, words.argument())
    }

    fn say(&mut self, actor: Id, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        self.show(actor, [b"You say, '", text, b"'"].concat());
        for other in self.people_near(actor) {
            if other != actor && self.is_awake(other) {
                let heard = self.fill_codes(other, Scene::of(actor), b"$n says, '");
                self.show(other, [&heard, text, b"'"].concat());
            }
        }
        for mob in self.people_near(actor) {
            if mob != actor && self.is_awake(mob) {
                self.fire(mob, Event::Speech { actor, text });
            }
        }
        // A mob's trigger may have moved the speaker by now.
        if let Some(room) = self.room_of(actor) {
            self.fire(room, Event::Speech { actor, text });
        }
    }

    fn emote(&mut self, actor: Id, text: &[u8]) {
        let text = [b"$n ", text].concat();
        self.act_to_room(Scene::of(actor), &text);
        self.act_to(actor, Scene::of(actor), &text);
    }

    fn tell(&mut self, actor: Id, mut words: Words<'_>) {
        if let Some(listener) = self.character_anywhere(actor, words.word()) {
            let text = [b"$n tells you, '", words.rest(), b"'"].concat();
            self.act_to(listener, Scene::of(actor).to(listener), &text);
        }
    }

    fn take_position(&mut self, who: Id, position: i32) {
        if let Some(character) = self.characters.get_mut(&who) {
            character.numbers.insert("pos", position);
        }
    }

    pub(crate) fn start_following(&mut self, who: Id, leader: Id) {
        if !self.characters.contains_key(&leader) {
            return;
        }
        let mut line = std::iter::successors(Some(leader), |it| self.characters.get(it)?.master);
        let is_circle = line.any(|ahead| ahead == who);
        self.follow(who, Some(leader).filter(|_| !is_circle));
    }
}
