//! Gathers a trigger's statements into its area, properties and states.

use trigc_diagnostics::{Diagnostic, Findings, Sources, Span, Spanned};

use super::net_mode::NetMode;
use super::tree::{
    Area, MOST_PLAYERS, MapId, Properties, Repeat, Script, ScriptTag, Sectors, State, Statement,
    Value,
};
use super::when::When;
use crate::rules::{DOUBLE_LABEL, EARLY_RETRIGGER, QUITS, REPEATED_PROPERTY};
use crate::vocabulary::Op;

pub(super) struct ScriptBuilder<'a> {
    pub script: Script<'a>,
    /// The waits and label that the next action will take.
    pending: State,
    /// The properties that may not come again, and where each stands.
    taken: Vec<(Op, Span)>,
    early_retrigger: Option<Span>,
}

impl<'a> ScriptBuilder<'a> {
    pub(super) fn new(
        map: MapId,
        span: Span,
        head: Span,
        opener: Option<Statement<'a>>,
        area: Area,
    ) -> Self {
        let properties = Properties {
            name: None,
            tag: None,
            when: When::ALWAYS,
            player_count: (0, MOST_PLAYERS),
            net_mode: None,
            repeat: None,
            needs_use: false,
            is_independent: false,
            is_immediate: false,
            is_disabled: false,
            has_path: false,
            player_specific: None,
        };
        let script = Script {
            is_damaged: !opener.as_ref().is_some_and(Statement::is_valid),
            map,
            span,
            head,
            opener,
            area,
            properties,
            facts: Vec::new(),
            steps: Vec::new(),
            states: Vec::new(),
            guesses: Vec::new(),
        };
        Self { script, pending: empty_state(0), taken: Vec::new(), early_retrigger: None }
    }

    pub(super) fn add(&mut self, statement: Statement<'a>, findings: &mut Findings) {
        self.script.is_damaged |= !statement.is_valid();
        if statement.command.is_step() {
            self.step(&statement, findings);
            self.script.steps.push(statement);
        } else {
            self.fact(&statement, findings);
            self.script.facts.push(statement);
        }
    }

