//! The deeds that raise each of DG's events.

use trigc_dg_text::Owner;
use trigc_diagnostics::text;
use trigc_ir::level::{Use, Value};
use trigc_scenario::{Move, Word};

use super::clues::Clues;
use super::{PLAYER, SECOND, Target, act};
use crate::dg::DgWorld;
use crate::dg::model::names::{DIRECTIONS, opposite};
use crate::dg::model::{Exit, Id};

/// Random triggers are rolled this often, in seconds.
const RANDOM_PERIOD: u64 = 13;
/// However unlikely an event is, it is given no more tries than this.
const MOST_TRIES: i64 = 60;
/// No timer is run down for more hours than this.
const MOST_HOURS: i32 = 48;

fn types(line: impl AsRef<str>) -> Move {
    let words: Vec<_> = line.as_ref().split_whitespace().map(Word::spell).collect();
    act(format!("type \"{}\"", line.as_ref().trim()), format!("types {}", words.join(" ")))
}

pub(super) fn reach(room: Id) -> Move {
    act("", format!("reaches room {}", room.room_vnum()))
}

/// Whichever way it is worn.
pub(super) fn put_on(keyword: &str) -> Move {
    let ways = ["wear", "wield", "hold"].map(|verb| format!("{PLAYER} types {verb} {keyword}"));
    Move::new("put it on", [format!("{PLAYER} types remove all")].into_iter().chain(ways))
}

fn log_in(room: Id) -> Move {
    Move::new("log in there", [format!("Guest logs in to room {}", room.room_vnum())])
}

fn happen(phrase: String) -> Move {
    Move::new(format!("wait until {phrase}"), [phrase])
}

impl DgWorld {
    /// `event` may be a filter around the event itself, with what the header asks for.
    pub(super) fn deeds(&self, target: &Target, event: &Use, clues: &Clues) -> Vec<Move> {
        let plain = if let Value::Compound(inner) = event.value(0) { inner } else { event };
        let chance = event.int(1).filter(|_| event.name() == "chance").unwrap_or(100).max(1);
        let tries = if chance < 100 { (300 / chance + 1).min(MOST_TRIES) } else { 1 };
        let place = if target.kind == Owner::Room {
            format!("go to room {}", target.vnum)
        } else {
            format!("go to {}", target.name)
        };
        let visit = Move { words: place, ..reach(target.room) };
        let deeds = match target.kind {
            Owner::Object => self.object_deeds(target, plain.name(), event, clues),
            Owner::Mob | Owner::Room => None,
        };
        let deeds = deeds.unwrap_or_else(|| self.deeds_nearby(target, plain.name(), event, clues));
        let repeat = |deed: Move| {
            let (once, silent) =
                (visit.clone().and(deed), |it: &Move| Move { words: String::new(), ..it.clone() });
            (1..tries).fold(once.clone(), |all, _| all.pause(1).and(silent(&once)))
        };
        match plain.name() {
            "Random" => deeds
                .into_iter()
                .map(|it| visit.clone().and(it).pause(tries as u64 * RANDOM_PERIOD * SECOND))
                .collect(),
            _ => deeds.into_iter().map(repeat).collect(),
        }
    }

