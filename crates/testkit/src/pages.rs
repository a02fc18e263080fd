//! Runs the examples of a `rules.md`.

use trigc_driver::{Example, Page, rule_sets};

use crate::{Kit, assert_no_problems, fixes, render};

/// The rules about limits, about bytes that are not text, and about files that are not scripts.
const UNSHOWABLE: &[&str] = &[
    "bad-archive",
    "bad-config",
    "engine-misreads-file",
    "file-too-large",
    "missing-lump",
    "oversized-line",
    "script-fault",
    "stale-baseline-entry",
    "too-many-findings",
    "trap",
    "trigger-too-long",
    "undecoded-text",
    "unmarked-utf16",
    "wrong-map",
];

impl Kit {
    /// Asserts that every rule of the dialect has a page and every page a rule; that a bad example
    /// breaks its rule, with fixes that work; and that a good one does not, and has no error.
    ///
    /// Each page has both kinds of example, unless Markdown cannot show one.
    #[track_caller]
    pub fn assert_rule_pages(&self) {
        let set = rule_sets().find(|set| set.dialect == self.dialect).expect("a listed dialect");
        let pages: Vec<_> = Page::parse_all(set.pages).collect();
        let mut problems = Vec::new();
        for rule in &set.rules {
            match pages.iter().filter(|page| page.rule == rule.name).count() {
                1 => {}
                count => problems.push(format!("{} has {count} pages", rule.name)),
            }
        }
        for page in &pages {
            let has = |is_bad| page.examples().any(|example| example.is_bad == is_bad);
            if set.rules.iter().all(|rule| rule.name != page.rule) {
                problems.push(format!("the page {} has no rule", page.rule));
            } else if has(true) != has(false) || !has(true) && !UNSHOWABLE.contains(&page.rule) {
                problems.push(format!("{} needs both a bad and a good example", page.rule));
            }
            problems
                .extend(page.examples().flat_map(|example| self.try_example(page.rule, example)));
        }
        assert_no_problems(&problems);
    }

    fn try_example(&self, rule: &str, example: &Example<'static>) -> Vec<String> {
        // Shown only on a failure, where it tells which example a panic came from.
        println!("{rule}");
        let kit = Kit { target: example.target.or(self.target), ..*self };
        let kit = Kit { ignored: &[], least: trigc_diagnostics::Severity::Note, ..kit };
        let project = kit.project(example.text);
        let compilation = kit.compile_project(&project);
        let is_broken = compilation.findings.iter().any(|finding| finding.rule.name == rule);
        let fault = match (example.is_bad, is_broken) {
            (true, true) => return fixes::problems(&project, &compilation),
            (true, false) => "the bad example does not break the rule",
            (false, true) => "the good example breaks the rule",
            (false, false) if compilation.has_errors() => "the good example has an error",
            (false, false) => return Vec::new(),
        };
        vec![format!("{rule}: {fault}\n{}", render(&compilation))]
    }
}
