//! Reads one file or archive, within the limits, and asks the front-ends whose it is.

use std::io::{self, Read};

use trigc_diagnostics::{Diagnostic, FileId, Source, lines};
use trigc_ir::{ASSET_LIST, Listing, Role};

use super::archive::Archive;
use super::index::is_spare_index;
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
    /// The user named it, and no dialect recognises it.
    Unrecognised,
    /// A search found it, and it only has a name like a script's.
    NoScript,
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
    let mut reader = Reader { dialects, candidate, loaded: Vec::new(), unpacked: 0, lines: 0 };
    let archive = Archive::of(&candidate.name);
    if let Some(cause) = &candidate.obstacle {
        reader.refuse(None, refusal::for_failure(cause, false));
        return Ok(reader.loaded);
    }
    let is_spare =
        || disk.open(&candidate.path).is_ok_and(|it| is_spare_index(&candidate.name, it));
    let outcome = match (disk.open(&candidate.path), archive) {
        (Err(cause), _) if candidate.is_named => {
            return Err(Error::unreadable(&candidate.name)(cause));
        }
        (Err(cause), _) => Err(cause),
        (Ok(_), Some(_)) if is_spare() => Ok(()),
        (Ok(mut contents), Some(Archive::Wad)) => reader.wad(&mut *contents, None),
        (Ok(contents), Some(Archive::Zip)) => reader.zip(contents),
        (Ok(contents), None) => reader.text(contents, None, candidate.listing),
    };
    if let Err(cause) = outcome {
        reader.loaded.clear();
        reader.refuse(None, refusal::for_failure(&cause, archive.is_some()));
    } else if reader.loaded.iter().all(|it| it.source.file_name() == ASSET_LIST) {
        reader.leave_unread(None, Reading::NoScript);
    }
    Ok(reader.loaded)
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
        }
        let is_named = self.candidate.is_named && member.is_none();
        let owner = self.owner(&source, is_named);
        let bytes = source.bytes();
        let refusal = refusal::for_placeholder(bytes)
            .or_else(|| refusal::for_unmarked_utf16(bytes))
            .or_else(|| match owner {
                Some(_) => refusal::for_lines(bytes).or_else(|| refusal::for_conflict(bytes)),
                None => self.is_expected(&source, listing).then(|| refusal::for_lookalike(bytes)),
            });
        let reading = match (refusal, owner) {
            (Some(finding), _) => Reading::Faulty(vec![finding]),
            (None, Some((dialect, role))) => Reading::Taken { dialect, role, listing },
            (None, None) => {
                self.leave_unread(
                    member,
                    if is_named { Reading::Unrecognised } else { Reading::NoScript },
                );
                return Ok(());
            }
        };
        self.loaded.push(Loaded { source, member, reading });
        Ok(())
    }

    pub(super) fn asset(&mut self, name: &str, member: String, bytes: Vec<u8>) {
        let Some(dialect) = self.dialects.reading_asset(name) else { return };
        let source = Source::new(member_name(self.candidate.name.clone(), Some(&member)), bytes);
        let reading = Reading::Taken { dialect, role: Role::Asset, listing: Listing::Loose };
        self.loaded.push(Loaded { source, member: Some(member), reading });
    }

    pub(super) fn refuse(&mut self, member: Option<String>, finding: Diagnostic) {
        self.leave_unread(member, Reading::Faulty(vec![finding]));
    }

    fn leave_unread(&mut self, member: Option<String>, reading: Reading) {
        let source = Source::new(member_name(self.candidate.name.clone(), member.as_deref()), []);
        self.loaded.push(Loaded { source, member, reading });
    }

    /// Whether the game would try to load a file that no dialect recognises.
    fn is_expected(&self, source: &Source, listing: Listing) -> bool {
        let resembles =
            || self.dialects.claiming(source.file_name()).any(|it| it.resembles(source));
        matches!(listing, Listing::Listed | Listing::Partial)
            || (self.candidate.purpose == Purpose::Input && resembles())
    }

    fn owner(&self, source: &Source, is_named: bool) -> Option<(&'static str, Role)> {
        let unrecognised_role = match self.candidate.purpose {
            Purpose::Vocabulary(dialect) => return Some((dialect, Role::Vocabulary)),
            Purpose::Reference => Role::Reference,
            Purpose::Input | Purpose::Neighbour => Role::Script,
            Purpose::Scenario => return None,
        };
        let by_content = self.dialects.all().filter(|_| is_named);
        let mut asked = self.dialects.claiming(source.file_name()).chain(by_content);
        let forced = self.dialects.forced.filter(|_| is_named);
        (asked.find_map(|frontend| Some((frontend.name(), frontend.recognise(source)?))))
            .or(forced.map(|frontend| (frontend.name(), unrecognised_role)))
    }
}
