//! Ids, codes and parameters that the engine cannot use.

use rustc_hash::FxHashSet;

use trigc_diagnostics::{Cause, Diagnostic, Fix, Safety, Severity, Span};

use super::{Lint, finding};
use crate::analysis::{Action, Argument, Feature, Link, Map, Step, Value, Variable};
use crate::rules;
use crate::target::{Target, Trait};
use crate::vocabulary::{Comparison, Effect, Kind, Operation, Quirk, Role};

pub(super) const UNCHECKED_READ: &str = "the game reads past its list and may crash";

/// An event, action or script step being checked.
struct Site<'s, 'l, 'a, T> {
    lint: &'s Lint<'l, 'a>,
    step: &'s Step<'a, T>,
}

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let mut found = Vec::new();
    map.events().for_each(|(_, step)| Site { lint, step }.check(&mut found));
    map.orders().for_each(|step| Site { lint, step }.check(&mut found));
    if map.target.has(Trait::UnguardedActions) {
        let groups = manned_groups(map);
        found.extend(map.orders().filter_map(|action| retail_crash(lint, action, &groups)));
    }
    lint.findings.extend(found);
}

impl<'a, T> Site<'_, '_, 'a, T> {
    fn check(&self, found: &mut Vec<Diagnostic>) {
        let of_arguments = self.step.kept().filter_map(|argument| {
            self.word_for_number(argument)
                .or_else(|| self.by_position(argument))
                .or_else(|| self.out_of_range(argument))
        });
        let all = self.bad_id().into_iter().chain(self.wrong_code()).chain(of_arguments);
        let rate = |severity| self.lint.facts.if_reached(self.step.position, severity);
        found.extend(all.map(|it| Diagnostic { severity: rate(it.severity), ..it }));
    }

    fn words(&self) -> String {
        self.lint.facts.about(self.step)
    }

    fn bad_id(&self) -> Option<Diagnostic> {
        let (map, id, role) = (self.lint.map, self.step.id, self.step.position.role);
        if !id.starts_with_number() {
            let message = format!("{} has the id {}", self.words(), id.quoted());
            let found =
                finding(rules::WORD_FOR_NUMBER, id.span, message, "the game reads this as 0");
            return Some(found.help("write its number"));
        }
        if self.step.term.is_some() || map.is_excused(Feature::Opcode(role, id.number())) {
            return None;
        }
        let label = match role {
            Role::Event => "it counts as true, but never gets the trigger examined",
            Role::Action => "it does nothing",
            Role::ScriptStep => "the team never gets past it",
        };
        let message = match role {
            Role::ScriptStep => format!("{} has the number {}, which", self.words(), id.number()),
            _ => format!("{} is one that", self.words()),
        };
        let found = finding(
            role.unknown(),
            id.span,
            format!("{message} {} lacks", map.target.title),
            label,
        );
        let meanings = map.target.relatives().filter_map(|other| {
            let name = map.vocabulary.name(role, other, id.number())?;
            Some(format!("`{name}` with `--target {}`", other.name))
        });
        let meanings = meanings.collect::<Vec<_>>().join(", ");
        Some(if meanings.is_empty() { found } else { found.help(format!("it is {meanings}")) })
    }

    fn wrong_code(&self) -> Option<Diagnostic> {
        let lost = self.step.arguments.iter().find(|argument| argument.is_lost)?;
        let right = self.step.term?.codes.first()?;
        let (code, is_name) = (self.step.code, lost.parameter.kind.is_name());
        let message =
            format!("{} has parameter code {}, and needs {right}", self.words(), code.number());
        let label = if is_name {
            "the game loses its target, so it does nothing"
        } else {
            "the game reads its parameter as 0"
        };
        let found = finding(rules::WRONG_PARAMETER_CODE, code.span, message, label)
            .caused_by(Cause::Repetition);
        // A small number was never an id, and an event's code also decides how many fields it has.
        let is_all_that_is_wrong = self.step.position.role == Role::Action
            && is_name != (lost.field.is_number() && lost.field.text.len() < 6)
            && self.would_be_found(lost);
        Some(if is_all_that_is_wrong {
            let fix = Fix::replace(Safety::Unsafe, code.span, right.to_string());
            found.help(format!("write {right}")).fix(fix)
        } else {
            let what = if is_name { "the id of what is meant" } else { "the number" };
            found.help(format!("write code {right}, and after it {what}"))
        })
    }

