//! The files that were dropped, the edits to them, and the project that they make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use trigc_diagnostics::Charset;
use trigc_driver::{
    Compilation, Disk, FRONTENDS, Project, decode, is_input_name, is_scenario, with_member,
};
use trigc_ir::{Frontend, Role};

/// Where the files seem to be.
pub(crate) const ROOT: &str = "/dropped";
/// The folder of the reference files, with a name that no project's own folder has.
const REFERENCES: &str = "(references)";
/// A DG trigger that is in no file, as on the command line's standard input.
const PASTED: &str = "pasted trigger";

/// What a file was dropped as.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shelf {
    Project,
    Reference,
    /// A part of the version to compare with.
    Old,
}

/// What the command line's options would say.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    dialect: Option<String>,
    targets: Vec<String>,
    encoding: Option<String>,
    lenient: bool,
}

/// A file, or a member of an archive.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Key {
    pub path: String,
    pub member: Option<String>,
}

/// An edited file, and how many of an attachment's bytes are its.
pub(crate) type StoredEdit = (Key, usize);

#[derive(Clone, Default)]
pub(crate) struct Files {
    /// As they were dropped, by their paths from [`ROOT`].
    originals: BTreeMap<String, Arc<[u8]>>,
    edits: BTreeMap<Key, Vec<u8>>,
}

impl Settings {
    pub(crate) fn charset(&self) -> Result<Option<Charset>> {
        let parse = |label: &String| label.parse().map_err(|why| anyhow!("`{label}`: {why}"));
        self.encoding.as_ref().map(parse).transpose()
    }
}

impl Files {
    /// The project and its old version. Both have the reference files.
    pub(crate) fn unpack(
        listed: Vec<(Shelf, String, usize)>,
        mut bytes: &[u8],
    ) -> Result<[Self; 2]> {
        let [mut new, mut old] = <[Self; 2]>::default();
        for (shelf, path, length) in listed {
            let contents = Arc::from(bytes.split_off(..length).context("a file is cut short")?);
            match shelf {
                Shelf::Project => new.originals.insert(path, contents),
                Shelf::Old => old.originals.insert(path, contents),
                Shelf::Reference => {
                    old.originals.insert(format!("{REFERENCES}/{path}"), contents.clone());
                    new.originals.insert(format!("{REFERENCES}/{path}"), contents)
                }
            };
        }
        Ok([new, old])
    }

    pub(crate) fn pack_edits(&self) -> (Vec<StoredEdit>, Vec<u8>) {
        let listed = self.edits.iter().map(|(key, bytes)| (key.clone(), bytes.len()));
        (listed.collect(), self.edits.values().flatten().copied().collect())
    }

    pub(crate) fn restore_edits(
        &mut self,
        listed: Vec<StoredEdit>,
        mut bytes: &[u8],
    ) -> Result<()> {
        let edit = |(key, length): StoredEdit| Some((key, bytes.split_off(..length)?.to_vec()));
        self.edits =
            listed.into_iter().map(edit).collect::<Option<_>>().context("an edit is cut short")?;
        Ok(())
    }

    pub(crate) fn without_edits(&self) -> Self {
        Self { originals: self.originals.clone(), edits: BTreeMap::new() }
    }

    /// The stored bytes of a file or an edited member.
    pub(crate) fn get(&self, key: &Key) -> Option<&[u8]> {
        let original = || self.originals.get(&key.path).filter(|_| key.member.is_none());
        self.edits.get(key).map(Vec::as_slice).or_else(|| original().map(|it| &**it))
    }

    pub(crate) fn set(&mut self, key: Key, bytes: Vec<u8>) {
        self.edits.remove(&key);
        if self.get(&key) != Some(&bytes) {
            self.edits.insert(key, bytes);
        }
    }

