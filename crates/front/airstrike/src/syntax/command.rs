//! Decides which command a line is, in which form, and builds its statement.

use trigc_diagnostics::{Diagnostic, Findings, Fix, Safety, Spanned, quote, suggest};

use super::arguments::{self, Arguments};
use super::{
    Bounds, Command, Disc, Event, Generator, GeneratorKind, Seed, Statement, Trigger, Word, line,
};
use crate::rules;
use crate::vocabulary::{self, Class, Form, Side, Signature};

/// Gives `None` for a blank line, and for one that the game skips.
pub(super) fn read<'a>(words: &[Word<'a>], findings: &mut Findings) -> Option<Statement<'a>> {
    let span = words.first()?.span.to(words.last()?.span);
    let Some((signature, head)) = recognise(words) else {
        findings.push(unrecognised(words).label("the game skips the line"));
        return None;
    };
    let arguments = arguments::read(signature, words[head].span, &words[head + 1..], findings)?;
    let command = match signature.class {
        Class::Command => plain(signature.name, &arguments)?,
        Class::Console => Command::Console,
        Class::Generator => Command::Generator(generator(signature.name, &arguments)?),
        Class::Event => {
            let mail = signature.form == Form::Mail;
            let positional = words[head..].iter().take_while(|it| arguments::keyword(it).is_none());
            let event_span = positional.fold(words[head].span, |span, word| span.to(word.span));
            Command::Trigger(Trigger {
                name: if mail { Some(words[1].clone()) } else { arguments.word("tag") },
                targets: line::pieces(&words[head - 1], b","),
                event: Spanned::new(event(signature, &arguments)?, event_span),
                message: arguments.word("msg"),
                active: !mail && starts_active(&arguments),
            })
        }
    };
    Some(Statement { span, signature, head: words[head].span, arguments, command })
}

/// Whether more words could make this a whole command.
pub(super) fn lacks_words(words: &[Word]) -> bool {
    match recognise(words) {
        Some((signature, head)) => arguments::missing(signature, &words[head + 1..]).is_some(),
        None => words.len() < 4 && words.first().is_some_and(|word| *word.value == *b"trigger"),
    }
}

/// The line's signature, and the index of the word that names it.
fn recognise(words: &[Word]) -> Option<(&'static Signature, usize)> {
    let at = |index: usize, class, form| {
        Some((vocabulary::signature(class, form, &words.get(index)?.value)?, index))
    };
    match &*words.first()?.value {
        b"generator" if has_unknown_kind(words) => None,
        b"generator" => at(1, Class::Generator, Form::Game).or(at(0, Class::Generator, Form::Mail)),
        b"trigger" => {
            let game = at(2, Class::Event, Form::Game);
            // A sprite may be tagged `timer`, but no mail event goes without arguments.
            let positional = words.iter().take_while(|it| arguments::keyword(it).is_none()).count();
            let watches_a_tag = positional == 4 && game.is_some_and(|it| it.0.name == "tagkill");
            at(3, Class::Event, Form::Mail).filter(|_| !watches_a_tag).or(game)
        }
        name => Some((vocabulary::plain_commands().find(|it| it.name.as_bytes() == name)?, 0)),
    }
}

/// Any word can name a mail generator, so only a COUNT and then a keyword of the game form show
/// that a kind was meant.
fn has_unknown_kind(words: &[Word]) -> bool {
    let kinds = || vocabulary::signatures(Class::Generator, Form::Game);
    let Some((key, _)) = words.get(6).and_then(arguments::keyword) else { return false };
    arguments::keyword(&words[5]).is_none()
        && kinds().all(|kind| kind.name.as_bytes() != &*words[1].value)
        && kinds().flat_map(|kind| &kind.keywords).any(|it| it.name.as_bytes() == &*key.value)
}

fn unrecognised(words: &[Word]) -> Diagnostic {
    if let Some(finding) = space_in_targets(words) {
        return finding;
    }
    let is_like_an_event = |word: &Word| {
        let events =
            [Form::Game, Form::Mail].map(|form| vocabulary::signatures(Class::Event, form));
        suggest::nearest(&word.value, events.into_iter().flatten().map(|it| it.name)).is_some()
    };
    let names = |class, form| vocabulary::signatures(class, form).map(|it| it.name).collect();
    let (word, noun, known): (_, _, Vec<_>) = match (&*words[0].value, words) {
        (b"generator", [_, kind, ..]) => {
            (kind, "kind of generator", names(Class::Generator, Form::Game))
        }
        (b"trigger", [_, _, second, rest @ ..]) if !rest.is_empty() || is_like_an_event(second) => {
            let game_events: Vec<_> = names(Class::Event, Form::Game);
            let mail_events: Vec<_> = names(Class::Event, Form::Mail);
            let resembles = |word: &Word, all| suggest::nearest(&word.value, all).is_some();
            let is_argument = |word: &Word| {
                !word.value.first().is_some_and(u8::is_ascii_alphabetic)
                    || vocabulary::SPRITE_TYPES.iter().any(|it| it.name.as_bytes() == &*word.value)
            };
            match rest.first() {
                Some(third) if resembles(third, &mail_events) => (third, "event", mail_events),
                Some(third) if !is_argument(third) && !resembles(second, &game_events) => {
                    (third, "event for a named trigger", mail_events)
                }
                _ => (second, "event for a trigger without a name", game_events),
            }
        }
        (b"trigger", _) => {
            return Diagnostic::new(
                rules::WRONG_WORD_COUNT,
                words[0].span,
                "`trigger` lacks its event",
            )
            .help("write `trigger NAME TARGETS EVENT ...` or `trigger TARGETS EVENT ...`");
        }
        _ => (&words[0], "command", vocabulary::command_words().collect()),
    };
    Diagnostic::new(
        rules::UNKNOWN_COMMAND,
        word.span,
        format!("{} is no {noun}", quote(&word.value)),
    )
    .help(format!("choose from {}", known.join(", ")))
    .did_you_mean(suggest::nearest(&word.value, &known))
}

