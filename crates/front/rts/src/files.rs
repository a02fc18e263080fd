//! Which files belong to an RTS mod, and what they make known before any script is read.

use std::borrow::Cow;

use trigc_diagnostics::{Diagnostic, FileId, Findings, Source, lines, table};
use trigc_ir::{Job, Role};

use crate::ddf::{Definitions, Kind};
use crate::name;
use crate::rules::BAD_VOCABULARY;
use crate::vocabulary::{Scope, Vocabulary};

/// What a file with this lower-case name is. A WAD's lumps are files without an extension.
pub(crate) fn role(file_name: &str) -> Option<Role> {
    match file_name.rsplit_once('.').unwrap_or((file_name, "")) {
        (stem, "tsv") if stem.ends_with("rts-commands") => Some(Role::Vocabulary),
        (_, "rts" | "scr") | ("rscript", "" | "txt" | "lmp") => Some(Role::Script),
        (_, "ddf" | "ldf") => Some(Role::Reference),
        (stem, "" | "txt" | "lmp") if stem.starts_with("ddf") => Some(Role::Reference),
        _ if !reopens(file_name).is_empty() => Some(Role::Reference),
        _ => None,
    }
}

pub(crate) fn recognise(source: &Source) -> Option<Role> {
    let name = source.file_name().to_ascii_lowercase();
    match role(&name) {
        // Build-engine games keep their speech in WADs named `.rts`.
        _ if source.bytes().starts_with(b"IWAD") => None,
        // Much that is not RTS is named `.scr`.
        Some(role) if !name.ends_with(".scr") => Some(role),
        _ => starts_like_a_script(source.bytes()).then_some(Role::Script),
    }
}

/// Whether the first command is one that RTS has outside triggers. Only `#DEFINE` is too common.
fn starts_like_a_script(bytes: &[u8]) -> bool {
    let words = lines(FileId(0), bytes)
        .filter_map(|line| line.trimmed().bytes.split(u8::is_ascii_whitespace).next());
    let mut commands = words.filter(|word| {
        !matches!(word, [] | [b';', ..] | [b'/', b'/', ..]) && !name::same(word, "#DEFINE")
    });
    let first = commands.next().and_then(|word| Vocabulary::built_in().find(word));
    first.is_some_and(|command| matches!(command.scope, Scope::Top | Scope::Map))
}

/// The kinds of name that a file which trigc does not read may add to.
fn reopens(file_name: &str) -> &'static [Kind] {
    match file_name.rsplit_once('.').unwrap_or((file_name, "")) {
        (_, "deh" | "bex") | ("dehacked", _) => &[Kind::Thing, Kind::Sound, Kind::LanguageKey],
        ("umapinfo", _) => &[Kind::Map, Kind::Music],
        _ => &[],
    }
}

pub(crate) fn definitions(job: &Job) -> Definitions {
    let mut definitions = Definitions::default();
    let mut open = Vec::new();
    for file in job.files(Role::Reference) {
        let source = &job.sources[file];
        match reopens(&source.file_name().to_ascii_lowercase()) {
            [] => definitions.read(file, source.bytes()),
            kinds => open.extend(kinds),
        }
    }
    open.into_iter().for_each(|kind| definitions.reopen(kind));
    definitions
}

pub(crate) fn vocabulary(job: &Job, findings: &mut Findings) -> Cow<'static, Vocabulary> {
    let mut vocabulary = Cow::Borrowed(Vocabulary::built_in());
    for file in job.files(Role::Vocabulary) {
        for row in table::rows(file, &trigc_diagnostics::text(job.sources[file].bytes())) {
            if let Err(mistake) = vocabulary.to_mut().extend(&row) {
                let finding = Diagnostic::new(BAD_VOCABULARY, mistake.span, mistake.value);
                findings.push(finding.label("so this command is not added").help("a row needs `command`, `kind` and `args`, as in `SHAKE`, `world` and `force:float [time:time=1]`"));
            }
        }
    }
    vocabulary
}
