//! Enums whose values a table spells out.

use super::{Mistake, Read};
use crate::Spanned;

/// Declare one with [`spelt!`](crate::spelt). Case does not count in its words.
pub trait Spelt: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|it| it.1)
    }

    /// Reads a cell of a user's table.
    fn read(cell: Spanned<&str>) -> Read<Self> {
        Self::from_word(cell.value).ok_or_else(|| {
            let known = Self::WORDS.iter().map(|it| it.0).filter(|word| !word.is_empty());
            Mistake::unknown(cell, &known.collect::<Vec<_>>())
        })
    }

    /// Reads a word of a table that is compiled in.
    ///
    /// # Panics
    /// If the table has a typo, which any test of its front-end shows.
    fn built_in(word: &str) -> Self {
        Self::from_word(word).unwrap_or_else(|| panic!("a built-in table has the word `{word}`"))
    }

    /// Its first spelling.
    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, value)| *value == self).map_or("", |(word, _)| word)
    }
}

/// Declares an enum that is [`Spelt`](crate::table::Spelt), by these words or by its own names.
///
/// ```
/// use trigc_diagnostics::table::Spelt;
/// trigc_diagnostics::spelt! { Align { Left = "left", Centre = "centre" | "center", } }
/// assert_eq!(Align::from_word("center").map(Align::word), Some("centre"));
/// ```
#[macro_export]
macro_rules! spelt {
    ($(#[$doc:meta])* $name:ident { $($variant:ident)* }) => {
        $crate::spelt!(@ $(#[$doc])* $name { $($variant = [stringify!($variant)],)* });
    };
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $($word:literal)|+,)* }) => {
        $crate::spelt!(@ $(#[$doc])* $name { $($(#[$note])* $variant = [$($word),+],)* });
    };
    (@ $(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = [$($word:expr),+],)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name { $($(#[$note])* $variant,)* }

        impl $crate::table::Spelt for $name {
            const WORDS: &[(&str, Self)] = &[$($(($word, Self::$variant),)+)*];
        }
    };
}
