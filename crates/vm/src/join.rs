//! The instructions that make a text from a list of arguments.

use alloc::vec::Vec;

use crate::{Arguments, FaultKind, Text};

pub(crate) fn join(
    mut parts: Arguments<'_>,
    joined: &mut Vec<u8>,
    limit: usize,
) -> Result<Text, FaultKind> {
    if parts.count() == 1 {
        let whole = |text: &Text| if text.is_set() { text.clone() } else { "".into() };
        return Ok(parts.with_next(whole).unwrap_or_default());
    }
    joined.clear();
    while parts.with_next(|text| text.append_to(joined)).is_some() {
        if joined.len() > limit {
            return Err(FaultKind::TextTooLong);
        }
    }
    Ok(joined[..].into())
}

pub(crate) fn slice(mut arguments: Arguments<'_>) -> Text {
    let (bytes, start, end) = (arguments.text().bytes(), arguments.word(), arguments.word());
    let end = end.clamp(0, bytes.len() as i64);
    bytes[start.clamp(0, end) as usize..end as usize].into()
}
