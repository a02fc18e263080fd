//! What each zone and monitor waits for, and what it then does.

use rustc_hash::FxHashMap;
use trigc_diagnostics::bytes_of;
use trigc_ir::level::{Behaviour, Clause, Effect, Need, Next, Step, Use, Value};
use trigc_ir::{IdVec, StepId, TriggerId};

use super::Triggers;
use super::items::Items;
use super::values::{self, compound, element_use, phrase, polynomial, with_attributes, word};
use crate::analysis::monitor::settled;
use crate::analysis::ownership::Series;
use crate::analysis::shape::{Curve, Shape};
use crate::syntax::Element;
use crate::vocabulary::{Among, EFFECTS, Kind, STOCK_EFFECTS, Selector, TERMS};

/// The attributes of a version 1 zone that its other words already give.
const WORDED: &str = "effect name teamId playerId delay x y radius growth scale rotation";
/// Each filter and target repeats its owners, so a longer list is given once, as a trait.
const MOST_REPEATED_OWNERS: usize = 16;

pub(super) struct Behaviours<'a> {
    items: &'a Items<'a>,
    /// The first of each name.
    zones: FxHashMap<&'a str, TriggerId>,
    monitors: FxHashMap<&'a str, (TriggerId, &'a Element)>,
}

/// The steps of one zone or monitor, as they are written.
struct Body<'a> {
    map: &'a Behaviours<'a>,
    steps: IdVec<StepId, Step>,
    traits: Vec<Use>,
    depth: u8,
    is_monitor: bool,
    /// By [`Series`], the owners of a group that lists none.
    zone_owners: [Value; 2],
}

impl<'a> Behaviours<'a> {
    pub(super) fn new(items: &'a Items<'a>, triggers: &Triggers<'a>) -> Self {
        let (mut zones, mut monitors) = (FxHashMap::default(), FxHashMap::default());
        for &(id, element) in triggers.iter().rev() {
            match (element.kind, element.text("name")) {
                (Kind::Monitor, name) => _ = monitors.insert(name, (id, element)),
                (_, "") => {}
                (_, name) => _ = zones.insert(name, id),
            }
        }
        Self { items, zones, monitors }
    }

    pub(super) fn of(&self, element: &Element) -> Behaviour {
        let owners = Series::BOTH
            .map(|it| self.items.owners(it, &it.listed_by(element).unwrap_or_default()));
        let all = Some(owners.concat()).filter(|all| !all.is_empty()).map(Value::List);
        let mut body = Body {
            map: self,
            steps: IdVec::default(),
            traits: Vec::from_iter(all.clone().map(|all| phrase("owned", element.span).with(all))),
            depth: 0,
            is_monitor: element.kind == Kind::Monitor,
            zone_owners: owners.map(|owners| short_list(&owners)),
        };
        let when = match (element.kind, Shape::of(element)) {
            (Kind::Monitor, _) => {
                body.monitor(element);
                Vec::new()
            }
            (Kind::Zone, Some(shape)) => body.zone(element, &shape),
            (_, Some(shape)) => vec![body.version_1(element, &shape, all.unwrap_or(Value::Absent))],
            (_, None) => Vec::new(),
        };
        Behaviour {
            when,
            steps: body.steps,
            traits: body.traits,
            repeats: true,
            ..Behaviour::default()
        }
    }
}

fn zone_event(says: Use, shape: &Shape, needs_room: bool) -> Clause {
    let is_impossible = needs_room && shape.is_always_empty() && !shape.element.is_faulty;
    let needs = if is_impossible { Need::Never } else { Need::Nothing };
    Clause { says: says.with(values::shape(shape)), needs }
}

/// In an order that does not depend on the map's.
fn fork_attributes(zone: &Element) -> Vec<Use> {
    let delay = Some(zone).filter(|_| zone.number("delay") > 0.0);
    let mut facts = Vec::from_iter(delay.map(|it| with_attributes(&TERMS["delay"], it, [])));
    let is_fork = !STOCK_EFFECTS.contains(&zone.text("effect"));
    let matters = |it: &&Element| it.kind != Kind::Color && (is_fork || it.kind == Kind::Move);
    for element in zone.descendants().filter(matters) {
        let names = element.kind.rules().attributes.iter().map(|it| it.name);
        let is_new = |name: &&str| WORDED.split(' ').all(|it| it != *name);
        facts.extend(names.filter(is_new).filter(|it| !element.has_default(it)).map(|name| {
            phrase("attribute", element.span_of(name))
                .with(word(element.kind.name()))
                .with(word(name))
                .with(Value::Text(bytes_of(element.text(name)).into()))
        }));
    }
    facts
}

