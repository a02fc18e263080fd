//! The reference page of every world's scenario phrases.

use trigc_games::GAMES;

use super::Generated;

const INTRODUCTION: &str = "\
<!-- Written by `cargo xtask generate` from the phrase tables in crates/games/src. -->

# Scenario phrases

What a [scenario](scenarios.md) can say in each game. `trigc test --phrases` prints the same.
`<x>` is one word, `<x...>` is one or more, `[…]` may be left out, and `a|b` is a choice.
A number in an expectation may also be a range, such as `2..5`, `2..` or `..5`.
";

pub(super) fn files() -> Vec<Generated> {
    let page = GAMES
        .iter()
        .fold(INTRODUCTION.to_owned(), |page, game| page + "\n" + &game.phrase_reference());
    vec![("docs/phrases.md".to_owned(), page)]
}