/// A list of targets, in either form of `trigger`, that a space cuts short.
fn space_in_targets(words: &[Word]) -> Option<Diagnostic> {
    let (_, rest) = words.split_first().filter(|(first, _)| *first.value == *b"trigger")?;
    let is_cut =
        |[left, right]: &&[Word; 2]| left.value.ends_with(b",") || right.value.starts_with(b",");
    let [left, right] = rest.array_windows().take(2).find(is_cut)?;
    let space = left.span.after().to(right.span.before());
    let message = "there is a space beside a comma in the list of targets";
    let finding = Diagnostic::new(rules::WRONG_WORD_COUNT, space, message);
    Some(finding.help("remove the space").fix(Fix::replace(Safety::Unsafe, space, "")))
}

fn plain<'a>(name: &'static str, given: &Arguments<'a>) -> Option<Command<'a>> {
    let controller = given.controller("CONTROLLER").map(|it| it.value);
    Some(match name {
        "level_name" => Command::Title(given.word("TEXT")?),
        "description" | "level_description" => Command::Description(given.word("TEXT")?),
        "sprite" => Command::Sprite { seed: seed(given)?, tag: given.word("tag") },
        "ap" | "ai" => Command::Control { controller: controller?, tag: given.word("TAG")? },
        "aim" => Command::Aim { chasers: given.sprites()?, target: given.word("TAG")?, controller },
        "activate" => Command::Switch { trigger: given.word("TRIGGER")?, on: true },
        "inactivate" => Command::Switch { trigger: given.word("TRIGGER")?, on: false },
        "ai_target" => Command::Chase { tag: given.word("TAG")?, target: given.word("TARGET")? },
        "bonuses" => Command::Bonuses(given.bonuses()),
        "display" => Command::Display {
            width: given.int("WIDTH")?.value,
            height: given.int("HEIGHT")?.value,
        },
        _ => Command::Physics { name, value: given.num("AMOUNT")?.value },
    })
}

fn generator<'a>(kind: &str, given: &Arguments<'a>) -> Option<Generator<'a>> {
    Some(Generator {
        kind: match kind {
            "player" => GeneratorKind::Player,
            "singleshot" => GeneratorKind::Singleshot,
            "singleton" => GeneratorKind::Singleton,
            "multi" => GeneratorKind::Multi,
            _ => GeneratorKind::Mail,
        },
        name: given.word("NAME").or_else(|| given.word("gentag")),
        seed: seed(given)?,
        spread: [given.num("RX").or(given.num("rx")), given.num("RY").or(given.num("ry"))],
        count: given.int("COUNT"),
        timeout: given.int("timeout"),
        sprite_tag: given.word("objtag"),
        controller: given.controller("ai"),
        active: starts_active(given),
    })
}

fn event<'a>(signature: &Signature, given: &Arguments<'a>) -> Option<Event<'a>> {
    Some(match (signature.name, signature.form) {
        ("timer", Form::Mail) => {
            Event::Every(given.int("MS").map(|ms| Bounds { min: ms, max: ms })?)
        }
        ("timer", _) => Event::Timer { count: given.int("COUNT")?, delay: given.bounds()? },
        ("random", _) => Event::Every(given.bounds()?),
        ("spritekill", _) => Event::Killed(given.sprites()?, given.int("COUNT")?),
        ("spritecreate", _) => Event::Created(given.sprites()?, given.int("COUNT")?),
        ("spriteactive", _) => Event::LiveWithin(given.sprites()?, given.bounds()?),
        ("sprites", _) => Event::LiveOutside(given.sprites()?, given.bounds()?),
        ("proximity", Form::Mail) => Event::Nearest(disc(given)?),
        ("proximity", _) => Event::Near(disc(given)?, given.word("TAG")?),
        ("aicontrol", _) => {
            Event::Controlled(given.controller("CONTROLLER")?.value, given.word("TAG")?)
        }
        ("tagkill", Form::Mail) => Event::Died(given.word("TAG")?),
        ("tagkill", _) => Event::Absent(given.word("TAG")?),
        _ => Event::Players { alive: given.int("ALIVE")?, dead: given.int("DEAD")? },
    })
}

fn seed(given: &Arguments) -> Option<Seed> {
    Some(Seed {
        ty: given.sprites()?,
        position: [given.num("X")?.value, given.num("Y")?.value],
        velocity: ["vx", "vy"].map(|name| given.num(name).map_or(0.0, |it| it.value)),
    })
}

fn disc(given: &Arguments) -> Option<Disc> {
    let radius = given.num("R")?;
    let side = given.side().unwrap_or(Spanned::new(Side::Around, radius.span));
    Some(Disc { centre: [given.num("X")?, given.num("Y")?], radius, side })
}

fn starts_active(given: &Arguments) -> bool {
    given.int("active").is_none_or(|active| active.value != 0)
}
