//! Reads `.trg` files, and the world files around them, into a tree.
//!
//! Reading always yields a tree. After a fault it resumes at the next record.

mod body;
mod cursor;
mod digest;
mod header;
mod lexer;
mod pasted;
mod prototypes;
mod scans;
mod tree;
mod triggers;
mod zones;

use std::sync::Arc;

pub(crate) use body::{Body, Branch, Line, LineId, LineKind, leaf_passes};
pub(crate) use digest::{Cut, Digest};
pub(crate) use lexer::Keyword;
pub(crate) use pasted::paste;
use rayon::prelude::*;
pub(crate) use tree::*;
use trigc_diagnostics::{Diagnostic, Encoding, FileId, Findings, Source, Span, lines};

use crate::rules;

pub(crate) use triggers::LONGEST_LINE;

use crate::target::Target;
use crate::vocabulary::Quirks;

/// What a vocabulary says about how files are read.
#[derive(Clone)]
pub(crate) struct Grammar {
    pub(crate) quirks: Quirks,
    /// Whether `~~` becomes `~`. Places in a line are then out, so it is for play alone.
    pub(crate) halves_tildes: bool,
    /// A fork's statements that start a block, each with the keyword whose kind of block that is.
    pub(crate) openers: Arc<[(Vec<u8>, Keyword)]>,
}

/// What a file of a world holds, by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Triggers,
    Prototypes(Kind),
    Zone,
}

impl FileKind {
    pub(crate) fn of(file_name: &str) -> Option<Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "trg" => Some(Self::Triggers),
            "mob" => Some(Self::Prototypes(Kind::Mob)),
            "obj" => Some(Self::Prototypes(Kind::Object)),
            "wld" => Some(Self::Prototypes(Kind::Room)),
            "zon" => Some(Self::Zone),
            _ => None,
        }
    }
}

pub(crate) struct File<'a> {
    pub(crate) id: FileId,
    pub(crate) kind: FileKind,
    pub(crate) source: &'a Source,
    /// With this, it is not read again.
    pub(crate) digest: Option<Arc<Digest>>,
    /// Whether the next run will want its digest.
    pub(crate) is_kept: bool,
}

/// Reads the files of one world, which come in load order. With no target given, the headers
/// choose one.
pub(crate) fn parse<'a>(
    files: Vec<File<'a>>,
    target: Option<Target>,
    grammar: &Grammar,
    findings: &mut Findings,
) -> (World<'a>, Target) {
    let parts: Vec<_> =
        files.into_par_iter().map(|file| file.read(target.unwrap_or_default(), grammar)).collect();
    let mut world = World::default();
    for (part, found) in parts {
        world.append(part);
        findings.extend(found);
    }
    world.settle_kinds();
    let headers = world.triggers.iter().map(|trigger| &trigger.header);
    let two_field = headers.filter(|header| header.kind.is_none() && !header.is_faulty).count();
    let shown = if two_field * 2 > world.triggers.len() { Target::Manual } else { Target::Tbamud };
    (world, target.unwrap_or(shown))
}

impl<'a> File<'a> {
    fn read(self, target: Target, grammar: &Grammar) -> (World<'a>, Findings) {
        let (mut part, mut findings) = (World::default(), Findings::default());
        let cursor = || cursor::Cursor::new(self.id, self.source.bytes(), target, grammar.clone());
        let mark = (self.source.encoding != Encoding::Plain).then(|| marked(self.id));
        let digest = match (self.digest, self.kind) {
            (Some(digest), _) => digest,
            (None, FileKind::Triggers) => {
                triggers::read(cursor(), &mut part, &mut findings);
                if !self.is_kept {
                    findings.extend(mark);
                    return (part, findings);
                }
                let World { triggers, comments, .. } = std::mem::take(&mut part);
                let triggers = triggers.iter().map(Trigger::owned).collect();
                Arc::new(Digest { triggers, comments, findings, ..Digest::default() })
            }
            _ if is_markup(self.source.bytes()) => {
                Arc::new(Digest { is_opaque: true, ..Digest::default() })
            }
            (None, kind) => {
                let cut = match kind {
                    FileKind::Prototypes(kind) => prototypes::read(cursor(), kind, &mut part),
                    _ => zones::read(cursor(), &mut part),
                };
                Arc::new(Digest::of(&part, cut))
            }
        };
        let mut findings = digest.findings.clone();
        findings.extend(mark.into_iter().chain(digest.cut.map(Cut::finding)));
        (part.triggers, part.comments) = (digest.triggers.clone(), digest.comments.clone());
        part.digests.push((self.id, digest));
        (part, findings)
    }
}

fn marked(file: FileId) -> Diagnostic {
    Diagnostic::new(
        rules::ENGINE_MISREADS_FILE,
        Span::new(file, 0..0),
        "this file starts with a byte-order mark",
    )
    .label("the game does not boot")
    .help("save it as plain text, or as UTF-8 with no mark")
}

/// Some forks keep their mobs, objects, rooms and zones in XML.
pub(crate) fn is_markup(bytes: &[u8]) -> bool {
    bytes.starts_with(b"<?xml")
}

/// Some forks start a file with a line such as `@Version: 2`.
fn is_version(line: trigc_diagnostics::Line<'_>) -> bool {
    line.bytes.starts_with(b"@Version")
}

/// Whether a file starts as every world file does: with a `#vnum`, or with its end.
pub(crate) fn starts_with_record(bytes: &[u8]) -> bool {
    let first =
        lines(FileId::default(), bytes).find(|&line| !cursor::is_filler(line) && !is_version(line));
    first.map(|line| line.trimmed()).is_some_and(|line| {
        // A 3D model's comment may start with a number too, as in `# 3ds Max`.
        let is_vnum = |(_, span): (_, Span)| span == line.span || line.bytes[1] != b' ';
        line.bytes.starts_with(b"$") || lexer::marked_number(line, b'#').is_some_and(is_vnum)
    })
}
