//! The kinds of name that DDF defines, and how the engine compares each.

use trigc_diagnostics::spelt;
use trigc_diagnostics::suggest::{Typo, typo};

use crate::name;

spelt! {
    Kind {
        Thing = "thing", ThingNumber = "number", ThingState = "state", Weapon = "weapon",
        WeaponState = "weaponstate",
        Sound = "sound", LineType = "linetype", LanguageKey = "ldf", Map = "map",
        Colour = "colour", Style = "style", Movie = "movie", Image = "image", Music = "music",
    }
}

impl Kind {
    pub(super) const COUNT: usize = Self::Music as usize + 1;
    pub(super) const SOUND_BYTES: usize = 8;

    pub(super) fn from_tag(tag: &[u8]) -> Option<Self> {
        Some(match &tag.trim_ascii().to_ascii_uppercase()[..] {
            b"THINGS" => Self::Thing,
            b"WEAPONS" => Self::Weapon,
            b"SOUNDS" => Self::Sound,
            b"LINES" => Self::LineType,
            b"LANGUAGES" => Self::LanguageKey,
            b"LEVELS" => Self::Map,
            b"COLOURMAPS" => Self::Colour,
            b"STYLES" => Self::Style,
            b"MOVIES" => Self::Movie,
            b"IMAGES" => Self::Image,
            b"PLAYLISTS" => Self::Music,
            _ => return None,
        })
    }

    pub(crate) fn noun(self) -> &'static str {
        self.words().0
    }

    /// The usual name of the file that defines it.
    pub(crate) fn file_name(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Thing => ("thing", "things.ddf"),
            Self::ThingNumber => ("thing number", "things.ddf"),
            Self::ThingState => ("state", "things.ddf"),
            Self::Weapon => ("weapon", "weapons.ddf"),
            Self::WeaponState => ("weapon state", "weapons.ddf"),
            Self::Sound => ("sound", "sounds.ddf"),
            Self::LineType => ("line type", "lines.ddf"),
            Self::LanguageKey => ("language key", "language.ldf"),
            Self::Map => ("map", "levels.ddf"),
            Self::Colour => ("colour", "colmap.ddf"),
            Self::Style => ("style", "styles.ddf"),
            Self::Movie => ("movie", "movies.ddf"),
            Self::Image => ("image", "images.ddf"),
            Self::Music => ("playlist entry", "playlist.ddf"),
        }
    }

    /// The engine ignores `#CLEARALL` in the other files.
    pub(super) fn can_be_cleared(self) -> bool {
        matches!(self, Self::Weapon | Self::LineType | Self::LanguageKey | Self::Map | Self::Music)
    }

    pub(super) fn with_its_parts(&self) -> &[Self] {
        match self {
            Self::Thing => &[Self::Thing, Self::ThingNumber, Self::ThingState],
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether `name` is a slip of a stock name, and not an entry that a mod has named after that
    /// one, as in `IMP2` and `DEMON_B`.
    pub(crate) fn is_slip(self, name: &[u8], stock: &[u8]) -> bool {
        /// A shorter name is one wrong letter away from too many others.
        const SHORTEST: usize = 5;
        let (typed, meant) = (self.key(name), self.key(stock));
        let without = |key: &[u8], is_dropped: fn(&u8) -> bool| {
            Vec::from_iter(key.iter().copied().filter(|it| !is_dropped(it)))
        };
        let differ_in = |is_dropped| without(&typed, is_dropped) == without(&meant, is_dropped);
        let is_variant = differ_in(u8::is_ascii_digit)
            || (matches!(name, [.., b'_', _]) && !matches!(stock, [.., b'_', _]))
            || matches!((typed.last(), meant.last()), (Some(b'0'..=b'9'), Some(b'A'..=b'Z')));
        let has_double = typed.array_windows().any(|[one, next]| one == next);
        match typo(&typed, &meant) {
            None => meant.strip_prefix(b"THE") == Some(&typed),
            // `MAP1` for `MAP01`.
            Some(Typo::Lost) if self == Self::Map && is_variant => {
                meant == [b"MAP0", &typed[typed.len().min(3)..]].concat()
            }
            Some(_) if is_variant => false,
            Some(Typo::Swapped) => true,
            Some(Typo::Added) if has_double || typed.ends_with(b"S") => true,
            Some(_) => typed.len().max(meant.len()) >= SHORTEST,
        }
    }

    /// The form in which two names of this kind are equal if the engine takes them to be.
    pub(crate) fn key(self, name: &[u8]) -> Vec<u8> {
        match self {
            Self::Sound => name[..name.len().min(Self::SOUND_BYTES)].to_ascii_uppercase(),
            Self::Map | Self::Image => name.to_ascii_uppercase(),
            Self::ThingNumber | Self::LineType | Self::Music => {
                name.iter().copied().skip_while(|&digit| digit == b'0').collect()
            }
            _ => name::loose(name),
        }
    }
}
