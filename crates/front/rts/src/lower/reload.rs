//! Starting a level, which is also how a running game is fitted to edited scripts.
//!
//! Either way every script gets a new record. One that is unchanged then takes over the instances
//! of its old record, and the rest start afresh.

use trigc_ir::{Builder, Value};

use super::Lowering;
use super::state::EVERYONE;

impl Lowering<'_> {
    /// Runs `declare`, which makes the records of the unit's scripts, and sets those going.
    pub(super) fn start(&self, b: &Builder, declare: impl FnOnce()) {
        let s = &self.s;
        let previous = self.call_shared(b, "begin", [], Some(s.list_of_scripts), |b, []| {
            let previous = b.get(s.scripts);
            b.if_else(
                previous,
                || b.for_each(previous, |script, _| b.set_field(s.script.is_old, script, true)),
                || self.note_the_game(b),
            );
            if self.uses.filters {
                b.unless(b.get(s.first_game), || b.set(s.first_game, self.game(b)));
            }
            b.set(s.scripts, b.new_list(s.list_of_scripts));
            b.ret(previous);
        });
        declare();
        self.call_shared(b, "set_going", [previous], None, |b, [previous]| {
            b.when(previous, || b.for_each(previous, |old, _| self.hand_over(b, old)));
            b.kill(previous);
            self.spawn(b, b.get(s.in_game), true);
            self.for_players(b, b.get(s.in_game), |_, player| self.place_again(b, player));
        });
    }

    /// The filters go by the game as it began, whatever has happened since.
    fn note_the_game(&self, b: &Builder) {
        let s = &self.s;
        b.set(s.crossed, b.new_list(s.list_of_triggers));
        b.set(s.in_game, b.and(b.host("players_in_game", &[]), EVERYONE));
        b.set(s.living, b.get(s.in_game));
        b.set(s.first_player_count, self.count(b, b.get(s.in_game)));
    }

    fn hand_over(&self, b: &Builder, old: Value) {
        let (it, of) = (&self.s.instance, &self.s.script);
        let (trigger, instances) = (b.field(of.trigger, old), b.field(of.instances, old));
        let (new, done) = (b.map_get(self.s.by_trigger, trigger), b.block());
        b.when(b.eq(new, old), || b.map_set(self.s.by_trigger, trigger, 0));
        b.when(b.and(b.ne(new, 0), b.and(b.ne(new, old), b.is_kept(trigger))), || {
            b.set_field(of.is_carried_over, new, true);
            b.for_each(instances, |instance, _| {
                let shift = b.sub(b.field(of.first_key, new), b.field(of.first_key, old));
                let key = b.add(b.field(it.key, instance), shift);
                b.set_field(it.script, instance, new);
                b.set_field(it.key, instance, key);
                b.rekey(instance, key);
                b.list_push(b.field(of.instances, new), instance);
                self.wake(b, instance);
            });
            b.jump(done);
        });
        b.while_true(|| b.list_length(instances), |_| self.remove(b, b.list_get(instances, 0)));
        b.enter(done);
        b.kill(instances);
        b.kill(old);
    }
}
