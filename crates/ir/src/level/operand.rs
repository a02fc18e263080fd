//! How a use of a term is carried out, in terms of its dialect's prelude and its game.

use super::Value;

/// An expression that a term or an argument comes to in play.
///
/// An operand may turn out not to be there, as a house that does not play. Whatever it is an operand
/// of is then passed over.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A [list](Value::List) fills as many parameters as it has values.
    Constant(Value),
    /// The use's argument at this position.
    Argument(usize),
    /// A function of the prelude, or an iterator, which is there if it yields.
    Prelude(&'static str, Vec<Operand>),
    /// An action or a query of the game.
    Import(String, Vec<Operand>),
    /// It is never there.
    Missing,
}

impl Operand {
    pub fn int(number: impl Into<i64>) -> Self {
        Self::Constant(Value::Int(number.into()))
    }

    pub fn bool(flag: bool) -> Self {
        Self::Constant(Value::Bool(flag))
    }

    pub fn name(name: impl AsRef<[u8]>) -> Self {
        Self::Constant(Value::Name(name.as_ref().into()))
    }

    pub fn list(values: impl IntoIterator<Item = Value>) -> Self {
        Self::Constant(Value::List(values.into_iter().collect()))
    }

    pub fn prelude<const N: usize>(name: &'static str, operands: [Self; N]) -> Self {
        Self::Prelude(name, operands.into())
    }
}
