//! Telling the game from the file.

use super::library::has_red_alert_teams;
use super::{Houses, Inputs, Map, Value};
use crate::syntax::{ActionRow, Field, Ini, parse_actions};
use crate::target::{Family, Target};
use crate::vocabulary::Effect;

/// Reads a map for the retail game that it shows itself to be made for.
pub(crate) fn read_for_likeliest_target<'a>(inputs: Inputs<'a>, file_name: &str) -> Map<'a> {
    let says_yuri = file_name.to_ascii_lowercase().ends_with(".yrm");
    let family = if says_yuri { Family::RedAlert2 } else { family_of(inputs.map) };
    let usual = Map::read(inputs, Target::usual(family));
    let older = Target::named("ra2").filter(|_| family == Family::RedAlert2 && !says_yuri);
    let Some(older) = older.filter(|older| !needs_yuris_revenge(&usual, older)) else {
        return usual;
    };
    // The two games number a map's own countries one apart, and only the numbers in use can tell.
    let older = Map::read(inputs, older);
    let (mut likelier, other) =
        if misfits(&older) < misfits(&usual) { (older, usual) } else { (usual, older) };
    likelier.houses.accept_numbers_of(&other.houses);
    likelier
}

pub(crate) fn family_of(ini: &Ini) -> Family {
    let is_red_alert =
        ["Header", "Ranking", "Countries"].iter().any(|name| ini.section(name).is_some())
            || has_red_alert_teams(ini)
            || ini.entries("Houses").iter().any(|house| {
                ini.get(house.value.text, "Country").is_some_and(Houses::is_red_alert_country)
            })
            || match ini.get("Map", "Theater") {
                Some(theater) => !theater.is("TEMPERATE") && !theater.is("SNOW"),
                None => has_red_alert_rows(ini),
            };
    if is_red_alert { Family::RedAlert2 } else { Family::TiberianSun }
}

/// The weaker signs, for an excerpt that has nothing better.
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
    let absent = arguments
        .filter(|argument| argument.house().is_some_and(|house| map.houses.is_never_live(house)));
    let player = map.houses.player().map(|house| Value::Number(house.country));
    let verdicts = map.actions().filter(|(_, action)| action.effect() == Effect::Verdict);
    let about_others =
        verdicts.filter(|(_, action)| action.first().map(|house| house.value) != player);
    (absent.count(), about_others.count())
}
