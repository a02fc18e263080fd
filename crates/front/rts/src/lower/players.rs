//! Sets of players, and who is in which area.

use trigc_ir::{Builder, GlobalId, MapId, Type, Value, values};

use super::Lowering;
use super::state::{EVERYONE, NOBODY, Trait};
use crate::syntax::MOST_PLAYERS;

impl Lowering<'_> {
    /// The set of one player, or nobody if there can be no such player.
    pub(super) fn only(&self, b: &Builder, number: Value) -> Value {
        self.call_shared(b, "only", [number], Some(Type::Players), |b, [number]| {
            b.when(b.lt(number, 1), || b.ret(NOBODY));
            b.when(b.gt(number, MOST_PLAYERS), || b.ret(NOBODY));
            b.ret(b.cast(Type::Players, b.shl(1, b.sub(number, 1))));
        })
    }

    /// Visits each player's number, and the set of that player alone.
    pub(super) fn for_players(
        &self,
        b: &Builder,
        players: Value,
        visit: impl FnOnce(Value, Value),
    ) {
        let (rest, number) = (b.variable(players), b.variable(0));
        b.while_true(
            || rest.into(),
            |exits| {
                let player = b.cast(Type::Players, b.shl(1, number));
                b.assign(number, b.add(number, 1));
                b.jump_unless(b.and(rest, player), exits.next);
                b.assign(rest, b.xor(rest, player));
                visit(number.into(), player);
            },
        );
    }

    pub(super) fn count(&self, b: &Builder, players: Value) -> Value {
        self.call_shared(b, "count", [players], Some(Type::Int), |b, [players]| {
            let count = b.variable(0);
            self.for_players(b, players, |_, _| b.assign(count, b.add(count, 1)));
            b.ret(count);
        })
    }

    pub(super) fn set_member(&self, b: &Builder, set: GlobalId, player: Value, is_member: Value) {
        let rest = b.without(b.get(set), player);
        b.set(set, b.choose(is_member, || b.or(rest, player), || rest));
    }

    /// Those who touch a script's area. This may include slots that no player has.
    pub(super) fn inside(&self, b: &Builder, script: Value) -> Value {
        let (of, body) = (&self.s.script, &self.s.body);
        if !self.polls() {
            return b.field(of.inside, script);
        }
        self.call_shared(b, "inside", [script], Some(Type::Players), |b, [script]| {
            b.when(self.has(b, script, Trait::Everywhere), || b.ret(EVERYONE));
            let inside = b.variable(NOBODY);
            self.for_players(b, b.get(self.s.in_game), |_, player| {
                let place = b.map_get(self.s.bodies, player);
                b.when(place, || {
                    let args = [
                        &[b.field(of.trigger, script)][..],
                        &body.parts.map(|it| b.field(it, place)),
                    ]
                    .concat();
                    b.when(b.host("touches_area", &args), || {
                        b.assign(inside, b.or(inside, player))
                    });
                });
            });
            b.ret(inside);
        })
    }

    /// Notes where a player's body is, and wakes the scripts whose areas it has entered or left.
    pub(super) fn place(&self, b: &Builder, player: Value, body: [Value; 7]) {
        let place = b.variable(b.map_get(self.s.bodies, player));
        b.unless(place, || {
            b.assign(place, b.new_record(self.s.body.record));
            b.map_set(self.s.bodies, player, place);
        });
        self.s
            .body
            .parts
            .iter()
            .zip(body)
            .for_each(|(&part, value)| b.set_field(part, place, value));
        self.look_up(b, player, body);
    }

    /// Puts a player into the areas of scripts that have just been reloaded.
    pub(super) fn place_again(&self, b: &Builder, player: Value) {
        let place = b.map_get(self.s.bodies, player);
        b.when(place, || {
            self.forget(b, self.s.touched, player);
            self.look_up(b, player, self.s.body.parts.map(|part| b.field(part, place)));
        });
    }

    fn look_up(&self, b: &Builder, player: Value, body: [Value; 7]) {
        if self.polls() {
            return;
        }
        let touched = b.variable(b.map_get(self.s.touched, player));
        b.unless(touched, || {
            b.assign(touched, b.new_list(self.s.list_of_triggers));
            b.map_set(self.s.touched, player, touched);
        });
        let crossed = b.get(self.s.crossed);
        b.host("cross_areas", &[&values![touched, crossed][..], &body].concat());
        b.when(b.list_length(crossed), || self.cross(b, player, crossed));
    }

    /// Takes a player who is leaving out of every area.
    pub(super) fn displace(&self, b: &Builder, player: Value) {
        let touched = b.map_get(self.s.touched, player);
        b.when(touched, || self.cross(b, player, touched));
        self.forget(b, self.s.touched, player);
        self.forget(b, self.s.bodies, player);
    }

    /// Frees what a map holds for `key`.
    pub(super) fn forget(&self, b: &Builder, map: MapId, key: Value) {
        b.kill(b.map_get(map, key));
        b.map_set(map, key, 0);
    }

    fn cross(&self, b: &Builder, player: Value, triggers: Value) {
        let (it, of) = (&self.s.instance, &self.s.script);
        self.call_shared(b, "cross", [player, triggers], None, |b, [player, triggers]| {
            b.for_each(triggers, |trigger, exits| {
                let script = b.map_get(self.s.by_trigger, trigger);
                b.jump_unless(script, exits.next);
                b.set_field(of.inside, script, b.xor(b.field(of.inside, script), player));
                b.for_each(b.field(of.instances, script), |instance, _| {
                    b.when(b.and(b.field(it.owners, instance), player), || self.wake(b, instance));
                });
            });
        });
    }
}
