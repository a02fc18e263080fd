//! Numbers and times, read as the engine's C library reads them.

use trigc_diagnostics::number;

pub(crate) const TICS_PER_SECOND: f32 = 35.0;

/// A sign and digits, and nothing else. No digits make 0, and too many stop at the largest int.
pub(crate) fn int(text: &[u8]) -> Option<Int> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let exact = number::saturating(text);
    let value = exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Some(Int { value, is_faithful: !digits.is_empty() && i64::from(value) == exact })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Int {
    pub value: i32,
    /// Whether the value is what was written.
    pub is_faithful: bool,
}

/// The number at the start of `text`, and what follows it.
pub(crate) fn float(text: &[u8]) -> Option<(f32, &[u8])> {
    let ([b'+' | b'-', unsigned @ ..] | unsigned) = text;
    match unsigned {
        [b'0', b'x' | b'X', hex @ ..] if hex.first().is_some_and(u8::is_ascii_hexdigit) => {
            let digits = hex.iter().map_while(|&digit| char::from(digit).to_digit(16));
            let size = digits.clone().fold(0.0, |size, digit| size * 16.0 + digit as f32);
            Some((if text[0] == b'-' { -size } else { size }, &hex[digits.count()..]))
        }
        _ => number::float(text),
    }
}

pub(crate) fn seconds_to_tics(seconds: f32) -> i32 {
    (seconds * TICS_PER_SECOND).round() as i32
}
