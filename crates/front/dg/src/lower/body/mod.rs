//! Compiles one trigger.
//!
//! The lines are emitted in order while [`Facts`] follow the flow, so inference and code cannot
//! disagree. An attempt starts from the best [`Assumptions`]. Where one proves false, at a loop's
//! back edge say, it is weakened and the trigger is emitted again.

mod expression;
mod facts;
mod flow;
mod locals;
mod loops;
mod publish;
mod statement;
mod template;
mod unclosed;

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;
use trigc_dg_text::Verb;
use trigc_diagnostics::Span;
use trigc_ir::{FunctionId, Local, TriggerId, Value};

use super::fields::Running;
use super::shared::{Code, Program};
use super::value::Traits;
use crate::syntax::{Kind, Line, LineId, Trigger};
use crate::vocabulary::Quirk;
use expression::Fallback;
use facts::Facts;
use locals::Locals;
use unclosed::Unclosed;

/// After this many attempts nothing is assumed, which bounds the time that any trigger takes.
const MOST_ATTEMPTS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Compiled {
    pub(super) function: FunctionId,
    /// How many lines are parsed at run time even when their guards hold.
    pub(super) late_lines: usize,
    /// A bit for each event variable that its own code reads or writes.
    pub(super) event_variables: u32,
}

pub(super) fn compile(
    program: &Program<'_>,
    trigger: &Trigger<'_>,
    id: TriggerId,
    always_late: bool,
) -> Compiled {
    let m = program.module;
    let name = format!("trigger.{}", m.module().level.triggers[id].key);
    let function = m.declare(&name, &[program.instance], None);
    let blank = m.module().code.functions[function].clone();
    let mut assumptions = Assumptions { stores_all: always_late, ..Assumptions::default() };
    let kind = match trigger.kind {
        Kind::Mob => Traits::CHARACTER,
        Kind::Object => Traits::OBJECT,
        Kind::Room => Traits::ROOM,
        Kind::Fork(_) => Traits::NONE,
    };
    let unclosed = Unclosed::of(&trigger.body);
    let (mut late_lines, mut event_variables) = (0, 0);
    for attempt in 1.. {
        if attempt == MOST_ATTEMPTS {
            assumptions = Assumptions::none();
        }
        let mut weakened = None;
        m.define(function, |b| {
            b.belongs_to(id);
            b.at(trigger.vnum.span);
            let (c, instance) = (Code { b, program }, b.param(0).into());
            let owner = b.variable(b.field(program.owner, instance));
            let body = Body {
                c,
                trigger,
                id,
                name: &name,
                always_late,
                unclosed: &unclosed,
                detaches: trigger.body.lines.iter().any(|it| it.verb == Verb::Detach),
                running: Running { instance, owner: owner.into(), kind },
                owner,
                locals: Locals::of(program, trigger, assumptions.stores_all),
                facts: Cell::new(Facts::START),
                depth: b.variable(1),
                jumps_back: b.variable(0),
                passes: program.vocabulary.has(Quirk::LoopsCountedPerRun).then(|| b.variable(0)),
                assumed: &assumptions,
                weakened: RefCell::default(),
                span: Cell::new(trigger.vnum.span),
                line_is_late: Cell::default(),
                fallbacks: RefCell::default(),
                names_chain_variable: OnceCell::new(),
            };
            late_lines = body.emit();
            event_variables = body.locals.used_event_variables(program);
            weakened = body.weakened.into_inner();
        });
        let Some(mut weaker) = weakened else { break };
        if weaker.stores_all != assumptions.stores_all {
            // Those facts are about registers that no longer exist.
            weaker.loops.clear();
        }
        assumptions = weaker;
        m.module().code.functions[function] = blank.clone();
    }
    Compiled { function, late_lines, event_variables }
}

#[derive(Clone, Default)]
struct Assumptions {
    /// A computed command could write any local, so none is in a register.
    stores_all: bool,
    /// Blocks nest so badly that only a count tells whether an `else` is inside an `if`.
    counts_depth: bool,
    /// A `done` can be reached without passing its `while`.
    records_links: bool,
    /// What still holds when each loop jumps back.
    loops: FxHashMap<LineId, Facts>,
}

impl Assumptions {
    fn none() -> Self {
        Self { stores_all: true, counts_depth: true, records_links: true, ..Self::default() }
    }
}

/// One attempt at one trigger.
struct Body<'a> {
    c: Code<'a>,
    trigger: &'a Trigger<'a>,
    id: TriggerId,
    name: &'a str,
    always_late: bool,
    /// Whether it has a `detach`. A computed line may be one too.
    detaches: bool,
    unclosed: &'a Unclosed,
    running: Running,
    owner: Local,
    locals: Locals,
    /// At the instruction that is being emitted.
    facts: Cell<Facts>,
    /// The engine's count of open `if` blocks, plus one. Kept only if it must be.
    depth: Local,
    /// Of all loops in this run.
    jumps_back: Local,
    /// The same since the last wait, in an engine that keeps no count for each loop.
    passes: Option<Local>,
    assumed: &'a Assumptions,
    weakened: RefCell<Option<Assumptions>>,
    /// Of the line that is being emitted.
    span: Cell<Span>,
    line_is_late: Cell<bool>,
    fallbacks: RefCell<Vec<Fallback>>,
    names_chain_variable: OnceCell<bool>,
}

impl Body<'_> {
    /// Asks for another attempt.
    fn weaken(&self, change: impl FnOnce(&mut Assumptions)) {
        change(self.weakened.borrow_mut().get_or_insert_with(|| self.assumed.clone()));
    }

    /// The owner is read again afterwards, so that no sleeper holds a second copy of it.
    fn suspend(&self, pulses: Value) {
        let c = self.c;
        if self.detaches || self.assumed.stores_all {
            c.when(c.is_detached(self.running.instance), || {
                c.tell(self.id, "ends at a wait, because it has detached itself", &[]);
                c.ret_nothing();
            });
        }
        self.show_locals();
        c.wait(pulses);
        self.passes.inspect(|&passes| c.assign(passes, 0));
        c.assign(self.owner, c.field(c.program.owner, self.running.instance));
    }

    /// Goes on from a condition that has held.
    fn assume(&self, line: &Line<'_>) {
        if line.argument().iter().any(|byte| b"<>".contains(byte)) {
            self.learn(|facts| self.locals.narrow(facts, line));
        }
    }

    fn learn(&self, change: impl FnOnce(&mut Facts)) {
        let mut facts = self.facts.get();
        change(&mut facts);
        self.facts.set(facts);
    }
}
