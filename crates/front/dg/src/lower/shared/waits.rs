//! Time: when a waiting trigger goes on.

use trigc_dg_text::PULSES_PER_HOUR;
use trigc_ir::{NEVER, Type, Value};

use super::{Code, Program};

impl Program<'_> {
    pub(super) fn export_tick(&self) {
        self.export_one("tick", |c, [now]| {
            c.set(self.nesting, 1);
            c.drain(self.waits, now);
            c.set(self.nesting, 0);
            c.release_detached(Type::Entity.zero());
        });
    }
}

impl Code<'_> {
    /// Suspends the trigger for at least one pulse, or for ever if `pulses` is negative.
    pub(in crate::lower) fn wait(self, pulses: Value) {
        let Program { waits, wait_order, .. } = *self.program;
        let after = |c: Code<'_>, pulses| c.add(c.clock(waits), c.cast(Type::Ticks, pulses));
        let time = match pulses.as_word() {
            Some(0..) => after(self, pulses),
            _ => self.shared("wake_time", [pulses], Some(Type::Ticks), |c, [pulses]| {
                c.when(c.lt(pulses, 0), || c.ret(NEVER));
                c.ret(after(c, pulses));
            }),
        };
        let order = self.sub(self.get(wait_order), 1);
        self.set(wait_order, order);
        self.sleep(waits, time, order);
    }

    /// The `pulses` of a wait in hours, unless the game has hours of its own length.
    pub(in crate::lower) fn delay_in_hours(self, text: Value, pulses: Value) -> Value {
        self.shared("delay_in_hours", [text, pulses], Some(Type::Int), |c, [text, pulses]| {
            c.answer_if_hosted(|| c.host("hosted_delay", &[text]));
            c.ret(pulses);
        })
    }

    /// The pulses that `wait` with this text takes, from now.
    pub(in crate::lower) fn delay(self, text: Value) -> Value {
        self.shared("delay", [text], Some(Type::Int), |c, [text]| {
            c.answer_if_hosted(|| c.host("hosted_delay", &[text]));
            let hour = c.text_to_int(c.host("calendar", &[c.text("hour")]));
            let past_hour = c.rem(c.cast(Type::Int, c.clock(c.program.waits)), PULSES_PER_HOUR);
            c.ret(c.host("text_delay", &[text, c.add(c.mul(hour, PULSES_PER_HOUR), past_hour)]));
        })
    }
}
