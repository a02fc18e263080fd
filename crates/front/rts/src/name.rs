//! How the engine compares names: never by case, and mostly not by underscores or spaces.

/// The form in which two names that the engine takes for the same one are equal.
pub(crate) fn loose(name: impl AsRef<[u8]>) -> Vec<u8> {
    significant(name.as_ref()).collect()
}

pub(crate) fn same(one: impl AsRef<[u8]>, other: impl AsRef<[u8]>) -> bool {
    significant(one.as_ref()).eq(significant(other.as_ref()))
}

pub(crate) fn significant(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|byte| !matches!(byte, b'_' | b' ')).map(u8::to_ascii_uppercase)
}

/// What follows `prefix`, in which underscores do count.
pub(crate) fn strip_prefix<'a>(word: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// Quotes on a name are reported by themselves, so it is looked up as it was meant.
pub(crate) fn unquoted(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\"").and_then(|name| name.strip_suffix(b"\"")).unwrap_or(name)
}

/// Whether a word that stands for a name is a number instead.
pub(crate) fn is_number(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    digits.iter().all(u8::is_ascii_digit)
}
