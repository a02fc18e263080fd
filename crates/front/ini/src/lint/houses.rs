//! The map's own lists of houses, and triggers that need an owner who is not there.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Cause, Fix, Safety, Severity, quote, suggest, text};
use trigc_ir::{Presence, TriggerId};

use super::{Lint, finding};
use crate::analysis::{Folded, Mode};
use crate::rules;
use crate::target::{Family, Trait};
use crate::vocabulary::{Attach, Context};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let has_duplicates = ["Houses", "Countries"].map(|list| duplicates(lint, list)).contains(&true);
    match (map.houses.mode, map.target.family) {
        (Mode::Campaign, Family::TiberianSun) if !has_duplicates => misordered(lint),
        (Mode::Multiplayer, Family::TiberianSun) => ignored_list(lint),
        _ => {}
    }
    player_without_control(lint);
    blank_countries(lint);
    let covers_the_lobby =
        map.houses.mode == Mode::Multiplayer && every_playable_type_owns_a_trigger(lint);
    map.triggers.ids().for_each(|trigger| absent_owner(lint, trigger, covers_the_lobby));
}

fn duplicates(lint: &mut Lint, list: &str) -> bool {
    let mut seen = FxHashMap::default();
    let names = lint.map.ini.entries(list).iter().map(|entry| entry.value);
    let repeated: Vec<_> =
        names.filter_map(|name| Some((seen.insert(Folded(name.text), name)?, name))).collect();
    for (first, name) in &repeated {
        let message = format!("{} is listed twice in `[{list}]`", name.quoted());
        let label = "the houses after it get other numbers than their rows suggest";
        lint.report(
            finding(rules::DUPLICATE_HOUSE, name.span, message, label)
                .related(first.span, "also listed here"),
        );
    }
    !repeated.is_empty()
}

/// With N rows, Tiberian Sun brings the first N types into play, whatever the rows say.
fn misordered(lint: &mut Lint) {
    let houses = &lint.map.houses;
    let rows = houses.live.iter().filter_map(|house| Some((house, house.listed?)));
    let Some((house, listed)) =
        rows.clone().find(|(house, listed)| Folded(house.name) != Folded(listed.text))
    else {
        return;
    };
    let left_out = rows.clone().find(|(_, listed)| houses.named(*listed).is_none());
    let message =
        format!("`[Houses]` has {} where the rules have {}", listed.quoted(), quote(house.name));
    let label = match left_out {
        Some((_, lost)) => format!("{} plays, and {} does not", quote(house.name), lost.quoted()),
        None => format!("house {} is still {}", house.country, quote(house.name)),
    };
    let stock = houses.types.iter().take(houses.from_rules.min(16)).map(|kind| text(kind.name));
    let help = format!(
        "start the list with {}, then add the map's own",
        stock.collect::<Vec<_>>().join(", ")
    );
    let found = finding(rules::MISORDERED_HOUSES, listed.span, message, label);
    // A mod's rules may well list these houses in this order.
    lint.report(match lint.map.library.rules.is_empty() {
        true => found
            .severity(Severity::Warning)
            .help(format!("{help}; or if the map is for a mod, give its rules with `--reference`")),
        false if left_out.is_none() && !uses_numbers_from(lint, house.country) => {
            found.severity(Severity::Warning).help(help)
        }
        false => found.help(help),
    });
}

fn uses_numbers_from(lint: &Lint, first: i32) -> bool {
    let of_events = lint.map.events().flat_map(|(_, event)| event.kept());
    let mut arguments = of_events.chain(lint.map.orders().flat_map(|action| action.kept()));
    arguments.any(|argument| argument.house().is_some_and(|house| house >= first))
}

fn blank_countries(lint: &mut Lint) {
    let houses = &lint.map.houses;
    let listed = &houses.types[..houses.types.len() - houses.blank_types.len()];
    let budget = suggest::Budget::default();
    for name in &houses.blank_types {
        let message = format!("a house has the country {}, which nothing lists", name.quoted());
        let label = "the game makes a blank country of that name, with a number of its own";
        let found = finding(rules::UNDEFINED_HOUSE, name.span, message, label)
            .help("add it to `[Countries]`");
        let near = budget.nearest(name.text, listed.iter().map(|it| it.name));
        let near = near.filter(|near| !suggest::is_namesake(name.text, near));
        lint.report(found.severity(Severity::Warning).did_you_mean(near));
    }
}

