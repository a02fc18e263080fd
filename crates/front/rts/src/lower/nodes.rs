//! Path nodes, which serve even if their script is disabled, over or left out.

use trigc_ir::{Builder, Id, TriggerId, Type, Value, values};

use super::{Lowering, Source};
use crate::syntax;
use crate::vocabulary::Op;

/// The engine draws one byte for each choice.
pub(super) const RANDOM_BYTE: i32 = 256;

impl Lowering<'_> {
    /// The function that takes an arriving thing, and gives its next node.
    pub(super) fn arrival(&self, source: Source) -> Value {
        self.shared.function(
            source.trigger(),
            "arrival",
            (&[Type::Entity], Some(Type::Trigger)),
            |b| {
                self.prelude.call(b, "enable_node", values![source.trigger()]);
                for event in source.script.facts_of(Op::PathEvent).take(1) {
                    let syntax::Value::State(state) = event.value(0) else { continue };
                    b.at(event.span);
                    b.host(
                        "path_event",
                        values![self.m.symbol(&state.label), state.frame, b.param(0)],
                    );
                }
                self.choose_way(b, &self.input.setting.paths.successors(source.script));
            },
        )
    }

    /// A way to a script that does not exist ends the path.
    fn choose_way(&self, b: &Builder, ways: &[Option<usize>]) {
        let node = |way: &Option<usize>| {
            way.map_or(Type::Trigger.zero(), |it| TriggerId::from_index(it).into())
        };
        match ways {
            [] => {}
            [only] => b.ret(node(only)),
            _ => {
                let blocks: Vec<_> = ways.iter().map(|_| b.block()).collect();
                b.switch(b.rem(b.random(RANDOM_BYTE), ways.len()), &blocks, blocks[0]);
                for (&block, way) in blocks.iter().zip(ways.iter().rev()) {
                    b.enter(block);
                    b.ret(node(way));
                }
            }
        }
    }
}
