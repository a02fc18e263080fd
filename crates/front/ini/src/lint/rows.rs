//! Rows whose fields are too few, too many or shifted.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, Span};

use super::{Lint, finding};
use crate::analysis::{Miscount, Step, Steps, Tag, Trigger};
use crate::rules;
use crate::syntax::{Entry, Fields};

/// The marks of remembered events are the bits of one word.
const REMEMBERED_EVENTS: usize = 32;
const CRASH: &str = "the game crashes while loading the map";
const SHIFT: &str = "the game drops it, and reads every later field as the one before";

pub(super) fn check(lint: &mut Lint) {
    let map = lint.map;
    for trigger in map.triggers.values() {
        if let Some((entry, fields)) = &trigger.row {
            let layout = "owner,link,name,disabled,easy,normal,hard,transfer";
            let whose = || format!("trigger {}", trigger.name.quoted());
            fixed_row(lint, whose, *entry, fields, layout);
        }
        counted_row(lint, trigger, &trigger.events, "event", 3);
        counted_row(lint, trigger, &trigger.actions, "action", 7);
        too_many_events(lint, trigger);
    }
    for tag in map.tags.values() {
        let whose = || format!("tag {}", tag.name.quoted());
        fixed_row(lint, whose, tag.entry, &tag.fields, "persistence,name,trigger");
        invalid_persistence(lint, tag);
    }
    orphan_rows(lint, "Events", |trigger| trigger.events.entry);
    orphan_rows(lint, "Actions", |trigger| trigger.actions.entry);
}

fn fixed_row(
    lint: &mut Lint,
    whose: impl Fn() -> String,
    entry: Entry,
    fields: &Fields,
    layout: &str,
) {
    let (found, wanted) = (fields.list.len(), layout.split(',').count());
    if let Some((gap, _)) = fields.gap {
        let message = format!("the row of {} has an empty field", whose());
        return lint.report(
            finding(rules::EMPTY_FIELD, gap, message, SHIFT)
                .help(format!("the fields are `{layout}`")),
        );
    }
    let (severity, label) = match (wanted, found) {
        _ if found == wanted => return,
        // This is how the game itself saves a tag that has no trigger.
        (Tag::FIELDS, 2) if fields.list[1].is_none() => return,
        (Trigger::FIELDS, ..2) => (Severity::Fatal, CRASH),
        (_, ..3) => (Severity::Error, "the game cannot make sense of it"),
        (Trigger::FIELDS, 3) => {
            (Severity::Warning, "without its flags the trigger starts disabled")
        }
        _ if found < wanted => (Severity::Warning, "the missing flags get the engine's defaults"),
        _ => (Severity::Warning, "a comma in the name shifts the fields after it"),
    };
    let message = format!("the row of {} should have {wanted} fields and has {found}", whose());
    let found = finding(rules::WRONG_FIELD_COUNT, entry.value.span, message, label);
    lint.report(found.severity(severity).help(format!("the fields are `{layout}`")));
}

/// `width` is the fewest fields that make one more of `noun`.
fn counted_row<T>(
    lint: &mut Lint,
    trigger: &Trigger,
    row: &Steps<Step<T>>,
    noun: &str,
    width: usize,
) {
    let Some(entry) = row.entry else { return };
    if lint.map.target.line_limit.and_then(|limit| entry.overflow(limit)).is_some() {
        return;
    }
    let count = row.count.unwrap_or(entry.value);
    let (said, held) = (count.number(), row.list.len());
    let but = |fact: &str| {
        format!(
            "the {noun} count of trigger {} is {said}, but its row {fact}",
            trigger.name.quoted()
        )
    };
    if let Some(gap) = row.gap {
        lint.report(empty_field(lint, trigger, row, noun, gap));
    } else if let Some(miscount) = row.miscount {
        lint.report(miscounted_action(lint, trigger, row, miscount));
    } else if row.is_short {
        let found = finding(rules::SHORT_ROW, count.span, but(&format!("holds {held}")), CRASH);
        lint.report(match row.surplus {
            Some((rest, _)) if said > 0 => found
                .related(rest, format!("too few fields for another {noun}"))
                .help(if noun == "action" {
                    "an action has eight fields"
                } else {
                    "an event has an id, a code and its parameters"
                }),
            Some(_) => found.help(format!("write how many {noun}s follow")),
            None if held == 0 => found.help(format!("add the {noun}s that are missing")),
            None => found.help(format!("write {held}, or add what is missing")).fix(Fix::replace(
                Safety::Unsafe,
                count.span,
                held.to_string(),
            )),
        });
    } else if let Some((rest, fields)) = row.surplus {
        let found =
            finding(rules::SURPLUS_FIELDS, rest, but("goes on"), "the game ignores this part");
        let comma_too =
            Span { start: row.list.last().map_or(count.span, |last| last.span).end, ..rest };
        lint.report(if fields >= width {
            found
                .severity(Severity::Warning)
                .help(format!("raise the count if these {noun}s should be read"))
        } else {
            // It may be the rest of a number with a comma in it, or of a step that is half written.
            found.help("remove it, unless it is part of what was meant").fix(Fix::replace(
                Safety::Unsafe,
                comma_too,
                "",
            ))
        });
    }
}

