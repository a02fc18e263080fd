//! Reads one file or archive, within the limits, and asks the front-ends whose it is.

use std::io::{self, Cursor, ErrorKind, Read, SeekFrom};

use trigc_diagnostics::{Diagnostic, FileId, Rule, Source, Span, lines};
use trigc_ir::Role;

use super::walk::{Candidate, Purpose, is_litter, natural_order};
use super::{Dialects, member_name, wad};
use crate::disk::{Contents, read_at_most};
use crate::rules::{BAD_ARCHIVE, FILE_TOO_LARGE, OVERSIZED_LINE, UNMARKED_UTF16};
use crate::{Disk, Error, decode, limits};

/// A file, or a member of an archive.
pub(super) struct Loaded {
    pub source: Source,
    pub member: Option<String>,
    pub reading: Reading,
}

#[derive(Clone)]
pub(super) enum Reading {
    /// By the dialect of this name.
    Taken(&'static str, Role),
    Refused(Box<Diagnostic>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Archive {
    Wad,
    Zip,
}

fn archive_kind(name: &str) -> Option<Archive> {
    match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "wad" => Some(Archive::Wad),
        "zip" | "epk" | "pk3" => Some(Archive::Zip),
        _ => None,
    }
}

pub(super) fn is_archive(name: &str) -> bool {
    archive_kind(name).is_some()
}

pub(super) fn load(
    disk: &Disk,
    dialects: Dialects,
    candidate: &Candidate,
) -> Result<Vec<Loaded>, Error> {
    let mut contents = disk.open(&candidate.path).map_err(Error::unreadable(&candidate.name))?;
    let mut reader = Reader { dialects, candidate, loaded: Vec::new(), unpacked: 0 };
    let kind = archive_kind(&candidate.name);
    let outcome = match kind {
        Some(Archive::Wad) => reader.wad(&mut *contents, None),
        Some(Archive::Zip) => reader.zip(contents),
        None => reader.text(contents, None),
    };
    let Err(cause) = outcome else { return Ok(reader.loaded) };
    let finding = match cause.kind() {
        ErrorKind::FileTooLarge => at_start(FILE_TOO_LARGE, "this file was not read", &cause),
        _ if kind.is_some() => at_start(BAD_ARCHIVE, "this archive cannot be read", &cause),
        _ => return Err(Error::unreadable(&candidate.name)(cause)),
    };
    let source = Source::new(&candidate.name, []);
    Ok(vec![Loaded { source, member: None, reading: Reading::Refused(Box::new(finding)) }])
}

fn at_start(rule: &'static Rule, what: &str, cause: &io::Error) -> Diagnostic {
    Diagnostic::new(rule, Span::default(), format!("{what}: {cause}"))
        .label("nothing in it was checked")
        .help("if it holds no scripts, add it to `exclude` in trigc.toml")
}

pub(super) fn check_member_count(count: usize) -> io::Result<()> {
    let limit = limits::ARCHIVE_MEMBERS;
    if count > limit {
        let message = format!("it has more than the limit of {limit} members");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

struct Reader<'a> {
    dialects: Dialects,
    candidate: &'a Candidate,
    loaded: Vec<Loaded>,
    /// Bytes taken out of this archive so far.
    unpacked: u64,
}

impl Reader<'_> {
    fn zip(&mut self, contents: impl Contents) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(contents)?;
        check_member_count(archive.len())?;
        let mut members = Vec::new();
        for (index, name) in archive.file_names().enumerate() {
            let name = name?.replace('\\', "/");
            let file_name = name.rsplit('/').next().unwrap_or_default();
            let is_wad = archive_kind(file_name) == Some(Archive::Wad);
            let is_litter = name.split('/').any(|part| !part.ends_with('.') && is_litter(part));
            if (is_wad || self.dialects.claim(file_name)) && !is_litter {
                self.spend(archive.by_index_data(index)?.size())?;
                members.push((name, index, is_wad));
            }
        }
        members.sort_by(|a, b| natural_order(&a.0, &b.0));
        for (name, index, is_wad) in members {
            let member = archive.by_index(index)?;
            // A member may hold more than its entry says, and must not get past the budget so.
            let size = member.size();
            let mut member = member.take(size.saturating_add(1));
            if is_wad {
                let bytes = read_at_most(&mut member, limits::UNPACKED_BYTES)?;
                self.wad(&mut Cursor::new(bytes), Some(&name))?;
            } else {
                self.text(&mut member, Some(name.clone()))?;
            }
            if member.limit() == 0 {
                return Err(io::Error::other(format!("`{name}` is larger than its entry says")));
            }
        }
        Ok(())
    }

    fn wad(&mut self, wad: &mut dyn Contents, within: Option<&str>) -> io::Result<()> {
        for lump in wad::lumps(wad, |name| self.dialects.claim(name))? {
            self.spend(lump.size)?;
            wad.seek(SeekFrom::Start(lump.offset))?;
            let member = match within {
                Some(wad) => member_name(wad.to_owned(), Some(&lump.name)),
                None => lump.name,
            };
            self.text(wad.take(lump.size), Some(member))?;
        }
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> io::Result<()> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        if self.unpacked > limits::UNPACKED_BYTES {
            let limit = limits::size(limits::UNPACKED_BYTES);
            let message = format!("it unpacks to more than the limit of {limit}");
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        Ok(())
    }

    fn text(&mut self, contents: impl Read, member: Option<String>) -> io::Result<()> {
        let name = member_name(self.candidate.name.clone(), member.as_deref());
        let source = decode(name, &read_at_most(contents, limits::FILE_BYTES)?)?;
        let is_named = self.candidate.is_named && member.is_none();
        let reading = match self.owner(&source, is_named) {
            _ if is_unmarked_utf16(source.bytes()) => unmarked_utf16(),
            Some((dialect, role)) => {
                oversized_line(&source).unwrap_or(Reading::Taken(dialect, role))
            }
            None => return Ok(()),
        };
        self.loaded.push(Loaded { source, member, reading });
        Ok(())
    }

    fn owner(&self, source: &Source, is_named: bool) -> Option<(&'static str, Role)> {
        let unrecognised_role = match self.candidate.purpose {
            Purpose::Vocabulary(dialect) => return Some((dialect, Role::Vocabulary)),
            Purpose::Reference => Role::Reference,
            Purpose::Input => Role::Script,
        };
        let by_content = self.dialects.all().filter(|_| is_named);
        let mut asked = self.dialects.claiming(source.file_name()).chain(by_content);
        let forced = self.dialects.forced.filter(|_| is_named);
        (asked.find_map(|frontend| Some((frontend.name(), frontend.recognise(source)?))))
            .or(forced.map(|frontend| (frontend.name(), unrecognised_role)))
    }
}

/// Read as bytes, such a file would look empty or be one long mistake.
fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.as_chunks::<2>().0.get(..4).is_some_and(|units| {
        units.iter().all(|&[low, high]| is_text(low) && high == 0)
            || units.iter().all(|&[high, low]| is_text(low) && high == 0)
    })
}

fn unmarked_utf16() -> Reading {
    let message = "this file looks like UTF-16 without a byte-order mark";
    let finding = Diagnostic::new(UNMARKED_UTF16, Span::default(), message)
        .label("neither the game nor trigc can read it")
        .help("save it as UTF-8 or ANSI");
    Reading::Refused(Box::new(finding))
}

fn oversized_line(source: &Source) -> Option<Reading> {
    let is_oversized = |bytes: &[u8]| bytes.len() as u64 > limits::LINE_BYTES;
    let bytes = Some(source.bytes()).filter(|bytes| is_oversized(bytes))?;
    let line = lines(FileId::default(), bytes).find(|line| is_oversized(line.bytes))?;
    let limit = limits::size(limits::LINE_BYTES);
    let message = format!("this line is longer than the limit of {limit}");
    let finding = Diagnostic::new(OVERSIZED_LINE, line.span, message)
        .label("nothing in this file was checked");
    Some(Reading::Refused(Box::new(finding)))
}
