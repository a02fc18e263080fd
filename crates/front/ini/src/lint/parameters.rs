//! Ids, codes and parameters that the engine cannot use.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Fix, Rule, Safety, Severity, Span};
use trigc_ir::TriggerId;

use super::{Lint, finding};
use crate::analysis::{Action, Argument, Link, Map, Step, Value};
use crate::rules;
use crate::target::Trait;
use crate::vocabulary::{Comparison, Effect, Kind, Operation, Terms};

const UNCHECKED_READ: &str = "the game reads past its list and may crash";

/// An event or action being checked.
struct Site<'s, 'a, T> {
    trigger: TriggerId,
    step: &'s Step<'a, T>,
    noun: &'static str,
}

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let events = || map.events().map(|(trigger, step)| Site { trigger, step, noun: "event" });
    let actions = || map.actions().map(|(trigger, step)| Site { trigger, step, noun: "action" });
    let label = "it counts as true, but never gets the trigger examined";
    unknown_ids(lint, events(), &map.vocabulary.events, rules::UNKNOWN_EVENT_ID, label);
    unknown_ids(
        lint,
        actions(),
        &map.vocabulary.actions,
        rules::UNKNOWN_ACTION_ID,
        "it does nothing",
    );
    events().for_each(|site| site.check(lint));
    actions().for_each(|site| site.check(lint));
    if map.target.has(Trait::UnguardedActions) {
        map.actions().for_each(|(trigger, action)| retail_crash(lint, trigger, action));
    }
}

/// An id that another engine has is one mistake, the choice of target, however often it is used.
fn unknown_ids<'s, 'a: 's, T: 'a>(
    lint: &mut Lint,
    sites: impl Iterator<Item = Site<'s, 'a, T>>,
    terms: &Terms<T>,
    rule: &'static Rule,
    label: &'static str,
) {
    let map = lint.map;
    let mut reported = FxHashSet::default();
    for site in sites.filter(|site| site.step.term.is_none()) {
        let id = site.step.id;
        let others: Vec<_> = terms.elsewhere(map.target, id.number()).collect();
        if !others.is_empty() && !reported.insert(id.number()) {
            continue;
        }
        let name = map.triggers[site.trigger].name.quoted();
        let message = format!(
            "trigger {name} uses {} {}, which {} lacks",
            site.noun,
            id.number(),
            map.target.title
        );
        let found = finding(rule, id.span, message, label);
        let meanings = others
            .iter()
            .map(|(target, term)| format!("`{}` with `--target {}`", term.name, target.name));
        let meanings = meanings.collect::<Vec<_>>().join(", ");
        lint.report(if others.is_empty() {
            found
        } else {
            found.help(format!("it is {meanings}"))
        });
    }
}

