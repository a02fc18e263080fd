//! Between stored bytes and a source's bytes.
//!
//! Only a byte-order mark changes anything. Without one a script is bytes, in whatever encoding.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use trigc_diagnostics::{Encoding, Source, text};

/// A source for the stored bytes of a file.
pub fn decode(name: impl Into<String>, stored: &[u8]) -> io::Result<Source> {
    let mut bytes = Vec::with_capacity(stored.len());
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(stored).read_to_end(&mut bytes)?;
    let mut source = Source::new(name, bytes);
    source.encoding = match encoding_rs::Encoding::for_bom(stored) {
        None => Encoding::Plain,
        Some((marked, _)) if marked == UTF_16LE => Encoding::Utf16Le,
        Some((marked, _)) if marked == UTF_16BE => Encoding::Utf16Be,
        Some(_) => Encoding::Utf8Bom,
    };
    Ok(source)
}

/// Whether bytes begin as plain text does in UTF-16, in either order.
pub(crate) fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.as_chunks::<2>().0.get(..4).is_some_and(|units| {
        units.iter().all(|&[low, high]| is_text(low) && high == 0)
            || units.iter().all(|&[high, low]| is_text(low) && high == 0)
    })
}

/// The stored form of a source's bytes.
pub fn encode(encoding: Encoding, bytes: &[u8]) -> Vec<u8> {
    let marked = |bytes| format!("\u{feff}{}", text(bytes));
    match encoding {
        Encoding::Plain => bytes.to_vec(),
        Encoding::Utf8Bom => ["\u{feff}".as_bytes(), bytes].concat(),
        Encoding::Utf16Le => marked(bytes).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => marked(bytes).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}
