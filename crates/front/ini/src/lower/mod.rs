//! Generates a map's whole trigger runtime.
//!
//! The part that every map shares is written over the records in [`state`]: [`definitions`] makes
//! instances, [`instances`] switches and frees them, [`offers`] examines them, [`lists`] walks them
//! each frame, [`movement`] offers to cells and zones, and [`signals`] holds variables and the
//! mission timer. A trigger adds its [`events`] and its [`actions`], and [`init`] ties them together.
//!
//! A listed tag is a task that sleeps while no offer could change it. A test that fails gives the
//! first frame on which time alone could make it pass, and anything else that it reads wakes it.

mod actions;
mod data;
mod definitions;
mod events;
mod houses;
mod init;
mod instances;
mod lists;
mod movement;
mod offers;
mod reload;
mod signals;
mod state;

use trigc_diagnostics::Source;
use trigc_ir::{Module, ModuleBuilder, Scheduling, Value};

use crate::analysis::{Map, TagId, TeamId};
use crate::{interface, vocabulary};
use state::{Routines, State};

struct Lower<'l, 'a> {
    m: &'l ModuleBuilder<'l>,
    map: &'l Map<'a>,
    state: State,
    routines: Routines,
    skips_idle: bool,
}

pub(crate) fn lower(map: &Map, module: Module, source: &Source, scheduling: Scheduling) -> Module {
    let is_extended = !std::ptr::eq(map.vocabulary, &*vocabulary::BUILT_IN);
    let extended = is_extended.then(|| interface::of(map.vocabulary));
    let m = ModuleBuilder::extend(module, extended.as_ref().unwrap_or(&interface::BUILT_IN));
    let state = State::declare(&m);
    let routines = Routines::declare(&m, &state);
    let lower =
        Lower { m: &m, map, state, routines, skips_idle: scheduling == Scheduling::SkipIdle };

    let facts = lower.facts();
    lower.define_definitions();
    lower.define_instances();
    lower.define_offers();
    lower.define_lists(&facts);
    lower.define_movement();
    lower.define_signals();
    lower.define_houses();
    let name = source.file_name();
    let init = lower.define_init(&facts);
    let unit = m.unit(name.rsplit_once('.').map_or(name, |(stem, _)| stem), init);
    m.module().code.units[unit].reload = Some(init);
    lower.write_tables();
    m.finish()
}

impl Lower<'_, '_> {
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

    /// The number of a built-in event, which a fork may have changed or dropped.
    fn event_number(&self, name: &str) -> i32 {
        self.map
            .vocabulary
            .events
            .named(self.map.target, name)
            .map_or(offers::NOTHING_IN_PARTICULAR, |event| event.id)
    }
}
