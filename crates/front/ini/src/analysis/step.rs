//! One event, action or script step, with its parameters read as its code makes the engine read them.

use trigc_diagnostics::Span;
use trigc_ir::level::{self, Meaning};
use trigc_ir::{Id, TriggerId};

use super::{Body, Link, Map, Miscount, Steps, TagId, TeamId, Teams};
use crate::syntax::{ActionRow, Entry, Field, Fields, Row, parse_actions, parse_events};
use crate::target::Family;
use crate::vocabulary::{
    ActionTerm, Effect, EventTerm, Kind, Opcode, Parameter, Quirk, Reading, Role, Test,
};

pub(crate) type Event<'a> = Step<'a, EventTerm>;
pub(crate) type Action<'a> = Step<'a, ActionTerm>;

pub(crate) struct Step<'a, T> {
    pub position: Position,
    pub span: Span,
    pub id: Field<'a>,
    pub code: Field<'a>,
    /// `None` if the engine has no such id.
    pub term: Option<&'a Opcode<T>>,
    /// One for each of the term's parameters.
    pub arguments: Vec<Argument<'a>>,
    /// It names a variable that the engine does not have.
    pub lacks_variable: bool,
}

/// Where a step stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub role: Role,
    /// The number of its trigger, or of its script.
    pub row: usize,
    pub index: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    pub parameter: &'static Parameter,
    pub field: Field<'a>,
    pub value: Value<'a>,
    /// The code makes the engine read the field as something else, so the value is a blank.
    pub is_lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value<'a> {
    Number(i32),
    Name(&'a [u8]),
    Variable(Variable),
    Team(Link<TeamId>),
    Trigger(Link<TriggerId>),
    Tag(Link<TagId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Variable {
    pub is_global: bool,
    pub index: i32,
}

pub(super) fn events<'a>(map: &Map<'a>, id: TriggerId, entry: Entry<'a>) -> Steps<'a, Event<'a>> {
    let terms = &map.vocabulary.events;
    let width = |id, code| match (map.target.family, code) {
        (Family::RedAlert2, 2) => 2,
        (Family::TiberianSun, 3 | 4)
            if terms.elsewhere(map.target, id).any(|(_, term)| term.codes.contains(&code)) =>
        {
            code as usize - 1
        }
        _ => 1,
    };
    let fields = kept_fields(map, entry);

    steps(entry, &fields, parse_events(&fields.list, width), |index, event| {
        let term = terms.get(map.target, event.id.number());
        let position = Position { role: Role::Event, row: id.index(), index };
        position.read(map, term, event.id, event.code, event.parameters)
    })
}

pub(super) fn actions<'a>(map: &Map<'a>, id: TriggerId, entry: Entry<'a>) -> Steps<'a, Action<'a>> {
    let fields = kept_fields(map, entry);

    let row = parse_actions(&fields.list);
    let miscount = row.as_ref().and_then(miscount);
    let mut actions = steps(entry, &fields, row, |index, action| {
        let term = map.vocabulary.actions.get(map.target, action.id.number());
        let position = Position { role: Role::Action, row: id.index(), index };
        position.read(map, term, action.id, action.code, action.slots)
    });
    if let Some(miscount) = miscount.filter(|_| actions.is_sound()) {
        (actions.miscount, actions.sound_count) = (Some(miscount), miscount.place);
    }
    actions
}

pub(super) fn script<'a>(map: &Map<'a>, row: usize, script: Body<'a>) -> Vec<Action<'a>> {
    let steps = script.slots(Teams::SCRIPT_SLOTS).enumerate().map(|(index, slot)| {
        let term = map.vocabulary.steps.get(map.target, slot.first.number());
        let position = Position { role: Role::ScriptStep, row, index };
        position.read(map, term, slot.first, slot.first, &[slot.second; 4])
    });
    steps.collect()
}

/// The game lets a row lack its final field or go on too long, so only the waypoint letters that
/// end each action show that one in the middle has lost a field or gained one.
fn miscount(row: &Row<'_, '_, ActionRow<'_, '_>>) -> Option<Miscount> {
    const HEIGHT: usize = 4;
    let is_letters = |field: &&Field| field.text.iter().all(u8::is_ascii_alphabetic);
    let has_too_few = row.items.last()?.slots.len() == HEIGHT + 1;
    row.items.iter().enumerate().find_map(|(place, action)| {
        let suspect = match has_too_few {
            true => action.slots.get(HEIGHT),
            false => row.items.get(place + 1).map(|next| &next.id).filter(|_| !row.rest.is_empty()),
        };
        Some(Miscount { place, letters: suspect.filter(is_letters)?.span, has_too_few })
    })
}

