//! What an action does, and to what.

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{Read, Row};

use trigc_ir::level::{Control, Meaning};

use super::{Details, Kind, Parameter, mistake};

#[derive(Clone, Debug)]
pub(crate) struct ActionTerm {
    pub effect: Effect,
    pub context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Nothing,
    /// The game does it, if the house that it names is in play.
    Host,
    /// The game compares the house with the player's, whether it is in play or not.
    Verdict,
    Enable,
    Disable,
    Force,
    DestroyTrigger,
    DestroyTag,
    AllowWin,
    Timer(TimerChange),
    /// Changes the variable in the first parameter by a constant.
    Change(Operation, i32),
    /// Changes it by the third parameter, with the operation that the second gives.
    ChangeAsWritten,
    /// Gives it a value from the second parameter to the third.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimerChange {
    Start,
    Stop,
    Add,
    Subtract,
    Set,
}

spelt! {
    /// The operand that an action has without naming it.
    Context {
        None = "" | "-",
        Owner = "owner",
        /// Every object that holds the running trigger's tag.
        Attached = "attached",
        /// Those objects, and the bridge at the offer's cell.
        AttachedOrCell = "attached_or_cell",
        /// The object of the offer.
        Object = "object",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Assign,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    ShiftLeft,
    ShiftRight,
    Invert,
    Xor,
    Or,
    And,
    Max,
    Min,
}

impl Details for ActionTerm {
    fn implied_meaning(&self) -> Option<Meaning> {
        Some(match self.effect {
            Effect::Enable => Meaning::Switches(Control::Enable, 0),
            Effect::Disable => Meaning::Switches(Control::Disable, 0),
            Effect::Force => Meaning::Switches(Control::Force, 0),
            Effect::DestroyTrigger | Effect::DestroyTag => Meaning::Switches(Control::Destroy, 0),
            Effect::Change(Operation::Assign, value) => Meaning::Writes(0, Some(value.into())),
            effect if effect.writes_variable() => Meaning::Writes(0, None),
            _ => return None,
        })
    }

    fn reaches_host(&self) -> bool {
        self.effect.reaches_host()
    }

    fn from_row(row: &Row, parameters: &[&'static Parameter]) -> Read<Self> {
        let kinds: Vec<_> = parameters.iter().map(|parameter| parameter.kind).collect();
        Ok(Self {
            effect: Effect::parse(row.get("effect"), &kinds)
                .ok_or_else(|| mistake(row, "effect", "an effect of these parameters"))?,
            context: row.word("context")?,
        })
    }
}

impl Effect {
    pub(crate) fn reaches_host(self) -> bool {
        matches!(self, Self::Host | Self::Verdict)
    }

    pub(crate) fn writes_variable(self) -> bool {
        matches!(self, Self::Change(..) | Self::ChangeAsWritten | Self::Random)
    }

    fn parse(text: &str, kinds: &[Kind]) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().collect();
        Some(match (&words[..], kinds) {
            (["nothing"], _) => Self::Nothing,
            ([] | ["host"], _) => Self::Host,
            (["verdict"], _) => Self::Verdict,
            (["enable"], [Kind::Trigger]) => Self::Enable,
            (["disable"], [Kind::Trigger]) => Self::Disable,
            (["force"], [Kind::Trigger]) => Self::Force,
            (["destroy_trigger"], [Kind::Trigger]) => Self::DestroyTrigger,
            (["destroy_tag"], [Kind::Tag]) => Self::DestroyTag,
            (["allow_win"], _) => Self::AllowWin,
            (["timer_start"], _) => Self::Timer(TimerChange::Start),
            (["timer_stop"], _) => Self::Timer(TimerChange::Stop),
            (["timer_add"], [Kind::Seconds]) => Self::Timer(TimerChange::Add),
            (["timer_subtract"], [Kind::Seconds]) => Self::Timer(TimerChange::Subtract),
            (["timer_set"], [Kind::Seconds]) => Self::Timer(TimerChange::Set),
            (_, [first, ..]) if !first.is_variable() => return None,
            (["random"], [_, _, _, ..]) => Self::Random,
            (["p1", "p2", "p3"], [_, sign, _, ..]) if sign.is_operation() => Self::ChangeAsWritten,
            (["p1", sign, constant], [_, ..]) => Self::Change(
                Operation::ALL.iter().find(|(_, written)| written == sign)?.0,
                constant.parse().ok()?,
            ),
            _ => return None,
        })
    }
}

impl Operation {
    /// In the order of Vinifera's numbers.
    const ALL: [(Self, &str); 15] = [
        (Self::Assign, "="),
        (Self::Add, "+="),
        (Self::Subtract, "-="),
        (Self::Multiply, "*="),
        (Self::Divide, "/="),
        (Self::Remainder, "%="),
        (Self::Negate, "is negated, ignoring"),
        (Self::ShiftLeft, "<<="),
        (Self::ShiftRight, ">>="),
        (Self::Invert, "is inverted, ignoring"),
        (Self::Xor, "^="),
        (Self::Or, "|="),
        (Self::And, "&="),
        (Self::Max, "rises to"),
        (Self::Min, "falls to"),
    ];

    pub(crate) fn numbered(kind: Kind, number: i32) -> Option<(Self, &'static str)> {
        let index = match (kind, usize::try_from(number).ok()?) {
            (Kind::PhobosBinaryOperation, 8) => 0,
            (Kind::Operation, index) => index,
            // Phobos has neither negation nor the last two.
            (_, index @ 6..12) => index + 1,
            (_, 12..) => return None,
            (_, index) => index,
        };
        Self::ALL.get(index).copied()
    }
}
