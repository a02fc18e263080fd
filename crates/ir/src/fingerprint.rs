//! A hash by which a saved game knows what has changed in another build.

/// Unlike the standard hashers, it is the same on every machine and in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    #[inline]
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        let mixed = self.0.rotate_left(29) ^ number.into().cast_unsigned();
        self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        self
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let (words, rest) = bytes.as_ref().as_chunks();
        words.iter().for_each(|&word| _ = self.number(i64::from_le_bytes(word)));
        self.number(rest.iter().fold(1, |word, &byte| word << 8 | i64::from(byte)))
    }

    /// Takes in a text, but not the white space around its words.
    pub fn words(&mut self, text: &[u8]) -> &mut Self {
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.fold(self, Self::bytes)
    }
}
