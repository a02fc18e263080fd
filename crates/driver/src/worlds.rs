//! Tells apart the MUD worlds among one project's files, since each is a game of its own.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use trigc_diagnostics::FileId;
use trigc_ir::{IdVec, Input, Listing, Role};

use crate::Origin;

/// The inputs of each world, and then those of any scripts that lie in none. With one world, such
/// scripts are taken for additions to it.
pub(crate) fn split(inputs: Vec<Input>, origins: &IdVec<FileId, Origin>) -> Vec<Vec<Input>> {
    let path_of = |input: &Input| {
        let Origin { path, member, .. } = &origins[input.file];
        member.as_ref().map_or_else(|| path.clone(), |member| path.join(member))
    };
    let paths: Vec<PathBuf> = inputs.iter().map(path_of).collect();
    let files = || inputs.iter().zip(&paths);
    let scripts = files().filter(|(input, _)| input.role == Role::Script);
    let all: HashSet<_> = scripts.clone().map(|(_, path)| path.as_path()).collect();
    let copies: BTreeSet<_> = all.iter().filter_map(|path| old_copy_of(path, &all)).collect();
    let live = scripts.filter(|(_, path)| path.parent().is_none_or(|it| !copies.contains(it)));
    let live = live.filter_map(|(it, path)| world_of(path, it.listing));
    let worlds: BTreeSet<_> = live.chain(copies.iter().copied()).collect();
    if worlds.len() < 2 {
        return vec![inputs];
    }
    let worlds = Vec::from_iter(worlds);
    let mut jobs = vec![Vec::new(); worlds.len() + 1];
    for (&input, path) in files() {
        let is_reference = origins[input.file].is_reference;
        let home = path.ancestors().find_map(|folder| worlds.binary_search(&folder).ok());
        match home.filter(|_| !is_reference) {
            Some(index) => jobs[index].push(input),
            None if input.role == Role::Script => jobs[worlds.len()].push(input),
            // A fork's vocabulary, say, serves the worlds below its folder, or else all.
            None => {
                let is_below =
                    |world: &&Path| path.parent().is_some_and(|it| world.starts_with(it));
                let serves_all = is_reference || !worlds.iter().any(is_below);
                for (index, job) in jobs.iter_mut().enumerate() {
                    if serves_all || worlds.get(index).is_none_or(is_below) {
                        job.push(input);
                    }
                }
            }
        }
    }
    jobs.retain(|job| job.iter().any(|input| input.role == Role::Script));
    jobs
}

/// The folder of `trg/old/1.trg`, if there is also a `trg/1.trg`. The game loads only one of them.
fn old_copy_of<'a>(script: &'a Path, all: &HashSet<&Path>) -> Option<&'a Path> {
    let folder = script.parent()?;
    let live = folder.parent()?.join(script.file_name()?);
    (all.contains(&*live) && world_of(&live, Listing::Loose).is_some()).then_some(folder)
}

/// The folder that holds `trg/1.trg`, or that holds `1.trg` and an index.
fn world_of(script: &Path, listing: Listing) -> Option<&Path> {
    let folder = script.parent()?;
    match folder.file_name()?.eq_ignore_ascii_case(script.extension()?) {
        true => folder.parent(),
        false => (listing != Listing::Loose).then_some(folder),
    }
}
