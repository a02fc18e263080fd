//! Headers and argument lists with which a trigger never runs, or not when it should.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, Span, quote};

use super::Context;
use super::repeats::Manner;
use crate::analysis::Script;
use crate::rules;
use crate::syntax::{Kind, Trigger};
use crate::vocabulary::{Filter, Quirk, TriggerType};

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) {
    let trigger = script.trigger;
    if trigger.header.is_faulty || unknown_kind(cx, trigger) {
        return;
    }
    unknown_types(cx, trigger);
    if !cx.vocabulary.has(Quirk::Subroutines) {
        no_event(cx, script);
    }
    for known in &script.types {
        narg(cx, script, known);
    }
    // Types that share a list share its fault.
    if trigger.is_whole && !trigger.header.lacks_arglist {
        script.types.iter().any(|known| arglist(cx, trigger, known));
    }
}

fn unknown_kind(cx: &mut Context<'_>, trigger: &Trigger<'_>) -> bool {
    let (Kind::Fork(number), Some(kind)) = (trigger.kind, trigger.header.kind) else {
        return false;
    };
    cx.vocabulary.fork_kind(trigger.kind).is_none()
        && cx.report_word(
            Manner::Unknown,
            rules::UNKNOWN_OWNER_KIND,
            &number.to_le_bytes(),
            (trigger.span, kind.span),
            |_| {
                Diagnostic::new(
                    rules::UNKNOWN_OWNER_KIND,
                    kind.span,
                    format!("there is no kind of owner numbered {number}"),
                )
                .help("write 0 for a mob, 1 for an object or 2 for a room")
            },
        )
}

fn unknown_types(cx: &mut Context<'_>, trigger: &Trigger<'_>) {
    let (kind, header) = (trigger.kind, &trigger.header);
    let written = cx.sources.slice(header.types_span);
    let further = written
        .windows(2)
        .filter(|pair| header.types.has_further_words && matches!(pair[1], b'1'..=b'9'));
    let letters =
        header.types.letters().filter(|&letter| cx.vocabulary.trigger_type(kind, letter).is_none());
    let unknown: Vec<Vec<u8>> =
        letters.map(|letter| vec![letter]).chain(further.map(<[u8]>::to_vec)).collect();
    // A mask such as -1 sets every letter, which is one mistake.
    let most = if written.iter().any(u8::is_ascii_alphabetic) { unknown.len() } else { 1 };
    for letter in unknown.iter().take(most) {
        let word = format!("{kind:?} {letter:?}");
        cx.report_word(
            Manner::Unknown,
            rules::UNKNOWN_TRIGGER_TYPE,
            word.as_bytes(),
            (trigger.span, header.types_span),
            |cx| {
                let message = format!("{} is not a type of {} trigger", quote(letter), kind.noun());
                let known = cx.vocabulary.types.iter().filter(|known| known.kind == kind);
                let known: Vec<_> = known
                    .map(|known| format!("{} {}", char::from(known.letter), known.name))
                    .collect();
                Diagnostic::new(rules::UNKNOWN_TRIGGER_TYPE, header.types_span, message)
                    .label("nothing starts the trigger for this letter")
                    .help(format!("the types, in lower case, are: {}", known.join(", ")))
            },
        );
    }
}

fn no_event(cx: &mut Context<'_>, script: &Script<'_>) {
    let header = &script.trigger.header;
    let message = match header.types.letters().collect::<Vec<_>>()[..] {
        [] => "this trigger has no type",
        [b'a'] => "Global is this trigger's only type, and it is not an event",
        _ => return,
    };
    let finding = Diagnostic::new(rules::TRIGGER_NEVER_FIRES, header.types_span, message)
        .label("nothing ever starts it")
        .help("add a type letter, such as `b` for Random");
    cx.report(if is_placeholder(script) { finding.severity(Severity::Note) } else { finding });
}

/// Whether the body is only comments, or what the game's editor puts in a new trigger.
fn is_placeholder(script: &Script<'_>) -> bool {
    let mut commands = script.lines.iter().filter(|line| !line.calls.is_empty());
    commands.all(|line| line.bytes().ends_with(b"My trigger commandlist is not complete!"))
}

