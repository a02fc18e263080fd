//! A `.bin`: a list of modules that share nothing.

use alloc::vec::Vec;

use crate::container::{self, Format};
use crate::{Image, LoadError, Module, Tables, Texts, encoding, verify};

/// The magic starts as PNG's does, so that a transfer as text spoils it visibly.
pub const FORMAT: Format = Format { magic: *b"\x89TRIGC\r\n", version: 1 };

/// The bytes of the texts, their lengths, the code, the argument lists, and the rest.
type Stored<'a> = (&'a [u8], Vec<u32>, &'a [u8], &'a [u8], Tables);

pub fn store(images: &[Image]) -> Vec<u8> {
    let modules = images.iter().map(|image| {
        let lengths: Vec<_> = image.texts.ranges().map(|range| range.end - range.start).collect();
        let texts = Bytes(image.texts.bytes());
        let lists = Bytes(encoding::encode_lists(&image.tables.lists));
        (texts, lengths, Bytes(encoding::encode(&image.code)), lists, &image.tables)
    });
    FORMAT.write(&modules.collect::<Vec<_>>())
}

/// Reads and verifies a file of at most `limit` bytes.
pub fn load(bytes: &[u8], limit: usize) -> Result<Vec<Module>, LoadError> {
    let modules = FORMAT.read::<Vec<Stored<'_>>>(bytes, limit)?.into_iter();
    let verified = modules.map(|(texts, lengths, code, lists, mut tables)| {
        let texts = Texts::from_lengths(texts, lengths).ok_or("its texts do not add up")?;
        let code = encoding::decode(code).ok_or("an instruction is unknown or cut short")?;
        tables.lists =
            encoding::decode_lists(lists).ok_or("an argument is too long or cut short")?;
        verify::module(Image { texts, code, tables }, container::checksum(bytes))
    });
    verified.collect::<Result<_, _>>().map_err(LoadError::Malformed)
}

/// Written in one piece, where a slice would go byte by byte.
struct Bytes<T>(T);

impl<T: AsRef<[u8]>> serde::Serialize for Bytes<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_ref())
    }
}
