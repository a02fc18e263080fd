//! RTS's rules, as generated code.
//!
//! Each instance of a script is a task, which calls the script's `body` whenever its turn comes.
//! Everything that scripts have in common is a shared function, made when first needed.
//!
//! The game tells the program what changes, through the exports in `events`, and only the
//! instances that the change concerns are woken. `scheduler` has the timing.

mod actions;
mod body;
mod conditions;
mod events;
mod flow;
mod instances;
mod kills;
mod menus;
mod nodes;
mod players;
mod reload;
mod scheduler;
mod state;
mod switching;
mod units;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use trigc_ir::{
    Builder, FunctionId, Id, Interface, Module, ModuleBuilder, Scheduling, TriggerId, Type, Value,
};

use crate::analysis::ddf::Definitions;
use crate::analysis::paths::Paths;
use crate::syntax::{Mod, Script, ScriptTag, When};
use crate::target::Target;
use crate::vocabulary::Context;
use state::State;

pub(crate) struct Input<'a> {
    pub tree: &'a Mod<'a>,
    pub paths: &'a Paths,
    pub ddf: &'a Definitions,
    pub target: Target,
    pub scheduling: Scheduling,
}

pub(crate) fn lower(module: Module, interface: &Interface, input: &Input) -> Module {
    let m = ModuleBuilder::extend(module, interface);
    let lowering = Lowering {
        s: State::new(&m),
        m: &m,
        input,
        uses: Uses::of(input.tree),
        shared: RefCell::default(),
    };
    lowering.units();
    lowering.exports();
    m.finish()
}

struct Lowering<'a> {
    m: &'a ModuleBuilder<'a>,
    s: State,
    input: &'a Input<'a>,
    uses: Uses,
    shared: RefCell<FxHashMap<String, FunctionId>>,
}

/// What some script of the mod needs. A game has to define every import, so the rest is left out.
struct Uses {
    filters: bool,
    sounds: bool,
    tag_zero: bool,
}

impl Uses {
    fn of(tree: &Mod) -> Self {
        let mut steps = tree.scripts.iter().flat_map(|script| &script.steps);
        Self {
            filters: tree.scripts.iter().any(|script| script.properties.when != When::ALWAYS),
            sounds: steps.clone().any(|step| step.command.context.contains(&Context::Voice)),
            tag_zero: steps.any(|step| step.tag() == Some(&ScriptTag::Number(0))),
        }
    }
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
    /// Calls the shared function `name`, which `body` defines, given its parameters, on first use.
    fn call_shared<const N: usize>(
        &self,
        b: &Builder,
        name: &str,
        args: [Value; N],
        result: Option<Type>,
        body: impl FnOnce(&Builder, [Value; N]),
    ) -> Value {
        let params = |b: &Builder| std::array::from_fn(|index| b.param(index as u32).into());
        let function =
            self.shared(name, || args.map(|arg| arg.ty).to_vec(), result, |b| body(b, params(b)));
        b.call(function, &args)
    }

    fn shared(
        &self,
        name: &str,
        params: impl FnOnce() -> Vec<Type>,
        result: Option<Type>,
        body: impl FnOnce(&Builder),
    ) -> FunctionId {
        if let Some(&function) = self.shared.borrow().get(name) {
            return function;
        }
        let function = self.m.declare(format!("rts.{name}"), &params(), result);
        self.shared.borrow_mut().insert(name.to_owned(), function);
        self.m.define(function, body);
        function
    }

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

    /// Adds to the story of an instance's trigger.
    fn tell(&self, b: &Builder, me: Value, sentence: &str, args: &[Value]) {
        b.tell(b.field(self.s.script.trigger, b.field(self.s.instance.script, me)), sentence, args);
    }

    fn follows_the_rules(&self) -> bool {
        self.input.target == Target::Rules
    }

    fn polls(&self) -> bool {
        self.input.scheduling == Scheduling::PollEverything
    }
}
