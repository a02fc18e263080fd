//! The trace as JSON lines. Other programs read this, so its fields are a promise.

use std::io::{self, Write};

use trigc_diagnostics::{printable_json, text};

use super::{Action, Value};

/// Writes one action as one line.
pub fn write_json(action: &Action, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"tick\": {}, \"trigger\": ", action.tick)?;
    write_text(action.trigger.as_deref(), out)?;
    out.write_all(b", \"action\": ")?;
    write_text(Some(&action.name), out)?;
    out.write_all(b", \"args\": ")?;
    write_list(&mut action.arguments.iter().map(|argument| &argument.value), out)?;
    if !action.players.is_empty() {
        write!(out, ", \"players\": {:?}", action.players)?;
    }
    out.write_all(b"}\n")
}

fn write_text(text: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(printable_json(&serde_json::to_string(&text)?).as_bytes())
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
            Value::Text(bytes) => write_text(Some(&text(bytes)), out)?,
            Value::List(values) => write_list(&mut values.iter(), out)?,
        }
    }
    out.write_all(b"]")
}
