//! Who is inside a zone, and what that sets off.

use trigc_ir::{Builder, FunctionId, GlobalId, TriggerId, Type, Value, values};

use super::effects::Cause;
use super::{Item, Lowering, NOBODY, data, evaluate};
use crate::analysis::ownership::Series;
use crate::analysis::shape::{Curve, Outline, Shape};
use crate::syntax::Element;
use crate::vocabulary::Kind;

/// What influences have put in place of a zone's own position, scale and rotation.
pub(super) struct Overrides {
    zone: TriggerId,
    is_moved: GlobalId,
    centre: [GlobalId; 2],
    is_scaled: GlobalId,
    scale: GlobalId,
    /// A function that gives the angle now, or null.
    rotation: GlobalId,
    /// The angle at time 0 and the speed, as a monitor last set them.
    spin: [GlobalId; 2],
}

impl Overrides {
    pub(super) fn new(lowering: &Lowering, item: &Item) -> Self {
        let number = |name| lowering.round_state(item, name, 0.0);
        let no_function = lowering.m.function_type(&[], Some(Type::Float)).zero();
        Self {
            zone: item.id,
            is_moved: lowering.round_state(item, "is_moved", false),
            centre: ["x", "y"].map(number),
            is_scaled: lowering.round_state(item, "is_scaled", false),
            scale: number("scale"),
            rotation: lowering.round_state(item, "rotation", no_function),
            spin: ["angle", "speed"].map(number),
        }
    }
}

