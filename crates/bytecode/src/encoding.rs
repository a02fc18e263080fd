//! Instructions as little-endian 32-bit words.
//!
//! The first byte is the operation and the next are its byte operands. The immediate takes the
//! bytes that are left. If it does not fit them, the operation has its top bit set and the
//! immediate is the whole next word.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Immediate, Instr, Op, Operand};

const WIDE: u8 = 0x80;

pub(crate) fn encode(code: &[Instr]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(code.len() * 4);
    for instr in code {
        let slots = instr.op.slots().len();
        let mut word = [instr.op as u8, instr.a, instr.b, instr.c];
        word[1 + slots..].copy_from_slice(&instr.k.to_le_bytes()[..3 - slots]);
        if Narrow::of(instr.op).read(word) == instr.k {
            bytes.extend(word);
        } else {
            word[0] |= WIDE;
            word[1 + slots..].fill(0);
            bytes.extend(word);
            bytes.extend(instr.k.to_le_bytes());
        }
    }
    bytes
}

/// `None` if an operation is unknown or a word is cut short.
pub(crate) fn decode(bytes: &[u8]) -> Option<Vec<Instr>> {
    let (words, []) = bytes.as_chunks::<4>() else { return None };
    let mut code = Vec::with_capacity(words.len());
    let mut shapes = [None; WIDE as usize];
    Op::ALL.iter().for_each(|&op| shapes[op as usize] = Some((op, Narrow::of(op))));
    let mut words = words.iter();
    while let Some(&word @ [first, a, b, c]) = words.next() {
        let (op, narrow) = shapes[usize::from(first & !WIDE)]?;
        let is_wide = first & WIDE != 0;
        let k = if is_wide { i32::from_le_bytes(*words.next()?) } else { narrow.read(word) };
        code.push(Instr { op, a, b, c, k });
    }
    Some(code)
}

/// How to take an operation's immediate from its word, with no branch for a loader to mispredict.
#[derive(Clone, Copy)]
struct Narrow {
    shift: u32,
    mask: i32,
}

impl Narrow {
    fn of(op: Op) -> Self {
        let shift = 8 + 8 * op.slots().len() as u32;
        match op.immediate() {
            immediate if immediate == Immediate::None || shift == u32::BITS => {
                Self { shift: 0, mask: 0 }
            }
            immediate if immediate.is_signed() => Self { shift, mask: -1 },
            _ => Self { shift, mask: (u32::MAX >> shift) as i32 },
        }
    }

    fn read(self, word: [u8; 4]) -> i32 {
        i32::from_le_bytes(word) >> self.shift & self.mask
    }
}

/// Argument lists are a third of a program, so each entry takes only as many bytes as it needs:
/// seven bits to a byte, lowest first, with the top bit set on all but the last.
pub(crate) fn encode_lists(lists: &[Operand]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(lists.len() * 2);
    for &Operand(mut rest) in lists {
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    bytes
}

pub(crate) fn decode_lists(bytes: &[u8]) -> Option<Vec<Operand>> {
    let mut lists = vec![Operand(0); bytes.len()];
    let (mut count, mut entry, mut shift) = (0, 0, 0);
    // Whether a byte ends its entry is as good as random, so nothing branches on it.
    for &byte in bytes {
        entry |= u32::from(byte & 0x7f).checked_shl(shift)?;
        lists[count] = Operand(entry);
        let goes_on = u32::from(byte >> 7);
        count += 1 - goes_on as usize;
        (entry, shift) = (entry * goes_on, (shift + 7) * goes_on);
    }
    lists.truncate(count);
    (shift == 0).then_some(lists)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_immediate_survives() {
        for &op in Op::ALL.iter().filter(|op| op.immediate() != Immediate::None) {
            for k in [0, 1, 127, 128, 255, 256, 65_535, 65_536, -1, -129, i32::MAX, i32::MIN] {
                let instr = Instr::new(op, &[7, 9, 11][..op.slots().len()], k);
                let [read] = decode(&encode(&[instr])).unwrap()[..] else { panic!("{instr:?}") };
                assert!(
                    read.op == op && read.k == k && read.slots().eq(instr.slots()),
                    "{instr:?}"
                );
            }
        }
    }
}
