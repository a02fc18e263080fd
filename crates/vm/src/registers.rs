//! A function's registers, and the arguments that an instruction takes from them.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::slice;

use trigc_bytecode::{Argument, Bank, Module, Operand, REGISTERS};

use crate::Text;

/// Every running function has a whole set, so a byte operand needs no bounds check.
///
/// An export takes its arguments from the first of each bank, and leaves its result there.
#[derive(Debug)]
pub struct Registers {
    pub words: [i64; REGISTERS],
    pub texts: [Text; REGISTERS],
}

impl Registers {
    #[cold]
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self { words: [0; REGISTERS], texts: [Text::UNSET; REGISTERS] })
    }

    pub(crate) fn clear_texts(&mut self) {
        self.texts.fill(Text::UNSET);
    }

    pub(crate) fn text_weight(&self) -> usize {
        self.texts.iter().map(Text::weight).sum()
    }

    /// Copies a call's arguments into the first registers.
    #[inline(never)]
    pub(crate) fn receive(&mut self, caller: &Self, constants: &Constants, operands: &[Operand]) {
        let mut words = 0;
        for operand in operands.iter().filter(|it| it.bank() == Bank::Word) {
            let mut argument = Arguments::new(caller, constants, slice::from_ref(operand));
            self.words[words % REGISTERS] = argument.word();
            words += 1;
        }
        if words < operands.len() {
            self.receive_texts(caller, constants, operands);
        }
    }

    /// Apart, so that a call with only words saves none of the processor's registers.
    #[inline(never)]
    fn receive_texts(&mut self, caller: &Self, constants: &Constants, operands: &[Operand]) {
        let texts = operands.iter().filter(|it| it.bank() == Bank::Text);
        for (operand, register) in texts.zip(&mut self.texts) {
            *register = Arguments::new(caller, constants, slice::from_ref(operand)).text().clone();
        }
    }
}

/// The values that a program holds, ready to copy.
#[derive(Debug)]
pub(crate) struct Constants {
    pub words: Vec<i64>,
    pub texts: Vec<Text>,
}

impl Constants {
    pub(crate) fn of(module: &Module) -> Self {
        let pool: Rc<[u8]> = module.texts().bytes().into();
        let texts = module.texts().ranges().skip(1).map(|range| Text::literal(&pool, range));
        Self {
            words: module.tables().constants.clone(),
            texts: [Text::UNSET].into_iter().chain(texts).collect(),
        }
    }
}

/// An instruction's arguments, read in place and in order. The verifier has checked their banks.
pub struct Arguments<'a> {
    registers: &'a Registers,
    constants: &'a Constants,
    operands: slice::Iter<'a, Operand>,
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    pub(crate) fn new(
        registers: &'a Registers,
        constants: &'a Constants,
        operands: &'a [Operand],
    ) -> Self {
        Self { registers, constants, operands: operands.iter() }
    }

    #[inline(always)]
    pub fn word(&mut self) -> i64 {
        let operand = self.next_operand();
        match operand.register() {
            Some(register) => self.registers.words[usize::from(register)],
            None => self.constants.words[operand.index()],
        }
    }

    #[inline(always)]
    pub fn text(&mut self) -> &'a Text {
        let operand = self.next_operand();
        match operand.register() {
            Some(register) => &self.registers.texts[usize::from(register)],
            None => &self.constants.texts[operand.index()],
        }
    }

    /// How many are left.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.operands.len()
    }

    #[inline(always)]
    fn next_operand(&mut self) -> Operand {
        self.operands.next().copied().unwrap_or(Argument::Word(0).into())
    }

    /// The next one, of either bank, as a text.
    #[inline(always)]
    pub(crate) fn with_next<T>(&mut self, read: impl FnOnce(&Text) -> T) -> Option<T> {
        Some(match self.operands.as_slice().first()?.bank() {
            Bank::Word => read(&self.word().into()),
            Bank::Text => read(self.text()),
        })
    }
}
