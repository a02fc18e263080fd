//! Tells which command each line of a file is, once its `#DEFINE`s are applied.

use trigc_diagnostics::Findings;

use super::blocks::Role;
use super::{Known, Mod, Statement, arguments, defines, lexer, unknown};
use crate::vocabulary::{Command, Op};

/// A line and the command that it is, or failing that the one that it resembles.
pub(super) struct CommandLine<'a> {
    pub line: lexer::Line<'a>,
    pub command: Option<&'a Command>,
    pub role: Role,
    pub is_known: bool,
    /// What its arguments come to, until the tree takes it.
    pub statement: Option<Statement<'a>>,
}

pub(super) fn classify<'a>(
    lines: Vec<lexer::Line<'a>>,
    known: &Known<'a, '_>,
    tree: &mut Mod<'a>,
    findings: &mut Findings,
) -> Vec<CommandLine<'a>> {
    let vocabulary = known.vocabulary;
    let mut defines = defines::Defines::default();
    let mut entries = Vec::with_capacity(lines.len());
    let mut unknown_lines = 0;
    for mut line in lines {
        defines.apply(&mut line, &mut tree.define_uses);
        let found = vocabulary.find(&line.word.text).filter(|command| command.is_known());
        let command = found.or_else(|| vocabulary.nearest(&line.word.text, &known.command_budget));
        if let Some(define) = command.filter(|command| command.op == Op::Define) {
            // Even a misspelt one counts, or each use of its name would be reported too.
            if let [name, value, ..] = &line.args[..] {
                defines.add(name, value, known.sources, findings);
                tree.defines.push((name.span, value.span));
            }
            if found.is_some() {
                let (statement, mistakes) = arguments::bind(define, &line, known);
                findings.extend(mistakes.into_iter().filter(|_| !line.is_broken));
                tree.directives.push(statement);
                continue;
            }
        }
        // Past the limit on findings, the file is refused and the rest of it need not be kept.
        unknown_lines += usize::from(found.is_none());
        if unknown_lines > Findings::LIMIT_PER_FILE + 1 {
            break;
        }
        let role = found.map_or(Role::Skipped, Role::of);
        entries.push(CommandLine {
            line,
            command,
            role,
            is_known: found.is_some(),
            statement: None,
        });
    }
    if entries.iter().all(|entry| entry.is_known) {
        return entries;
    }
    unknown::adopt_needed_guesses(&mut entries);
    for entry in entries.iter().filter(|entry| !entry.is_known && !entry.line.is_broken) {
        findings.push(unknown::report(entry, vocabulary.find(&entry.line.word.text)));
    }
    entries
}

/// Matches each line's tokens to its command.
pub(super) fn bind<'a>(
    lines: &mut [CommandLine<'a>],
    known: &Known<'a, '_>,
    findings: &mut Findings,
) {
    for entry in lines {
        let Some(command) = entry.command else { continue };
        if findings.is_full(entry.line.word.span.file) {
            break;
        }
        let (statement, mistakes) = arguments::bind(command, &entry.line, known);
        if entry.is_known && !entry.line.is_broken {
            findings.extend(mistakes);
        }
        entry.statement = Some(statement);
    }
}
