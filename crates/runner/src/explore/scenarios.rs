//! Saves routes as scenario files, and never over one that a person has written or edited.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use trigc_diagnostics::printable;
use trigc_driver::{OutputKind, Project, paths};
use trigc_explore::Walkthrough;
use trigc_ir::Role;
use trigc_scenario::Word;

use super::Explored;
use crate::Error;

/// The first line, before a checksum of the others.
const SEAL: &str =
    "# Written by `trigc explore`, which replaces this file unless it has been edited. ";

/// The files that hold a unit's walkthroughs, in the order of those.
#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub routes: Vec<String>,
    pub traps: Vec<String>,
    pub cover: Vec<String>,
}

impl Explored<'_> {
    /// `taken` has the files that this run has written already.
    pub fn save(&mut self, folder: &Path, taken: &mut HashSet<PathBuf>) -> Result<(), Error> {
        let project = self.compilation.project_of(self.module.level.places[self.place].span.file);
        let (found, header) = (&self.found, self.header(project, &project.absolute(folder)));
        let name = self.unit.rsplit(['/', '!']).next().unwrap_or_default();
        let stem = name
            .split('.')
            .next()
            .unwrap_or_default()
            .replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
        let mut save = |kind: &str, about: &str, walkthrough: &Walkthrough| {
            let body = format!("# {}\n{header}{}", printable(about), walkthrough.scenario);
            let names = (1..).map(|n| if n == 1 { String::new() } else { format!("-{n}") });
            let mut names =
                names.map(|number| folder.join(format!("{stem}.{kind}{number}.scenario")));
            let is_free = |path: &PathBuf| {
                // Windows takes names that differ only in case for one file.
                is_replaceable(&project.absolute(path))
                    && taken.insert(path.to_string_lossy().to_lowercase().into())
            };
            let path = names.find(is_free).unwrap_or_default();
            let text = format!("{SEAL}{:08x}\n{body}", checksum(body.as_bytes()));
            let name = project.name(folder);
            let unwritable = trigc_driver::Error::unwritable(&name);
            std::fs::create_dir_all(project.absolute(folder)).map_err(unwritable)?;
            let file = project.output(&path, OutputKind::Kept(&[SEAL]))?;
            file.write(text.as_bytes())?;
            Ok::<_, Error>(file.name)
        };
        let mut written = Written::default();
        for (cases, route) in &found.routes {
            written.routes.push(match &self.goal {
                Some(goal) => save("goal", &format!("A way to `{goal}`."), route)?,
                None => save("win", &format!("A way to win{}.", self.on(*cases)), route)?,
            });
        }
        for trap in &found.traps {
            written.traps.push(save(
                "trap",
                &format!("A trap: {}.", trap.message),
                &trap.walkthrough,
            )?);
        }
        for walkthrough in found.cover.iter().flat_map(|it| &it.walkthroughs) {
            written.cover.push(save("cover", "Sets off as many triggers as it can.", walkthrough)?);
        }
        self.written = written;
        Ok(())
    }

    /// The lines that make a scenario in `folder` play these scripts as they were read here.
    fn header(&self, project: &Project, folder: &Path) -> String {
        let (compilation, module) = (self.compilation, self.module);
        let path = |path: &Path| paths::relative(folder, &project.absolute(path));
        let own = &compilation.origins[module.level.places[self.place].span.file].path;
        let mut lines = Vec::new();
        if self.is_whole_file() {
            lines.push(("script", path(own)));
            let read = compilation
                .inputs
                .iter()
                .filter(|it| it.0 == module.dialect && it.1.role == Role::Reference);
            lines.extend(read.map(|it| ("reference", path(&compilation.origins[it.1.file].path))));
        } else {
            lines.extend(project.inputs().iter().map(|it| ("script", path(it))));
            lines.extend(project.references.iter().map(|it| ("reference", path(it))));
            lines.push(("dialect", module.dialect.to_owned()));
        }
        lines.dedup();
        let is_in_archive =
            compilation.origins[module.level.places[self.place].span.file].member.is_some();
        lines.extend((!self.is_whole_file() || is_in_archive).then(|| ("unit", self.unit.clone())));
        let config = project.config.iter().filter(|it| !folder.starts_with(&it.folder));
        lines.extend(config.map(|it| ("config", path(&it.path))));
        lines.extend(project.encoding.map(|it| ("encoding", it.label())));
        lines.extend(
            (module.target != module.dialect).then(|| ("target", module.target.to_owned())),
        );
        let lines: String = lines
            .iter()
            .map(|(keyword, value)| format!("{keyword} {}\n", Word::spell(value)))
            .collect();
        // A route is played as the game would play it, whatever mistakes the scripts come to have.
        lines + "lenient\n"
    }
}

fn is_replaceable(path: &Path) -> bool {
    match std::fs::read(path) {
        Ok(bytes) => {
            let (first, body) =
                bytes.split_at(bytes.iter().position(|&it| it == b'\n').unwrap_or(0));
            first.trim_ascii() == format!("{SEAL}{:08x}", checksum(body)).as_bytes()
        }
        // Any other trouble is reported when the file is written.
        Err(error) => {
            error.kind() != ErrorKind::IsADirectory && std::fs::symlink_metadata(path).is_err()
        }
    }
}

/// Git may have changed the line ends.
fn checksum(body: &[u8]) -> u32 {
    crc32fast::hash(
        &body.iter().copied().filter(|it| !matches!(it, b'\r' | b'\n')).collect::<Vec<_>>(),
    )
}