fn short_list(owners: &[Value]) -> Value {
    match owners.len() {
        0 => word("an empty list of owners"),
        1..=MOST_REPEATED_OWNERS => Value::List(owners.to_vec()),
        _ => word("those listed above"),
    }
}

/// Whether a `count` lets its element run at all.
fn may_run(element: &Element) -> bool {
    element.int("count") == -1 || element.int("count") > 0
}

impl Body<'_> {
    fn push(&mut self, step: Step) -> StepId {
        self.steps.push(Step { depth: self.depth, ..step })
    }

    /// Writes `inside` under a heading, which a run may pass over, and must unless it `may_enter`.
    fn block(&mut self, heading: Use, may_enter: bool, inside: impl FnOnce(&mut Self)) {
        let heading = self.push(Step::new(heading));
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        let end = StepId(self.steps.len() as u32);
        self.steps[heading].next = if may_enter { Next::Branch(end) } else { Next::Jump(end) };
    }

    /// Gives the event.
    fn version_1(&mut self, zone: &Element, shape: &Shape, owners: Value) -> Clause {
        let says = |name| phrase(name, zone.span);
        self.traits.extend(fork_attributes(zone));
        self.push(match zone.text("effect") {
            "death" => Step::new(says("inside_death").with(owners)),
            "win" => Step::new(says("inside_win").with(owners)),
            "fortress" => Step::new(says("last_fortress")),
            // A fork's flags, balls and targets can win a round too.
            effect => Step {
                effects: vec![Effect::Anything],
                ..Step::new(says("fork_effect").with(word(effect)))
            },
        });
        match zone.text("effect") {
            // One that shrinks away, with nobody inside, also leaves another standing alone.
            "fortress" => zone_event(says("conquered"), shape, false),
            _ => zone_event(Use::new(&Kind::Inside.rules().term, zone.span), shape, true),
        }
    }

    /// Gives the events. They run in this order, whatever the map's is.
    fn zone(&mut self, zone: &Element, shape: &Shape) -> Vec<Clause> {
        let kinds = [Kind::Enter, Kind::Inside, Kind::Leave, Kind::Outside];
        let events: Vec<_> = kinds.into_iter().filter_map(|kind| zone.child(kind)).collect();
        let clause = |event: &&Element| {
            zone_event(
                Use::new(&event.kind.rules().term, event.span),
                shape,
                event.kind != Kind::Outside,
            )
        };
        let clauses: Vec<_> = events.iter().map(clause).collect();
        for (event, clause) in events.iter().zip(&clauses) {
            let groups = |body: &mut Self| {
                zone.all(event.kind)
                    .flat_map(|it| &it.children)
                    .for_each(|group| body.group(group));
            };
            if events.len() == 1 {
                groups(self);
            } else {
                let condition = element_use(event, [compound(phrase("the_zone", event.span))]);
                let heading = phrase("case", event.span).with(compound(condition));
                self.block(heading, clause.needs != Need::Never, groups);
            }
        }
        clauses
    }

    fn monitor(&mut self, monitor: &Element) {
        let name = monitor.text("name");
        // Monitors with one name are one, with the first's range.
        let (first, contributor) = (self.map.monitors[name].1, self.map.items.contributors[name]);
        self.traits.push(element_use(monitor, []));
        for rule in &monitor.children {
            let can_hold = rule.is_faulty
                || first.is_faulty
                || settled(rule, first).is_none_or(|it| it.always_holds);
            let heading = phrase("case", rule.span).with(compound(element_use(rule, [])));
            self.block(heading, can_hold, |body| {
                if rule.child(Kind::EffectGroup).is_some() {
                    // The rule's own influences, which follow, need no contributor, but have no effects.
                    let next = Next::Await(Box::new(Need::Exists(contributor)));
                    body.push(Step { next, ..Step::new(phrase("each_contributor", rule.span)) });
                    body.depth += 1;
                    rule.all(Kind::EffectGroup).for_each(|group| body.group(group));
                    body.depth -= 1;
                }
                body.influences(rule);
            });
        }
    }

    fn group(&mut self, group: &Element) {
        let owners = Series::BOTH.map(|series| {
            let Some(ids) = series.listed_by(group) else {
                return self.zone_owners[series as usize].clone();
            };
            let owners = self.map.items.owners(series, &ids);
            let list = short_list(&owners);
            if owners.len() > MOST_REPEATED_OWNERS {
                self.traits.push(phrase("owned", group.span).with(Value::List(owners)));
            }
            list
        });
        for user in &group.children {
            let inside = |body: &mut Self| {
                user.all(Kind::Target).for_each(|target| body.target(target, &owners));
                body.influences(user);
            };
            let (name, series) = match user.text("user") {
                name @ ("owner" | "allButOwner") => (name, Series::Player),
                name @ ("ownerTeam" | "allButTeamOwner") => (name, Series::Team),
                _ => ("all", Series::Team),
            };
            let mut filter = phrase(name, user.span);
            if name != "all" {
                filter = filter.with(owners[series as usize].clone());
            }
            let mut says = element_use(user, [compound(filter)]);
            if !self.is_monitor {
                // Only a contribution to a monitor has a sign or a mark.
                says.arguments[1..].iter_mut().for_each(|it| it.span = None);
            }
            match name == "all" && says.arguments[1..].iter().all(|it| it.span.is_none()) {
                true => inside(self),
                false => self.block(says, true, inside),
            }
        }
    }

    fn target(&mut self, target: &Element, [teams, players]: &[Value; 2]) {
        let Some(selector) = Selector::named(target.text("target")) else { return };
        let says = Use::new(&selector.term, target.span_of("target"));
        let who = compound(match selector.among {
            Among::Owners => says.with(players.clone()),
            Among::OwningTeams => says.with(teams.clone()),
            _ => says,
        });
        if target.has_default("count") && target.children.len() == 1 {
            return self.effect(&target.children[0], who);
        }
        self.block(element_use(target, [who]), may_run(target), |body| {
            for effect in &target.children {
                body.effect(effect, compound(phrase("selected", effect.span)));
            }
        });
    }

    fn effect(&mut self, effect: &Element, who: Value) {
        let step = match EFFECTS.iter().find(|term| term.name == effect.text("effect")) {
            Some(term) => Step::new(with_attributes(term, effect, [who])),
            None => {
                Step { effects: vec![Effect::Anything], ..Step::new(Use::as_written(effect.whole)) }
            }
        };
        self.push(if may_run(effect) { step } else { Step { effects: Vec::new(), ..step } });
    }

    /// A monitor's value drives those under its rules, and the time those under a zone's events.
    fn influences(&mut self, parent: &Element) {
        let variable = if self.is_monitor { "v" } else { "t" };
        let lost = |it: &Element| {
            Step::new(
                phrase("lost_influence", it.span)
                    .with_at(Value::Invalid, it.name().map(|it| it.span)),
            )
        };
        for influence in parent.all(Kind::MonitorInfluence) {
            let name = influence.text("name");
            let Some(&(monitor, _)) = self.map.monitors.get(name) else {
                self.push(lost(influence));
                continue;
            };
            let (rate, effects) = match self.is_monitor {
                true => (Curve(influence.formula().q), Vec::new()),
                false => (
                    Curve::driven_by_time(influence).slope(),
                    vec![Effect::Create(self.map.items.contributors[name])],
                ),
            };
            let says =
                element_use(influence, [Value::Trigger(monitor), polynomial(&rate, variable)]);
            self.push(Step { effects, ..Step::new(says) });
        }
        for influence in parent.all(Kind::ZoneInfluence) {
            let Some(&zone) = self.map.zones.get(influence.text("name")) else {
                self.push(lost(influence));
                continue;
            };
            for change in &influence.children {
                let more = match change.kind {
                    Kind::Color => vec![Value::List(change.colour().map(Value::Float).into())],
                    Kind::Rotation => {
                        let formula = change.formula();
                        [formula.p, formula.q].map(|it| polynomial(&Curve(it), variable)).into()
                    }
                    _ => Vec::new(),
                };
                self.push(Step::new(element_use(
                    change,
                    [Value::Trigger(zone)].into_iter().chain(more),
                )));
            }
        }
    }
}
