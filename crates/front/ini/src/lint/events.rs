//! Lists of events that are empty, or can never all be true.

use trigc_check::first_clash;
use trigc_diagnostics::{Cause, Diagnostic};
use trigc_ir::TriggerId;
use trigc_ir::level::{Control, Need};

use super::{Lint, finding, if_used};
use crate::analysis::{ANYONE, Event, Map};
use crate::rules;
use crate::vocabulary::{Subject, Test};

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for (id, trigger) in map.triggers.iter().filter(|(_, trigger)| trigger.is_sound()) {
        if trigger.actions.list.is_empty() && map.shows("Actions") {
            let message = format!("trigger {} has no actions", trigger.name.quoted());
            lint.report(finding(
                rules::NO_ACTIONS,
                trigger.id.span,
                message,
                "nothing happens when it fires",
            ));
            continue;
        }
        several_countdowns(lint, id);
        let is_untagged = map.shows("Tags") && map.reach.triggers[id].tag.is_none();
        // Force passes over the events, so a subroutine needs none that can be true.
        if !is_untagged && !lint.facts.is_aimed_at(id, Control::Force) {
            let found = no_events(map, id)
                .or_else(|| impossible(lint, id))
                .or_else(|| contradictory(lint, id));
            lint.findings
                .extend(found.map(|found| found.severity(if_used(lint.facts.is_relied_on(id)))));
        }
    }
}

fn no_events(map: &Map, id: TriggerId) -> Option<Diagnostic> {
    let trigger = &map.triggers[id];
    // Events past a count of 0 have a finding of their own.
    if !trigger.events.list.is_empty() || trigger.events.surplus.is_some() || !map.shows("Events") {
        return None;
    }
    let label = if map.reach.has_instance(id) {
        "it fires on whatever happens to its tag"
    } else {
        "nothing examines its tag, so it never fires"
    };
    let message = format!("trigger {} has no events", trigger.name.quoted());
    let span = trigger.events.count.unwrap_or(trigger.id).span;
    Some(
        finding(rules::NO_EVENTS, span, message, label)
            .help("to fire at the start, give it `1,8,0,0`"),
    )
}

fn impossible(lint: &Lint, id: TriggerId) -> Option<Diagnostic> {
    let map = lint.map;
    let is_impossible = |event: &&Event| {
        matches!(event.test(), Test::Never | Test::Unoffered)
            && event.id.starts_with_number()
            && !event.lacks_variable
    };
    let event = map.triggers[id].events.list.iter().find(is_impossible)?;
    let why = match event.test() {
        Test::Never => "is never true".into(),
        _ => format!("never happens in {}", map.target.title),
    };
    let message = format!("{} {why}, and nothing forces the trigger", lint.facts.about(event));
    Some(finding(rules::IMPOSSIBLE_EVENT, event.id.span, message, "the trigger never fires"))
}

fn contradictory(lint: &Lint, id: TriggerId) -> Option<Diagnostic> {
    let map = lint.map;
    let events = &map.triggers[id].events.list;
    let persists = !map.reach.triggers[id].persistent_offers.is_empty() || !map.shows("Tags");
    let (first, second, help) = match opposed_variables(lint, events) {
        Some((first, second)) => (first, second, "check the numbers of the variables"),
        None => {
            let (first, second) = separate_moments(events, persists)?;
            (
                first,
                second,
                "give each event a trigger of its own: link them for either, or join them with locals for both",
            )
        }
    };
    let message = format!(
        "{} cannot be true together with event {}",
        lint.facts.about(second),
        lint.facts.numbered(first)
    );
    let found =
        finding(rules::CONTRADICTORY_EVENTS, second.id.span, message, "the trigger never fires");
    Some(found.related(first.id.span, "this must hold as well").help(help))
}

fn opposed_variables<'e, 'a>(
    lint: &Lint,
    events: &'e [Event<'a>],
) -> Option<(&'e Event<'a>, &'e Event<'a>)> {
    first_clash(
        events.iter().filter(|event| event.arguments.iter().all(|it| !it.is_lost)).filter_map(
            |event| {
                let Need::Variable(variable, test, number) =
                    lint.facts.clause(event.position)?.needs
                else {
                    return None;
                };
                Some((variable, test, number as f64, event))
            },
        ),
    )
}

/// Two events that each need an offer of their own, and neither of which can be remembered.
fn separate_moments<'e, 'a>(
    events: &'e [Event<'a>],
    persists: bool,
) -> Option<(&'e Event<'a>, &'e Event<'a>)> {
    let mut remembers = persists;
    let mut unremembered: Option<&Event> = None;
    for event in events.iter().rev() {
        let Some(meaning) = event.meaning() else { continue };
        let is_remembered = meaning.marked && (remembers || meaning.starts_remembering);
        // An offered event helps only those that are true in its own offer.
        remembers |= meaning.starts_remembering && !meaning.is_offered();
        if !meaning.is_offered() || is_remembered {
            continue;
        }
        match unremembered {
            Some(later) if !can_coincide(event, later) => return Some((event, later)),
            _ => unremembered = Some(event),
        }
    }
    None
}

fn can_coincide(one: &Event, other: &Event) -> bool {
    let same_subject = match *one.test() {
        Test::Offer(Subject::By(house)) => {
            let houses = [one.number(house), other.number(house)];
            houses[0] == houses[1] || houses.contains(&ANYONE)
        }
        _ => true,
    };
    one.id.number() == other.id.number() && same_subject
}

fn several_countdowns(lint: &mut Lint, id: TriggerId) {
    let map = lint.map;
    let events = map.triggers[id].events.list.iter();
    let mut countdowns =
        events.filter(|event| event.meaning().is_some_and(|meaning| meaning.is_countdown()));
    let Some(first) = countdowns.next() else { return };
    let differs =
        |event: &&Event| event.test() != first.test() || event.number(0) != first.number(0);
    if let Some(second) = countdowns.clone().find(differs).or_else(|| countdowns.next()) {
        let message = format!("{} is not its first countdown", lint.facts.about(second));
        let label = format!(
            "a trigger has one countdown, and only event {} counts",
            lint.facts.numbered(first)
        );
        let found = finding(rules::SEVERAL_COUNTDOWNS, second.id.span, message, label);
        lint.report(
            found
                .related(first.id.span, "the one that counts")
                .help("keep one of them")
                .caused_by(Cause::Repetition)
                .severity(if_used(differs(&second))),
        );
    }
}
