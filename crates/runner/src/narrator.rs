//! Puts what happens in a run into the words of its level.

use std::collections::HashMap;
use std::io::{self, Write};

use trigc_diagnostics::{Sources, Span};
use trigc_driver::Compilation;
use trigc_ir::level::{Effect, Next, Quotes, Sort, Step, TermKind, Terms, Use, Value, Words};
use trigc_ir::{Level, Module};
use trigc_scenario::trace::{self, Action, Statement, Timeline, in_words};

use crate::{Performance, ScenarioFile};

pub struct Narrator<'a> {
    performance: &'a Performance,
    /// `None` for a built program.
    script: Option<Script<'a>>,
    traced: Option<&'static Terms>,
    /// What the timeline calls each trigger, by its key.
    labels: HashMap<&'a str, String>,
    /// The last action, and its step.
    last: Option<(Action, Span)>,
    /// How often each step has been named in that action's tick.
    named: HashMap<Span, usize>,
}

/// The build that is running.
struct Script<'a> {
    words: Words<'a>,
    /// By the trigger's key and the line.
    steps: HashMap<(&'a str, u32), Vec<&'a Step>>,
}

impl<'a> Script<'a> {
    fn of(compilation: &'a Compilation, performance: &Performance) -> Option<Self> {
        let (Module { level, .. }, sources) =
            (performance.module_in(compilation)?, &compilation.sources);
        let mut steps = HashMap::<_, Vec<_>>::new();
        for trigger in level.triggers.values() {
            for step in trigger.behaviour.steps.values() {
                let line = sources.line_number(step.says.span);
                steps.entry((trigger.key.as_str(), line)).or_default().push(step);
            }
        }
        Some(Self { words: Words::new(level, sources, Quotes::Double), steps })
    }
}

impl<'a> Narrator<'a> {
    pub fn new(performance: &'a Performance, compilation: Option<&'a Compilation>) -> Self {
        let frontend = trigc_driver::frontend(performance.stage.game.dialect).ok();
        let mut namesakes = HashMap::<_, usize>::new();
        performance
            .catalogue
            .triggers()
            .for_each(|(_, name)| *namesakes.entry(name).or_default() += 1);
        let label = |(key, name): (&'a str, &'a str)| match name {
            _ if key.contains(name) => (key, key.to_owned()),
            _ if is_short_number(key) || namesakes[name] > 1 => (key, format!("{key} {name}")),
            _ => (key, name.to_owned()),
        };
        Self {
            performance,
            script: compilation.and_then(|it| Script::of(it, performance)),
            traced: frontend.and_then(|it| it.traced_terms()),
            labels: performance.catalogue.triggers().map(label).collect(),
            last: None,
            named: HashMap::new(),
        }
    }

    /// What the timeline calls the trigger with this key.
    pub fn label<'k>(&'k self, key: Option<&'k str>) -> &'k str {
        key.map_or("(level)", |key| self.labels.get(key).map_or(key, String::as_str))
    }

