//! What trigc has promised: one line for each flag, rule, field, phrase and declaration.
//!
//! `cargo xtask generate` only ever adds lines to the lists in `corpus/golden/surface`, and a test
//! fails if one is no longer true. So a release can grow, and cannot break.

mod command_line;
mod header;
mod output;
mod runtime;

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;

use crate::generate::Generated;

type Promises = BTreeSet<String>;
type Survey = fn() -> Result<Promises>;

const LISTS: [(&str, Survey); 5] = [
    ("command-line", command_line::flags),
    ("words", command_line::words),
    ("output", output::fields),
    ("runtime", runtime::api),
    ("header", header::declarations),
];

fn path(list: &str) -> String {
    format!("corpus/golden/surface/{list}.txt")
}

fn recorded(list: &str) -> Promises {
    let text = fs::read_to_string(crate::root().join(path(list))).unwrap_or_default();
    text.lines().map(String::from).collect()
}

pub(crate) fn files() -> Vec<Generated> {
    let grown = |(list, survey): (&str, Survey)| {
        let promises = &recorded(list) | &survey().expect("the surface can be read");
        (path(list), promises.into_iter().map(|line| line + "\n").collect())
    };
    LISTS.map(grown).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_promise_is_kept() -> Result<()> {
        for (list, survey) in LISTS {
            let promised = recorded(list);
            assert!(!promised.is_empty(), "{} is missing", path(list));
            let broken = &promised - &survey()?;
            assert!(
                broken.is_empty(),
                "{} has lines that are no longer true. Delete one only if it was never released, \
                 or was changed in a way that breaks nobody: {broken:#?}",
                path(list)
            );
        }
        Ok(())
    }
}
