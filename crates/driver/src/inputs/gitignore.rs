//! The `.gitignore` files that apply to the folder being searched.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use trigc_diagnostics::text;

use crate::{Disk, Project};

/// From the outermost folder inwards.
#[derive(Clone, Default)]
pub(super) struct Ignores(Vec<Gitignore>);

impl Ignores {
    /// For a folder that the user named. It is always read, so a file that ignores all of it is
    /// left out. Outside a repository, the project's own folder is the outermost that counts.
    pub(super) fn around(folder: &Path, project: &Project) -> Self {
        let top = folder.ancestors().find(|above| is_repository(above, &project.disk));
        let top = top.unwrap_or(project.root());
        let above = folder.ancestors().filter(|&it| it == folder || it.starts_with(top));
        let any_file = folder.join("\u{1}");
        let ignores_all = |file: &Gitignore| {
            file.matched_path_or_any_parents(&any_file, false).is_ignore()
                && (file.path() != folder || file.num_whitelists() == 0)
        };
        let files = above.filter_map(|above| read(above, &project.disk));
        let mut files: Vec<_> = files.filter(|file| !ignores_all(file)).collect();
        files.reverse();
        Self(files)
    }

    /// Those for a folder inside the present one, if they differ.
    pub(super) fn inside(&self, folder: &Path, disk: &Disk) -> Option<Self> {
        match is_repository(folder, disk) {
            true => Some(Self(Vec::from_iter(read(folder, disk)))),
            false => read(folder, disk).map(|own| Self([&self.0[..], &[own]].concat())),
        }
    }

    pub(super) fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|file| file.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

fn is_repository(folder: &Path, disk: &Disk) -> bool {
    disk.kind(&folder.join(".git")).is_ok()
}

/// As in git, a line that is no pattern matches nothing.
fn read(folder: &Path, disk: &Disk) -> Option<Gitignore> {
    let path = folder.join(".gitignore");
    let bytes = disk.is_file(&path).then(|| disk.read(&path).ok()).flatten()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in text(&bytes).trim_start_matches('\u{feff}').lines() {
        _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
