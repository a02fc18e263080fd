//! The checks that need DG's syntax or its engine's ways. Those on vnums that are defined twice,
//! nowhere or for nothing are shared with the other dialects: see `symbols`.

mod arguments;
mod arithmetic;
mod assignments;
mod attachments;
mod cases;
mod commands;
mod conditions;
mod dice;
mod fields;
mod globals;
mod headers;
mod keywords;
mod likely_target;
mod loops;
mod nesting;
mod operators;
mod overruns;
mod paths;
mod player_text;
mod repeats;
mod results;
mod substrings;
mod values;
mod variables;
mod vnums;
mod waits;
mod widespread;

use std::cell::RefCell;
use std::ops::Deref;

pub(crate) use arithmetic::as_the_engine_reads;
pub(crate) use headers::places;
pub(crate) use keywords::is_plain_command;
use trigc_diagnostics::suggest::{self, Typo};
use trigc_diagnostics::{Diagnostic, Findings, Severity, Sources, Span, Spanned, quote};

use crate::analysis::{CustomCommands, Globals, Parsed, Script};
use crate::symbols::Catalogue;
use crate::syntax::{Kind, LineKind, Vnum};
use crate::target::Target;
use crate::vocabulary::Vocabulary;

/// What the checks of one file may know of the rest of its world.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) target: Target,
    pub(crate) globals: &'a Globals,
    pub(crate) custom_commands: &'a CustomCommands,
    pub(crate) extent: Extent,
}

/// How much of the world's scripts was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// The index lists files that were not read.
    Part,
    /// There is no index.
    Unknown,
}

/// What the checks found in one file. It points into no other.
#[derive(Default)]
pub(crate) struct Report {
    findings: Vec<Diagnostic>,
    repeats: repeats::Repeats,
    /// What each `attach` gives to which kind of owner.
    attached: Vec<(Spanned<Vnum>, Kind)>,
    changes: attachments::Changes,
    /// The words for which it has sought a suggestion among all the world's globals.
    pub(crate) misspelt: Vec<Vec<u8>>,
    /// For each trigger, whether its blocks and cases are what they seem.
    pub(crate) is_sound: Vec<bool>,
}

/// What every check may read, and where it reports.
struct Context<'a> {
    known: Known<'a>,
    suggestions: suggest::Budget,
    misspelt: RefCell<Vec<Vec<u8>>>,
    found: Report,
}

impl<'a> Deref for Context<'a> {
    type Target = Known<'a>;

    fn deref(&self) -> &Known<'a> {
        &self.known
    }
}

/// Checks what lies between files, and sums up the reports of all of them. `is_target_assumed` if
/// nothing has chosen the target.
pub(crate) fn check_world<'a>(
    known: Known<'_>,
    catalogue: &Catalogue<'_>,
    reports: impl Iterator<Item = &'a Report>,
    is_target_assumed: bool,
    findings: &mut Findings,
) {
    let mut cx = Context::new(known, suggest::Budget::default());
    vnums::check(&mut cx, catalogue);
    attachments::check(&mut cx, catalogue);
    let reports: Vec<_> = reports.collect();
    attachments::check_detached(&mut cx, catalogue, &reports);
    for report in reports {
        cx.found.findings.extend_from_slice(&report.findings);
        cx.found.repeats.add(&report.repeats);
        for &(vnum, kind) in &report.attached {
            attachments::check_one(&mut cx, catalogue, vnum, kind, None);
        }
    }
    let Report { findings: mut all, repeats, .. } = cx.found;
    repeats.flush(known.vocabulary.is_learnt, &mut all);
    if is_target_assumed {
        likely_target::suggest_target(known.sources, catalogue.world, &mut all);
    }
    widespread::flush(all, findings);
}

