//! A `.bin`: a list of modules that share nothing.

use alloc::vec::Vec;

use crate::container::{self, Format};
use crate::encoding::{self, v1};
use crate::{Image, LoadError, Module, SourceFile, Tables, Texts, verify};

/// The magic starts as PNG's does, so that a transfer as text spoils it visibly.
pub const FORMAT: Format = Format { magic: *b"\x89TRIGC\r\n", version: 2 };

/// The bytes of the texts, their lengths, the code, an appendix, and the rest. In version 1 the
/// appendix is the argument lists, and since then it is an [`Appendix`].
type Stored<'a> = (&'a [u8], Vec<u32>, &'a [u8], &'a [u8], Tables);

/// How many word fields of each record are rare, and the name and the bytes of each source.
type Appendix<'a> = (Vec<u32>, Vec<(&'a [u8], &'a [u8])>);

pub fn store(images: &[Image]) -> Vec<u8> {
    let modules = images.iter().map(|image| {
        let lengths: Vec<_> = image.texts.ranges().map(|range| range.end - range.start).collect();
        let rare = Vec::from_iter(image.tables.records.iter().map(|record| record.rare_words));
        let sources = image.sources.iter().map(|it| (Bytes(&it.name), Bytes(&it.bytes)));
        let appendix = Bytes(container::encode(&(rare, Vec::from_iter(sources))));
        let (texts, code) = (Bytes(image.texts.bytes()), Bytes(encoding::write(image)));
        (texts, lengths, code, appendix, &image.tables)
    });
    FORMAT.write(&modules.collect::<Vec<_>>())
}

/// Verifies an image as [`load`] would once it is stored.
pub fn check(image: Image) -> Result<(), LoadError> {
    verify::module(image, 0).map(drop).map_err(LoadError::Malformed)
}

/// Reads and verifies a file of at most `limit` bytes.
pub fn load(bytes: &[u8], limit: usize) -> Result<Vec<Module>, LoadError> {
    const UNREADABLE: LoadError = LoadError::Malformed("an instruction is unknown or cut short");
    let mut modules = Vec::new();
    for (texts, lengths, code, appendix, mut tables) in
        FORMAT.read::<Vec<Stored<'_>>>(bytes, limit)?
    {
        let pooled = lengths.len() + tables.constants.len();
        let texts = Texts::from_lengths(texts, lengths)
            .ok_or(LoadError::Malformed("its texts do not add up"))?;
        let decoded = if container::version(bytes) == 1 {
            v1::code(code).zip(v1::lists(appendix))
        } else {
            let (rare, _): Appendix<'_> = container::decode(appendix)?;
            tables.records.iter_mut().zip(rare).for_each(|(record, rare)| record.rare_words = rare);
            encoding::read(code, pooled)
        };
        let (code, lists) = decoded.ok_or(UNREADABLE)?;
        let image = Image { texts, code, tables: Tables { lists, ..tables }, sources: Vec::new() };
        let module = verify::module(image, container::checksum(bytes));
        modules.push(module.map_err(LoadError::Malformed)?);
    }
    Ok(modules)
}

/// The sources that each module carries.
pub fn sources(bytes: &[u8]) -> Result<Vec<Vec<SourceFile>>, LoadError> {
    let of_module = |(.., appendix, _): Stored<'_>| {
        if container::version(bytes) == 1 {
            return Ok(Vec::new());
        }
        let (_, sources): Appendix<'_> = container::decode(appendix)?;
        let own =
            |(name, bytes): (&[u8], &[u8])| SourceFile { name: name.into(), bytes: bytes.into() };
        Ok(sources.into_iter().map(own).collect())
    };
    FORMAT.read::<Vec<Stored<'_>>>(bytes, usize::MAX)?.into_iter().map(of_module).collect()
}

/// Written in one piece, where a slice would go byte by byte.
struct Bytes<T>(T);

impl<T: AsRef<[u8]>> serde::Serialize for Bytes<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_ref())
    }
}
