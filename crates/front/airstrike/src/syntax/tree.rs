//! A level, one typed statement for each command.

use std::borrow::Cow;

use trigc_diagnostics::{Span, Spanned};

use super::arguments::Arguments;
use crate::vocabulary::{Controller, Side, Signature, SpriteType};

/// A token's bytes, without its quotes and with its escapes resolved.
pub(crate) type Word<'a> = Spanned<Cow<'a, [u8]>>;

pub(crate) type Sprites = Spanned<&'static SpriteType>;

#[derive(Debug, Default)]
pub(crate) struct Level<'a> {
    /// The start of the file.
    pub start: Span,
    pub statements: Vec<Statement<'a>>,
    /// The words of the lines that the game skips. Such a line may have been meant to define or to
    /// switch on any of them, so checks keep quiet about these names.
    pub skipped_words: Vec<Word<'a>>,
    pub comments: Vec<Span>,
}

#[derive(Debug)]
pub(crate) struct Statement<'a> {
    pub span: Span,
    pub signature: &'static Signature,
    /// The word that chose the signature.
    pub head: Span,
    pub arguments: Arguments<'a>,
    pub command: Command<'a>,
}

#[derive(Debug)]
pub(crate) enum Command<'a> {
    Title(Word<'a>),
    Description(Word<'a>),
    /// `gravity`, `bounce` or `ground_friction`.
    Physics {
        name: &'static str,
        value: f32,
    },
    Display {
        width: i32,
        height: i32,
    },
    Bonuses(Vec<&'static str>),
    Sprite {
        seed: Seed,
        tag: Option<Word<'a>>,
    },
    /// `ap` or `ai`.
    Control {
        controller: &'static Controller,
        tag: Word<'a>,
    },
    Aim {
        chasers: Sprites,
        target: Word<'a>,
        controller: Option<&'static Controller>,
    },
    /// `activate` or `inactivate`.
    Switch {
        trigger: Word<'a>,
        on: bool,
    },
    /// `ai_target`.
    Chase {
        tag: Word<'a>,
        target: Word<'a>,
    },
    Generator(Generator<'a>),
    Trigger(Trigger<'a>),
    Console,
}

/// What sprite to create, where, and how fast.
#[derive(Debug)]
pub(crate) struct Seed {
    pub ty: Sprites,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

#[derive(Debug)]
pub(crate) struct Generator<'a> {
    pub kind: GeneratorKind,
    pub name: Option<Word<'a>>,
    pub seed: Seed,
    pub spread: [Option<Spanned<f32>>; 2],
    /// Absent in the mail form.
    pub count: Option<Spanned<i32>>,
    /// Tenths of a second between two sprites.
    pub timeout: Option<Spanned<i32>>,
    pub sprite_tag: Option<Word<'a>>,
    pub controller: Option<Spanned<&'static Controller>>,
    pub active: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GeneratorKind {
    Mail,
    Player,
    Singleshot,
    Singleton,
    Multi,
}

#[derive(Debug)]
pub(crate) struct Trigger<'a> {
    pub name: Option<Word<'a>>,
    pub targets: Vec<Word<'a>>,
    pub event: Spanned<Event<'a>>,
    pub message: Option<Word<'a>>,
    pub active: bool,
}

#[derive(Debug)]
pub(crate) enum Event<'a> {
    /// The mail's `timer` and `random`, in milliseconds.
    Every(Bounds),
    /// The game's `timer`, in tenths of a second.
    Timer {
        count: Spanned<i32>,
        delay: Bounds,
    },
    Killed(Sprites, Spanned<i32>),
    Created(Sprites, Spanned<i32>),
    /// `spriteactive`.
    LiveWithin(Sprites, Bounds),
    /// `sprites`.
    LiveOutside(Sprites, Bounds),
    /// The mail's `proximity`, which picks a sprite.
    Nearest(Disc),
    /// The game's `proximity`, which watches one sprite.
    Near(Disc, Word<'a>),
    Controlled(&'static Controller, Word<'a>),
    /// The mail's `tagkill`.
    Died(Word<'a>),
    /// The game's `tagkill`, which also holds before the sprite exists.
    Absent(Word<'a>),
    Players {
        alive: Spanned<i32>,
        dead: Spanned<i32>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Spanned<i32>,
    pub max: Spanned<i32>,
}

#[derive(Debug)]
pub(crate) struct Disc {
    pub centre: [Spanned<f32>; 2],
    pub radius: Spanned<f32>,
    pub side: Spanned<Side>,
}

impl<'a> Level<'a> {
    pub(crate) fn triggers(&self) -> impl Iterator<Item = (&Statement<'a>, &Trigger<'a>)> {
        self.statements.iter().filter_map(|statement| match &statement.command {
            Command::Trigger(trigger) => Some((statement, trigger)),
            _ => None,
        })
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = (&Statement<'a>, &Generator<'a>)> {
        self.statements.iter().filter_map(|statement| match &statement.command {
            Command::Generator(generator) => Some((statement, generator)),
            _ => None,
        })
    }
}

impl<'a> Command<'a> {
    /// The sprite that this line makes, at once or later.
    pub(crate) fn seed(&self) -> Option<&Seed> {
        match self {
            Self::Sprite { seed, .. } | Self::Generator(Generator { seed, .. }) => Some(seed),
            _ => None,
        }
    }

    /// The tag that this line gives its sprites.
    pub(crate) fn sprite_tag(&self) -> Option<&Word<'a>> {
        match self {
            Self::Sprite { tag, .. } => tag.as_ref(),
            Self::Generator(generator) => generator.sprite_tag.as_ref(),
            _ => None,
        }
    }

    /// The tags that this line needs to be sprites.
    pub(crate) fn sprites_used(&self) -> impl Iterator<Item = &Word<'a>> {
        let tags = match self {
            Self::Control { tag, .. } | Self::Aim { target: tag, .. } => [Some(tag), None],
            Self::Chase { tag, target } => [Some(tag), Some(target)],
            Self::Trigger(trigger) => [trigger.event.value.tag(), None],
            _ => [None, None],
        };
        tags.into_iter().flatten()
    }

    /// The name of this trigger or generator.
    pub(crate) fn name(&self) -> Option<&Word<'a>> {
        match self {
            Self::Trigger(Trigger { name, .. }) | Self::Generator(Generator { name, .. }) => {
                name.as_ref()
            }
            _ => None,
        }
    }
}

impl Generator<'_> {
    pub(crate) fn is_player(&self) -> bool {
        self.kind == GeneratorKind::Player
    }

    /// Whether it works for as long as it is on, rather than once for each message.
    pub(crate) fn runs_by_itself(&self) -> bool {
        !matches!(self.kind, GeneratorKind::Mail | GeneratorKind::Singleshot)
    }

    /// The most sprites that it can ever create.
    pub(crate) fn limit(&self) -> Option<i32> {
        let count = self.count?.value;
        match self.kind {
            GeneratorKind::Multi => (count == 0).then_some(0),
            _ => (count > 0).then_some(count),
        }
    }
}

impl<'a> Event<'a> {
    /// The tag of the sprite that it watches.
    pub(crate) fn tag(&self) -> Option<&Word<'a>> {
        match self {
            Self::Near(_, tag) | Self::Controlled(_, tag) | Self::Died(tag) | Self::Absent(tag) => {
                Some(tag)
            }
            _ => None,
        }
    }

    /// Whether the trigger goes off when it has fired.
    pub(crate) fn fires_once(&self) -> bool {
        !matches!(self, Self::Every(_) | Self::Timer { .. } | Self::Nearest(_) | Self::Near(..))
    }
}

impl Trigger<'_> {
    /// Whether it can fire again without being switched on again.
    pub(crate) fn repeats(&self) -> bool {
        match self.event.value {
            Event::Timer { count, .. } => count.value > 1,
            ref event => !event.fires_once(),
        }
    }
}

impl Bounds {
    pub(crate) fn contains(self, value: i64) -> bool {
        (i64::from(self.min.value)..=i64::from(self.max.value)).contains(&value)
    }
}
