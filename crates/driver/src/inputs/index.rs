//! A folder's `index`: the names of its files in load order, ended by `$`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{Diagnostic, FileId, Findings, Source, Span, quote, split, text};
use trigc_ir::Listing;

use super::Dialects;
use super::walk::{Candidate, Purpose};
use crate::disk::{Kind, read_at_most};
use crate::rules::MISSING_INDEX_ENTRY;
use crate::{Disk, Project};

pub(super) struct Index {
    pub source: Source,
    /// A finding for each listed file that is not there.
    pub missing: Findings,
    /// By lower-case name.
    ranks: HashMap<String, usize>,
    /// The kinds of file that it lists. It says nothing about others.
    extensions: HashSet<String>,
}

pub(super) fn is_index(file_name: &str) -> bool {
    file_name.eq_ignore_ascii_case("index")
}

/// Whether a file such as `index.zip` is one more index, and only named like an archive. Builders
/// keep other lists beside the real one, under any ending.
pub(super) fn is_spare_index(name: &str, contents: impl Read) -> bool {
    const MOST_BYTES: u64 = 1 << 20;
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_list = |bytes: Vec<u8>| {
        bytes.iter().all(is_text) && words(&bytes).any(|(_, word)| word.starts_with(b"$"))
    };
    Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("index"))
        && read_at_most(contents, MOST_BYTES).is_ok_and(is_list)
}

impl Index {
    /// `present` gives the names of the files beside it.
    pub(super) fn parse<'a>(
        source: Source,
        present: impl Iterator<Item = &'a str>,
        dialects: Dialects,
    ) -> Self {
        let present: HashSet<_> = present.map(str::to_ascii_lowercase).collect();
        let (mut ranks, mut missing) = (HashMap::new(), Findings::default());
        for (span, word) in words(source.bytes()).take_while(|(_, word)| !word.starts_with(b"$")) {
            let listed = text(word).to_ascii_lowercase();
            if listed.contains('/') || !dialects.claim(&listed) {
                continue;
            }
            if present.contains(&listed) {
                ranks.entry(listed).or_insert(span.start as usize);
            } else {
                let message = format!("{} is listed, but there is no such file", quote(word));
                missing.push(
                    Diagnostic::new(MISSING_INDEX_ENTRY, span, message)
                        .label("the game stops here as it boots")
                        .help("restore the file, or remove this line"),
                );
            }
        }
        let extensions = ranks.keys().map(|name| extension(name)).collect();
        Self { source, missing, ranks, extensions }
    }

    fn in_folder(folder: &Path, disk: &Disk, dialects: Dialects) -> Option<Self> {
        let path = disk.in_any_case(folder.join("index"));
        disk.kind(&path).ok().filter(|kind| *kind == Kind::File)?;
        let stored = disk.list(folder).ok()?;
        let names = stored.keys().filter_map(|name| name.to_str());
        Some(Self::parse(disk.source(&path, "index").ok()?, names, dialects))
    }

    /// A key that sorts the listed files as they are listed, and the others after them.
    pub(super) fn rank(&self, file_name: &str) -> usize {
        self.ranks.get(&file_name.to_ascii_lowercase()).copied().unwrap_or(usize::MAX)
    }

    pub(super) fn listing(&self, file_name: &str) -> Listing {
        match self.rank(file_name) {
            ..usize::MAX => Listing::Listed,
            _ if self.extensions.contains(&extension(file_name)) => Listing::Unlisted,
            _ => Listing::Loose,
        }
    }
}

fn extension(file_name: &str) -> String {
    file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase()
}

fn words(bytes: &[u8]) -> impl Iterator<Item = (Span, &[u8])> {
    let words = split(bytes, Span::new(FileId::default(), 0..bytes.len()), u8::is_ascii_whitespace);
    words.filter(|word| !word.value.is_empty()).map(|word| (word.span, word.value))
}

/// Marks the files that were named one by one, where their folder's index lists others too. Adds
/// those others and any vocabulary beside them, since a part must be judged as it is in the whole.
pub(super) fn add_neighbours(
    candidates: &mut Vec<Candidate>,
    project: &Project,
    dialects: Dialects,
) {
    let known: HashSet<_> = candidates.iter().map(|it| it.path.clone()).collect();
    let mut folders: BTreeMap<PathBuf, Vec<&mut Candidate>> = BTreeMap::new();
    for named in candidates.iter_mut().filter(|it| it.is_named && it.purpose == Purpose::Input) {
        folders.entry(named.path.with_file_name("")).or_default().push(named);
    }
    let mut neighbours = Vec::new();
    for (folder, mut named) in folders {
        let Some(index) = Index::in_folder(&folder, &project.disk, dialects) else { continue };
        let is_listed = |path: &Path| {
            index.listing(&path.file_name().unwrap_or_default().to_string_lossy())
                == Listing::Listed
        };
        named.retain(|it| is_listed(&it.path));
        let Some(argument) = named.first().map(|it| it.argument) else { continue };
        if named.len() < index.ranks.len() {
            named.into_iter().for_each(|it| it.listing = Listing::Partial);
        }
        let files_in = |folder: &Path| {
            let names = project.disk.list(folder).unwrap_or_default().into_keys();
            names.map(|name| folder.join(name)).collect::<Vec<_>>()
        };
        let is_table = |path: &PathBuf| path.extension().is_some_and(|it| it == "tsv");
        let above = folder.parent().map(files_in).unwrap_or_default().into_iter().filter(is_table);
        let beside = files_in(&folder).into_iter().filter(|it| is_listed(it) || is_table(it));
        let is_new = |path: &PathBuf| {
            !known.contains(path)
                && dialects.claim(&path.file_name().unwrap_or_default().to_string_lossy())
        };
        neighbours.extend(above.chain(beside).filter(is_new).map(|path| Candidate {
            name: project.name(&path),
            path,
            purpose: Purpose::Neighbour,
            is_named: false,
            argument,
            listing: Listing::Partial,
            obstacle: None,
        }));
    }
    candidates.extend(neighbours);
}
