//! What an action does, and to what.

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{Read, Row};

use trigc_ir::level::{Control, Meaning, Operand};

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

/// By its number in Vinifera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operation(pub u8);

impl Details for ActionTerm {
    fn implied_meaning(&self) -> Option<Meaning> {
        Some(match self.effect {
            Effect::Enable => Meaning::Switches(Control::Enable, 0),
            Effect::Disable => Meaning::Switches(Control::Disable, 0),
            Effect::Force => Meaning::Switches(Control::Force, 0),
            Effect::DestroyTrigger | Effect::DestroyTag => Meaning::Switches(Control::Destroy, 0),
            Effect::Change(Operation::ASSIGN, value) => Meaning::Writes(0, Some(value.into())),
            effect if effect.writes_variable() => Meaning::Writes(0, None),
            _ => return None,
        })
    }

    fn reaches_host(&self) -> bool {
        self.effect.reaches_host()
    }

    fn uses_owner(&self) -> bool {
        self.context == Context::Owner
    }

    fn routine(&self, name: &str, parameters: &[&Parameter]) -> Operand {
        use Operand::Argument;
        let on_first = |name| Operand::prelude(name, [Argument(0)]);
        let given = |name| Operand::prelude(name, []);
        match self.effect {
            // The hold of an Allow Win is placed when the map loads.
            Effect::Nothing | Effect::AllowWin => Operand::Missing,
            Effect::Host | Effect::Verdict => {
                let mut operands = match self.context {
                    Context::None => vec![],
                    Context::Owner => vec![Argument(parameters.len())],
                    Context::Attached => vec![given("own_tag")],
                    Context::AttachedOrCell => vec![given("own_tag"), given("the_cell")],
                    Context::Object => vec![given("the_object")],
                };
                operands.extend((0..parameters.len()).map(Argument));
                Operand::Import(name.into(), operands)
            }
            Effect::Enable => on_first("send_enable"),
            Effect::Disable => on_first("send_disable"),
            Effect::Force => on_first("send_force"),
            Effect::DestroyTrigger => on_first("send_destroy"),
            Effect::DestroyTag => on_first("destroy_tag"),
            Effect::Timer(TimerChange::Start) => {
                Operand::prelude("run_timer", [Operand::bool(true)])
            }
            Effect::Timer(TimerChange::Stop) => {
                Operand::prelude("run_timer", [Operand::bool(false)])
            }
            Effect::Timer(TimerChange::Add) => on_first("extend_timer"),
            Effect::Timer(TimerChange::Subtract) => on_first("shorten_timer"),
            Effect::Timer(TimerChange::Set) => {
                Operand::prelude("set_timer", [Argument(0), Operand::bool(true)])
            }
            Effect::Change(Operation::ASSIGN, value) => {
                Operand::prelude("set_variable", [Argument(0), Operand::int(value)])
            }
            Effect::Change(Operation(operation), by) => Operand::prelude(
                "change_variable",
                [Argument(0), Operand::int(operation), Operand::int(by)],
            ),
            Effect::ChangeAsWritten => Operand::prelude("change_variable", [0, 1, 2].map(Argument)),
            Effect::Random => Operand::prelude("draw_variable", [0, 1, 2].map(Argument)),
        }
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
                Operation(Operation::SIGNS.iter().position(|it| it == sign)? as u8),
                constant.parse().ok()?,
            ),
            _ => return None,
        })
    }
}

impl Operation {
    pub(crate) const ASSIGN: Self = Self(0);
    const SIGNS: [&str; 15] = [
        "=",
        "+=",
        "-=",
        "*=",
        "/=",
        "%=",
        "is negated, ignoring",
        "<<=",
        ">>=",
        "is inverted, ignoring",
        "^=",
        "|=",
        "&=",
        "rises to",
        "falls to",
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
        Some((Self(index as u8), Self::SIGNS.get(index)?))
    }
}
