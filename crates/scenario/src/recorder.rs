//! Turns the runtime's calls into entries of the trace.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use trigc_diagnostics::{Span, bytes_of};
use trigc_runtime::{self as runtime, Call, Entity, Fault, Location, PortKind, Unit};

use crate::Host;
use crate::trace::{Action, Named, Occurrence, Place, Remark, Statement, Value};

/// Starts the sentence of a probe that reports a script error if its one value is empty.
const IF_EMPTY: &[u8] = b"{if empty}";

#[derive(Debug, Default)]
pub(crate) struct Recorder {
    pub(crate) now: u64,
    /// Those that the player has not yet taken.
    pub(crate) entries: Vec<Occurrence>,
    pub(crate) probes: Probes,
    /// By build, trigger and line, which are cheaper to compare than what they stand for.
    counts: HashMap<(Option<Span>, u32, u32), (Counted, u64)>,
    /// The latest of the scenario's reloads.
    pub(crate) reload: Option<Span>,
    /// Whether any line of the scenario's setup has been performed.
    pub(crate) is_set_up: bool,
    pub(crate) following: Option<Following>,
}

/// What a search keeps of a run, which is far less than a trace.
#[derive(Debug)]
pub(crate) struct Following {
    pub(crate) executed: Vec<Executed>,
    pub(crate) keeps_actions: bool,
}

/// A statement that has run.
#[derive(Clone, Copy, Debug)]
pub struct Executed {
    pub trigger: trigc_ir::TriggerId,
    /// Where it starts and ends in its file.
    pub start: u32,
    pub end: u32,
}

/// What a run makes of an observed build's probes, besides counting statements.
#[derive(Clone, Debug, Default)]
pub enum Probes {
    #[default]
    Nothing,
    /// An entry for each statement.
    Statements,
    /// An entry for each statement and each remark of the trigger with this key.
    Story(String),
}

/// How often statements ran.
pub type Counts = BTreeMap<Counted, u64>;

/// The statements of one trigger on one line of one build.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counted {
    /// The span of the [`Reload`](crate::Reload) that made the build; `None` for the first.
    pub reload: Option<Span>,
    /// Its key.
    pub trigger: Option<String>,
    pub place: Place,
}

impl Recorder {
    /// The host is asked before the recorder is borrowed, because it may read the stage's clock.
    pub(crate) fn observe(this: &RefCell<Self>, host: &impl Host, call: Call<'_>) {
        if let Some(following) = &mut this.borrow_mut().following {
            if let (PortKind::Probe, &[runtime::Value::Int(start), runtime::Value::Int(end)]) =
                (call.port().kind(), call.args())
            {
                let trigger = call.trigger().map(|it| trigc_ir::TriggerId(it.id.0 - 1));
                following.executed.extend(trigger.map(|trigger| Executed {
                    trigger,
                    start: start as u32,
                    end: end as u32,
                }));
            }
            if call.port().kind() != PortKind::Action || !following.keeps_actions {
                return;
            }
        }
        let tick = this.borrow().now;
        let entry = match (call.port().kind(), call.args()) {
            (PortKind::Action, _) => {
                let mut action = action(tick, host, call);
                host.amend(&mut action).then_some(Occurrence::Action(action))
            }
            (
                PortKind::Probe,
                [runtime::Value::Trigger(trigger), runtime::Value::Text(sentence), needed],
            ) if let Some(sentence) = sentence.bytes().strip_prefix(IF_EMPTY) => {
                let is_empty = match needed {
                    runtime::Value::Text(text) => text.bytes().is_empty(),
                    other => matches!(other, runtime::Value::Entity(Entity::NONE)),
                };
                is_empty.then(|| {
                    Occurrence::Logged(Remark {
                        tick,
                        trigger: call.unit().trigger(*trigger).map(|trigger| trigger.key.into()),
                        text: trigc_diagnostics::text(sentence).into_owned(),
                        place: call.location().map(place),
                    })
                })
            }
            (PortKind::Probe, [runtime::Value::Trigger(trigger), sentence, values @ ..]) => {
                let is_subject =
                    |key: &str| call.unit().trigger(*trigger).is_some_and(|it| it.key == key);
                if !matches!(&this.borrow().probes, Probes::Story(key) if is_subject(key)) {
                    return;
                }
                let show = |it: &runtime::Value| match it {
                    runtime::Value::Players(players) => in_words(players.iter()),
                    runtime::Value::Trigger(id) if let Some(it) = call.unit().trigger(*id) => {
                        format!("\"{}\"", it.name)
                    }
                    _ => value(it, host, call.unit()).plain(),
                };
                // The compiler wrote this, so it is UTF-8 whatever the scripts are in.
                let sentence = match sentence {
                    runtime::Value::Text(sentence) => sentence.to_string(),
                    other => show(other),
                };
                let mut pieces = sentence.split("{}");
                let start = pieces.next().unwrap_or_default().to_owned();
                let text =
                    pieces.zip(values).fold(start, |text, (piece, it)| text + &show(it) + piece);
                let trigger = call.unit().trigger(*trigger).map(|trigger| trigger.key.into());
                Some(Occurrence::Told(Remark {
                    tick,
                    trigger,
                    text,
                    place: call.location().map(place),
                }))
            }
            _ => this.borrow_mut().statement(call),
        };
        this.borrow_mut().entries.extend(entry);
    }

