//! The rule reference, from the pages that `trigc explain` prints.

use std::fmt::Write;

use trigc_driver::{Page, Part, RuleSet, rule_sets};

use super::Generated;

const NOTICE: &str = "<!-- Written by `cargo xtask generate` from each crate's rules.md. -->";

const INTRODUCTION: &str = "\
Each finding names its rule in brackets, and `trigc explain RULE` prints that rule's page. Every
example here runs as a test. [Configuration](../configuration.md) tells how to change a rule's level
or allow it in one place.

| Level | Meaning |
|---|---|
| error | The game crashes, or plainly does not do what was written. `--lenient` makes it a warning |
| load error | An error that keeps the file from loading, and so stays one under `--lenient` |
| warning | Very likely a mistake. `--deny-warnings` fails on it |
| note | Worth a look, or undecidable from the files given. `--notes` shows it |

A single finding may be rated otherwise, as the target or the files at hand warrant.
";

pub(super) fn files() -> Vec<Generated> {
    let mut index = format!("{NOTICE}\n\n# Rules\n\n{INTRODUCTION}\n");
    let mut files = Vec::new();
    for set in rule_sets() {
        let (stem, title) = match set.dialect {
            Some(dialect) => (dialect, format!("Rules for `{dialect}`")),
            None => ("general", "Rules for every dialect".to_owned()),
        };
        _ = writeln!(index, "- [{title}]({stem}.md)");
        files.push((format!("docs/rules/{stem}.md"), reference(&title, &set)));
    }
    files.push(("docs/rules/README.md".to_owned(), index));
    files
}

fn reference(title: &str, set: &RuleSet) -> String {
    let mut text = format!("{NOTICE}\n\n# {title}\n\n| Rule | Level | Finds |\n|---|---|---|\n");
    for rule in &set.rules {
        let is_fatal = rule.severity == trigc_diagnostics::Severity::Fatal;
        let level = if is_fatal { "load error" } else { rule.severity.name() };
        let (name, summary) = (rule.name, rule.summary.replace('|', "\\|"));
        _ = writeln!(text, "| [`{name}`](#{name}) | {level} | {summary} |");
    }
    for page in Page::parse_all(set.pages) {
        _ = writeln!(text, "\n## {}", page.rule);
        for part in page.parts {
            _ = match part {
                Part::Prose(prose) => writeln!(text, "\n{prose}"),
                Part::Example(it) => {
                    writeln!(text, "\n{}:\n\n```text\n{}```", it.caption(), it.text)
                }
            };
        }
    }
    text
}
