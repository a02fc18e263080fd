//! Finds and reads the source of a MUD, from which the DG front-end learns the fork.

use std::io;
use std::path::{Path, PathBuf};

use trigc_front_dg::Survey;
use trigc_ir::Role;

use crate::disk::Kind;
use crate::{Compilation, Error, Project, limits};

const EXTENSIONS: [&str; 8] = ["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx"];
/// From `lib/world/trg/1.trg` up to the folder that holds `lib` and `src`.
const LEVELS_ABOVE_A_SCRIPT: usize = 4;
const MOST_SOURCE_BYTES: u64 = 64 << 20;

impl Compilation {
    /// The folders around its first DG script, from the nearest up.
    pub fn world_folders(&self) -> Vec<PathBuf> {
        let script =
            self.inputs.iter().find(|(dialect, it)| *dialect == "dg" && it.role == Role::Script);
        let above = script.into_iter().flat_map(|(_, it)| self.origins[it.file].path.ancestors());
        above.skip(1).take(LEVELS_ABOVE_A_SCRIPT).map(Path::to_owned).collect()
    }
}

impl Project {
    /// Reads the C and C++ files in and below `source`, and the socials in a `misc` folder beside
    /// the world. `None` if they hold no DG Scripts interpreter.
    pub fn survey_engine(
        &self,
        source: &Path,
        world_folders: &[PathBuf],
    ) -> Result<Option<Survey>, Error> {
        let (name, source) = (self.name(source), self.absolute(source));
        let refuse = |reason: String| Error::unreadable(&name)(io::Error::other(reason));
        if self.disk.kind(&source).map_err(Error::unreadable(&name))? != Kind::Folder {
            return Err(refuse("it is not a folder; give the one that holds the C files".into()));
        }
        let mut paths = Vec::new();
        for entry in ignore::WalkBuilder::new(&source).standard_filters(false).hidden(true).build()
        {
            let path = entry.map_err(|error| refuse(error.to_string()))?.into_path();
            let extension = path.extension().unwrap_or_default();
            if EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
                && self.disk.is_file(&path)
            {
                paths.push(path);
            }
        }
        // The first definition counts, and old copies lie deeper or have longer names.
        paths.sort_by_cached_key(|it| (it.components().count(), it.with_extension(""), it.clone()));
        let (mut files, mut size) = (Vec::new(), 0);
        for path in paths {
            let bytes = self.disk.read(&path).map_err(Error::unreadable(&self.name(&path)))?;
            size += bytes.len() as u64;
            if size > MOST_SOURCE_BYTES {
                let limit = limits::size(MOST_SOURCE_BYTES);
                return Err(refuse(format!(
                    "its source files are larger than the limit of {limit}"
                )));
            }
            files.push(bytes);
        }
        let libraries = source.ancestors().take(2).map(|folder| folder.join("lib"));
        let folders = world_folders.iter().cloned().chain(libraries);
        let mut candidates =
            folders.flat_map(|it| ["misc/socials.new", "misc/socials"].map(|name| it.join(name)));
        let socials = match candidates.find(|path| self.disk.is_file(path)) {
            Some(path) => self.disk.read(&path).map_err(Error::unreadable(&self.name(&path)))?,
            None => Vec::new(),
        };
        Ok(Survey::of(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), &socials))
    }
}
