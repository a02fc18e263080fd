//! Spawns that are missing, point nowhere, or lie where no round can begin.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Findings, quote};

use crate::analysis::ownership::{Ownership, Series, Spawn};
use crate::analysis::shape::Shape;
use crate::analysis::wall::segments;
use crate::rules;
use crate::syntax::{Element, Map, too_complex};
use crate::vocabulary::Kind;

/// Each is compared with every zone, and with every other when a round starts.
const MOST_SPAWNS: usize = 1024;

pub(super) fn check(map: &Map, ownership: &Ownership, findings: &mut Findings) {
    if let Some(spawn) = ownership.spawns.get(MOST_SPAWNS) {
        return findings
            .push(too_complex(spawn.element.span, &format!("more than {MOST_SPAWNS} spawns")));
    }
    if !map.skipped.elements {
        everyone_can_start(map, ownership, findings);
    }
    let deciders: Vec<_> = map.items().filter_map(Decider::of).collect();
    let bounds = wall_bounds(map).filter(|_| !map.is_fragment);
    for spawn in ownership.spawns.iter().filter(|spawn| !spawn.element.is_faulty) {
        let element = spawn.element;
        findings.extend(direction(element));
        let is_within = |[low, high]: [[f32; 2]; 2]| {
            (0..2).all(|axis| (low[axis]..=high[axis]).contains(&element.position()[axis]))
        };
        if !bounds.is_none_or(is_within) {
            let finding = Diagnostic::new(
                rules::SPAWN_OUTSIDE,
                element.span,
                "this spawn is beyond every wall",
            );
            findings.push(finding.label("the cycle starts off the arena"));
        }
        if let Some(zone) = deciders.iter().find(|zone| zone.decides_for(spawn)) {
            let message =
                format!("this spawn is inside a {} zone", if zone.kills { "death" } else { "win" });
            let finding =
                Diagnostic::new(rules::SPAWN_IN_ZONE, element.span, message).label(if zone.kills {
                    "the cycle dies at once"
                } else {
                    "the round is won at once"
                });
            findings.push(finding.related(zone.shape.element.span, "the zone is here"));
        }
    }
}

fn everyone_can_start(map: &Map, ownership: &Ownership, findings: &mut Findings) {
    let starts: Vec<_> =
        ownership.spawns.iter().filter(|it| it.element.text("use") != "respawn").collect();
    if let Some(field) = map.field().filter(|_| starts.is_empty()) {
        let finding = Diagnostic::new(
            rules::NO_START_SPAWN,
            field.span,
            "this map has no spawn at which to start",
        );
        return findings.push(
            finding
                .label(rules::REFUSED)
                .help("add one such as `<Spawn x=\"50\" y=\"50\" angle=\"0\"/>`"),
        );
    }
    if starts.iter().any(|spawn| spawn.owners == [None, None]) {
        return;
    }
    let team_of = |spawn: &&Spawn<'_>| {
        let [team, player] = spawn.owners;
        ownership.row(Series::Team, team.or_else(|| ownership.team_of.get(player?).copied())?)
    };
    let mut settled: FxHashSet<_> = starts.iter().filter_map(team_of).collect();
    // A link that lost a conflict is reported as that.
    settled.extend(
        ownership
            .links
            .iter()
            .filter(|it| ownership.team_of[it.player] != it.team)
            .filter_map(|it| ownership.row(Series::Team, it.team)),
    );
    for team in ownership.definitions.iter().filter(|it| it.series == Series::Team).map(|it| it.id)
    {
        if ownership.row(Series::Team, team.value).is_some_and(|row| settled.insert(row)) {
            let message =
                format!("the team id {} has no spawn at which to start", quote(team.value));
            let finding = Diagnostic::new(rules::TEAM_WITHOUT_SPAWN, team.span, message);
            findings.push(
                finding
                    .label("the team that claims it cannot be placed")
                    .help("give it a spawn, or add one with no id"),
            );
        }
    }
}

fn direction(spawn: &Element) -> Option<Diagnostic> {
    let finding = |span, message| Diagnostic::new(rules::SPAWN_DIRECTION, span, message);
    if let Some(unused) = spawn.given("angle").and(spawn.given("xdir").or(spawn.given("ydir"))) {
        return Some(
            finding(unused.whole, "this spawn has two directions").label("the game uses `angle`"),
        );
    }
    spawn.direction().is_none_or(|direction| direction == [0.0; 2]).then(|| {
        finding(spawn.span, "this spawn has no direction")
            .label("its wingmen all start on one spot")
            .help("add `angle=\"90\"`, or `xdir` and `ydir`")
    })
}

/// The lowest and highest corners of all walls.
fn wall_bounds(map: &Map) -> Option<[[f32; 2]; 2]> {
    if map.walls().flat_map(Element::descendants).any(|it| it.is_faulty) {
        return None;
    }
    let corners = map.walls().flat_map(segments).flatten().map(|corner| [corner; 2]);
    corners.reduce(|[low, high], [next, _]| {
        [[0, 1].map(|it| low[it].min(next[it])), [0, 1].map(|it| high[it].max(next[it]))]
    })
}

/// A zone that kills a cycle, or lets it win, merely for being inside.
struct Decider<'a> {
    shape: Shape<'a>,
    kills: bool,
    owners: [FxHashSet<&'a str>; 2],
}

impl<'a> Decider<'a> {
    fn of(zone: &'a Element) -> Option<Self> {
        let shape = Shape::of(zone).filter(|_| zone.descendants().all(|it| !it.is_faulty))?;
        let decides = |effect: &&str| matches!(*effect, "death" | "win");
        let (effect, owners) = if zone.kind == Kind::Zone {
            let users = zone
                .all(Kind::Inside)
                .flat_map(|event| &event.children)
                .flat_map(|group| &group.children);
            let targets = users
                .filter(|user| user.text("user") == "all")
                .flat_map(|user| user.all(Kind::Target));
            let effects =
                targets.filter(|it| it.text("target") == "self").flat_map(|it| &it.children);
            (effects.map(|effect| effect.text("effect")).find(decides)?, Default::default())
        } else {
            let ids = |series: Series| {
                series.listed_by(zone).into_iter().flatten().map(|id| id.value).collect()
            };
            (Some(zone.text("effect")).filter(decides)?, Series::BOTH.map(ids))
        };
        (zone.number("delay") <= 0.0).then_some(Self { shape, kills: effect == "death", owners })
    }

    /// Owners are immune to a death zone, and only they can take a win zone.
    fn decides_for(&self, spawn: &Spawn) -> bool {
        let is_owned = self.owners.iter().any(|ids| !ids.is_empty());
        let is_owner = self
            .owners
            .iter()
            .zip(spawn.owners)
            .any(|(ids, id)| id.is_some_and(|id| ids.contains(id)));
        (!is_owned || is_owner != self.kills) && self.shape.starts_around(spawn.element.position())
    }
}
