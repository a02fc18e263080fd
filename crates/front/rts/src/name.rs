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