fn kept_fields<'a>(map: &Map<'a>, entry: Entry<'a>) -> Fields<'a> {
    let lost = map.target.line_limit.and_then(|limit| entry.overflow(limit));
    entry.value.slice(0..entry.value.text.len() - lost.map_or(0, |lost| lost.text.len())).split()
}

fn steps<'a, R, T>(
    entry: Entry<'a>,
    fields: &Fields<'a>,
    row: Option<Row<'_, 'a, R>>,
    read: impl Fn(usize, &R) -> Step<'a, T>,
) -> Steps<'a, Step<'a, T>> {
    let Some(row) = row else {
        return Steps { entry: Some(entry), is_short: true, ..Steps::default() };
    };
    let list: Vec<_> = row.items.iter().enumerate().map(|(index, it)| read(index, it)).collect();
    // A gap among surplus fields shifts nothing that is read.
    let gap = fields
        .gap
        .filter(|&(_, place)| row.is_short() || place < fields.list.len() - row.rest.len());
    let sound_count = match gap {
        Some((gap, _)) => list.partition_point(|step| step.span.end <= gap.start),
        // There is no telling where a field was left out.
        None if row.is_short() => 0,
        None => list.len(),
    };
    let surplus = row.rest.first().zip(row.rest.last());
    Steps {
        entry: Some(entry),
        list,
        sound_count,
        gap: gap.map(|(span, _)| span),
        miscount: None,
        count: Some(row.count),
        is_short: row.is_short(),
        surplus: surplus.map(|(first, last)| (first.span.to(last.span), row.rest.len())),
    }
}

impl Position {
    /// The trigger that the step belongs to; a script's steps have none.
    pub(crate) fn trigger(self) -> Option<TriggerId> {
        (self.role != Role::ScriptStep).then(|| TriggerId::from_index(self.row))
    }

    fn read<'a, T>(
        self,
        map: &Map<'a>,
        term: Option<&'a Opcode<T>>,
        id: Field<'a>,
        code: Field<'a>,
        slots: &[Field<'a>],
    ) -> Step<'a, T> {
        let span = id.span.to(slots.last().unwrap_or(&code).span);
        let field = |slot: usize| {
            slots.get(slot).copied().unwrap_or(Field { text: b"", span: span.after() })
        };
        let mut arguments = Vec::new();
        if let Some(term) = term {
            let mut scopes = term.parameters.iter().filter(|(_, it)| it.kind == Kind::Scope);
            for &(slot, parameter) in &term.parameters {
                let is_lost = parameter.kind != Kind::Ignored
                    && self.is_misread(map.target.family, &term.codes, code.number(), slot);
                let read = if is_lost { Field { text: b"", ..field(slot) } } else { field(slot) };
                let number = match (self.role, slot) {
                    (Role::ScriptStep, 1) => read.number() & 0xFFFF,
                    (Role::ScriptStep, 2) => read.number() >> 16 & 0xFFFF,
                    (Role::ScriptStep, 3) => id.number() - term.id,
                    _ => read.number(),
                };
                let is_global = match parameter.kind {
                    Kind::Variable => scopes.next().is_some_and(|it| field(it.0).number() != 0),
                    kind => kind == Kind::Global,
                };
                let value = match parameter.kind {
                    kind if kind.is_variable() => {
                        Value::Variable(Variable { is_global, index: number })
                    }
                    kind => self.named(map, kind, read).unwrap_or(Value::Number(number)),
                };
                arguments.push(Argument { parameter, field: field(slot), value, is_lost });
            }
        }
        let mut variables = arguments.iter().filter_map(Argument::variable);
        let lacks_variable = variables.any(|variable| !map.has_variable(variable));
        Step { position: self, span, id, code, term, arguments, lacks_variable }
    }

    /// Whether `code` makes the engine read the slot otherwise than the `right` codes do.
    fn is_misread(self, family: Family, right: &[i32], code: i32, slot: usize) -> bool {
        let reading = match self.role {
            Role::Event => Reading::of_event,
            Role::Action => Reading::of_action,
            Role::ScriptStep => return false,
        };
        right.iter().all(|&right| reading(family, right, slot) != reading(family, code, slot))
    }

    /// The value of a field that is not read as a number.
    fn named<'a>(self, map: &Map<'a>, kind: Kind, field: Field<'a>) -> Option<Value<'a>> {
        Some(match kind {
            Kind::Name => Value::Name(field.text),
            Kind::WaypointLetters if !field.text.is_empty() => {
                Value::Number(map.lettered_waypoint(field))
            }
            Kind::Team if self.role == Role::Event && !field.text.is_empty() => {
                Value::Team(map.teams.names.by_id_or_title(field))
            }
            Kind::Team => {
                Value::Team(link(field, map.teams.list.len(), || map.teams.names.by_id(field)))
            }
            Kind::Trigger => {
                Value::Trigger(link(field, map.triggers.len(), || map.trigger_names.by_id(field)))
            }
            Kind::Tag => Value::Tag(link(field, map.tags.len(), || map.tag_names.by_id(field))),
            _ => return None,
        })
    }
}

