//! The prelude's functions that a trigger's code calls.

use trigc_dg_text::Verb;
use trigc_ir::{Type, Value, values};

use super::Code;
use crate::lower::value::Term;

/// A method for each function, which the prelude explains.
macro_rules! functions {
    ($($name:ident($($param:ident),*) $(-> $result:ty)?;)*) => {$(
        pub(in crate::lower) fn $name(self, $($param: Value),*) $(-> $result)? {
            let _result = self.prelude(stringify!($name), &[$($param),*]);
            $(<$result>::from(_result))?
        }
    )*};
}

impl Code<'_> {
    functions! {
        set_local(instance, name, value);
        refuse_name(name);
        global_of(entity, name) -> Value;
        has_global(entity, name) -> Value;
        has_attached(entity, vnum) -> Value;
        is_detached(instance) -> Value;
        evaluate(instance, text) -> Value;
        substitute(instance, text) -> Value;
        delay(text) -> Value;
        delay_in_hours(text, pulses) -> Value;
    }

    pub(super) fn prelude(self, function: &str, args: &[Value]) -> Value {
        self.program.prelude.call(self.b, function, args)
    }

    /// A local, or else a global of the owner; unset if there is neither.
    pub(in crate::lower) fn read(self, instance: Value, name: Value) -> Value {
        self.host("read_variable", values![self.cast(Type::Int, instance), name, false])
    }

    /// As [`read`](Self::read), for a name with no field, which may be a fork's built-in variable.
    pub(in crate::lower) fn read_bare(self, instance: Value, name: Value) -> Value {
        self.host("read_variable", values![self.cast(Type::Int, instance), name, true])
    }

    /// `global`, for a local that the trigger holds itself.
    pub(in crate::lower) fn publish(self, instance: Value, name: Value, value: Value) {
        self.host("make_global", &[self.cast(Type::Int, instance), name, value]);
    }

    /// Suspends the trigger for at least one pulse, or for ever if `pulses` is negative.
    pub(in crate::lower) fn wait(self, pulses: Value) {
        let time = if matches!(pulses.as_word(), Some(0..)) { "after" } else { "after_or_never" };
        self.prelude("sleep_until", &[self.prelude(time, &[pulses])]);
    }

    /// Runs a statement that has been split into its lower-case `name` and its `rest`. Those that
    /// change the flow are for the caller.
    pub(in crate::lower) fn perform(self, verb: Verb, instance: Value, name: Value, rest: Value) {
        let command = |name| self.command(name, self.running(instance).owner, &Term::unknown(rest));
        match verb {
            Verb::Cast => command("cast"),
            Verb::Affect => command("affect"),
            Verb::Nop | Verb::Halt | Verb::Wait | Verb::Game => {}
            _ => _ = self.prelude(&format!("do_{verb:?}").to_lowercase(), &[instance, name, rest]),
        }
    }

    /// `attach` or `detach`, for the entity with this id.
    pub(in crate::lower) fn change_triggers(
        self,
        verb: Verb,
        instance: Value,
        which: Value,
        id: Value,
    ) {
        let owner = self.cast(Type::Entity, id);
        match verb {
            Verb::Detach => self.prelude("detach", &[instance, owner, which]),
            _ => self.prelude("attach", &[owner, which]),
        };
    }
}
