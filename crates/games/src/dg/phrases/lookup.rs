//! Finds the rooms, things and triggers that a scenario names, and does what it asks of them.

use bstr::ByteSlice;
use trigc_dg_text::Owner;
use trigc_dg_text::value::{canonical_int, skip_spaces};
use trigc_diagnostics::quote;
use trigc_runtime::hosts::dg;

use super::super::DgWorld;
use super::super::model::{Character, DoorState, Exit, Id, Place, Vnum};
use super::super::play::Event;
use super::direction;
use trigc_scenario::{Outcome, Refusal, Word};

impl DgWorld {
    pub(super) fn room(&self, vnum: Vnum) -> Outcome<Id> {
        self.mud.room(vnum).ok_or_else(|| format!("there is no room {vnum}").into())
    }

    pub(super) fn door(&self, side: &str, room: Vnum) -> Outcome<DoorState> {
        let exit =
            self.mud.exit(self.room(room)?, direction(side)).filter(|exit| exit.has(Exit::DOOR));
        Ok(exit.ok_or_else(|| format!("room {room} has no door {side}"))?.door())
    }

    /// A room by its vnum, or else a player, or the nearest thing to a player, by a keyword.
    pub(super) fn thing(&self, word: &Word) -> Outcome<Id> {
        let (mud, name) = (&self.mud, &word.bytes[..]);
        if let Some(vnum) = canonical_int(name) {
            return self.room(vnum);
        }
        let near = |player| {
            mud.among(mud.people_near(player), name).or_else(|| mud.object_near(player, name))
        };
        let found = mud.among(mud.players(), name).or_else(|| mud.players().find_map(near));
        let found = found.or_else(|| mud.character_anywhere(Id::default(), name));
        found.or_else(|| mud.object_anywhere(Id::default(), name)).ok_or_else(|| {
            let things = mud.characters.keys().chain(mud.objects.keys());
            Refusal::unknown(
                "character or object called",
                &word.text(),
                things.flat_map(|&id| mud.keywords(id).fields_with(char::is_whitespace)),
            )
        })
    }

    pub(super) fn character(&self, word: &Word) -> Outcome<Id> {
        let id = Some(self.thing(word)?).filter(|id| self.mud.characters.contains_key(id));
        id.ok_or_else(|| format!("{} is not a player or a mob", quote(&word.bytes)).into())
    }

    pub(super) fn global(&mut self, owner: Id, name: &Word) -> Option<Vec<u8>> {
        let value = self.game.call(
            &mut self.mud,
            dg::GetGlobal { owner: owner.into(), name: name.bytes[..].into() },
        );
        value.is_set().then(|| value.bytes().to_vec())
    }

    pub(super) fn triggers(&mut self, words: &[Word]) -> Outcome<Vec<Vnum>> {
        let vnum = |word: &Word| {
            let named =
                self.game.call(&mut self.mud, dg::FindTrigger { name: word.bytes[..].into() });
            let triggers = || self.stage.unit.triggers();
            let numbered =
                canonical_int(&word.bytes).filter(|_| triggers().any(|it| it.key == word.text()));
            numbered.or(Some(named as Vnum).filter(|_| named >= 0)).ok_or_else(|| {
                Refusal::unknown(
                    "trigger",
                    &word.text(),
                    triggers().flat_map(|it| [it.key.into_owned(), it.name.into_owned()]),
                )
            })
        };
        words.iter().map(vnum).collect()
    }

    pub(super) fn attach(&mut self, owner: Id, words: &[Word]) -> Outcome {
        let triggers = self.triggers(words)?;
        let all = self.play(|play| triggers.into_iter().all(|trigger| play.attach(owner, trigger)));
        all.then_some(()).ok_or("players cannot have triggers".into())
    }

    pub(super) fn load(&mut self, kind: Owner, vnum: Vnum, place: Place) -> Outcome {
        self.play(|play| {
            let loaded = match (kind, place) {
                (Owner::Mob, Place::Floor(room)) => play.create_mob(vnum, room),
                _ => play.create_object(vnum).inspect(|&object| play.move_object(object, place)),
            };
            play.fire(
                loaded.ok_or_else(|| format!("nothing of that kind has vnum {vnum}"))?,
                Event::Load,
            );
            Ok(())
        })
    }

    pub(super) fn add_player(&mut self, name: &Word, room: Vnum) -> Outcome<Id> {
        let room = self.room(room)?;
        Ok(self
            .play(|play| play.add_character(Character::new(None, &name.bytes, &name.bytes), room)))
    }

    pub(super) fn types(&mut self, who: &Word, command: &str, words: &[Word]) -> Outcome {
        let who = self.character(who)?;
        let line = bstr::join(
            " ",
            [command.as_bytes()].into_iter().chain(words.iter().map(|word| &word.bytes[..])),
        );
        self.play(|play| play.interpret(who, skip_spaces(&line)));
        Ok(())
    }
}
