//! The number at the start of a word, which is all that an engine's C library reads of it.
//!
//! What a number that is too large becomes is each dialect's own rule.

/// The sign and digits that `text` starts with; empty if there is no digit.
pub fn integer(text: &[u8]) -> &[u8] {
    let start = sign(text);
    match digits(&text[start..]) {
        0 => &[],
        count => &text[..start + count],
    }
}

/// As [`integer`], with any fraction and exponent.
pub fn decimal(text: &[u8]) -> &[u8] {
    let mut end = sign(text);
    end += digits(&text[end..]);
    if let [b'.', fraction @ ..] = &text[end..] {
        end += 1 + digits(fraction);
    }
    if !text[..end].iter().any(u8::is_ascii_digit) {
        return &[];
    }
    if let [b'e' | b'E', rest @ ..] = &text[end..]
        && let exponent @ [_, ..] = integer(rest)
    {
        end += 1 + exponent.len();
    }
    &text[..end]
}

/// The value of the [`decimal`] that `text` starts with, and what follows it.
pub fn float(text: &[u8]) -> Option<(f32, &[u8])> {
    let (number, rest) = text.split_at(decimal(text).len());
    Some((str::from_utf8(number).ok()?.parse().ok()?, rest))
}

/// The value of an [`integer`], or the nearest that fits.
pub fn saturating(integer: &[u8]) -> i64 {
    let size = integer[sign(integer)..]
        .iter()
        .fold(0_i64, |size, digit| size.saturating_mul(10).saturating_add(i64::from(digit & 0xf)));
    if integer.starts_with(b"-") { -size } else { size }
}

fn sign(text: &[u8]) -> usize {
    usize::from(matches!(text, [b'+' | b'-', ..]))
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_ends_where_c_ends_it() {
        for (text, whole, any) in [
            ("-12.5e+3x", "-12", "-12.5e+3"),
            ("+7e", "+7", "+7"),
            ("3.e-", "3", "3."),
            (".5.5", "", ".5"),
            ("-.e1", "", ""),
            ("inf", "", ""),
        ] {
            let read = (integer(text.as_bytes()), decimal(text.as_bytes()));
            assert_eq!(read, (whole.as_bytes(), any.as_bytes()), "{text}");
        }
        assert_eq!(saturating(b"-99999999999999999999"), -i64::MAX);
    }
}
