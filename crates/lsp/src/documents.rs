//! The editor's open buffers, and the bytes that each would be saved as.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};
use trigc_diagnostics::{Charset, Encoding};
use trigc_driver::{Disk, FRONTENDS, declared_charset, encode, frontend, paths};

use crate::lines::Lines;

pub(crate) struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    /// Its path after following links.
    pub real: PathBuf,
    pub version: i32,
    /// The dialect that the author picked for a file whose name does not tell.
    pub dialect: Option<&'static str>,
    /// The folders of the projects that it may belong to: by its real path, and by its path.
    pub folders: Vec<PathBuf>,
    text: String,
    storage: Storage,
}

/// An editor sends decoded text, but the game sees the stored bytes: a byte-order mark can stop
/// it, its limits count bytes, and a name must match the same name in a file that is not open.
enum Storage {
    Marked(Encoding),
    /// If the file is not UTF-8: for each word of the buffer that is not ASCII, the bytes that the
    /// file has at each place where it stands. Nobody tells us how the editor decoded them.
    Unmarked(HashMap<Vec<u8>, Vec<Vec<u8>>>),
}

impl Document {
    pub(crate) fn new(path: &Path, item: TextDocumentItem) -> Self {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_claimed = FRONTENDS.iter().any(|frontend| frontend.claims(&name));
        let picked =
            language_id.as_str().strip_prefix("trigc-").and_then(|name| frontend(name).ok());
        let dialect = picked.filter(|_| !is_claimed).map(|frontend| frontend.name());
        let (real, storage) = (paths::real(path), Storage::of(path, &text));
        Self { uri, real, version, dialect, folders: Vec::new(), text, storage }
    }

    pub(crate) fn edit(&mut self, change: Change) {
        match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let (lines, bytes) = (Lines::new(self.text.as_bytes()), self.text.as_bytes());
                let [start, end] = [part.range.start, part.range.end]
                    .map(|at| lines.offset(bytes, Charset::UTF8, at));
                self.text.replace_range(start..end.max(start), &part.text);
            }
        }
    }

    /// Takes in that the file was written, perhaps in another encoding.
    pub(crate) fn stored(&mut self, path: &Path) {
        self.storage = Storage::of(path, &self.text);
    }

    /// As it would be saved in a project that states `charset`.
    pub(crate) fn bytes(&self, charset: Charset) -> Vec<u8> {
        let words = match &self.storage {
            Storage::Marked(mark) => {
                return encode(*mark, self.text.trim_start_matches('\u{feff}').as_bytes());
            }
            Storage::Unmarked(words) => words,
        };
        let charset = declared_charset(self.text.as_bytes()).unwrap_or(charset);
        let encoded = charset.encode_exactly(&self.text);
        if let Some(bytes) = encoded.filter(|_| charset != Charset::UTF8 || words.is_empty()) {
            return bytes.into_owned();
        }
        let (mut bytes, mut seen) = (Vec::new(), HashMap::new());
        for piece in self.text.split_inclusive(|it| u8::try_from(it).is_ok_and(|it| ends_word(&it)))
        {
            let end = piece.bytes().take_while(|byte| !ends_word(byte)).count();
            let (word, mark) = piece.split_at(end);
            let stored = words.get(word.as_bytes()).and_then(|places| {
                let earlier: &mut usize = seen.entry(word).or_default();
                *earlier += 1;
                places.get(*earlier - 1).or(places.last())
            });
            bytes.extend(&*stored.map_or_else(|| charset.encode(word), Into::into));
            bytes.extend(mark.bytes());
        }
        bytes
    }
}

impl Storage {
    fn of(path: &Path, text: &str) -> Self {
        let mut words: HashMap<_, Vec<_>> = HashMap::new();
        let Ok(stored) = Disk::default().source(path, "") else { return Self::Unmarked(words) };
        if !matches!(stored.encoding, Encoding::Plain | Encoding::Declared(_)) {
            return Self::Marked(stored.encoding);
        }
        let (shown, written) = (other_words(text.as_bytes()), other_words(stored.bytes()));
        if stored.first_undecoded().is_some() && shown.clone().count() == written.clone().count() {
            for (shown, written) in shown.zip(written) {
                words.entry(shown.to_vec()).or_default().push(written.to_vec());
            }
        }
        Self::Unmarked(words)
    }
}

/// The words that are not ASCII.
fn other_words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    bytes.split(ends_word).filter(|word| !word.is_ascii())
}

/// No encoding has these bytes inside a character.
fn ends_word(byte: &u8) -> bool {
    *byte < b'@' && !byte.is_ascii_digit()
}