fn ignored_list(lint: &mut Lint) {
    if let Some(section) = lint.map.ini.section("Houses") {
        let message = "this multiplayer map has a `[Houses]` list".into();
        lint.report(finding(
            rules::IGNORED_HOUSE_LIST,
            section.name.span,
            message,
            "the lobby decides who plays",
        ));
    }
}

fn player_without_control(lint: &mut Lint) {
    let houses = &lint.map.houses;
    let Some((house, name)) = houses.player().zip(houses.player_name) else { return };
    let control = house.section.and_then(|section| section.get("PlayerControl"));
    // Without a section of its own, the house may be set up in a file that we do not see.
    if control.is_some_and(|control| control.is_yes())
        || house.section.is_none()
        || houses.stray_flag.is_some()
    {
        return;
    }
    let message = format!("the player's house {} lacks `PlayerControl=yes`", name.quoted());
    let span = control.unwrap_or(name).span;
    let found = finding(
        rules::PLAYER_WITHOUT_CONTROL,
        span,
        message,
        "the game gives the player control all the same",
    )
    .help(format!("write `PlayerControl=yes` in the section of {}", quote(house.name)));
    lint.report(if control.is_some() {
        found.fix(Fix::replace(Safety::Unsafe, span, "yes"))
    } else {
        found
    });
}

/// An owner who is not in play is usual in Red Alert 2, and matters only where something uses it.
fn absent_owner(lint: &mut Lint, id: TriggerId, covers_the_lobby: bool) {
    let map = lint.map;
    let trigger = &map.triggers[id];
    let Some((owner, number)) = trigger.owner.zip(trigger.owner_number) else { return };
    let deletes = map.target.has(Trait::DeletesOwnerless);
    let (rule, weight, state) = match map.houses.presence(number) {
        _ if map.houses.is_doubtful(number) || map.houses.start(number).is_some() => return,
        Presence::Never if !deletes => (rules::ABSENT_OWNER, Severity::Warning, "is not in play"),
        Presence::Contingent if !covers_the_lobby => (
            rules::LOBBY_DEPENDENT_HOUSE,
            lint.facts.lobby_weight,
            "plays only if someone picks it",
        ),
        _ => return,
    };
    let need = if deletes {
        Some("without its owner the trigger is deleted".into())
    } else {
        need_of_owner(lint, id)
    };
    if let Some(need) = need.filter(|_| lint.facts.matters(id)) {
        let message = format!(
            "trigger {} needs its owner {}, which {state}",
            trigger.name.quoted(),
            owner.quoted()
        );
        lint.report(
            finding(rule, owner.span, message, need)
                .severity(weight)
                .caused_by(Cause::Lack(number.to_string()))
                .help(format!("these always play: {}", map.houses.in_words(false))),
        );
    }
}

/// A trigger for each country is how a map watches whoever plays.
fn every_playable_type_owns_a_trigger(lint: &Lint) -> bool {
    let map = lint.map;
    let owners: FxHashSet<_> = map
        .triggers
        .iter()
        .filter(|&(id, _)| need_of_owner(lint, id).is_some())
        .filter_map(|(_, trigger)| trigger.owner_number)
        .collect();
    (0..)
        .zip(&map.houses.types)
        .all(|(number, kind)| kind.presence != Presence::Contingent || owners.contains(&number))
}

fn need_of_owner(lint: &Lint, id: TriggerId) -> Option<String> {
    let map = lint.map;
    let trigger = &map.triggers[id];
    let heads_a_tag =
        map.reach.triggers[id].tag.is_some_and(|tag| map.tags[tag].trigger.target() == Some(id));
    let attach = map.reach.chains[id].attach;
    if heads_a_tag
        && attach.meets(Attach::HOUSE)
        && !attach.meets(Attach::GENERAL | Attach::HOLDERS)
    {
        return Some("only the owner examines this trigger, so without it nothing does".into());
    }
    let event = trigger
        .events
        .sound()
        .iter()
        .find(|event| event.meaning().is_some_and(|meaning| meaning.uses_owner));
    let action =
        trigger.actions.sound().iter().find(|action| {
            action.meaning().is_some_and(|meaning| meaning.context == Context::Owner)
        });
    event
        .map(|event| {
            format!("without the owner, event {} is true at once", lint.facts.numbered(event))
        })
        .or_else(|| {
            action.map(|action| {
                format!("without the owner, action {} does nothing", lint.facts.numbered(action))
            })
        })
}
