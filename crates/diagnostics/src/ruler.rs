//! Counts the characters before any offset of a file in constant time, so that many findings on
//! one long line cost no more than on many short ones.

use crate::Charset;
use crate::charset::Character;

/// About how many bytes lie between two marks.
const STRIDE: usize = 64;

/// The size of a stretch of whole characters, in each unit that someone counts in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub bytes: u32,
    pub characters: u32,
    pub utf16_units: u32,
}

/// The extent of the file up to each mark. It has none if every byte is a character.
#[derive(Clone, Debug)]
pub(crate) struct Ruler(Vec<Extent>);

impl Ruler {
    pub(crate) fn new(charset: Charset, bytes: &[u8]) -> Self {
        if charset.is_single_byte() || bytes.is_ascii() {
            return Self(Vec::new());
        }
        let mut marks = vec![Extent::default()];
        let mut so_far = Extent::default();
        for character in charset.characters(bytes) {
            so_far = so_far.and(character);
            if so_far.bytes as usize >= marks.len() * STRIDE {
                marks.push(so_far);
            }
        }
        Self(marks)
    }

    /// The longest start of the file whose `measure` is no more than `most`.
    pub(crate) fn up_to(
        &self,
        charset: Charset,
        bytes: &[u8],
        measure: fn(Extent) -> u32,
        most: u32,
    ) -> Extent {
        let Some(last) = self.0.partition_point(|&mark| measure(mark) <= most).checked_sub(1)
        else {
            let length = most.min(bytes.len() as u32);
            return Extent { bytes: length, characters: length, utf16_units: length };
        };
        let mark = self.0[last];
        let longer = charset.characters(&bytes[mark.bytes as usize..]).scan(mark, |so_far, it| {
            *so_far = so_far.and(it);
            Some(*so_far)
        });
        longer.take_while(|&extent| measure(extent) <= most).last().unwrap_or(mark)
    }
}

impl Extent {
    fn and(self, character: Character) -> Self {
        Self {
            bytes: self.bytes + character.bytes as u32,
            characters: self.characters + character.code_points as u32,
            utf16_units: self.utf16_units + character.utf16_units as u32,
        }
    }
}
