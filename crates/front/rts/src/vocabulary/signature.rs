//! The notation of the `params` column.
//!
//! `name:type` is required and `[name:type=default]` optional. Arguments in one pair of brackets
//! come together, and a `?` after it lets later ones be given without them. A name in capitals
//! may also be written `NAME=value`; in braces it has to be. `*9` repeats the last argument up to
//! nine times, quotes around a type allow quotes around the value, and the game is not given an
//! argument whose name starts with `_`.

use std::fmt;

use chumsky::prelude::*;
use trigc_diagnostics::spelt;
use trigc_diagnostics::table::Spelt;
use trigc_ir::level::{self, Sort};

#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    pub params: Vec<Param>,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: String,
    pub ty: Type,
    /// The words that a [`Type::Choice`] allows.
    pub choices: Vec<String>,
    pub quotable: bool,
    /// How often it may be given.
    pub repeats: usize,
    pub fallback: Fallback,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    /// `together` counts this argument and those after it in the same brackets.
    Optional {
        together: usize,
        skippable: bool,
    },
    KeywordOnly,
}

/// The value of an argument that is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fallback {
    None,
    Written(String),
    CentreX,
    CentreY,
    /// The middle of the trigger's heights, or the floor.
    CentreZ,
    /// The lowest of the trigger's heights, or the floor.
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Token,
    Int,
    Slot,
    SectorTag,
    Angle,
    Float,
    Percent,
    AnyPercent,
    Density,
    Time,
    Bool,
    Flag,
    Plane,
    Surface,
    Choice,
    String,
    Text,
    Texture,
    ScriptTag,
    State,
    When,
    Benefit,
    Condition,
    Name(Named),
}

spelt! {
    /// What a name refers to.
    Named {
        Script = "script", Label = "label", Map = "map", Thing = "thing", AnyThing = "anything",
        ThingName = "thingname", Weapon = "weapon", Sound = "sound", LanguageKey = "ldf",
        Image = "image", Colour = "colour", FogColour = "fogcolour", Style = "style",
        Movie = "movie", LineType = "linetype", Music = "music",
    }
}

impl Type {
    fn sort(self) -> Sort {
        use Type::*;
        match self {
            Int | Slot => Sort::Int,
            Angle | Float => Sort::Float,
            Time => Sort::Duration,
            Bool | Flag => Sort::Bool,
            String | Text => Sort::Text,
            Percent | AnyPercent | Density | State | Benefit | Condition => Sort::Compound,
            Token | Plane | Surface | Choice | When => Sort::Ref("name"),
            SectorTag => Sort::Ref("sector tag"),
            ScriptTag => Sort::Ref("tag"),
            Texture => Sort::Ref("texture"),
            Name(named) => Sort::Ref(named.word()),
        }
    }

    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "token" => Self::Token,
            "int" => Self::Int,
            "slot" => Self::Slot,
            "sectortag" => Self::SectorTag,
            "angle" => Self::Angle,
            "float" => Self::Float,
            "percent" => Self::Percent,
            "anypercent" => Self::AnyPercent,
            "density" => Self::Density,
            "time" => Self::Time,
            "bool" => Self::Bool,
            "flag" => Self::Flag,
            "plane" => Self::Plane,
            "surface" => Self::Surface,
            "string" => Self::String,
            "text" => Self::Text,
            "texture" => Self::Texture,
            "scripttag" => Self::ScriptTag,
            "state" => Self::State,
            "when" => Self::When,
            "benefit" => Self::Benefit,
            "condition" => Self::Condition,
            _ if word.starts_with(|c: char| c.is_ascii_uppercase()) => Self::Choice,
            _ => Self::Name(Named::from_word(word)?),
        })
    }
}

impl Signature {
    /// More than this would not fit in a call to the game.
    const MOST_VALUES: usize = 16;

