//! A trigger that comes from standard input, and is judged as a part of the world at hand.

use std::io::Read;
use std::path::{Path, PathBuf};

use trigc_diagnostics::{Encoding, FileId, Span};
use trigc_ir::{Id, Listing, Role};

use crate::disk::read_at_most;
use crate::{Compilation, Error, Project, limits};

const NAME: &str = "<stdin>";

/// Where a MUD keeps its world, as seen from the folders that a builder works in.
const WORLDS: [&str; 3] = [".", "world", "lib/world"];

impl Project {
    /// Adds what `input` holds, and then the lines of `header`, as a DG trigger.
    pub fn paste(&mut self, input: impl Read, header: &str) -> Result<(), Error> {
        let path = self.absolute(Path::new(NAME));
        let stored = read_at_most(input, limits::FILE_BYTES).map_err(Error::unreadable(NAME))?;
        self.disk.overlay(path.clone(), stored);
        let source = self.disk.source(&path, NAME).map_err(Error::unreadable(NAME))?;
        let mut bytes = source.bytes().to_vec();
        // Lines that are added end in LF, and a file's lines are counted by one kind of ending.
        if !bytes.contains(&b'\n') {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        let lines = bytes.split(|&byte| byte == b'\n');
        let mut initials = lines.filter_map(|line| line.trim_ascii().first()).peekable();
        let is_empty = initials.peek().is_none();
        let refusal = match initials.find(|&&initial| initial != b'*') {
            _ if self.dialect.as_deref().is_some_and(|it| !it.eq_ignore_ascii_case("dg")) => {
                Some("only DG Scripts can be given there")
            }
            _ if is_empty => Some("it is empty"),
            Some(b'#') if !header.is_empty() => {
                Some("it is a record, which has a header of its own; leave out the options for one")
            }
            _ => None,
        };
        if let Some(reason) = refusal {
            return Err(Error::unreadable(NAME)(std::io::Error::other(reason)));
        }
        // After the commands, these lines leave their numbers as they are in the game's editor.
        bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n').into_iter().chain(header.bytes()));
        if self.paths.is_empty() {
            self.paths = match &self.config {
                Some(config) => config.inputs.clone(),
                None => Vec::from_iter(self.world_nearby()),
            };
        }
        let mark = if source.encoding == Encoding::Plain { "" } else { "\u{feff}" };
        self.disk.overlay(path.clone(), [mark.as_bytes(), &bytes].concat());
        self.paths.push(path.clone());
        (self.pasted, self.dialect) = (Some(path), Some("dg".to_owned()));
        Ok(())
    }

    fn world_nearby(&self) -> Option<PathBuf> {
        let above = self.folder.ends_with("trg").then_some("..");
        let mut folders = WORLDS.into_iter().chain(above).map(PathBuf::from);
        folders.find(|folder| self.disk.is_file(&self.absolute(&folder.join("trg/index"))))
    }
}

impl Compilation {
    fn pasted_file(&self) -> Option<FileId> {
        self.inputs.iter().find(|(_, it)| it.listing == Listing::Pasted).map(|(_, it)| it.file)
    }

    /// The keys of the triggers that came from standard input.
    pub fn pasted_keys(&self) -> impl Iterator<Item = &str> {
        let file = self.pasted_file();
        let triggers = self.modules.iter().flat_map(|module| module.level.triggers.values());
        triggers.filter(move |it| Some(it.span.file) == file).map(|it| it.key.as_str())
    }

    /// Makes references of the scripts that were only read for the sake of a pasted one.
    pub(crate) fn keep_to_pasted(&mut self) {
        let Some(pasted) = self.pasted_file() else { return };
        let mut is_world = vec![false; self.origins.len()];
        for (_, input) in &mut self.inputs {
            if input.file != pasted && input.role != Role::Vocabulary {
                (input.role, is_world[input.file.index()]) = (Role::Reference, true);
            }
        }
        let is_kept = |span: Span| !is_world[span.file.index()];
        self.findings.retain_mut(|finding| finding.retain_places(is_kept));
        // There is no file to make a fix in.
        self.findings.iter_mut().for_each(|finding| finding.fix = None);
        self.triggers = self.pasted_keys().count();
        self.passed_over.clear();
    }
}
