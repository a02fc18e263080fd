//! The boundary with a game: `tables/interface.tsv`, and an import for each action.

use std::sync::LazyLock;

use trigc_ir::{Interface, Param, Port, PortKind, Type};

use crate::vocabulary::{
    self, ACTION_SLOTS, ActionTerm, Context, EventTerm, Kind, Opcode, Parameter, Vocabulary,
};

static FIXED: LazyLock<Interface> =
    LazyLock::new(|| Interface::built_in(include_str!("../tables/interface.tsv")));

pub(crate) static BUILT_IN: LazyLock<Interface> = LazyLock::new(|| of(&vocabulary::BUILT_IN));

pub(crate) fn of(vocabulary: &Vocabulary) -> Interface {
    let mut interface = FIXED.clone();
    for action in
        vocabulary.actions.list.iter().filter(|action| action.meaning.effect.reaches_host())
    {
        interface.add(action_port(action));
    }
    // A fork's events may ask questions of their own.
    for query in vocabulary.events.list.iter().flat_map(query_ports) {
        if interface.get(&query.name).is_none() {
            interface.add(query);
        }
    }
    interface
}

/// Adds a fork's port, and tells whether its name is free or has a port that is called alike.
pub(crate) fn admit(interface: &mut Interface, port: Port) -> bool {
    let Some(known) = interface.get(&port.name) else {
        interface.add(port);
        return true;
    };
    let types = |port: &Port| port.params.iter().map(|param| param.ty).collect::<Vec<_>>();
    let is_reserved = port.kind == PortKind::Action && FIXED.get(&port.name).is_some();
    !is_reserved
        && (known.kind, types(known), known.result) == (port.kind, types(&port), port.result)
}

pub(crate) fn query_ports(event: &Opcode<EventTerm>) -> impl Iterator<Item = Port> {
    event.meaning.queries().map(|(_, name, arguments)| {
        let parameters = arguments.iter().map(|&index| event.parameters.get(index).map(|it| it.1));
        let params = parameters.map(|parameter| {
            Param::script(parameter.map_or("house", |it| it.name), query_type(parameter))
        });
        Port {
            name: name.into(),
            kind: PortKind::Query,
            params: params.collect(),
            result: Some(Type::Int),
            doc: event.sentence(),
        }
    })
}

pub(crate) fn action_port(action: &Opcode<ActionTerm>) -> Port {
    let mut params: Vec<_> = match action.meaning.context {
        Context::None => vec![],
        Context::Owner => vec![Param::context("owner", Type::Int)],
        Context::Attached => vec![Param::context("tag", Type::Entity)],
        Context::AttachedOrCell => {
            vec![Param::context("tag", Type::Entity), Param::context("cell", Type::Int)]
        }
        Context::Object => vec![Param::context("object", Type::Entity)],
    };
    for &(slot, parameter) in &action.parameters {
        let name = param_name(parameter);
        let is_shared =
            action.parameters.iter().filter(|(_, other)| param_name(other) == name).count() > 1;
        let name = if is_shared { ACTION_SLOTS[slot] } else { name };
        params.push(Param::script(name, action_type(parameter)));
    }
    Port {
        name: action.name.clone(),
        kind: PortKind::Action,
        params,
        result: None,
        doc: action.sentence(),
    }
}

fn param_name(parameter: &Parameter) -> &'static str {
    match parameter.kind {
        kind if kind.is_house() => "house",
        kind if kind.is_waypoint() => "waypoint",
        Kind::Seconds | Kind::Frames => "time",
        Kind::Switch => "on",
        Kind::Number | Kind::FloatBits if parameter.noun.is_empty() => "value",
        // The two games spell one thing as a number and as a name.
        Kind::ResourceNumber | Kind::Name if !parameter.noun.is_empty() => parameter.noun,
        Kind::ResourceNumber | Kind::Name => "name",
        _ => parameter.name.trim_end_matches("_index"),
    }
}

pub(crate) fn action_type(parameter: &Parameter) -> Type {
    match parameter.kind {
        Kind::Switch | Kind::Scope => Type::Bool,
        Kind::Seconds | Kind::Frames => Type::Ticks,
        Kind::FloatBits => Type::Float,
        Kind::Team | Kind::Trigger | Kind::Tag => Type::Symbol,
        Kind::ResourceNumber | Kind::Name => Type::Text,
        _ => Type::Int,
    }
}

/// `None` is the trigger's owner.
pub(crate) fn query_type(parameter: Option<&Parameter>) -> Type {
    if parameter.is_some_and(|parameter| parameter.kind.is_name()) {
        Type::Symbol
    } else {
        Type::Int
    }
}