pub(crate) fn check_file(known: Known<'_>, scripts: &[Script<'_>]) -> Report {
    let bytes = scripts.iter().map(|script| script.trigger.span.range().len()).sum();
    let mut context = Context::new(known, suggest::Budget::for_text(bytes));
    let cx = &mut context;
    for script in scripts {
        headers::check(cx, script);
        // The lines of a body that the reader had to cut short or piece together are still
        // checked, but not what they do together.
        let nests_well = nesting::check(cx, script) && script.trigger.is_whole;
        if script.trigger.is_whole {
            results::check(cx, script);
            loops::check(cx, script);
            variables::check_order(cx, script);
            globals::check_remote_to_self(cx, script);
        }
        cx.found.changes.note(script);
        waits::check_deafness(cx, script);
        overruns::check(cx, script);
        let before = cx.found.findings.len();
        cases::check(cx, script);
        cx.found.is_sound.push(nests_well && cx.found.findings.len() == before);
        assignments::check_set_or_eval(cx, script);
        let is_code = |line: &Parsed<'_>| line.line.kind != LineKind::Comment;
        for (id, line) in
            script.iter().filter(|&(id, it)| is_code(it) && !script.trigger.body.is_cut(id))
        {
            check_line(cx, script, line, script.lines[..id.0].last());
        }
    }
    Report { misspelt: context.misspelt.take(), ..context.found }
}

/// Stops at a fault that garbles the line, since what the later checks would find follows from it.
fn check_line(
    cx: &mut Context<'_>,
    script: &Script<'_>,
    line: &Parsed<'_>,
    previous: Option<&Parsed<'_>>,
) {
    let is_garbled = keywords::check(cx, line)
        || (line.calls.is_empty() && line.expression.is_none())
        || commands::check(cx, script, line, previous)
        || operators::check(cx, script, line)
        || variables::check_percent_signs(cx, script, line)
        || assignments::check(cx, line);
    if !is_garbled {
        let has_unknown_name = variables::check(cx, script, line) | fields::check(cx, script, line);
        if !has_unknown_name {
            conditions::check(cx, line);
            arguments::check(cx, line);
            values::check(cx, script, line);
            globals::check(cx, script, line);
            dice::check(cx, script, line);
            substrings::check(cx, script, line);
        }
        arithmetic::check(cx, line);
        waits::check(cx, line);
        player_text::check(cx, line);
    }
}

impl<'a> Context<'a> {
    fn new(known: Known<'a>, suggestions: suggest::Budget) -> Self {
        Self { known, suggestions, misspelt: RefCell::default(), found: Report::default() }
    }

    /// Returns true, for a check that tells its caller that it has found something.
    fn report(&mut self, finding: Diagnostic) -> bool {
        self.found.findings.push(finding);
        true
    }

    /// Offers a name that is near the marked one. That is a fix only if one slip of the fingers
    /// explains it, and not where it would make one real word, or one number, of another.
    fn suggest(&self, finding: Diagnostic, meant: Option<impl AsRef<[u8]>>) -> Diagnostic {
        const SHORT: usize = 4;
        let Some(meant) = meant else { return finding };
        let (typed, meant) = (self.sources.slice(finding.span), meant.as_ref());
        let digits = |word: &[u8]| Vec::from_iter(word.iter().copied().filter(u8::is_ascii_digit));
        let letters = typed.iter().filter(|&&byte| byte != b'%').count();
        let is_slip = match suggest::typo(typed, meant) {
            Some(Typo::Replaced) => letters >= SHORT,
            typo => typo.is_some() || typed.eq_ignore_ascii_case(meant),
        };
        let finding = finding.did_you_mean(Some(meant));
        Diagnostic {
            fix: finding.fix.filter(|_| is_slip && digits(typed) == digits(meant)),
            ..finding
        }
    }

    /// For a name that no script stores, which a file that was not read may do.
    fn unless_stored_elsewhere(&self, finding: Diagnostic) -> Diagnostic {
        if self.extent != Extent::Part || finding.fix.is_some() {
            return finding;
        }
        let finding = finding.severity(Severity::Note);
        finding.help("another file may store it; check the whole world to be sure")
    }

    /// The stored names that this misspelling may stand for. In part of a world, a name that is near
    /// one of them is as likely to be another file's.
    fn stored_names(&self, word: &[u8]) -> impl Iterator<Item = &[u8]> + use<'_> {
        self.misspelt.borrow_mut().push(word.into());
        self.globals.names.exact().filter(|_| self.extent != Extent::Part)
    }

    /// The author's own text, with its `@` codes as they were typed.
    fn quote(&self, span: Span) -> String {
        quote(self.sources.slice(span))
    }
}
