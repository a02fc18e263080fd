//! Arguments that a command lacks, or cannot use.

use trigc_dg_text::value::{ENTITY_MARK, FIRST_ROOM_ID, leading_number};
use trigc_dg_text::{Verb, Words, is_abbreviation, is_filler};
use trigc_diagnostics::{Diagnostic, Severity, Spanned, suggest};

use super::Context;
use crate::analysis::{Action, Call, Holds, Origin, Parsed, Word};
use crate::rules;
use crate::syntax::{Kind, Vnum};
use crate::vocabulary::{Argument, Parameter, Quirk, Set};

/// Words that start a message, and that are nobody's keyword.
const OPENING_WORDS: [&str; 9] = ["you", "your", "the", "a", "an", "it", "as", "there", "this"];

pub(super) fn check(cx: &mut Context<'_>, line: &Parsed<'_>) {
    let before = cx.found.findings.len();
    for call in &line.calls {
        let is_said = matches!(call.action, Action::Player)
            && [&b"say"[..], b"emote", b"shout"].contains(&line.text(&call.head.range));
        if is_said {
            let text = Word { range: call.head.range.end..line.bytes().len(), is_literal: false };
            cx.found.findings.extend(shown_entity(cx, line, &text));
        }
        let fault = call
            .arguments
            .iter()
            .find_map(|(argument, word)| unusable(cx, line, call, *argument, word));
        let fault = fault.or_else(|| missing(cx, line, call, call.missing?));
        cx.found.findings.extend(fault.or_else(|| surplus(cx, line, call)));
    }
    if cx.found.findings.len() == before {
        cx.found.findings.extend(literal_id(cx, line));
    }
    attached_kind(cx, line);
}

fn missing(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    call: &Call<'_>,
    parameter: Parameter,
) -> Option<Diagnostic> {
    let may_be_several = |(_, word): &(Argument, Word)| {
        !word.is_literal && line.holds(&word.range).may_be(Holds::WORDS)
    };
    // A mob's message may be empty, which shows a blank line.
    let is_blank_line = line.owner == Kind::Mob
        && (call.is_script("send") || call.is_script("echoaround"))
        && call.argument(Argument::Who).is_some_and(|who| !who.is_literal);
    if call.arguments.iter().any(may_be_several)
        || parameter.argument == Argument::Delay
        || is_blank_line
    {
        return None;
    }
    let span = line.span(&call.head.range);
    let finding = Diagnostic::new(
        rules::BAD_ARGUMENT,
        span,
        format!("{} needs {}", cx.quote(span), parameter.argument.noun()),
    );
    Some(
        finding
            .label("the line does nothing")
            .help(format!("write `{}`", call.command()?.signature(line.text(&call.head.range)))),
    )
}

