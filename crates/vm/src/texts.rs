//! The instructions that make or search texts. Each pays fuel by the size of its work.

use trigc_bytecode::{Instr, Op};

use crate::machine::Linkage;
use crate::{Arguments, FaultKind, Handle, Lent, Registers, Text, Vm};

/// What joining one part costs, in instructions. It may be a number to format.
const PART_FUEL: usize = 4;
/// What passing one record of a chain costs.
const LINK_FUEL: usize = 2;

impl Vm {
    /// `Concat` or `TextSlice`.
    #[inline(never)]
    pub(crate) fn make_text(
        &mut self,
        linkage: &Linkage<'_>,
        instr: &Instr,
        registers: &mut Registers,
    ) -> Result<(), FaultKind> {
        let operands = linkage.module.list(instr).1;
        let mut arguments = Arguments::new(registers, &linkage.constants, operands);
        let text = if instr.op == Op::Concat {
            self.join(arguments)?
        } else {
            let (bytes, start, end) =
                (arguments.text().bytes(), arguments.word(), arguments.word());
            let end = end.clamp(0, bytes.len() as i64);
            bytes[start.clamp(0, end) as usize..end as usize].into()
        };
        let weight = text.weight();
        registers.texts[usize::from(instr.a)] = text;
        self.count_text(weight, registers)?;
        self.spend(weight + PART_FUEL * operands.len())
    }

    #[inline(always)]
    fn join(&mut self, parts: Arguments<'_>) -> Result<Text, FaultKind> {
        let joined = &mut self.scratch;
        joined.clear();
        // A lone text has grown by nothing, however long the game made it.
        let limit = if parts.len() == 1 { usize::MAX } else { self.limits.text_size };
        for part in parts {
            match part {
                Lent::Word(word) => Text::from(word).append_to(joined),
                Lent::Text(text) => text.append_to(joined),
            }
            if joined.len() > limit {
                return Err(FaultKind::TextTooLong);
            }
        }
        Ok(joined[..].into())
    }

    /// What the instruction `FindLinked` gives.
    #[inline(never)]
    pub fn find_linked(&mut self, first: i64, wanted: &Text, link: u32) -> Result<i64, FaultKind> {
        let (mut record, cost) = (Handle(first), LINK_FUEL + wanted.weight() / 8);
        while record.0 != 0 && self.state.heap.text(record, 0)? != wanted {
            record = Handle(self.state.heap.word(record, link)?);
            self.spend(cost)?;
        }
        self.fuel.charge(cost);
        Ok(record.0)
    }
}
