//! Levels that load, but cannot play as meant.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Spanned, suggest};

use crate::analysis::names::Names;
use crate::rules;
use crate::syntax::{Command, Event, GeneratorKind, Level, Sprites};
use crate::vocabulary::{Controller, Special};

pub(super) fn check(level: &Level, names: &Names, findings: &mut Findings) {
    let census = Census::of(level);
    for (statement, trigger) in level.triggers() {
        let event = &trigger.event;
        if let Some(reason) =
            holds_at_once(&event.value, &census, names).filter(|_| names.starts_on(statement))
        {
            let finding =
                Diagnostic::new(rules::FIRES_AT_ONCE, event.span, "this fires on the first frame");
            findings.push(finding.label(reason));
        }
        findings.extend(too_few_sprites(&event.value, &census, names));
    }
    for (_, generator) in level.generators().filter(|(_, it)| it.kind == GeneratorKind::Multi) {
        findings.extend(generator.count.filter(|count| count.value == 0).map(|count| {
            Diagnostic::new(rules::EMPTY_GENERATOR, count.span, "this generator creates nothing")
                .label("for `multi`, 0 is not unlimited")
                .help("write how many should be alive at a time")
        }));
    }
    findings.extend(missing_bonuses(level, &census, names));
    findings.extend(no_way_to_win(level, names));
}

/// What the level's own lines create.
#[derive(Default)]
struct Census<'a> {
    placed: FxHashMap<&'static str, i64>,
    /// How many the generators can add.
    generated: FxHashMap<&'static str, i64>,
    controllers: FxHashMap<&'a [u8], &'static Controller>,
    players: i32,
    bonuses: Option<&'a [&'static str]>,
}

impl<'a> Census<'a> {
    fn of(level: &'a Level) -> Self {
        let mut census = Self::default();
        for statement in &level.statements {
            match &statement.command {
                Command::Sprite { seed, .. } => {
                    *census.placed.entry(seed.ty.value.name).or_default() += 1
                }
                Command::Generator(generator) => {
                    let most = generator.limit().unwrap_or(i32::MAX);
                    *census.generated.entry(generator.seed.ty.value.name).or_default() +=
                        i64::from(most);
                    census.players += i32::from(generator.is_player());
                }
                Command::Control { controller, tag } => {
                    _ = census.controllers.insert(&tag.value, controller)
                }
                Command::Bonuses(bonuses) => census.bonuses = Some(bonuses),
                _ => {}
            }
        }
        census
    }

    fn placed(&self, sprites: &Sprites) -> i64 {
        self.placed.get(sprites.value.name).copied().unwrap_or(0)
    }
}

fn holds_at_once(event: &Event, census: &Census, names: &Names) -> Option<String> {
    let population = |sprites: &Sprites, holds: &dyn Fn(i64) -> bool| {
        let (name, placed) = (sprites.value.name, census.placed(sprites));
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
    let (sprites, Spanned { value: wanted, span }) = match event {
        Event::Killed(sprites, count) | Event::Created(sprites, count) => (sprites, *count),
        Event::LiveWithin(sprites, bounds) => (sprites, bounds.min),
        _ => return None,
    };
    let name = sprites.value.name;
    let can_clone = census.bonuses.is_some_and(|bonuses| bonuses.contains(&"CLONE"));
    let most = census.placed(sprites) + census.generated.get(name).unwrap_or(&0);
    let is_bounded = !sprites.value.made_in_play && !can_clone && !names.is_on_skipped_line(name);
    (is_bounded && most < wanted.into()).then(|| {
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
    let done = Special::Done.name();
    let targets = level.triggers().flat_map(|(_, trigger)| &trigger.targets);
    let mut unknown = targets.filter(|it| names.object(it).is_none() && names.sprite(it).is_none());
    let has_goal = unknown.any(|target| suggest::nearest(&target.value, [done]).is_some());
    // The game's start-up file has settings and nothing to play.
    let is_played = level.statements.iter().any(|it| it.command.seed().is_some())
        || level.triggers().next().is_some();
    let first = level
        .statements
        .first()
        .filter(|_| is_played && !has_goal && !names.is_on_skipped_line(done))?;
    let finding =
        Diagnostic::new(rules::NO_WAY_TO_WIN, first.span, "no trigger targets `level-done`");
    Some(finding.label("this level cannot be won").help("add one, unless the level is free play"))
}
