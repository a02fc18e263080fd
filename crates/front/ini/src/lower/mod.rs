//! Generates a map's whole trigger runtime.
//!
//! The part that every map shares is the [prelude](PRELUDE). A trigger adds its [`events`] and its
//! [`actions`], and [`init`] loads them.

mod actions;
mod data;
mod events;
mod facts;
mod fingerprint;
mod init;

use std::sync::LazyLock;

use trigc_diagnostics::Sources;
use trigc_ir::{BlockId, Builder, Module, ModuleBuilder, Presence, Scheduling, Value, values};
use trigc_prelude::{Compiler, Prelude, prelude};

use crate::analysis::{Cell, Map, Start, TagId, TeamId, Variable, movement_zones};
use crate::target::{Family, Trait};
use crate::vocabulary::Attach;
use crate::{interface, vocabulary};

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    prelude!("state", "instances", "offers", "lists", "signals", "loading", "locals")
});

struct Lower<'l, 'a> {
    m: &'l ModuleBuilder<'l>,
    map: &'l Map<'a>,
    prelude: Compiler<'l>,
    skips_idle: bool,
}

pub(crate) fn lower(
    map: &Map,
    module: Module,
    sources: &Sources,
    scheduling: Scheduling,
) -> Module {
    let is_extended = !std::ptr::eq(map.vocabulary, &*vocabulary::BUILT_IN);
    let extended = is_extended.then(|| interface::of(map.vocabulary));
    let m = ModuleBuilder::extend(module, extended.as_ref().unwrap_or(&interface::BUILT_IN));
    let skips_idle = scheduling == Scheduling::SkipIdle;
    let lower = Lower { m: &m, map, prelude: PRELUDE.compiler(&m), skips_idle };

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
    let name = sources[map.ini.file].file_name();
    let init = lower.define_init(&facts);
    let unit = m.unit(name.rsplit_once('.').map_or(name, |(stem, _)| stem), init);
    m.module().code.units[unit].reload = Some(init);
    lower.write_tables();
    m.finish()
}

/// Where a variable is kept in the prelude's `variables`.
fn variable_key(variable: Variable) -> Value {
    (i64::from(variable.index) * 2 + i64::from(variable.is_global)).into()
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
        for name in
            ["entered_by", "crosses_row", "crosses_column", "zone_entry", "any_crate_picked"]
        {
            let event = map.vocabulary.events.named(target, name);
            prelude.define(&name.to_ascii_uppercase(), event.map_or(-1, |event| event.id));
        }
        let neutral =
            map.houses.types.iter().position(|it| it.name.eq_ignore_ascii_case(b"Neutral"));
        let stand_in = neutral.filter(|_| target.has(Trait::EmptyStartIsNeutral));
        prelude.define("STAND_IN", stand_in.map_or(-1, |house| house as i32));
        prelude.define("FIRST_START", Start { position: 0, spelling: Trait::SpawnHouses }.number());
    }

    /// The house that `number` stands for. If it does not play, control goes to `absent`.
    fn house_or_jump(&self, b: &Builder, number: Option<i32>, absent: BlockId) -> Value {
        let number = number.unwrap_or(-1);
        match self.map.houses.presence(number) {
            Presence::Always | Presence::Sometimes(_) => {}
            Presence::Contingent => {
                let house = self.prelude.call(b, "live_house", values![number]);
                b.jump_if(b.lt(house, 0), absent);
                return house;
            }
            Presence::Never => b.jump(absent),
        }
        number.into()
    }

    /// A field of the trigger instance that is a function's first parameter.
    fn of_trigger(&self, b: &Builder, field: &'static str) -> Value {
        b.field(self.prelude.field("Trigger", field), b.param(0))
    }

    /// A field of that instance's tag.
    fn of_tag(&self, b: &Builder, field: &'static str) -> Value {
        b.field(self.prelude.field("Tag", field), self.of_trigger(b, "tag"))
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
