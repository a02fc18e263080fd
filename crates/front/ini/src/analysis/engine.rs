//! Telling the game from the file.

use super::library::has_red_alert_teams;
use super::{Extension, Houses, Inputs, Map, Mode, Numbering, Start, Step, Value, numbering};
use crate::syntax::{ActionRow, Field, Ini, parse_actions};
use crate::target::{Family, Target};
use crate::vocabulary::Effect;

/// Reads a map for the engine that was `asked` for, or else that it shows itself to be made for.
pub(crate) fn read_as_meant<'a>(
    inputs: Inputs<'a>,
    asked: Option<&'static Target>,
    file_name: &str,
) -> Map<'a> {
    let says_yuri = file_name.to_ascii_lowercase().ends_with(".yrm");
    let family = if says_yuri { Family::RedAlert2 } else { family_of(inputs) };
    let Some(asked) = asked else { return read_for_family(inputs, family, says_yuri) };
    let map = read_with_likelier_houses(inputs, asked);
    if asked.family != family && misreadings(&map) >= MANY {
        let mut other = read_for_family(inputs, family, says_yuri);
        if misreadings(&other) * MANY <= misreadings(&map) {
            (other.other_game, other.extension) = (Some(asked), None);
            return other;
        }
    }
    with_extension(Extension::needed_by(&map), map)
}

/// So many misreadings have a common cause.
const MANY: usize = 5;

fn read_for_family(inputs: Inputs<'_>, family: Family, says_yuri: bool) -> Map<'_> {
    let usual = read_with_likelier_houses(inputs, Target::usual(family));
    if let Some(extension) = Extension::needed_by(&usual) {
        let extended = read_with_likelier_houses(inputs, extension.wanted);
        return with_extension(Some(extension), extended);
    }
    let older = Target::named("ra2").filter(|_| family == Family::RedAlert2 && !says_yuri);
    let Some(older) = older.filter(|older| !needs_yuris_revenge(&usual, older)) else {
        return usual;
    };
    // The two games number a map's own countries one apart, and only the numbers in use can tell.
    let older = read_with_likelier_houses(inputs, older);
    let (mut likelier, other) =
        if misfits(&older) < misfits(&usual) { (older, usual) } else { (usual, older) };
    likelier.houses.accept_numbers_of(&other.houses);
    likelier
}

fn with_extension(extension: Option<Extension>, mut map: Map<'_>) -> Map<'_> {
    map.extension = extension;
    map
}

/// A list that looks like a mod's may only add to the stock one, which the numbers in use then show.
fn read_with_likelier_houses<'a>(inputs: Inputs<'a>, target: &'static Target) -> Map<'a> {
    let mut map = Map::read(inputs, target);
    // A multiplayer map lists no houses, so a number past the stock ones may be a mod's.
    if (target.family, map.houses.mode) == (Family::TiberianSun, Mode::Multiplayer)
        && map.library.rules.is_empty()
        && map.houses.numbering == Numbering::Rules
        && misfits(&map).0 > 0
        && let Some(sign) =
            numbering::type_of_a_mod(map.ini, &map.library).or_else(|| unusual_theater(map.ini))
    {
        map.houses.numbering = Numbering::Unknown(sign);
    }
    let is_suspect = map.houses.numbering == Numbering::OwnList && misfits(&map).0 > 0;
    let stock = is_suspect.then(|| Map::read(Inputs { trusts_own_list: false, ..inputs }, target));
    stock.filter(|stock| misfits(stock).0 == 0).unwrap_or(map)
}

/// The map's theater, unless it is one of the two that Tiberian Sun has.
fn unusual_theater<'a>(ini: &Ini<'a>) -> Option<Field<'a>> {
    ini.get("Map", "Theater").filter(|it| !it.is("TEMPERATE") && !it.is("SNOW"))
}