fn narg(cx: &mut Context<'_>, script: &Script<'_>, known: &TriggerType) {
    let header = &script.trigger.header;
    let (narg, span, name) = (header.narg, header.narg_span.unwrap_or(header.span), &known.name);
    let never = |message: String, help: &str| {
        Diagnostic::new(rules::TRIGGER_NEVER_FIRES, span, message)
            .label(format!("it never runs as this type, {name}"))
            .help(help)
    };
    let first_by_chance = script.types.iter().find(|other| other.filter == Filter::Chance);
    let finding = match known.filter {
        Filter::Chance
            if narg <= 0 && first_by_chance.is_some_and(|first| first.letter == known.letter) =>
        {
            // No fix, since this is also how builders switch a trigger off.
            never(
                format!("this {name} trigger has a chance of {narg} in 100"),
                "write 100 for every time",
            )
        }
        Filter::Health if narg <= 0 => never(
            format!("this {name} trigger waits for {narg}% of the mob's hit points"),
            "write a percentage from 1 to 100",
        ),
        Filter::Hour if !(0..24).contains(&narg) => {
            never(format!("the game's day has no hour {narg}"), "write an hour from 0 to 23")
        }
        // The number is shared, so it may be right for another of the trigger's types.
        Filter::Places
            if !(1..=7).contains(&narg) && (first_by_chance.is_none() || narg & 7 == 0) =>
        {
            odd_mask(narg, span)
        }
        _ => return,
    };
    cx.report(finding);
}

/// Where an object must be for its Command trigger to run, in words.
pub(crate) fn places(narg: i32) -> Option<String> {
    let all = [(1, "worn"), (2, "carried"), (4, "on the floor")];
    let places: Vec<_> =
        all.iter().filter(|(bit, _)| narg & bit != 0).map(|(_, place)| *place).collect();
    (!places.is_empty()).then(|| places.join(" or "))
}

fn odd_mask(narg: i32, span: Span) -> Diagnostic {
    let label = match places(narg) {
        None => "the command works nowhere".to_owned(),
        Some(places) => format!("the command works only while the object is {places}"),
    };
    let message = format!(
        "the number of an object's Command trigger says where the object must be, and {narg} is not from 1 to 7"
    );
    let finding = Diagnostic::new(rules::OBJECT_COMMAND_MASK, span, message)
        .label(label)
        .help("add up 1 for worn, 2 for carried and 4 for on the floor; 7 is anywhere");
    // Whoever writes 100 takes it for a chance, and means "always".
    if narg == 100 { finding.fix(Fix::replace(Safety::Unsafe, span, "7")) } else { finding }
}

fn arglist(cx: &mut Context<'_>, trigger: &Trigger<'_>, known: &TriggerType) -> bool {
    let (list, name) = (&*trigger.arglist.bytes, &known.name);
    let never = |span, message: String| {
        Diagnostic::new(rules::UNMATCHABLE_ARGUMENT_LIST, span, message)
            .label("the trigger never runs")
    };
    let finding = match known.filter {
        Filter::Command | Filter::Places | Filter::Phrases if list.trim_ascii().is_empty() => {
            let span = Span { end: trigger.arglist.span.end + 1, ..trigger.arglist.span };
            never(span, format!("this {name} trigger has no argument list to match"))
                .help("write what it waits for before the `~`, or `*` for anything")
        }
        Filter::Command | Filter::Places
            if !cx.vocabulary.has(Quirk::CommandWordLists)
                && !cx.vocabulary.has(Quirk::CommandAbbreviations)
                && !list.starts_with(b"*")
                && list.iter().any(u8::is_ascii_whitespace) =>
        {
            let message = format!(
                "{} has white space in it, but is compared with one typed word",
                cx.quote(trigger.arglist.span)
            );
            let finding = never(trigger.arglist.span, message)
                .label("no word can match it")
                .help("keep the first word, and test `%arg%` for the rest");
            match list
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()[..]
            {
                [word] => finding.fix(Fix::replace(Safety::Unsafe, trigger.arglist.span, word)),
                _ => finding,
            }
        }
        Filter::Phrases
            if list == b"*"
                && trigger.kind == Kind::Mob
                && trigger.header.narg == 0
                && !cx.vocabulary.has(Quirk::StarWithZero) =>
        {
            let span = trigger.header.narg_span.unwrap_or(trigger.header.span);
            never(
                span,
                format!(
                    "a mob's {name} trigger takes `*` for anything only if its number is not 0"
                ),
            )
            .label("the trigger waits for a real `*`")
            .help("write 1")
            .fix(Fix::replace(Safety::Unsafe, span, "1"))
        }
        _ => return false,
    };
    cx.report(finding)
}
