//! What an editor shows: the words for each run of numbers, and the terms behind them.

use trigc_diagnostics::Spanned;
use trigc_ir::{Expected, Outline, TermDoc, TermKind};

use crate::analysis::{Map, Persistence, Step};
use crate::lint::Facts;
use crate::target::TARGETS;
use crate::vocabulary::{ActionTerm, Attach, EventTerm, Opcode, Vocabulary};

pub(crate) fn outline(map: &Map, facts: &Facts) -> Outline {
    let mut outline = Outline::default();
    for trigger in map.triggers.values() {
        trigger
            .events
            .list
            .iter()
            .for_each(|event| describe(facts, event, event_term, &mut outline));
        trigger
            .actions
            .list
            .iter()
            .for_each(|action| describe(facts, action, action_term, &mut outline));
    }
    for tag in map.tags.values() {
        let persistence = tag.persistence.map(|persistence| match persistence {
            Persistence::Volatile => "once",
            Persistence::SemiPersistent => "for the last holder",
            Persistence::Persistent => "repeats",
        });
        let hint = persistence.zip(tag.fields.list.first());
        outline.hints.extend(hint.map(|(words, field)| Spanned::new(words.into(), field.span)));
    }
    outline.folds = map.ini.sections.iter().map(|section| section.extent).collect();
    outline
}

fn describe<T>(
    facts: &Facts,
    step: &Step<T>,
    term: fn(&Opcode<T>) -> TermDoc,
    outline: &mut Outline,
) {
    outline.hints.extend(facts.say(step.position).map(|words| Spanned::new(words, step.span)));
    outline.terms.extend(step.term.map(|known| Spanned::new(term(known), step.id.span)));
}

pub(crate) fn expects(terms: Vec<TermDoc>, before: &[u8]) -> Expected {
    let mut lines = before.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let section = lines.find(|line| line.starts_with(b"[")).unwrap_or_default();
    // The fields after the count, of which the last is being typed.
    let fields: Vec<_> = Expected::last_line(before).split(|&byte| byte == b',').skip(1).collect();
    let mut rest = &fields[..];
    let is_events = section.starts_with(b"[Events]");
    while let [_, code, ..] = rest {
        let width = match (is_events, code.trim_ascii()) {
            (true, b"2") => 4,
            (true, _) => 3,
            (false, _) => 8,
        };
        rest = rest.get(width..).unwrap_or_default();
    }
    match rest {
        [_] if is_events => Expected::among(terms, &[TermKind::Event], None),
        [_] if section.starts_with(b"[Actions]") => {
            Expected::among(terms, &[TermKind::Command], None)
        }
        _ => Expected { terms: Vec::new(), stand_in: Some("00000000") },
    }
}

pub(crate) fn terms(vocabulary: &Vocabulary) -> Vec<TermDoc> {
    let events = vocabulary.events.list.iter().map(event_term);
    events.chain(vocabulary.actions.list.iter().map(action_term)).collect()
}

fn event_term(event: &Opcode<EventTerm>) -> TermDoc {
    let meaning = &event.meaning;
    let needs = match meaning.attach & Attach::HOLDERS {
        _ if !meaning.is_offered() => "",
        Attach::CELL => " Its tag has to be on a cell.",
        Attach::OBJECT => " Its tag has to be on an object.",
        Attach::HOLDERS => " Its tag has to be on a cell or an object.",
        _ => "",
    };
    let memory = match (meaning.marked, meaning.starts_remembering) {
        (true, true) => " It is remembered, and so are the events written before it.",
        (true, false) => " A persistent tag remembers it.",
        (false, true) => " It makes the trigger remember the events written before it.",
        (false, false) => "",
    };
    term(event, TermKind::Event, &format!("{needs}{memory}"))
}

fn action_term(action: &Opcode<ActionTerm>) -> TermDoc {
    term(action, TermKind::Command, "")
}

fn term<T>(known: &Opcode<T>, kind: TermKind, remarks: &str) -> TermDoc {
    let parameters: Vec<_> = known.parameters.iter().map(|(_, parameter)| parameter.name).collect();
    let targets: Vec<_> =
        TARGETS.iter().filter(|target| known.is_on(target)).map(|target| target.name).collect();
    TermDoc {
        name: known.id.to_string(),
        kind,
        signature: format!("{} {}({})", known.id, known.name, parameters.join(", ")),
        doc: format!("{}{remarks} Targets: {}.", known.sentence(), targets.join(", ")),
    }
}
