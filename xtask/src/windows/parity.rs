//! Holds `trigc.exe` to the Linux build: the same statuses, the same output and the same files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use similar::TextDiff;
use trigc_driver::paths::relative;

use crate::packages::files_in;
use crate::wine::Wine;

/// Each runs in both copies of `corpus`. Windows gets a `\` for each `/`.
const COMMANDS: [&str; 27] = [
    "check --notes --format json conformance/rts-check",
    "check --notes --format json conformance/dg-check",
    "check --notes --format sarif conformance/ini",
    "check --notes --format gitlab conformance/airstrike",
    "check --notes conformance/armagetron",
    "check --diff --unsafe-fixes conformance/rts-check",
    "check --write-baseline --baseline rts.baseline conformance/rts-check",
    "check --write-baseline --baseline dg.baseline conformance/dg-check",
    "check --fix --unsafe-fixes --format short conformance/dg-check",
    "build --lenient -o rts.bin rts/vault.rts",
    "build --lenient -o dg.bin dg/harbour",
    "build --lenient -o ini.bin ini",
    "build --lenient -o airstrike.bin airstrike",
    "build --lenient -o armagetron.bin armagetron",
    "test --record rts",
    "test --record dg",
    "test --record ini",
    "test --record airstrike",
    "test --record --coverage armagetron",
    "run --format json rts.bin --scenario rts/vault.scenario",
    "run rts/vault.scenario",
    "explore --write routes ini/valley.map",
    "test routes",
    "show ini/valley.map",
    "diff airstrike/switches.lvl airstrike/switches-edited.lvl",
    "graph --format dot -o valley.dot ini/valley.map",
    "init dg/gate-guard",
];

/// Gives the number of commands that were compared. Since every file that they write is equal too,
/// what one system has stored serves the other.
pub(super) fn compare(wine: &Wine, linux: &Path, windows: &Path) -> Result<usize> {
    let scratch = tempfile::tempdir()?;
    let [here, there] = ["linux", "Mes Cartes à Windows"].map(|name| scratch.path().join(name));
    let corpus = contents(&crate::root().join("corpus"))?;
    [&here, &there].into_iter().try_for_each(|copy| crate::dist::write_all(&corpus, copy))?;

    for command in COMMANDS {
        let wanted = Command::new(linux).args(command.split(' ')).current_dir(&here).output()?;
        let words = command.split(' ').map(|word| word.replace('/', "\\"));
        let found = wine.command(windows).args(words).current_dir(&there).output()?;
        ensure!(matches!(wanted.status.code(), Some(0 | 1)), "`{command}` gives {wanted:?}");
        same(command, &transcript(&wanted), &transcript(&found))?;
    }
    let (wanted, found) = (contents(&here)?, contents(&there)?);
    ensure!(wanted.len() > corpus.len(), "the commands wrote nothing");
    ensure!(wanted.keys().eq(found.keys()), "Windows writes other files");
    wanted.iter().try_for_each(|(name, bytes)| same(name, bytes, &found[name]))?;
    Ok(COMMANDS.len())
}

fn contents(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    files_in(folder)?.iter().map(|file| Ok((relative(folder, file), fs::read(file)?))).collect()
}

fn transcript(Output { status, stdout, stderr }: &Output) -> Vec<u8> {
    [stdout, stderr, status.to_string().as_bytes()].concat()
}

fn same(what: &str, wanted: &[u8], found: &[u8]) -> Result<()> {
    ensure!(
        wanted == found,
        "`{what}` differs on Windows:\n{}",
        TextDiff::from_lines(&*wanted.to_str_lossy(), &*found.to_str_lossy()).unified_diff()
    );
    Ok(())
}
