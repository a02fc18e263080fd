//! Every use of a house, with what the engine does when that house is not in play.

mod absence;

use rustc_hash::FxHashSet;
use trigc_diagnostics::Severity;
use trigc_diagnostics::suggest::typo;
use trigc_ir::level::{Meaning, Outcome};
use trigc_ir::{Presence, TriggerId};

use super::{Space, Writer, wording};
use crate::analysis::{
    ANYONE, Action, Argument, ENTERING_HOUSE, Event, Feature, Folded, Map, Mode, Start,
};
use crate::lint::if_used;
use crate::rules;
use crate::syntax::Field;
use crate::target::{Family, Trait};
use crate::vocabulary::{Effect, Kind, Quirk, Test};
use absence::BY_TYPE;

/// How many houses an unknown ally is compared with.
const MOST_COMPARED: usize = 64;

struct HouseWriter<'h, 'w, 'a> {
    writer: &'h mut Writer<'w, 'a>,
    map: &'w Map<'a>,
    /// Spelling start positions in a way that the target lacks is one mistake, and reported once.
    reported_spellings: Vec<Trait>,
}

/// A use of a house, and what follows if the house is absent.
struct Mention<'a, Context> {
    field: Field<'a>,
    from: Option<TriggerId>,
    severity: Severity,
    /// How bad it is that only the lobby can say.
    lobby: Option<Severity>,
    consequence: &'static str,
    context: Context,
}

pub(super) fn declare(writer: &mut Writer) {
    let map = writer.map;
    let mut houses = HouseWriter { writer, map, reported_spellings: Vec::new() };
    houses.definitions();
    houses.house_sections();
    map.events().for_each(|(id, event)| {
        event.kept().for_each(|argument| houses.event(id, event, argument))
    });
    map.orders()
        .for_each(|action| action.kept().for_each(|argument| houses.action(action, argument)));
    map.triggers.ids().for_each(|id| houses.owner(id));
    houses.teams();
    houses.objects();
}

impl<'a> HouseWriter<'_, '_, 'a> {
    fn definitions(&mut self) {
        let houses = &self.map.houses;
        for (number, country) in (0..).zip(&houses.types) {
            let (title, spelling) = (
                self.writer.symbols.name(country.name),
                self.writer.symbols.name(number.to_string()),
            );
            let numbered = self.writer.define(Space::HouseNumber, number.to_string(), country.span);
            (numbered.presence, numbered.title, numbered.spelling) =
                (country.presence, Some(title), Some(spelling));
            let named = self.writer.define(Space::HouseType, country.name, country.span);
            (named.presence, named.spelling) = (country.presence, Some(title));
        }
        for start in
            Start::all().filter(|start| houses.presence(start.number()) == Presence::Contingent)
        {
            let name = self.writer.symbols.name(start.name());
            let numbered = self.writer.define(Space::HouseNumber, start.number().to_string(), None);
            (numbered.presence, numbered.title) = (Presence::Contingent, Some(name));
            let named = self.writer.define(Space::HouseType, start.name(), None);
            (named.presence, named.spelling) = (Presence::Contingent, Some(name));
        }
        let named = if self.names_houses() { &houses.live[..] } else { &[] };
        for house in named {
            let spelling = self.writer.symbols.name(house.name);
            self.writer
                .define(Space::House, house.name, house.listed.map(|name| name.span))
                .spelling = Some(spelling);
        }
    }

    /// Whether houses have names of their own, apart from their types'.
    fn names_houses(&self) -> bool {
        self.map.target.family == Family::RedAlert2 && self.map.houses.mode == Mode::Campaign
    }

