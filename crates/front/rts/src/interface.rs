//! The boundary with the game: `tables/interface.tsv`, and an action for each command.

use std::sync::LazyLock;

use trigc_ir::{Interface, Param, Port, PortKind, Type};

use crate::vocabulary::{self, Command, Context, Named, Vocabulary};

static FIXED: LazyLock<Interface> =
    LazyLock::new(|| Interface::built_in(include_str!("../tables/interface.tsv")));

pub(crate) static BUILT_IN: LazyLock<Interface> = LazyLock::new(|| of(Vocabulary::built_in()));

pub(crate) fn of(vocabulary: &Vocabulary) -> Interface {
    let mut interface = FIXED.clone();
    for command in vocabulary.known().filter(|command| command.is_for_the_game()) {
        interface.add(action(command));
    }
    interface
}

pub(crate) fn is_reserved(name: &str) -> bool {
    FIXED.get(name).is_some()
}

fn action(command: &Command) -> Port {
    let written = command.signature.params.iter().filter(|param| param.is_used()).flat_map(params);
    let context = command.context.iter().map(|&context| match context {
        Context::Viewers | Context::Occupants | Context::Actors => {
            Param::context("players", Type::Players)
        }
        Context::Activator => Param::context("activator", Type::Players),
        Context::Slot => Param::context("slot", Type::Int),
        Context::Style => Param::context("style", Type::Symbol),
        Context::Area => Param::context("area", Type::Trigger),
        Context::Voice => Param::context("voice", Type::Int),
        Context::Path => Param::context("path", Type::Trigger),
    });
    Port {
        name: command.name.to_ascii_lowercase(),
        kind: PortKind::Action,
        params: written.chain(context).collect(),
        result: None,
        doc: command.term.doc.clone(),
    }
}

/// What the game is given for one parameter of a command.
pub(crate) fn params(param: &vocabulary::Param) -> Vec<Param> {
    use vocabulary::Type::*;
    let name = param.plain_name();
    let ty = match param.ty {
        // Only text can be unset.
        _ if param.repeats > 1 => {
            return (1..=param.repeats)
                .map(|n| Param::script(format!("{name}{n}"), Type::Text))
                .collect();
        }
        State => return vec![Param::script(name, Type::Symbol), Param::script("frame", Type::Int)],
        Benefit => {
            let [amount, limit] = ["amount", "limit"].map(|name| Param::script(name, Type::Float));
            let (item, class) =
                (Param::script("item", Type::Symbol), Param::context("class", Type::Symbol));
            return vec![item, amount, limit, class];
        }
        Int | Slot | SectorTag | Name(Named::LineType | Named::Music) => Type::Int,
        Angle | Float | Percent | AnyPercent | Density => Type::Float,
        Time => Type::Ticks,
        Bool | Flag => Type::Bool,
        String | Text => Type::Text,
        Token | Plane | Surface | Choice | Texture | ScriptTag | When | Condition | Name(_) => {
            Type::Symbol
        }
    };
    vec![Param::script(name, ty)]
}
