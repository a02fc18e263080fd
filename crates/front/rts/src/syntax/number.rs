//! Numbers and times, read as the engine's C library reads them.

pub(crate) const TICS_PER_SECOND: f32 = 35.0;

/// A sign and digits, and nothing else. No digits make 0, and too many stop at the largest int.
pub(crate) fn int(text: &[u8]) -> Option<Int> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let size = digits
        .iter()
        .fold(0, |size: i64, digit| (size * 10 + i64::from(digit - b'0')).min(1 << 40));
    let exact = if digits.len() < text.len() { -size } else { size };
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
    let skip = |from: usize, wanted: fn(&u8) -> bool| {
        from + text.iter().skip(from).take_while(|byte| wanted(byte)).count()
    };
    let sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let start = sign(0);
    if let [b'0', b'x' | b'X', digit, ..] = text[start..]
        && digit.is_ascii_hexdigit()
    {
        let end = skip(start + 2, u8::is_ascii_hexdigit);
        let digits =
            text[start + 2..end].iter().filter_map(|&digit| char::from(digit).to_digit(16));
        let size = digits.fold(0.0, |size, digit| size * 16.0 + digit as f32);
        return Some((if text[0] == b'-' { -size } else { size }, &text[end..]));
    }
    let mut end = skip(start, u8::is_ascii_digit);
    if text.get(end) == Some(&b'.') {
        end = skip(end + 1, u8::is_ascii_digit);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let digits = sign(end + 1);
        end = Some(skip(digits, u8::is_ascii_digit)).filter(|&after| after > digits).unwrap_or(end);
    }
    Some((str::from_utf8(&text[..end]).ok()?.parse().ok()?, &text[end..]))
}

pub(crate) fn seconds_to_tics(seconds: f32) -> i32 {
    (seconds * TICS_PER_SECOND).round() as i32
}
