//! Turns a world into IR.
//!
//! `body` compiles one trigger's lines. What all triggers use is in the [prelude](PRELUDE), or is
//! generated from tables by `shared`.
//!
//! Invariant: a trigger's code depends on that trigger alone. Whatever turns on the rest of the world,
//! or on whether the game keeps its own state, is decided inside a shared function.

mod body;
mod built_ins;
mod data;
mod fields;
mod operators;
mod shared;
mod value;

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use trigc_dg_text::Verb;
use trigc_ir::{Fingerprint, Job, Module, ModuleBuilder, Scheduling, Statistic, TriggerId};
use trigc_prelude::{Prelude, prelude};

use crate::interface;
use crate::syntax::{LineKind, Trigger, World};
use crate::target::Target;
use crate::vocabulary::Vocabulary;
use shared::Program;

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    prelude!("state", "attachments", "running", "variables", "statements", "hosted", "listings")
});

/// Adds code and data to a module that holds the world's triggers, in order.
///
/// [`Scheduling::PollEverything`] parses every line each time that it runs, as the engine does.
pub(crate) fn lower(
    module: Module,
    world: &World<'_>,
    vocabulary: &Vocabulary,
    target: Target,
    job: &Job<'_>,
) -> (Module, Statistic) {
    let mut builder = ModuleBuilder::extend(module, &interface::BUILT_IN);
    builder.has_probes = job.has_probes;
    let program = Program::new(&builder, vocabulary, target, world);
    let always_late = job.scheduling == Scheduling::PollEverything;
    let (mut lines, mut late_lines, mut definitions) = (0, 0, Vec::new());
    for (trigger, id) in world.triggers.iter().zip((0..).map(TriggerId)) {
        builder.fingerprint(id, |it| fingerprint(it, trigger));
        let compiled = body::compile(&program, trigger, id, always_late);
        data::add_command_lines(&builder, trigger, id, job.sources);
        lines += trigger.body.lines.len();
        late_lines += compiled.late_lines;
        definitions.push((trigger, id, compiled));
    }
    program.export(&definitions);
    data::add_tables(&program, world);
    let name = "lines with no late evaluation";
    (builder.finish(), Statistic { name, count: lines - late_lines, of: Some(lines) })
}

/// Owners have a trigger by its vnum and kind, so it cannot take its state to another. A new header
/// holds from the next event on, and disturbs no run.
fn fingerprint(fingerprint: &mut Fingerprint, trigger: &Trigger<'_>) {
    fingerprint.number(trigger.vnum.value.0);
    fingerprint.number(trigger.kind.owner().map_or(0, |kind| kind as i64));
    let commands = trigger.body.lines.iter().filter(|line| line.kind != LineKind::Comment);
    commands.for_each(|line| _ = fingerprint.bytes(line.text.bytes.trim_ascii_start()));
}

/// Every name that a script or a zone spells out as a global. Only these can hide a built-in
/// variable, or stand in for a built-in field that an entity lacks, in compiled code.
fn global_names(world: &World<'_>) -> FxHashSet<Vec<u8>> {
    let lines = world.triggers.iter().flat_map(|trigger| trigger.body.lines.iter());
    let stores = lines.filter(|line| matches!(line.verb, Verb::Global | Verb::Remote));
    let in_scripts = stores.map(|line| line.name().into_owned());
    let resets = world.zones.iter().flat_map(|zone| &zone.resets);
    let in_zones = resets.filter_map(|reset| Some(reset.variable?.0.value));
    in_scripts.chain(in_zones.map(<[u8]>::to_ascii_lowercase)).collect()
}
