//! The life of an instance: made when the level starts or a player joins, removed when it ends.

use trigc_ir::{Builder, Type, Value, values};

use super::Lowering;
use super::state::{EVERYONE, SEPARATE, Trait};

impl Lowering<'_> {
    /// Not zero if the script has the trait.
    pub(super) fn has(&self, b: &Builder, script: Value, wanted: Trait) -> Value {
        b.and(b.field(self.s.script.traits, script), wanted as i32)
    }

    /// Makes the record of a script that appears in this game.
    pub(super) fn add_script(&self, b: &Builder, args: [Value; 4]) -> Value {
        let of = &self.s.script;
        let result = Some(Type::Record(of.record));
        self.call_shared(b, "add_script", args, result, |b, [trigger, body, first_key, traits]| {
            let script = b.new_record(of.record);
            b.set_field(of.trigger, script, trigger);
            b.set_field(of.body, script, body);
            b.set_field(of.first_key, script, first_key);
            b.set_field(of.traits, script, traits);
            b.set_field(of.listed, script, EVERYONE);
            b.set_field(of.instances, script, b.new_list(self.s.list_of_instances));
            if !self.follows_the_rules() {
                b.set_field(of.quorum, script, 1);
            }
            b.when(self.has(b, script, Trait::Everywhere), || {
                b.set_field(of.inside, script, EVERYONE)
            });
            b.map_set(self.s.by_trigger, trigger, script);
            b.list_push(b.get(self.s.scripts), script);
            b.ret(script);
        })
    }

    /// Gives `players` their own instances, and at the start of a level makes the shared ones too.
    pub(super) fn spawn(&self, b: &Builder, players: Value, at_the_start: bool) {
        let of = &self.s.script;
        self.call_shared(
            b,
            "spawn",
            *values![players, at_the_start],
            None,
            |b, [players, at_the_start]| {
                b.for_each(b.get(self.s.scripts), |script, exits| {
                    b.jump_if(b.and(at_the_start, b.field(of.is_carried_over, script)), exits.next);
                    b.if_else(
                        b.eq(b.field(of.quorum, script), SEPARATE),
                        || {
                            let listed = b.and(players, b.field(of.listed, script));
                            b.unless(listed, || {
                                b.tell(
                                    b.field(of.trigger, script),
                                    "has no copy for {}, whom NET_MODE does not list",
                                    &[players],
                                )
                            });
                            self.for_players(b, listed, |number, player| {
                                self.add_instance(b, script, player, number)
                            });
                        },
                        || {
                            b.when(at_the_start, || {
                                self.add_instance(b, script, EVERYONE, 1.into())
                            })
                        },
                    );
                });
            },
        );
    }

    fn add_instance(&self, b: &Builder, script: Value, owners: Value, number: Value) {
        let (it, of) = (&self.s.instance, &self.s.script);
        self.call_shared(
            b,
            "add_instance",
            [script, owners, number],
            None,
            |b, [script, owners, number]| {
                let me = b.new_record(it.record);
                b.set_field(it.script, me, script);
                b.set_field(it.owners, me, owners);
                // One script's instances take their turns in player order.
                b.set_field(it.key, me, b.add(b.field(of.first_key, script), b.sub(number, 1)));
                b.set_field(it.wait, me, b.field(of.first_wait, script));
                b.set_field(it.tip_slot, me, 1);
                // One with a real area has nothing to test until a player is placed in it.
                let is_placed = b.or(
                    self.has(b, script, Trait::Everywhere),
                    self.has(b, script, Trait::Immediate),
                );
                b.if_else(
                    is_placed,
                    || b.set_field(it.stale, me, true),
                    || self.tell(b, me, "waits for a living player to touch its area", &[]),
                );
                b.when(self.has(b, script, Trait::StartsDisabled), || {
                    b.set_field(it.disabled, me, true);
                    self.tell(b, me, "starts disabled", &[]);
                });
                let wait = b.field(it.wait, me);
                b.when(wait, || self.tell(b, me, "begins with a wait of {} tics", &[wait]));
                b.list_push(b.field(of.instances, script), me);
                b.start(self.task(), &[me]);
            },
        );
    }

    pub(super) fn remove(&self, b: &Builder, instance: Value) {
        let it = &self.s.instance;
        self.call_shared(b, "remove", [instance], None, |b, [instance]| {
            let script = b.field(it.script, instance);
            self.tell(b, instance, "is over, and is removed", &[]);
            if self.uses.sounds {
                b.when(self.has(b, script, Trait::MakesSound), || {
                    _ = b.host("release_voice", &[b.field(it.key, instance)])
                });
            }
            b.list_discard(b.field(self.s.script.instances, script), instance);
            b.kill(instance);
        });
    }

    /// Removes the instances of a player who leaves, and has the others forget the player.
    pub(super) fn remove_those_of(&self, b: &Builder, player: Value) {
        let it = &self.s.instance;
        b.for_each(b.get(self.s.scripts), |script, _| {
            b.for_each(b.field(self.s.script.instances, script), |instance, exits| {
                b.when(b.eq(b.field(it.owners, instance), player), || {
                    self.remove(b, instance);
                    b.jump(exits.done);
                });
                b.set_field(it.players, instance, b.without(b.field(it.players, instance), player));
            });
        });
    }

    pub(super) fn for_instances(&self, b: &Builder, visit: impl FnOnce(Value)) {
        b.for_each(b.get(self.s.scripts), |script, _| {
            b.for_each(b.field(self.s.script.instances, script), |instance, _| visit(instance));
        });
    }
}
