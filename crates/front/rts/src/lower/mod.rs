//! RTS's rules, as generated code.
//!
//! Each instance of a script is a task, which calls the script's `body` whenever its turn comes.
//! Everything that scripts have in common is in the [prelude](PRELUDE). The game tells that what
//! changes, and only the instances that a change concerns are woken.

mod actions;
mod body;
mod conditions;
mod fingerprint;
mod flow;
mod nodes;
mod units;

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_ir::{
    Builder, FunctionId, Id, Interface, Module, ModuleBuilder, Scheduling, TriggerId, Type, Value,
};
use trigc_prelude::{Compiler, Prelude, prelude};

use crate::analysis::Setting;
use crate::analysis::ddf::Definitions;
use crate::analysis::paths::Paths;
use crate::name;
use crate::syntax::{Mod, Script, ScriptTag, Statement, When};
use crate::target::Target;
use crate::vocabulary::Context;

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| {
    prelude!("state", "scheduler", "conditions", "instances", "switching", "players", "commands")
});

pub(crate) struct Input<'a> {
    pub tree: &'a Mod<'a>,
    pub paths: &'a Paths,
    pub ddf: &'a Definitions,
    pub setting: &'a Setting<'a>,
    pub target: Target,
    pub scheduling: Scheduling,
}

pub(crate) fn lower(module: Module, interface: &Interface, input: &Input) -> Module {
    let m = ModuleBuilder::extend(module, interface);
    let (prelude, scripts) = (PRELUDE.compiler(&m), &input.tree.scripts);
    let mut steps = scripts.iter().flat_map(|script| &script.steps);
    prelude.define("FOLLOWS_THE_RULES", input.target == Target::Rules);
    prelude.define("POLLS", input.scheduling == Scheduling::PollEverything);
    prelude.define("USES_FILTERS", scripts.iter().any(|it| it.properties.when != When::ALWAYS));
    prelude.define("USES_SOUNDS", steps.clone().any(makes_sound));
    let uses_tag_zero = steps.any(|step| step.tag() == Some(&ScriptTag::Number(0)));
    let lowering = Lowering { m: &m, prelude, input, uses_tag_zero, commands: RefCell::default() };
    lowering.units();
    crate::tables::shared_rows(&m, input.tree, input.setting);
    lowering.prelude.export_all();
    m.finish()
}

fn makes_sound(step: &Statement) -> bool {
    step.command.context.contains(&Context::Voice)
}

struct Lowering<'a> {
    m: &'a ModuleBuilder<'a>,
    prelude: Compiler<'a>,
    input: &'a Input<'a>,
    uses_tag_zero: bool,
    /// The function of each command that takes something from its instance.
    commands: RefCell<FxHashMap<String, FunctionId>>,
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
    /// A function of one script, named so that edits to other scripts leave the name alone.
    fn script_function(
        &self,
        source: Source,
        role: &str,
        params: &[Type],
        result: Option<Type>,
        body: impl FnOnce(&Builder, Value),
    ) -> Value {
        let name = format!("{}.{role}", self.m.module().level.triggers[source.trigger()].key);
        self.m.address(self.m.function(name, params, result, |b| {
            b.belongs_to(source.trigger());
            b.at(source.script.head);
            body(b, b.param(0).into());
        }))
    }

    /// Calls the prelude's function for a kind of group, such as `join_word`. The group's key
    /// comes after the first argument.
    fn call_for_group(&self, b: &Builder, verb: &str, group: Group, args: &[Value]) {
        let (kind, key) = match group {
            Group::Name(name) => ("name", self.m.symbol(name::loose(name))),
            Group::Tag(ScriptTag::Word(word)) => ("word", self.m.symbol(word)),
            Group::Tag(&ScriptTag::Number(number)) => ("number", number.into()),
        };
        self.prelude.call(b, &format!("{verb}_{kind}"), &[&[args[0], key], &args[1..]].concat());
    }

    fn follows_the_rules(&self) -> bool {
        self.input.target == Target::Rules
    }
}

/// The ways of picking scripts.
#[derive(Clone, Copy)]
enum Group<'a> {
    Name(&'a [u8]),
    Tag(&'a ScriptTag),
}
