//! The functions that all triggers share.
//!
//! The fixed ones are in the prelude. Those here follow from tables, such as a dispatcher for
//! each event, and each is generated the first time that something calls it.

mod commands;
mod definitions;
mod events;
mod hosted;
mod late;
mod prelude;

use std::cell::RefCell;
use std::ops::Deref;

pub(super) use commands::MOB_SPEECH;
pub(super) use late::Outcome;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::PULSES_PER_HOUR;
use trigc_ir::{Builder, FieldId, FunctionId, GlobalId, ModuleBuilder, TriggerId, Type, Value};
use trigc_prelude::Compiler;

use super::body::Compiled;
use super::fields::FieldQuery;
use crate::interface::letters;
use crate::syntax::{Trigger, World};
use crate::target::Target;
use crate::vocabulary::{Quirk, Raised, Vocabulary};

pub(super) struct Program<'a> {
    pub(super) module: &'a ModuleBuilder<'a>,
    pub(super) vocabulary: &'a Vocabulary,
    /// In lower case. Only shared functions may depend on these.
    pub(super) global_names: FxHashSet<Vec<u8>>,
    pub(super) field_queries: FxHashMap<&'a [u8], FieldQuery>,
    /// Every type letter that some trigger has.
    types: u64,
    prelude: Compiler<'a>,
    /// The record of a running trigger, and its field for the owner.
    pub(super) instance: Type,
    pub(super) owner: FieldId,
    /// Three of the prelude's globals.
    pub(super) result: GlobalId,
    pub(super) lost_nesting: GlobalId,
    pub(super) hosted: GlobalId,
    /// Where an event leaves its variables for the trigger's first instructions to take.
    pub(super) event_variables: Vec<(&'static str, GlobalId)>,
    functions: RefCell<FxHashMap<String, FunctionId>>,
    globals: RefCell<FxHashMap<String, GlobalId>>,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        m: &'a ModuleBuilder<'a>,
        vocabulary: &'a Vocabulary,
        target: Target,
        world: &World<'_>,
    ) -> Self {
        let types = world.triggers.iter().fold(0, |all, trigger| all | trigger.header.types.mask);
        let (prelude, clocked) =
            (super::PRELUDE.compiler(m), letters(|it| it.raised == Raised::ByClock));
        prelude.define("ATTACHES_BY_NAME", target.attaches_by_name());
        prelude.define("COMMAND_WORD_LISTS", vocabulary.has(Quirk::CommandWordLists));
        prelude.define("COMMAND_ABBREVIATIONS", vocabulary.has(Quirk::CommandAbbreviations));
        prelude.define("STAR_WITH_ZERO", vocabulary.has(Quirk::StarWithZero));
        prelude.define("GLOBAL_TYPE", letters(|it| !it.is_event()).cast_signed());
        prelude.define("CLOCKED_TYPES", clocked.cast_signed());
        prelude.define("HAS_CLOCKED_TRIGGERS", types & clocked != 0);
        prelude.define("VOID", Code::void());
        prelude.define("PULSES_PER_HOUR", PULSES_PER_HOUR);
        Self {
            module: m,
            vocabulary,
            field_queries: FieldQuery::all(vocabulary),
            global_names: super::global_names(world),
            types,
            instance: prelude.record("Instance"),
            owner: prelude.field("Instance", "owner"),
            result: prelude.global("result"),
            lost_nesting: prelude.global("lost_nesting"),
            hosted: prelude.global("hosted"),
            prelude,
            event_variables: events::declare_variables(m),
            functions: RefCell::default(),
            globals: RefCell::default(),
        }
    }

    /// Adds the unit and everything that a game can call.
    pub(super) fn export(&self, triggers: &[(&Trigger<'_>, TriggerId, Compiled)]) {
        self.define_unit(triggers);
        self.define_event_variables();
        self.prelude.export_all();
        self.export_events();
        if self.imports("at") || self.has_typed_mob_commands() {
            self.export_one("run_command", |c, [owner, line]| c.game_line(owner, line));
        }
        self.export_callbacks();
    }

    fn export_one<const N: usize>(
        &self,
        name: &str,
        body: impl FnOnce(Code<'_>, [Value; N]),
    ) -> FunctionId {
        self.module.export(name, |b| body(Code { b, program: self }, parameters(b)))
    }

    /// Whether a script may make a mob type one of its script commands.
    pub(super) fn has_typed_mob_commands(&self) -> bool {
        self.vocabulary.has(Quirk::TypedMobCommands)
            && (self.imports("at") || self.imports("force"))
    }

    pub(super) fn imports(&self, name: &str) -> bool {
        self.module.module().code.imports.values().iter().any(|port| port.name == name)
    }

    /// The global with this name, which is declared the first time.
    pub(super) fn global(&self, name: String, ty: Type) -> GlobalId {
        let mut globals = self.globals.borrow_mut();
        *globals.entry(name).or_insert_with_key(|name| self.module.global(name, ty))
    }
}

/// A function's builder, which knows the program that it is a part of.
#[derive(Clone, Copy)]
pub(super) struct Code<'a> {
    pub(super) b: &'a Builder<'a>,
    pub(super) program: &'a Program<'a>,
}

impl<'a> Deref for Code<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        self.b
    }
}

impl Code<'_> {
    /// Calls the shared function `name`, whose parameters have the types of these arguments.
    pub(super) fn shared<const N: usize>(
        self,
        name: &str,
        arguments: [Value; N],
        result: Option<Type>,
        body: impl FnOnce(Code<'_>, [Value; N]),
    ) -> Value {
        self.shared_variadic(name, &arguments, result, |c| body(c, parameters(c.b)))
    }

    fn shared_variadic(
        self,
        name: &str,
        arguments: &[Value],
        result: Option<Type>,
        body: impl FnOnce(Code<'_>),
    ) -> Value {
        let program = self.program;
        let known = program.functions.borrow().get(name).copied();
        let function = known.unwrap_or_else(|| {
            let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
            let function = program.module.declare(name, &types, result);
            program.functions.borrow_mut().insert(name.to_owned(), function);
            program.module.define(function, |b| body(Code { b, program }));
            function
        });
        self.call(function, arguments)
    }
}

fn parameters<const N: usize>(b: &Builder<'_>) -> [Value; N] {
    std::array::from_fn(|index| b.param(index as u32).into())
}
