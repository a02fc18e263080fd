//! A function's registers, and the arguments that an instruction takes from them.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::slice;

use trigc_bytecode::{Argument, Bank, Module, Operand, REGISTERS};

use crate::Text;

/// Every running function has a whole set, so a byte operand needs no bounds check.
///
/// An export takes its arguments from the first of each bank, and leaves its result there.
#[derive(Debug)]
// The words come first, so that their address is that of the whole.
#[repr(C)]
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
    #[inline(always)]
    pub(crate) fn receive(&mut self, arguments: Arguments<'_>) {
        let (mut words, mut has_texts) = (0u8, false);
        for argument in arguments.clone() {
            match argument {
                Lent::Word(word) => {
                    self.words[usize::from(words)] = word;
                    words = words.wrapping_add(1);
                }
                Lent::Text(_) => has_texts = true,
            }
        }
        if has_texts {
            self.receive_texts(arguments);
        }
    }

    /// Apart, so that a call with only words saves few of the processor's registers.
    #[inline(never)]
    fn receive_texts(&mut self, arguments: Arguments<'_>) {
        let Arguments { registers, constants, operands } = arguments;
        for (operand, own) in operands.filter(|it| it.bank() == Bank::Text).zip(&mut self.texts) {
            *own = Arguments::new(registers, constants, slice::from_ref(operand)).text().clone();
        }
    }
}

/// The texts that a module's code holds, ready to copy.
#[derive(Debug)]
pub struct Literals(Box<[Text]>);

impl Literals {
    pub fn of(module: &Module) -> Self {
        let ranges = || module.texts().ranges().take(module.last_literal() + 1);
        let end = ranges().last().map_or(0, |range| range.end as usize);
        let pool: Rc<[u8]> = module.texts().bytes()[..end].into();
        let texts = ranges().skip(1).map(|range| Text::literal(&pool, range));
        Self([Text::UNSET].into_iter().chain(texts).collect())
    }
}

/// The values that operands can name beside registers. They are no part of the VM, so an import can
/// read its arguments while it runs scripts.
#[derive(Clone, Copy)]
pub(crate) struct Constants<'a> {
    pub words: &'a [i64],
    pub texts: &'a [Text],
}

impl<'a> Constants<'a> {
    #[inline(always)]
    pub(crate) fn new(module: &'a Module, literals: &'a Literals) -> Self {
        Self { words: &module.tables().constants, texts: &literals.0 }
    }
}

/// An argument, as its caller holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lent<'a> {
    /// Any type but text. A bool is 0 or 1, and a float is its bits in the low half.
    Word(i64),
    /// Bytes, or unset.
    Text(&'a Text),
}

/// An instruction's arguments, read in place and in order. The verifier has checked their banks.
#[derive(Clone)]
pub struct Arguments<'a> {
    registers: &'a Registers,
    constants: &'a Constants<'a>,
    operands: slice::Iter<'a, Operand>,
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    pub(crate) fn new(
        registers: &'a Registers,
        constants: &'a Constants<'a>,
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

    #[inline(always)]
    fn next_operand(&mut self) -> Operand {
        self.operands.next().copied().unwrap_or(Argument::Word(0).into())
    }
}

impl<'a> Iterator for Arguments<'a> {
    type Item = Lent<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Lent<'a>> {
        let operand = *self.operands.next()?;
        Some(match (operand.bank(), operand.register().map(usize::from)) {
            (Bank::Word, Some(register)) => Lent::Word(self.registers.words[register]),
            (Bank::Word, None) => Lent::Word(self.constants.words[operand.index()]),
            (Bank::Text, Some(register)) => Lent::Text(&self.registers.texts[register]),
            (Bank::Text, None) => Lent::Text(&self.constants.texts[operand.index()]),
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.operands.size_hint()
    }
}

impl ExactSizeIterator for Arguments<'_> {}