    /// Whether the right code would make a field mean something, rather than be a leftover.
    fn would_be_found(&self, lost: &Argument<'a>) -> bool {
        let (map, id) = (self.lint.map, lost.field.text);
        match lost.parameter.kind {
            Kind::Team => map.teams.names.with_id(id).is_some(),
            Kind::Trigger => map.trigger_names.with_id(id).is_some(),
            Kind::Tag => map.tag_names.with_id(id).is_some(),
            kind => kind.is_name() || lost.field.is_number(),
        }
    }

    fn word_for_number(&self, argument: &Argument<'a>) -> Option<Diagnostic> {
        let (map, field, kind) = (self.lint.map, argument.field, argument.parameter.kind);
        if kind.is_name()
            || matches!(kind, Kind::Ignored | Kind::WaypointLetters)
            || field.text.is_empty()
            || field.is_labelled_number()
        {
            return None;
        }
        let meant = match kind {
            // A name that no house has is reported as that.
            _ if kind.is_house() && !field.starts_with_number() => {
                Some(map.houses.number_of(field)?)
            }
            // `A` is the editors' filler, and the game reads it as the 0 that it stands for.
            Kind::WaypointNumber if field.is("A") => return None,
            Kind::WaypointNumber if field.text.iter().all(u8::is_ascii_alphabetic) => {
                Some(map.lettered_waypoint(field)).filter(|_| field.text.len() <= 2)
            }
            _ => None,
        };
        let message =
            format!("{} has {} where a whole number belongs", self.words(), field.quoted());
        let label = format!("the game reads this as {}", field.number());
        let found = finding(rules::WORD_FOR_NUMBER, field.span, message, label);
        Some(match meant {
            Some(number) => {
                let fix = Fix::replace(Safety::Unsafe, field.span, number.to_string());
                found.help(format!("write {number}")).fix(fix)
            }
            // Losing a fraction is a small matter, unless that leaves an amount of nothing.
            None if field.text.contains(&b'.')
                && (field.number() != 0
                    || argument.parameter.value(map.target.family, 0).is_some()) =>
            {
                found.severity(Severity::Note)
            }
            None => found,
        })
    }

    fn by_position(&self, argument: &Argument) -> Option<Diagnostic> {
        let (map, field) = (self.lint.map, argument.field);
        let title = match argument.value {
            // The AI files' teams come first in the list.
            Value::Team(Link::Position(_)) if map.library.ai.is_empty() => {
                (field.number() >= 0).then(|| "a team of the AI files".into())
            }
            Value::Team(Link::Position(found)) => {
                found.map(|id| map.teams.list[id].body.title().quoted())
            }
            Value::Trigger(Link::Position(found)) => found.map(|id| map.triggers[id].name.quoted()),
            Value::Tag(Link::Position(found)) => found.map(|id| map.tags[id].name.quoted()),
            _ => return None,
        };
        let message =
            format!("{} gives {}, which is too short for an id", self.words(), field.quoted());
        let taken = format!("the game takes it for position {} in its list", field.number());
        let (severity, label) = match title {
            Some(title) => (Severity::Warning, format!("{taken}, which is {title}")),
            None => (Severity::Error, format!("{taken}, reads past the end and may crash")),
        };
        let found = finding(rules::REFERENCE_BY_POSITION, field.span, message, label);
        Some(found.severity(severity).help("use an id of at least three characters"))
    }

    fn out_of_range(&self, argument: &Argument) -> Option<Diagnostic> {
        let (map, number, span) = (self.lint.map, argument.number(), argument.field.span);
        let index = |fault: &str, label| {
            finding(rules::INDEX_OUT_OF_RANGE, span, format!("{} {fault}", self.words()), label)
                .caused_by(Cause::Repetition)
        };
        if let Some(variable) = argument.variable() {
            return self.missing_variable(variable, span);
        }
        Some(match argument.parameter.kind {
            Kind::WaypointLetters if number < 0 => {
                waypoint_out_of_range(map, number, span, || self.words())?
                    .help("this field takes letters: `A` is waypoint 0, `B` is 1, `AA` is 26")
            }
            kind if kind.is_waypoint() => {
                waypoint_out_of_range(map, number, span, || self.words())?
            }
            Kind::ShowerSize if !(0..4).contains(&number) => {
                index("has a size that the game lacks", UNCHECKED_READ).help(numbers_up_to(Some(4)))
            }
            Kind::Comparison if Comparison::numbered(number).is_none() => {
                index("has an unknown comparison", "it is never true").severity(Severity::Warning)
            }
            kind if kind.is_operation() && Operation::numbered(kind, number).is_none() => {
                index("has an unknown operation", "it does nothing").severity(Severity::Warning)
            }
            _ => return None,
        })
    }