    pub(super) fn finish(mut self, findings: &mut Findings) -> Script<'a> {
        if self.pending.steps.start < self.script.steps.len() {
            self.end_state(self.script.steps.len());
        }
        if let Some(span) = self.early_retrigger {
            let message = "`RETRIGGER` needs `TAGGED_INDEPENDENT` above it";
            let finding = Diagnostic::new(EARLY_RETRIGGER, span, message).label(QUITS);
            findings.push(match self.script.facts_of(Op::Independent).next() {
                Some(late) => finding.related(late.span, "this comes too late").help("move it to the top of the trigger"),
                None => finding.help("add that line, or remove this one: a dependent script tests its conditions every tic"),
            });
        }
        self.script
    }

    fn step(&mut self, step: &Statement<'a>, findings: &mut Findings) {
        let index = self.script.steps.len();
        match step.op() {
            // An invalid wait still counts as one, lest the lines around it seem wrong.
            Op::Wait => self.pending.delay += i64::from(step.int(0).unwrap_or(1)),
            Op::Label => {
                if let Some(first) = self.pending.label
                    && !self.script.is_damaged
                {
                    findings.push(
                        Diagnostic::new(
                            DOUBLE_LABEL,
                            step.span,
                            "the next action already has a label",
                        )
                        .label(QUITS)
                        .related(
                            self.script.steps[first].span,
                            "a `WAIT` is not an action, so this still applies",
                        )
                        .help("jump to the first label, or put an action between the two"),
                    );
                }
                if self.pending.steps.start < index {
                    self.end_state(index);
                }
                self.pending.label = Some(index);
            }
            op => {
                if op == Op::Retrigger && !self.script.properties.is_independent {
                    self.early_retrigger.get_or_insert(step.span);
                }
                self.pending.action = Some(index);
                self.end_state(index + 1);
            }
        }
    }

    fn end_state(&mut self, end: usize) {
        self.pending.steps.end = end;
        self.script.states.push(std::mem::replace(&mut self.pending, empty_state(end)));
    }

    fn fact(&mut self, fact: &Statement<'a>, findings: &mut Findings) {
        if let Some(&(_, first)) = self.taken.iter().find(|taken| taken.0 == fact.op()) {
            let message = format!("this trigger already has a `{}`", fact.command.name);
            let finding = Diagnostic::new(REPEATED_PROPERTY, fact.span, message).label(QUITS);
            return findings.push(finding.related(first, "here").help("keep one of the two"));
        }
        let properties = &mut self.script.properties;
        let span = fact.span_of(0);
        let mut is_final = false;
        match (fact.op(), fact.value(0)) {
            (Op::Name, Value::Name(name)) => {
                (properties.name, is_final) = (Some(Spanned::new(name.clone(), span)), true);
            }
            (Op::Tag, Value::Tag(tag)) if *tag != ScriptTag::Number(0) => {
                (properties.tag, is_final) = (Some(Spanned::new(tag.clone(), span)), true);
            }
            (Op::Repeatable, &Value::Int(count @ 0..)) => {
                let passes = (count > 0).then_some(count);
                let delay = fact.int(1).unwrap_or_default().max(0);
                (properties.repeat, is_final) = (Some(Repeat { passes, delay }), true);
            }
            (Op::PathEvent, _) => is_final = true,
            (Op::WhenAppear, &Value::When(when)) => properties.when = when,
            (Op::WhenPlayerNum, &Value::Int(least)) => {
                properties.player_count = (least, fact.int(1).unwrap_or(MOST_PLAYERS));
            }
            (Op::NetMode, _) => {
                properties.net_mode =
                    NetMode::read(fact, findings).map(|mode| Spanned::new(mode, fact.span));
            }
            (Op::Path, _) => properties.has_path = true,
            (Op::Use, _) => properties.needs_use = true,
            (Op::Independent, _) => properties.is_independent = true,
            (Op::Immediate, _) => properties.is_immediate = true,
            (Op::Disabled, _) => properties.is_disabled = true,
            (Op::PlayerSpecific, _) => properties.player_specific = Some(fact.span),
            _ => {}
        }
        if is_final {
            self.taken.push((fact.op(), fact.span));
        }
    }
}

fn empty_state(start: usize) -> State {
    State { steps: start..start, label: None, delay: 0, action: None }
}

pub(super) fn area(opener: &Statement, sources: &Sources) -> Area {
    let mut area = Area::EVERYWHERE;
    let mut span = |axis: usize, low: usize, high: usize| {
        if let (Some(low), Some(high)) = (opener.float(low), opener.float(high)) {
            (area.centre[axis], area.half[axis]) = ((low + high) / 2.0, (low - high).abs() / 2.0);
        }
    };
    span(2, opener.args.len() - 2, opener.args.len() - 1);
    match (opener.op(), opener.int(0)) {
        (Op::Rect, _) => (0..2).for_each(|axis| span(axis, axis, axis + 2)),
        (Op::Radius, _) => {
            for axis in 0..2 {
                area.centre[axis] = opener.float(axis).unwrap_or_default();
                area.half[axis] = opener.float(2).unwrap_or(-1.0);
            }
        }
        (_, Some(tag)) if is_by_tag(opener, sources) => {
            area.sectors = (tag > 0).then_some(Sectors::Tagged(tag))
        }
        (_, Some(index @ 0..)) => area.sectors = Some(Sectors::Index(index)),
        _ => {}
    }
    area
}

/// Only in this one command do the underscores count: without them it goes by index.
pub(crate) fn is_by_tag(opener: &Statement, sources: &Sources) -> bool {
    let written = sources.slice(opener.word);
    let command = &opener.command.name;
    let is_misspelt =
        crate::name::same(written, command) && !written.eq_ignore_ascii_case(command.as_bytes());
    opener.op() == Op::SectorTag && !is_misspelt
}
