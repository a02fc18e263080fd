//! A typed view of the tables: commands and their arguments, sprite types, controllers, bonuses.

use std::sync::{Arc, LazyLock};

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Spelt};
use trigc_ir::level::{Sort, Term, Terms};

spelt! {
    /// The two grammars that share the words `trigger` and `generator`.
    Form {
        /// The grammar of the game's design mail.
        Mail = "mail",
        /// The grammar that the game runs.
        Game = "game",
        Both = "both",
    }
}

spelt! {
    Class {
        Command = "command",
        /// Only prints on the game's console.
        Console = "console",
        Generator = "generator",
        Event = "event",
    }
}

/// A command, a kind of generator or a trigger's event.
#[derive(Debug)]
pub(crate) struct Signature {
    pub class: Class,
    pub name: &'static str,
    pub form: Form,
    pub arguments: Vec<Parameter>,
    pub keywords: Vec<Parameter>,
    /// Its parameters are the arguments, and then the keywords.
    pub term: Arc<Term>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    pub optional: bool,
}

spelt! {
    Type {
        Text = "text",
        /// A name that the line defines, or a trigger's.
        Name = "name",
        /// A sprite's tag.
        Tag = "tag",
        Int = "int",
        Milliseconds = "ms",
        Tenths = "tenths",
        Num = "num",
        Sprite = "sprite",
        Controller = "controller",
        /// Any number of them.
        Bonus = "bonuses",
        /// A direction, spelt out.
        Side = "side",
        /// A direction, of which only the first letter counts.
        Letter = "letter",
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SpriteType {
    pub name: &'static str,
    /// Whether the game lets it take a controller.
    pub steerable: bool,
    /// Whether other sprites create it, so that a level's lines do not bound its numbers.
    pub made_in_play: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Controller {
    pub name: &'static str,
    /// The player whom it stands for, from 1, or 0.
    pub player: u8,
    pub doc: &'static str,
}

/// A target that the game provides and that no line may define.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    Done,
    Winner,
    Fail,
    Restart,
}

/// The part of a disc that `proximity` watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Around,
    Above,
    Below,
    Left,
    Right,
}

pub(crate) static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let signature = |row: table::Row<'static>| {
        let term = Term::read(&row, |word| Type::from_word(word).map(Type::sort));
        let (keywords, arguments) =
            parameters(row.get("params")).partition(|it| it.name.starts_with(char::is_lowercase));
        Signature {
            class: Class::built_in(row.get("class")),
            name: row.get("name"),
            form: Form::built_in(row.get("form")),
            arguments,
            keywords,
            term: Arc::new(term.expect("the built-in table is well formed")),
        }
    };
    table::built_in(include_str!("../tables/commands.tsv")).map(signature).collect()
});

pub(crate) static TERMS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../tables/terms.tsv"), |_| None));

pub(crate) static SPRITE_TYPES: LazyLock<Vec<SpriteType>> = LazyLock::new(|| {
    let sprite = |row: table::Row<'static>| SpriteType {
        name: row.get("name"),
        steerable: row.get("steerable") == "yes",
        made_in_play: row.get("made_in_play") == "yes",
    };
    table::built_in(include_str!("../tables/sprites.tsv")).map(sprite).collect()
});

pub(crate) static CONTROLLERS: LazyLock<Vec<Controller>> = LazyLock::new(|| {
    let controller = |row: table::Row<'static>| Controller {
        name: row.get("name"),
        player: row.get("player").parse().unwrap_or(0),
        doc: row.get("doc"),
    };
    table::built_in(include_str!("../tables/controllers.tsv")).map(controller).collect()
});

pub(crate) static BONUSES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    table::built_in(include_str!("../tables/bonuses.tsv")).map(|row| row.get("name")).collect()
});

/// Reads `NAME:type` words, where `?` marks an optional one.
fn parameters(cell: &'static str) -> impl Iterator<Item = Parameter> {
    let parameter = |(name, ty): (&'static str, &str)| Parameter {
        name,
        ty: Type::built_in(ty.trim_end_matches('?')),
        optional: ty.ends_with('?'),
    };
    cell.split(' ').filter_map(|word| word.split_once(':')).map(parameter)
}

pub(crate) fn signatures(class: Class, form: Form) -> impl Iterator<Item = &'static Signature> {
    SIGNATURES.iter().filter(move |it| it.class == class && it.form == form)
}

pub(crate) fn signature(class: Class, form: Form, name: &[u8]) -> Option<&'static Signature> {
    signatures(class, form).find(|it| it.name.as_bytes() == name)
}

/// The commands other than `trigger` and `generator`.
pub(crate) fn plain_commands() -> impl Iterator<Item = &'static Signature> {
    SIGNATURES.iter().filter(|it| matches!(it.class, Class::Command | Class::Console))
}

/// Every word that can start a line.
pub(crate) fn command_words() -> impl Iterator<Item = &'static str> {
    ["trigger", "generator"].into_iter().chain(plain_commands().map(|it| it.name))
}

impl Parameter {
    pub(crate) fn repeats(&self) -> bool {
        self.ty == Type::Bonus
    }
}

impl Type {
    fn sort(self) -> Sort {
        match self {
            Self::Text => Sort::Text,
            Self::Int => Sort::Int,
            Self::Num => Sort::Float,
            Self::Milliseconds | Self::Tenths => Sort::Duration,
            Self::Name => Sort::Ref("name"),
            Self::Tag => Sort::Ref("sprite"),
            Self::Sprite => Sort::Ref("sprite type"),
            Self::Controller => Sort::Ref("controller"),
            Self::Bonus => Sort::Ref("bonus"),
            Self::Side | Self::Letter => Sort::Ref("direction"),
        }
    }
}

impl Signature {
    /// The whole line, as the author should write it.
    pub(crate) fn usage(&self) -> String {
        let start = match (self.class, self.form) {
            (Class::Event, Form::Mail) => "trigger NAME TARGETS ",
            (Class::Event, _) => "trigger TARGETS ",
            (Class::Generator, Form::Game) => "generator ",
            _ => "",
        };
        let shown = self.arguments.iter().map(|it| match (it.optional, it.repeats()) {
            (true, _) => format!(" [{}]", it.name),
            (_, true) => format!(" {}...", it.name),
            _ => format!(" {}", it.name),
        });
        format!("{start}{}{}", self.name, shown.collect::<String>())
    }
}

impl Special {
    pub(crate) const ALL: [Self; 4] = [Self::Done, Self::Winner, Self::Fail, Self::Restart];

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name().as_bytes() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Done => "level-done",
            Self::Winner => "level-winner",
            Self::Fail => "level-fail",
            Self::Restart => "level-restart",
        }
    }
}

impl Side {
    pub(crate) const WORDS: [(&str, Self); 4] = [
        ("above", Self::Above),
        ("below", Self::Below),
        ("left", Self::Left),
        ("right", Self::Right),
    ];

    pub(crate) fn from_first_letter(word: &[u8]) -> Option<Self> {
        match word.first()?.to_ascii_lowercase() {
            b'o' => Some(Self::Around),
            letter => Self::WORDS.iter().find(|it| it.0.as_bytes()[0] == letter).map(|it| it.1),
        }
    }
}
