use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use hashbrown::HashTable;

use super::{FIXED, Frontier, GIVEN, MOST_ARGUMENTS_WITH_HOLES, NEXT, Pool, zigzag};
use crate::module::list_at;
use crate::{Image, Immediate, Instr, Operand};

/// A literal or constant that is used this often is worth forms of its own.
const COMMON: u32 = 24;
/// How many instructions are remembered with their forms.
const RECENT: usize = 1024;

pub(crate) fn write(image: &Image) -> Vec<u8> {
    let lists = lists(&image.tables.lists);
    let list_of = |instr: &Instr| instr.op.immediate().is_list().then(|| lists[instr.k as usize]);
    let mut encoder = Encoder {
        uses: alloc::vec![0; 4 * image.tables.constants.len().max(image.texts.ranges().len())],
        recent: alloc::vec![None; RECENT],
        ..Encoder::default()
    };
    for operand in image.code.iter().filter_map(list_of).flat_map(|list| list.1) {
        encoder.uses.get_mut(operand.0 as usize).into_iter().for_each(|uses| *uses += 1);
    }
    let encode = |instr| (encoder.instr(instr, list_of(instr)), encoder.values.len());
    let encoded: Vec<_> = image.code.iter().map(encode).collect();

    // The commonest forms get the shortest numbers.
    let Encoder { forms, values, .. } = encoder;
    let mut order: Vec<_> = (0..forms.all.len()).collect();
    order.sort_by_key(|&form| Reverse(forms.all[form].uses));
    let (mut numbers, mut bytes) = (alloc::vec![0; order.len()], Vec::new());
    push(&mut bytes, order.len() as u64);
    for (number, form) in (0..).zip(order) {
        numbers[form] = number;
        bytes.extend(&forms.bytes[forms.all[form].range.clone()]);
    }
    let mut start = 0;
    for (form, end) in encoded {
        push(&mut bytes, numbers[form]);
        if start < end {
            bytes.extend(&values[core::mem::replace(&mut start, end)..end]);
        }
    }
    bytes
}

/// The target and the arguments of each list, by its number.
pub(super) fn lists(all: &[Operand]) -> Vec<(u32, &[Operand])> {
    let mut offset = 0;
    core::iter::from_fn(|| list_at(all, offset).inspect(|list| offset += 2 + list.1.len()))
        .collect()
}

#[inline]
fn push(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[derive(Default)]
struct Encoder {
    /// How often each operand is passed.
    uses: Vec<u32>,
    frontier: Frontier,
    forms: Forms,
    /// What fills the holes of all instructions.
    values: Vec<u8>,
    /// By hash. An instruction with no holes always has the same form, which need not be spelt again.
    recent: Vec<Option<(Instr, usize)>>,
    /// Whether the instruction in hand has a hole.
    has_hole: bool,
}

impl Encoder {
    /// Gives its form.
    fn instr(&mut self, instr: &Instr, list: Option<(u32, &[Operand])>) -> usize {
        let head = [instr.op as u8, instr.a, instr.b, instr.c];
        let place = mix(u32::from_le_bytes(head).into(), instr.k as u32) as usize % RECENT;
        let form = match self.recent[place] {
            Some((known, form)) if known == *instr => form,
            _ => {
                let start = self.forms.bytes.len();
                self.forms.bytes.extend(head);
                self.forms.bytes.truncate(start + 1 + instr.op.slots().len());
                self.immediate(instr, list);
                let form = self.forms.intern(start);
                if !core::mem::take(&mut self.has_hole) {
                    self.recent[place] = Some((*instr, form));
                }
                form
            }
        };
        self.forms.all[form].uses += 1;
        form
    }

    fn immediate(&mut self, instr: &Instr, list: Option<(u32, &[Operand])>) {
        let immediate = instr.op.immediate();
        match (list, immediate, instr.k) {
            (Some((target, operands)), ..) => self.list(target, operands),
            (_, Immediate::None, _) => {}
            (_, Immediate::Literal | Immediate::Constant, 1..)
            | (_, Immediate::Jump, ..1 | 3..)
            | (_, Immediate::Int, ..-1 | 32..) => self.hole(Pool::of(immediate), instr.k),
            _ => self.fixed(zigzag(instr.k)),
        }
    }

    fn list(&mut self, target: u32, operands: &[Operand]) {
        push(&mut self.forms.bytes, target.into());
        self.forms.bytes.push(operands.len() as u8);
        for &operand in operands {
            let (pool, index) = (Pool::of_kind(operand.0), operand.index() as i32);
            let is_common = self.uses.get(operand.0 as usize).is_some_and(|&uses| uses >= COMMON)
                && index < self.frontier.of(pool);
            if pool == Pool::None || is_common || operands.len() > MOST_ARGUMENTS_WITH_HOLES {
                self.fixed(operand.0.into());
            } else {
                self.hole(pool, index);
            }
        }
    }

    fn fixed(&mut self, value: u64) {
        push(&mut self.forms.bytes, value << 2 | FIXED);
    }

    fn hole(&mut self, pool: Pool, value: i32) {
        let distance = value.wrapping_sub(self.frontier.of(pool));
        let is_next = distance == 0 && pool != Pool::None;
        push(&mut self.forms.bytes, (pool as u64) << 2 | if is_next { NEXT } else { GIVEN });
        if !is_next {
            push(&mut self.values, zigzag(distance));
        }
        self.frontier.pass(pool, value);
        self.has_hole = true;
    }
}

#[derive(Default)]
struct Forms {
    bytes: Vec<u8>,
    all: Vec<Form>,
    by_bytes: HashTable<usize>,
}

struct Form {
    range: Range<usize>,
    uses: u32,
}

impl Forms {
    /// Takes the bytes from `start` on as a form, and keeps them only if it is new.
    fn intern(&mut self, start: usize) -> usize {
        let Self { bytes, all, by_bytes } = self;
        let (new, old) = (&bytes[start..], |&form: &usize| &bytes[all[form].range.clone()]);
        let entry = by_bytes.entry(hash(new), |form| old(form) == new, |form| hash(old(form)));
        let form = *entry.or_insert(all.len()).get();
        match form < all.len() {
            true => bytes.truncate(start),
            false => all.push(Form { range: start..bytes.len(), uses: 0 }),
        }
        form
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let last = rest.iter().fold(1, |word, &byte| word << 8 | u32::from(byte));
    words.iter().fold(mix(0, last), |hash, &word| mix(hash, u32::from_le_bytes(word)))
}

fn mix(hash: u64, word: u32) -> u64 {
    let product = (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
