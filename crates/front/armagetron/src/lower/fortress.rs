//! Fortress zones: who defends each, how it falls, and who then wins.

use trigc_ir::{Builder, FieldId, FunctionId, GlobalId, MapId, RecordId, Type, Value, values};

use super::lobby::only;
use super::{Item, Lowering, NOBODY, ensure_list};
use crate::analysis::shape::Shape;

pub(super) struct Fortresses {
    record: RecordId,
    all: GlobalId,
    by_zone: MapId,
    zone: FieldId,
    centre: [FieldId; 2],
    /// Nobody, once it has fallen or vanished.
    defenders: FieldId,
    /// The teams of every enemy who has been inside.
    attackers: FieldId,
    /// It falls at 1.
    conquest: FieldId,
    /// The square of the distance to the cycle that it went to, or -1 if the map gave it an owner.
    distance: FieldId,
    /// `fortress, inside`
    besiege: FunctionId,
    /// The last step of the zones in each tick, which lets the last team with a fortress win.
    pub check_survivor: FunctionId,
    /// Whether a fortress has fallen or vanished in this tick.
    has_changed: GlobalId,
}

impl Fortresses {
    pub(super) fn new(lowering: &Lowering) -> Self {
        let m = lowering.m;
        let record = m.record("fortress");
        let fortress = Type::Record(record);
        let fortresses = Self {
            record,
            all: m.global("fortresses", m.list_of(fortress)),
            by_zone: m.map("fortress_of", Type::Trigger, fortress),
            zone: m.field(record, "zone", Type::Trigger),
            centre: ["x", "y"].map(|name| m.field(record, name, Type::Float)),
            defenders: m.field(record, "defenders", Type::Players),
            attackers: m.field(record, "attackers", Type::Players),
            conquest: m.field(record, "conquest", Type::Float),
            distance: m.field(record, "distance", Type::Float),
            besiege: m.declare("besiege", &[fortress, Type::Players], None),
            check_survivor: m.declare("check_survivor", &[], None),
            has_changed: m.global("fortresses_changed", Type::Bool),
        };
        m.define(fortresses.besiege, |b| {
            fortresses.step(b, lowering, b.param(0).into(), b.param(1).into())
        });
        m.define(fortresses.check_survivor, |b| fortresses.let_survivor_win(b, lowering));
        fortresses
    }

    /// After a reload, a fortress that is as it was goes on as it was.
    pub(super) fn create(&self, b: &Builder, zones: &[&Item]) {
        ensure_list(b, self.all);
        self.for_each_new(b, |fortress| b.kill(fortress));
        b.list_truncate(b.get(self.all), 0);
        for item in zones.iter().filter(|item| item.is_fortress()) {
            b.unless(b.is_kept(item.id), || {
                let fortress = b.new_record(self.record);
                b.set_field(self.zone, fortress, item.id);
                let centre = Shape::of(item.element).map(|shape| shape.centre).unwrap_or_default();
                self.centre
                    .iter()
                    .zip(centre)
                    .for_each(|(&field, it)| b.set_field(field, fortress, it.term(0)));
                b.map_set(self.by_zone, item.id, fortress);
            });
            b.list_push(b.get(self.all), b.map_get(self.by_zone, item.id));
        }
    }

    /// Gives each fortress to its owners' team, or else to the nearest team that has room for it.
    pub(super) fn deal(&self, b: &Builder, lowering: &Lowering, zones: &[&Item]) {
        for item in zones.iter().filter(|item| item.is_fortress()) {
            b.unless(b.is_kept(item.id), || {
                let defenders =
                    b.call(lowering.lobby.teams_of, &[lowering.zone_owners(b, item.element)]);
                b.set_field(self.defenders, b.map_get(self.by_zone, item.id), defenders);
            });
        }
        self.for_each_new(b, |fortress| {
            b.set_field(self.attackers, fortress, NOBODY);
            b.set_field(self.conquest, fortress, 0);
            b.set_field(self.distance, fortress, -1);
        });
        self.for_each_new(b, |fortress| {
            b.unless(b.field(self.defenders, fortress), || self.offer(b, lowering, fortress));
        });
        self.for_each_new(b, |fortress| {
            let (zone, defenders) =
                (b.field(self.zone, fortress), b.field(self.defenders, fortress));
            let assign = || _ = b.host("fortress_assigned", &[zone, defenders]);
            b.if_else(defenders, assign, || _ = b.host("zone_vanished", &[zone]));
        });
    }

