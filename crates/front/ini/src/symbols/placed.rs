//! Tags, teams, waypoints and variables: their definitions, and every use outside a trigger.

use rustc_hash::FxHashSet;
use trigc_diagnostics::suggest::{Typo, typo};
use trigc_diagnostics::{Cause, Severity, Span};
use trigc_ir::{Effect, TriggerId, Wording};

use super::{Space, Use, Writer, did_you_mean, wording};
use crate::analysis::{Body, Folded, Link, TagId, TeamId, Variable};
use crate::lint::if_used;
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::Quirk;

const HOLDS: Use = Space::Tag.used("holds", Effect::Use);
const BUILDS: Use = Space::Team.used("builds", Effect::Use);

pub(super) fn declare(writer: &mut Writer) {
    definitions(writer);
    holders(writer);
    teams(writer);
}

fn definitions(writer: &mut Writer) {
    let map = writer.map;
    for tag in map.tags.values() {
        writer.define_titled(Space::Tag, tag.entry.key, tag.name);
    }
    let teams = map.teams.list.values().iter().map(|team| (Space::Team, &team.body));
    let scripts = map.teams.scripts.iter().map(|script| (Space::Script, script));
    for (space, body) in
        teams.chain(scripts).chain(map.teams.forces.iter().map(|force| (Space::TaskForce, force)))
    {
        writer.define_titled(space, body.id, body.title()).span = Some(body.span());
    }
    for (space, list) in [
        (Space::Team, "TeamTypes"),
        (Space::Script, "ScriptTypes"),
        (Space::TaskForce, "TaskForces"),
    ] {
        for id in map
            .ini
            .entries(list)
            .iter()
            .map(|entry| entry.value)
            .filter(|id| map.ini.section(id.text).is_some())
        {
            writer.refer(space.used("lists", Effect::Use), id.text, id.span, None, None);
        }
    }
    for waypoint in &map.waypoints {
        writer.define(Space::Waypoint, waypoint.entry.key.text, Some(waypoint.entry.key.span));
    }
    for local in &map.locals {
        let title = writer.symbols.name(local.name.text);
        writer.define(Space::Local, local.index.to_string(), Some(local.entry.key.span)).title =
            Some(title);
    }
}

fn holders(writer: &mut Writer) {
    let map = writer.map;
    // A tag is painted over many cells at a time, so a missing one is reported at its first.
    let mut seen = FxHashSet::default();
    for placed in map
        .cell_tags
        .iter()
        .filter(|placed| !placed.tag.is_dangling() || seen.insert(Folded(placed.entry.value.text)))
    {
        writer.tag(HOLDS, placed.entry.value, placed.tag, None, Severity::Warning, || {
            format!("cell {}", placed.cell)
        });
    }
    let lacks_a_tag = map
        .triggers
        .ids()
        .any(|id| map.reach.triggers[id].tag.is_none() && writer.facts.matters(id));
    for (object, field) in map.objects.iter().filter_map(|object| Some((object, object.tag_field?)))
    {
        let context =
            || format!("{} {} at {}", object.kind.noun(), object.type_name.quoted(), object.cell);
        // Editors leave the id of a deleted tag on its objects.
        let is_leftover = object.tag == Link::Undefined
            && field.text.len() == 8
            && field.starts_with_number()
            && !lacks_a_tag;
        writer.tag(HOLDS, field, object.tag, None, if_used(!is_leftover), context);
    }
}

fn teams(writer: &mut Writer) {
    let map = writer.map;
    let reinforcing = map.actions().filter(|(_, action)| action.has(Quirk::OwnWaypoint));
    let arriving: FxHashSet<_> =
        reinforcing.filter_map(|(_, action)| action.first()?.team()).collect();
    for (id, team) in map.teams.own() {
        let context = || format!("team {}", team.body.title().quoted());
        let severity = if_used(writer.facts.is_used(id));
        if let Some(tag) = team.tag {
            writer.tag(HOLDS, tag, map.tag_names.by_id_or_title(tag), None, severity, context);
        }
        // Only a reinforcement arrives at the team's own waypoint; editors fill it in for all.
        if let Some(field) = team.body.get("Waypoint") {
            writer.waypoint(
                map.lettered_waypoint(field),
                field.span,
                None,
                if_used(arriving.contains(&id)),
                context,
            );
        }
        let script = (Space::Script, "Script", map.teams.script_of(team), &map.teams.scripts);
        for (space, key, link, bodies) in
            [script, (Space::TaskForce, "TaskForce", map.teams.force_of(team), &map.teams.forces)]
        {
            if let Some(field) = team.body.get(key).filter(|_| link != Link::Nothing) {
                team_part(
                    writer,
                    space,
                    field,
                    link.target().map(|index| bodies[index]),
                    severity,
                    context,
                );
            }
        }
    }
    for trigger in map.teams.ai_triggers.iter().filter(|trigger| trigger.is_sound()) {
        for field in trigger.teams() {
            writer.team(BUILDS, field, map.teams.names.by_id_or_title(field), None, || {
                format!("AI trigger {}", trigger.title().quoted())
            });
        }
    }
}