impl<'a, T> Site<'_, 'a, T> {
    fn check(&self, lint: &mut Lint<'_, 'a>) {
        let (map, id) = (lint.map, self.step.id);
        lint.findings.extend(self.wrong_code(map));
        if !id.starts_with_number() {
            let message = format!(
                "an {} of trigger {} has the id {}",
                self.noun,
                map.triggers[self.trigger].name.quoted(),
                id.quoted()
            );
            lint.report(
                finding(rules::WORD_FOR_NUMBER, id.span, message, "the game reads this as 0")
                    .help("write its number"),
            );
        }
        for argument in self.step.kept() {
            let found = self
                .word_for_number(map, argument)
                .or_else(|| self.by_position(map, argument))
                .or_else(|| self.out_of_range(lint, argument));
            lint.findings.extend(found);
        }
    }

    fn words(&self, map: &Map) -> String {
        map.step_of(self.noun, self.trigger, self.step)
    }

    fn wrong_code(&self, map: &Map) -> Option<Diagnostic> {
        let lost = self.step.arguments.iter().find(|argument| argument.is_lost)?;
        let right = self.step.term?.codes.first()?;
        let (code, is_name) = (self.step.code, lost.parameter.kind.is_name());
        let message =
            format!("{} has parameter code {}, and needs {right}", self.words(map), code.number());
        let label = if is_name {
            "the game loses its target, so it does nothing"
        } else {
            "the game reads its parameter as 0"
        };
        let found = finding(rules::WRONG_PARAMETER_CODE, code.span, message, label);
        // A small number was never an id, and an event's code also decides how many fields it has.
        let is_all_that_is_wrong = self.noun == "action"
            && is_name != (lost.field.is_number() && lost.field.text.len() < 6);
        Some(if is_all_that_is_wrong {
            found.help(format!("write {right}")).fix(Fix::replace(
                Safety::Unsafe,
                code.span,
                right.to_string(),
            ))
        } else {
            found.help(format!(
                "write code {right}, and after it {}",
                if is_name { "the id of what is meant" } else { "the number" }
            ))
        })
    }

    fn word_for_number(&self, map: &Map<'a>, argument: &Argument<'a>) -> Option<Diagnostic> {
        let (field, kind) = (argument.field, argument.parameter.kind);
        if kind.is_name()
            || matches!(kind, Kind::Ignored | Kind::WaypointLetters)
            || field.text.is_empty()
            || field.is_number()
        {
            return None;
        }
        let meant = match kind {
            // A name that no house has is reported as that.
            _ if kind.is_house() && !field.starts_with_number() => {
                Some(map.houses.number_of(field)?)
            }
            Kind::WaypointNumber => Some(map.lettered_waypoint(field))
                .filter(|&number| number >= 0 && field.text.len() <= 2),
            _ => None,
        };
        let message =
            format!("{} has {} where a whole number belongs", self.words(map), field.quoted());
        let found = finding(
            rules::WORD_FOR_NUMBER,
            field.span,
            message,
            format!("the game reads this as {}", field.number()),
        );
        Some(match meant {
            Some(number) => found.help(format!("write {number}")).fix(Fix::replace(
                Safety::Unsafe,
                field.span,
                number.to_string(),
            )),
            // Losing a fraction is a small matter.
            None if field.text.contains(&b'.') && field.number() != 0 => {
                found.severity(Severity::Note)
            }
            None => found,
        })
    }

    fn by_position(&self, map: &Map, argument: &Argument) -> Option<Diagnostic> {
        let field = argument.field;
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
            format!("{} gives {}, which is too short for an id", self.words(map), field.quoted());
        let taken = format!("the game takes it for position {} in its list", field.number());
        let (severity, label) = match title {
            Some(title) => (Severity::Warning, format!("{taken}, which is {title}")),
            None => (Severity::Error, format!("{taken}, reads past the end and may crash")),
        };
        let found = finding(rules::REFERENCE_BY_POSITION, field.span, message, label);
        Some(found.severity(severity).help("use an id of at least three characters"))
    }

    fn out_of_range(&self, lint: &Lint, argument: &Argument) -> Option<Diagnostic> {
        let (map, number, span) = (lint.map, argument.number(), argument.field.span);
        let kind = argument.parameter.kind;
        let index = |fault: &str, label| {
            finding(rules::INDEX_OUT_OF_RANGE, span, format!("{} {fault}", self.words(map)), label)
        };
        if let Some(variable) = argument.variable().filter(|&variable| !map.has_variable(variable))
        {
            let message =
                format!("{} uses a variable that {} lacks", self.words(map), map.target.title);
            let (severity, label) = match self.noun {
                "event" => (Severity::Error, "the game tests whatever happens to be in memory"),
                _ => (Severity::Warning, "it does nothing"),
            };
            let found =
                finding(rules::VARIABLE_OUT_OF_RANGE, span, message, label).severity(severity);
            return Some(found.help(numbers_up_to(map.variable_count(variable))));
        }
        Some(match kind {
            Kind::WaypointLetters if number < 0 => {
                waypoint_out_of_range(map, span, self.words(map))
                    .help("this field takes letters: `A` is waypoint 0, `B` is 1, `AA` is 26")
            }
            _ if kind.is_waypoint() && !map.has_room_for_waypoint(number) => {
                waypoint_out_of_range(map, span, self.words(map))
            }
            Kind::ShowerSize if !(0..4).contains(&number) => {
                index("has a size that the game lacks", UNCHECKED_READ).help(numbers_up_to(Some(4)))
            }
            Kind::Comparison if Comparison::numbered(number).is_none() => {
                index("has an unknown comparison", "it is never true").severity(Severity::Warning)
            }
            Kind::Operation | Kind::PhobosOperation
                if Operation::numbered(kind, number).is_none() =>
            {
                index("has an unknown operation", "it does nothing").severity(Severity::Warning)
            }
            Kind::TypeIndex | Kind::AssetIndex => {
                let list = argument.parameter.list;
                let length = i32::try_from(lint.facts.lists.get(list)?.len())
                    .ok()
                    .filter(|&length| !(0..length).contains(&number))?;
                let found = index(&format!("is past the end of `[{list}]`"), UNCHECKED_READ)
                    .help(numbers_up_to(Some(length)));
                if kind == Kind::TypeIndex {
                    found.severity(Severity::Warning).label("no type has this number")
                } else {
                    found
                }
            }
            _ => return None,
        })
    }
}

pub(super) fn waypoint_out_of_range(map: &Map, span: Span, user: String) -> Diagnostic {
    let message = format!("{user} uses a waypoint that {} lacks", map.target.title);
    finding(rules::WAYPOINT_OUT_OF_RANGE, span, message, UNCHECKED_READ)
        .help(numbers_up_to(map.target.waypoints))
}

pub(super) fn numbers_up_to(count: Option<i32>) -> String {
    count.map_or("the numbers start at 0".into(), |count| {
        format!("the numbers run from 0 to {}", count - 1)
    })
}

fn retail_crash(lint: &mut Lint, trigger: TriggerId, action: &Action) {
    let map = lint.map;
    let is_last = |target| map.triggers.ids().next_back() == Some(target);
    let (severity, when) = if action.is("wake_group") {
        (Severity::Warning, "when no unit is in the group")
    } else if action.effect() == Effect::DestroyTrigger && action.trigger().is_some_and(is_last) {
        (Severity::Note, "if the trigger is the last in its list, as its row is")
    } else {
        return;
    };
    let message = format!("{} can crash {}", map.action_of(trigger, action), map.target.title);
    let found =
        finding(rules::RETAIL_CRASH, action.id.span, message, format!("the game crashes {when}"));
    lint.report(found.severity(severity));
}
