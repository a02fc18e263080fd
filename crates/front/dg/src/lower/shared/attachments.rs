//! Which owners have which triggers, and starting one.

use trigc_dg_text::Owner;
use trigc_ir::{Type, Value, values};

use super::{Code, PLAYER, Program};
use crate::lower::value::Term;
use crate::syntax::Types;

/// A trigger that would start deeper than this is refused.
const MOST_NESTED: i32 = 11;
/// What the engine returns for such a trigger.
const REFUSED: i32 = -9_999_999;
/// The types Random and Time.
const CLOCKED: u64 = 1 << (b'b' - b'a') | 1 << (b't' - b'a');

impl Program<'_> {
    pub(super) fn export_attachments(&self) {
        self.export_one("attach", |c, [owner, vnum]| c.ret(c.ne(c.attach(owner, vnum), 0)));
        self.export_one("detach", |c, [owner, which]| {
            c.detach(c.no_instance(), owner, c.lower_case(&Term::unknown(which)));
        });
        self.export_one("start", |c, [owner, trigger]| {
            let instance = c.instantiate(owner, c.definition_of(trigger));
            c.when(instance, || {
                c.begin_event("start");
                c.tell(c.trigger_of(instance), "is started by hand", &[]);
                c.ret(c.run(instance));
            });
        });
        self.export_one("destroy", |c, [owner]| {
            let script = c.map_get(self.scripts, owner);
            c.when(script, || c.destroy(c.no_instance(), script));
            c.release_detached(owner);
        });
    }
}

