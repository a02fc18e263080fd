//! Reads the code of version 1, which gives the same instructions and lists as a later one.
//!
//! An instruction is a little-endian 32-bit word. The first byte is the operation and the next are
//! its byte operands. The immediate takes the bytes that are left. If it does not fit them, the
//! operation has its top bit set and the immediate is the whole next word.

use alloc::vec::Vec;

use super::Reader;
use crate::{Immediate, Instr, Op, Operand};

const WIDE: u8 = 0x80;

/// `None` if an operation is unknown or a word is cut short.
pub(crate) fn code(bytes: &[u8]) -> Option<Vec<Instr>> {
    let (words, []) = bytes.as_chunks::<4>() else { return None };
    let (mut code, mut words) = (Vec::with_capacity(words.len()), words.iter());
    while let Some(&word @ [first, a, b, c]) = words.next() {
        let op = Op::numbered(first & !WIDE)?;
        let shift = 8 + 8 * op.slots().len() as u32;
        let k = match op.immediate() {
            _ if first & WIDE != 0 => i32::from_le_bytes(*words.next()?),
            immediate if immediate == Immediate::None || shift == u32::BITS => 0,
            immediate if immediate.is_signed() => i32::from_le_bytes(word) >> shift,
            _ => (u32::from_le_bytes(word) >> shift) as i32,
        };
        code.push(Instr { op, a, b, c, k });
    }
    Some(code)
}

pub(crate) fn lists(bytes: &[u8]) -> Option<Vec<Operand>> {
    let (mut lists, mut reader) = (Vec::new(), Reader(bytes));
    while !reader.0.is_empty() {
        lists.push(Operand(reader.number()? as u32));
    }
    Some(lists)
}