    /// Visits every fortress but those that a reload keeps.
    fn for_each_new(&self, b: &Builder, body: impl FnOnce(Value)) {
        b.for_each(b.get(self.all), |it, _| {
            b.unless(b.is_kept(b.field(self.zone, it)), || body(it))
        });
    }

    pub(super) fn besiege(&self, b: &Builder, item: &Item, inside: Value) {
        b.statement(item.element.span);
        b.call(self.besiege, &[b.map_get(self.by_zone, item.id), inside]);
    }

    pub(super) fn vanish(&self, b: &Builder, item: &Item) {
        let fortress = b.map_get(self.by_zone, item.id);
        b.when(b.field(self.defenders, fortress), || {
            b.set_field(self.defenders, fortress, NOBODY);
            b.host("zone_vanished", values![item.id]);
            b.set(self.has_changed, true);
        });
    }

    /// Offers a fortress to each team from the nearest on. One that is at the cap takes it only in
    /// place of a farther one. Sumo maps stack a fortress for each team on one spot, and need this.
    fn offer(&self, b: &Builder, lowering: &Lowering, fortress: Value) {
        let lobby = &lowering.lobby;
        let cap = b.float_to_int(lowering.setting(b, "FORTRESS_MAX_PER_TEAM", 0.0));
        let unasked = b.variable(b.get(lobby.alive));
        b.forever(|offers| {
            let player = self.nearest(b, lowering, fortress, unasked.into());
            b.jump_if(b.lt(player, 0), offers.done);
            let team = lobby.team(b, player);
            b.assign(unasked, b.without(unasked.into(), team));
            let [dx, dy] = [0, 1].map(|axis| {
                let part = b.list_get(b.get(lobby.positions), b.add(b.add(player, player), axis));
                b.sub(part, b.field(self.centre[axis], fortress))
            });
            let distance = b.add(b.mul(dx, dx), b.mul(dy, dy));
            b.set_field(self.distance, fortress, distance);
            b.when(b.gt(cap, 0), || {
                let (held, farthest) = (b.variable(0), b.variable(fortress));
                b.for_each(b.get(self.all), |other, each| {
                    b.jump_if(b.ne(b.field(self.defenders, other), team), each.next);
                    b.assign(held, b.add(held, 1));
                    let is_farther =
                        b.gt(b.field(self.distance, other), b.field(self.distance, farthest));
                    b.when(is_farther, || b.assign(farthest, other));
                });
                b.when(b.ge(held, cap), || {
                    b.jump_if(b.eq(farthest, fortress), offers.next);
                    b.set_field(self.defenders, farthest, NOBODY);
                });
            });
            b.set_field(self.defenders, fortress, team);
            b.jump(offers.done);
        });
    }

