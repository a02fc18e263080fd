//! Which triggers there are, which owners have them, and starting one.

use trigc_dg_text::Owner;
use trigc_ir::{FunctionId, TriggerId, Type, Value, values};

use super::{Code, PLAYER, Program};
use crate::lower::value::Term;
use crate::syntax::{Trigger, Types};

/// A trigger that would start deeper than this is refused.
const MOST_NESTED: i32 = 11;
/// What the engine returns for such a trigger.
const REFUSED: i32 = -9_999_999;
const HEADERS_PER_FUNCTION: usize = 512;

impl Program<'_> {
    pub(super) fn export_attachments(&self, triggers: &[(&Trigger<'_>, TriggerId, FunctionId)]) {
        let (m, d) = (self.module, self.definition);
        let define_all = self.export_one("define_triggers", |c, []| {
            // Backwards, so that of two triggers with one vnum or name the first wins.
            for (index, some) in triggers.chunks(HEADERS_PER_FUNCTION).enumerate().rev() {
                c.shared(&format!("define_triggers.{index}"), [], None, |c, []| {
                    some.iter().rev().for_each(|&(trigger, id, body)| c.define(trigger, id, body));
                });
            }
        });
        let init = m.function("init", &[], None, |b| {
            b.call(define_all, &[]);
            b.drain(self.waits, 0);
        });
        m.unit("world", init);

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
        });
        self.export_one("find_trigger", |c, [name]| c.ret(c.vnum_named(name)));
        self.export_one("trigger_kind", |c, [trigger]| {
            let found = c.definition_of(trigger);
            c.ret(c.choose(found, || c.field(d.kind, found), || (-1).into()));
        });
    }
}