    /// A timeline with room for these triggers.
    pub fn timeline<'k>(&self, keys: impl IntoIterator<Item = &'k str>) -> Timeline {
        let labels = keys.into_iter().filter_map(|key| self.labels.get(key));
        Timeline::new(self.performance.stage.game.clock, labels.map(String::as_str))
    }

    /// Takes note of a scenario's event. After a reload, the words are the edited scripts'.
    pub fn follow(&mut self, event: Span) {
        if let Some(compilation) = self.performance.reloads.get(&event) {
            self.script = Script::of(compilation, self.performance);
        }
    }

    pub fn write_event(
        &mut self,
        (tick, span): (u64, Span),
        file: &ScenarioFile,
        timeline: &mut Timeline,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.follow(span);
        let (words, place) = file.event(span);
        timeline.row(tick, "(scenario)", &words, Some(&place), out)
    }

    pub fn write_action(
        &mut self,
        action: &Action,
        timeline: &mut Timeline,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some(words) = self.action(action) else { return Ok(()) };
        timeline.row(
            action.tick,
            self.label(action.trigger.as_deref()),
            &words,
            action.place.as_ref(),
            out,
        )
    }

    /// `None` for a further action of a step that has just been said, such as a second benefit.
    pub fn action(&mut self, action: &Action) -> Option<String> {
        if let Some(words) = self.as_traced(action) {
            return Some(words);
        }
        let last = self.last.take().filter(|(last, _)| last.tick == action.tick);
        if last.is_none() {
            self.named.clear();
        }
        let Some((step, script)) = self.step_of(action).zip(self.script.as_ref()) else {
            return Some(action.phrase());
        };
        let (mut words, span) = (script.words.say(&step.says), step.says.span);
        if !action.players.is_empty()
            && (self.performance.stage.players > 1 || action.players != [1])
        {
            words += &format!(" ({})", in_words(action.players.iter().copied()));
        }
        *self.named.entry(span).or_default() += 1;
        self.last = Some((action.clone(), span));
        let goes_on = |(last, said): (Action, Span)| {
            said == span && last.players == action.players && last.arguments != action.arguments
        };
        (!last.is_some_and(goes_on)).then_some(words)
    }

    /// What a statement does that no action shows, such as enabling a trigger or setting a variable.
    pub fn statement(&self, Statement { trigger, place, offsets, .. }: &Statement) -> Vec<String> {
        let Some(script) = &self.script else { return Vec::new() };
        let is_unseen = |step: &&&Step| {
            let (span, term) = (step.says.span, step.says.term.as_ref());
            let changes_state = |it: &Effect| {
                matches!(it, Effect::Switch(..) | Effect::Write(..) | Effect::Delete(_))
            };
            let is_command = self.traced.is_none()
                && step.next == Next::Continue
                && term.is_some_and(|term| term.kind == TermKind::Command);
            span.start < offsets.end
                && offsets.start < span.end
                && (is_command || step.effects.iter().any(changes_state))
                && self.performance.action_of(step).is_none()
        };
        let steps = script.steps.get(&(trigger.as_str(), place.line)).into_iter().flatten();
        steps.filter(is_unseen).map(|step| script.words.say(&step.says)).collect()
    }

    /// Of the steps on its line that make such an action, the one whose arguments agree best. Steps
    /// that agree equally take turns, as they do when they run.
    fn step_of(&self, action: &Action) -> Option<&'a Step> {
        let Script { words, steps } = self.script.as_ref()?;
        let on_line = steps.get(&(action.trigger.as_deref()?, action.place.as_ref()?.line))?;
        let agreement = |step: &Step| {
            let pairs = step.says.arguments.iter().zip(&action.arguments);
            pairs
                .filter(|(written, traced)| agrees(&written.value, &traced.value, words.level))
                .count()
        };
        let alike =
            on_line.iter().filter(|it| self.performance.action_of(it) == Some(&action.name));
        let turn = |step: &Step| self.named.get(&step.says.span).copied().unwrap_or(0);
        alike.min_by_key(|step| (std::cmp::Reverse(agreement(step)), turn(step))).copied()
    }

    /// With the arguments that the action had in play.
    fn as_traced(&self, action: &Action) -> Option<String> {
        let term = self.traced?.get(&action.name)?;
        let mut says = Use::new(term, Span::default());
        for parameter in &term.params {
            let value =
                match (action.named(&parameter.name).map(trace::Named::shown), parameter.sort) {
                    (None, _) if parameter.name == "players" => {
                        Value::Name(in_words(action.players.iter().copied()).into_bytes().into())
                    }
                    (Some(trace::Value::Text(text)), _)
                        if text.is_empty() && parameter.is_optional =>
                    {
                        Value::Absent
                    }
                    (Some(trace::Value::Text(text)), Sort::Text) => {
                        Value::Text(text.as_slice().into())
                    }
                    (Some(trace::Value::Text(name)), _) => Value::Name(name.as_slice().into()),
                    (Some(&trace::Value::Int(number)), _) => Value::Int(number),
                    (Some(&trace::Value::Bool(truth)), _) => Value::Bool(truth),
                    (Some(&trace::Value::Float(number)), _) => Value::Float(rounded(number)),
                    _ => Value::Absent,
                };
            let is_default = parameter.is_optional && value == Value::Float(0.0);
            says = says.with_at(value, (!is_default).then(Span::default));
        }
        let nothing = (Level::default(), Sources::default());
        Some(Words::new(&nothing.0, &nothing.1, Quotes::Double).say(&says))
    }
}

/// Such a key, as a vnum is, is one that its author knows by heart.
fn is_short_number(key: &str) -> bool {
    key.len() <= 6 && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// To thousandths, and never -0.
fn rounded(number: f32) -> f32 {
    ((f64::from(number) * 1000.0).round() / 1000.0) as f32 + 0.0
}

/// Whether a trace's argument could have been written so.
fn agrees(written: &Value, traced: &trace::Value, level: &Level) -> bool {
    let spelling = match written {
        Value::Int(number) | Value::Code(number, _) => number.to_string(),
        Value::Duration(time) => time.ticks.to_string(),
        Value::Text(bytes) | Value::Name(bytes) => trigc_diagnostics::text(bytes).into_owned(),
        Value::Item(id) => level.items[*id].key.clone(),
        _ => return false,
    };
    spelling.eq_ignore_ascii_case(&traced.plain())
}

impl Performance {
    /// The module of the unit on stage.
    pub(crate) fn module_in<'a>(&self, compilation: &'a Compilation) -> Option<&'a Module> {
        let (dialect, name) = (self.stage.game.dialect, self.stage.unit.name());
        let has_it = |it: &&Module| {
            it.dialect == dialect && it.code.units.values().iter().any(|it| it.name == name)
        };
        compilation.modules.iter().find(has_it)
    }

    /// The name of the action that a step makes in a trace, if its term is one.
    pub(crate) fn action_of(&self, step: &Step) -> Option<&str> {
        self.catalogue.action_name(&step.says.term.as_ref()?.name)
    }
}
