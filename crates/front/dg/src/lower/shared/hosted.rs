//! A game that keeps its own attachments, variables, commands and queue.
//!
//! It runs the same bodies as the dispatcher does. Each shared function that would touch the
//! dispatcher's state asks the game instead, and the runtime's `dg` module carries those calls.

use trigc_ir::{Type, Value};

use super::{Code, Program};
use crate::syntax::Types;

impl Program<'_> {
    pub(super) fn export_hosted(&self) {
        let Self { instance: i, definition: d, result, .. } = *self;
        let number = |c: Code<'_>, record| c.cast(Type::Int, record);
        self.export_one("hosted_open", |c, []| {
            c.set(self.hosted, true);
            c.set(self.indirect_up_to, i64::MAX);
            c.for_chain(c.get(c.first_definition()), d.next, |each| {
                let [trigger, vnum, kind] = [d.trigger, d.vnum, d.kind].map(|it| c.field(it, each));
                c.host("hosted_define", &[number(c, each), trigger, vnum, kind]);
            });
        });
        self.export_one("hosted_begin", |c, [definition, owner]| {
            let new = c.new_record(i.record);
            c.set_field(i.definition, new, c.cast(Type::Record(d.record), definition));
            c.set_field(i.owner, new, owner);
            c.ret(number(c, new));
        });
        self.export_one("hosted_advance", |c, [handle]| {
            let (instance, outer_result) = (c.cast(Type::Record(i.record), handle), c.get(result));
            let start = || {
                let definition = c.field(i.definition, instance);
                c.take_event_variables(c.field(d.types, definition));
                c.start(c.field(d.body, definition), &[instance]);
            };
            c.set(result, 1);
            c.if_else(c.is_busy(instance), || _ = c.host("hosted_resume", &[handle]), start);
            c.unless(c.is_busy(instance), || c.kill(instance));
            let own_result = c.get(result);
            c.set(result, outer_result);
            c.ret(own_result);
        });
        self.export_one("hosted_cancel", |c, [handle]| {
            c.kill(c.cast(Type::Record(i.record), handle))
        });
    }
}

impl Code<'_> {
    /// The game has made them locals already. A body looks for them where an event leaves them.
    fn take_event_variables(self, types: Value) {
        for &(name, global) in &self.program.event_variables {
            let binders = self.program.vocabulary.types.iter();
            let binders = binders.filter(|it| it.binds.iter().any(|bound| bound.0 == name));
            let mask = binders.fold(0, |mask, it| mask | Types::bit(it.letter));
            if mask & self.program.types == 0 {
                continue;
            }
            self.when(self.and(types, mask.cast_signed()), || {
                let text = self.host("hosted_local", &[self.text(name)]);
                let is_text = self.program.module.module().code.globals[global].ty == Type::Text;
                self.set(global, if is_text { text } else { self.host("hosted_entity", &[text]) });
            });
        }
    }

    pub(in crate::lower) fn when_hosted(self, then: impl FnOnce()) {
        self.when(self.get(self.program.hosted), then);
    }

    /// Returns the game's answer from a shared function.
    pub(in crate::lower) fn answer_if_hosted(self, answer: impl FnOnce() -> Value) {
        self.when_hosted(|| self.ret(answer()));
    }

    /// Leaves to the game what the rest of a shared function would do.
    pub(super) fn delegate_if_hosted(self, import: &str, arguments: impl FnOnce() -> Vec<Value>) {
        self.when_hosted(|| {
            self.host(import, &arguments());
            self.ret_nothing();
        });
    }

    /// As [`delegate_if_hosted`](Self::delegate_if_hosted), for the line with these parts.
    pub(super) fn hand_over_line(self, parts: &[Value]) {
        self.delegate_if_hosted("hosted_command", || vec![self.concat(parts)]);
    }

    pub(in crate::lower) fn hosted_field(
        self,
        name: Value,
        value: Value,
        field: Value,
        argument: Value,
    ) -> Value {
        self.host("hosted_field", &[name, value, field, argument])
    }

    /// Logs a fault of the trigger's blocks or loops, in the engine's words.
    pub(in crate::lower) fn log_flow(self, instance: Value, fault: &str) {
        self.shared("log_flow", [instance, self.text(fault)], None, |c, [instance, fault]| {
            let Program { instance: i, definition: d, .. } = *c.program;
            let vnum = c.field(d.vnum, c.field(i.definition, instance));
            c.host(
                "hosted_log",
                &[c.concat(&[c.text("Trigger VNum "), vnum, c.text(" has "), fault])],
            );
        });
    }

    /// Logs a statement that has nothing after its verb, in the engine's words.
    pub(in crate::lower) fn log_bare(self, instance: Value, verb: &str, line: &[u8]) {
        let fault = self.text([verb.as_bytes(), b" w/o an arg: '", line, b"'"].concat());
        self.shared("log_bare", [instance, fault], None, |c, [instance, fault]| {
            let Program { instance: i, definition: d, .. } = *c.program;
            let [name, vnum] =
                [d.name, d.vnum].map(|it| c.field(it, c.field(i.definition, instance)));
            let parts = [c.text("Trigger: "), name, c.text(", VNum "), vnum, c.text(". "), fault];
            c.host("hosted_log", &[c.concat(&parts)]);
        });
    }
}
