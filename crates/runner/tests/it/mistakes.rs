use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use trigc_driver::Page;

use crate::{assert_passes, case};

#[test]
fn every_rule_has_a_page_whose_examples_hold() {
    let set = trigc_runner::rule_set();
    let pages: Vec<_> = Page::parse_all(set.pages).collect();
    assert!(pages.iter().map(|page| page.rule).eq(set.rules.iter().map(|rule| rule.name)));
    for page in &pages {
        assert_eq!(page.examples().count(), 2, "{}", page.rule);
        for example in page.examples() {
            let case = case(example.text);
            assert_eq!(
                case.rules,
                Vec::from_iter(example.is_bad.then_some(page.rule)),
                "{}",
                example.text
            );
            if !example.is_bad {
                assert_passes(&case);
            }
        }
    }
}

#[test]
fn each_mistake_gets_one_finding_that_says_what_to_type() {
    let scenario = r#"scirpt test.rts
unit
players 99
at 0 player 1 mvoes to 1 2
at 0 player one moves to 1 2
at 0 player 1 moves to 1
at 0 player 1 presses use twice
at 0 dance
at 0 skill 3
at 0 exepct tip
at soon expect tip
from 9 to 3 expect tip
from 1 to 2 player 1 dies
expect tpi
expect tip Go away now and for ever
expect tip tiem=3
expect tip trigger=gat
expect player 1 is alvie
expect player 1 presses use
"#;
    insta::assert_snapshot!(case(scenario).details);
}

const WORDS: &[&str] = &[
    "at",
    "by",
    "from",
    "to",
    "then",
    "expect",
    "no",
    "not",
    "nothing",
    "times",
    "tip",
    "player",
    "moves",
    "is",
    "alive",
    "reload",
    "as",
    "ticks",
    "0",
    "1",
    "+1",
    "2s",
    "s",
    "-1",
    "0.5",
    "..",
    "1..",
    "1e99",
    "*",
    "\"",
    "\"a\"",
    "=",
    "a=",
    "players=",
    "trigger=\"",
    "\\",
    "#",
    "é",
    "\n",
    "\n",
    "\nat 1",
    "\nexpect",
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_words_give_a_verdict(words in prop::collection::vec(prop::sample::select(WORDS), 0..14)) {
        prop_assert!(!case(&words.join(" ")).summary.is_empty());
    }
}

#[test]
fn starting_a_trigger_that_no_unit_has_names_the_trigger() {
    let case = case("start 9\nexpect tip\n");
    let said = format!("{}\n{}", case.summary, case.details);
    assert!(said.contains("there is no trigger `9`"), "{said}");
}
