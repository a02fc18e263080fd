//! The trace as JSON lines. Other programs read this, so its fields are a promise.

use std::io::{self, Write};

use trigc_diagnostics::text;

use super::{Action, Value};

/// Writes one action as one line.
pub fn write_json(action: &Action, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"tick\": {}, \"trigger\": ", action.tick)?;
    serde_json::to_writer(&mut *out, &action.trigger.as_deref())?;
    out.write_all(b", \"action\": ")?;
    serde_json::to_writer(&mut *out, &*action.name)?;
    out.write_all(b", \"args\": ")?;
    write_list(&mut action.arguments.iter().map(|argument| &argument.value), out)?;
    if !action.players.is_empty() {
        write!(out, ", \"players\": {:?}", action.players)?;
    }
    out.write_all(b"}\n")
}

fn write_list(values: &mut dyn Iterator<Item = &Value>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, value) in values.enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        match value {
            Value::Nothing => out.write_all(b"null")?,
            Value::Bool(truth) => write!(out, "{truth}")?,
            Value::Int(number) => write!(out, "{number}")?,
            Value::Float(number) => serde_json::to_writer(&mut *out, number)?,
            Value::Text(bytes) => serde_json::to_writer(&mut *out, &text(bytes))?,
            Value::List(values) => write_list(&mut values.iter(), out)?,
        }
    }
    out.write_all(b"]")
}
