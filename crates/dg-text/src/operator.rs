//! The fourteen operators and what they compute.

use crate::value::{compare, find, int, is_numeric, trim};

/// Listed in the order in which the engine tries them, so the first binds most loosely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    LessOrEqual,
    GreaterOrEqual,
    Less,
    Greater,
    Contains,
    Subtract,
    Add,
    Divide,
    Multiply,
    Not,
}

impl Operator {
    pub const ALL: [Self; 14] = {
        use Operator::*;
        [
            Or,
            And,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            Less,
            Greater,
            Contains,
            Subtract,
            Add,
            Divide,
            Multiply,
            Not,
        ]
    };

    /// The loosest operator that `text` starts with.
    #[inline]
    pub fn at_start_of(text: &[u8]) -> Option<Self> {
        Some(match text {
            [b'|', b'|', ..] => Self::Or,
            [b'&', b'&', ..] => Self::And,
            [b'=', b'=', ..] => Self::Equal,
            [b'!', b'=', ..] => Self::NotEqual,
            [b'<', b'=', ..] => Self::LessOrEqual,
            [b'>', b'=', ..] => Self::GreaterOrEqual,
            [b'<', ..] => Self::Less,
            [b'>', ..] => Self::Greater,
            [b'/', b'=', ..] => Self::Contains,
            [b'-', ..] => Self::Subtract,
            [b'+', ..] => Self::Add,
            [b'/', ..] => Self::Divide,
            [b'*', ..] => Self::Multiply,
            [b'!', ..] => Self::Not,
            _ => return None,
        })
    }

    #[inline]
    pub fn symbol(self) -> &'static str {
        ["||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "/", "*", "!"][self as usize]
    }

    /// Whether both sides are read as numbers, whatever they hold.
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Subtract | Self::Add | Self::Divide | Self::Multiply)
    }

    /// Every operator gives a number. A unary one is a binary one with an empty left side.
    pub fn apply(self, left: &[u8], right: &[u8]) -> i32 {
        let (left, right) = (trim(left), trim(right));
        let holds = |side: &[u8]| !matches!(side, [] | [b'0', ..]);
        if is_numeric(left)
            && is_numeric(right)
            && let Some(holds) = self.compare_numbers(int(left), int(right))
        {
            return holds.into();
        }
        match self {
            Self::Or => i32::from(holds(left) || holds(right)),
            Self::And => i32::from(holds(left) && holds(right)),
            Self::Equal => i32::from(compare(left, right) == 0),
            Self::NotEqual => compare(left, right),
            // On text the engine computes `<=`.
            Self::LessOrEqual | Self::GreaterOrEqual => i32::from(compare(left, right) <= 0),
            Self::Less => i32::from(compare(left, right) < 0),
            Self::Greater => i32::from(compare(left, right) > 0),
            Self::Contains => i32::from(find(left, right).is_some()),
            Self::Subtract => int(left).wrapping_sub(int(right)),
            Self::Add => int(left).wrapping_add(int(right)),
            Self::Multiply => int(left).wrapping_mul(int(right)),
            Self::Divide => match int(right) {
                0 => 0,
                divisor => int(left).wrapping_div(divisor),
            },
            Self::Not if is_numeric(right) => i32::from(int(right) == 0),
            Self::Not => i32::from(right.is_empty()),
        }
    }

    /// As [`apply`](Self::apply), for comparing two numbers with no need to print them. None for
    /// an operator that is no such comparison.
    pub fn compare_numbers(self, left: i32, right: i32) -> Option<bool> {
        Some(match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::LessOrEqual => left <= right,
            Self::GreaterOrEqual => left >= right,
            Self::Less => left < right,
            Self::Greater => left > right,
            _ => return None,
        })
    }
}
