//! The records of a world.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use trigc_dg_text::{Owner, Verb, Words};
use trigc_diagnostics::{FileId, Span, Spanned};

use super::{Body, Digest, Grammar, Keyword};
use crate::vocabulary::Quirk;

/// Every record of every file, in load order.
#[derive(Debug, Default)]
pub(crate) struct World<'a> {
    pub(crate) triggers: Vec<Trigger<'a>>,
    /// Like the zones, these leave out each file whose digest was known already.
    pub(crate) prototypes: Vec<Prototype<'a>>,
    pub(crate) zones: Vec<Zone<'a>>,
    pub(crate) digests: Vec<(FileId, Arc<Digest>)>,
    /// The text of each comment, after its `*`.
    pub(crate) comments: Vec<Span>,
}

/// The number by which records refer to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vnum(pub(crate) i32);

impl fmt::Display for Vnum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// What a trigger is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Mob,
    Object,
    Room,
    /// A kind that a fork has added, by its number in the header.
    Fork(i32),
}

impl Kind {
    pub(crate) const STOCK: [Self; 3] = [Self::Mob, Self::Object, Self::Room];

    pub(crate) fn numbered(number: i32) -> Self {
        match number {
            0 => Self::Mob,
            1 => Self::Object,
            2 => Self::Room,
            other => Self::Fork(other),
        }
    }

    pub(crate) fn owner(self) -> Option<Owner> {
        match self {
            Self::Mob => Some(Owner::Mob),
            Self::Object => Some(Owner::Object),
            Self::Room => Some(Owner::Room),
            Self::Fork(_) => None,
        }
    }

    pub(crate) fn with_article(self) -> &'static str {
        match self {
            Self::Mob => "a mob",
            Self::Object => "an object",
            Self::Room => "a room",
            Self::Fork(_) => "this owner",
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Mob => "mob",
            Self::Object => "object",
            Self::Room => "room",
            Self::Fork(_) => "owner",
        }
    }
}

/// Bytes as the engine holds them, with the `@` of any colour code made a TAB.
///
/// On one line, an offset into `bytes` is also an offset into `span`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) span: Span,
}

impl<'a> Text<'a> {
    pub(super) fn read(bytes: &'a [u8], span: Span, grammar: &Grammar) -> Self {
        let mut bytes = match grammar.halves_tildes {
            true => Cow::Owned(bytes.replace("~~", "~")),
            false => Cow::Borrowed(bytes),
        };
        let mut at = 0;
        while grammar.quirks.has(Quirk::ColourCodes)
            && let Some(rest) = bytes.get(at..)
            && let Some(found) = rest.find_byte(b'@')
        {
            at += found + 1;
            if bytes.get(at) == Some(&b'@') {
                at += 1;
            } else {
                bytes.to_mut()[at - 1] = b'\t';
            }
        }
        if grammar.quirks.has(Quirk::BracketArguments) && bytes.contains(&b'[') {
            brackets_to_parentheses(bytes.to_mut());
        }
        Self { bytes, span }
    }

    pub(super) fn owned(&self) -> Text<'static> {
        Text { bytes: self.bytes.to_vec().into(), span: self.span }
    }

    pub(crate) fn span_of(&self, range: Range<usize>) -> Span {
        self.span.slice(range)
    }
}

