//! The checks that need DG's syntax or its engine's ways. Those on vnums that are defined twice,
//! nowhere or for nothing are shared with the other dialects: see `symbols`.

mod arguments;
mod arithmetic;
mod assignments;
mod attachments;
mod cases;
mod commands;
mod conditions;
mod fields;
mod habits;
mod headers;
mod keywords;
mod loops;
mod nesting;
mod player_text;
mod repeats;
mod results;
mod variables;
mod vnums;
mod waits;

pub(crate) use arithmetic::as_the_engine_reads;
pub(crate) use headers::places;
use trigc_diagnostics::{Diagnostic, Findings, Sources, Span, quote, suggest};

use crate::analysis::{Analysis, Globals, Parsed, Script};
use crate::catalogue::Catalogue;
use crate::target::Target;
use crate::vocabulary::Vocabulary;

/// What every check may read, and where it reports.
struct Context<'a> {
    sources: &'a Sources,
    vocabulary: &'a Vocabulary,
    target: Target,
    globals: &'a Globals,
    catalogue: &'a Catalogue<'a>,
    invented_commands: commands::InventedCommands,
    suggestions: suggest::Budget,
    repeats: repeats::Repeats,
    findings: Vec<Diagnostic>,
}

pub(crate) fn check<'a>(
    analysis: &'a Analysis<'a>,
    catalogue: &'a Catalogue<'a>,
    vocabulary: &'a Vocabulary,
    sources: &'a Sources,
    findings: &mut Findings,
) {
    let (suggestions, repeats) = Default::default();
    let invented_commands = commands::InventedCommands::new(&analysis.scripts);
    let (target, globals) = (catalogue.target, &analysis.globals);
    let cx = &mut Context {
        sources,
        vocabulary,
        target,
        globals,
        catalogue,
        invented_commands,
        suggestions,
        repeats,
        findings: Vec::new(),
    };
    vnums::check(cx);
    attachments::check(cx);
    for script in &analysis.scripts {
        headers::check(cx, script);
        // The lines of a body that the reader had to cut short or piece together are still
        // checked, but not what they do together.
        if nesting::check(cx, script) && script.trigger.is_whole {
            results::check(cx, script);
            loops::check(cx, script);
        }
        cases::check(cx, script);
        assignments::check_habits(cx, script);
        for (id, line) in script.iter().filter(|&(id, _)| !script.trigger.body.is_cut(id)) {
            check_line(cx, script, line, script.lines[..id.0].last());
        }
    }
    std::mem::take(&mut cx.repeats).flush(findings);
    habits::flush(std::mem::take(&mut cx.findings), findings);
}

/// Stops at a fault that garbles the line, since what the later checks would find follows from it.
fn check_line(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    previous: Option<&Parsed<'_>>,
) {
    let is_garbled = keywords::check(cx, line)
        || commands::check(cx, script, line, previous)
        || conditions::check_syntax(cx, script, line)
        || variables::check_percent_signs(cx, script, line)
        || assignments::check(cx, line);
    if !is_garbled {
        let has_unknown_name = variables::check(cx, script, line) | fields::check(cx, script, line);
        if !has_unknown_name {
            conditions::check(cx, line);
            arguments::check(cx, line);
        }
        arithmetic::check(cx, line);
        waits::check(cx, line);
        player_text::check(cx, line);
    }
}

impl Context<'_> {
    /// Returns true, for a check that tells its caller that it has found something.
    fn report(&mut self, finding: Diagnostic) -> bool {
        self.findings.push(finding);
        true
    }

    /// The author's own text, with its `@` codes as they were typed.
    fn quote(&self, span: Span) -> String {
        quote(self.sources.slice(span))
    }
}
