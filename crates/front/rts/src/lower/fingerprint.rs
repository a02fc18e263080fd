//! What a reload takes for an edit to a script.

use trigc_ir::Fingerprint;

use crate::syntax::{Script, Value};
use crate::vocabulary::Op;

/// Takes in the values that the commands come to, so a `#DEFINE` counts and a spelling does not.
pub(super) fn take_in(fingerprint: &mut Fingerprint, map: &[u8], script: &Script) {
    fingerprint.bytes(map);
    for statement in script.statements().filter(|it| it.op() != Op::Name) {
        fingerprint.bytes(&statement.command.name);
        statement.args.iter().for_each(|arg| value(fingerprint, &arg.value));
    }
}

fn value(it: &mut Fingerprint, value: &Value) {
    match value {
        Value::Absent | Value::Invalid => it.bytes(""),
        Value::Bool(flag) => it.number(*flag),
        Value::Int(number) | Value::Tics(number) => it.number(*number),
        Value::Float(number) => it.number(number.to_bits()),
        Value::Name(name) => it.bytes(name.to_ascii_uppercase()),
        Value::Text(text) => it.bytes(text),
        Value::Tag(tag) => it.bytes(tag.spelling()),
        Value::State(state) => it.bytes(&state.label).number(state.frame),
        Value::When(when) => it.number(when.bits()),
        Value::Benefit(gift) => {
            it.bytes(&gift.item.name).number(gift.amount.to_bits()).number(gift.limit.to_bits())
        }
        Value::Condition(test) => {
            it.bytes(&test.item.name).number(test.amount.to_bits());
            it.number(test.test as u8).number(test.negated)
        }
    };
}
