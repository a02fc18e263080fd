//! Reads one file or archive, within the limits, and asks the front-ends whose it is.

use std::io::{self, Read};

use trigc_diagnostics::{Diagnostic, FileId, Source, lines};
use trigc_ir::{Listing, Role};

use super::archive::Archive;
use super::walk::{Candidate, Purpose};
use super::{Dialects, member_name, refusal};
use crate::disk::read_at_most;
use crate::{Disk, Error, decode, limits};

/// A file, or a member of an archive.
pub(super) struct Loaded {
    pub source: Source,
    pub member: Option<String>,
    pub reading: Reading,
}

#[derive(Clone)]
pub(super) enum Reading {
    Taken {
        dialect: &'static str,
        role: Role,
        listing: Listing,
    },
    /// No front-end sees it, but there is something to say of it.
    Faulty(Vec<Diagnostic>),
}

pub(super) struct Reader<'a> {
    pub dialects: Dialects,
    pub candidate: &'a Candidate,
    pub loaded: Vec<Loaded>,
    /// Bytes taken out of this archive so far.
    pub unpacked: u64,
    /// Lines of its members so far.
    pub lines: usize,
}

pub(super) fn load(
    disk: &Disk,
    dialects: Dialects,
    candidate: &Candidate,
) -> Result<Vec<Loaded>, Error> {
    let mut contents = disk.open(&candidate.path).map_err(Error::unreadable(&candidate.name))?;
    let mut reader = Reader { dialects, candidate, loaded: Vec::new(), unpacked: 0, lines: 0 };
    let archive = Archive::of(&candidate.name);
    let outcome = match archive {
        Some(Archive::Wad) => reader.wad(&mut *contents, None),
        Some(Archive::Zip) => reader.zip(contents),
        None => reader.text(contents, None, candidate.listing),
    };
    let Err(cause) = outcome else { return Ok(reader.loaded) };
    let finding = refusal::for_failure(&cause, archive.is_some());
    let finding = finding.ok_or_else(|| Error::unreadable(&candidate.name)(cause))?;
    let source = Source::new(&candidate.name, []);
    // A shell's `*` may have named a film beside the scripts.
    let is_ours = archive.is_some() || reader.is_meant(&source);
    let loaded = Loaded { source, member: None, reading: Reading::Faulty(vec![finding]) };
    Ok(Vec::from_iter(is_ours.then_some(loaded)))
}

impl Reader<'_> {
    pub(super) fn source(&self, contents: impl Read, member: Option<&str>) -> io::Result<Source> {
        let name = member_name(self.candidate.name.clone(), member);
        decode(name, &read_at_most(contents, limits::FILE_BYTES)?)
    }

    pub(super) fn text(
        &mut self,
        contents: impl Read,
        member: Option<String>,
        listing: Listing,
    ) -> io::Result<()> {
        let source = self.source(contents, member.as_deref())?;
        if member.is_some() {
            self.lines += lines(FileId::default(), source.bytes()).count();
            refusal::check_unpacked_lines(self.lines)?;
        }
        let owner = self.owner(&source, self.candidate.is_named && member.is_none());
        let refusal = refusal::for_unmarked_utf16(source.bytes())
            .or_else(|| owner.and_then(|_| refusal::for_lines(source.bytes())));
        let reading = match (refusal, owner) {
            (Some(finding), _) => Reading::Faulty(vec![finding]),
            (None, Some((dialect, role))) => Reading::Taken { dialect, role, listing },
            (None, None) => return Ok(()),
        };
        self.loaded.push(Loaded { source, member, reading });
        Ok(())
    }

    /// Whether a file is meant for a dialect, going by all but its content.
    fn is_meant(&self, source: &Source) -> bool {
        self.dialects.claim(source.file_name()) || self.owner(source, true).is_some()
    }

    fn owner(&self, source: &Source, is_named: bool) -> Option<(&'static str, Role)> {
        let unrecognised_role = match self.candidate.purpose {
            Purpose::Vocabulary(dialect) => return Some((dialect, Role::Vocabulary)),
            Purpose::Reference => Role::Reference,
            Purpose::Input => Role::Script,
            Purpose::Scenario => return None,
        };
        let by_content = self.dialects.all().filter(|_| is_named);
        let mut asked = self.dialects.claiming(source.file_name()).chain(by_content);
        let forced = self.dialects.forced.filter(|_| is_named);
        (asked.find_map(|frontend| Some((frontend.name(), frontend.recognise(source)?))))
            .or(forced.map(|frontend| (frontend.name(), unrecognised_role)))
    }
}
