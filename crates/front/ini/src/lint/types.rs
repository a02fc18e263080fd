//! Names and numbers of types that the rules do not have.

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Diagnostic, Severity, suggest};

use super::parameters::{UNCHECKED_READ, numbers_up_to};
use super::{Lint, buildings, finding, if_used, setup};
use crate::analysis::{
    Argument, Folded, Link, Numbering, ObjectKind, Step, TOO_MANY_FOR_RULES, Value,
};
use crate::rules;
use crate::syntax::Field;
use crate::vocabulary::Kind;

struct Types<'t, 'l, 'a> {
    lint: &'t Lint<'l, 'a>,
    /// The types that the rules or the map list.
    listed: FxHashSet<Folded<'a>>,
    budget: suggest::Budget,
    /// The first use of each name or number that they lack.
    missing: Vec<Field<'a>>,
    seen: FxHashSet<Folded<'a>>,
    findings: Vec<Diagnostic>,
}

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    let mut files = map.library.rules.iter().copied().chain([map.ini]);
    if map.library.rules.is_empty()
        || files.any(|ini| ini.includes_others())
        || map.houses.numbering != Numbering::Rules
    {
        return;
    }
    let lists = ObjectKind::ALL.iter().filter_map(|kind| map.list(kind.type_list()));
    let mut types = Types {
        lint,
        listed: lists.flat_map(|list| &list.names).map(|name| Folded(name.text)).collect(),
        budget: suggest::Budget::default(),
        missing: Vec::new(),
        seen: FxHashSet::default(),
        findings: Vec::new(),
    };
    map.events().for_each(|(_, event)| types.step(event));
    map.orders().for_each(|action| types.step(action));
    types.task_forces();
    types.objects();
    let Types { missing, findings, .. } = types;
    if let [first, others @ ..] = &missing[..]
        && missing.len() >= TOO_MANY_FOR_RULES
    {
        let found = setup::missing_type(*first);
        let more = format!("and {} more", others.len());
        return lint.report(found.with_others(&more, others.iter().map(|it| it.span)));
    }
    lint.findings.extend(findings);
    buildings::check(lint);
}

impl<'a> Types<'_, '_, 'a> {
    fn step<T>(&mut self, step: &Step<'a, T>) {
        let facts = self.lint.facts;
        for argument in step.kept() {
            let found = match (argument.value, argument.parameter.kind) {
                (_, Kind::TypeIndex | Kind::AssetIndex) => self.index(step, argument),
                (Value::Name(_), _) if argument.parameter.noun.is_empty() => {
                    let label = "it is about a type that nothing has";
                    self.name(argument.field, &argument.parameter.lists, label, || {
                        facts.about(step)
                    })
                }
                _ => None,
            };
            let rate = |it: Diagnostic| match it.severity {
                Severity::Warning => it.severity(facts.weight(step.position)),
                severity => it.severity(facts.if_reached(step.position, severity)),
            };
            self.findings.extend(found.map(rate));
        }
    }

    fn index<T>(&mut self, step: &Step<T>, argument: &Argument<'a>) -> Option<Diagnostic> {
        let section = argument.parameter.list();
        let length = i32::try_from(self.lint.map.list(section)?.names.len()).ok();
        let length = length.filter(|&length| !(0..length).contains(&argument.number()))?;
        self.note(argument.field);
        let message = format!("{} is past the end of `[{section}]`", self.lint.facts.about(step));
        let found =
            finding(rules::INDEX_OUT_OF_RANGE, argument.field.span, message, UNCHECKED_READ)
                .help(numbers_up_to(Some(length)));
        Some(match argument.parameter.kind {
            Kind::TypeIndex => found.severity(Severity::Warning).label("no type has this number"),
            _ => found,
        })
    }

    fn task_forces(&mut self) {
        let (teams, facts) = (&self.lint.map.teams, self.lint.facts);
        let used = teams.own().filter(|it| facts.is_used(it.0));
        let used: FxHashSet<_> = used.filter_map(|it| teams.force_of(it.1).target()).collect();
        let lists = ObjectKind::ALL.map(ObjectKind::type_list);
        for (index, force) in teams.forces.iter().enumerate().filter(|it| it.1.is_own) {
            for slot in teams.members(index) {
                let context = || format!("task force {}", force.title().quoted());
                let found =
                    self.name(slot.second, &lists[..3], "the game drops this slot", context);
                self.findings.extend(found.map(|it| it.severity(if_used(used.contains(&index)))));
            }
        }
    }

    /// Only an object that holds a tag is any concern of the triggers.
    fn objects(&mut self) {
        for object in &self.lint.map.objects {
            let context = || format!("the tagged {} at {}", object.kind.word(), object.cell);
            let label = "the game leaves it out, so it sets nothing off";
            let is_tagged = object.tag != Link::Nothing;
            if is_tagged || !self.seen.contains(&Folded(object.type_name.text)) {
                let found = self.name(object.type_name, &[object.kind.type_list()], label, context);
                self.findings.extend(found.filter(|_| is_tagged));
            }
        }
    }

    /// The game also lists a type that other rules mention, so one that has a section may be there.
    fn name(
        &mut self,
        name: Field<'a>,
        sections: &[&str],
        label: &str,
        context: impl Fn() -> String,
    ) -> Option<Diagnostic> {
        let (map, name) = (self.lint.map, name.trimmed());
        let mut files = map.library.rules.iter().copied().chain([map.ini]);
        if self.listed.contains(&Folded(name.text))
            || files.any(|ini| ini.section(name.text).is_some())
            || sections.is_empty()
            || sections.iter().any(|section| map.list(section).is_none())
        {
            return None;
        }
        self.note(name);
        let known = sections.iter().filter_map(|section| map.list(section));
        let near = self.budget.nearest(name.text, known.flat_map(|it| &it.names).map(|it| it.text));
        let message =
            format!("{} names the type {}, which the rules lack", context(), name.quoted());
        Some(finding(rules::UNDEFINED_TYPE, name.span, message, label).did_you_mean(near))
    }

    fn note(&mut self, name: Field<'a>) {
        if self.seen.insert(Folded(name.text)) {
            self.missing.push(name);
        }
    }
}
