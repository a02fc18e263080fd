//! What generated code needs for a game that keeps its own state, which `hosted.prelude` explains.

use trigc_ir::Value;

use super::Code;

impl Code<'_> {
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
        self.prelude("log_flow", &[instance, self.text(fault)]);
    }

    /// Logs a statement that has nothing after its verb, in the engine's words.
    pub(in crate::lower) fn log_bare(self, instance: Value, verb: &str, line: &[u8]) {
        let fault = self.text([verb.as_bytes(), b" w/o an arg: '", line, b"'"].concat());
        self.prelude("log_bare", &[instance, fault]);
    }
}
