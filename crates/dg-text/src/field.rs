//! The fields that any variable has, because they work on its text.

use alloc::vec::Vec;

use crate::value::{count, find, int, is_space, trim, trim_start};

/// `mudcommand` is missing: only the game knows its commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextField {
    Strlen,
    Trim,
    ToUpper,
    Car,
    Cdr,
    CharAt,
    Contains,
}

impl TextField {
    pub const ALL: [Self; 7] = [
        Self::Strlen,
        Self::Trim,
        Self::ToUpper,
        Self::Car,
        Self::Cdr,
        Self::CharAt,
        Self::Contains,
    ];

    pub fn name(self) -> &'static str {
        ["strlen", "trim", "toupper", "car", "cdr", "charat", "contains"][self as usize]
    }

    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|field| name.eq_ignore_ascii_case(field.name().as_bytes()))
    }

    /// Appends this field of `value` to `out`.
    pub fn apply(self, value: &[u8], argument: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Strlen => out.extend(itoa::Buffer::new().format(value.len()).as_bytes()),
            Self::Trim => out.extend(trim(value)),
            Self::ToUpper => {
                out.extend(value.first().map(u8::to_ascii_uppercase));
                out.extend(value.get(1..).unwrap_or_default());
            }
            Self::Car => out.extend(Self::car(value)),
            Self::Cdr => out.extend(Self::cdr(value)),
            Self::CharAt => out.extend(Self::char_at(value, int(argument))),
            Self::Contains => out.push(if find(value, argument).is_some() { b'1' } else { b'0' }),
        }
    }

    /// Up to the first white space.
    pub fn car(value: &[u8]) -> &[u8] {
        &value[..count(value, |byte| !is_space(byte))]
    }

    /// What follows the first run of white space.
    pub fn cdr(value: &[u8]) -> &[u8] {
        trim_start(&value[Self::car(value).len()..])
    }

    /// The byte at `position`, counted from 1, or nothing.
    pub fn char_at(value: &[u8], position: i32) -> &[u8] {
        let end = usize::try_from(position).unwrap_or(0);
        end.checked_sub(1).and_then(|start| value.get(start..end)).unwrap_or_default()
    }
}