fn unusable(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    call: &Call<'_>,
    argument: Argument,
    word: &Word,
) -> Option<Diagnostic> {
    let verb = line.verb();
    match argument {
        Argument::Name | Argument::Variable | Argument::Expression | Argument::Delay => {
            return None;
        }
        Argument::Id if cx.vocabulary.has(Quirk::EntitiesAsIds) => return None,
        Argument::Room | Argument::AnyRoom | Argument::Place
            if cx.vocabulary.has(Quirk::EntitiesAsRooms) =>
        {
            return None;
        }
        Argument::Text if matches!(call.action, Action::Script(_)) => {
            return shown_entity(cx, line, word);
        }
        Argument::Text if !matches!(verb, Some(Verb::MakeUid | Verb::Cast)) => return None,
        _ => {}
    }
    let (span, text, holds) =
        (line.span(&word.range), line.text(&word.range), line.holds(&word.range));
    let is_not = |noun: &str| {
        Diagnostic::new(rules::BAD_ARGUMENT, span, format!("{} is not {noun}", cx.quote(span)))
            .label("the game logs an error and does nothing")
    };
    let one_of = |set: Set| {
        let mut words = cx.vocabulary.members(set).peekable();
        let is_known =
            !word.is_literal || words.peek().is_none() || words.any(|it| set.finds(text, it));
        (!is_known).then(|| {
            let words: Vec<_> = cx.vocabulary.members(set).collect();
            is_not(argument.noun())
                .help(format!("write one of: {}", words.join(", ")))
                .did_you_mean(suggest::nearest(text, words))
        })
    };
    let is_numeric = {
        use Argument::*;
        matches!(argument, Id | Room | Loaded | Int | Whole | Count | OwnKind)
    };
    let starts_with_digit = text.first().is_some_and(u8::is_ascii_digit);
    match argument {
        _ if is_numeric && holds.is_only(Holds::ENTITY) => {
            entity_as_number(cx, line, argument, word)
        }
        // Nobody finds a room by its entity, and a mob finds nothing that way.
        Argument::Place
            if holds == Holds::ROOM
                || (holds.is_only(Holds::ENTITY) && line.owner == Kind::Mob) =>
        {
            entity_as_number(cx, line, Argument::Room, word)
        }
        Argument::AnyRoom if holds.is_only(Holds::CHAR | Holds::OBJECT) => {
            entity_as_number(cx, line, Argument::Room, word)
        }
        _ if (is_numeric || argument == Argument::AnyRoom && !text.starts_with(&[ENTITY_MARK]))
            && holds == Holds::TEXT
            && word.is_literal
            && leading_number(text).is_none()
            && text != b"(0)" =>
        {
            Some(is_not(argument.noun()))
        }
        // These take the whole rest of the line as the id.
        Argument::Id
            if matches!(verb, Some(Verb::Attach | Verb::Detach))
                && text.first().is_some_and(u8::is_ascii_alphabetic) =>
        {
            Some(is_not("an id").help("put only the id after the trigger, such as `%self.id%`"))
        }
        Argument::Whole | Argument::Loaded
            if word.is_literal
                && (line.number(&word.range).is_none() || text.starts_with(b"+")) =>
        {
            Some(is_not(argument.noun()))
        }
        Argument::Count | Argument::Loaded if word.is_literal && !starts_with_digit => {
            Some(is_not("a number from 0 up"))
        }
        Argument::OwnKind if word.is_literal && !starts_with_digit && line.owner != Kind::Mob => {
            Some(is_not(argument.noun()))
        }
        Argument::Word if cx.vocabulary.has(Quirk::LoadRefusesRooms) && loads_mob(line, call) => {
            Some(
                Diagnostic::new(
                    rules::BAD_ARGUMENT,
                    span,
                    "tbaMUD cannot load a mob into another room",
                )
                .severity(Severity::Warning)
                .label("it takes the space before this word for the room, and loads nothing")
                .help("load the mob here, and move it with `%teleport%`"),
            )
        }
        Argument::Int
            if verb == Some(Verb::Affect) && line.number(&word.range).is_some_and(|it| it < 1) =>
        {
            Some(is_not("a number of hours from 1 up").help("even `off` needs one"))
        }
        Argument::Trigger
            if word.is_literal && holds == Holds::TEXT && !cx.target.attaches_by_name() =>
        {
            Some(is_not("a trigger's vnum"))
        }
        Argument::Text if verb == Some(Verb::MakeUid) && holds.is_only(Holds::ENTITY) => {
            entity_as_number(cx, line, Argument::Id, word)
        }
        Argument::Text
            if verb == Some(Verb::Cast) && !text.starts_with(b"%") && !text.contains(&b'\'') =>
        {
            Some(is_not("a spell in single quotes").help("write `dg_cast 'spell' target`"))
        }
        Argument::Int
            if matches!(verb, Some(Verb::Extract | Verb::Letter))
                && line.number(&word.range).is_some_and(|place| place < 1) =>
        {
            Some(is_not("a place in the text").help("the first is 1"))
        }
        Argument::Direction => one_of(Set::Direction),
        Argument::DoorField => one_of(Set::DoorField),
        Argument::LoadKind => one_of(Set::LoadKind),
        Argument::Who if word.is_literal && call.argument(Argument::Text).is_some() => {
            message_without_character(cx, line, call)
        }
        _ => None,
    }
}

fn surplus(cx: &Context<'_>, line: &Parsed<'_>, call: &Call<'_>) -> Option<Diagnostic> {
    let range = call.surplus.as_ref()?;
    let (text, span) = (line.text(range), line.span(range));
    // DG has no comments at the end of a line, but here one does no harm.
    let is_comment =
        matches!(text, [b'*', b' ' | b'*', next, ..] if !next.is_ascii_digit() && *next != b'%');
    let is_reported = matches!(line.verb(), Some(Verb::Global | Verb::Unset));
    if is_comment || is_reported || is_filler(text) {
        return None;
    }
    let last = line.span(&call.arguments.last()?.1.range);
    let help = match text {
        [b'+' | b'-' | b'*' | b'/', ..] => "work the sum out with `eval` first".to_owned(),
        _ => format!("write `{}`", call.command()?.signature(line.text(&call.head.range))),
    };
    let message =
        format!("{} has no use for {}", cx.quote(line.span(&call.head.range)), cx.quote(span));
    let finding = Diagnostic::new(rules::SURPLUS_ARGUMENT, span, message);
    Some(finding.label(format!("the game reads no further than {}", cx.quote(last))).help(help))
}

/// `}1234`, as `stat` shows it. Only a room keeps its id from one boot to the next.
fn literal_id(cx: &Context<'_>, line: &Parsed<'_>) -> Option<Diagnostic> {
    const ROOMS: std::ops::Range<i64> = FIRST_ROOM_ID as i64..30_000_000;
    let bytes = line.bytes();
    let is_read = line.expression.is_some() || line.calls.first()?.command().is_some();
    let marks = memchr::memchr_iter(ENTITY_MARK, bytes).filter(|_| is_read);
    let range = marks.filter(|&at| at > 0 && b" (=".contains(&bytes[at - 1])).find_map(|at| {
        let digits = bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (id, _) = leading_number(&bytes[at + 1..at + 1 + digits])?;
        (!ROOMS.contains(&id)).then_some(at..at + 1 + digits)
    })?;
    let span = line.span(&range);
    let finding = Diagnostic::new(
        rules::LITERAL_ID,
        span,
        format!("{} is the id of one thing in one run of the game", cx.quote(span)),
    )
    .label("after a reboot it is something else, or nothing")
    .help("find it through a variable such as `%actor%`, by keyword, or with `makeuid`");
    Some(finding)
}

