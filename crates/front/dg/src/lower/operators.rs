//! Applies an operator with the cheapest code that what is known of its operands allows.

use trigc_dg_text::{Operator, value as text};
use trigc_ir::{Type, Value, values};

use super::shared::Code;
use super::value::{Term, Traits};

impl Code<'_> {
    pub(super) fn operate(self, operator: Operator, left: &Term, right: &Term) -> Term {
        if let (Some(left), Some(right)) = (left.known(), right.known()) {
            return Term::number(operator.apply(left, right));
        }
        if operator.is_arithmetic() {
            return self.calculate(operator, left, right);
        }
        // On text, `!=` gives the difference between two bytes.
        if operator == Operator::NotEqual && !(is_numeric(left) && is_numeric(right)) {
            return Term::int(self.operate_on_text(operator, left, right));
        }
        Term::natural(self.cast(Type::Int, self.test(operator, left, right)))
    }

    fn calculate(self, operator: Operator, left: &Term, right: &Term) -> Term {
        let (a, b) = (self.int_of(left), self.int_of(right));
        Term::int(match operator {
            Operator::Add
                if (left.traits() & right.traits()).has(Traits::NATURAL | Traits::SMALL) =>
            {
                return Term::natural(self.add32(a, b));
            }
            Operator::Add => self.add32(a, b),
            Operator::Subtract => self.sub32(a, b),
            Operator::Multiply => self.mul32(a, b),
            _ if left.has(Traits::NATURAL) && right.has(Traits::NATURAL) => {
                return Term::natural(self.div(a, b));
            }
            _ if right.has(Traits::NATURAL) => self.div(a, b),
            // The least int divided by -1 needs 33 bits.
            _ => self.add32(self.div(a, b), 0),
        })
    }

    /// Whether an operator that is not arithmetic gives a true result: a bool, or an int 0 or 1.
    pub(super) fn test(self, operator: Operator, left: &Term, right: &Term) -> Value {
        use Operator::*;
        if let (Some(left), Some(right)) = (left.known(), right.known()) {
            return (operator.apply(left, right) != 0).into();
        }
        let holds = |side| self.ne(self.truth_of(&self.trim(side)), 0);
        match operator {
            Or => self.or(holds(left), holds(right)),
            And => self.and(holds(left), holds(right)),
            Equal => self.equal(left, right),
            NotEqual if is_numeric(left) && is_numeric(right) => {
                self.ne(self.int_of(left), self.int_of(right))
            }
            NotEqual => self.not(self.equal(left, right)),
            Not if right.has(Traits::NUMERAL) || right.held_as(Type::Entity).is_some() => {
                self.not(self.truth_of(right))
            }
            Less | LessOrEqual | Greater | GreaterOrEqual
                if is_numeric(left) && is_numeric(right) =>
            {
                self.order(operator, left, right)
            }
            Less | LessOrEqual | Greater | GreaterOrEqual
                if left.has(Traits::NUMERAL) && is_numeric(right) =>
            {
                self.order_or_empty(operator, left, right)
            }
            // White space around the left side cannot change whether a trimmed text is in it.
            Contains => {
                self.host("text_has", &[self.text_of(left), self.text_of(&self.trim(right))])
            }
            Less | LessOrEqual | Greater | GreaterOrEqual
                if is_numeric(right) && left.held_as(Type::Text).is_some() =>
            {
                let on_text = || self.ne(self.operate_on_text(operator, left, right), 0);
                self.if_number(left, |it| self.order(operator, it, right), on_text)
            }
            _ => self.operate_on_text(operator, left, right),
        }
    }

    /// Spares the support library a call for a text that turns out to be a number with no sign.
    pub(super) fn if_number(
        self,
        term: &Term,
        of_number: impl FnOnce(&Term) -> Value,
        otherwise: impl FnOnce() -> Value,
    ) -> Value {
        let number = self.text_to_natural(self.text_of(term));
        // The usual arm comes last, where it needs no jump to what follows.
        self.choose(self.lt(number, 0), otherwise, || of_number(&Term::natural(number)))
    }

    fn order(self, operator: Operator, left: &Term, right: &Term) -> Value {
        let (a, b) = (self.int_of(left), self.int_of(right));
        match operator {
            Operator::Less => self.lt(a, b),
            Operator::LessOrEqual => self.le(a, b),
            Operator::Greater => self.gt(a, b),
            _ => self.ge(a, b),
        }
    }

    /// As [`order`](Self::order), where `left` may also be empty, as a field of nobody is. That is
    /// compared as text, and so gives one answer whatever the number.
    fn order_or_empty(self, operator: Operator, left: &Term, right: &Term) -> Value {
        let holds = self.order(operator, left, right);
        let if_empty = operator.apply(b"", b"0");
        let agrees = match right.known() {
            Some(number) => operator.apply(b"0", number) == if_empty,
            None => operator == Operator::Greater && right.has(Traits::NATURAL),
        };
        let is_number = || self.text_is_number(self.text_of(left));
        match if_empty {
            _ if agrees => holds,
            0 => self.and(holds, is_number()),
            _ => self.or(holds, self.not(is_number())),
        }
    }

    fn equal(self, left: &Term, right: &Term) -> Value {
        let is_word =
            |side: &Term| side.known().is_some_and(|it| !text::is_numeric(text::trim(it)));
        let is_shortest = |side: &Term| side.has(Traits::NUMERAL);
        if let (Some(a), Some(b)) = (left.held_as(Type::Entity), right.held_as(Type::Entity)) {
            self.eq(a, b)
        } else if is_numeric(left) && is_numeric(right) {
            self.eq(self.int_of(left), self.int_of(right))
        } else if is_shortest(left)
            && right.known().and_then(text::canonical_int).is_some_and(|it| it != 0)
        {
            // Empty text reads as 0, which is just as unequal.
            self.eq(self.int_of(left), self.int_of(right))
        } else if is_shortest(left) && is_shortest(right) {
            self.eq(self.text_of(left), self.text_of(right))
        } else if (is_word(left) || is_word(right))
            && (left.traits() & right.traits()).has(Traits::TRIMMED)
        {
            self.text_equal_folded(self.text_of(left), self.text_of(right))
        } else {
            self.host("text_equal", &[self.text_of(left), self.text_of(right)])
        }
    }

    fn operate_on_text(self, operator: Operator, left: &Term, right: &Term) -> Value {
        self.host("text_operate", values![operator as i32, self.text_of(left), self.text_of(right)])
    }
}

/// Whether a comparison is certain to read this side as a number.
fn is_numeric(term: &Term) -> bool {
    term.known().map_or_else(|| term.has(Traits::INT), |bytes| text::is_numeric(text::trim(bytes)))
}
