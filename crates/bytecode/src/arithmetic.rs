//! What the instructions on two words compute, for the VM and for folding constants alike.

use crate::Op;

/// The result of `op` on two words, or 0 if it is not such an instruction.
#[inline(always)]
pub fn apply(op: Op, left: i64, right: i64) -> i64 {
    let (x, y) = (to_float(left), to_float(right));
    let shift = u32::try_from(right).unwrap_or(u32::MAX);
    match op {
        Op::Add => left.wrapping_add(right),
        Op::Subtract => left.wrapping_sub(right),
        Op::Multiply => left.wrapping_mul(right),
        Op::Divide if right != 0 => left.wrapping_div(right),
        Op::Remainder if right != 0 => left.wrapping_rem(right),
        Op::Add32 => (left as i32).wrapping_add(right as i32).into(),
        Op::Subtract32 => (left as i32).wrapping_sub(right as i32).into(),
        Op::Multiply32 => (left as i32).wrapping_mul(right as i32).into(),
        Op::Min => left.min(right),
        Op::Max => left.max(right),
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        Op::ShiftLeft => left.unbounded_shl(shift),
        Op::ShiftRight => (left as u64).unbounded_shr(shift) as i64,
        Op::Equal => (left == right).into(),
        Op::Less => (left < right).into(),
        Op::LessOrEqual => (left <= right).into(),
        Op::FloatAdd => from_float(x + y),
        Op::FloatSubtract => from_float(x - y),
        Op::FloatMultiply => from_float(x * y),
        Op::FloatDivide => from_float(x / y),
        Op::FloatMin => from_float(if y < x { y } else { x }),
        Op::FloatMax => from_float(if y > x { y } else { x }),
        Op::FloatEqual => (x == y).into(),
        Op::FloatLess => (x < y).into(),
        Op::FloatLessOrEqual => (x <= y).into(),
        _ => 0,
    }
}

/// A float is the low 32 bits of its word. They are sign-extended, which stores shortest.
#[inline(always)]
pub fn to_float(word: i64) -> f32 {
    f32::from_bits(word as u32)
}

/// Processors differ in which NaN they make, so all become one.
#[inline(always)]
pub fn from_float(float: f32) -> i64 {
    if float.is_nan() { 0x7fc0_0000 } else { (float.to_bits() as i32).into() }
}
