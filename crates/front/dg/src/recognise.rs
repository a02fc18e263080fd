//! Which files belong to a world, and what each holds.

use trigc_diagnostics::{FileId, Source};
use trigc_ir::{Input, Job, Listing, Role};

use crate::lint::Extent;
use crate::syntax::{self, FileKind};

pub(crate) fn claims(file_name: &str) -> bool {
    FileKind::of(file_name).is_some() || is_vocabulary(file_name)
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    let name = source.file_name().to_ascii_lowercase();
    match FileKind::of(&name) {
        _ if is_vocabulary(&name) => Some(Role::Vocabulary),
        Some(FileKind::Triggers) => Some(Role::Script),
        Some(_) if is_numbered(source) && syntax::is_markup(source.bytes()) => {
            Some(Role::Reference)
        }
        // Other programs use these extensions too.
        Some(_) => syntax::starts_with_record(source.bytes()).then_some(Role::Reference),
        None => None,
    }
}

/// Whether a zone's file has lost even its first record.
pub(crate) fn is_damaged_world_file(source: &Source) -> bool {
    is_numbered(source) && matches!(source.bytes().trim_ascii(), b"" | b"#")
}

/// Whether a file is named as a zone's are, such as `30.mob`.
fn is_numbered(source: &Source) -> bool {
    let (stem, _) = source.file_name().split_once('.').unwrap_or_default();
    !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) type Files = Vec<(FileId, FileKind, Listing)>;

/// The job's files in load order, but for its vocabularies. Second come the trigger files of the
/// same world that are not to be checked.
pub(crate) fn world_files(job: &Job<'_>) -> (Files, Files) {
    let (mut files, mut neighbours) = (Vec::new(), Vec::new());
    for &Input { file, role, listing, .. } in job.inputs {
        match (role, FileKind::of(job.sources[file].file_name())) {
            (Role::Script, _) => files.push((file, FileKind::Triggers, listing)),
            (Role::Reference, Some(kind @ FileKind::Triggers)) => {
                neighbours.push((file, kind, listing))
            }
            (Role::Reference, Some(kind)) => files.push((file, kind, listing)),
            _ => {}
        }
    }
    (files, neighbours)
}

pub(crate) fn extent(files: &[(FileId, FileKind, Listing)]) -> Extent {
    let has = |listing| files.iter().any(|it| (it.1, it.2) == (FileKind::Triggers, listing));
    match (has(Listing::Partial) || has(Listing::Excerpt), has(Listing::Listed)) {
        (true, _) => Extent::Part,
        (_, true) => Extent::Whole,
        _ => Extent::Unknown,
    }
}

fn is_vocabulary(file_name: &str) -> bool {
    file_name == "dg.tsv" || file_name.ends_with(".dg.tsv")
}
