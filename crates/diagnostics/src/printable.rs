//! Keeps a script's text from steering whatever shows it.

use std::borrow::Cow;
use std::fmt::Write;

/// Whether a character would move the cursor, start an escape, end the line or reorder it.
fn is_control(character: char) -> bool {
    character != '\t' && character.is_control()
        || matches!(
            character,
            '\u{61c}'
                | '\u{200e}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}'
                | '\u{fffe}'..='\u{ffff}'
        )
}

/// Text that is safe on a terminal and in XML: each control becomes one visible character.
/// Tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |character: char| match character {
        _ if !is_control(character) => Some(character),
        // Unicode has a picture for each of these, such as ␛.
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32),
        _ => Some(char::REPLACEMENT_CHARACTER),
    };
    if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.contains(is_control) {
        text.chars().filter_map(stand_in).collect()
    } else {
        text.into()
    }
}

/// The same JSON, with an escape for each control that JSON allows raw in a string.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    let is_raw = |character| character > '~' && is_control(character);
    if !json.contains(is_raw) {
        return json.into();
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match is_raw(character) {
            true => _ = write!(escaped, "\\u{:04x}", u32::from(character)),
            false => escaped.push(character),
        }
    }
    escaped.into()
}
