//! A line is a trigger: its name, then words that say what it is and does.
//!
//! `off` and `pauses` set its activity, `@2` its scope, `%3` its skills, `maybe` and `never` its
//! presence. `+x` enables, `!x` forces, `?x` names an open namespace, `=x` links it to x, and
//! `#x` puts it in group x, which `*x` enables.

use trigc_diagnostics::{FileId, Findings, Source, Sources, Span, lines};
use trigc_ir::{
    Activity, Effect, Link, Module, Namespace, Openness, Presence, Relation, Scope, Trigger,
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

    for line in lines(FileId(0), text.as_bytes()) {
        let mut start = line.span.start as usize;
        let mut words = text[line.span.range()].split(' ').map(|word| {
            start += word.len() + 1;
            (word, Span::new(FileId(0), start - word.len() - 1..start - 1))
        });
        let (name, head) = words.next().unwrap();
        let never_enabled = wording("{trigger} stays off");
        let id = module
            .level
            .triggers
            .push(Trigger { never_enabled, ..Trigger::new(name, name, line.span, head) });
        let (mut scope, mut presence) = (Scope::Everywhere, Presence::Always);
        for (word, span) in words {
            let (rest, span) = (&word[1..], span.slice(1..usize::MAX));
            let mut refer = |relation| {
                let reference = symbols.refer(relation, rest, span);
                (reference.from, reference.scope) = (Some(id), scope);
            };
            match (word, word.as_bytes()[0]) {
                ("off", _) => module.level.triggers[id].activity = Activity::Dormant,
                ("pauses", _) => module.level.triggers[id].activity = Activity::Pausing,
                ("maybe", _) => presence = Presence::Contingent,
                ("never", _) => presence = Presence::Never,
                (_, b'@') => scope = Scope::Within(rest.parse().unwrap()),
                (_, b'%') => presence = Presence::Sometimes([rest.parse().unwrap(), 1, 1]),
                (_, b'+') => refer(enables),
                (_, b'*') => refer(wakes),
                (_, b'!') => refer(forces),
                (_, b'?') => refer(plays),
                (_, b'#') => symbols.define(groups, rest, span).trigger = Some(id),
                _ => {
                    let (key, end) = (symbols.name(name), symbols.name(rest));
                    symbols.links.push(Link { namespace: names, key, end, span });
                }
            }
        }
        let definition = symbols.define(names, name, head);
        (definition.scope, definition.presence, definition.trigger) = (scope, presence, Some(id));
    }
    report(&module, text)
}