    fn house_sections(&mut self) {
        let (map, houses) = (self.map, &self.map.houses);
        if let Some(player) = houses.player_name.filter(|_| houses.mode == Mode::Campaign) {
            self.house_name(Mention::fault(player, "the mission has no player", || {
                "the player's house".into()
            }));
        }
        for house in houses.live.iter().filter(|_| houses.mode == Mode::Campaign) {
            let Some(section) = house.section else { continue };
            let name = section.name;
            if self.names_houses() {
                self.writer.refer(absence::BY_NAME, name.text, name.span, None, None);
            }
            let allies = section.get("Allies").map(Field::split).unwrap_or_default().list;
            for ally in allies.into_iter().map(Field::trimmed).filter(|ally| !ally.is_none()) {
                let mention = Mention::fault(ally, "that alliance is not made", || {
                    format!("an ally of {}", name.quoted())
                });
                // The name of a house that was deleted or does not play costs nothing, unless it is
                // a slip for one that does.
                let mut others = houses.live.iter().take(MOST_COMPARED);
                let is_slip = houses.number_of_house(ally).is_none()
                    && others.any(|it| {
                        let digits = |name: &[u8]| {
                            name.iter()
                                .filter(|it| it.is_ascii_digit())
                                .copied()
                                .collect::<Vec<_>>()
                        };
                        typo(ally.text, it.name).is_some() && digits(ally.text) == digits(it.name)
                    });
                self.house_name(Mention { severity: if_used(is_slip), ..mention });
            }
            if let Some(country) = section.get("Country").filter(|_| self.names_houses()) {
                self.type_exists(Mention::fault(country, "the house has no country", || {
                    format!("the country of {}", name.quoted())
                }));
            }
        }
        for country in map.ini.entries("Countries").iter().map(|entry| entry.value) {
            if let Some(parent) =
                map.ini.get(country.text, "ParentCountry").filter(|parent| !parent.is_none())
            {
                let mention = Mention::fault(parent, "it has nothing to build", || {
                    format!("the parent country of {}", country.quoted())
                });
                self.type_exists(Mention { severity: Severity::Warning, ..mention });
            }
        }
    }

    fn event(&mut self, id: TriggerId, event: &Event<'a>, argument: &Argument<'a>) {
        let (map, facts, kind) = (self.map, self.writer.facts, argument.parameter.kind);
        let Some(number) = argument.house() else { return };
        let consequence = match (event.test(), kind) {
            (Test::Unoffered, _) => return,
            (_, Kind::HouseOrAny) if number == ANYONE => return,
            (_, Kind::HouseOrAny) if map.target.has(Trait::EntryCrash) => {
                "the game crashes as soon as a unit sets this event off"
            }
            (_, Kind::HouseSlot) if number == ANYONE => {
                "-1 does not mean anyone here, so the event is never true; event 6 is any attack"
            }
            (Test::Offer(_), _) => "the event is never true",
            _ if map.target.has(Trait::EmptyStartIsFalse) && map.houses.start(number).is_some() => {
                "the event is never true"
            }
            _ => "the game skips the test, so the event is true at once",
        };
        // A trigger for each start position is how a map serves whoever comes by.
        let is_idle_if_empty = map.houses.start(number).is_some()
            && matches!(event.test(), Test::Offer(_))
            && (map.target.has(Trait::EmptyStartIsNeutral) || !map.target.has(Trait::EntryCrash));
        let mention = Mention {
            from: Some(id),
            lobby: Some(if_used(!is_idle_if_empty)),
            severity: facts.if_reached(event.position, Severity::Error),
            ..Mention::fault(argument.field, consequence, || facts.about(event))
        };
        if kind == Kind::HouseSlot
            && map.counts_attackers_by_position()
            && argument.field.starts_with_number()
        {
            return self.house_position(number, mention);
        }
        self.house_number(number, mention);
    }

    fn action(&mut self, action: &Action<'a>, argument: &Argument<'a>) {
        let (map, facts, from) = (self.map, self.writer.facts, action.position.trigger());
        let Some(number) = argument.house() else { return };
        if number == ENTERING_HOUSE && map.target.has(Trait::EnteringHouse)
            || number == ANYONE && argument.parameter.kind == Kind::HouseOrAny
        {
            return;
        }
        let consequence = match action.meanings() {
            [Meaning::Ends(Outcome::Win, _), ..] => "the player is not that winner, and loses",
            [Meaning::Ends(Outcome::Lose, _), ..] => "the player is not that loser, and wins",
            _ if from.is_none() => "the team does not change hands",
            _ if action.has(Quirk::UnguardedHouse) && map.target.has(Trait::ActionCrash) => {
                "the game uses the house without a test, and can crash"
            }
            _ => "the action does nothing",
        };
        let severity = match from {
            // A verdict on a house that nobody can be is how a map gives every player the same one.
            Some(_)
                if action.effect() == Effect::Verdict
                    && map.houses.mode == Mode::Multiplayer
                    && map.houses.type_numbered(number).is_some() =>
            {
                Severity::Note
            }
            Some(_) => facts.if_reached(action.position, Severity::Error),
            None => facts.weight(action.position),
        };
        // Acting on every start position, taken or not, is how a map serves any number of players.
        let lobby = from.filter(|_| map.houses.start(number).is_none()).map(|_| Severity::Warning);
        let mention = Mention::fault(argument.field, consequence, || facts.about(action));
        self.house_number(number, Mention { from, lobby, severity, ..mention });
    }