impl Lowering<'_> {
    /// A zone's step in each tick.
    pub(super) fn zone(&self, item: &Item) -> Option<FunctionId> {
        let shape = Shape::of(item.element)?;
        data::zone(self.m, item.id, item.element, &shape);
        Some(self.m.function(format!("zone.{}", item.key), &[], None, |b| {
            b.belongs_to(item.id);
            b.at(item.element.span);
            match item.element.kind {
                Kind::Zone => self.events(b, item, self.inside(b, item, &shape)),
                _ => self.version_1(b, item, &shape),
            }
        }))
    }

    /// The live cycles that are inside now.
    fn inside(&self, b: &Builder, item: &Item, shape: &Shape) -> Value {
        let time = self.get(b, "time");
        let at_present = |curve| evaluate(b, curve, time);
        let [mut x, mut y] = shape.centre.each_ref().map(at_present);
        let (mut scale, mut angle) = (at_present(&shape.scale), at_present(&shape.rotation));
        if let Some(set) =
            self.influenced.get(item.element.text("name")).filter(|it| it.zone == item.id)
        {
            let either = |flag, global, own| b.choose(b.get(flag), || b.get(global), || own);
            [x, y] =
                [either(set.is_moved, set.centre[0], x), either(set.is_moved, set.centre[1], y)];
            scale = either(set.is_scaled, set.scale, scale);
            angle = b.choose(b.get(set.rotation), || b.call_at(b.get(set.rotation), &[]), || angle);
        }
        let (positions, alive) = (self.get(b, "positions"), self.get(b, "alive"));
        match &shape.outline {
            Outline::Circle { radius } => {
                let radius = b.mul(at_present(radius), b.max(scale, 0));
                b.host("in_circle", &[positions, alive, x, y, radius])
            }
            Outline::Polygon { .. } => {
                b.host("in_polygon", values![positions, alive, item.id, time, x, y, scale, angle])
            }
        }
    }

    /// The players who have claimed the ids on a version 1 zone.
    pub(super) fn zone_owners(&self, b: &Builder, zone: &Element) -> Value {
        let [teams, players] = self.owners_by_series(b, zone);
        b.or(teams, players)
    }

    fn owners_by_series(&self, b: &Builder, zone: &Element) -> [Value; 2] {
        Series::BOTH.map(|it| self.claimants(b, it, &it.listed_by(zone).unwrap_or_default()))
    }

    fn version_1(&self, b: &Builder, item: &Item, shape: &Shape) {
        let zone = item.element;
        if zone.number("delay") > 0.0 {
            b.when(b.lt(self.get(b, "time"), zone.number("delay")), || b.ret_nothing());
        }
        if let Outline::Circle { radius } = &shape.outline
            && radius.term(1) < 0.0
        {
            self.vanish_when_shrunk(b, item, radius);
        }
        let inside = self.inside(b, item, shape);
        if item.is_fortress() {
            b.statement(zone.span);
            self.prelude.call(b, "besiege", values![item.id, inside]);
            return;
        }
        b.unless(inside, || b.ret_nothing());
        let owners = self.zone_owners(b, zone);
        b.tell(item.id, "has {} inside, and is owned by {}", &[inside, owners]);
        self.effect(b, zone, &[("who", inside), ("owners", owners), ("id", item.id.into())]);
    }

    fn vanish_when_shrunk(&self, b: &Builder, item: &Item, radius: &Curve) {
        let is_gone = self.round_state(item, "is_gone", false);
        b.when(b.le(evaluate(b, radius, self.get(b, "time")), 0), || {
            b.unless(b.get(is_gone), || {
                b.set(is_gone, true);
                match item.is_fortress() {
                    true => self.prelude.call(b, "vanish", values![item.id]),
                    false => b.host("zone_vanished", values![item.id]),
                };
            });
            b.ret_nothing();
        });
    }

    /// A player is in neither set until first seen, so that spawning inside is not entering.
    fn events(&self, b: &Builder, item: &Item, inside: Value) {
        let [known_inside, known_outside] =
            ["inside", "outside"].map(|it| self.round_state(item, it, NOBODY));
        let (was_inside, was_outside) = (b.get(known_inside), b.get(known_outside));
        let alive = self.get(b, "alive");
        let outside = b.without(alive, inside);
        // Death does not change what the zone knows.
        b.set(known_inside, b.or(b.without(was_inside, alive), inside));
        b.set(known_outside, b.or(b.without(was_outside, alive), outside));

        let events = [
            (Kind::Enter, b.and(inside, was_outside), "sees {} enter"),
            (Kind::Inside, inside, "has {} inside"),
            (Kind::Leave, b.and(outside, was_inside), "sees {} leave"),
            (Kind::Outside, outside, "has {} outside"),
        ];
        let handled = || events.iter().filter(|(kind, ..)| item.element.child(*kind).is_some());
        let concerned = handled().fold(NOBODY, |all, (_, players, _)| b.or(all, *players));
        b.unless(concerned, || b.ret_nothing());
        let zone_owners = self.owners_by_series(b, item.element);
        self.prelude.for_each(b, "undisturbed", &[concerned], |[player, one], _| {
            let cause = Cause { item, player, one, zone_owners, monitor: None, contribution: None };
            for &(kind, players, sentence) in handled() {
                b.when(b.and(players, one), || {
                    b.tell(item.id, sentence, &[one]);
                    for group in item.element.all(kind).flat_map(|event| &event.children) {
                        self.effect_group(b, group, &cause);
                    }
                });
            }
        });
    }

    /// Applies a `ZoneInfluence`, which the value of `monitor` drives, or else the time.
    pub(super) fn influence_zone(
        &self,
        b: &Builder,
        influence: &Element,
        item: &Item,
        monitor: Option<Value>,
    ) {
        let Some(set) = self.influenced.get(influence.text("name")) else { return };
        b.statement(influence.span);
        for change in &influence.children {
            let (action, values) = match change.kind {
                Kind::Point => {
                    b.set(set.is_moved, true);
                    set.centre
                        .iter()
                        .zip(change.position())
                        .for_each(|(&global, part)| b.set(global, part));
                    ("zone_position", change.position().map(Value::from).into())
                }
                Kind::Scale => {
                    b.set(set.is_scaled, true);
                    b.set(set.scale, b.mul(self.get(b, "size"), change.number("scale")));
                    ("zone_scale", vec![b.get(set.scale)])
                }
                Kind::Rotation => {
                    ("zone_rotation", self.rotate(b, change, item, set, monitor).into())
                }
                _ => ("zone_color", change.colour().map(Value::from).into()),
            };
            b.host(action, &[vec![set.zone.into()], values].concat());
        }
    }

    /// Gives the new angle and speed.
    fn rotate(
        &self,
        b: &Builder,
        change: &Element,
        item: &Item,
        set: &Overrides,
        monitor: Option<Value>,
    ) -> [Value; 2] {
        let in_time = Curve::driven_by_time(change);
        let name = format!("{}.rotation{}", item.key, item.serial());
        let angle = self.m.function(name, &[], Some(Type::Float), |b| {
            b.belongs_to(item.id);
            let (time, [start, speed]) = (self.get(b, "time"), set.spin);
            b.ret(match monitor {
                Some(_) => b.add(b.get(start), b.mul(b.get(speed), time)),
                None => evaluate(b, &in_time, time),
            });
        });
        b.set(set.rotation, self.m.address(angle));
        let speed = match monitor {
            Some(value) => {
                let formula = change.formula();
                b.set(set.spin[0], evaluate(b, &Curve(formula.p), value));
                b.set(set.spin[1], evaluate(b, &Curve(formula.q), value));
                b.get(set.spin[1])
            }
            None => evaluate(b, &in_time.slope(), self.get(b, "time")),
        };
        [b.call(angle, &[]), speed]
    }
}