fn family_of(inputs: Inputs) -> Family {
    let ini = inputs.map;
    let is_marked = ["Header", "Ranking", "Countries"].iter().any(|it| ini.section(it).is_some())
        || has_red_alert_teams(ini)
        || ini.entries("Houses").iter().any(|house| ini.get(house.value.text, "Country").is_some());
    let has_rules = |family: Family| {
        let lists = |ini: &Ini| ini.section(family.house_list()).is_some();
        inputs.references.iter().any(lists)
    };
    // Mods of Tiberian Sun have theaters of their own, so a theater settles nothing alone.
    let seems_so = || match ini.get("Map", "Theater") {
        None => has_red_alert_rows(ini),
        Some(_) if unusual_theater(ini).is_none() => false,
        Some(_) if has_rules(Family::RedAlert2) != has_rules(Family::TiberianSun) => {
            has_rules(Family::RedAlert2)
        }
        Some(theater) => {
            let starts_with_gdi =
                ini.entries("Houses").first().is_some_and(|it| it.value.is("GDI"));
            let is_its_own = ["URBAN", "NEWURBAN", "LUNAR"].iter().any(|name| theater.is(name));
            is_its_own && !starts_with_gdi || has_red_alert_rows(ini)
        }
    };
    if is_marked || seems_so() { Family::RedAlert2 } else { Family::TiberianSun }
}

/// The weaker signs, for a map that has nothing better.
fn has_red_alert_rows(ini: &Ini) -> bool {
    const SHOW_TEXT: i32 = 11;
    let uses_its_codes = |row: Field| {
        parse_actions(&row.split().list).is_some_and(|row| {
            // After an action that has lost or gained a field, the codes mean nothing.
            let is_in_step =
                |action: &&ActionRow| action.id.is_number() && action.slots[4].is_number();
            let mut codes = row
                .items
                .iter()
                .take_while(is_in_step)
                .map(|action| (action.id.number(), action.code.number()));
            codes.any(|pair| matches!(pair, (_, 5..=11) | (SHOW_TEXT, 4)))
        })
    };
    let first_event_code = |row: Field| row.split().list.get(2).map(|code| code.number());
    let owner =
        |row: Field| row.split().list.first().copied().is_some_and(Houses::is_red_alert_country);
    ini.entries("Actions").iter().any(|entry| uses_its_codes(entry.value))
        || ini.entries("Events").iter().any(|entry| first_event_code(entry.value) == Some(2))
        || ini.entries("Triggers").iter().any(|entry| owner(entry.value))
}

/// How many steps, houses and owners make no sense in this reading.
fn misreadings(map: &Map) -> usize {
    fn is_misread<T>(step: &Step<T>) -> bool {
        step.term.is_none() || step.arguments.iter().any(|argument| argument.is_lost)
    }
    let ownerless = map.triggers.values().iter().filter(|it| it.owner_number.is_none());
    let strays = map.objects.iter().filter(|it| map.houses.number_of_house(it.owner).is_none());
    map.events().filter(|(_, event)| is_misread(event)).count()
        + map.actions().filter(|(_, action)| is_misread(action)).count()
        + (misfits(map).0 + ownerless.count() + usize::from(strays.count() > 0))
}

fn needs_yuris_revenge(map: &Map, older: &Target) -> bool {
    let theater = map.ini.get("Map", "Theater");
    let is_yuri = |name: Field| name.is("YuriCountry");
    theater
        .is_some_and(|theater| ["NEWURBAN", "DESERT", "LUNAR"].iter().any(|name| theater.is(name)))
        || map.ini.section("YuriCountry").is_some()
        || map.houses.mentions().any(is_yuri)
        || map.triggers.values().iter().filter_map(|trigger| trigger.owner).any(is_yuri)
        || map
            .teams
            .own()
            .filter_map(|(_, team)| team.house)
            .any(|house| is_yuri(house) || house.text.starts_with(b"<Player"))
        || map.events().any(|(_, event)| event.term.is_some_and(|term| !term.is_on(older)))
        || map.actions().any(|(_, action)| action.term.is_some_and(|term| !term.is_on(older)))
}

/// How many house numbers name nobody, and then how many verdicts are not about the player.
fn misfits(map: &Map) -> (usize, usize) {
    let events = map.events().flat_map(|(_, event)| &event.arguments);
    let arguments = events.chain(map.actions().flat_map(|(_, action)| &action.arguments));
    let houses = arguments.filter_map(|argument| argument.house());
    let absent = houses
        .filter(|&house| (0..Start::FIRST).contains(&house) && map.houses.is_never_live(house));
    let player = map.houses.player().map(|house| Value::Number(house.country));
    let verdicts = map.actions().filter(|(_, action)| action.effect() == Effect::Verdict);
    let about_others =
        verdicts.filter(|(_, action)| action.first().map(|house| house.value) != player);
    (absent.count(), about_others.count())
}
