//! Matches a line's words with a signature from the vocabulary.

use bstr::ByteSlice;
use trigc_diagnostics::{Diagnostic, Findings, Fix, Safety, Span, Spanned, quote, suggest};

use super::value::{choose, number, side_by_letter};
use super::{Bounds, Sprites, Word, line};
use crate::rules;
use crate::vocabulary::{self, Class, Controller, Parameter, Side, Signature, SpriteType, Type};

/// A line's values, by the names that its signature gives them.
#[derive(Debug)]
pub(crate) struct Arguments<'a>(Vec<(&'static str, Spanned<Value<'a>>)>);

#[derive(Debug)]
pub(crate) enum Value<'a> {
    Word(Word<'a>),
    Int(i32),
    Num(f32),
    Sprite(&'static SpriteType),
    Controller(&'static Controller),
    Bonus(&'static str),
    Side(Side),
}

/// Reads `words`, which follow the word at `head`. Gives `None` where the game skips the line.
pub(super) fn read<'a>(
    signature: &'static Signature,
    head: Span,
    words: &[Word<'a>],
    findings: &mut Findings,
) -> Option<Arguments<'a>> {
    let (positional, rest) = words.split_at(positional_count(signature, words));
    let usage = || format!("write `{}`", signature.usage());
    if let Some(absent) = missing(signature, words) {
        let message = format!("`{}` lacks its {}", signature.name, absent.name);
        let span = positional.last().map_or(head, |last| head.to(last.span));
        let finding = Diagnostic::new(rules::WRONG_WORD_COUNT, span, message);
        findings.push(finding.label("the game skips the line").help(usage()));
        return None;
    }
    let repeated = signature.arguments.last().filter(|last| last.repeats()).into_iter().cycle();
    let mut arguments = Arguments(Vec::new());
    let mut readable = true;
    for (parameter, word) in signature.arguments.iter().chain(repeated).zip(positional) {
        readable &= arguments.add(parameter, word.clone(), findings) || parameter.repeats();
    }
    let surplus = rest.iter().position(|word| keyword(word).is_none());
    if let Some(index) = surplus.filter(|_| signature.class != Class::Console) {
        findings.push(surplus_word(&words[..=positional.len() + index], &rest[index..], usage()));
    }
    for (key, value) in rest.iter().filter_map(keyword) {
        match signature.keywords.iter().find(|it| it.name.as_bytes() == &*key.value) {
            None => findings.push(unknown_keyword(signature, &key, rest)),
            Some(parameter) => match arguments.find(parameter.name) {
                None => _ = arguments.add(parameter, value, findings),
                Some(first) => findings.push(repeated_keyword(&key, first.span)),
            },
        }
    }
    readable.then_some(arguments)
}

/// The first argument that `words` should have and do not.
pub(super) fn missing(signature: &'static Signature, words: &[Word]) -> Option<&'static Parameter> {
    signature.arguments.get(positional_count(signature, words)).filter(|it| !it.optional)
}

/// Splits `key=value`.
pub(super) fn keyword<'a>(word: &Word<'a>) -> Option<(Word<'a>, Word<'a>)> {
    let equals = word.value.find_byte(b'=').filter(|&index| index > 0)?;
    Some((line::part(word, 0..equals), line::part(word, equals + 1..word.value.len())))
}

/// The values of `key = value`, `key= value` and `key =value`, which the game does not see.
pub(super) fn detached_values<'w, 'a>(
    signature: &'static Signature,
    words: &'w [Word<'a>],
) -> impl Iterator<Item = &'w Word<'a>> {
    let is_key = |word: &[u8]| signature.keywords.iter().any(|it| it.name.as_bytes() == word);
    (0..words.len()).filter_map(move |index| match &words[index..] {
        [key, equals, value, ..] if *equals.value == *b"=" && is_key(&key.value) => Some(value),
        [key, value, ..] if value.value.starts_with(b"=") && is_key(&key.value) => Some(value),
        [key, value, ..] if key.value.strip_suffix(b"=").is_some_and(is_key) => {
            keyword(value).is_none().then_some(value)
        }
        _ => None,
    })
}

/// Keywords follow the positional arguments, but free text may hold `=`.
fn positional_count(signature: &Signature, words: &[Word]) -> usize {
    let parameter = |index| {
        signature.arguments.get(index).or(signature.arguments.last().filter(|last| last.repeats()))
    };
    let fits = |&(index, word): &(usize, &Word)| {
        parameter(index).is_some_and(|it| it.ty == Type::Text || keyword(word).is_none())
    };
    words.iter().enumerate().take_while(fits).count()
}

/// `read` ends with the first word too many, and `surplus` starts with it.
fn surplus_word(read: &[Word], surplus: &[Word], usage: String) -> Diagnostic {
    let word = &surplus[0];
    let message = format!("{} is one word too many", quote(&word.value));
    let finding =
        Diagnostic::new(rules::WRONG_WORD_COUNT, word.span, message).label("the game ignores it");
    let before = read.len().checked_sub(2).and_then(|index| keyword(&read[index]));
    let is_spaced = before.as_ref().is_some_and(|(_, value)| value.value.is_empty())
        || surplus.iter().take(2).any(|word| word.value.starts_with(b"="));
    let is_closed = surplus.iter().any(|word| word.value.ends_with(b"\""));
    match before {
        _ if is_spaced => finding.help("write a keyword with no space on either side of its `=`"),
        Some((key, value)) if value.value.starts_with(b"\"") && is_closed => {
            let fix = Fix::replace(Safety::Unsafe, key.span.before(), "\"")
                .and(value.span.slice(0..1), "");
            finding.help("quote the keyword too, as in `\"msg=Two words\"`").fix(fix)
        }
        Some(_) => {
            finding.help("put keywords last, and quote one with spaces: `\"msg=Two words\"`")
        }
        None => finding.help(format!("{usage}, with `\"` round text that has spaces")),
    }
}

/// Suggests only a keyword that the line may have, and that is not among the `written` ones.
fn unknown_keyword(signature: &Signature, key: &Word, written: &[Word]) -> Diagnostic {
    let message = format!("`{}` takes no keyword {}", signature.name, quote(&key.value));
    let finding =
        Diagnostic::new(rules::IGNORED_KEYWORD, key.span, message).label("the game ignores it");
    let is_free = |name: &&str| {
        let mut keys = written.iter().take(super::GAME_LINE_WORDS).filter_map(keyword);
        (signature.name, *name) != ("multi", "objtag")
            && keys.all(|(key, _)| *key.value != *name.as_bytes())
    };
    let mut free = signature.keywords.iter().map(|it| it.name).filter(is_free);
    if *key.value == *b"tag" && signature.keywords.iter().any(|it| it.name == "objtag") {
        let finding =
            finding.help("write `objtag=` to tag the sprite, or `gentag=` to name the generator");
        return match free.find(|name| *name == "objtag") {
            Some(name) => finding.fix(Fix::replace(Safety::Unsafe, key.span, name)),
            None => finding,
        };
    }
    finding.did_you_mean(suggest::nearest(&key.value, free))
}

fn repeated_keyword(key: &Word, first: Span) -> Diagnostic {
    Diagnostic::new(
        rules::IGNORED_KEYWORD,
        key.span,
        format!("{} is given twice", quote(&key.value)),
    )
    .label("the game ignores this one")
    .related(first, "and uses this one")
}

impl<'a> Arguments<'a> {
    fn add(&mut self, parameter: &Parameter, word: Word<'a>, findings: &mut Findings) -> bool {
        let span = word.span;
        let value = match parameter.ty {
            Type::Text | Type::Name | Type::Tag => Some(Value::Word(word)),
            Type::Int | Type::Milliseconds | Type::Tenths => {
                number(&word, true, |_| true, findings).map(Value::Int)
            }
            Type::Num => number(&word, false, |it: &f32| it.is_finite(), findings).map(Value::Num),
            Type::Sprite => {
                choose(&word, "sprite type", &vocabulary::SPRITE_TYPES, |it| it.name, findings)
                    .map(Value::Sprite)
            }
            Type::Controller => {
                choose(&word, "controller", &vocabulary::CONTROLLERS, |it| it.name, findings)
                    .map(Value::Controller)
            }
            Type::Bonus => choose(&word, "bonus", &vocabulary::BONUSES, |it| it, findings)
                .map(|bonus| Value::Bonus(bonus)),
            Type::Side => choose(&word, "direction", &Side::WORDS, |it| it.0, findings)
                .map(|side| Value::Side(side.1)),
            Type::Letter => side_by_letter(&word, findings).map(Value::Side),
        };
        let readable = value.is_some();
        self.0.extend(value.map(|value| (parameter.name, Spanned::new(value, span))));
        readable
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Spanned<Value<'a>>> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    fn get<T>(&self, name: &str, pick: impl Fn(&Value<'a>) -> Option<T>) -> Option<Spanned<T>> {
        let found = self.find(name)?;
        Some(Spanned::new(pick(&found.value)?, found.span))
    }

    pub(super) fn word(&self, name: &str) -> Option<Word<'a>> {
        self.get(name, |it| if let Value::Word(it) = it { Some(it.value.clone()) } else { None })
    }

    pub(super) fn int(&self, name: &str) -> Option<Spanned<i32>> {
        self.get(name, |it| if let Value::Int(it) = it { Some(*it) } else { None })
    }

    pub(super) fn num(&self, name: &str) -> Option<Spanned<f32>> {
        self.get(name, |it| if let Value::Num(it) = it { Some(*it) } else { None })
    }

    pub(super) fn sprites(&self) -> Option<Sprites> {
        self.get("TYPE", |it| if let Value::Sprite(it) = it { Some(*it) } else { None })
    }

    pub(super) fn controller(&self, name: &str) -> Option<Spanned<&'static Controller>> {
        self.get(name, |it| if let Value::Controller(it) = it { Some(*it) } else { None })
    }

    pub(super) fn side(&self) -> Option<Spanned<Side>> {
        self.get("DIRECTION", |it| if let Value::Side(it) = it { Some(*it) } else { None })
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        Some(Bounds { min: self.int("MIN")?, max: self.int("MAX")? })
    }

    pub(crate) fn bonuses(&self) -> Vec<&'static str> {
        let bonus = |it: &Value| if let Value::Bonus(name) = it { Some(*name) } else { None };
        self.0.iter().filter_map(|(_, it)| bonus(&it.value)).collect()
    }
}
