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
        self.read_as("read", instance, name, false)
    }

    /// As [`read`](Self::read), for a name with no field, which may be a fork's built-in variable.
    pub(in crate::lower) fn read_bare(self, instance: Value, name: Value) -> Value {
        self.read_as("read_bare", instance, name, true)
    }

    fn read_as(self, function: &str, instance: Value, name: Value, or_built_in: bool) -> Value {
        self.shared(function, [instance, name], Some(Type::Text), |c, [instance, name]| {
            c.answer_if_hosted(|| c.host("hosted_variable", &[name, or_built_in.into()]));
            c.if_visible(instance, name, |found| c.ret(c.field(c.program.variable.value, found)));
        })
    }

    /// Visits the variable that a trigger sees by this name. The visit has to return.
    pub(super) fn if_visible(self, instance: Value, name: Value, visit: impl Fn(Value)) {
        let Program { instance: i, script: s, .. } = *self.program;
        self.for_named(self.field(i.locals, instance), name, &visit);
        let script = self.field(i.script, instance);
        self.for_named(self.field(s.globals, script), name, |each| {
            self.if_in_context(each, || self.field(s.context, script), || visit(each));
        });
    }

    /// `global`, for a local that the trigger holds itself. Late evaluation may have left copies.
    pub(in crate::lower) fn publish(self, instance: Value, name: Value, value: Value) {
        self.shared("publish", [instance, name, value], None, |c, [instance, name, value]| {
            let i = c.program.instance;
            c.when_hosted(|| _ = c.host("hosted_set_local", &[name, value]));
            c.hand_over_line(&[c.text("global "), name]);
            c.unless(c.text_is_set(value), || c.ret_nothing());
            c.for_named(c.field(i.locals, instance), name, |copy| {
                c.remove_variable(i.locals, instance, copy)
            });
            c.write_global(c.field(i.script, instance), name, value);
        });
    }

    /// Writes one of a script's globals, in the context that the script is in.
    pub(super) fn write_global(self, script: Value, name: Value, value: Value) {
        let s = self.program.script;
        self.write(s.globals, script, name, value, self.field(s.context, script));
    }

    pub(in crate::lower) fn set_local(self, instance: Value, name: Value, value: Value) {
        self.shared("set_local", [instance, name, value], None, |c, [instance, name, value]| {
            let Program { instance: i, script: s, .. } = *c.program;
            c.delegate_if_hosted("hosted_set_local", || vec![name, value]);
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
            c.answer_if_hosted(|| {
                c.host("hosted_entity_field", &[entity, c.text("varexists"), name])
            });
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

    /// Visits each variable of a chain that has this name. The visit may kill it.
    fn for_named(self, first: Value, name: Value, visit: impl FnOnce(Value)) {
        let v = self.program.variable;
        self.for_chain(first, v.next, |each| {
            self.when(self.eq(self.field(v.name, each), name), || visit(each))
        });
    }

    pub(super) fn first_named(self, first: Value, name: Value) -> Value {
        self.shared("first_named", [first, name], Some(first.ty), |c, [first, name]| {
            c.for_named(first, name, |each| c.ret(each));
        })
    }

    pub(super) fn first_in_context(self, first: Value, name: Value, context: Value) -> Value {
        let arguments = [first, name, context];
        self.shared("first_in_context", arguments, Some(first.ty), |c, [first, name, context]| {
            c.for_named(first, name, |each| c.if_in_context(each, || context, || c.ret(each)));
        })
    }

    /// A variable of context 0 is in every context.
    fn if_in_context(self, variable: Value, context: impl FnOnce() -> Value, then: impl FnOnce()) {
        let (own, other) = (self.field(self.program.variable.context, variable), self.block());
        self.when(own, || self.jump_unless(self.eq(own, context()), other));
        then();
        self.enter(other);
    }

    /// Writes to the chain in a field of `holder`. Only the first entry with the name is looked at.
    fn write(self, chain: FieldId, holder: Value, name: Value, value: Value, context: Value) {
        let v = self.program.variable;
        let (first, absent, written) = (self.field(chain, holder), self.block(), self.block());
        self.for_named(first, name, |found| {
            self.if_in_context(
                found,
                || context,
                || {
                    self.set_field(v.value, found, value);
                    self.jump(written);
                },
            );
            self.jump(absent);
        });
        self.enter(absent);
        let new = self.new_record(v.record);
        for (field, value) in
            [(v.name, name), (v.value, value), (v.context, context), (v.next, first)]
        {
            self.set_field(field, new, value);
        }
        self.set_field(chain, holder, new);
        self.enter(written);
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
