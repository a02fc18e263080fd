//! Lines that start with no command that the engine knows.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, quote, suggest};

use super::blocks::Role;
use super::command_lines::CommandLine;
use crate::name;
use crate::rules::{FOREIGN_COMMAND, UNKNOWN_COMMAND};
use crate::vocabulary::{Command, Op, Status};

/// Takes a misspelt line for the command it resembles where the file could not load without that
/// command, so that the one slip is reported and not the broken blocks that follow from it.
pub(super) fn adopt_needed_guesses(entries: &mut [CommandLine]) {
    let mut following = vec![None; entries.len()];
    let mut retrigger_ahead = vec![false; entries.len()];
    let (mut next, mut ahead) = (None, false);
    for (index, entry) in entries.iter().enumerate().rev() {
        (following[index], retrigger_ahead[index]) = (next, ahead);
        let likely = entry
            .command
            .map(Role::of)
            .filter(|&it| entry.role != Role::Skipped || it != Role::Outer);
        next = likely.or(next);
        ahead = match entry.command.filter(|_| entry.role != Role::Skipped) {
            Some(command) => {
                command.op == Op::Retrigger
                    || (ahead && entry.role == Role::Inner && command.op != Op::Independent)
            }
            None => ahead,
        };
    }
    let mut before = None;
    for (index, entry) in entries.iter_mut().enumerate() {
        if let (Role::Skipped, Some(guess)) = (entry.role, entry.command)
            && (Role::of(guess).is_needed_between(before, following[index])
                || (guess.op == Op::Independent && retrigger_ahead[index]))
        {
            entry.role = Role::of(guess);
        }
        before = Some(entry.role).filter(|&role| role != Role::Skipped).or(before);
    }
}

/// `foreign` is the line's command in another version of the engine.
pub(super) fn report(entry: &CommandLine, foreign: Option<&Command>) -> Diagnostic {
    let word = &entry.line.word;
    let shown = quote(&word.text);
    let finding = match foreign {
        Some(command) if command.status == Status::Only3dge => Diagnostic::new(
            FOREIGN_COMMAND,
            word.span,
            format!("{shown} is a command of 3DGE only"),
        )
        .help("remove the line"),
        Some(_) => {
            Diagnostic::new(FOREIGN_COMMAND, word.span, format!("{shown} is no longer a command"))
                .help("remove the line")
        }
        None => Diagnostic::new(UNKNOWN_COMMAND, word.span, format!("there is no command {shown}")),
    };
    let finding = match entry.role {
        Role::Skipped => finding.label("the game skips this line"),
        _ => finding
            .severity(Severity::Fatal)
            .label("the game skips this line, and then quits for want of it"),
    };
    match (entry.command, &word.text[..]) {
        (Some(guess), _) => {
            let is_lower = !word.text.iter().any(u8::is_ascii_uppercase);
            let name = if is_lower { guess.name.to_ascii_lowercase() } else { guess.name.clone() };
            // A file that does not load can mean nothing else, unless another opener is as near.
            let is_sure = match entry.role {
                Role::Skipped => false,
                Role::Closer | Role::EndMap => true,
                _ => suggest::typo(&name::loose(&word.text), &name::loose(&guess.name)).is_some(),
            };
            let safety = if is_sure { Safety::Safe } else { Safety::Unsafe };
            finding
                .help(format!("did you mean `{name}`?"))
                .fix(Fix::replace(safety, word.span, name))
        }
        (None, [b'#', ..] | [b'/', b'*', ..] | [b'*', ..] | [b'-', b'-', ..]) => {
            finding.help("a comment starts with `//` or `;`, on each of its lines")
        }
        (None, _) if foreign.is_none() => finding.help("if this is a remark, put `//` before it"),
        (None, _) => finding,
    }
}
