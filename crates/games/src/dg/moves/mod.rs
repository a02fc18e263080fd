//! What a player can do in the MUD to set a trigger off.

mod atlas;
mod clues;
mod deeds;

use trigc_dg_text::Owner;
use trigc_diagnostics::{Sources, text};
use trigc_ir::TriggerId;
use trigc_ir::level::{Control, Effect, Level, Outcome, Subject};
use trigc_scenario::{Endings, Move, Moves, Setting, Word, World};

use super::DgWorld;
use super::model::{Character, Id, Place, Vnum};
pub(super) use atlas::Atlas;
use clues::Clues;

/// What scenarios call the player.
const PLAYER: &str = "Tester";
const SECOND: u64 = DgWorld::TICKS_PER_SECOND as u64;
/// A longer wait is not sat out, in seconds.
const LONGEST_PAUSE: u64 = 120;
/// How often a trigger is run for each side of its die.
const ROLLS_PER_SIDE: u64 = 3;
/// No more of a trigger's owners are visited.
const MOST_OWNERS: usize = 24;
/// A player who has more than this puts it away, since objects may take over commands.
const MOST_HELD: usize = 2;
/// The highest level of a mortal.
const TOP_LEVEL: i32 = 30;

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

    fn polls(&self) -> bool {
        false
    }

    fn focus(&self, level: &Level, triggers: &[TriggerId]) -> Vec<String> {
        let targets = triggers.iter().flat_map(|&id| self.targets(level, id.into()));
        let present = targets.filter(|it| it.loading.is_waiting());
        let mut zones: Vec<_> = present.filter_map(|it| self.mud.zone_of(it.room)).collect();
        zones.extend(self.mud.zones.keys().next().filter(|_| zones.is_empty()));
        zones.sort_unstable();
        zones.dedup();
        let names: Vec<_> = zones.iter().map(Vnum::to_string).collect();
        let is_part = !zones.is_empty() && zones.len() < self.mud.zones.len();
        Vec::from_iter(is_part.then(|| format!("only zones {}", names.join(" "))))
    }

    fn moves(&mut self, level: &Level, sources: &Sources, subject: Subject) -> Vec<Move> {
        let targets = self.targets(level, subject);
        let (Some(behaviour), Some(target)) = (level.behaviour(subject), targets.first()) else {
            return Vec::new();
        };
        let clues = Clues::of(behaviour, sources, &self.mud);
        let deeds_at = |target| -> Vec<_> {
            behaviour.when.iter().flat_map(|it| self.deeds(target, &it.says, &clues)).collect()
        };
        let deeds = deeds_at(target);
        // Which deed a condition goes with is not known, so each goes with the first few.
        let likeliest = &deeds[..deeds.len().min(if clues.words.is_empty() { 1 } else { 4 })];
        let readiness = self.readiness(&clues);
        let readied = likeliest
            .iter()
            .flat_map(|deed| readiness.iter().map(|ready| ready.clone().and(deed.clone())));
        let rolls = (2..=ROLLS_PER_SIDE * clues.sides).zip(likeliest.iter().cycle());
        let again = rolls
            .map(|(roll, it)| Move { words: format!("{} (try {roll})", it.words), ..it.clone() });
        let here = deeds.iter().cloned().chain(readied).chain(again);
        let others = targets[1..].iter().filter(|_| clues.tells_owners_apart);
        let elsewhere = others.flat_map(|other| {
            deeds_at(other).into_iter().take(6).map(|it| other.loading.clone().and(it))
        });
        let (start, pause) = (self.recovery(target), clues.seconds.min(LONGEST_PAUSE) * SECOND);
        let all = here.map(|it| target.loading.clone().and(it)).chain(elsewhere);
        all.map(|deed| start.clone().and(deed).pause(pause)).collect()
    }
}

impl DgWorld {
    /// The states of the player and of the clock that a trigger's conditions tell apart.
    fn readiness(&self, clues: &Clues) -> Vec<Move> {
        let fields = clues.fields.iter().map(|(field, value)| {
            act(format!("have {field} {value}"), format!("has {field} {}", Word::spell(value)))
        });
        let holdings: Vec<_> = clues.objects.iter().filter_map(|&vnum| self.fetch(vnum)).collect();
        let held = holdings.iter().map(|it| it.0.clone());
        let worn = holdings.iter().map(|(get, word)| get.clone().and(deeds::put_on(word)));
        let everything = held.clone().fold(Move::default(), Move::and);
        let hours = clues.hours.iter().map(|hour| {
            Move::new(format!("wait until hour {hour}"), [format!("the clock strikes {hour}")])
        });
        let all = held.chain([everything]).chain(worn).chain(fields).chain(hours);
        all.filter(|it| !it.is_waiting()).collect()
    }

    /// Owners that are in the game come before those that would have to be loaded.
    fn targets(&self, level: &Level, subject: Subject) -> Vec<Target> {
        let carriers = level.behaviour(subject).into_iter().flat_map(|it| &it.carriers);
        let owners = carriers.filter_map(|it| it.says.item(0)).filter_map(|id| {
            let kind = [("mob", Owner::Mob), ("object", Owner::Object), ("room", Owner::Room)];
            Some((
                kind.into_iter().find(|it| it.0 == level.items[id].noun)?.1,
                level.items[id].key.parse().ok()?,
            ))
        });
        let found = owners.take(MOST_OWNERS).filter_map(|(kind, vnum)| self.find(kind, vnum));
        let mut targets: Vec<_> = found.collect();
        targets.sort_by_key(|it| !it.loading.is_waiting());
        if targets.is_empty() { self.attacher(level, subject).unwrap_or_default() } else { targets }
    }

    /// Where a script attaches the trigger, it is most likely to that script's own owner.
    fn attacher(&self, level: &Level, subject: Subject) -> Option<Vec<Target>> {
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
        is_there.then(|| self.targets(level, attacher))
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
        let room = present.map(|it| it.1).or_else(|| self.empty_room())?;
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

    /// Undoes what scripts and earlier moves have done to the player that would get in the way.
    fn recovery(&self, target: &Target) -> Move {
        let Some((id, player)) =
            self.mud.players().next().map(|it| (it, &self.mud.characters[&it]))
        else {
            return act("", format!("logs in to room {}", target.room.room_vnum())).and(sturdy());
        };
        let is_laden = player.inventory.len() + self.mud.equipment(id).len() > MOST_HELD;
        let is_fighting = self.mud.fights.contains_key(&id);
        let store = self.store_room().filter(|_| is_laden || is_fighting);
        let steps = [
            (player.number("hitp") < 1000).then(sturdy),
            (player.number("pos") != Character::STANDING).then(|| act("", "has pos standing")),
            (player.number("level") > TOP_LEVEL).then(|| act("", "has level 1")),
            store.map(|it| deeds::reach(it).pause(if is_fighting { 2 * SECOND } else { 0 })),
            store.filter(|_| is_laden).map(|_| act("", "types remove all")),
            store.filter(|_| is_laden).map(|_| act("", "types drop all")),
        ];
        steps.into_iter().flatten().fold(Move::default(), Move::and)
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

fn sturdy() -> Move {
    act("", "has maxhitp 5000").and(act("", "has hitp 5000"))
}

/// Something that the player does.
fn act(words: impl Into<String>, phrase: impl AsRef<str>) -> Move {
    Move::new(words, [format!("{PLAYER} {}", phrase.as_ref())])
}
