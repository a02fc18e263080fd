//! The state of a DG program, and the functions that all its triggers share. Each is generated the
//! first time that something calls it.

mod attachments;
mod commands;
mod definitions;
mod events;
mod hosted;
mod late;
mod listings;
mod statements;
mod variables;
mod waits;

use std::cell::RefCell;
use std::ops::Deref;

pub(super) use commands::{MOB_SPEECH, PLAYER};
pub(super) use late::Outcome;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_ir::{
    Builder, FieldId, FunctionId, GlobalId, MapId, ModuleBuilder, QueueId, RecordId, TriggerId,
    Type, Value,
};

use super::fields::FieldQuery;
use crate::syntax::{Trigger, World};
use crate::target::Target;
use crate::vocabulary::Vocabulary;

pub(super) struct Program<'a> {
    pub(super) module: &'a ModuleBuilder<'a>,
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) target: Target,
    /// In lower case. Only shared functions may depend on these.
    pub(super) global_names: FxHashSet<Vec<u8>>,
    pub(super) field_queries: FxHashMap<&'a [u8], FieldQuery>,
    /// Every type letter that some trigger has.
    types: u64,
    pub(super) definition: Definition,
    pub(super) script: Script,
    pub(super) instance: Instance,
    variable: Variable,
    /// By four times the vnum, plus the kind.
    definitions: MapId,
    scripts: MapId,
    pub(super) waits: QueueId,
    /// Counts down with each wait, so that the last one scheduled runs first.
    pub(super) wait_order: GlobalId,
    /// What the innermost trigger will return.
    pub(super) result: GlobalId,
    /// How many triggers are running inside each other.
    nesting: GlobalId,
    /// Levels of nesting that stuck triggers never gave back.
    pub(super) lost_nesting: GlobalId,
    /// The instance that late evaluation looks names up in.
    evaluating: GlobalId,
    /// The first of the instances that have detached themselves, and run on.
    detached: GlobalId,
    /// Whether the game keeps its own attachments, variables and queue.
    pub(super) hosted: GlobalId,
    /// A command for an entity up to this one has more to do than call its import. It is 0 unless
    /// the program is hosted or a global may hide the command, so one test covers all three cases.
    indirect_up_to: GlobalId,
    /// Where an event leaves its variables for the trigger's first instructions to take.
    pub(super) event_variables: Vec<(&'static str, GlobalId)>,
    functions: RefCell<FxHashMap<String, FunctionId>>,
    globals: RefCell<FxHashMap<String, GlobalId>>,
}

/// Declares a record type and its fields, each of which is named after itself.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) struct $name {
            pub(super) record: RecordId,
            $($(#[$note])* pub(super) $field: FieldId,)*
        }

        impl $name {
            fn declare<const N: usize>(m: &ModuleBuilder<'_>, record: RecordId, types: [Type; N]) -> Self {
                let mut types = types.into_iter();
                let mut field = |name| m.field(record, name, types.next().unwrap_or(Type::Int));
                Self { record, $($field: field(stringify!($field)),)* }
            }
        }
    };
}

record! {
    /// A trigger's header.
    Definition { trigger, body, name, arglist, next, vnum, kind, types, narg, }
}

record! {
    /// What an owner has while any trigger is attached to it.
    Script {
        owner,
        first,
        /// Newest first.
        globals,
        context,
    }
}

record! {
    /// One trigger attached to one owner.
    Instance {
        owner,
        script,
        definition,
        next,
        /// The locals that are not in registers, newest first.
        locals,
    }
}

record! {
    /// A named value. The name is in lower case.
    Variable { name, value, next, context, }
}

impl<'a> Program<'a> {
    pub(super) fn new(
        m: &'a ModuleBuilder<'a>,
        vocabulary: &'a Vocabulary,
        target: Target,
        world: &World<'_>,
    ) -> Self {
        use Type::{Entity, Int, Text, Trigger};
        let records = ["definition", "script", "instance", "variable"].map(|name| m.record(name));
        let [definition, script, instance, variable] = records.map(Type::Record);
        let body = m.function_type(&[instance], None);
        Self {
            module: m,
            vocabulary,
            target,
            field_queries: FieldQuery::all(vocabulary),
            global_names: super::global_names(world),
            types: world.triggers.iter().fold(0, |all, trigger| all | trigger.header.types.mask),
            definition: Definition::declare(
                m,
                records[0],
                [Trigger, body, Text, Text, definition, Int, Int, Int, Int],
            ),
            script: Script::declare(m, records[1], [Entity, instance, variable, Int]),
            instance: Instance::declare(
                m,
                records[2],
                [Entity, script, definition, instance, variable],
            ),
            variable: Variable::declare(m, records[3], [Text, Text, variable, Int]),
            definitions: m.map("definitions", Int, definition),
            scripts: m.map("scripts", Entity, script),
            waits: m.queue("waits"),
            wait_order: m.global("wait_order", Int),
            result: m.global("result", Int),
            nesting: m.global("nesting", Int),
            lost_nesting: m.global("lost_nesting", Int),
            evaluating: m.global("evaluating", instance),
            detached: m.global("detached", instance),
            hosted: m.global("hosted", Type::Bool),
            indirect_up_to: m.global("indirect_up_to", Int),
            event_variables: events::declare_variables(m),
            functions: RefCell::default(),
            globals: RefCell::default(),
        }
    }

    /// Adds the unit and everything that a game can call.
    pub(super) fn export(&self, triggers: &[(&Trigger<'_>, TriggerId, FunctionId)]) {
        self.export_definitions(triggers);
        self.export_attachments();
        self.export_variables();
        self.export_events();
        self.export_listings();
        self.export_tick();
        self.export_hosted();
        if self.imports("at") {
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

    /// Visits a chain of records that are linked by `next`. The visit may kill its record.
    fn for_chain(self, first: Value, next: FieldId, visit: impl FnOnce(Value)) {
        let current = self.variable(first);
        self.while_true(
            || current.into(),
            |_| {
                let following = self.field(next, current);
                visit(current.into());
                self.assign(current, following);
            },
        );
    }

    /// The chain from `first` with `record` taken out. The record itself is left alive.
    fn unlinked(self, first: Value, record: Value, next: FieldId) -> Value {
        self.for_chain(first, next, |each| {
            self.when(self.eq(self.field(next, each), record), || {
                self.set_field(next, each, self.field(next, record));
            });
        });
        self.choose(self.eq(first, record), || self.field(next, record), || first)
    }
}

fn parameters<const N: usize>(b: &Builder<'_>) -> [Value; N] {
    std::array::from_fn(|index| b.param(index as u32).into())
}
