//! Reads one token as a value of its parameter's type.

use std::borrow::Cow;

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, quote, suggest};

use super::benefits::{Benefit, Condition};
use super::lexer::Token;
use super::tree::{ScriptTag, StateLabel, Value};
use super::when::When;
use super::{Known, number, scalar};
use crate::name;
use crate::rules::{BAD_ARGUMENT, CRASHING_ARGUMENT, QUITS, QUOTED_NAME};
use crate::vocabulary::{Named, Param, Type};

const TIP_SLOTS: i32 = 45;
const LONGEST_TEXTURE_NAME: usize = 8;
pub(crate) const SURFACES: [&str; 15] = [
    "FLOOR",
    "CEILING",
    "SKY",
    "RIGHT_UPPER",
    "RIGHT_MIDDLE",
    "RIGHT_LOWER",
    "LEFT_UPPER",
    "LEFT_MIDDLE",
    "LEFT_LOWER",
    "FRONT_UPPER",
    "FRONT_MIDDLE",
    "FRONT_LOWER",
    "BACK_UPPER",
    "BACK_MIDDLE",
    "BACK_LOWER",
];

/// What the engine makes of a token, and what is wrong with it. It may be both.
pub(super) struct Reading<T> {
    pub value: Option<T>,
    pub mistake: Option<Box<Diagnostic>>,
}

impl<T> Reading<T> {
    pub(super) fn of(value: T) -> Self {
        Self { value: Some(value), mistake: None }
    }

    pub(super) fn lost(mistake: Diagnostic) -> Self {
        Self { value: None, mistake: Some(Box::new(mistake)) }
    }

    pub(super) fn fatal(mistake: Diagnostic) -> Self {
        Self::lost(mistake.label(QUITS))
    }

    pub(super) fn despite(self, mistake: Option<Diagnostic>) -> Self {
        Self { mistake: self.mistake.or(mistake.map(Box::new)), ..self }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: self.value.map(change), mistake: self.mistake }
    }

    /// Goes on reading the value; a new mistake takes the place of a lesser one before it.
    pub(super) fn and_then<U>(self, next: impl FnOnce(T) -> Reading<U>) -> Reading<U> {
        let Some(value) = self.value else { return Reading { value: None, mistake: self.mistake } };
        let next = next(value);
        Reading { mistake: next.mistake.or(self.mistake), ..next }
    }
}

/// A token that the engine cannot take as `what`.
pub(super) fn not_a(token: &Token, what: &str) -> Diagnostic {
    let finding =
        Diagnostic::new(BAD_ARGUMENT, token.span, format!("{} is not {what}", quote(&token.text)));
    match token.definition {
        Some(definition) => finding.related(definition, "it stands for that because of this"),
        None => finding,
    }
}

pub(super) fn read<'a>(param: &Param, token: &Token<'a>, known: &Known) -> Reading<Value<'a>> {
    let is = |word: &str| name::same(&token.text, word);
    let int_where = |allowed: fn(i32) -> bool, what: &str| {
        scalar::int(token).and_then(|value| match allowed(value) {
            true => Reading::of(Value::Int(value)),
            false => Reading::fatal(not_a(token, what)),
        })
    };
    match param.ty {
        Type::Token => Reading::of(Value::Name(token.text.clone())),
        Type::Int => scalar::int(token).map(Value::Int),
        Type::Slot => int_where(|slot| (1..=TIP_SLOTS).contains(&slot), "a tip slot from 1 to 45"),
        Type::SectorTag => int_where(|tag| tag != 0, "a sector tag, because it means \"untagged\""),
        Type::Angle => scalar::angle(token).map(Value::Float),
        Type::Float => scalar::float(token).map(Value::Float),
        Type::Percent => scalar::percent(token, true).map(Value::Float),
        Type::Density if is("SAME") || is("CLEAR") => Reading::of(Value::Name(token.text.clone())),
        Type::AnyPercent | Type::Density => scalar::percent(token, false).map(Value::Float),
        Type::Time => scalar::time(token).map(Value::Tics),
        Type::Bool => scalar::bool(token).map(Value::Bool),
        Type::Flag => choice(token, &[param.name.to_ascii_uppercase()]).map(|_| Value::Bool(true)),
        Type::Plane => match scalar::bool(token).value {
            Some(floor) => Reading::of(word(SURFACES[usize::from(!floor)])),
            None => choice(token, &SURFACES[..2]).map(word),
        },
        Type::Surface => choice(token, &SURFACES)
            .map(|surface| word(surface.replace("FRONT", "RIGHT").replace("BACK", "LEFT"))),
        Type::Choice => choice(token, &param.choices).map(word),
        Type::String if !token.text.starts_with(b"\"") => Reading::fatal(
            not_a(token, "in quotes").help("put the whole text between straight double quotes"),
        ),
        Type::String | Type::Text => Reading::of(Value::Text(unquote(&token.text))),
        Type::Texture if token.text.len() > LONGEST_TEXTURE_NAME => Reading::fatal(not_a(
            token,
            "a texture name, which has at most 8 letters and no quotes",
        )),
        Type::Texture => bare(token).map(Value::Name),
        Type::ScriptTag => bare(token).map(|text| Value::Tag(ScriptTag::new(&text))),
        Type::State => bare(token).and_then(|_| state(token)),
        Type::When => When::read(token).map(Value::When),
        Type::Benefit => Benefit::read(token, known).map(|it| Value::Benefit(Box::new(it))),
        Type::Condition => Condition::read(token, known).map(|it| Value::Condition(Box::new(it))),
        Type::Name(_) if param.quotable => Reading::of(Value::Name(unquote(&token.text))),
        Type::Name(named) => name(named, token),
    }
}

