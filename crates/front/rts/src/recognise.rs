//! Which files belong to an RTS mod.

use trigc_diagnostics::{FileId, Source, lines};
use trigc_ir::Role;

use crate::analysis::reopens;
use crate::name;
use crate::vocabulary::{Scope, Vocabulary};

pub(crate) fn claims(file_name: &str) -> bool {
    role_by_name(file_name).is_some()
}

/// What a file with this lower-case name is. A WAD's lumps are files without an extension.
fn role_by_name(file_name: &str) -> Option<Role> {
    match file_name.rsplit_once('.').unwrap_or((file_name, "")) {
        (stem, "tsv") if stem.ends_with("rts-commands") => Some(Role::Vocabulary),
        (_, "rts" | "scr") | ("rscript", "" | "txt" | "lmp") => Some(Role::Script),
        ("textmap", "") => Some(Role::Asset),
        (_, "ddf" | "ldf") => Some(Role::Reference),
        (stem, "" | "txt" | "lmp") if stem.starts_with("ddf") => Some(Role::Reference),
        _ if reopens(file_name, b"").is_some() => Some(Role::Reference),
        _ => None,
    }
}

pub(crate) fn role(source: &Source) -> Option<Role> {
    let name = source.file_name().to_ascii_lowercase();
    match role_by_name(&name) {
        // Build-engine games keep their speech in WADs named `.rts`.
        _ if source.bytes().starts_with(b"IWAD") => None,
        // Much that is not RTS is named `.scr`.
        Some(role) if !name.ends_with(".scr") => Some(role),
        Some(_) if has_a_block(source.bytes()) => Some(Role::Script),
        _ => starts_like_a_script(source.bytes()).then_some(Role::Script),
    }
}

/// Whether any line opens or closes a map or a trigger, whatever is wrong with the first.
fn has_a_block(bytes: &[u8]) -> bool {
    const WORDS: [&str; 5] =
        ["START_MAP", "END_MAP", "RADIUS_TRIGGER", "RECT_TRIGGER", "END_RADIUS_TRIGGER"];
    first_words(bytes).any(|word| WORDS.iter().any(|known| name::same(word, known)))
}

fn first_words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(FileId(0), bytes)
        .filter_map(|line| line.trimmed().bytes.split(u8::is_ascii_whitespace).next())
}

/// Whether the first command is one that RTS has outside triggers. Only `#DEFINE` is too common.
fn starts_like_a_script(bytes: &[u8]) -> bool {
    let mut commands = first_words(bytes).filter(|word| {
        !matches!(word, [] | [b';', ..] | [b'/', b'/', ..]) && !name::same(word, "#DEFINE")
    });
    let first = commands.next().and_then(|word| Vocabulary::built_in().find(word));
    first.is_some_and(|command| matches!(command.scope, Scope::Top | Scope::Map))
}
