//! The functions that go over every id, zone and monitor of the map, which the prelude calls.

use trigc_ir::{Builder, FunctionId, Value, values};

use super::{Item, Lowering};
use crate::analysis::ownership::{Ownership, Series};
use crate::analysis::shape::Shape;
use crate::vocabulary::Kind;

/// The game may name these when a match starts.
const POLICIES: [&str; 9] =
    ["wingman", "common", "same", "new", "one", "balanced", "all", "document", "sorted"];

impl Lowering<'_> {
    /// Gives the function that starts a match, and also fits one from another build to this one.
    pub(super) fn round(&self, ownership: &Ownership, items: &[Item]) -> FunctionId {
        let (m, prelude) = (self.m, &self.prelude);
        POLICIES.iter().for_each(|policy| _ = m.symbol(policy));
        let (monitors, zones): (Vec<_>, Vec<_>) =
            items.iter().partition(|it| it.element.kind == Kind::Monitor);
        let fortresses: Vec<_> = zones.iter().filter(|zone| zone.is_fortress()).collect();
        prelude.define("HAS_ZONES", !zones.is_empty());
        prelude.define("HAS_FORTRESSES", !fortresses.is_empty());
        prelude
            .define("HAS_DEATH_ZONES", zones.iter().any(|it| it.element.text("effect") == "death"));

        let define = |name: &str, body: &dyn Fn(&Builder)| {
            prelude.define(name, m.address(m.function(name, &[], None, body)));
        };
        let each_id = |visit: &dyn Fn([Value; 3])| {
            for series in Series::BOTH {
                for (row, id) in ownership.ids(series).iter().enumerate() {
                    visit(*values![series == Series::Team, m.symbol(id), row]);
                }
            }
        };
        define("claim_ids", &|b| each_id(&|id| _ = prelude.call(b, "claim", &id)));
        define("step_items", &|b| {
            self.monitors.values().for_each(|monitor| monitor.start_tick(b));
            zones.iter().filter_map(|zone| self.zone(zone)).for_each(|it| _ = b.call(it, &[]));
            if !fortresses.is_empty() {
                prelude.call(b, "check_survivor", &[]);
            }
            monitors.iter().for_each(|monitor| _ = b.call(self.monitor(monitor), &[]));
        });
        define("reset_items", &|b| {
            for &(item, global, value) in self.resets.borrow().iter() {
                b.unless(b.is_kept(item), || b.set(global, value));
            }
        });
        define("own_fortresses", &|b| {
            for zone in &fortresses {
                prelude.call(b, "give_owners", values![zone.id, self.zone_owners(b, zone.element)]);
            }
        });
        prelude.export_all();

        m.function("init", &[], None, |b| {
            prelude.call(b, "begin_lobby", &[]);
            each_id(&|id| _ = prelude.call(b, "add_id", &id[..2]));
            self.monitors.values().for_each(|monitor| monitor.create(b));
            if !fortresses.is_empty() {
                prelude.call(b, "begin_fortresses", &[]);
            }
            for zone in &fortresses {
                let centre = Shape::of(zone.element).map(|shape| shape.centre).unwrap_or_default();
                let [x, y] = centre.map(|it| it.term(0));
                prelude.call(b, "add_fortress", values![zone.id, x, y]);
            }
            prelude.call(b, "resume_round", &[]);
        })
    }
}
