//! Values that the game asserts on or cannot work with.

use trigc_diagnostics::{Diagnostic, Findings, Fix, Safety, Span, Spanned};

use crate::rules;
use crate::syntax::{Bounds, Command, Disc, Event, Generator, GeneratorKind, Level, Word};

const MOST_PLAYERS: usize = 4;
const GAME_RADIUS_LIMIT: f32 = 600.0;
const ABORTS: &str = "the game aborts as it loads the level";

/// Reports impossible values, and leaves out each line that has one.
pub(crate) fn skip_unplayable(level: &mut Level, findings: &mut Findings) {
    let mut players = 0;
    let mut skipped: Vec<Word> = Vec::new();
    level.statements.retain(|statement| {
        let (fault, mut words) = match &statement.command {
            Command::Trigger(trigger) => (event_fault(&trigger.event.value), trigger.targets.clone()),
            Command::Generator(generator) => {
                players += usize::from(generator.is_player());
                findings.extend(generator.spread.iter().flatten().filter_map(negative_spread));
                let ty = generator.seed.ty.map(|ty| ty.name.as_bytes().into());
                let kind = Spanned::new(statement.signature.name.as_bytes().into(), statement.head);
                (generator_fault(generator, statement.head, players), vec![ty, kind])
            }
            _ => return true,
        };
        let Some(fault) = fault else { return true };
        findings.push(fault);
        // The game runs a reversed `sprites`, which then always fires.
        if matches!(&statement.command, Command::Trigger(it) if matches!(it.event.value, Event::LiveOutside(..))) {
            return true;
        }
        words.extend(statement.command.name().into_iter().chain(statement.command.sprite_tag()).cloned());
        skipped.append(&mut words);
        false
    });
    level.skip(&skipped);
}

fn event_fault(event: &Event) -> Option<Diagnostic> {
    let count = |count| at_least(count, 0, "a count", "the game reads it as a huge number");
    let counts = |bounds: &Bounds| count(bounds.min).or_else(|| count(bounds.max));
    match event {
        Event::Every(bounds) => {
            at_least(bounds.min, 1, "a period", "the trigger would fire without end")
                .or_else(|| reversed(bounds, "there is no such interval to wait"))
        }
        Event::Timer { count, delay } => at_least(*count, 1, "a timer's count", ABORTS)
            .or_else(|| at_least(delay.min, 0, "a delay", ABORTS))
            .or_else(|| reversed(delay, ABORTS)),
        Event::Killed(_, threshold) | Event::Created(_, threshold) => count(*threshold),
        Event::LiveWithin(_, it) => {
            counts(it).or_else(|| reversed(it, "so the trigger never fires"))
        }
        Event::LiveOutside(_, it) => {
            counts(it).or_else(|| reversed(it, "so the trigger always fires"))
        }
        Event::Players { alive, dead } => count(*alive).or_else(|| count(*dead)),
        Event::Nearest(disc) => empty_disc(disc, "no sprite is ever that near"),
        Event::Near(disc, _) => empty_disc(disc, ABORTS).or_else(|| off_screen(disc)),
        Event::Controlled(..) | Event::Died(_) | Event::Absent(_) => None,
    }
}

fn generator_fault(generator: &Generator, head: Span, players: usize) -> Option<Diagnostic> {
    let refused = |span, message: &str| {
        Diagnostic::new(rules::REFUSED_GENERATOR, span, message)
            .label("the game does not create it")
    };
    match (generator.kind, &generator.controller, &generator.sprite_tag) {
        (GeneratorKind::Player, ..) if players > MOST_PLAYERS => Some(
            refused(head, &format!("a level has at most {MOST_PLAYERS} players")).label(ABORTS),
        ),
        (GeneratorKind::Player, Some(controller), _) => Some(
            refused(controller.span, "a `player` generator takes no `ai=`")
                .help("each player has a controller already"),
        ),
        (GeneratorKind::Multi, _, Some(tag)) => Some(
            refused(tag.span, "a `multi` generator takes no `objtag=`")
                .help("a tag names one sprite; use `singleton`"),
        ),
        _ => {
            let huge = "the game reads it as a huge number";
            let count = generator.count.and_then(|count| at_least(count, 0, "a count", huge));
            count.or_else(|| at_least(generator.timeout?, 0, "a timeout", huge))
        }
    }
}

fn out_of_range(span: Span, message: String, label: &str) -> Diagnostic {
    Diagnostic::new(rules::OUT_OF_RANGE, span, message).label(label)
}

fn at_least(number: Spanned<i32>, least: i32, noun: &str, label: &str) -> Option<Diagnostic> {
    let message = || format!("{noun} has to be at least {least}, not {}", number.value);
    (number.value < least).then(|| out_of_range(number.span, message(), label))
}

fn negative_spread(spread: &Spanned<f32>) -> Option<Diagnostic> {
    (spread.value < 0.0).then(|| {
        out_of_range(
            spread.span,
            "a spread cannot be negative".into(),
            "it already reaches both ways",
        )
        .fix(Fix::replace(Safety::Unsafe, spread.span, spread.value.abs().to_string()))
    })
}

fn empty_disc(disc: &Disc, label: &str) -> Option<Diagnostic> {
    let message = || "the distance has to be above 0".into();
    (disc.radius.value <= 0.0).then(|| out_of_range(disc.radius.span, message(), label))
}

fn off_screen(disc: &Disc) -> Option<Diagnostic> {
    if let Some(part) = disc.centre.iter().find(|part| part.value < 0.0) {
        return Some(out_of_range(part.span, "this position cannot be negative".into(), ABORTS));
    }
    let message = || format!("the distance has to be below {GAME_RADIUS_LIMIT}");
    (disc.radius.value >= GAME_RADIUS_LIMIT)
        .then(|| out_of_range(disc.radius.span, message(), ABORTS))
}

fn reversed(Bounds { min, max }: &Bounds, label: &str) -> Option<Diagnostic> {
    (min.value > max.value).then(|| {
        let message = format!("MIN ({}) is above MAX ({})", min.value, max.value);
        let swap = Fix::replace(Safety::Unsafe, min.span, max.value.to_string())
            .and(max.span, min.value.to_string());
        let finding = Diagnostic::new(rules::REVERSED_BOUNDS, min.span.to(max.span), message);
        let finding = finding.label(label).help("write the smaller number first");
        if max.value > 0 { finding.fix(swap) } else { finding }
    })
}
