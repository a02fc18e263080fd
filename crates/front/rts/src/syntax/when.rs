//! The skills and game modes in which something appears, as in `1:2:3:sp:coop`.

use trigc_diagnostics::{Diagnostic, Fix, Safety, quote};

use super::lexer::Token;
use super::value::Reading;
use crate::rules::{BAD_ARGUMENT, MISREAD_WHEN};

/// Bit 0 of `skills` is skill 1; `modes` has single player, co-op and deathmatch in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct When {
    pub skills: u8,
    pub modes: u8,
}

const MODES: [&str; 3] = ["SP", "COOP", "DM"];

impl When {
    pub(crate) const SKILLS: i32 = 5;
    pub(crate) const ALWAYS: Self = Self { skills: 0b11111, modes: 0b111 };

    pub(crate) fn allows_multiplayer(self) -> bool {
        self.modes & 0b110 != 0
    }

    /// Skills in the low five bits and modes above them.
    pub(crate) fn bits(self) -> i32 {
        i32::from(self.skills) | i32::from(self.modes) << Self::SKILLS
    }

    /// The engine only searches the word for what it knows, and passes over the rest.
    pub(super) fn read(token: &Token) -> Reading<Self> {
        let text = &token.text[..];
        let contains = |part: &str| text.windows(part.len()).any(|it| it == part.as_bytes());
        let mut skills = match text.iter().position(|&byte| byte == b'-') {
            None => bits((b'1'..=b'5').map(|digit| text.contains(&digit))),
            Some(dash) => match (text[..dash].last(), text.get(dash + 1)) {
                (Some(&low @ b'1'..=b'5'), Some(&high @ b'1'..=b'5')) if low <= high => {
                    bits((b'1'..=b'5').map(|digit| (low..=high).contains(&digit)))
                }
                _ => {
                    let message = format!("{} has no rising range of skills", quote(text));
                    let finding = Diagnostic::new(BAD_ARGUMENT, token.span, message);
                    return Reading::fatal(
                        finding.help("write a range within 1 to 5, as in `2-4`"),
                    );
                }
            },
        };
        let unread = unread_word(token, skills);
        let mut modes = bits(MODES.iter().map(|it| contains(it) || contains(&it.to_lowercase())));
        if text.starts_with(b"!") {
            (skills, modes) = (skills ^ Self::ALWAYS.skills, modes ^ Self::ALWAYS.modes);
        }
        let or_all = |set, all| if set == 0 { all } else { set };
        let skills = or_all(skills, Self::ALWAYS.skills);
        Reading::of(Self { skills, modes: or_all(modes, Self::ALWAYS.modes) }).despite(unread)
    }
}

fn bits(flags: impl Iterator<Item = bool>) -> u8 {
    flags.enumerate().map(|(bit, set)| u8::from(set) << bit).sum()
}

/// The first word that the engine makes nothing of.
fn unread_word(token: &Token, skills: u8) -> Option<Diagnostic> {
    let is_read = |word: &[u8]| {
        let is_skill =
            |digit: &u8| matches!(digit, b'1'..=b'5') && skills >> (digit - b'1') & 1 == 1;
        let (digits, letters): (Vec<u8>, Vec<u8>) = word.iter().partition(|it| it.is_ascii_digit());
        let is_mode =
            |mode: &&str| letters == mode.as_bytes() || letters == mode.to_lowercase().as_bytes();
        // `ALL` is not a word either, but alone it means what it says.
        let is_all = token.text.eq_ignore_ascii_case(b"ALL");
        digits.iter().all(is_skill) && (letters.is_empty() || is_all || MODES.iter().any(is_mode))
    };
    let word = token.text.split(|byte| !byte.is_ascii_alphanumeric()).find(|it| !is_read(it))?;
    let finding =
        Diagnostic::new(MISREAD_WHEN, token.span, format!("{} is passed over", quote(word)))
            .label("so this appears in other games than it says");
    Some(if MODES.iter().any(|mode| word.eq_ignore_ascii_case(mode.as_bytes())) {
        finding.help("write a mode all in capitals or all in lower case").fix(Fix::replace(
            Safety::Unsafe,
            token.span,
            token.text.to_ascii_lowercase(),
        ))
    } else {
        finding
            .help("write skills 1 to 5 or one range of them, and the modes `sp`, `coop` and `dm`")
    })
}
