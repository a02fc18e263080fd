//! Which instruction computes an operation on two words.

use trigc_bytecode::{Op, arithmetic};
use trigc_ir::{self as ir, Arithmetic, Comparison, Type};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binary {
    pub op: Op,
    /// The instruction takes the operands the other way round.
    pub swapped: bool,
    /// The instruction gives the opposite answer.
    pub negated: bool,
}

impl Binary {
    /// `None` unless `op` is arithmetic or a comparison on words of type `ty`.
    pub(crate) fn of(op: ir::Op, ty: Type) -> Option<Self> {
        let by_type = |int, float| if ty == Type::Float { float } else { int };
        let plain = |op| Self { op, swapped: false, negated: false };
        let equal = plain(by_type(Op::Equal, Op::FloatEqual));
        let less = plain(by_type(Op::Less, Op::FloatLess));
        let at_most = plain(by_type(Op::LessOrEqual, Op::FloatLessOrEqual));
        Some(match op {
            _ if ty == Type::Text => return None,
            ir::Op::Compare(Comparison::Equal) => equal,
            ir::Op::Compare(Comparison::NotEqual) => Self { negated: true, ..equal },
            ir::Op::Compare(Comparison::Less) => less,
            ir::Op::Compare(Comparison::LessOrEqual) => at_most,
            ir::Op::Compare(Comparison::Greater) => Self { swapped: true, ..less },
            ir::Op::Compare(Comparison::GreaterOrEqual) => Self { swapped: true, ..at_most },
            ir::Op::Arithmetic(arithmetic) => plain(match arithmetic {
                Arithmetic::Add => by_type(Op::Add, Op::FloatAdd),
                Arithmetic::Subtract => by_type(Op::Subtract, Op::FloatSubtract),
                Arithmetic::Multiply => by_type(Op::Multiply, Op::FloatMultiply),
                Arithmetic::Divide => by_type(Op::Divide, Op::FloatDivide),
                Arithmetic::Min => by_type(Op::Min, Op::FloatMin),
                Arithmetic::Max => by_type(Op::Max, Op::FloatMax),
                Arithmetic::Remainder => Op::Remainder,
                Arithmetic::Add32 => Op::Add32,
                Arithmetic::Subtract32 => Op::Subtract32,
                Arithmetic::Multiply32 => Op::Multiply32,
                Arithmetic::And => Op::And,
                Arithmetic::Or => Op::Or,
                Arithmetic::Xor => Op::Xor,
                Arithmetic::ShiftLeft => Op::ShiftLeft,
                Arithmetic::ShiftRight => Op::ShiftRight,
            }),
            _ => return None,
        })
    }

    pub(crate) fn order<T>(self, left: T, right: T) -> (T, T) {
        if self.swapped { (right, left) } else { (left, right) }
    }

    pub(crate) fn apply(self, left: i64, right: i64) -> i64 {
        let (left, right) = self.order(left, right);
        arithmetic::apply(self.op, left, right) ^ i64::from(self.negated)
    }

    /// Whether the result is the left operand whenever the right one is `right`.
    pub(crate) fn keeps_left(self, right: i64) -> bool {
        match self.op {
            Op::Add | Op::Subtract | Op::Or | Op::Xor | Op::ShiftLeft | Op::ShiftRight => {
                right == 0
            }
            Op::Multiply | Op::Divide => right == 1,
            _ => false,
        }
    }

    /// The form that holds a constant right operand in the instruction itself.
    pub(crate) fn with_immediate(self, right: i64) -> Option<(Op, i32)> {
        let right = i32::try_from(right).ok()?;
        Some(match self.op {
            Op::Add => (Op::AddInt, right),
            Op::Subtract => (Op::AddInt, right.checked_neg()?),
            Op::Add32 => (Op::Add32Int, right),
            Op::Subtract32 => (Op::Add32Int, right.wrapping_neg()),
            Op::Multiply32 => (Op::Multiply32Int, right),
            Op::Divide => (Op::DivideInt, right),
            Op::And => (Op::AndInt, right),
            _ => return None,
        })
    }
}

/// The comparison of integers that holds exactly when this one does not.
pub(crate) fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}

/// The jump that compares two registers, and whether it takes them the other way round.
pub(crate) fn jump(comparison: Comparison) -> (Op, bool) {
    match comparison {
        Comparison::Equal => (Op::JumpEqual, false),
        Comparison::NotEqual => (Op::JumpNotEqual, false),
        Comparison::Less => (Op::JumpLess, false),
        Comparison::LessOrEqual => (Op::JumpLessOrEqual, false),
        Comparison::Greater => (Op::JumpLess, true),
        Comparison::GreaterOrEqual => (Op::JumpLessOrEqual, true),
    }
}

/// The jump that compares a register with `right`, if that is small enough to be its operands `b`
/// and `c`.
pub(crate) fn jump_on_small(comparison: Comparison, right: i64) -> Option<(Op, [u8; 2])> {
    let (op, wide, right) = match comparison {
        Comparison::Equal => (Op::JumpEqualInt, None, right),
        Comparison::NotEqual => (Op::JumpNotEqualInt, None, right),
        Comparison::Less => (Op::JumpLessInt, Some(Op::JumpLessWide), right),
        Comparison::GreaterOrEqual => (Op::JumpAtLeastInt, Some(Op::JumpAtLeastWide), right),
        Comparison::LessOrEqual => return jump_on_small(Comparison::Less, right.checked_add(1)?),
        Comparison::Greater => {
            return jump_on_small(Comparison::GreaterOrEqual, right.checked_add(1)?);
        }
    };
    match i8::try_from(right) {
        Ok(small) => Some((op, [small as u8, 0])),
        Err(_) => Some((wide?, i16::try_from(right).ok()?.to_be_bytes())),
    }
}