/// Makes `%actor.skill(kick)%` of `%actor.skill[kick]%`, and leaves other brackets alone.
fn brackets_to_parentheses(line: &mut [u8]) {
    let (mut is_in_reference, mut has_field, mut is_in_argument) = (false, false, false);
    for byte in line {
        match *byte {
            b']' if is_in_argument => (*byte, is_in_argument) = (b')', false),
            _ if is_in_argument => {}
            b'%' => (is_in_reference, has_field) = (!is_in_reference, false),
            b'.' => has_field = is_in_reference,
            b'[' if has_field => (*byte, is_in_argument) = (b'(', true),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger<'a> {
    /// From the `#` to the `~` that ends the body.
    pub(crate) span: Span,
    /// The span covers the `#` and the digits.
    pub(crate) vnum: Spanned<Vnum>,
    pub(crate) name: Text<'a>,
    /// The kind in the header. Without one, that of the first owner in the world, or else the
    /// one that its commands show.
    pub(crate) kind: Kind,
    pub(crate) header: Header,
    pub(crate) arglist: Text<'a>,
    pub(crate) body: Body<'a>,
    /// False if a part of the record was missing, which has been reported.
    pub(crate) is_whole: bool,
}

impl Trigger<'_> {
    pub(super) fn owned(&self) -> Trigger<'static> {
        let Self { span, vnum, kind, is_whole, .. } = *self;
        let (name, arglist, body) = (self.name.owned(), self.arglist.owned(), self.body.owned());
        Trigger { span, vnum, name, kind, header: self.header.clone(), arglist, body, is_whole }
    }
}

/// The line `attach flags narg`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) span: Span,
    /// Absent from the manual's two-field header.
    pub(crate) kind: Option<Spanned<Kind>>,
    pub(crate) types: Types,
    pub(crate) types_span: Span,
    /// What the engine reads: 0 if the number is missing or something else is in its place.
    pub(crate) narg: i32,
    pub(crate) narg_span: Option<Span>,
    /// Whether the line has a fault that has been reported.
    pub(crate) is_faulty: bool,
    /// Whether the trigger was pasted without its argument list, which is then not known.
    pub(crate) lacks_arglist: bool,
}

/// A trigger's type letters: `a` to `z` are bits 0 to 25, and `A` is bit 26.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Types {
    pub(crate) mask: u64,
    /// Whether a letter is followed by a digit from 1, by which forks select a further flag word.
    pub(crate) has_further_words: bool,
}

impl Types {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    pub(crate) const COUNT: u32 = Self::LETTERS.len() as u32;

    pub(crate) fn bit(letter: u8) -> u64 {
        match letter {
            b'a'..=b'z' => 1 << (letter - b'a'),
            b'A'..=b'Z' => 1 << (letter - b'A' + 26),
            _ => 0,
        }
    }

    pub(crate) fn has(self, letter: u8) -> bool {
        self.mask & Self::bit(letter) != 0
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = u8> {
        let masks =
            std::iter::successors(Some(self.mask), |mask| Some(mask & mask.wrapping_sub(1)));
        masks.map_while(|mask| Self::LETTERS.get(mask.trailing_zeros() as usize).copied())
    }
}

/// A mob, object or room as its file defines it.
#[derive(Debug)]
pub(crate) struct Prototype<'a> {
    pub(crate) kind: Kind,
    pub(crate) vnum: Spanned<Vnum>,
    /// What a mob or object answers to. Empty for a room.
    pub(crate) keywords: &'a [u8],
    /// The short description, or a room's title.
    pub(crate) name: &'a [u8],
    /// The lines of numbers and flags after the strings.
    pub(crate) rows: Vec<&'a [u8]>,
    pub(crate) exits: Vec<Exit<'a>>,
    /// The `T` lines.
    pub(crate) triggers: Vec<Spanned<Vnum>>,
}

#[derive(Debug)]
pub(crate) struct Exit<'a> {
    /// 0 to 5: north, east, south, west, up, down.
    pub(crate) direction: i32,
    pub(crate) keywords: &'a [u8],
    /// 0 for no door, 1 for a door, 2 for one that cannot be picked; 3 and 4 are hidden too.
    pub(crate) door: i32,
    pub(crate) key: Vnum,
    pub(crate) to: Vnum,
}

#[derive(Debug)]
pub(crate) struct Zone<'a> {
    pub(crate) number: Spanned<i32>,
    pub(crate) name: &'a [u8],
    pub(crate) first_room: Vnum,
    pub(crate) last_room: Vnum,
    /// Minutes between resets.
    pub(crate) lifespan: i32,
    /// 0 never resets, 1 resets when no player is there, 2 always does.
    pub(crate) reset_mode: i32,
    pub(crate) resets: Vec<Reset<'a>>,
}