    /// `None` for an event that does not depend on where the object is.
    fn object_deeds(
        &self,
        target: &Target,
        name: &str,
        event: &Use,
        clues: &Clues,
    ) -> Option<Vec<Move>> {
        let (take, it) = (
            act(format!("take {}", target.name), format!("gets hold of object {}", target.vnum)),
            &target.keyword,
        );
        let on = |verb: &str| take.clone().and(types(format!("{verb} {it}")));
        let worn = || take.clone().and(put_on(it));
        Some(match name {
            "Get" => vec![on("drop").and(types(format!("get {it}")))],
            "Drop" => vec![on("drop")],
            "Wear" => vec![worn()],
            "Remove" => vec![worn().and(types(format!("remove {it}")))],
            "Consume" => ["eat", "drink", "quaff"].map(on).into(),
            "Give" => {
                let mob = self
                    .mud
                    .mob_prototypes
                    .iter()
                    .find(|it| !it.1.live.is_empty() && it.1.triggers.is_empty());
                let mob = self.find(
                    Owner::Mob,
                    mob.map(|it| *it.0).or(self.mud.mob_prototypes.keys().next().copied())?,
                )?;
                vec![
                    mob.loading
                        .and(reach(mob.room))
                        .and(take.clone())
                        .and(types(format!("give {it} {}", mob.keyword))),
                ]
            }
            "Timer" => {
                let hours = self
                    .mud
                    .object_prototypes
                    .get(&target.vnum)?
                    .thing
                    .number("timer")
                    .clamp(1, MOST_HOURS);
                let strikes = (1..=hours)
                    .map(|hour| format!("the clock strikes {}", (self.mud.hour() + hour) % 24));
                let wind = Move::new("", [format!("{it} has timer {hours}")]).staged();
                let wait =
                    take.clone().and(Move::new(format!("let {hours} hours pass"), strikes.clone()));
                vec![wait, take.and(wind).and(Move::new("let its timer run out", strikes))]
            }
            "Random" => vec![worn(), on("drop")],
            "Leave" | "Cast" => self
                .deeds_nearby(target, name, event, clues)
                .into_iter()
                .map(|it| on("drop").and(it))
                .collect(),
            "Command" => {
                let places = event.text(2).unwrap_or_default();
                let there = if places.contains("worn") {
                    worn()
                } else if places.contains("carried") {
                    take.clone()
                } else {
                    on("drop")
                };
                self.deeds_nearby(target, name, event, clues)
                    .into_iter()
                    .map(|it| there.clone().and(it))
                    .collect()
            }
            _ => return None,
        })
    }