    /// Counts a statement, and gives its entry if that is wanted.
    fn statement(&mut self, call: Call<'_>) -> Option<Occurrence> {
        let (trigger, location, reload) = (call.trigger(), call.location()?, self.reload);
        let key = (reload, trigger.as_ref().map_or(0, |it| it.id.0), location.line);
        let (counted, runs) = self.counts.entry(key).or_insert_with(|| {
            let trigger = trigger.map(|it| it.key.into_owned());
            (Counted { reload, trigger, place: place(location) }, 0)
        });
        *runs += 1;
        let is_wanted = |key: &&String| match &self.probes {
            Probes::Nothing => false,
            Probes::Statements => true,
            Probes::Story(subject) => subject == *key,
        };
        let trigger = counted.trigger.as_ref().filter(is_wanted)?.clone();
        let &[runtime::Value::Int(start), runtime::Value::Int(end)] = call.args() else {
            return None;
        };
        let (place, offsets) = (counted.place.clone(), start as u32..end as u32);
        Some(Occurrence::Statement(Statement { tick: self.now, trigger, place, offsets }))
    }

    pub(crate) fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.counts).into_values().collect()
    }
}

fn action(tick: u64, host: &impl Host, call: Call<'_>) -> Action {
    let mut action = Action {
        tick,
        trigger: call.trigger().map(|trigger| trigger.key.into()),
        name: call.port().name().into(),
        arguments: Vec::new(),
        context: Vec::new(),
        players: Vec::new(),
        place: call.location().map(place),
    };
    for (parameter, argument) in call.port().params().zip(call.args()) {
        let named = || Named {
            name: (*parameter.name).into(),
            value: value(argument, host, call.unit()),
            aliases: Vec::new(),
        };
        match (argument, parameter.is_context) {
            (runtime::Value::Players(players), true) => action.players = players.iter().collect(),
            (_, true) => action.context.push(named()),
            (runtime::Value::Text(text), false) if !text.is_set() => {}
            (_, false) => action.arguments.push(named()),
        }
    }
    action
}

fn value(value: &runtime::Value, host: &impl Host, unit: &Unit) -> Value {
    use runtime::Value as Raw;
    match value {
        Raw::Bool(truth) => Value::Bool(*truth),
        Raw::Int(number) | Raw::Ticks(runtime::Ticks(number)) => Value::Int(*number),
        Raw::Float(number) if number.is_finite() => Value::Float(*number),
        Raw::Text(text) if text.is_set() => Value::Text(text.bytes().to_vec()),
        Raw::Entity(entity) if *entity != Entity::NONE => host
            .name(*entity)
            .map_or(Value::Int(entity.0), |name| Value::Text(bytes_of(&name).into())),
        Raw::Players(players) => {
            Value::List(players.iter().map(|it| Value::Int(it.into())).collect())
        }
        Raw::Symbol(symbol) => Value::Text(unit.symbol_name(*symbol).to_vec()),
        Raw::Trigger(id) => {
            unit.trigger(*id).map_or(Value::Nothing, |it| Value::Text(bytes_of(&*it.key).into()))
        }
        _ => Value::Nothing,
    }
}

/// "players 1 and 2"
pub fn in_words(players: impl Iterator<Item = u32>) -> String {
    let numbers: Vec<_> = players.map(|number| number.to_string()).collect();
    match &numbers[..] {
        [] => "nobody".to_owned(),
        [only] => format!("player {only}"),
        [others @ .., last] => format!("players {} and {last}", others.join(", ")),
    }
}

pub(crate) fn fault(tick: u64, fault: Fault) -> Occurrence {
    let (trigger, place) = (fault.trigger.map(Into::into), fault.location.map(place));
    Occurrence::Fault(Remark { tick, trigger, text: fault.kind.to_string(), place })
}

pub(crate) fn place(location: Location<'_>) -> Place {
    Place { file: location.file.into(), line: location.line }
}
