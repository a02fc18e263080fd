use alloc::vec::Vec;
use core::ops::Range;

use super::{FIXED, Frontier, MOST_ARGUMENTS_WITH_HOLES, NEXT, Pool, Reader, unzigzag};
use crate::{Immediate, Instr, MAX_ARGUMENTS, Op, Operand};

/// Gives the instructions and their lists, or `None` if the bytes make no sense. `pooled` is the
/// number of literals and constants.
pub(crate) fn read(bytes: &[u8], pooled: usize) -> Option<(Vec<Instr>, Vec<Operand>)> {
    let mut decoder = Decoder {
        bytes: Reader(bytes),
        holes: Vec::new(),
        templates: Vec::new(),
        lists: Vec::new(),
        list_count: 0,
        frontier: Frontier::default(),
        unused: pooled,
    };
    let mut forms = Vec::new();
    for _ in 0..decoder.bytes.number()? {
        forms.push(decoder.form()?);
    }
    let mut code = Vec::with_capacity(decoder.bytes.0.len());
    while !decoder.bytes.0.is_empty() {
        let form: &Form = forms.get(usize::try_from(decoder.bytes.number()?).ok()?)?;
        code.push(if form.holes.is_empty() { form.instr } else { decoder.filled(form)? });
    }
    code.shrink_to_fit();
    decoder.lists.shrink_to_fit();
    Some((code, decoder.lists))
}

struct Form {
    instr: Instr,
    /// Its parts of the decoder's tables. The template is empty unless it is of a list with holes.
    holes: Range<usize>,
    template: Range<usize>,
}

#[derive(Clone, Copy)]
struct Hole {
    /// Its place in the template.
    place: u8,
    pool: Pool,
    is_next: bool,
}

struct Decoder<'a> {
    bytes: Reader<'a>,
    holes: Vec<Hole>,
    templates: Vec<Operand>,
    lists: Vec<Operand>,
    list_count: i32,
    frontier: Frontier,
    /// How many more holes can be for the next literal or constant.
    unused: usize,
}

impl Decoder<'_> {
    fn form(&mut self) -> Option<Form> {
        let op = Op::numbered(self.bytes.byte()?)?;
        let mut instr = Instr::new(op, self.bytes.0.split_off(..op.slots().len())?, 0);
        let (first_hole, start) = (self.holes.len(), self.templates.len());
        if op.immediate().is_list() {
            let (target, count) = (self.bytes.number()? as u32, self.bytes.byte()?);
            self.templates.extend([Operand(target), Operand(count.into())]);
            if usize::from(count) > MAX_ARGUMENTS {
                return None;
            }
            for place in 2..2 + count {
                let operand = Operand(self.cell(place)? as u32);
                self.templates.push(operand);
            }
            if self.holes.len() == first_hole {
                instr.k = self.add_list(start..self.templates.len());
                self.templates.truncate(start);
            } else if usize::from(count) > MOST_ARGUMENTS_WITH_HOLES {
                return None;
            }
        } else if op.immediate() != Immediate::None {
            instr.k = unzigzag(self.cell(0)?);
        }
        let (holes, template) = (first_hole..self.holes.len(), start..self.templates.len());
        Some(Form { instr, holes, template })
    }

    /// Gives a fixed value, and notes any other as a hole.
    fn cell(&mut self, place: u8) -> Option<u64> {
        let cell = self.bytes.number()?;
        let (tag, value) = (cell & 3, cell >> 2);
        if tag != FIXED {
            self.holes.push(Hole {
                place,
                pool: Pool::of_kind(value as u32),
                is_next: tag == NEXT,
            });
        }
        Some(value)
    }

    /// Gives its number.
    fn add_list(&mut self, template: Range<usize>) -> i32 {
        self.lists.extend_from_slice(&self.templates[template]);
        self.list_count = self.list_count.wrapping_add(1);
        self.list_count.wrapping_sub(1)
    }

    fn filled(&mut self, form: &Form) -> Option<Instr> {
        if form.template.is_empty() {
            return Some(Instr { k: self.value(self.holes[form.holes.start])?, ..form.instr });
        }
        let (start, k) = (self.lists.len(), self.add_list(form.template.clone()));
        for hole in form.holes.clone() {
            let hole = self.holes[hole];
            let operand = Operand((self.value(hole)? as u32) << 2 | hole.pool as u32);
            self.lists[start + usize::from(hole.place)] = operand;
        }
        Some(Instr { k, ..form.instr })
    }

    #[inline]
    fn value(&mut self, Hole { pool, is_next, .. }: Hole) -> Option<i32> {
        let mut value = self.frontier.of(pool);
        match is_next {
            true => self.unused = self.unused.checked_sub(1)?,
            false => value = value.wrapping_add(unzigzag(self.bytes.number()?)),
        }
        self.frontier.pass(pool, value);
        Some(value)
    }
}
