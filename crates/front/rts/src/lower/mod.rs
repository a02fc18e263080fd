//! RTS's rules, as generated code.
//!
//! Each instance of a script is a task, which calls the script's `body` whenever its turn comes.
//! Everything that scripts have in common is in the [prelude](PRELUDE). The game tells that what
//! changes, and only the instances that a change concerns are woken.

mod body;
mod conditions;
mod fingerprint;
mod flow;
mod nodes;
mod units;

use std::sync::LazyLock;

use trigc_ir::{Id, Interface, Module, ModuleBuilder, Scheduling, TriggerId};
use trigc_prelude::{Compiler, Prelude, prelude};

use crate::analysis::Setting;
use crate::syntax::{Mod, Script, ScriptTag, Statement, When};
use crate::target::Target;
use crate::vocabulary::Context;

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    prelude!(
        "state",
        "scheduler",
        "steady",
        "conditions",
        "instances",
        "switching",
        "players",
        "commands"
    )
});

pub(crate) struct Input<'a> {
    pub tree: &'a Mod<'a>,
    pub setting: &'a Setting<'a>,
    pub target: Target,
    pub scheduling: Scheduling,
    pub has_probes: bool,
}

pub(crate) fn lower(mut module: Module, interface: &Interface, input: &Input) -> Module {
    let level = std::mem::take(&mut module.level);
    let mut m = ModuleBuilder::extend(module, interface);
    m.has_probes = input.has_probes;
    let (prelude, scripts) = (&PRELUDE.compiler(&m), &input.tree.scripts);
    let mut steps = scripts.iter().flat_map(|script| &script.steps);
    prelude.define("FOLLOWS_THE_RULES", input.target == Target::Rules);
    prelude.define("POLLS", input.scheduling == Scheduling::PollEverything);
    prelude.define("USES_FILTERS", scripts.iter().any(|it| it.properties.when != When::ALWAYS));
    prelude.define("USES_SOUNDS", steps.clone().any(makes_sound));
    let uses_tag_zero = steps.any(|step| step.tag() == Some(&ScriptTag::Number(0)));
    let shared = trigc_prelude::Lowering { prelude, level: &level };
    Lowering { m: &m, prelude, shared, input, uses_tag_zero }.units();
    crate::tables::shared_rows(&m, input.tree, input.setting);
    prelude.export_all();
    Module { level, ..m.finish() }
}

fn makes_sound(step: &Statement) -> bool {
    step.command.context.contains(&Context::Voice)
}

struct Lowering<'a> {
    m: &'a ModuleBuilder<'a>,
    prelude: &'a Compiler<'a>,
    shared: trigc_prelude::Lowering<'a>,
    input: &'a Input<'a>,
    uses_tag_zero: bool,
}

/// A script, with its place in load order.
#[derive(Clone, Copy)]
struct Source<'a> {
    index: usize,
    script: &'a Script<'a>,
}

impl Source<'_> {
    fn trigger(self) -> TriggerId {
        TriggerId::from_index(self.index)
    }
}

impl Lowering<'_> {
    fn follows_the_rules(&self) -> bool {
        self.input.target == Target::Rules
    }
}
