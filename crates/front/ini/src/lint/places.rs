//! Waypoints and cell tags that are off the map, reserved or missing.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Severity};

use super::parameters::{room, waypoint_out_of_range};
use super::{Lint, finding, if_used};
use crate::analysis::{Feature, Map, Mode, Waypoint};
use crate::rules;
use crate::syntax::Field;
use crate::target::Family;

/// Tiberian Sun moves this waypoint about for its own purposes.
const SCRATCH_WAYPOINT: i32 = 100;

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let (readable, unread): (Vec<_>, Vec<_>) =
        map.waypoints.iter().partition(|it| map.has_room_for_waypoint(it.number));
    let used = used_waypoints(map);
    let rated = readable.into_iter().filter_map(|waypoint| {
        let is_used = used.contains(&waypoint.number) || !map.shows_every_action();
        Some(placed_waypoint(map, waypoint)?.severity(if_used(is_used)))
    });
    // A map that was resized loses many at once.
    let (lost, others): (Vec<_>, Vec<_>) = rated.partition(|it| {
        it.rule.name == rules::OUTSIDE_PLAYFIELD.name && it.severity > Severity::Note
    });
    lint.findings.extend(others.into_iter().chain(folded(lost)));
    unread_waypoints(lint, &unread);
    cell_tags_off_the_map(lint);
    missing_start(lint);
    for (id, team) in map.teams.own() {
        let Some(field) = team.body.get("Waypoint") else { continue };
        // A leading non-letter says that the team has no waypoint.
        let (number, user) = (map.lettered_waypoint(field).max(0), || {
            format!("team {}", team.body.title().quoted())
        });
        let severity = if lint.facts.is_used(id) { Severity::Error } else { Severity::Note };
        let found = waypoint_out_of_range(map, number, field.span, user);
        lint.findings.extend(found.map(|found| found.severity(severity)));
    }
}

/// They have one cause, which the finding about an extension has named if any of them is used.
fn unread_waypoints(lint: &mut Lint, waypoints: &[&Waypoint]) {
    let map = lint.map;
    let is_explained = waypoints.iter().any(|it| map.is_excused(Feature::Waypoint(it.number)));
    let unread = waypoints.iter().filter(|_| !is_explained).map(|waypoint| {
        let message =
            format!("waypoint {} is placed, but {} lacks it", waypoint.number, map.target.title);
        finding(
            rules::RESERVED_WAYPOINT,
            waypoint.entry.key.span,
            message,
            "the game never reads this row",
        )
        .help(room(map.target, waypoint.number, |it| it.waypoints))
    });
    lint.findings.extend(folded(unread.collect()));
}

/// The first, which stands for them all.
fn folded(findings: Vec<Diagnostic>) -> Option<Diagnostic> {
    let mut findings = findings.into_iter();
    let first = findings.next()?;
    Some(match findings.len() {
        0 => first,
        count => first.with_others(&format!("and {count} more"), findings.map(|it| it.span)),
    })
}

fn used_waypoints(map: &Map) -> FxHashSet<i32> {
    let views = ["HomeCell", "AltHomeCell"].map(|key| map.ini.get("Basic", key));
    // In multiplayer the view begins at the player's start position.
    let first_views: Vec<_> = match map.houses.mode {
        Mode::Multiplayer => (0..8).collect(),
        _ => views.into_iter().flatten().map(Field::number).collect(),
    };
    map.named_waypoints().chain(first_views).collect()
}

fn placed_waypoint(map: &Map, waypoint: &Waypoint) -> Option<Diagnostic> {
    let (number, entry) = (waypoint.number, waypoint.entry);
    if number == SCRATCH_WAYPOINT && map.target.family == Family::TiberianSun {
        let message = format!("waypoint {number} is placed, but the game keeps it for itself");
        let found =
            finding(rules::RESERVED_WAYPOINT, entry.key.span, message, "it moves during play");
        return Some(found.help("use a number below 98"));
    }
    map.geometry.filter(|geometry| !geometry.is_in_playfield(waypoint.cell))?;
    let message = format!("waypoint {number} is at {}, outside the playfield", waypoint.cell);
    Some(finding(
        rules::OUTSIDE_PLAYFIELD,
        entry.value.span,
        message,
        "whatever is sent there is off the map",
    ))
}

/// One finding for a tag, however many of its cells a resized map has lost.
fn cell_tags_off_the_map(lint: &mut Lint) {
    let map = lint.map;
    let Some(geometry) = map.geometry else { return };
    for (id, tag) in map.tags.iter() {
        let cells = map.reach.tags[id].cells.iter().map(|&position| &map.cell_tags[position]);
        let mut outside = cells.filter(|placed| !geometry.is_in_playfield(placed.cell));
        let Some(first) = outside.next() else { continue };
        let more = match outside.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let message = format!(
            "tag {} is on cell {}{more}, outside the playfield",
            tag.name.quoted(),
            first.cell
        );
        lint.report(finding(
            rules::OUTSIDE_PLAYFIELD,
            first.entry.key.span,
            message,
            "nothing can enter such a cell",
        ));
    }
}

/// Start positions are taken from waypoint 0 upwards, and a game needs two.
fn missing_start(lint: &mut Lint) {
    let map = lint.map;
    let Some(section) = map.ini.section("Map").filter(|_| map.houses.mode == Mode::Multiplayer)
    else {
        return;
    };
    if let Some(number) = (0..2).find(|&number| map.waypoint(number).is_none()) {
        let span = map.ini.section("Waypoints").unwrap_or(section).name.span;
        let message = format!("this multiplayer map does not place waypoint {number}");
        let found = finding(
            rules::MISSING_START_WAYPOINT,
            span,
            message,
            "a player starts at a random place",
        );
        lint.report(found.help("place a waypoint from 0 to 7 for each player, or give `[Basic]` a `Player=` if this is a mission"));
    }
}
