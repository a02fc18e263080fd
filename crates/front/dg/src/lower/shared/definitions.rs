//! Which triggers there are: a record of each one's header, made when the unit starts or reloads.

use trigc_dg_text::Owner;
use trigc_ir::{FunctionId, GlobalId, TriggerId, Type, Value, values};

use super::{Code, Program};
use crate::syntax::Trigger;

const HEADERS_PER_FUNCTION: usize = 512;

impl Program<'_> {
    pub(super) fn export_definitions(&self, triggers: &[(&Trigger<'_>, TriggerId, FunctionId)]) {
        let (m, d) = (self.module, self.definition);
        let define_all = |c: Code<'_>| {
            c.allow_for_hidden_commands();
            // Backwards, so that of two triggers with one vnum or name the first wins.
            for (index, some) in triggers.chunks(HEADERS_PER_FUNCTION).enumerate().rev() {
                c.shared(&format!("define_triggers.{index}"), [], None, |c, []| {
                    some.iter().rev().for_each(|&(trigger, id, body)| c.define(trigger, id, body));
                });
            }
        };
        let init = m.function("init", &[], None, |b| {
            define_all(Code { b, program: self });
            b.drain(self.waits, 0);
        });
        let reload = m.function("reload", &[], None, |b| {
            let c = Code { b, program: self };
            let first = c.first_definition();
            c.for_chain(c.get(first), d.next, |each| c.set_field(d.trigger, each, 0));
            define_all(c);
            c.review_scripts();
            c.for_chain(c.get(first), d.next, |each| {
                c.unless(c.field(d.trigger, each), || {
                    c.map_set(
                        self.definitions,
                        c.add(c.mul(c.field(d.vnum, each), 4), c.field(d.kind, each)),
                        0,
                    );
                    c.set(first, c.unlinked(c.get(first), each, d.next));
                    c.kill(each);
                });
            });
        });
        let unit = m.unit(crate::level::WORLD, init);
        m.module().code.units[unit].reload = Some(reload);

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

    pub(super) fn first_definition(self) -> GlobalId {
        self.program.global("first_definition".into(), Type::Record(self.program.definition.record))
    }

    /// The trigger with this vnum, preferring one that is written for this kind of owner.
    pub(super) fn definition(self, vnum: Value, kind: Value) -> Value {
        let result = Some(Type::Record(self.program.definition.record));
        self.shared("definition", [vnum, kind], result, |c, [vnum, kind]| {
            for kind in values![kind, Owner::Mob as i32, Owner::Object as i32, Owner::Room as i32] {
                let found = c.map_get(c.program.definitions, c.add(c.mul(vnum, 4), *kind));
                c.when(found, || c.ret(found));
            }
        })
    }

    pub(super) fn definition_of(self, trigger: Value) -> Value {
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
}
