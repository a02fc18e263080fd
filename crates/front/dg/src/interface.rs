//! What a DG program imports and exports.

use std::sync::LazyLock;

use trigc_diagnostics::text;
use trigc_ir::level::Terms;
use trigc_ir::{Interface, Param, Port, PortKind, Type};

use crate::syntax::Types;
use crate::target::Target;
use crate::vocabulary::{Binding, Export, Field, Holder, Runs, TriggerType, Value, Vocabulary};

/// Fields that the program answers itself, or that also depend on who reads them.
const WITHOUT_IMPORT: [&str; 3] = ["varexists", "hasattached", "canbeseen"];

/// The interface is the same for every target and fork, and so follows the largest stock engine.
static STOCK: LazyLock<&Vocabulary> = LazyLock::new(|| Vocabulary::stock(Target::Tbamud));

pub(crate) static BUILT_IN: LazyLock<Interface> = LazyLock::new(|| {
    let mut interface = Interface::built_in(include_str!("../tables/interface.tsv"));
    events().for_each(|event| interface.add(event.port()));
    for name in STOCK.fields.iter().map(|field| &field.name) {
        let meanings: Vec<_> = entity_fields(&STOCK, name.as_bytes()).collect();
        if !meanings.is_empty() && !WITHOUT_IMPORT.contains(&name.as_str()) {
            interface.add(field_query(name, &meanings));
        }
    }
    interface
});

/// An export that starts triggers.
pub(crate) struct Event {
    pub(crate) export: &'static Export,
    /// The first of the types that it starts.
    pub(crate) first: &'static TriggerType,
    /// The letters of all of them.
    pub(crate) types: u64,
}

pub(crate) fn events() -> impl Iterator<Item = Event> {
    let rows = || STOCK.types.iter().filter_map(|known| Some((known, known.export.as_ref()?)));
    rows().filter(|(_, export)| !export.doc.is_empty()).map(move |(first, export)| {
        let alike = rows().filter(|(_, other)| other.name == export.name);
        Event { export, first, types: alike.fold(0, |all, it| all | Types::bit(it.0.letter)) }
    })
}

/// The letters of the types that pass a test.
pub(crate) fn letters(test: impl Fn(&TriggerType) -> bool) -> u64 {
    STOCK.types.iter().filter(|it| test(it)).fold(0, |all, it| all | Types::bit(it.letter))
}

impl Event {
    fn port(&self) -> Port {
        let param = |binding: &Binding| {
            let name = &*text(&binding.name);
            let ty = match binding.holds {
                Value::Char | Value::Object | Value::Room => Type::Entity,
                Value::Number => Type::Int,
                Value::Bool => Type::Bool,
                _ => Type::Text,
            };
            name.strip_prefix('@').map_or(Param::script(name, ty), |name| Param::context(name, ty))
        };
        let Export { name, runs, params, doc } = self.export;
        let owner = Param::context("owner", Type::Entity);
        let result = if *runs == Runs::UntilSwallowed { Type::Bool } else { Type::Int };
        Port {
            name: name.clone(),
            kind: PortKind::Export,
            params: [owner].into_iter().chain(params.iter().map(param)).collect(),
            result: Some(result).filter(|_| !self.first.result.is_empty()),
            doc: doc.clone(),
        }
    }
}

/// What a name means as a field of a character, an object and a room.
pub(crate) fn entity_fields<'a>(
    vocabulary: &'a Vocabulary,
    name: &[u8],
) -> impl Iterator<Item = &'a Field> + use<'a> {
    let of_entity =
        |field: &&Field| matches!(field.holder, Holder::Char | Holder::Object | Holder::Room);
    vocabulary.fields.named(name).filter(of_entity)
}

pub(crate) fn gives_entity(field: &Field) -> bool {
    matches!(field.gives, Value::Char | Value::Object | Value::Room)
}

fn field_query(name: &str, meanings: &[&Field]) -> Port {
    let mut params = vec![Param::script("thing", Type::Entity)];
    if meanings.iter().any(|field| field.parameter.is_some()) {
        params.push(Param::script("argument", Type::Text));
    }
    let is_entity = meanings.iter().all(|field| gives_entity(field));
    Port {
        name: format!("field_{name}"),
        kind: PortKind::Query,
        params,
        result: Some(if is_entity { Type::Entity } else { Type::Text }),
        doc: format!("`%thing.{name}%`. Nothing if the entity is gone or has no such field."),
    }
}

pub(crate) static TRACED: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../tables/trace.tsv"), |_| None));
