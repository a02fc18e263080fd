//! Recognises a line after substitution. Control keywords never get this far.

use alloc::vec::Vec;

use crate::value::{int, starts_with};
use crate::{Range, TextField, Words};

/// What a substituted line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Eval,
    Nop,
    Extract,
    Letter,
    MakeUid,
    Halt,
    Cast,
    Affect,
    Global,
    Context,
    Remote,
    RemoteDelete,
    Return,
    Set,
    Unset,
    Wait,
    Attach,
    Detach,
    /// Anything else goes to the owner's command interpreter.
    Game,
}

impl Verb {
    /// Each verb and the text that a line must start with. `halt` needs no space after it.
    pub const PREFIXES: [(Self, &'static str); 18] = [
        (Self::Eval, "eval "),
        (Self::Nop, "nop "),
        (Self::Extract, "extract "),
        (Self::Letter, "dg_letter "),
        (Self::MakeUid, "makeuid "),
        (Self::Halt, "halt"),
        (Self::Cast, "dg_cast "),
        (Self::Affect, "dg_affect "),
        (Self::Global, "global "),
        (Self::Context, "context "),
        (Self::Remote, "remote "),
        (Self::RemoteDelete, "rdelete "),
        (Self::Return, "return "),
        (Self::Set, "set "),
        (Self::Unset, "unset "),
        (Self::Wait, "wait "),
        (Self::Attach, "attach "),
        (Self::Detach, "detach "),
    ];

    /// For each letter, a bit for each of the prefixes that start with it.
    const BY_INITIAL: [u32; 32] = {
        let (mut table, mut index) = ([0; 32], 0);
        while index < Self::PREFIXES.len() {
            table[Self::PREFIXES[index].1.as_bytes()[0] as usize & 31] |= 1 << index;
            index += 1;
        }
        table
    };

    pub fn of(line: &[u8]) -> Self {
        // Many lines start with `%`.
        let Some(initial) = line.first().filter(|it| it.is_ascii_alphabetic()) else {
            return Self::Game;
        };
        let mut candidates = Self::BY_INITIAL[usize::from(initial & 31)];
        while let Some(&(verb, prefix)) = Self::PREFIXES.get(candidates.trailing_zeros() as usize) {
            if starts_with(line, prefix.as_bytes()) {
                return verb;
            }
            candidates &= candidates - 1;
        }
        Self::Game
    }
}

/// A line split as its verb splits it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub verb: Verb,
    /// The variable that is written or removed, the trigger of `attach` and `detach`, or the first
    /// word of a game command. Empty for the other verbs, and where it is missing.
    pub name: Range,
    /// The value, expression, id or arguments.
    pub rest: Range,
}

impl Statement {
    pub fn parse(line: &[u8]) -> Self {
        let verb = Verb::of(line);
        let mut words = Words::new(line);
        let first = words.word_range();
        let name = match verb {
            Verb::Game => first,
            Verb::Set | Verb::Eval | Verb::Attach | Verb::Detach => words.argument_range(),
            Verb::Remote | Verb::RemoteDelete => words.argument_range(),
            Verb::Extract | Verb::Letter | Verb::MakeUid => words.word_range(),
            Verb::Global | Verb::Unset => words.rest_range(),
            _ => first.end..first.end,
        };
        let rest = match verb {
            Verb::Remote | Verb::RemoteDelete | Verb::Return => words.argument_range(),
            Verb::Global | Verb::Unset => line.len()..line.len(),
            _ => words.rest_range(),
        };
        Self { verb, name, rest }
    }

    /// What `extract` stores when its `rest` is `n text`: word n, lower-cased.
    pub fn extracted(rest: &[u8]) -> Option<Vec<u8>> {
        let skipped = usize::try_from(int(rest)).ok()?.checked_sub(1)?;
        let mut words = Words::new(rest);
        words.word();
        let mut each = core::iter::repeat_with(|| words.word()).take_while(|word| !word.is_empty());
        Some(each.nth(skipped).unwrap_or_default().to_ascii_lowercase())
    }

    /// What `dg_letter` stores when its `rest` is `n text`: byte n.
    pub fn letter(rest: &[u8]) -> Option<&[u8]> {
        let mut words = Words::new(rest);
        let position = int(words.word());
        Some(TextField::char_at(words.rest(), position)).filter(|letter| !letter.is_empty())
    }
}