fn loads_mob(line: &Parsed<'_>, call: &Call<'_>) -> bool {
    let kind = call.argument(Argument::LoadKind);
    kind.is_some_and(|kind| is_abbreviation(line.text(&kind.range), b"mob"))
}

fn message_without_character(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    call: &Call<'_>,
) -> Option<Diagnostic> {
    // Where filler words are dropped, the first word is not among the arguments.
    let start = call.head.range.end;
    let first = Words::new(&line.bytes()[start..]).word_range();
    let range = start + first.start..start + first.end;
    let (text, span) = (line.text(&range), line.span(&range));
    let opens = OPENING_WORDS.iter().any(|opening| text.eq_ignore_ascii_case(opening.as_bytes()));
    (opens || (is_filler(text) && call.command()?.is_verbatim)).then(|| {
        Diagnostic::new(rules::BAD_ARGUMENT, span, format!("{} is not a character", cx.quote(span)))
            .label("the first word says whom the message is about, so nobody sees it")
            .help("put the character first, such as `%actor%`")
    })
}

fn entity_as_number(
    cx: &Context<'_>,
    line: &Parsed<'_>,
    argument: Argument,
    word: &Word,
) -> Option<Diagnostic> {
    let (span, text, holds) =
        (line.span(&word.range), line.text(&word.range), line.holds(&word.range));
    let (noun, field): (_, Option<&[u8]>) = match argument {
        Argument::Id => ("an id", Some(b".id%")),
        Argument::Room if holds == Holds::ROOM => ("a number", Some(b".vnum%")),
        Argument::Room if !holds.may_be(Holds::ROOM) => ("a number", Some(b".room.vnum%")),
        Argument::Loaded | Argument::OwnKind => ("a number", Some(b".vnum%")),
        _ => ("a number", None),
    };
    let message = format!("{} is {}, not {noun}", cx.quote(span), holds.describe()?);
    let meant = text.strip_suffix(b"%").zip(field).map(|(start, field)| [start, field].concat());
    Some(
        Diagnostic::new(rules::ENTITY_AS_NUMBER, span, message)
            .label("it counts as 0, so the line does nothing")
            .did_you_mean(meant),
    )
}

/// An entity in a message shows as `}` and its id, unless a sigil such as `~` comes before it.
fn shown_entity(cx: &Context<'_>, line: &Parsed<'_>, text: &Word) -> Option<Diagnostic> {
    let has_sigil = |start: usize| start > 0 && b"~|^&*`".contains(&line.bytes()[start - 1]);
    let mut inside =
        line.uses_in(&text.range).filter(|found| !matches!(found.origin, Origin::Global));
    let found = inside.find(|found| {
        found.holds.is_only(Holds::ENTITY) && !has_sigil(found.reference.range.start)
    })?;
    let (span, written) = (line.span(&found.reference.range), line.text(&found.reference.range));
    let finding = Diagnostic::new(
        rules::ENTITY_IN_TEXT,
        span,
        format!("{} is {}, not its name", cx.quote(span), found.holds.describe()?),
    )
    .label("players see something like `}10000123`");
    if found.reference.range.start == text.range.start
        && line.calls.last().is_some_and(|call| call.is_script("echo"))
    {
        return Some(
            finding.help(
                "`%echo%` takes only text; `%send%` and `%echoaround%` take a character first",
            ),
        );
    }
    // At the end of a line or on its own, it is usually shown on purpose, to see what it is.
    let after = &line.bytes()[found.reference.range.end..];
    let is_in_sentence = matches!(
        after,
        [b'.' | b'!' | b'?' | b'\'', ..] | [b' ', b'a'..=b'z', ..] | [b',', b' ', b'a'..=b'z', ..]
    );
    if !is_in_sentence {
        return Some(
            finding
                .severity(Severity::Note)
                .help("for its name, add `.name`, or `.shortdesc` for an object"),
        );
    }
    // The argument of an inner step is not substituted.
    if found.reference.steps.iter().any(|step| step.copied.contains(&b'%')) {
        return Some(finding.help("`set` a variable to it, and take the name from that"));
    }
    let field: &[u8] = if found.holds == Holds::OBJECT { b".shortdesc%" } else { b".name%" };
    Some(finding.did_you_mean(written.strip_suffix(b"%").map(|start| [start, field].concat())))
}

fn attached_kind(cx: &mut Context<'_>, line: &Parsed<'_>) -> Option<()> {
    let trigger =
        line.statement_argument(Argument::Trigger).filter(|_| line.verb() == Some(Verb::Attach))?;
    let vnum = Spanned::new(Vnum(line.number(&trigger.range)?), line.span(&trigger.range));
    let (owner, _) = line.sole_use(&line.statement_argument(Argument::Id)?.range)?.steps.last()?;
    cx.found.attached.push((vnum, owner.kind()?));
    Some(())
}
