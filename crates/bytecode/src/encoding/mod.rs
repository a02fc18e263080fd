//! How code is stored: a table of *forms*, and then each instruction as the number of its form.
//!
//! Scripts do the same few things over and over, with other texts and numbers. A form is an
//! instruction, argument list and all, with *holes* for those. Literals and constants are numbered
//! in order of first use, so most holes are for "the next one", and take no bytes.

mod read;
pub(crate) mod v1;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

use crate::Immediate;

/// A longer list has no holes, which bounds what a byte of a file can grow to.
const MOST_ARGUMENTS_WITH_HOLES: usize = 16;

/// A form's immediate, or one of its arguments, is a number with one of these in its low two bits.
/// Above them is the value if it is fixed, and otherwise the [`Pool`].
const FIXED: u64 = 0;
const GIVEN: u64 = 1;
const NEXT: u64 = 2;

/// What a hole's value is an index into. The numbers are those of an operand's kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pool {
    None = 0,
    Constants = 2,
    Literals = 3,
}

impl Pool {
    fn of_kind(kind: u32) -> Self {
        [Self::None, Self::None, Self::Constants, Self::Literals][kind as usize % 4]
    }

    fn of(immediate: Immediate) -> Self {
        match immediate {
            Immediate::Constant => Self::Constants,
            Immediate::Literal => Self::Literals,
            _ => Self::None,
        }
    }
}

/// For each pool, one more than the greatest index that a hole has had. A given value counts from it.
#[derive(Default)]
struct Frontier([i32; 4]);

impl Frontier {
    fn of(&self, pool: Pool) -> i32 {
        self.0[pool as usize]
    }

    fn pass(&mut self, pool: Pool, index: i32) {
        if pool != Pool::None {
            self.0[pool as usize] = self.of(pool).max(index.wrapping_add(1));
        }
    }
}

fn zigzag(number: i32) -> u64 {
    u64::from((number << 1 ^ number >> 31) as u32)
}

fn unzigzag(number: u64) -> i32 {
    (number >> 1) as i32 ^ -(number as i32 & 1)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline]
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// An unsigned LEB128 of at most five bytes.
    #[inline]
    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Argument, Image, Instr, Op, Operand};

    const VALUES: [i32; 10] = [0, 1, 2, 127, 128, 65_536, -1, -129, i32::MAX, i32::MIN];

    #[test]
    fn every_immediate_survives() {
        let has_number = |op: &&Op| op.immediate() != Immediate::None && !op.immediate().is_list();
        let instr = |op: Op, k| Instr::new(op, &[7, 9, 11][..op.slots().len()], k);
        let all = Op::ALL.iter().filter(has_number).flat_map(|&op| VALUES.map(|k| instr(op, k)));
        let image = Image { code: all.collect(), ..Image::default() };
        assert_eq!(read(&write(&image), usize::MAX).unwrap().0, image.code);
    }

    #[test]
    fn every_list_survives() {
        let mut image = Image::default();
        for count in 0..=64 {
            let argument = |index: u32| match index % 4 {
                0 => Argument::Word(index as u8),
                1 => Argument::Literal(count),
                2 => Argument::Constant(index * count % 7),
                _ => Argument::Literal(index),
            };
            image.tables.lists.extend([Operand(count * 300), Operand(count)]);
            image.tables.lists.extend((0..count).map(|index| Operand::from(argument(index))));
            image.code.push(Instr::new(Op::Import, &[3], count as i32));
        }
        let (code, lists) = read(&write(&image), usize::MAX).unwrap();
        let (before, after) = (write::lists(&image.tables.lists), write::lists(&lists));
        assert!(code.iter().map(|instr| after[instr.k as usize]).eq(before));
    }
}