    pub(super) fn parse(text: &str) -> Option<Self> {
        let word = || {
            let letter =
                any().filter(|c: &char| c.is_ascii_alphanumeric() || "_/@%.-".contains(*c));
            letter.repeated().at_least(1).to_slice()
        };
        let quoted = word().delimited_by(just('"'), just('"')).map(|ty| (ty, true));
        let param = group((
            word().then_ignore(just(':')),
            quoted.or(word().map(|ty| (ty, false))),
            just('*').ignore_then(word()).or_not(),
            just('=').ignore_then(word()).or_not(),
        ))
        .try_map(|(name, ty, repeats, fallback), _| {
            Param::new(name, ty, repeats, fallback).ok_or_else(EmptyErr::default)
        });
        let optional = (param.padded().repeated().at_least(1).collect::<Vec<_>>())
            .delimited_by(just('['), just(']'))
            .then(just('?').or_not())
            .map(|(mut params, mark)| {
                for (after, param) in params.iter_mut().rev().enumerate() {
                    let (together, skippable) = (after + 1, mark.is_some());
                    param.presence = Presence::Optional { together, skippable };
                }
                params
            });
        let keyword = (param.delimited_by(just('{'), just('}')))
            .map(|param| vec![Param { presence: Presence::KeywordOnly, ..param }]);
        let part = choice((optional, keyword, param.map(|param| vec![param])));
        let parts = part.padded().repeated().collect::<Vec<_>>();
        let parts: ParseResult<_, EmptyErr> = Parser::<_, _, extra::Default>::parse(&parts, text);
        let params = parts.into_result().ok()?.concat();
        let only_last_repeats = params.iter().rev().skip(1).all(|param| param.repeats == 1);
        let values: usize = params.iter().map(|param| param.repeats).sum();
        (only_last_repeats && values <= Self::MOST_VALUES).then_some(Self { params })
    }

    pub(super) fn term_params(&self) -> Vec<level::Param> {
        let param = |it: &Param| level::Param {
            name: it.plain_name(),
            sort: it.ty.sort(),
            is_optional: it.presence != Presence::Required,
        };
        self.params.iter().map(param).collect()
    }

    pub(crate) fn required(&self) -> usize {
        self.params.iter().filter(|param| param.presence == Presence::Required).count()
    }

    /// The parameter that takes the value at `index`; a repeated one takes all from its own on.
    pub(crate) fn param(&self, index: usize) -> Option<&Param> {
        self.params.get(index).or(self.params.last())
    }
}

impl Param {
    fn new(
        name: &str,
        (ty, quotable): (&str, bool),
        repeats: Option<&str>,
        fallback: Option<&str>,
    ) -> Option<Self> {
        let fallback = match fallback {
            None => Fallback::None,
            Some("@x") => Fallback::CentreX,
            Some("@y") => Fallback::CentreY,
            Some("@z") => Fallback::CentreZ,
            Some("@bottom") => Fallback::Bottom,
            Some(text) => Fallback::Written(text.to_owned()),
        };
        Some(Self {
            name: name.to_owned(),
            ty: Type::from_word(ty)?,
            choices: ty.split('/').map(str::to_owned).collect(),
            quotable,
            repeats: repeats.unwrap_or("1").parse::<std::num::NonZeroU8>().ok()?.get().into(),
            fallback,
            presence: Presence::Required,
        })
    }

    pub(crate) fn is_keyword(&self) -> bool {
        self.name.starts_with(|c: char| c.is_ascii_uppercase())
    }

    /// Whether the game is given this argument.
    pub(crate) fn is_used(&self) -> bool {
        !self.name.starts_with('_') && self.ty != Type::When
    }

    /// The name in messages and in the game's interface.
    pub(crate) fn plain_name(&self) -> String {
        self.name.trim_start_matches('_').to_ascii_lowercase()
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut in_brackets = false;
        for param in &self.params {
            let mut name = match param.ty {
                Type::Choice => param.choices.join("/"),
                Type::Flag => param.name.to_ascii_uppercase(),
                Type::String => format!("\"{}\"", param.name),
                _ => param.plain_name(),
            };
            if param.repeats > 1 {
                name.push_str("...");
            }
            match param.presence {
                Presence::Required => write!(f, " {name}")?,
                Presence::KeywordOnly => write!(f, " [{}={name}]", param.name)?,
                Presence::Optional { together, .. } => {
                    let open = if in_brackets { "" } else { "[" };
                    in_brackets = together > 1;
                    write!(f, " {open}{name}{}", if in_brackets { "" } else { "]" })?;
                }
            }
        }
        Ok(())
    }
}
