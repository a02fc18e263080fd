//! A term's words, with holes for its arguments.

/// `{name}` or `{1}` is a parameter, by its name or its position. `{name|yes|no}` picks words by a
/// parameter that is true or false. What stands between `[` and `]` is left out unless the script
/// writes one of the parameters there: `show {text}[ for {time}]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Words(String),
    Hole(usize),
    Choice(usize, [String; 2]),
    Optional(Template),
}

/// Where a template's arguments come from: a script, a trace, or a term's own parameters.
pub trait Filling {
    fn words(&self, parameter: usize) -> String;

    /// Whether the argument is more than a default.
    fn is_given(&self, parameter: usize) -> bool;

    fn is_true(&self, parameter: usize) -> bool;
}

impl Template {
    /// `position` finds a parameter by its name or number. `None` if a bracket is left open or a
    /// hole names no parameter.
    pub fn parse(mut text: &str, position: &impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let mut parts = Vec::new();
        if text == "-" {
            return Some(Self(parts));
        }
        while let Some(start) = text.find(['{', '[']) {
            parts.push(Part::Words(text[..start].to_owned()));
            let is_optional = text[start..].starts_with('[');
            let (inside, rest) =
                text[start + 1..].split_once(if is_optional { ']' } else { '}' })?;
            parts.push(match inside.split('|').collect::<Vec<_>>()[..] {
                _ if is_optional => Part::Optional(Self::parse(inside, position)?),
                [name] => Part::Hole(position(name)?),
                [name, yes, no] => Part::Choice(position(name)?, [no.into(), yes.into()]),
                _ => return None,
            });
            text = rest;
        }
        parts.push(Part::Words(text.to_owned()));
        Some(Self(parts))
    }

    /// Words with no holes.
    pub fn plain(words: impl Into<String>) -> Self {
        Self(vec![Part::Words(words.into())])
    }

    /// Whether it has no words, and leaves them to the script's own text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fill(&self, filling: &impl Filling) -> String {
        let mut filled = String::new();
        for part in &self.0 {
            match part {
                Part::Words(words) => filled += words,
                Part::Hole(index) => filled += &filling.words(*index),
                Part::Choice(index, words) => {
                    filled += &words[usize::from(filling.is_true(*index))]
                }
                Part::Optional(inner) if inner.has_hole(&|index| filling.is_given(index)) => {
                    filled += &inner.fill(filling);
                }
                Part::Optional(_) => {}
            }
        }
        filled
    }

    /// Whether it has a hole for any parameter that is `wanted`.
    pub fn has_hole(&self, wanted: &impl Fn(usize) -> bool) -> bool {
        self.0.iter().any(|part| match part {
            Part::Words(_) => false,
            Part::Hole(index) | Part::Choice(index, _) => wanted(*index),
            Part::Optional(inner) => inner.has_hole(wanted),
        })
    }
}
