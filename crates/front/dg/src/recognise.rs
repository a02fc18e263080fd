//! Which files belong to a world, and what each holds.

use trigc_diagnostics::{FileId, Source};
use trigc_ir::{Input, Job, Listing, Role};

use crate::syntax::{self, FileKind};

pub(crate) fn claims(file_name: &str) -> bool {
    FileKind::of(file_name).is_some() || is_vocabulary(file_name)
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    let name = source.file_name().to_ascii_lowercase();
    match FileKind::of(&name) {
        _ if is_vocabulary(&name) => Some(Role::Vocabulary),
        Some(FileKind::Triggers) => Some(Role::Script),
        // Other programs use these extensions too.
        Some(_) => syntax::starts_with_record(source.bytes()).then_some(Role::Reference),
        None => None,
    }
}

/// The job's files in load order, but for its vocabularies.
pub(crate) fn world_files(job: &Job<'_>) -> Vec<(FileId, FileKind, Listing)> {
    let kind_of = |input: &Input| match input.role {
        Role::Script => Some(FileKind::Triggers),
        Role::Reference => FileKind::of(job.sources[input.file].file_name()),
        Role::Vocabulary => None,
    };
    job.inputs
        .iter()
        .filter_map(|input| Some((input.file, kind_of(input)?, input.listing)))
        .collect()
}

fn is_vocabulary(file_name: &str) -> bool {
    file_name == "dg.tsv" || file_name.ends_with(".dg.tsv")
}