    /// A whole file, with the edits to it or to its members.
    pub(crate) fn edited(&self, path: &str) -> Result<Arc<[u8]>> {
        let mut bytes = self.originals.get(path).context("there is no such file")?.clone();
        let onwards = self.edits.range(Key { path: path.to_owned(), member: None }..);
        for (key, contents) in onwards.take_while(|(key, _)| key.path == path) {
            bytes = match &key.member {
                None => contents[..].into(),
                Some(member) => with_member(path, &bytes, member, contents)
                    .with_context(|| format!("cannot put `{member}` back into `{path}`"))?
                    .into(),
            };
        }
        Ok(bytes)
    }

    /// The files and folders that were dropped as the project.
    pub(crate) fn tops(&self) -> Vec<&str> {
        let tops = self.originals.keys().filter_map(|path| path.split('/').next());
        let mut tops: Vec<_> = tops.filter(|&top| top != REFERENCES).collect();
        tops.dedup();
        tops
    }

    pub(crate) fn titles(&self) -> Vec<String> {
        self.tops().into_iter().filter(|it| !is_scenario(it.as_ref())).map(String::from).collect()
    }

    pub(crate) fn scenarios(&self) -> Vec<&str> {
        self.originals.keys().map(String::as_str).filter(|it| is_scenario(it.as_ref())).collect()
    }

    /// One file or folder is read as if it were named on the command line. Several are searched
    /// as a folder is, since a drop is seldom only of scripts.
    pub(crate) fn project(&self, settings: &Settings) -> Result<Project> {
        let mut project = Project { disk: Disk::in_memory(), ..Project::new(ROOT, Vec::new()) };
        for path in self.originals.keys().filter(|&path| path != PASTED) {
            project.disk.overlay(Path::new(ROOT).join(path), self.edited(path)?);
        }
        let mut tops = self.tops();
        tops.retain(|&top| top != PASTED);
        project.paths = match tops[..] {
            [] => Vec::new(),
            [only] => vec![only.into()],
            _ => vec![PathBuf::from(".")],
        };
        let has_references = self.originals.keys().any(|path| path.starts_with(REFERENCES));
        project.references.extend(has_references.then(|| REFERENCES.into()));
        project.dialect.clone_from(&settings.dialect);
        project.targets.clone_from(&settings.targets);
        (project.encoding, project.lenient) = (settings.charset()?, settings.lenient);
        project.find_config()?;
        // A whole project is read as its configuration says.
        if project.config.is_some()
            && project.paths.iter().all(|it| project.absolute(it) == project.root())
        {
            project.paths.clear();
        }
        if self.originals.contains_key(PASTED) {
            project.paste(&*self.edited(PASTED)?, "")?;
        }
        Ok(project)
    }
}

/// Whether its contents may matter, and not just its name.
pub(crate) fn is_wanted(path: &Path) -> bool {
    is_input_name(path) || path.ends_with(".gitignore")
}

/// Text that no dialect knows by its contents is the commands of a DG trigger.
pub(crate) fn name_pasted(text: &[u8], dialect: Option<&str>) -> Result<String> {
    const EXTENSIONS: [&str; 4] = ["rts", "lvl", "aamap.xml", "map"];
    // No dialect takes this extension on trust.
    let source = decode("pasted.scr", text)?;
    let is_its = |it: &&dyn Frontend| match dialect {
        Some(name) => it.name() == name,
        None => it.recognise(&source) == Some(Role::Script),
    };
    let frontend = FRONTENDS.iter().copied().find(is_its);
    let mut names = EXTENSIONS.iter().map(|extension| format!("pasted.{extension}"));
    Ok(frontend.and_then(|it| names.find(|name| it.claims(name))).unwrap_or(PASTED.to_owned()))
}

/// The driver names it after standard input.
pub(crate) fn rename_pasted(project: &Project, compilation: &mut Compilation) {
    let is_pasted = |path| Some(path) == project.pasted.as_ref();
    if let Some((file, _)) = compilation.origins.iter().find(|(_, it)| is_pasted(&it.path)) {
        compilation.sources.rename(file, PASTED.to_owned());
    }
}