fn word<'a>(word: impl Into<String>) -> Value<'a> {
    Value::Name(Cow::Owned(word.into().into_bytes()))
}

fn name<'a>(named: Named, token: &Token<'a>) -> Reading<Value<'a>> {
    let is_number = matches!(token.text.first(), Some(b'0'..=b'9' | b'-' | b'+'));
    match named {
        Named::LineType | Named::Music => scalar::int(token).map(Value::Int),
        Named::Thing if is_number => scalar::int(token).map(Value::Int),
        Named::AnyThing if is_number => scalar::int(token)
            .map(|number| if number > 0 { Value::Int(number) } else { word("ANY") }),
        Named::AnyThing if name::same(&token.text, "ANY") => Reading::of(word("ANY")),
        Named::Colour | Named::FogColour if token.text.starts_with(b"#") => rgb(token),
        // Quotes do no harm if the label has them too, and if not it is reported as undefined.
        Named::Label => Reading::of(Value::Name(token.text.clone())),
        _ => bare(token).map(Value::Name),
    }
}

fn rgb<'a>(token: &Token<'a>) -> Reading<Value<'a>> {
    let digits = token.text[1..].iter().take_while(|digit| digit.is_ascii_hexdigit()).count();
    let mistake = || not_a(token, "a colour").help("write six hex digits, as in `#FF8000`");
    let colour = Reading::of(Value::Name(token.text.clone()));
    match digits {
        6 if token.text.len() == 7 => colour,
        // The engine reads up to two digits three times, and ignores the rest.
        5.. => colour
            .despite(Some(mistake().severity(Severity::Error).label("the game shows another one"))),
        _ => {
            let mistake = Diagnostic { rule: CRASHING_ARGUMENT, ..mistake() };
            Reading::lost(mistake.severity(Severity::Error).label("the game quits when this runs"))
        }
    }
}

fn choice<'c>(token: &Token, choices: &'c [impl AsRef<str>]) -> Reading<&'c str> {
    let choices = || choices.iter().map(AsRef::as_ref);
    if let Some(found) = choices().find(|choice| name::same(&token.text, choice)) {
        return Reading::of(found);
    }
    let list: Vec<_> = choices().map(quote).collect();
    let what =
        if let [only] = &list[..] { only.clone() } else { format!("one of {}", list.join(", ")) };
    let is_part =
        |choice: &&str| token.text.split(|&byte| byte == b'_').any(|it| name::same(it, choice));
    let near = suggest::nearest(&token.text, choices()).or_else(|| choices().find(is_part));
    Reading::fatal(not_a(token, &what).did_you_mean(near))
}

/// A name from which the engine does not remove quotes.
fn bare<'a>(token: &Token<'a>) -> Reading<Cow<'a, [u8]>> {
    let mistake =
        token.text.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).map(|inner| {
            let finding =
                Diagnostic::new(QUOTED_NAME, token.span, "these quotes become part of the name")
                    .label("so it matches only a name that is quoted too")
                    .help("write it without quotes, and with `_` for a space");
            let corrected: Vec<u8> =
                inner.iter().map(|&byte| if byte == b' ' { b'_' } else { byte }).collect();
            match inner.is_empty() {
                true => finding,
                false => finding.fix(Fix::replace(Safety::Unsafe, token.span, corrected)),
            }
        });
    Reading::of(token.text.clone()).despite(mistake)
}

fn state<'a>(token: &Token<'a>) -> Reading<Value<'a>> {
    let mut parts = token.text.splitn(2, |&byte| byte == b':');
    let label = parts.next().unwrap_or_default().to_vec();
    if label.is_empty() {
        return Reading::fatal(not_a(token, "a state").help("write `LABEL` or `LABEL:frame`"));
    }
    let frame = parts.next().and_then(number::float).map_or(1, |(frame, _)| frame as i32).max(1);
    Reading::of(Value::State(Box::new(StateLabel { label, frame })))
}

/// Text without its quotes, and with `\n` as a line break. A bare word stays as it is.
fn unquote<'a>(text: &Cow<'a, [u8]>) -> Cow<'a, [u8]> {
    fn inner(text: &[u8]) -> Option<&[u8]> {
        text.strip_prefix(b"\"").map(|rest| rest.strip_suffix(b"\"").unwrap_or(rest))
    }
    if let Cow::Borrowed(text) = text
        && let Some(plain) = inner(text).filter(|inner| !inner.contains(&b'\\'))
    {
        return Cow::Borrowed(plain);
    }
    let Some(mut rest) = inner(text) else { return text.clone() };
    let mut unquoted = Vec::with_capacity(rest.len());
    while let Some((byte, after)) = match rest {
        [b'\\', b'n' | b'N', after @ ..] => Some((&b'\n', after)),
        _ => rest.split_first(),
    } {
        unquoted.push(*byte);
        rest = after;
    }
    Cow::Owned(unquoted)
}