impl Code<'_> {
    fn no_instance(self) -> Value {
        Type::Record(self.program.instance.record).zero()
    }

    pub(super) fn trigger_of(self, instance: Value) -> Value {
        self.field(
            self.program.definition.trigger,
            self.field(self.program.instance.definition, instance),
        )
    }

    /// After a reload, detaches the triggers that are gone, and allows for headers that have changed.
    pub(super) fn review_scripts(self) {
        let Program { instance: i, script: s, .. } = *self.program;
        let owners = self.new_list(self.program.module.list_of(Type::Entity));
        self.map_keys(self.program.scripts, owners);
        self.for_each(owners, |owner, exits| {
            let script = self.map_get(self.program.scripts, owner);
            self.jump_unless(script, exits.next);
            self.watch_clock(script);
            self.for_chain(self.field(s.first, script), i.next, |each| {
                self.unless(self.trigger_of(each), || {
                    self.remove(self.no_instance(), script, each)
                });
            });
        });
        self.kill(owners);
    }

    /// The owner's script, which is made if it has none.
    pub(super) fn script_for(self, owner: Value) -> Value {
        let s = self.program.script;
        self.shared("script_for", [owner], Some(Type::Record(s.record)), |c, [owner]| {
            let script = c.variable(c.map_get(c.program.scripts, owner));
            c.unless(script, || {
                c.assign(script, c.new_record(s.record));
                c.set_field(s.owner, script, owner);
                c.map_set(c.program.scripts, owner, script);
            });
            c.ret(script);
        })
    }

    pub(super) fn attach(self, owner: Value, vnum: Value) -> Value {
        self.instantiate(owner, self.definition(vnum, self.host("kind", &[owner])))
    }

    /// Appends an instance to an owner's triggers. Null if that cannot be done: players have none.
    fn instantiate(self, owner: Value, definition: Value) -> Value {
        let Program { instance: i, script: s, .. } = *self.program;
        self.shared(
            "instantiate",
            [owner, definition],
            Some(Type::Record(i.record)),
            |c, [owner, definition]| {
                let kind = c.host("kind", &[owner]);
                c.when(c.or(c.lt(kind, 0), c.eq(kind, PLAYER)), || c.ret_nothing());

                c.unless(definition, || c.ret_nothing());
                let (script, new) = (c.script_for(owner), c.new_record(i.record));
                for (field, value) in
                    [(i.owner, owner), (i.script, script), (i.definition, definition)]
                {
                    c.set_field(field, new, value);
                }
                let first = c.field(s.first, script);
                c.unless(first, || c.set_field(s.first, script, new));
                c.for_chain(first, i.next, |each| {
                    c.unless(c.field(i.next, each), || c.set_field(i.next, each, new))
                });
                c.watch_clock(script);
                c.ret(new);
            },
        )
    }

    /// Tells the game whether an owner has Random or Time triggers.
    fn watch_clock(self, script: Value) {
        if self.program.types & CLOCKED == 0 {
            return;
        }
        self.shared("watch_clock", [script], None, |c, [script]| {
            let Program { instance: i, script: s, definition: d, .. } = *c.program;
            let types = c.variable(0);
            c.for_chain(c.field(s.first, script), i.next, |each| {
                c.assign(types, c.or(types, c.field(d.types, c.field(i.definition, each))));
            });

            let has = |mask: u64| c.ne(c.and(types, mask.cast_signed()), 0);
            let owner = c.field(s.owner, script);
            let is_object = c.eq(c.host("kind", &[owner]), Owner::Object as i32);
            c.host("watch_clock", &[owner, has(CLOCKED), c.or(has(Types::bit(b'a')), is_object)]);
        });
    }

    /// The `hasattached` field.
    pub(in crate::lower) fn has_attached(self, entity: Value, vnum: Value) -> Value {
        self.shared("has_attached", [entity, vnum], Some(Type::Text), |c, [entity, vnum]| {
            let Program { instance: i, script: s, definition: d, scripts, .. } = *c.program;
            let kind = c.host("kind", &[entity]);
            for lacks_field in [
                c.lt(kind, 0),
                c.eq(kind, PLAYER),
                c.eq(entity, Self::void()),
                c.not(c.text_length(vnum)),
            ] {
                c.when(lacks_field, || c.ret_nothing());
            }
            let (script, vnum) = (c.map_get(scripts, entity), c.host("text_int", &[vnum]));
            c.when(script, || {
                c.for_chain(c.field(s.first, script), i.next, |each| {
                    c.when(c.eq(c.field(d.vnum, c.field(i.definition, each)), vnum), || {
                        c.ret(c.text("1"))
                    });
                });
            });
            c.ret(c.text("0"));
        })
    }

    /// Removes `all` triggers, one by keyword or `n.keyword`, or one by vnum or position. If that
    /// is the `running` one, it runs on to its end or its next wait.
    pub(super) fn detach(self, running: Value, owner: Value, which: Value) {
        self.shared("detach", [running, owner, which], None, |c, [running, owner, which]| {
            c.hand_over_line(&[c.text("detach "), which, c.text(" "), c.cast(Type::Int, owner)]);
            let script = c.map_get(c.program.scripts, owner);
            c.unless(script, || c.ret_nothing());
            c.if_else(
                c.eq(which, c.text("all")),
                || c.destroy(running, script),
                || {
                    let found = c.pick(c.field(c.program.script.first, script), which);
                    c.when(found, || c.remove(running, script, found));
                },
            );
        });
    }

    /// An owner's last trigger takes its globals with it.
    fn remove(self, running: Value, script: Value, instance: Value) {
        self.shared(
            "remove",
            [running, script, instance],
            None,
            |c, [running, script, instance]| {
                let Program { instance: i, script: s, .. } = *c.program;
                let first = c.field(s.first, script);
                c.unless(c.field(i.next, first), || {
                    c.destroy(running, script);
                    c.ret_nothing();
                });
                c.set_field(s.first, script, c.unlinked(first, instance, i.next));
                c.watch_clock(script);
                c.discard(running, instance);
            },
        );
    }

    fn pick(self, first: Value, which: Value) -> Value {
        self.shared("pick", [first, which], Some(first.ty), |c, [first, which]| {
            let Program { instance: i, definition: d, .. } = *c.program;
            let (keyword, number, seen) =
                (c.variable(which), c.host("text_int", &[which]), c.variable(0));
            let initial = c.text_byte(which, 0);
            let by_name =
                c.variable(c.or(c.lt(initial, i32::from(b'0')), c.gt(initial, i32::from(b'9'))));
            c.for_range(0, c.text_length(which), |at, exits| {
                c.when(c.eq(c.text_byte(which, at), i32::from(b'.')), || {
                    c.assign(keyword, c.text_slice(which, c.add(at, 1), i32::MAX));
                    c.assign(by_name, true);
                    c.jump(exits.done);
                });
            });
            c.for_chain(first, i.next, |each| {
                let (definition, skip) = (c.field(i.definition, each), c.block());
                c.if_else(
                    by_name,
                    || {
                        c.jump_unless(
                            c.host(
                                "text_is_keyword",
                                values![keyword, c.field(d.name, definition)],
                            ),
                            skip,
                        )
                    },
                    || c.when(c.eq(c.field(d.vnum, definition), number), || c.ret(each)),
                );
                c.assign(seen, c.add(seen, 1));
                c.when(c.ge(seen, number), || c.ret(each));
                c.enter(skip);
            });
        })
    }

    /// Drops an owner's triggers and globals.
    fn destroy(self, running: Value, script: Value) {
        self.shared("destroy", [running, script], None, |c, [running, script]| {
            let Program { instance: i, script: s, scripts, detached, .. } = *c.program;
            c.for_chain(c.field(s.first, script), i.next, |each| c.discard(running, each));
            // What runs on needs a script, which nothing else can find.
            c.for_chain(c.get(detached), i.next, |each| {
                c.when(c.eq(c.field(i.script, each), script), || {
                    c.set_field(i.script, each, c.new_record(s.record));
                });
            });
            c.clear_variables(s.globals, script);
            c.map_set(scripts, c.field(s.owner, script), 0);
            c.set_field(s.first, script, 0);
            c.watch_clock(script);
            c.kill(script);
        });
    }

    /// Frees an instance that its owner no longer has. The `running` one is only set aside.
    fn discard(self, running: Value, instance: Value) {
        self.shared("discard", [running, instance], None, |c, [running, instance]| {
            let Program { instance: i, detached, .. } = *c.program;
            c.when(c.eq(instance, running), || {
                c.set_field(i.next, instance, c.get(detached));
                c.set(detached, instance);
                c.ret_nothing();
            });
            c.clear_variables(i.locals, instance);
            c.kill(instance);
        });
    }

    pub(in crate::lower) fn is_detached(self, instance: Value) -> Value {
        self.shared("is_detached", [instance], Some(Type::Bool), |c, [instance]| {
            c.for_chain(c.get(c.program.detached), c.program.instance.next, |each| {
                c.when(c.eq(each, instance), || c.ret(true));
            });
        })
    }

    /// Frees the instances that detached themselves and have ended since, or whose owner is `gone`.
    pub(super) fn release_detached(self, gone: Value) {
        let Program { instance: i, script: s, detached, .. } = *self.program;
        let release = |c: Code<'_>, [gone]: [Value; 1]| {
            c.for_chain(c.get(detached), i.next, |each| {
                c.when(c.or(c.not(c.is_busy(each)), c.eq(c.field(i.owner, each), gone)), || {
                    let script = c.field(i.script, each);
                    c.unless(c.field(s.owner, script), || {
                        c.clear_variables(s.globals, script);
                        c.kill(script);
                    });
                    c.set(detached, c.unlinked(c.get(detached), each, i.next));
                    c.discard(c.no_instance(), each);
                });
            });
        };
        self.when(self.get(detached), || {
            _ = self.shared("release_detached", [gone], None, release)
        });
    }

    /// Starts an idle instance, and gives its result as of its first wait.
    pub(super) fn run(self, instance: Value) -> Value {
        self.shared("run", [instance], Some(Type::Int), |c, [instance]| {
            let Program { instance: i, script: s, definition: d, nesting, lost_nesting, result, .. } = *c.program;
            let (script, depth, outer_result) = (c.field(i.script, instance), c.get(nesting), c.get(result));
            c.when(c.ge(c.add(depth, c.get(lost_nesting)), MOST_NESTED), || {
                let story = "would be the twelfth trigger running at once, so its owner loses all triggers and globals";
                c.tell(c.trigger_of(instance), story, &[]);
                c.destroy(c.no_instance(), script);
                c.ret(REFUSED);
            });
            c.when(c.field(i.locals, instance), || c.clear_variables(i.locals, instance));
            c.set_field(s.context, script, 0);
            c.set(nesting, c.add(depth, 1));
            c.set(result, 1);
            c.start(c.field(d.body, c.field(i.definition, instance)), &[instance]);
            let own_result = c.get(result);
            c.set(nesting, depth);
            c.set(result, outer_result);
            c.release_detached(Type::Entity.zero());
            c.ret(own_result);
        })
    }
}
