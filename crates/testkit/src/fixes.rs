//! Holds each fix to its word.

use trigc_diagnostics::{Diagnostic, text};
use trigc_driver::{Compilation, Project, apply_fixes, encode};
use trigc_ir::Goal;

use crate::render;

/// Asserts that each fix removes its finding and adds no error, and that together they settle.
#[track_caller]
pub(crate) fn prove(project: &Project, compilation: &Compilation) {
    crate::assert_no_problems(&problems(project, compilation));
}

pub(crate) fn problems(project: &Project, compilation: &Compilation) -> Vec<String> {
    let mut fixable = compilation.findings.iter().filter(|found| found.fix.is_some()).peekable();
    if fixable.peek().is_none() {
        return Vec::new();
    }
    // The kit may have left findings out, and they count here.
    let before = project.compile(Goal::Check).expect("it compiled before");
    let mut problems = Vec::from_iter(fixable.filter_map(|found| problem(project, &before, found)));
    let failures = project.fix_in_memory(&|_| true).map_or_else(|it| vec![it], |it| it.failures);
    problems.extend(failures.iter().map(|error| format!("{error}:\n{}", render(&before))));
    problems
}

fn problem(project: &Project, before: &Compilation, finding: &Diagnostic) -> Option<String> {
    let (fix, rule) = (finding.fix.as_ref()?, finding.rule.name);
    let Some(file) = fix.edits.first().map(|edit| edit.span.file) else {
        return Some(format!("the fix for {rule} has no edit"));
    };
    let source = &before.sources[file];
    let (fixed, _) = apply_fixes(source.bytes(), [fix]);
    let mut project = project.clone();
    let path = before.origins[file].path.clone();
    project.disk.overlay(path, encode(source.encoding, &fixed));
    let after = project.compile(Goal::Check).expect("a fix leaves the file a script");

    let count = |compilation: &Compilation, test: &dyn Fn(&Diagnostic) -> bool| {
        compilation.findings.iter().filter(|found| test(found)).count()
    };
    let same_rule = |found: &Diagnostic| found.rule.name == rule;
    let is_added_error = |new: &Diagnostic| {
        let like_it = |found: &Diagnostic| found.rule == new.rule && found.severity.is_error();
        count(&after, &like_it) > count(before, &like_it)
    };
    let fault = if count(&after, &same_rule) >= count(before, &same_rule) {
        "leaves its finding"
    } else if after.findings.iter().any(is_added_error) {
        "adds an error"
    } else {
        return None;
    };
    Some(format!("the fix for {rule} {fault}. It gives\n{}\n{}", text(&fixed), render(&after)))
}