/// One line of what a zone does when it resets.
#[derive(Debug)]
pub(crate) struct Reset<'a> {
    /// One of `M O G E P D R T V`.
    pub(crate) letter: u8,
    /// Whether it runs only if the line before it did.
    pub(crate) is_conditional: bool,
    pub(crate) numbers: [Spanned<i32>; 3],
    /// The name and value that a `V` line sets.
    pub(crate) variable: Option<(Spanned<&'a [u8]>, &'a [u8])>,
}

/// A `T` line, of a record or of a zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attachment {
    pub(crate) trigger: Spanned<Vnum>,
    pub(crate) kind: Kind,
    /// Unknown for a zone's mob or object when no line before it loads one.
    pub(crate) owner: Option<Spanned<Vnum>>,
    pub(crate) is_by_reset: bool,
}

impl<'a> World<'a> {
    pub(crate) fn attachments(&self) -> impl Iterator<Item = Attachment> {
        self.digests().flat_map(|digest| digest.attachments.iter().copied())
    }

    pub(crate) fn digests(&self) -> impl Iterator<Item = &Digest> {
        self.digests.iter().map(|(_, digest)| &**digest)
    }

    pub(super) fn append(&mut self, part: Self) {
        self.triggers.extend(part.triggers);
        self.prototypes.extend(part.prototypes);
        self.zones.extend(part.zones);
        self.digests.extend(part.digests);
        self.comments.extend(part.comments);
    }

    pub(super) fn add(&mut self, trigger: Trigger<'a>) {
        let comments =
            trigger.body.lines.iter().filter(|line| line.keyword == Some(Keyword::Comment));
        comments.for_each(|line| self.add_comment(line.span()));
        self.triggers.push(trigger);
    }

    pub(super) fn add_comment(&mut self, line: Span) {
        self.comments.push(Span { start: line.start + 1, ..line });
    }

    pub(super) fn settle_kinds(&mut self) {
        if self.triggers.iter().all(|trigger| trigger.header.kind.is_some()) {
            return;
        }
        let mut kinds = FxHashMap::default();
        for attachment in self.attachments() {
            kinds.entry(attachment.trigger.value).or_insert(attachment.kind);
        }
        for trigger in self.triggers.iter_mut().filter(|trigger| trigger.header.kind.is_none()) {
            trigger.kind = (kinds.get(&trigger.vnum.value).copied())
                .unwrap_or_else(|| kind_by_commands(&trigger.body));
        }
    }
}

/// A body that gives only an object's commands, or only a room's, is for that. Any other is a mob's.
pub(super) fn kind_by_commands(body: &Body<'_>) -> Kind {
    let words = (body.lines.iter())
        .filter(|line| line.keyword.is_none() && line.verb == Verb::Game)
        .map(|line| &*line.text.bytes)
        .filter(|text| !text.starts_with(b"%"))
        .map(|text| Words::new(text).word());
    let fits = |kind: &Kind| {
        let is_own = |word| kind.owner().is_some_and(|owner| owner.command_in_full(word).is_some());
        words.clone().all(is_own)
    };
    Kind::STOCK.into_iter().find(fits).unwrap_or(Kind::Mob)
}

impl Zone<'_> {
    pub(super) fn attachments(&self) -> impl Iterator<Item = Attachment> {
        let (mut mob, mut object) = (None, None);
        self.resets.iter().filter_map(move |reset| {
            let [first, second, third] = reset.numbers.map(|number| number.map(Vnum));
            match reset.letter {
                b'M' => mob = Some(first),
                b'O' | b'G' | b'E' | b'P' => object = Some(first),
                b'T' => {
                    let kind = Kind::numbered(first.value.0);
                    let owner = match kind {
                        Kind::Mob => mob,
                        Kind::Object => object,
                        Kind::Room | Kind::Fork(_) => Some(third),
                    };
                    return Some(Attachment { trigger: second, kind, owner, is_by_reset: true });
                }
                _ => {}
            }
            None
        })
    }
}
