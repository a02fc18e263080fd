//! What a file's name alone says.

use std::cmp::Ordering;
use std::path::Path;

use super::{Dialects, is_scenario};
use crate::CONFIG_NAME;

const BACKUP_ENDINGS: [&str; 9] =
    ["~", ".old", ".bak", ".backup", ".orig", ".rej", ".save", ".swp", ".tmp"];

/// Copies that editors and merge tools leave beside a file, and hidden files.
pub(super) fn is_litter(file_name: &str) -> bool {
    file_name.starts_with(['.', '#'])
        || file_name.eq_ignore_ascii_case("__macosx")
        || original_name(file_name) != file_name
}

/// A name without the ending that marks a backup.
pub(super) fn original_name(file_name: &str) -> &str {
    let name = file_name.to_ascii_lowercase();
    let original = BACKUP_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending));
    &file_name[..original.unwrap_or(&name).len()]
}

/// Files that steer trigc or a world's loading, and are never scripts.
pub(super) fn is_companion(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    matches!(&*name, CONFIG_NAME | "index" | "index.mini")
        || name.ends_with(".baseline")
        || name.ends_with(".trace")
}

/// Whether a search would read a file of this name, for any purpose.
pub fn is_input_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Dialects { forced: None }.would_open(&name) || is_scenario(path) || is_companion(path)
}

/// `2.trg` before `10.trg`, whatever the case; the exact names settle a tie.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}
