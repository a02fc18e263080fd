//! Variables that are found by name: every global, and the locals that are not in registers.

use trigc_dg_text::Owner;
use trigc_ir::{FieldId, Type, Value};

use super::{Code, PLAYER, Program};
use crate::lower::value::Term;

impl Program<'_> {
    pub(super) fn export_variables(&self) {
        self.export_one("get_global", |c, [owner, name]| {
            c.ret(c.global_of(owner, c.lower_case(&Term::unknown(name))));
        });
        self.export_one("set_global", |c, [owner, name, value, context]| {
            c.set_global_of(owner, c.lower_case(&Term::unknown(name)), c.concat(&[value]), context);
        });
    }
}

impl Code<'_> {
    /// A local, or else a global of the owner; unset if there is neither.
    pub(in crate::lower) fn read(self, instance: Value, name: Value) -> Value {
        self.shared("read", [instance, name], Some(Type::Text), |c, [instance, name]| {
            let found = c.visible(instance, name);
            c.when(found, || c.ret(c.field(c.program.variable.value, found)));
        })
    }

    pub(super) fn visible(self, instance: Value, name: Value) -> Value {
        let Program { instance: i, script: s, .. } = *self.program;
        let found = self.variable(self.field(i.locals, instance));
        self.when(found, || self.assign(found, self.first_named(found.into(), name)));
        self.unless(found, || {
            let script = self.field(i.script, instance);
            let (globals, context) = (self.field(s.globals, script), self.field(s.context, script));
            self.assign(found, self.first_in_context(globals, name, context));
        });
        found.into()
    }

    pub(in crate::lower) fn set_local(self, instance: Value, name: Value, value: Value) {
        self.shared("set_local", [instance, name, value], None, |c, [instance, name, value]| {
            let Program { instance: i, script: s, .. } = *c.program;
            c.write(
                i.locals,
                instance,
                name,
                value,
                c.field(s.context, c.field(i.script, instance)),
            );
        });
    }

    /// An entity's global in any context; unset if there is none.
    pub(in crate::lower) fn global_of(self, entity: Value, name: Value) -> Value {
        self.shared("global_of", [entity, name], Some(Type::Text), |c, [entity, name]| {
            let script = c.map_get(c.program.scripts, entity);
            c.when(script, || {
                let found = c.first_named(c.field(c.program.script.globals, script), name);
                c.when(found, || c.ret(c.field(c.program.variable.value, found)));
            });
        })
    }

    /// The `varexists` field, which only characters have.
    pub(in crate::lower) fn has_global(self, entity: Value, name: Value) -> Value {
        self.shared("has_global", [entity, name], Some(Type::Text), |c, [entity, name]| {
            let kind = c.host("kind", &[entity]);
            c.when(c.or(c.eq(kind, Owner::Mob as i32), c.eq(kind, PLAYER)), || {
                c.ret(c.concat(&[c.cast(Type::Int, c.text_is_set(c.global_of(entity, name)))]));
            });
        })
    }

    /// Only players, whose context is always 0, and owners of triggers can hold globals.
    pub(super) fn set_global_of(self, entity: Value, name: Value, value: Value, context: Value) {
        let arguments = [entity, name, value, context];
        self.shared("set_global_of", arguments, None, |c, [entity, name, value, context]| {
            let globals = c.program.script.globals;
            c.when(c.eq(c.host("kind", &[entity]), PLAYER), || {
                c.write(globals, c.script_for(entity), name, value, 0.into());
                c.ret_nothing();
            });
            let script = c.map_get(c.program.scripts, entity);
            c.when(script, || c.write(globals, script, name, value, context));
        });
    }

    pub(super) fn first_named(self, first: Value, name: Value) -> Value {
        self.shared("first_named", [first, name], Some(first.ty), |c, [first, name]| {
            let v = c.program.variable;
            c.for_chain(first, v.next, |each| {
                c.when(c.eq(c.field(v.name, each), name), || c.ret(each))
            });
        })
    }

    pub(super) fn first_in_context(self, first: Value, name: Value, context: Value) -> Value {
        self.shared(
            "first_in_context",
            [first, name, context],
            Some(first.ty),
            |c, [first, name, context]| {
                let v = c.program.variable;
                c.for_chain(first, v.next, |each| {
                    c.when(c.eq(c.field(v.name, each), name), || {
                        c.when(c.is_in_context(each, context), || c.ret(each))
                    });
                });
            },
        )
    }

    fn is_in_context(self, variable: Value, context: Value) -> Value {
        let own = self.field(self.program.variable.context, variable);
        self.or(self.eq(own, 0), self.eq(own, context))
    }

    /// Writes to the chain in a field of `holder`. Only the first entry with the name is looked at.
    pub(super) fn write(
        self,
        chain: FieldId,
        holder: Value,
        name: Value,
        value: Value,
        context: Value,
    ) {
        let first = self.field(chain, holder);
        let arguments = [first, name, value, context];
        let first =
            self.shared("write", arguments, Some(first.ty), |c, [first, name, value, context]| {
                let v = c.program.variable;
                let found = c.first_named(first, name);
                c.when(found, || {
                    c.when(c.is_in_context(found, context), || {
                        c.set_field(v.value, found, value);
                        c.ret(first);
                    });
                });
                let new = c.new_record(v.record);
                for (field, value) in
                    [(v.name, name), (v.value, value), (v.context, context), (v.next, first)]
                {
                    c.set_field(field, new, value);
                }
                c.ret(new);
            });
        self.set_field(chain, holder, first);
    }

    pub(super) fn remove_variable(self, chain: FieldId, holder: Value, variable: Value) {
        let first = self.field(chain, holder);
        let first = self.shared(
            "remove_variable",
            [first, variable],
            Some(first.ty),
            |c, [first, variable]| {
                let first = c.unlinked(first, variable, c.program.variable.next);
                c.kill(variable);
                c.ret(first);
            },
        );
        self.set_field(chain, holder, first);
    }

    pub(super) fn clear_variables(self, chain: FieldId, holder: Value) {
        self.for_chain(self.field(chain, holder), self.program.variable.next, |each| {
            self.kill(each)
        });
        self.set_field(chain, holder, 0);
    }
}