fn empty_field<T>(
    lint: &Lint,
    trigger: &Trigger,
    row: &Steps<Step<T>>,
    noun: &str,
    gap: Span,
) -> Diagnostic {
    let message = format!("the {noun}s of trigger {} have an empty field", trigger.name.quoted());
    let label = match row.list.iter().find(|step| step.span.start >= gap.end) {
        _ if row.is_short => {
            "the game drops it, runs out of fields and crashes while loading".into()
        }
        Some(step) => {
            format!("the game drops it, and reads the next {noun} as {}", lint.facts.numbered(step))
        }
        None => SHIFT.into(),
    };
    let found = finding(rules::EMPTY_FIELD, gap, message, label)
        .help("put a filler between the commas: `A` for a waypoint, `0` for anything else");
    if row.is_short { found.severity(Severity::Fatal) } else { found }
}

fn miscounted_action<T>(
    lint: &Lint,
    trigger: &Trigger,
    row: &Steps<Step<T>>,
    miscount: Miscount,
) -> Diagnostic {
    let action = &row.list[miscount.place];
    let message = format!(
        "action {} of trigger {} has {} fields, and needs 8",
        action.id.number(),
        trigger.name.quoted(),
        if miscount.has_too_few { 7 } else { 9 }
    );
    let (severity, label) = match row.list.get(miscount.place + 1) {
        Some(next) => (
            Severity::Error,
            format!(
                "the fields after it shift, so the next action is read as {}",
                lint.facts.numbered(next)
            ),
        ),
        None => {
            (Severity::Warning, "the game takes its waypoint for `A`, whatever is written".into())
        }
    };
    let span = action.id.span.to(miscount.letters);
    let found = finding(rules::WRONG_FIELD_COUNT, span, message, label).severity(severity);
    found.help("the fields are `action,code,value,x,y,width,height,waypoint`")
}

fn too_many_events(lint: &mut Lint, trigger: &Trigger) {
    let events = trigger.events.sound();
    if let Some(extra) = events.get(REMEMBERED_EVENTS) {
        let message = format!(
            "trigger {} has {} events, and the game keeps track of {REMEMBERED_EVENTS}",
            trigger.name.quoted(),
            events.len()
        );
        let label = "remembering one of these events also satisfies another";
        lint.report(
            finding(rules::TOO_MANY_EVENTS, extra.id.span, message, label)
                .help("split the trigger, and join the parts with locals"),
        );
    }
}

fn invalid_persistence(lint: &mut Lint, tag: &Tag) {
    let Some(field) = tag.fields.list.first().filter(|_| tag.has_sound_row()) else { return };
    let label = match tag.persistence {
        None => "the tag never fires",
        Some(_) if !field.starts_with_number() => "the game reads this as 0",
        Some(_) => return,
    };
    let message = format!("tag {} has persistence {}", tag.name.quoted(), field.quoted());
    lint.report(
        finding(rules::INVALID_PERSISTENCE, field.span, message, label)
            .help("write 0 to fire once, 1 to fire for the last holder, or 2 to repeat"),
    );
}

fn orphan_rows<'a>(
    lint: &mut Lint<'_, 'a>,
    section: &str,
    row_of: fn(&Trigger<'a>) -> Option<Entry<'a>>,
) {
    let map = lint.map;
    for entry in map.ini.entries(section) {
        let trigger = map.trigger_names.with_id(entry.key.text).map(|id| &map.triggers[id]);
        if trigger.is_some_and(|trigger| trigger.id.text == entry.key.text) {
            continue;
        }
        let message =
            format!("no trigger has the id {} of this row of `[{section}]`", entry.key.quoted());
        let found = finding(rules::ORPHAN_ROW, entry.key.span, message, "the game ignores the row");
        let meant = trigger.filter(|trigger| row_of(trigger).is_none());
        lint.report(found.did_you_mean(meant.map(|trigger| trigger.id.text)));
    }
}
