//! Every DG value is a byte string. These are the ways in which the engine reads one.

/// C's `isspace`, which unlike Rust's includes the vertical tab.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Drops all leading white space.
#[inline]
pub fn trim_start(text: &[u8]) -> &[u8] {
    &text[count(text, is_space)..]
}

/// Drops white space at both ends.
#[inline]
pub fn trim(text: &[u8]) -> &[u8] {
    let text = trim_start(text);
    &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

/// Drops leading white space up to a TAB, which starts a colour code and so is text.
#[inline]
pub fn skip_spaces(text: &[u8]) -> &[u8] {
    &text[count(text, |byte| is_space(byte) && byte != b'\t')..]
}

/// How many bytes at the start of `text` pass `test`.
pub(crate) fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())
}

/// The number at the start of `text`, saturated at 64 bits, and what follows it.
pub fn leading_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, text) = match trim_start(text) {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (digits, rest) = text.split_at(count(text, |byte| byte.is_ascii_digit()));
    let append = |sum: i64, digit: &u8| {
        sum.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0'))
    };
    (!digits.is_empty()).then(|| (digits.iter().fold(0, append), rest))
}

/// The number at the start of `text`, or 0. Contexts are this wide.
pub fn long(text: &[u8]) -> i64 {
    leading_number(text).map_or(0, |(number, _)| number)
}

/// The number at the start of `text` cut to 32 bits, or 0.
pub fn int(text: &[u8]) -> i32 {
    long(text) as i32
}

/// Whether comparisons treat `text` as a number. A lone sign qualifies.
pub fn is_numeric(text: &[u8]) -> bool {
    match text {
        [] => false,
        [b'+' | b'-', digits @ ..] | digits => digits.iter().all(u8::is_ascii_digit),
    }
}

/// The number that prints as exactly `text`, so that one can stand for the other.
pub fn canonical_int(text: &[u8]) -> Option<i32> {
    let number = int(text);
    (itoa::Buffer::new().format(number).as_bytes() == text).then_some(number)
}

/// Whether a condition holds. Only the first character counts, so `007` is false.
#[inline]
pub fn is_true(text: &[u8]) -> bool {
    !matches!(skip_spaces(text), [] | [b'0', ..])
}

/// The difference of the first lower-cased bytes that differ, or 0.
pub fn compare(left: &[u8], right: &[u8]) -> i32 {
    let lower =
        |text: &[u8], at| text.get(at).map_or(0, |b: &u8| i32::from(b.to_ascii_lowercase()));
    let same = common_prefix(left, right);
    lower(left, same) - lower(right, same)
}

/// Whether `text` starts with `prefix`, in any case.
#[inline]
pub fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    // Nearly every call fails at the first byte.
    let may_start = text.first().zip(prefix.first()).is_none_or(|(a, b)| a | 0x20 == b | 0x20);
    may_start && text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Where the engine finds `needle`, in any case. After a partial match it resumes at the byte that
/// failed, so it misses `issip` in `mississippi`. An empty needle is never found.
pub fn find(text: &[u8], needle: &[u8]) -> Option<usize> {
    let (lower, upper) =
        needle.first().map(|it| (it.to_ascii_lowercase(), it.to_ascii_uppercase()))?;
    let mut at = 0;
    loop {
        at += memchr::memchr2(lower, upper, &text[at..])?;
        let matched = common_prefix(&text[at..], needle);
        if matched == needle.len() {
            return Some(at);
        }
        at += matched;
    }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// The byte that marks an entity: `}` and then its id.
pub const ENTITY_MARK: u8 = b'}';

/// A room's id is this plus its vnum. It is also the value of `%global%`, which names room 0.
pub const FIRST_ROOM_ID: i32 = 20_000_000;
