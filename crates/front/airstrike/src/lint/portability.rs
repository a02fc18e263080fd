//! What trigc plays and the game does not.

use trigc_diagnostics::{Diagnostic, Findings, Span};

use crate::analysis::names::Names;
use crate::rules;
use crate::syntax::{Command, Disc, Event, Level, Statement, Trigger};
use crate::vocabulary::{Class, Form, Side, Special, SpriteType};

pub(super) fn check(level: &Level, names: &Names, findings: &mut Findings) {
    findings.extend(mixed_forms(level));
    for statement in &level.statements {
        match &statement.command {
            Command::Control { tag, .. } => {
                let seed = names.sprite(tag).and_then(|sprite| sprite.command.seed());
                findings.extend(seed.and_then(|seed| unsteerable(seed.ty.value, tag.span)));
            }
            Command::Generator(it) => {
                findings
                    .extend(it.controller.and_then(|ai| unsteerable(it.seed.ty.value, ai.span)));
            }
            Command::Trigger(trigger) if statement.signature.form == Form::Game => {
                game_trigger(trigger, findings)
            }
            _ => {}
        }
    }
}

fn mixed_forms(level: &Level) -> Option<Diagnostic> {
    let is_game =
        |it: &&Statement| it.signature.form == Form::Game && it.signature.class != Class::Command;
    let game = level.statements.iter().find(is_game)?;
    let mail = level.statements.iter().find(|it| it.signature.form == Form::Mail)?;
    let mut both = [(mail.span, "the mail form"), (game.span, "the game form")];
    both.sort();
    let [(first, first_form), (second, second_form)] = both;
    let message = format!("this line is in {second_form}, and an earlier one in {first_form}");
    let finding = Diagnostic::new(rules::MIXED_FORMS, second, message)
        .label("the game runs only the game form")
        .help("mail triggers start off and count milliseconds; game triggers start on and count tenths of a second");
    Some(finding.related(first, first_form))
}

fn unsteerable(ty: &SpriteType, span: Span) -> Option<Diagnostic> {
    (!ty.steerable).then(|| {
        Diagnostic::new(
            rules::UNSTEERABLE,
            span,
            format!("a sprite of type `{}` takes no controller", ty.name),
        )
        .label("the game refuses it")
        .help("only `biplane` and `missile` take one")
    })
}

fn game_trigger(trigger: &Trigger, findings: &mut Findings) {
    let winners =
        trigger.targets.iter().filter(|it| Special::named(&it.value) == Some(Special::Winner));
    findings.extend(winners.map(|target| {
        Diagnostic::new(rules::GAME_DIFFERS, target.span, "the game has no `level-winner`")
            .label("trigc records the winner, but the game loses the message")
    }));
    if let Event::Near(Disc { side, .. }, _) = &trigger.event.value {
        let (meant, taken) = match side.value {
            Side::Left => ("left", "above"),
            Side::Right => ("right", "below"),
            _ => return,
        };
        let message = format!("the game takes `{meant}` for `{taken}`");
        let finding = Diagnostic::new(rules::GAME_DIFFERS, side.span, message);
        findings.push(finding.label(format!("only trigc watches the {meant} side")));
    }
}
