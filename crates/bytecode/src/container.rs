//! The frame around every stored file, and the only place that knows bincode.
//!
//! A file is 8 bytes of magic, then its version, the payload's length and the payload's CRC-32,
//! each a little-endian 32 bits, and then the payload.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

const HEADER: usize = 20;

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub magic: [u8; 8],
    pub version: u32,
}

/// Why a stored file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("it is another kind of file")]
    WrongKind,
    #[error("it is truncated")]
    Truncated,
    #[error("it is damaged: its length or checksum does not match")]
    Damaged,
    #[error("it has format version {found}, and this version of trigc reads up to {supported}")]
    Newer { found: u32, supported: u32 },
    #[error("it is larger than the limit of {limit} bytes")]
    TooLarge { limit: usize },
    /// The checksum matches, so the file was made wrong and not damaged later.
    #[error("it is malformed: {0}")]
    Malformed(&'static str),
}

fn header_field(file: &[u8], offset: usize) -> u32 {
    file.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&it| u32::from_le_bytes(it))
}

pub(crate) fn version(file: &[u8]) -> u32 {
    header_field(file, 8)
}

pub(crate) fn checksum(file: &[u8]) -> u32 {
    header_field(file, 16)
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let encoded = bincode::serde::encode_to_vec(value, bincode::config::standard());
    encoded.expect("flat tables of known length always encode")
}

/// `T` must borrow its strings and byte strings: bincode allocates an owned one at whatever
/// length the input claims, while a sequence grows only as its items are read.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, LoadError> {
    match bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        _ => Err(LoadError::Malformed("its tables do not decode")),
    }
}

impl Format {
    pub fn write(&self, payload: &impl Serialize) -> Vec<u8> {
        self.frame(&encode(payload))
    }

    /// Puts a header on a payload that is already encoded.
    pub fn frame(&self, payload: &[u8]) -> Vec<u8> {
        let fields = [self.version, payload.len() as u32, crc32fast::hash(payload)];
        [&self.magic, fields.map(u32::to_le_bytes).as_flattened(), payload].concat()
    }

    /// `T` must borrow its strings and byte strings, or a crafted length could take any memory.
    pub fn read<'a, T: Deserialize<'a>>(
        &self,
        bytes: &'a [u8],
        limit: usize,
    ) -> Result<T, LoadError> {
        decode(self.payload(bytes, limit)?)
    }

    /// The payload of a file whose header holds.
    pub fn payload<'a>(&self, bytes: &'a [u8], limit: usize) -> Result<&'a [u8], LoadError> {
        if !self.magic.iter().zip(bytes).all(|(wanted, found)| wanted == found) {
            return Err(LoadError::WrongKind);
        }
        let (header, payload) = bytes.split_first_chunk::<HEADER>().ok_or(LoadError::Truncated)?;
        let [version, length, checksum] =
            [2, 3, 4].map(|field| u32::from_le_bytes(header.as_chunks().0[field]));
        if version > self.version {
            Err(LoadError::Newer { found: version, supported: self.version })
        } else if bytes.len() > limit {
            Err(LoadError::TooLarge { limit })
        } else if payload.len() < length as usize {
            Err(LoadError::Truncated)
        } else if version == 0
            || payload.len() > length as usize
            || crc32fast::hash(payload) != checksum
        {
            Err(LoadError::Damaged)
        } else {
            Ok(payload)
        }
    }
}
