use trigc_ir::PortKind;
use trigc_runtime::{
    Entity, Game, Interface, Players, Symbol, Text, Ticks, TriggerId, Type, Value,
};

/// Calls every export of the game's dialect a few times, with small values of the right types.
pub(super) fn exercise(game: &mut Game<()>) {
    let dialect = game.unit().dialect().into_owned();
    let (Ok(frontend), Some(interface)) =
        (trigc_driver::frontend(&dialect), Interface::named(&dialect))
    else {
        return;
    };
    let ports = frontend.interface().ports().iter().filter(|port| port.kind == PortKind::Export);
    let mut exports: Vec<_> = ports.filter_map(|port| interface.export(&port.name)).collect();
    for round in 1..=3 {
        for &export in &exports {
            let args: Vec<_> = export.params().map(|ty| value(ty, round)).collect();
            game.with(&mut ()).call_untyped(export, &args);
        }
        exports.reverse();
    }
    game.faults().for_each(drop);
}

fn value(ty: Type, small: u8) -> Value {
    match ty {
        Type::Bool => (small % 2 == 1).into(),
        Type::Ticks => Ticks(small.into()).into(),
        Type::Float => f32::from(small).into(),
        Type::Text => Text::from(["", "open sesame", "1 + %x%"][usize::from(small % 3)]).into(),
        Type::Entity => Entity(small.into()).into(),
        Type::Players => Players(small.into()).into(),
        Type::Symbol => Symbol(small.into()).into(),
        Type::Trigger => TriggerId(small.into()).into(),
        _ => i64::from(small).into(),
    }
}
