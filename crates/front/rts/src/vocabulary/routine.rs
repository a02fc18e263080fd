//! How each command is carried out: by a function of the prelude, or by the game.

use trigc_diagnostics::table::Spelt;
use trigc_ir::level::Operand::{self, Argument};

use super::{Command, Context, Op, Type};

/// `None` for a command that only shapes its script, or that says where a turn goes on.
pub(super) fn of(command: &Command) -> Option<Operand> {
    let height = |is_floor| {
        Operand::prelude("height", [Operand::bool(is_floor), Argument(2), Argument(0), Argument(1)])
    };
    let switch = |name, enables| Operand::prelude(name, [Argument(0), Operand::bool(enables)]);
    Some(match command.op {
        Op::Use => Operand::prelude("use_key", []),
        Op::OnFloor => height(true),
        Op::OnCeiling => height(false),
        Op::OnDeath => Operand::prelude("deaths", [Argument(0), Argument(1)]),
        Op::OnCondition => Operand::prelude("amount", [Argument(0)]),
        Op::Sleep => Operand::prelude("fall_asleep", []),
        Op::Retrigger => Operand::prelude("unlatch", []),
        Op::EnableScript | Op::DisableScript => switch("set_name", command.op == Op::EnableScript),
        Op::EnableTagged | Op::DisableTagged => switch("set_tag", command.op == Op::EnableTagged),
        _ if command.is_for_the_game() => action(command),
        _ => return None,
    })
}

/// The game takes the arguments and then the context. A `WHEN=` only has to hold.
fn action(command: &Command) -> Operand {
    let params = || command.signature.params.iter().enumerate();
    let written = params().filter(|it| it.1.is_used()).map(|(index, _)| match command.op {
        Op::TipSlot => Operand::prelude("keep_slot", [Argument(index)]),
        Op::MenuStyle => Operand::prelude("keep_style", [Argument(index)]),
        _ => Argument(index),
    });
    let context = command.context.iter().map(|context| {
        let given = Operand::prelude(context.word(), []);
        let someone = || Operand::prelude("someone", [given.clone(), Operand::name(&command.name)]);
        match context {
            Context::Viewers if command.op == Op::Menu => Operand::prelude("menu_for", [someone()]),
            Context::Viewers | Context::Occupants | Context::Actors => someone(),
            _ => given,
        }
    });
    let filter = params().filter(|it| it.1.ty == Type::When).map(|it| Argument(it.0));
    Operand::Import(
        command.name.to_ascii_lowercase(),
        written.chain(context).chain(filter).collect(),
    )
}
