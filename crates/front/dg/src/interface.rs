//! What a DG program imports and exports.

use std::sync::LazyLock;

use trigc_ir::{Interface, Param, Port, PortKind, Type};

use crate::target::Target;
use crate::vocabulary::{Field, Holder, Value, Vocabulary};

/// Fields that the program answers itself, or that also depend on who reads them.
const WITHOUT_IMPORT: [&str; 3] = ["varexists", "hasattached", "canbeseen"];

pub(crate) static BUILT_IN: LazyLock<Interface> = LazyLock::new(|| {
    let mut interface = Interface::built_in(include_str!("../tables/interface.tsv"));
    let vocabulary = Vocabulary::new(Target::Tbamud);
    for name in vocabulary.fields.iter().map(|field| &field.name) {
        let meanings: Vec<_> = entity_fields(&vocabulary, name.as_bytes()).collect();
        if !meanings.is_empty() && !WITHOUT_IMPORT.contains(&name.as_str()) {
            interface.add(field_query(name, &meanings));
        }
    }
    interface
});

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
