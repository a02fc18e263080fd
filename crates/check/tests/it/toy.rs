//! A line is a trigger: its name, then words that say what it is and does.
//!
//! `off` starts it disabled, `@2` is its scope, `%3` its skills, `maybe` and `never` its presence.
//! `?x` names an open namespace, `=x` links it to x, `#x` puts it in group x, and `<v` has it wait
//! for the variable v. The other words are its steps: `+x` enables, `*x` enables group x, `!x`
//! forces, `>v` sets a variable, `-` does nothing, `sleep`, `stop` and `win`.

use std::collections::HashMap;

use trigc_diagnostics::{FileId, Findings, Source, Sources, Span, lines};
use trigc_ir::level::Effect::Switch;
use trigc_ir::level::{
    self, Behaviour, Clause, Control, Item, ItemKind, Need, Next, Objective, Outcome, Place, Start,
    Step, Subject, Test, Use,
};
use trigc_ir::{
    Effect, Link, Module, Namespace, Openness, Presence, Relation, Scope, Trigger, TriggerId,
    Wording,
};

trigc_diagnostics::rules! {
    TOY = Error "toy" "Every finding of the toy dialect";
}

pub(crate) fn wording(message: &'static str) -> Option<Wording> {
    Some(Wording::new(ALL[0], message))
}

/// Each finding as `line: message`, then its related lines and help.
pub(crate) fn report(module: &Module, text: &str) -> Vec<String> {
    let mut sources = Sources::default();
    sources.add(Source::new("toy", text.as_bytes()));
    let mut findings = Findings::default();
    trigc_check::check(module, &sources, &mut findings);
    let describe = |finding: trigc_diagnostics::Diagnostic| {
        let mut parts = vec![format!("{}: {}", sources.line_number(finding.span), finding.message)];
        let related = finding.related.iter();
        parts.extend(related.map(|it| format!("{}: {}", sources.line_number(it.span), it.message)));
        parts.extend(finding.help);
        parts.extend((!finding.severity.is_error()).then(|| finding.severity.name().to_owned()));
        parts.join(" | ")
    };
    findings.into_iter().map(describe).collect()
}

pub(crate) fn check(text: &str) -> Vec<String> {
    let mut module = Module::default();
    let symbols = &mut module.level.symbols;
    let names = symbols.namespaces.push(Namespace {
        duplicate: wording("{name} twice"),
        link_conflict: wording("{name} is in {ends}"),
        ..Namespace::new("trigger", Openness::Closed)
    });
    let groups =
        Namespace { unused: wording("{name} unused"), ..Namespace::new("group", Openness::Closed) };
    let groups = symbols.namespaces.push(groups);
    let open = symbols.namespaces.push(Namespace::new("sound", Openness::Open));
    let mut relation = |namespace, verb, effect, undefined, cycle| {
        symbols.relations.push(Relation {
            undefined: wording(undefined),
            contingent: wording("{name} may be missing"),
            cycle,
            ..Relation::new(namespace, verb, effect)
        })
    };
    let enables = relation(names, "enables", Effect::Enable, "no {name} for {trigger}", None);
    let wakes = relation(groups, "wakes", Effect::Enable, "no group {name}", None);
    let forces = relation(names, "forces", Effect::Call, "only {defined}", wording("{ring}"));
    let plays = relation(open, "plays", Effect::Use, "no sound {name}", None);

    let heads = text.lines().filter_map(|line| line.split(' ').next());
    let (ids, mut items): (HashMap<_, _>, _) =
        (heads.zip((0..).map(TriggerId)).collect(), HashMap::new());
    let objective = if text.contains(" win") { Objective::Scripted } else { Objective::None };
    module.level.places.push(Place { name: "toy".into(), span: Span::default(), objective });
    for line in lines(FileId(0), text.as_bytes()) {
        let mut start = line.span.start as usize;
        let mut words = text[line.span.range()].split(' ').map(|word| {
            start += word.len() + 1;
            (word, Span::new(FileId(0), start - word.len() - 1..start - 1))
        });
        let (name, head) = words.next().unwrap();
        let never_enabled = wording("{trigger} stays off");
        let mut behaviour = Behaviour {
            never_enabled,
            unreachable: wording("{name} never runs"),
            ..Behaviour::default()
        };
        let id = TriggerId(module.level.triggers.len() as u32);
        let (mut scope, mut presence) = (Scope::Everywhere, Presence::Always);
        for (word, span) in words {
            let mut step = |effect: Option<level::Effect>, next| {
                let effects = Vec::from_iter(effect);
                behaviour.steps.push(Step { effects, next, ..Step::new(Use::as_written(span)) });
            };
            let mut item = |kind| {
                let new = || {
                    module.level.items.push(Item { kind, ..Item::new("item", &word[1..], None) })
                };
                *items.entry(&word[1..]).or_insert_with(new)
            };
            let named = ids.get(&word[1..]).map(|&it| Subject::Trigger(it));
            let (group, variable) = (ItemKind::Group(Vec::new()), ItemKind::Variable(Some(0)));
            let (rest, span) = (&word[1..], span.slice(1..usize::MAX));
            let mut refer = |relation| {
                let reference = symbols.refer(relation, rest, span);
                (reference.from, reference.scope) = (Some(id), scope);
            };
            match (word, word.as_bytes()[0]) {
                ("off", _) => behaviour.start = Start::Off,
                ("sleep", _) => step(None, Next::Sleep),
                ("stop", _) => step(None, Next::Stop),
                ("-", _) => step(None, Next::Continue),
                ("win", _) => step(Some(level::Effect::End(Outcome::Win)), Next::Continue),
                (_, b'>') => {
                    step(Some(level::Effect::Write(item(variable), Some(1))), Next::Continue)
                }
                (_, b'<') => {
                    let needs = Need::Variable(item(variable), Test::NotEqual, 0);
                    behaviour.guard.push(Clause { says: Use::as_written(span), needs });
                }
                ("maybe", _) => presence = Presence::Contingent,
                ("never", _) => presence = Presence::Never,
                (_, b'@') => scope = Scope::Within(rest.parse().unwrap()),
                (_, b'%') => presence = Presence::Sometimes([rest.parse().unwrap(), 1, 1]),
                (_, b'+') => {
                    refer(enables);
                    step(named.map(|it| Switch(Control::Enable, it)), Next::Continue);
                }
                (_, b'*') => {
                    refer(wakes);
                    step(Some(Switch(Control::Enable, item(group).into())), Next::Continue);
                }
                (_, b'!') => {
                    refer(forces);
                    step(named.map(|it| Switch(Control::Force, it)), Next::Continue);
                }
                (_, b'?') => refer(plays),
                (_, b'#') => {
                    symbols.define(groups, rest, span).trigger = Some(id);
                    let group = item(group);
                    if let ItemKind::Group(members) = &mut module.level.items[group].kind {
                        members.push(id);
                    }
                }
                _ => {
                    let (key, end) = (symbols.name(name), symbols.name(rest));
                    symbols.links.push(Link { namespace: names, key, end, span });
                }
            }
        }
        module
            .level
            .triggers
            .push(Trigger { behaviour, ..Trigger::new(name, name, line.span, head) });
        let definition = symbols.define(names, name, head);
        (definition.scope, definition.presence, definition.trigger) = (scope, presence, Some(id));
    }
    report(&module, text)
}
