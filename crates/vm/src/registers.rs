//! The two register stacks. A function sees 256 of each from its base, so a byte operand needs no
//! bounds check, and its callee's registers start where its own end.

use alloc::vec;
use alloc::vec::Vec;

use trigc_bytecode::{Argument, Layout, Operand, REGISTERS};

use crate::Text;

/// Room for a function's own registers and for the whole window of its callee.
const HEADROOM: usize = 2 * REGISTERS;

#[derive(Debug)]
pub(crate) struct Registers {
    words: Vec<i64>,
    texts: Vec<Text>,
}

/// The registers from some base on. Arguments and results cross between the VM and the host in the
/// first registers of each bank.
pub struct Window<'a> {
    pub words: &'a mut [i64; REGISTERS],
    pub texts: &'a mut [Text; REGISTERS],
}

impl Registers {
    pub(crate) fn new() -> Self {
        Self { words: vec![0; 2 * HEADROOM], texts: vec![Text::UNSET; 2 * HEADROOM] }
    }

    /// Makes room for a function whose registers start at `base`.
    #[inline]
    pub(crate) fn reserve(&mut self, base: Layout) {
        let length = base.words.max(base.texts) as usize + HEADROOM;
        if length > self.words.len() {
            self.words.resize(length, 0);
            self.texts.resize(length, Text::UNSET);
        }
    }

    #[inline]
    pub(crate) fn window(&mut self, base: Layout) -> Window<'_> {
        let words = self.words[base.words as usize..].first_chunk_mut();
        let texts = self.texts[base.texts as usize..].first_chunk_mut();
        let (words, texts) = words.zip(texts).expect("every base was reserved");
        Window { words, texts }
    }

    /// Copies arguments from the frame at `from` into the first registers at `to`.
    #[inline(always)]
    pub(crate) fn pass(
        &mut self,
        operands: &[Operand],
        (from, mut to): (Layout, Layout),
        constants: &[i64],
        literals: &[Text],
    ) {
        for operand in operands {
            match operand.unpack() {
                Argument::Word(register) => {
                    let word = self.words[from.words as usize + usize::from(register)];
                    self.words[to.words as usize] = word;
                    to.words += 1;
                }
                Argument::Constant(index) => {
                    self.words[to.words as usize] = constants[index as usize];
                    to.words += 1;
                }
                Argument::Text(register) => {
                    let text = self.texts[from.texts as usize + usize::from(register)].clone();
                    self.texts[to.texts as usize] = text;
                    to.texts += 1;
                }
                Argument::Literal(index) => {
                    self.texts[to.texts as usize] = literals[index as usize].clone();
                    to.texts += 1;
                }
            }
        }
    }
}