    fn deeds_nearby(&self, target: &Target, name: &str, event: &Use, clues: &Clues) -> Vec<Move> {
        let (it, room) = (&target.keyword, target.room);
        let filter = match event.value(1) {
            Value::List(all) => all
                .iter()
                .filter_map(|it| {
                    if let Value::Text(it) = it { Some(text(it).into_owned()) } else { None }
                })
                .collect(),
            _ => Vec::from_iter(event.text(1).map(String::from)),
        };
        let said = || {
            let first = filter.first().cloned().unwrap_or_default();
            let with_clues =
                clues.words.iter().flat_map(move |word| [word.clone(), format!("{first} {word}")]);
            filter
                .iter()
                .cloned()
                .chain(filter.is_empty().then(|| "hello".to_owned()))
                .chain(with_clues)
        };
        let exits = || (0..6).filter_map(move |way| Some((way, self.mud.exit(room, way)?)));
        let objects = || {
            clues.objects.iter().copied().chain(self.anything()).filter_map(|vnum| self.fetch(vnum))
        };
        let fight = || types(format!("kill {it}")).pause(6 * SECOND);
        let mut deeds: Vec<Move> = match name {
            "Random" => vec![Move::default()],
            "Command" => {
                let command = filter.first().cloned().unwrap_or_default();
                let words = || clues.words.iter().cloned().chain([it.clone(), PLAYER.to_owned()]);
                // A condition on the command is either one word that it may be, or its argument.
                let verbs: Vec<_> = words()
                    .filter(|word| word.starts_with(&command) && !word.contains(' '))
                    .take(3)
                    .collect();
                let verbs = if verbs.is_empty() {
                    vec![if command.is_empty() { "look".to_owned() } else { command }]
                } else {
                    verbs
                };
                let lines = verbs.iter().flat_map(|verb| {
                    words()
                        .filter(move |it| it != verb)
                        .map(move |word| format!("{verb} {word}"))
                        .chain([verb.clone()])
                });
                lines.chain(words().filter(|_| filter.is_empty())).map(types).collect()
            }
            "Speech" => said().map(|words| types(format!("say {words}"))).collect(),
            "Act" => said().map(|words| types(format!("emote {words}"))).collect(),
            "Death" => vec![act(format!("kill {}", target.name), format!("hits {it} for 1000000"))],
            "Damage" => {
                vec![act(format!("hit {}", target.name), format!("hits {it} for 1"))]
            }
            "Fight" => vec![fight()],
            "HitPrcnt" => vec![
                Move::new("wound it", [format!("{it} has hitp 1")])
                    .and(act("", format!("hits {it} for 0")))
                    .and(fight()),
            ],
            "Greet" | "Greet-All" => [self.ways_in(room), vec![log_in(room)]].concat(),
            "Enter" => {
                let teleport = format!("is teleported to room {}", room.room_vnum());
                [self.ways_in(room), vec![act("be teleported there", teleport).staged()]].concat()
            }
            "Memory" => self.ways_in(room).into_iter().map(|back| fight().and(back)).collect(),
            "Leave" => exits().map(|(way, exit)| self.pass(room, way, exit, PLAYER)).collect(),
            "Entry" => exits().take(2).map(|(way, exit)| self.pass(room, way, exit, it)).collect(),
            "Door" => {
                let doors = exits().filter(|it| it.1.has(Exit::DOOR));
                let doors = doors.map(|(way, exit)| {
                    format!(
                        "{} {}",
                        text(&exit.keywords).split_whitespace().next().unwrap_or("door"),
                        DIRECTIONS.name(way)
                    )
                });
                doors
                    .flat_map(|door| {
                        ["open", "close", "unlock", "pick"]
                            .map(|verb| types(format!("{verb} {door}")))
                    })
                    .collect()
            }
            "Receive" => {
                objects().map(|(get, word)| get.and(types(format!("give {word} {it}")))).collect()
            }
            "Drop" => objects().map(|(get, word)| get.and(types(format!("drop {word}")))).collect(),
            "Bribe" => {
                let amounts = clues
                    .words
                    .iter()
                    .filter_map(|it| it.parse().ok())
                    .chain([event.int(1).unwrap_or(1).max(1)]);
                amounts
                    .map(|amount: i64| {
                        act("", format!("has gold {amount}"))
                            .and(types(format!("give {amount} coins {it}")))
                    })
                    .collect()
            }
            "Cast" => {
                let spells = clues.words.iter().map(String::as_str).chain(["magic missile"]);
                let victim = if target.kind == Owner::Room { "self" } else { it };
                spells.map(|spell| types(format!("cast '{spell}' {victim}"))).collect()
            }
            "Time" => vec![happen(format!("the clock strikes {}", event.int(1).unwrap_or(0)))],
            "Zone Reset" => self
                .mud
                .zone_of(room)
                .map(|zone| happen(format!("zone {zone} resets")))
                .into_iter()
                .collect(),
            "Login" => vec![log_in(room)],
            "Load" => {
                let noun = if target.kind == Owner::Mob { "mob" } else { "object" };
                vec![
                    Move::new(
                        "have another loaded",
                        [format!("load {noun} {} in room {}", target.vnum, room.room_vnum())],
                    )
                    .staged(),
                ]
            }
            _ => Vec::new(),
        };
        deeds.dedup();
        deeds
    }

    /// Someone takes an exit, whose door is opened first.
    fn pass(&self, from: Id, way: usize, exit: &Exit, who: &str) -> Move {
        let (way, from) = (DIRECTIONS.name(way), from.room_vnum());
        let open = exit.has(Exit::CLOSED).then(|| format!("door {way} of {from} is open"));
        let words = if who == PLAYER {
            format!("walk {way} from room {from}")
        } else {
            format!("let {who} walk {way}")
        };
        Move::new(words, open.into_iter().chain([format!("{who} goes {way}")]))
    }

    fn ways_in(&self, room: Id) -> Vec<Move> {
        let enter = |(from, way): (Id, usize)| {
            let exit = self.mud.exit(from, way).filter(|it| it.to == Some(room))?;
            Some(reach(from).and(self.pass(from, way, exit, PLAYER)))
        };
        let back = (0..6).filter_map(|way| Some((self.mud.exit(room, way)?.to?, opposite(way))));
        let near: Vec<_> = back.filter_map(enter).collect();
        let one_way = || self.atlas().entrances.get(&room).copied().and_then(enter);
        if near.is_empty() { Vec::from_iter(one_way()) } else { near }
    }
}
