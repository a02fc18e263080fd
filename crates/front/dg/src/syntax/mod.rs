//! Reads `.trg` files, and the world files around them, into a tree.
//!
//! Reading always yields a tree. After a fault it resumes at the next record.

mod body;
mod cursor;
mod header;
mod lexer;
mod prototypes;
mod scans;
mod tree;
mod triggers;
mod zones;

pub(crate) use body::{Body, Branch, Line, LineId, LineKind};
pub(crate) use lexer::Keyword;
pub(crate) use tree::*;
use trigc_diagnostics::{FileId, Findings};

use crate::target::Target;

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

/// Reads the files of one world, which come in load order.
pub(crate) fn read<'a>(
    files: impl IntoIterator<Item = (FileId, FileKind, &'a [u8])>,
    target: Target,
    findings: &mut Findings,
) -> World<'a> {
    let mut world = World::default();
    for (file, kind, bytes) in files {
        let cursor = cursor::Cursor::new(file, bytes, target);
        match kind {
            FileKind::Triggers => triggers::read(cursor, &mut world, findings),
            FileKind::Prototypes(kind) => prototypes::read(cursor, kind, &mut world),
            FileKind::Zone => zones::read(cursor, &mut world),
        }
    }
    world.settle_kinds();
    world
}
