//! Files that are committed, but derived from tables and code.

mod editors;
mod header;
mod hosts;
mod instructions;
mod phrases;
mod ports;
mod rules;
mod schema;
mod typed_headers;

use std::fs;

use anyhow::{Context, ensure};

/// A path from the top of the repository, and what the file should hold.
pub(crate) type Generated = (String, String);

const GENERATORS: &[fn() -> Vec<Generated>] = &[
    header::files,
    typed_headers::files,
    instructions::files,
    ports::files,
    hosts::files, //
    phrases::files,
    rules::files,
    schema::files,
    editors::files,
    crate::surface::files,
];

pub(crate) fn run(check: bool) -> anyhow::Result<()> {
    let mut stale = Vec::new();
    for (name, wanted) in GENERATORS.iter().flat_map(|generator| generator()) {
        let path = crate::root().join(&name);
        if fs::read_to_string(&path).is_ok_and(|found| found.lines().eq(wanted.lines())) {
            continue;
        }
        if check {
            stale.push(name);
        } else {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&path, wanted).with_context(|| format!("cannot write {name}"))?;
            println!("wrote {name}");
        }
    }
    ensure!(stale.is_empty(), "run `cargo xtask generate`; stale: {}", stale.join(", "));
    Ok(())
}