/// An action's reference into a list of `length` things.
fn link<T: Id>(field: Field, length: usize, by_id: impl FnOnce() -> Link<T>) -> Link<T> {
    if field.text.is_empty() || field.number() == -1 {
        Link::Nothing
    } else if field.text.len() < 3 {
        let position = usize::try_from(field.number()).ok().filter(|&position| position < length);
        Link::Position(position.map(T::from_index))
    } else {
        by_id()
    }
}

impl<'a, T> Step<'a, T> {
    pub(crate) fn meaning(&self) -> Option<&'a T> {
        self.term.map(|term| &term.meaning)
    }

    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.term.is_some_and(|term| term.has(quirk))
    }

    /// What its term means to the shared analyses.
    pub(crate) fn meanings(&self) -> &'a [Meaning] {
        self.term.map_or(&[], |opcode| &opcode.term.meaning)
    }

    pub(crate) fn first(&self) -> Option<&Argument<'a>> {
        self.arguments.first()
    }

    /// The number in the parameter at `index`.
    pub(crate) fn number(&self, index: usize) -> i32 {
        self.arguments.get(index).map_or(0, Argument::number)
    }

    /// The arguments that the engine reads as they were meant.
    pub(crate) fn kept(&self) -> impl Iterator<Item = &Argument<'a>> {
        self.arguments.iter().filter(|argument| !argument.is_lost)
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.arguments.iter().filter_map(Argument::variable)
    }
}

impl Variable {
    /// Where it is kept in the prelude's `variables`.
    pub(crate) fn key(self) -> i64 {
        i64::from(self.index) * 2 + i64::from(self.is_global)
    }
}

impl Event<'_> {
    /// An id that the engine does not know falls through every test. The extensions' comparisons
    /// are false for a variable that they lack.
    pub(crate) fn test(&self) -> &Test {
        match self.meaning() {
            None => &Test::Always,
            Some(_) if self.lacks_variable && self.arguments.len() > 1 => &Test::Never,
            Some(meaning) => &meaning.test,
        }
    }

    /// The variable that it waits for, and whether that has to be set or clear.
    pub(crate) fn requirement(&self) -> Option<(Variable, bool)> {
        let &[Meaning::Tests(0, test, 0)] = self.meanings() else { return None };
        let variable = self.kept().next()?.variable()?;
        matches!(test, level::Test::Equal | level::Test::NotEqual)
            .then_some((variable, test == level::Test::NotEqual))
    }
}

impl Action<'_> {
    pub(crate) fn effect(&self) -> Effect {
        self.meaning().map_or(Effect::Nothing, |meaning| meaning.effect)
    }

    pub(crate) fn is_filler(&self) -> bool {
        self.term.is_some() && self.effect() == Effect::Nothing
    }

    pub(crate) fn creates_team(&self) -> bool {
        self.meanings().iter().any(|meaning| matches!(meaning, Meaning::Creates(_)))
    }

    pub(crate) fn ends_mission(&self) -> bool {
        self.meanings().iter().any(|meaning| matches!(meaning, Meaning::Ends(..)))
    }

    /// The trigger that it enables, disables, forces or destroys.
    pub(crate) fn trigger(&self) -> Option<TriggerId> {
        self.first()?.trigger_link()?.target()
    }

    pub(crate) fn tag(&self) -> Option<TagId> {
        if let Value::Tag(link) = self.first()?.value { link.target() } else { None }
    }
}

impl Argument<'_> {
    pub(crate) fn number(&self) -> i32 {
        match self.value {
            Value::Number(number) | Value::Variable(Variable { index: number, .. }) => number,
            _ => 0,
        }
    }

    /// Its field, unless the engine does not read that.
    pub(crate) fn kept_text(&self) -> &[u8] {
        if self.is_lost { b"" } else { self.field.text }
    }

    pub(crate) fn house(&self) -> Option<i32> {
        self.parameter.kind.is_house().then(|| self.number())
    }

    pub(crate) fn variable(&self) -> Option<Variable> {
        if let Value::Variable(variable) = self.value { Some(variable) } else { None }
    }

    pub(crate) fn trigger_link(&self) -> Option<Link<TriggerId>> {
        if let Value::Trigger(link) = self.value { Some(link) } else { None }
    }

    pub(crate) fn team(&self) -> Option<TeamId> {
        if let Value::Team(link) = self.value { link.target() } else { None }
    }
}
