//! Lets a game read the dispatcher's state, for its `stat` command and its player files.

use trigc_ir::{FieldId, NEVER, Type, Value};

use super::{Code, Program};
use crate::lower::value::Term;

impl Program<'_> {
    pub(super) fn export_listings(&self) {
        let Self { instance: i, script: s, definition: d, variable: v, .. } = *self;
        let parts =
            [("global_name", v.name), ("global_value", v.value), ("global_context", v.context)];
        for (export, part) in parts {
            self.export_one(export, |c, [owner, index]| {
                c.if_nth(owner, s.globals, v.next, index, |found| c.ret(c.field(part, found)));
            });
        }
        self.export_one("delete_global", |c, [owner, name]| {
            let script = c.map_get(self.scripts, owner);
            c.unless(script, || c.ret(false));
            let found =
                c.first_named(c.field(s.globals, script), c.lower_case(&Term::unknown(name)));
            c.unless(found, || c.ret(false));
            c.remove_variable(s.globals, script, found);
            c.ret(true);
        });
        self.export_one("attached_vnum", |c, [owner, index]| {
            c.if_nth(owner, s.first, i.next, index, |found| {
                c.ret(c.field(d.vnum, c.field(i.definition, found)));
            });
            c.ret(-1);
        });
        self.export_one("wait_left", |c, [owner, index]| {
            c.if_nth(owner, s.first, i.next, index, |found| {
                let time = c.host("wake_time", &[c.cast(Type::Int, found)]);
                c.when(c.eq(time, NEVER), || c.ret(-1));
                c.when(c.ge(time, 0), || c.ret(c.max(c.sub(time, c.clock(self.waits)), 1)));
            });
        });
    }
}

impl Code<'_> {
    /// Visits one record of a chain in an owner's script, if there is such a record.
    fn if_nth(
        self,
        owner: Value,
        chain: FieldId,
        next: FieldId,
        index: Value,
        visit: impl FnOnce(Value),
    ) {
        let (script, seen) = (self.map_get(self.program.scripts, owner), self.variable(0));
        self.when(script, || {
            self.for_chain(self.field(chain, script), next, |each| {
                self.when(self.eq(seen, index), || visit(each));
                self.assign(seen, self.add(seen, 1));
            });
        });
    }
}
