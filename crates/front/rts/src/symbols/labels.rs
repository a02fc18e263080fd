//! Labels, each of which belongs to one trigger.

use trigc_ir::{Effect, Namespace, Openness, Relation, Scope, Symbols, Wording};

use super::trigger;
use crate::name;
use crate::rules::{DUPLICATE_LABEL, UNDEFINED_LABEL, UNUSED_LABEL};
use crate::syntax::{Mod, Value};
use crate::vocabulary::{Named, Op, Type};

pub(super) fn declare(tree: &Mod, symbols: &mut Symbols) {
    let labels = symbols.namespaces.push(Namespace {
        duplicate: Some(
            Wording::new(DUPLICATE_LABEL, "this trigger already has a label {name}")
                .label("jumps go to the first")
                .help("rename one of them"),
        ),
        unused: Some(
            Wording::new(UNUSED_LABEL, "nothing jumps to {name}")
                .label("so it has no use")
                .help("add the `JUMP` that was meant, or remove the label"),
        ),
        ..Namespace::new("label", Openness::Closed)
    });
    let relation = Relation::new(labels, "jumps to", Effect::Use);
    let guessed_jump = symbols.relations.push(relation.clone());
    let jump = symbols.relations.push(
        relation.undefined(
            Wording::new(UNDEFINED_LABEL, "this trigger has no label {name}")
                .label("the game quits when the jump is taken")
                .help("a jump stays within its trigger, whose labels are: {defined}"),
        ),
    );
    for (index, script) in tree.scripts.iter().enumerate() {
        let scope = Scope::Within(index as u32);
        for (statements, relation) in [(&script.steps, jump), (&script.guesses, guessed_jump)] {
            for statement in statements {
                for (_, arg) in
                    statement.params().filter(|(param, _)| param.ty == Type::Name(Named::Label))
                {
                    let Value::Name(label) = &arg.value else { continue };
                    if statement.op() == Op::Label {
                        let definition = symbols.define(labels, name::loose(label), arg.span);
                        (definition.scope, definition.used_outside) = (scope, script.is_damaged);
                    } else {
                        let reference = symbols.refer(relation, name::loose(label), arg.span);
                        (reference.scope, reference.from) = (scope, trigger(index));
                    }
                }
            }
        }
    }
}
