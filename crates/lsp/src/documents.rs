//! The editor's open buffers, and the bytes that each would be saved as.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use trigc_diagnostics::Encoding;
use trigc_driver::{Disk, FRONTENDS, encode, frontend};

use crate::lines::Lines;

pub(crate) struct Document {
    /// As the editor spells it.
    pub uri: Url,
    pub version: i32,
    /// The dialect that the author picked for a file whose name does not tell.
    pub dialect: Option<&'static str>,
    /// The folder of the project that it would belong to.
    pub folder: Option<PathBuf>,
    text: String,
    storage: Storage,
}

/// An editor sends decoded text, but the game sees the stored bytes: a byte-order mark can stop
/// it, its limits count bytes, and a name must match the same name in a file that is not open.
#[derive(Clone, Copy)]
enum Storage {
    Unicode(Encoding),
    Legacy,
}

/// A buffer that was never saved has a made-up path. Other schemes, such as an old version that is
/// shown in a diff, are no part of a project.
pub(crate) fn path_of(uri: &Url) -> Option<PathBuf> {
    match uri.scheme() {
        "file" => uri.to_file_path().ok(),
        "untitled" => Some(Path::new("/").join(uri.as_str().replace('/', "_"))),
        _ => None,
    }
}

/// Script bytes as an editor shows them.
pub(crate) fn shown(bytes: &[u8]) -> Cow<'_, str> {
    let legacy = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    str::from_utf8(bytes).map_or_else(legacy, Cow::Borrowed)
}

impl Document {
    pub(crate) fn new(path: &Path, item: TextDocumentItem) -> Self {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_claimed = FRONTENDS.iter().any(|frontend| frontend.claims(&name));
        let picked = language_id.strip_prefix("trigc-").and_then(|name| frontend(name).ok());
        let dialect = picked.filter(|_| !is_claimed).map(|frontend| frontend.name());
        Self { uri, version, dialect, folder: None, text, storage: Storage::of(path) }
    }

    pub(crate) fn edit(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else {
            self.text = change.text;
            return;
        };
        let lines = Lines::new(self.text.as_bytes());
        let [start, end] =
            [range.start, range.end].map(|at| lines.offset(self.text.as_bytes(), at));
        self.text.replace_range(start..end.max(start), &change.text);
    }

    /// Takes in that the file was written, perhaps in another encoding.
    pub(crate) fn stored(&mut self, path: &Path) {
        self.storage = Storage::of(path);
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        match self.storage {
            Storage::Unicode(Encoding::Plain) => self.text.clone().into_bytes(),
            Storage::Unicode(marked) => {
                encode(marked, self.text.trim_start_matches('\u{feff}').as_bytes())
            }
            Storage::Legacy => match WINDOWS_1252.encode(&self.text) {
                (bytes, _, false) => bytes.into_owned(),
                // It holds a character that only Unicode has.
                _ => self.text.clone().into_bytes(),
            },
        }
    }
}

impl Storage {
    fn of(path: &Path) -> Self {
        match Disk::default().source(path, "") {
            Ok(stored) if stored.encoding != Encoding::Plain => Self::Unicode(stored.encoding),
            Ok(stored) if str::from_utf8(stored.bytes()).is_err() => Self::Legacy,
            _ => Self::Unicode(Encoding::Plain),
        }
    }
}
