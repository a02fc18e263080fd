//! Names that are defined, but not as what or when a line needs.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, quote};

use crate::analysis::names::{Names, Receiver};
use crate::rules;
use crate::syntax::{Command, Event, Level, Statement, Trigger, Word};
use crate::vocabulary::{Form, Special};

pub(super) fn check(level: &Level, names: &Names, findings: &mut Findings) {
    for statement in &level.statements {
        let command = &statement.command;
        findings
            .extend(command.name().into_iter().chain(command.sprite_tag()).filter_map(reserved));
        findings.extend(shared_tag(statement, names));
        for tag in command.sprites_used() {
            findings.extend(match names.sprite(tag) {
                None => wrong_kind(tag, "a sprite", names),
                Some(_) if matches!(command, Command::Aim { .. } | Command::Trigger(_)) => None,
                Some(sprite) => too_early(statement, tag, sprite),
            });
        }
        match command {
            Command::Switch { trigger, .. } => findings.extend(match names.object(trigger) {
                Some(found @ Statement { command: Command::Trigger(_), .. }) => {
                    too_early(statement, trigger, found)
                }
                _ => wrong_kind(trigger, "a trigger", names),
            }),
            Command::Chase { tag, target } if tag.value == target.value => {
                let finding =
                    Diagnostic::new(rules::WRONG_KIND, target.span, "a sprite cannot chase itself");
                findings.push(finding.label("the command fails"));
            }
            Command::Trigger(trigger) => {
                targets(statement.signature.form, trigger, names, findings)
            }
            _ => {}
        }
    }
}

fn reserved(name: &Word) -> Option<Diagnostic> {
    let message = format!("`{}` is the game's own name", Special::named(&name.value)?.name());
    let finding = Diagnostic::new(rules::DUPLICATE_NAME, name.span, message);
    Some(finding.label("nothing can reach this one").help("give it a name of its own"))
}

fn shared_tag(statement: &Statement, names: &Names) -> Option<Diagnostic> {
    let tag = statement.command.sprite_tag()?;
    let first = names.sprite(tag).filter(|first| first.span != statement.span)?;
    [first, statement].iter().find(|it| matches!(it.command, Command::Generator(_)))?;
    let message = format!("another line also gives the tag {}", quote(&tag.value));
    let finding = Diagnostic::new(rules::SHARED_TAG, tag.span, message)
        .label("while one sprite has it, the next goes without");
    Some(finding.related(first.command.sprite_tag()?.span, "first given here"))
}

/// A finding if `name`, which is not what is `wanted`, is something else.
fn wrong_kind(name: &Word, wanted: &str, names: &Names) -> Option<Diagnostic> {
    let (found, definition) = match names.receiver(Form::Mail, name)? {
        Receiver::Special(_) => ("one of the game's own targets", None),
        Receiver::Sprite => ("a sprite", names.sprite(name)?.command.sprite_tag()),
        Receiver::Object(Statement { command: it @ Command::Trigger(_), .. }) => {
            ("a trigger", it.name())
        }
        Receiver::Object(generator) => ("a generator", generator.command.name()),
    };
    let message = format!("{} is {found}, not {wanted}", quote(&name.value));
    let finding =
        Diagnostic::new(rules::WRONG_KIND, name.span, message).label("so this does not work");
    Some(definition.into_iter().fold(finding, |it, word| it.related(word.span, "defined here")))
}

/// For commands that run as the level loads.
fn too_early(statement: &Statement, name: &Word, definition: &Statement) -> Option<Diagnostic> {
    let (note, help) = match definition.command {
        Command::Generator(_) => ("this makes it only once play begins", "use a `sprite` line"),
        _ if definition.span.start > statement.span.start => {
            ("defined here", "move this line below it")
        }
        _ => return None,
    };
    let message = format!("{} does not exist yet when this line runs", quote(&name.value));
    let finding = Diagnostic::new(rules::USED_TOO_EARLY, name.span, message);
    Some(finding.label("the command fails").related(definition.span, note).help(help))
}

fn targets(form: Form, trigger: &Trigger, names: &Names, findings: &mut Findings) {
    let event = &trigger.event.value;
    let mut seen = FxHashMap::default();
    for target in &trigger.targets {
        let finding = |rule, fault: &str| {
            Diagnostic::new(rule, target.span, format!("{} {fault}", quote(&target.value)))
        };
        let is_itself = trigger.name.as_ref().is_some_and(|name| name.value == target.value);
        let finding = match (seen.insert(&target.value, target.span), names.receiver(form, target))
        {
            _ if target.value.is_empty() => {
                Diagnostic::new(rules::UNDEFINED_NAME, target.span, "a target is missing here")
                    .help("write one comma, and no space, between two targets")
            }
            (Some(first), Some(_)) => finding(rules::POINTLESS_TARGET, "is listed twice")
                .label("it gets the message twice")
                .related(first, "also here"),
            (_, None) => {
                findings.extend(wrong_kind(target, "a trigger or generator", names));
                continue;
            }
            (_, Some(Receiver::Sprite)) => continue,
            _ if matches!(event, Event::Nearest(_)) => finding(
                rules::IGNORED_SET_TARGET,
                "is not a sprite, so `proximity` does nothing to it",
            )
            .label("this event tells a sprite what to chase, and activates nothing"),
            _ if is_itself && event.fires_once() => {
                finding(rules::POINTLESS_TARGET, "lists itself")
                    .label("it goes off after it fires, so this does not switch it on again")
            }
            _ => continue,
        };
        findings.push(finding);
    }
}