    fn step(&self, b: &Builder, lowering: &Lowering, fortress: Value, inside: Value) {
        let lobby = &lowering.lobby;
        let defenders = b.field(self.defenders, fortress);
        b.unless(defenders, || b.ret_nothing());
        let rate = b.variable(b.sub(0.0, lowering.setting(b, "FORTRESS_CONQUEST_DECAY_RATE", 0.1)));
        b.when(inside, || {
            let enemies = b.without(inside, defenders);
            let push = |players, name, usual| {
                b.mul(
                    b.int_to_float(b.call(lobby.count, &[players])),
                    lowering.setting(b, name, usual),
                )
            };
            b.assign(rate, b.add(rate, push(enemies, "FORTRESS_CONQUEST_RATE", 0.5)));
            b.assign(
                rate,
                b.sub(rate, push(b.and(inside, defenders), "FORTRESS_DEFEND_RATE", 0.25)),
            );
            let attackers =
                b.or(b.field(self.attackers, fortress), b.call(lobby.teams_of, &[enemies]));
            b.set_field(self.attackers, fortress, attackers);
        });
        let conquest =
            b.max(b.add(b.field(self.conquest, fortress), b.mul(rate, b.get(lowering.step))), 0);
        b.set_field(self.conquest, fortress, conquest);
        b.when(b.gt(conquest, 0), || {
            b.tell(b.field(self.zone, fortress), "is {} of the way to falling", &[conquest])
        });
        b.when(b.ge(conquest, 1), || self.fall(b, lowering, fortress, defenders));
    }

    fn fall(&self, b: &Builder, lowering: &Lowering, fortress: Value, defenders: Value) {
        let lobby = &lowering.lobby;
        let setting = |name| lowering.setting(b, name, 0.0);
        b.set_field(self.defenders, fortress, NOBODY);
        // As in the game, a team with nobody left alive gets no share.
        let attackers =
            b.call(lobby.teams_of, &[b.and(b.field(self.attackers, fortress), b.get(lobby.alive))]);
        b.host("fortress_conquered", &[b.field(self.zone, fortress), attackers]);

        let (leaders, seen) = (b.variable(NOBODY), b.variable(NOBODY));
        lobby.for_each(b, attackers, |player, one, _| {
            b.assign(leaders, b.or(leaders, b.without(one, seen.into())));
            b.assign(seen, b.or(seen, lobby.team(b, player)));
        });
        let score = b.float_to_int(setting("FORTRESS_CONQUERED_SCORE"));
        let share = b.div(score, b.call(lobby.count, values![leaders]));
        b.when(share, || {
            lobby.for_each(b, leaders.into(), |player, _, _| {
                _ = b.host("team_point", &[share, lobby.team(b, player)])
            });
        });
        b.when(b.ne(setting("FORTRESS_CONQUERED_WIN"), 0), || {
            lobby.win(b, attackers, Value::UNSET)
        });

        let by_ratio = b.mul(
            setting("FORTRESS_CONQUERED_KILL_RATIO"),
            b.int_to_float(b.call(lobby.count, &[defenders])),
        );
        let kills = b.float_to_int(b.max(by_ratio, setting("FORTRESS_CONQUERED_KILL_MIN")));
        b.for_range(0, kills, |_, each| {
            let victim = self.nearest(b, lowering, fortress, b.and(defenders, b.get(lobby.alive)));
            b.jump_if(b.lt(victim, 0), each.done);
            lobby.kill(b, only(b, victim), Value::UNSET);
        });
        b.set(self.has_changed, true);
    }

    fn let_survivor_win(&self, b: &Builder, lowering: &Lowering) {
        b.unless(b.get(self.has_changed), || b.ret_nothing());
        b.set(self.has_changed, false);
        b.when(b.eq(lowering.setting(b, "FORTRESS_SURVIVE_WIN", 1.0), 0), || b.ret_nothing());
        let holders = b.variable(NOBODY);
        b.for_each(b.get(self.all), |it, _| {
            b.assign(holders, b.or(holders, b.field(self.defenders, it)))
        });
        lowering.lobby.for_each(b, holders.into(), |player, one, _| {
            b.when(b.eq(lowering.lobby.team(b, player), holders), || {
                lowering.lobby.win(b, one, Value::UNSET)
            });
            b.ret_nothing();
        });
    }

    fn nearest(&self, b: &Builder, lowering: &Lowering, fortress: Value, among: Value) -> Value {
        let [x, y] = self.centre.map(|field| b.field(field, fortress));
        b.host("nearest_player", &[b.get(lowering.lobby.positions), among, x, y])
    }
}
