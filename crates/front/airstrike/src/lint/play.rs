//! Levels that load, but cannot play as meant.

use trigc_diagnostics::{Diagnostic, Findings, Spanned};
use trigc_ir::level::Objective;

use crate::analysis::census::{Census, demand};
use crate::analysis::names::Names;
use crate::level::objective;
use crate::rules;
use crate::syntax::{Command, Event, GeneratorKind, Level, Sprites};

pub(super) fn check(level: &Level, names: &Names, census: &Census, findings: &mut Findings) {
    for (statement, trigger) in level.triggers() {
        let event = &trigger.event;
        if let Some(reason) =
            holds_at_once(&event.value, census, names).filter(|_| names.starts_on(statement))
        {
            let finding =
                Diagnostic::new(rules::FIRES_AT_ONCE, event.span, "this fires on the first frame");
            findings.push(finding.label(reason));
        }
        findings.extend(too_few_sprites(&event.value, census, names));
    }
    for (_, generator) in level.generators().filter(|(_, it)| it.kind == GeneratorKind::Multi) {
        findings.extend(generator.count.filter(|count| count.value == 0).map(|count| {
            Diagnostic::new(rules::EMPTY_GENERATOR, count.span, "this generator creates nothing")
                .label("for `multi`, 0 is not unlimited")
                .help("write how many should be alive at a time")
        }));
    }
    findings.extend(missing_bonuses(level, census, names));
    findings.extend(no_way_to_win(level, names));
}

fn holds_at_once(event: &Event, census: &Census, names: &Names) -> Option<String> {
    let population = |sprites: &Sprites, holds: &dyn Fn(i64) -> bool| {
        let (name, placed) = (sprites.value.name, census.placed(sprites.value));
        (holds(placed) && !names.is_on_skipped_line(name)).then(|| {
            format!("the level starts with {placed} of type `{name}`, before any generator runs")
        })
    };
    match event {
        Event::Killed(_, count) | Event::Created(_, count) if count.value == 0 => {
            Some("a count of 0 is always reached".into())
        }
        Event::Created(sprites, count) => {
            population(sprites, &|placed| placed >= count.value.into())
        }
        Event::LiveWithin(sprites, bounds) => {
            population(sprites, &|placed| bounds.contains(placed))
        }
        Event::LiveOutside(sprites, bounds) if bounds.contains(bounds.max.value.into()) => {
            population(sprites, &|placed| !bounds.contains(placed))
        }
        Event::Players { dead, .. } if dead.value == 0 => {
            Some("at least 0 players are always dead".into())
        }
        Event::Players { alive, .. } => (census.players <= alive.value
            && !names.is_on_skipped_line("player"))
        .then(|| format!("the level has {} `player` generators", census.players)),
        Event::Absent(tag) => matches!(names.sprite(tag)?.command, Command::Generator(_))
            .then(|| "triggers run before generators, so no sprite has the tag yet".into()),
        Event::Controlled(controller, tag) => (census.controllers.get(&*tag.value)? == controller)
            .then(|| "the level itself gives the sprite that controller".into()),
        _ => None,
    }
}

fn too_few_sprites(event: &Event, census: &Census, names: &Names) -> Option<Diagnostic> {
    let (sprites, Spanned { value: wanted, span }) = demand(event)?;
    let (name, most) = (sprites.value.name, census.most(sprites.value, names)?);
    (most < wanted).then(|| {
        let message =
            format!("this waits for {wanted} of type `{name}`, but the level has at most {most}");
        Diagnostic::new(rules::TOO_FEW_SPRITES, span, message).label("so it never fires")
    })
}

fn missing_bonuses(level: &Level, census: &Census, names: &Names) -> Option<Diagnostic> {
    let mut types = level.statements.iter().filter_map(|it| Some(it.command.seed()?.ty));
    let source = types.find(|ty| matches!(ty.value.name, "bonusmachine" | "bonus"))?;
    (census.bonuses.is_none() && !names.is_on_skipped_line("bonuses")).then(|| {
        let message = format!("the level has a `{}` but no `bonuses` line", source.value.name);
        Diagnostic::new(rules::NO_BONUSES, source.span, message)
            .label("the game exits at the first bonus")
            .help("add a line such as `bonuses FUEL BOMB`")
    })
}

/// A goal that nothing switches on is the shared check's to report.
fn no_way_to_win(level: &Level, names: &Names) -> Option<Diagnostic> {
    // The game's start-up file has settings and nothing to play.
    let is_played = level.statements.iter().any(|it| it.command.seed().is_some())
        || level.triggers().next().is_some();
    let is_free_play = is_played && objective(level, names) == Objective::None;
    let first = level.statements.first().filter(|_| is_free_play)?;
    let finding =
        Diagnostic::new(rules::NO_WAY_TO_WIN, first.span, "no trigger targets `level-done`");
    Some(finding.label("this level cannot be won").help("add one, unless the level is free play"))
}
