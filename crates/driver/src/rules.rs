//! The rules that belong to no dialect, and the list of all rules.

use std::sync::LazyLock;

use trigc_diagnostics::{FILE_TOO_LARGE, Rule, STALE_BASELINE_ENTRY, TOO_MANY_FINDINGS};

use crate::FRONTENDS;

trigc_diagnostics::rules! {
    UNREAD_FILE = Fatal "unread-file" "A file that is named, or that looks like a script, was not read";
    OVERSIZED_LINE = Fatal "oversized-line" "A line is longer than trigc reads";
    BAD_ARCHIVE = Fatal "bad-archive" "A WAD or a zip archive is damaged";
    UNMARKED_UTF16 = Fatal "unmarked-utf16" "A file is UTF-16 without a byte-order mark";
    UNDECODED_TEXT = Note "undecoded-text" "A file is not in UTF-8, or in the stated encoding";
    MISSING_INDEX_ENTRY = Error "missing-index-entry" "An index lists a file that is not there";
    UNINDEXED_FILE = Note "unindexed-file" "A script is not in its folder's index";
    BAD_ALLOW = Warning "bad-allow" "A `trigc:` comment cannot be understood";
    UNUSED_ALLOW = Warning "unused-allow" "A rule is allowed where it finds nothing";
    BAD_CONFIG = Fatal "bad-config" "trigc.toml or the baseline has a mistake";
}

/// The rules of one dialect, or those of every dialect, with their pages.
#[derive(Clone, Debug)]
pub struct RuleSet {
    pub dialect: Option<&'static str>,
    pub rules: Vec<&'static Rule>,
    /// Markdown, which [`Page::parse_all`](crate::Page::parse_all) reads.
    pub pages: &'static str,
}

/// A rule that means the same in two dialects is in both of their sets.
pub fn rule_sets() -> impl Iterator<Item = RuleSet> {
    let general = RuleSet {
        dialect: None,
        rules: [
            trigc_check::RULES,
            &[FILE_TOO_LARGE],
            ALL,
            &[TOO_MANY_FINDINGS, STALE_BASELINE_ENTRY],
        ]
        .concat(),
        pages: include_str!("../rules.md"),
    };
    let of_dialects = FRONTENDS.iter().map(|frontend| RuleSet {
        dialect: Some(frontend.name()),
        rules: frontend.rules().to_vec(),
        pages: frontend.rule_pages(),
    });
    of_dialects.chain([general])
}

/// Every rule's name, once, in alphabetical order.
pub fn known_rules() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let mut names: Vec<_> = rule_sets().flat_map(|set| set.rules).map(|r| r.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    });
    &NAMES
}
