//! The unit, which makes a record of each trigger's header when it starts or reloads.

use trigc_dg_text::Owner;
use trigc_ir::{TriggerId, values};

use super::{Code, Program};
use crate::lower::body::Compiled;
use crate::syntax::{Trigger, Types};

const HEADERS_PER_FUNCTION: usize = 512;

impl Program<'_> {
    pub(super) fn define_unit(&self, triggers: &[(&Trigger<'_>, TriggerId, Compiled)]) {
        let m = self.module;
        let define_all = |c: Code<'_>| {
            // Backwards, so that of two triggers with one vnum or name the first wins.
            for (index, some) in triggers.chunks(HEADERS_PER_FUNCTION).enumerate().rev() {
                c.shared(&format!("define_triggers.{index}"), [], None, |c, []| {
                    some.iter().rev().for_each(|&(trigger, id, body)| c.define(trigger, id, body));
                });
            }
        };
        let init = m.function("init", &[], None, |b| {
            define_all(Code { b, program: self });
            self.prelude.call(b, "start_clock", &[]);
        });
        let reload = m.function("reload", &[], None, |b| {
            self.prelude.call(b, "begin_reload", &[]);
            define_all(Code { b, program: self });
            self.prelude.call(b, "finish_reload", &[]);
        });
        let unit = m.unit(crate::level::WORLD, init);
        m.module().code.units[unit].reload = Some(reload);
    }
}

impl Code<'_> {
    fn define(self, trigger: &Trigger<'_>, id: TriggerId, body: Compiled) {
        let kind = trigger.kind.owner().unwrap_or(Owner::Mob);
        let letters = trigger.header.types.mask & !(u64::MAX << Types::COUNT);
        let header = values![
            i64::from(trigger.vnum.value.0) * 4 + kind as i64,
            id,
            self.program.module.address(body.function),
            self.text(&trigger.name.bytes),
            self.text(&trigger.arglist.bytes),
            (letters | self.program.start_variables(trigger)).cast_signed(),
            trigger.header.narg,
            body.event_variables,
        ];
        self.prelude("define", header);
    }
}
