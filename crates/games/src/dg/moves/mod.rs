//! What a player can do in the MUD to set a trigger off.

mod clues;
mod deeds;

use trigc_dg_text::Owner;
use trigc_diagnostics::{Sources, text};
use trigc_ir::level::{Control, Effect, Level, Outcome, Subject};
use trigc_scenario::{Endings, Move, Moves, Setting, Word, World};

use super::DgWorld;
use super::model::{Id, Place, Vnum};
use clues::Clues;

/// What scenarios call the player.
const PLAYER: &str = "Tester";
const SECOND: u64 = DgWorld::TICKS_PER_SECOND as u64;
/// A longer wait is not sat out, in seconds.
const LONGEST_PAUSE: u64 = 120;
/// How often a trigger that rolls dice is run.
const ROLLS: usize = 8;

/// The mob, object or room whose trigger is wanted.
struct Target {
    kind: Owner,
    vnum: Vnum,
    /// What a player types to mean it.
    keyword: String,
    name: String,
    room: Id,
    /// What puts it there, if it is nowhere in the game.
    loading: Move,
}

impl Moves for DgWorld {
    fn endings(&self) -> Option<Endings> {
        None
    }

    fn settings(&self, _: &Level) -> Vec<Setting> {
        let start = self
            .mud
            .rooms
            .keys()
            .next()
            .map(|room| format!("player {PLAYER} in room {}", room.room_vnum()));
        let phrases = start.map_or_else(
            || vec!["room 0".to_owned(), format!("player {PLAYER} in room 0")],
            |it| vec![it],
        );
        vec![Setting { phrases, ..Setting::default() }]
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn moves(&mut self, level: &Level, sources: &Sources, subject: Subject) -> Vec<Move> {
        let (Some(behaviour), Some(target)) =
            (level.behaviour(subject), self.target(level, subject))
        else {
            return Vec::new();
        };
        let clues = Clues::of(behaviour, sources, &self.mud);
        let pause = clues.seconds.min(LONGEST_PAUSE) * SECOND;
        let deeds: Vec<_> =
            behaviour.when.iter().flat_map(|it| self.deeds(&target, &it.says, &clues)).collect();
        let Some(first) = deeds.first().cloned() else { return Vec::new() };

        let fields = clues.fields.iter().map(|(field, value)| {
            act(format!("have {field} {value}"), format!("has {field} {}", Word::spell(value)))
        });
        let holdings = clues.objects.iter().filter_map(|&vnum| Some(self.fetch(vnum)?.0));
        let everything = holdings.clone().fold(Move::default(), Move::and);
        let readiness = holdings.chain([everything]).filter(|it| !it.is_waiting()).chain(fields);
        let again = (2..=ROLLS)
            .filter(|_| clues.is_random)
            .map(|roll| Move { words: format!("{} (try {roll})", first.words), ..first.clone() });
        let varied =
            readiness.map(|ready| ready.and(first.clone())).chain(again).collect::<Vec<_>>();
        let start = self.revival(&target).and(target.loading.clone());
        deeds.into_iter().chain(varied).map(|deed| start.clone().and(deed).pause(pause)).collect()
    }
}

impl DgWorld {
    /// An owner that is in the game comes before one that would have to be loaded.
    fn target(&self, level: &Level, subject: Subject) -> Option<Target> {
        let carriers = level.behaviour(subject)?.carriers.iter().filter_map(|it| it.says.item(0));
        let owners = carriers.filter_map(|id| {
            let kind = [("mob", Owner::Mob), ("object", Owner::Object), ("room", Owner::Room)];
            Some((
                kind.into_iter().find(|it| it.0 == level.items[id].noun)?.1,
                level.items[id].key.parse().ok()?,
            ))
        });
        let targets = owners.take(8).filter_map(|(kind, vnum)| self.find(kind, vnum));
        targets.min_by_key(|it| !it.loading.is_waiting()).or_else(|| self.attacher(level, subject))
    }