fn team_part(
    writer: &mut Writer,
    space: Space,
    field: Field,
    found: Option<Body>,
    severity: Severity,
    context: impl Fn() -> String,
) {
    let teams = &writer.map.teams;
    let (message, label, bodies) = match space {
        Space::Script => (
            "{context} follows script {name}, which is not defined",
            "its units get no orders",
            &teams.scripts,
        ),
        _ => (
            "{context} is made of task force {name}, which is not defined",
            "no units arrive",
            &teams.forces,
        ),
    };
    let fault = found.is_none().then(|| {
        let wording = wording(rules::INCOMPLETE_TEAM, message, label).severity(severity);
        (writer.unless_in_ai_files(wording, field, bodies.iter().copied()), context())
    });
    writer.refer(
        space.used("uses", Effect::Use),
        found.map_or(field, |body| body.id).text,
        field.span,
        None,
        fault,
    );
}

impl Writer<'_, '_> {
    pub(super) fn tag(
        &mut self,
        how: Use,
        field: Field,
        link: Link<TagId>,
        from: Option<TriggerId>,
        severity: Severity,
        context: impl Fn() -> String,
    ) {
        let label = if from.is_some() {
            "the action does nothing"
        } else {
            "nothing that happens here sets off a trigger"
        };
        let wording = || {
            wording(rules::UNDEFINED_TAG, "{context} names tag {name}, which is not defined", label)
                .severity(severity)
                .caused_by(Cause::Repetition)
        };
        match link {
            Link::To(tag) => {
                self.refer(how, self.map.tags[tag].entry.key.text, field.span, from, None)
            }
            Link::Undefined => {
                self.refer(how, field.text, field.span, from, Some((wording(), context())))
            }
            Link::Mistyped(meant) => {
                let meant = &self.map.tags[meant];
                let wording = wording().help(did_you_mean(meant.entry.key, meant.name));
                self.refer(how, field.text, field.span, from, Some((wording, context())))
            }
            Link::Nothing | Link::Position(_) => {}
        }
    }

    pub(super) fn team(
        &mut self,
        how: Use,
        field: Field,
        link: Link<TeamId>,
        from: Option<TriggerId>,
        context: impl Fn() -> String,
    ) {
        match link {
            Link::To(team) => {
                self.refer(how, self.map.teams.list[team].body.id.text, field.span, from, None)
            }
            Link::Undefined | Link::Mistyped(_) => {
                let wording = wording(
                    rules::UNDEFINED_TEAM_TYPE,
                    "{context} names a team that is not defined",
                    "there is no team to act on",
                );
                let teams = self.map.teams.list.values().iter().map(|team| team.body);
                let wording = self.unless_in_ai_files(wording, field, teams);
                self.refer(how, field.text, field.span, from, Some((wording, context())));
            }
            Link::Nothing | Link::Position(_) => {}
        }
    }

    pub(super) fn waypoint(
        &mut self,
        number: i32,
        span: Span,
        from: Option<TriggerId>,
        severity: Severity,
        context: impl Fn() -> String,
    ) {
        if !self.map.has_room_for_waypoint(number) {
            return;
        }
        let fault = self.map.waypoint(number).is_none().then(|| {
            let wording = wording(
                rules::UNPLACED_WAYPOINT,
                "{context}, which is not placed",
                "the effect lands off the map",
            );
            (
                wording
                    .severity(severity)
                    .caused_by(Cause::Repetition)
                    .help("place the waypoint, or name one that is placed"),
                format!("{} uses waypoint {number}", context()),
            )
        });
        self.refer(
            Space::Waypoint.used("goes to", Effect::Use),
            number.to_string(),
            span,
            from,
            fault,
        );
    }

    pub(super) fn variable(
        &mut self,
        variable: Variable,
        effect: Effect,
        span: Span,
        from: Option<TriggerId>,
    ) {
        let space = if variable.is_global { Space::Global } else { Space::Local };
        let verb = if effect == Effect::Write { "writes" } else { "tests" };
        self.refer(space.used(verb, effect), variable.index.to_string(), span, from, None);
    }

    /// Teams, scripts and task forces may come from the AI files, which we may not have seen.
    /// Their ids end in `-G`, so one that does not, and garbles one of the map's own, is a typo.
    fn unless_in_ai_files<'b>(
        &mut self,
        wording: Wording,
        typed: Field,
        bodies: impl Iterator<Item = Body<'b>>,
    ) -> Wording {
        let mut near = Vec::new();
        if !typed.text.to_ascii_uppercase().ends_with(b"-G") && self.comparisons_left > 0 {
            self.comparisons_left -= 1;
            // Ids that are numbered in a row all differ by a replaced digit.
            let is_near = |body: &Body| {
                typo(typed.text, body.id.text).is_some_and(|typo| typo != Typo::Replaced)
            };
            near.extend(bodies.filter(is_near).take(2));
        }
        match near[..] {
            [meant] => wording.help(did_you_mean(meant.id, meant.title())),
            [] if self.map.library.ai.is_empty() => wording
                .severity(Severity::Note)
                .help("it may be in the game's AI file; give that file to trigc to be sure"),
            _ => wording,
        }
    }
}