    fn owner(&mut self, id: TriggerId) {
        let (map, trigger) = (self.map, &self.map.triggers[id]);
        let Some(owner) = trigger.owner.filter(|owner| !owner.is("<none>")) else { return };
        let is_shifted = trigger
            .row
            .as_ref()
            .is_some_and(|(_, fields)| fields.gap.is_some_and(|(_, place)| place == 0));
        let consequence = match map.target.family {
            Family::TiberianSun => "the game deletes the trigger",
            Family::RedAlert2 => "the game reads before its list of countries and may crash",
        };
        let mention = Mention {
            from: Some(id),
            severity: match map.target.family {
                Family::TiberianSun if self.writer.facts.stays_off(id) => Severity::Warning,
                _ => Severity::Error,
            },
            ..Mention::fault(owner, consequence, || {
                format!("the owner of trigger {}", trigger.name.quoted())
            })
        };
        let start = trigger.owner_number.and_then(|number| map.houses.start(number));
        match start {
            _ if is_shifted => {}
            Some(_) if map.is_excused(Feature::StartAsOwner) => {}
            Some(start)
                if map.target.has(start.spelling) && !map.target.has(Trait::StartOwners) =>
            {
                let wording = wording(
                    rules::UNDEFINED_HOUSE,
                    "{context} is {name}, but a start position cannot own a trigger on this engine",
                    consequence,
                );
                let wording = wording.help(
                    "make the owner `Neutral`, or use `--target phobos` if that is the engine",
                );
                self.writer.refer(
                    BY_TYPE,
                    "",
                    owner.span,
                    Some(id),
                    Some((wording, (mention.context)())),
                );
            }
            Some(_) => self.live_type(mention),
            None if map.target.has(Trait::DeletesOwnerless) => self.live_type(mention),
            None => self.type_exists(mention),
        }
    }

    fn teams(&mut self) {
        let (map, facts) = (self.map, self.writer.facts);
        for (id, team) in map.teams.own() {
            let Some(house) = team.house.filter(|house| !house.is_none() && !house.is("<all>"))
            else {
                continue;
            };
            let mention = Mention::fault(house, "the team is never created", || {
                format!("the house of team {}", team.body.title().quoted())
            });
            self.live_type(Mention { severity: if_used(facts.is_used(id)), ..mention });
        }
        for trigger in map.teams.ai_triggers.iter().filter(|trigger| trigger.is_sound()) {
            let Some(owner) = trigger.owner() else { continue };
            let mention = Mention::fault(owner, "no house uses it", || {
                format!("the owner of AI trigger {}", trigger.title().quoted())
            });
            self.type_exists(Mention { severity: Severity::Warning, ..mention });
        }
    }

    /// One finding for an owner, however many objects it has, and in a campaign for all start positions.
    fn objects(&mut self) {
        let (mut seen, is_campaign) =
            (FxHashSet::default(), self.map.houses.mode == Mode::Campaign);
        let key = |owner: Field<'a>| {
            Some(Folded(owner.text)).filter(|_| !is_campaign || Start::named(owner).is_none())
        };
        // In a skirmish, Red Alert 2 gives the players' houses these names.
        let is_skirmish = !is_campaign && self.map.target.family == Family::RedAlert2;
        let is_a_player = |it: Field| is_skirmish && (it.is("<human player>") || it.is("Computer"));
        let objects = self.map.objects.iter().filter(|object| !is_a_player(object.owner));
        for object in objects.filter(|object| seen.insert(key(object.owner))) {
            let context =
                || format!("the owner of {} {}", object.kind.noun(), object.type_name.quoted());
            let mention = Mention::fault(
                object.owner,
                "the game leaves out every object of this owner",
                context,
            );
            self.house_name(Mention { severity: Severity::Warning, ..mention });
        }
    }
}

impl<'a, Context: Fn() -> String> Mention<'a, Context> {
    fn fault(field: Field<'a>, consequence: &'static str, context: Context) -> Self {
        Self { field, from: None, severity: Severity::Error, lobby: None, consequence, context }
    }
}