    /// Where a script attaches the trigger, it is most likely to that script's own owner.
    fn attacher(&self, level: &Level, subject: Subject) -> Option<Target> {
        let attaches = |it: &(Subject, &trigc_ir::level::Behaviour)| {
            it.1.carriers.iter().any(|it| it.says.item(0).is_some())
                && it.1.effects().any(|it| it.1 == Effect::Switch(Control::Attach, subject))
        };
        let (attacher, behaviour) =
            level.behaviours().filter(|it| it.0 != subject).find(attaches)?;
        let owner = &level.items[behaviour.carriers.iter().find_map(|it| it.says.item(0))?];
        let is_there = owner
            .key
            .parse()
            .is_ok_and(|vnum| Owner::ALL.iter().any(|&kind| self.find(kind, vnum).is_some()));
        is_there.then(|| self.target(level, attacher))?
    }

    fn find(&self, kind: Owner, vnum: Vnum) -> Option<Target> {
        let mud = &self.mud;
        let (live, keywords, name) = match kind {
            Owner::Mob => mud
                .mob_prototypes
                .get(&vnum)
                .map(|it| (it.live.first().copied(), &it.thing.keywords, &it.thing.name))?,
            Owner::Object => mud
                .object_prototypes
                .get(&vnum)
                .map(|it| (it.live.first().copied(), &it.thing.keywords, &it.thing.name))?,
            Owner::Room => {
                mud.room(vnum).map(|id| (Some(id), &mud.rooms[&id].name, &mud.rooms[&id].name))?
            }
        };
        let word = text(keywords).split_whitespace().next().unwrap_or("it").to_owned();
        let (name, present) =
            (text(name).into_owned(), live.and_then(|it| Some((it, mud.room_of(it)?))));
        let room = present.map(|it| it.1).or_else(|| self.here())?;
        // Others in the room may answer to the same word.
        let rivals = mud
            .people_near(room)
            .into_iter()
            .filter(|&it| mud.among([it], word.as_bytes()).is_some());
        let place = present
            .and_then(|(id, _)| rivals.into_iter().position(|it| it == id))
            .filter(|&it| it > 0);
        let keyword = Word::spell(&place.map_or(word.clone(), |it| format!("{}.{word}", it + 1)));
        let noun = if kind == Owner::Mob { "mob" } else { "object" };
        let load = Move::new(
            format!("have {name} loaded"),
            [format!("load {noun} {vnum} in room {}", room.room_vnum())],
        );
        let loading = if present.is_some() { Move::default() } else { load.staged() };
        Some(Target { kind, vnum, keyword, name, room, loading })
    }

    fn here(&self) -> Option<Id> {
        self.mud.players().next().and_then(|it| self.mud.room_of(it)).or(self
            .mud
            .rooms
            .keys()
            .next()
            .copied())
    }

    /// A script may have killed the player, or put them to sleep.
    fn revival(&self, target: &Target) -> Move {
        match self.mud.players().next().map(|it| &self.mud.characters[&it]) {
            None => act("", format!("logs in to room {}", target.room.room_vnum())),
            Some(player) if player.number("hitp") < 100 || !player.is_awake() => {
                act("", "has hitp 5000").and(act("", "has pos standing"))
            }
            Some(_) => Move::default(),
        }
    }

    /// What puts an object into the player's hands, and the word for it there.
    fn fetch(&self, vnum: Vnum) -> Option<(Move, String)> {
        let Target { keyword, name, loading, .. } = self.find(Owner::Object, vnum)?;
        Some((
            loading.and(act(format!("get hold of {name}"), format!("gets hold of object {vnum}"))),
            keyword,
        ))
    }

    /// Something that can be picked up, for a trigger that looks for nothing in particular.
    fn anything(&self) -> Option<Vnum> {
        let is_loose = |it: &&super::model::Object| {
            it.can_be_taken() && matches!(it.place, Place::Floor(_) | Place::Carried(_))
        };
        self.mud.objects.values().find(is_loose).map(|it| it.vnum).or(self
            .mud
            .object_prototypes
            .keys()
            .next()
            .copied())
    }
}

/// Something that the player does.
fn act(words: impl Into<String>, phrase: impl AsRef<str>) -> Move {
    Move::new(words, [format!("{PLAYER} {}", phrase.as_ref())])
}