impl Code<'_> {
    fn define(self, trigger: &Trigger<'_>, id: TriggerId, body: FunctionId) {
        let kind = trigger.kind.owner().unwrap_or(Owner::Mob);
        let header = *values![
            i64::from(trigger.vnum.value.0) * 4 + kind as i64,
            id,
            self.program.module.address(body),
            self.text(&trigger.name.bytes),
            self.text(&trigger.arglist.bytes),
            trigger.header.types.mask.cast_signed(),
            trigger.header.narg,
        ];
        self.shared(
            "define",
            header,
            None,
            |c, [key, trigger, body, name, arglist, types, narg]| {
                let Program { definition: d, definitions, .. } = *c.program;
                let it = c.variable(c.map_get(definitions, key));
                c.unless(it, || {
                    let first = c.first_definition();
                    c.assign(it, c.new_record(d.record));
                    c.map_set(definitions, key, it);
                    c.set_field(d.next, it, c.get(first));
                    c.set(first, it);
                });
                let kind = c.and(key, 3);
                let numbers = [
                    (d.vnum, c.div(c.sub(key, kind), 4)),
                    (d.kind, kind),
                    (d.types, types),
                    (d.narg, narg),
                ];
                let others =
                    [(d.trigger, trigger), (d.body, body), (d.name, name), (d.arglist, arglist)];
                numbers
                    .into_iter()
                    .chain(others)
                    .for_each(|(field, value)| c.set_field(field, it, value));
            },
        );
    }

    fn first_definition(self) -> trigc_ir::GlobalId {
        self.program.global("first_definition".into(), Type::Record(self.program.definition.record))
    }

    /// The trigger with this vnum, preferring one that is written for this kind of owner.
    fn definition(self, vnum: Value, kind: Value) -> Value {
        let result = Some(Type::Record(self.program.definition.record));
        self.shared("definition", [vnum, kind], result, |c, [vnum, kind]| {
            for kind in values![kind, Owner::Mob as i32, Owner::Object as i32, Owner::Room as i32] {
                let found = c.map_get(c.program.definitions, c.add(c.mul(vnum, 4), *kind));
                c.when(found, || c.ret(found));
            }
        })
    }

    fn definition_of(self, trigger: Value) -> Value {
        let d = self.program.definition;
        self.shared("definition_of", [trigger], Some(Type::Record(d.record)), |c, [trigger]| {
            c.for_chain(c.get(c.first_definition()), d.next, |each| {
                c.when(c.eq(c.field(d.trigger, each), trigger), || c.ret(each));
            });
        })
    }

    pub(super) fn vnum_named(self, name: Value) -> Value {
        self.shared("vnum_named", [name], Some(Type::Int), |c, [name]| {
            let d = c.program.definition;
            c.for_chain(c.get(c.first_definition()), d.next, |each| {
                c.when(c.text_equal_folded(c.field(d.name, each), name), || {
                    c.ret(c.field(d.vnum, each))
                });
            });
            c.ret(-1);
        })
    }

    fn no_instance(self) -> Value {
        Type::Record(self.program.instance.record).zero()
    }

    pub(super) fn trigger_of(self, instance: Value) -> Value {
        self.field(
            self.program.definition.trigger,
            self.field(self.program.instance.definition, instance),
        )
    }

    /// The owner's script, which is made if it has none.
    pub(super) fn script_for(self, owner: Value) -> Value {
        let s = self.program.script;
        self.shared("script_for", [owner], Some(Type::Record(s.record)), |c, [owner]| {
            let script = c.variable(c.map_get(c.program.scripts, owner));
            c.unless(script, || {
                c.assign(script, c.new_record(s.record));
                c.set_field(s.owner, script, owner);
                c.set_field(s.kind, script, c.host("kind", &[owner]));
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
                c.gather_types(script);
                c.ret(new);
            },
        )
    }

    /// Notes which events an owner has triggers for.
    fn gather_types(self, script: Value) {
        self.shared("gather_types", [script], None, |c, [script]| {
            let Program { instance: i, script: s, definition: d, .. } = *c.program;
            let types = c.variable(0);
            c.for_chain(c.field(s.first, script), i.next, |each| {
                c.assign(types, c.or(types, c.field(d.types, c.field(i.definition, each))));
            });
            c.set_field(s.types, script, types);
            let has = |mask: u64| c.ne(c.and(types, mask.cast_signed()), 0);
            let always =
                c.or(has(Types::bit(b'a')), c.eq(c.field(s.kind, script), Owner::Object as i32));
            c.host(
                "watch_clock",
                &[c.field(s.owner, script), has(Types::bit(b'b') | Types::bit(b't')), always],
            );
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
    /// is the `running` one, it ends there.
    pub(super) fn detach(self, running: Value, owner: Value, which: Value) {
        self.shared("detach", [running, owner, which], None, |c, [running, owner, which]| {
            let Program { instance: i, script: s, scripts, .. } = *c.program;
            let (script, everything) = (c.map_get(scripts, owner), c.block());
            c.unless(script, || c.ret_nothing());
            c.jump_if(c.eq(which, c.text("all")), everything);
            let first = c.field(s.first, script);
            let found = c.pick(first, which);
            c.unless(found, || c.ret_nothing());
            c.jump_unless(c.field(i.next, first), everything);
            c.set_field(s.first, script, c.unlinked(first, found, i.next));
            c.gather_types(script);
            c.clear_variables(i.locals, found);
            c.kill(found);
            c.ret_nothing();
            c.enter(everything);
            c.destroy(running, script);
        });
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

    /// Drops an owner's triggers and globals. Killing `running` ends this function, so that is last.
    fn destroy(self, running: Value, script: Value) {
        self.shared("destroy", [running, script], None, |c, [running, script]| {
            let Program { instance: i, script: s, scripts, .. } = *c.program;
            let (owner, last) = (c.field(s.owner, script), c.local(running.ty));
            c.for_chain(c.field(s.first, script), i.next, |each| {
                c.clear_variables(i.locals, each);
                c.if_else(c.eq(each, running), || c.assign(last, each), || c.kill(each));
            });
            c.clear_variables(s.globals, script);
            c.map_set(scripts, owner, 0);
            c.kill(script);
            c.host("watch_clock", values![owner, false, false]);
            c.kill(last);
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
            c.ret(own_result);
        })
    }
}
