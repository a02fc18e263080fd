//! Generates a map's whole trigger runtime.
//!
//! The part that every map shares is the [prelude](PRELUDE). The map's [`triggers`] come from its level,
//! through the shared lowering, and [`init`] loads them.

mod data;
mod facts;
mod fingerprint;
mod init;
mod triggers;

use std::sync::LazyLock;

use trigc_ir::{Builder, Level, Module, ModuleBuilder, Scheduling, Value};
use trigc_prelude::{Compiler, Lowering, Prelude, prelude};

use crate::analysis::{Cell, ENTERING_HOUSE, Map, Start, TagId, TeamId, movement_zones};
use crate::level::{Things, operands};
use crate::target::{Family, Trait};
use crate::vocabulary::{Attach, Quirk};
use crate::{interface, vocabulary};

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    prelude!(
        "state",
        "instances",
        "offers",
        "lists",
        "signals",
        "loading",
        "locals",
        "events",
        "actions"
    )
});

struct Lower<'l, 'a> {
    m: &'l ModuleBuilder<'l>,
    map: &'l Map<'a>,
    things: &'l Things,
    prelude: &'l Compiler<'l>,
    shared: Lowering<'l>,
    skips_idle: bool,
}

pub(crate) fn lower(
    map: &Map,
    (level, things): (&Level, &Things),
    module: Module,
    scheduling: Scheduling,
) -> Module {
    let is_extended = !std::ptr::eq(map.vocabulary, &*vocabulary::BUILT_IN);
    let extended = is_extended.then(|| interface::of(map.vocabulary));
    let m = ModuleBuilder::extend(module, extended.as_ref().unwrap_or(&interface::BUILT_IN));
    let skips_idle = scheduling == Scheduling::SkipIdle;
    let prelude = &PRELUDE.compiler(&m);
    let lower =
        Lower { m: &m, map, things, prelude, shared: Lowering { prelude, level }, skips_idle };

    lower.describe_engine();
    let facts = lower.facts();
    lower.define_review("review_general_facts", &facts, Attach::GENERAL);
    lower.define_review("review_house_facts", &facts, Attach::HOUSE);
    lower.prelude.export_all();
    m.export("movement_zone", |b| {
        for (number, name) in movement_zones(map.target).iter().enumerate() {
            b.when(b.text_equal_folded(b.param(0), b.text(name)), || b.ret(number));
        }
        b.ret(-1);
    });

    let init = lower.define_init(&facts);
    let unit = m.unit(&level.places.values()[0].name, init);
    m.module().code.units[unit].reload = Some(init);
    lower.write_tables();
    m.finish()
}

impl Lower<'_, '_> {
    /// Defines the prelude's constants.
    fn describe_engine(&self) {
        let (map, target, prelude) = (self.map, self.map.target, &self.prelude);
        prelude.define("POLLS", !self.skips_idle);
        prelude.define("RESTARTS_WHEN_ON", target.has(Trait::RestartWhenOn));
        prelude.define("HOUSES_GO_FORWARDS", target.family == Family::TiberianSun);
        prelude.define("HEEDS_DIFFICULTY", map.heeds_difficulty());
        prelude.define("GLOBALS", target.globals.unwrap_or(i32::MAX));
        prelude.define("LOCALS", target.locals.unwrap_or(i32::MAX));
        prelude.define("ROW", Cell::ROW);
        let has_zone_tags = map.reach.tags.values().iter().any(|tag| tag.chain.crossings.zone);
        prelude.define("HAS_ZONE_TAGS", has_zone_tags);
        for (name, quirk) in [
            ("ENTERED_BY", Quirk::Entry),
            ("CROSSES_ROW", Quirk::Row),
            ("CROSSES_COLUMN", Quirk::Column),
            ("ZONE_ENTRY", Quirk::Zone),
            ("ANY_CRATE_PICKED", Quirk::Crate),
        ] {
            prelude.define(
                name,
                map.vocabulary.events.with_quirk(target, quirk).map_or(-1, |it| it.id),
            );
        }
        let mut arguments = map
            .triggers
            .values()
            .iter()
            .flat_map(|it| &it.actions.list)
            .flat_map(|it| &it.arguments);
        prelude.define("KNOWS_ENTERING", arguments.any(|it| it.house() == Some(ENTERING_HOUSE)));
        let neutral =
            map.houses.types.iter().position(|it| it.name.eq_ignore_ascii_case(b"Neutral"));
        let stand_in = neutral.filter(|_| target.has(Trait::EmptyStartIsNeutral));
        prelude.define("STAND_IN", stand_in.map_or(-1, |house| house as i32));
        prelude.define("FIRST_START", Start { position: 0, spelling: Trait::SpawnHouses }.number());
    }

    /// Goes on with the house that `number` stands for, if it plays.
    fn with_house(&self, b: &Builder, number: Option<i32>, mut then: impl FnMut(&[Value])) {
        self.shared.evaluate(b, &operands::house(self.map, number), (&[], &[]), &mut then);
    }

    fn tag_symbol(&self, tag: TagId) -> Value {
        self.m.symbol(self.map.tags[tag].entry.key.text)
    }

    fn team_symbol(&self, team: TeamId) -> Value {
        self.m.symbol(self.map.teams.list[team].body.id.text)
    }

    /// Names of types reach the game in upper case, however a row spells them.
    fn type_symbol(&self, name: &[u8]) -> Value {
        self.m.symbol(name.to_ascii_uppercase())
    }
}
