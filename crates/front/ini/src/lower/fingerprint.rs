//! What a reload takes for an edit to a trigger.

use trigc_ir::{Fingerprint, TriggerId};

use crate::analysis::{Map, Step, Value, Variable};

/// Takes in the trigger's rows and those of its own tag, but for their titles.
pub(super) fn take_in(it: &mut Fingerprint, map: &Map, id: TriggerId) {
    let trigger = &map.triggers[id];
    it.number(trigger.owner_number.unwrap_or(-1));
    it.number(trigger.starts_disabled).number(trigger.difficulties);
    let tag = map.reach.triggers[id].tag.map(|tag| &map.tags[tag]);
    if let Some(tag) = tag.filter(|tag| tag.trigger.target() == Some(id)) {
        it.bytes(tag.entry.key.text).number(tag.persistence.map_or(-1, |known| known as i32));
    }
    steps(it, &trigger.events.list);
    steps(it, &trigger.actions.list);
}

fn steps<T>(it: &mut Fingerprint, steps: &[Step<T>]) {
    it.number(steps.len() as i64);
    for step in steps {
        it.number(step.id.number());
        for argument in &step.arguments {
            match argument.value {
                // A local may get another number or another name, and be the same.
                Value::Variable(Variable { is_global: false, .. }) => it.bytes(""),
                Value::Number(number) => it.number(number),
                _ => it.bytes(argument.field.text),
            };
        }
    }
}
