//! `[IsoMapPack5]`: the height and the tile of each cell, for drawing.
//!
//! The section's values, joined, are Base64. That holds blocks of LZO, each after its packed and
//! its unpacked length. Unpacked, it has a record for each cell.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use bstr::ByteSlice;
use trigc_ir::level::{Ground, Tile};

use super::plan::centre;
use crate::analysis::Cell;

/// The engines' grid has this many cells on a side.
const SIDE: usize = 512;
const RECORD: usize = 11;
/// The two numbers by which editors mean the theater's bare tile.
const BARE: [u16; 2] = [0, u16::MAX];

pub(super) fn unpack(section: &[u8]) -> Option<Ground> {
    let records = decompress(&decode(section)?)?;
    let cells = || records.as_chunks().0.iter().filter_map(cell);
    let side = cells().map(|(x, y, _)| x.max(y) + 1).max()?;
    let mut tiles = vec![None; side * side];
    cells().for_each(|(x, y, tile)| tiles[y * side + x] = Some(tile));
    let steps = [Cell { x: 1, y: 0 }, Cell { x: 0, y: 1 }].map(centre);
    let origin = [0, 1].map(|axis| -(steps[0][axis] + steps[1][axis]) / 2.0);
    Some(Ground { columns: side, tiles, origin, steps })
}

fn decode(section: &[u8]) -> Option<Vec<u8>> {
    let rows = section.split(|byte| b"\r\n".contains(byte));
    let values = rows.filter(|row| row.first().is_some_and(u8::is_ascii_digit));
    let values = values.filter_map(|row| Some(row.split_once_str("=")?.1.trim_ascii()));
    let mut text = bstr::concat(values);
    text.retain(|&byte| byte != b'=');
    STANDARD_NO_PAD.decode(text).ok()
}

fn decompress(mut blocks: &[u8]) -> Option<Vec<u8>> {
    let mut records = Vec::new();
    while let Some((&[a, b, c, d], rest)) = blocks.split_first_chunk()
        && records.len() <= SIDE * SIDE * RECORD
    {
        let [packed, unpacked] = [[a, b], [c, d]].map(|it| usize::from(u16::from_le_bytes(it)));
        let (block, start) = (rest.get(..packed)?, records.len());
        records.resize(start + unpacked, 0);
        lzo::decompress_into(block, &mut records[start..]).ok()?;
        blocks = &rest[packed..];
    }
    Some(records)
}

fn cell(record: &[u8; RECORD]) -> Option<(usize, usize, Tile)> {
    let [x, y, tile] = [0, 2, 4].map(|at| u16::from_le_bytes([record[at], record[at + 1]]));
    let (x, y) = (usize::from(x), usize::from(y));
    (x.max(y) < SIDE).then(|| (x, y, Tile { height: record[9], is_covered: !BARE.contains(&tile) }))
}
