//! The exports, through which the game says what has happened.

use trigc_ir::{Builder, Value};

use super::Lowering;
use super::state::Change;
use super::switching::{Cause, Group};

impl Lowering<'_> {
    pub(super) fn exports(&self) {
        self.export("tick", |b, []| {
            b.unless(b.get(self.s.menu.shown_to), || {
                b.drain(self.s.tics, b.add(b.clock(self.s.tics), 1))
            });
        });
        self.export("menu_answered", |b, [number, choice]| {
            self.answer_menu(b, self.only(b, number), choice)
        });
        self.player_exports();
        self.world_exports();
        self.switch_exports();
    }

    fn player_exports(&self) {
        let s = &self.s;
        self.export("player_joined", |b, [number]| {
            let player = b.without(self.only(b, number), b.get(s.in_game));
            b.unless(player, || b.ret_nothing());
            b.set(s.in_game, b.or(b.get(s.in_game), player));
            self.set_living(b, player, true.into());
            self.spawn(b, player, false);
        });
        self.export("player_left", |b, [number]| {
            let player = self.present(b, number);
            self.withdraw_menu(b, player);
            self.displace(b, player);
            self.remove_those_of(b, player);
            self.set_member(b, s.in_game, player, false.into());
            self.set_member(b, s.using, player, false.into());
            self.set_living(b, player, false.into());
        });
        self.export("player_life_changed", |b, [number, alive]| {
            self.set_living(b, self.present(b, number), alive)
        });
        self.export("player_moved", |b, [number, body @ ..]: [Value; 8]| {
            self.place(b, self.present(b, number), body)
        });
        self.export("use_key_changed", |b, [number, held]| {
            self.set_member(b, s.using, self.present(b, number), held);
            self.wake_watchers(b, Change::UseKeys);
        });
        self.export("amounts_changed", |b, []| self.wake_watchers(b, Change::Amounts));
    }

    fn world_exports(&self) {
        self.export("heights_changed", |b, []| self.wake_watchers(b, Change::Heights));
        self.export("things_changed", |b, []| self.wake_watchers(b, Change::Things));
        self.export("thing_killed", |b, [thing]| {
            self.count_kill(b, thing);
            self.wake_watchers(b, Change::Things);
        });
        self.export("node_reached", |b, [node, thing]| {
            let arrival = b.map_get(self.s.nodes, node);
            b.when(arrival, || b.ret(b.call_at(arrival, &[thing])));
        });
    }

    fn switch_exports(&self) {
        for (name, group) in [
            ("switch_number", Group::Number),
            ("switch_word", Group::Word),
            ("switch_name", Group::Name),
        ] {
            // A linedef with no tag switches nothing.
            self.export(name, |b, [key, enable, by]| {
                b.when(key, || self.switch_group(b, group, key, enable, Cause::game(by)))
            });
        }
        self.export("is_word_enabled", |b, [word]| self.is_word_enabled(b, word));
    }

    fn export<const N: usize>(&self, name: &str, body: impl FnOnce(&Builder, [Value; N])) {
        self.m.export(name, |b| body(b, std::array::from_fn(|index| b.param(index as u32).into())));
    }

    /// The player with that number; the export returns if there is none.
    fn present(&self, b: &Builder, number: Value) -> Value {
        let player = b.and(self.only(b, number), b.get(self.s.in_game));
        b.unless(player, || b.ret_nothing());
        player
    }

    /// Any condition may turn on who lives, and that seldom changes, so this wakes everything.
    fn set_living(&self, b: &Builder, player: Value, alive: Value) {
        self.call_shared(b, "set_living", [player, alive], None, |b, [player, alive]| {
            self.set_member(b, self.s.living, player, alive);
            self.for_instances(b, |instance| self.wake(b, instance));
        });
    }
}
