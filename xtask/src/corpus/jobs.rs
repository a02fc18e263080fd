//! Splits the real corpus into the projects that a game would load.
//!
//! Its folders hold many versions of one mod side by side, so each file is a project of its own.
//! The exception is a world, whose files are listed in indexes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use trigc_diagnostics::table;
use trigc_driver::{Project, paths};

const REFERENCES: &str = include_str!("../../corpus/references.tsv");

pub(super) struct Job {
    /// Its path in the corpus.
    pub name: String,
    /// The folder under which it is counted.
    pub group: String,
    pub project: Project,
}

pub(super) fn find(corpus: &Path) -> Result<Vec<Job>> {
    let files = Project::new(corpus, Vec::new()).files()?;
    let indexes = files.iter().filter(|file| file.ends_with("index"));
    let worlds: BTreeSet<_> = indexes.filter_map(|index| index.parent()?.parent()).collect();
    let loose = files.iter().filter(|file| !worlds.iter().any(|world| file.starts_with(world)));
    let jobs = worlds.iter().map(|&world| job(corpus, world, world));
    Ok(jobs.chain(loose.map(|file| job(corpus, file, file.parent().unwrap_or(corpus)))).collect())
}

fn job(corpus: &Path, path: &Path, folder: &Path) -> Job {
    let (name, group) = (paths::relative(corpus, path), paths::relative(corpus, folder));
    let mut project = Project::new(corpus, vec![path.to_owned()]);
    let rows = table::built_in(REFERENCES).filter(|row| row.get("folder") == group);
    project
        .references
        .extend(rows.flat_map(|row| row.get("references").split(' ')).map(PathBuf::from));
    Job { name, group, project }
}