    fn missing_variable(&self, variable: Variable, span: Span) -> Option<Diagnostic> {
        let (map, role) = (self.lint.map, self.step.position.role);
        if map.has_variable(variable) || map.is_excused(Feature::Variable(variable)) {
            return None;
        }
        let (severity, label) = match role {
            Role::Event if self.step.arguments.len() > 1 => (Severity::Warning, "it is never true"),
            Role::Event => (Severity::Error, "the game tests whatever happens to be in memory"),
            _ => (Severity::Warning, "it does nothing"),
        };
        let count = |it: &Target| if variable.is_global { it.globals } else { it.locals };
        let (fault, help) = if map.target.has(Trait::DeclaredVariables) && variable.index >= 0 {
            let file = if variable.is_global { "rules" } else { "map" };
            ("is not declared".into(), format!("add it to `[VariableNames]` in the {file}"))
        } else {
            (format!("{} lacks", map.target.title), room(map.target, variable.index, count))
        };
        let message = format!("{} uses a variable that {fault}", self.words());
        Some(
            finding(rules::VARIABLE_OUT_OF_RANGE, span, message, label)
                .severity(severity)
                .help(help),
        )
    }
}

pub(super) fn waypoint_out_of_range(
    map: &Map,
    number: i32,
    span: Span,
    user: impl Fn() -> String,
) -> Option<Diagnostic> {
    let is_out = !map.has_room_for_waypoint(number) && !map.is_excused(Feature::Waypoint(number));
    is_out.then(|| {
        let message = format!("{} uses a waypoint that {} lacks", user(), map.target.title);
        finding(rules::WAYPOINT_OUT_OF_RANGE, span, message, UNCHECKED_READ).help(room(
            map.target,
            number,
            |it| it.waypoints,
        ))
    })
}

/// How many of something an engine has, and which of its relatives has room for `number`.
pub(super) fn room(target: &Target, number: i32, count: impl Fn(&Target) -> Option<i32>) -> String {
    let roomier =
        target.relatives().find(|it| number >= 0 && count(it).is_none_or(|it| number < it));
    let other = roomier.map(|it| format!("; {} has more, with `--target {}`", it.title, it.name));
    numbers_up_to(count(target)) + &other.unwrap_or_default()
}

pub(super) fn numbers_up_to(count: Option<i32>) -> String {
    count.map_or("the numbers start at 0".into(), |count| {
        format!("the numbers run from 0 to {}", count - 1)
    })
}

/// The groups that a unit starts in or is put in.
fn manned_groups(map: &Map) -> FxHashSet<i32> {
    let teams = map.teams.own().map(|(_, team)| team.body);
    let bodies = teams.chain(map.teams.forces.iter().copied());
    let of_teams = bodies.filter_map(|body| Some(body.get("Group")?.number()));
    let set = map.orders().filter(|it| it.has(Quirk::SetsGroup)).map(|it| it.number(0));
    map.objects.iter().map(|object| object.group).chain(of_teams).chain(set).collect()
}

fn retail_crash(lint: &Lint, action: &Action, groups: &FxHashSet<i32>) -> Option<Diagnostic> {
    let map = lint.map;
    let is_last = |target| map.triggers.ids().next_back() == Some(target);
    let (severity, when) = if action.has(Quirk::NeedsGroup) && !groups.contains(&action.number(0)) {
        (Severity::Warning, "since no unit is in the group")
    } else if action.effect() == Effect::DestroyTrigger && action.trigger().is_some_and(is_last) {
        (Severity::Note, "if the trigger is the last in its list, as its row is")
    } else {
        return None;
    };
    let message = format!("{} can crash {}", lint.facts.about(action), map.target.title);
    let label = format!("the game crashes {when}");
    Some(finding(rules::RETAIL_CRASH, action.id.span, message, label).severity(severity))
}
