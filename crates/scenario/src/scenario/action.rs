//! The actions that an expectation asks for.

use std::borrow::Cow;
use std::fmt;

use bstr::ByteSlice;
use trigc_diagnostics::{Charset, Diagnostic, quote, suggest};

use super::statement::Read;
use crate::lexicon::loose;
use crate::rules::{IMPOSSIBLE_EXPECTATION, SCENARIO_SYNTAX};
use crate::trace::{Action, Named, Value};
use crate::{ActionParameter, Amount, Catalogue, Clock, Hole, Naming, Takes, Word};

/// Whatever is left out matches anything, so the default pattern matches every action.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActionPattern {
    pub(crate) name: Option<String>,
    leading: Vec<ValuePattern>,
    named: Vec<(String, ValuePattern)>,
    players: Option<Vec<u32>>,
    pub(crate) trigger: Option<String>,
    /// The words after the name, as they were typed.
    written: String,
}

#[derive(Clone, Debug)]
struct ValuePattern {
    word: Word,
    amount: Option<Amount>,
    /// `None` where a position may stand for any of several.
    parameter: Option<ActionParameter>,
}

impl ActionPattern {
    /// `None` if the first word names no action.
    pub(super) fn read(words: &[Word], catalogue: &Catalogue, clock: Clock) -> Read<Option<Self>> {
        let Some((name, words)) = words.split_first() else { return Ok(None) };
        let Some((name, signature)) = catalogue.action(&name.text()) else { return Ok(None) };
        let mut pattern = Self { name: Some(name.clone()), ..Self::default() };
        for word in words {
            pattern.written += &format!(" {word}");
            let Some((key, value)) = word.key_and_value() else {
                if pattern.leading.len() == signature.arguments {
                    let message = format!("`{name}` has no argument for {}", quote(&word.bytes));
                    let finding = Diagnostic::new(IMPOSSIBLE_EXPECTATION, word.span, message)
                        .label("text of several words needs quotes")
                        .help(format!("it is written `{name}{signature}`"));
                    return Err(finding.into());
                }
                let parameter = signature.at(pattern.leading.len());
                pattern.leading.push(ValuePattern::new(word.clone(), parameter, clock)?);
                continue;
            };
            let parameter = signature.parameters.iter().find(|it| key.is(&it.name));
            if key.is("players") || (key.is("player") && parameter.is_none()) {
                pattern.players = Some(players(&value)?);
            } else if let Some(parameter) = parameter {
                let value = ValuePattern::new(value, Some(parameter), clock)?;
                pattern.named.push((parameter.name.clone(), value));
            } else if key.is("trigger") {
                let key = catalogue.trigger(&value.text()).map_err(|refusal| {
                    Diagnostic::new(IMPOSSIBLE_EXPECTATION, value.span, refusal.0)
                })?;
                pattern.trigger = Some(key.to_owned());
            } else {
                let known = signature
                    .parameters
                    .iter()
                    .map(|it| it.name.as_str())
                    .chain(["players", "trigger"]);
                let message = format!("`{name}` has no value called {}", quote(&key.bytes));
                let finding = Diagnostic::new(IMPOSSIBLE_EXPECTATION, key.span, message)
                    .help(format!("it is written `{name}{signature}`"))
                    .did_you_mean(suggest::nearest(&key.bytes, known));
                return Err(finding.into());
            }
        }
        Ok(Some(pattern))
    }

    pub(crate) fn matches(&self, action: &Action) -> bool {
        let leading = || self.leading.iter().zip(&action.arguments);
        let named = |(name, pattern): &(String, ValuePattern)| {
            action.named(name).is_some_and(|it| pattern.names(it))
        };
        self.has_name_of(action)
            && self.leading.len() <= action.arguments.len()
            && leading().all(|(pattern, argument)| pattern.names(argument))
            && self.named.iter().all(named)
            && self.players.as_ref().is_none_or(|players| *players == action.players)
            && (self.trigger.is_none() || self.trigger.as_deref() == action.trigger.as_deref())
    }

    /// Each argument that is spelt out, and whether an action has it.
    pub(crate) fn namings(&self) -> impl Iterator<Item = (Naming<'_>, impl Fn(&Action) -> bool)> {
        let values = self.leading.iter().chain(self.named.iter().map(|it| &it.1));
        values.filter(|it| it.is_literal()).filter_map(move |it| {
            let role = &it.parameter.as_ref()?.name;
            let is_in =
                move |action: &Action| action.named(role).is_some_and(|named| it.names(named));
            Some((Naming { action: self.name.as_deref(), role, name: &it.word }, is_in))
        })
    }

    /// The one first argument that it can match, if there is just one, as traces spell it.
    pub(crate) fn first_argument(&self) -> Option<Cow<'_, [u8]>> {
        let first = self.leading.first()?;
        match (first.amount, first.parameter.as_ref()?.takes) {
            (None, Takes::Name | Takes::Text | Takes::Other) if first.is_literal() => {
                Some(first.word.bytes.as_slice().into())
            }
            (Some(Amount { least, most }), Takes::Whole) if least == most => {
                Some((least as i64).to_string().into_bytes().into())
            }
            _ => None,
        }
    }

    pub(crate) fn has_name_of(&self, action: &Action) -> bool {
        self.name.as_ref().is_none_or(|name| *name == *action.name)
    }

    /// Whether the first argument is text that holds the wanted text, in any case, and yet differs.
    pub(crate) fn is_part_of(&self, action: &Action) -> bool {
        let Some((wanted, argument)) = self.leading.first().zip(action.arguments.first()) else {
            return false;
        };
        let Value::Text(text) = &argument.value else { return false };
        let holds_it = || {
            let anywhere = [b"*", &wanted.word.bytes.to_ascii_lowercase()[..], b"*"].concat();
            fits_wildcards(&anywhere, &text.to_ascii_lowercase())
        };
        self.has_name_of(action) && !wanted.matches(&argument.value) && holds_it()
    }

    /// Whether it spells text in UTF-8 where the action's is in an encoding that nobody stated, so
    /// that the two may well be the same.
    pub(crate) fn cannot_judge(&self, action: &Action) -> bool {
        let is_in_doubt = |pattern: &ValuePattern, value: &Value| {
            let (typed, Value::Text(text)) = (&pattern.word.bytes, value) else { return false };
            !typed.is_ascii() && typed.is_utf8() && !text.is_utf8()
        };
        let mut leading = self.leading.iter().zip(&action.arguments);
        let named = |(name, pattern): &(String, ValuePattern)| {
            action.value(name).is_some_and(|value| is_in_doubt(pattern, value))
        };
        self.has_name_of(action)
            && (leading.any(|(pattern, it)| is_in_doubt(pattern, &it.value))
                || self.named.iter().any(named))
    }

    /// Whether any of its words is not ASCII.
    pub(crate) fn has_other_letters(&self) -> bool {
        !self.written.is_ascii()
    }

    /// The longest literal piece of the first argument, if that is text.
    pub(crate) fn clue(&self) -> Option<Vec<u8>> {
        let text = self.leading.first().filter(|first| first.amount.is_none());
        let pieces = text
            .into_iter()
            .flat_map(|text| text.word.bytes.split(|&byte| matches!(byte, b'*' | b'\n')));
        let longest = pieces.filter(|piece| !piece.is_empty()).max_by_key(|piece| piece.len());
        longest.map(<[u8]>::to_ascii_lowercase)
    }
}

fn players(list: &Word) -> Read<Vec<u32>> {
    let players: Result<Vec<u32>, _> = match list.is("none") {
        true => Ok(Vec::new()),
        false => list.text().split(',').map(str::parse).collect(),
    };
    let mut players = players.map_err(|_| {
        let message = format!("{} is not a list of players", quote(&list.bytes));
        Diagnostic::new(SCENARIO_SYNTAX, list.span, message)
            .help("write `players=1`, `players=1,3` with no spaces, or `players=none`")
    })?;
    players.sort_unstable();
    players.dedup();
    Ok(players)
}

impl ValuePattern {
    /// Refuses a word that no value of the parameter could match.
    fn new(word: Word, parameter: Option<&ActionParameter>, clock: Clock) -> Read<Self> {
        let time = || clock.read(&word.text()).map(|ticks| Amount::exactly(ticks.0 as f64));
        let amount = Amount::read(&word, clock).or_else(time);
        let pattern = Self { amount, word, parameter: parameter.cloned() };
        let wanted = match pattern.takes() {
            _ if pattern.word.is("*") => None,
            Takes::Whole | Takes::Fraction if amount.is_none() && !pattern.word.is("none") => {
                Some("a number")
            }
            Takes::Truth if !pattern.word.is("true") && !pattern.word.is("false") => {
                Some("`true` or `false`")
            }
            _ => None,
        };
        let Some((wanted, parameter)) = wanted.zip(parameter) else { return Ok(pattern) };
        let message = format!(
            "`{}` is {wanted}, so it is never {}",
            parameter.name,
            quote(&pattern.word.bytes)
        );
        Err(Diagnostic::new(IMPOSSIBLE_EXPECTATION, pattern.word.span, message)
            .help("text of several words needs quotes; `trigc run --format expectations` shows how actions are written")
            .into())
    }

    fn takes(&self) -> Takes {
        self.parameter.as_ref().map_or(Takes::Other, |it| it.takes)
    }

    /// Whether it stands for one value.
    fn is_literal(&self) -> bool {
        let is_range = self.amount.is_some_and(|amount| amount.least != amount.most);
        !self.word.bytes.contains(&b'*') && !self.word.is("none") && !is_range
    }

    fn names(&self, named: &Named) -> bool {
        named.spellings().any(|value| self.matches(value))
    }

    fn matches(&self, value: &Value) -> bool {
        let within = |number: f64| self.amount.is_some_and(|amount| amount.accepts(number));
        match value {
            _ if self.word.is("*") => true,
            Value::Nothing => self.word.is("none"),
            Value::Bool(truth) => self.word.is(if *truth { "true" } else { "false" }),
            Value::Int(number) => within(*number as f64),
            Value::Float(number) => within(f64::from(*number)),
            Value::Text(name)
                if self.takes() == Takes::Name && loose(name).eq(loose(&self.word.bytes)) =>
            {
                true
            }
            Value::Text(text) if self.word.is_quoted() => {
                fits_wildcards(&unicode(&self.word.bytes), &unicode(text))
            }
            Value::Text(text) => {
                let lower = |bytes| unicode(bytes).to_ascii_lowercase();
                fits_wildcards(&lower(&self.word.bytes), &lower(text))
                    || text.to_str().ok().and_then(|text| text.parse().ok()).is_some_and(within)
            }
            Value::List(_) => self.word.text() == value.to_string(),
        }
    }
}

/// In UTF-8 where a charset is stated, so that half of a character never matches a letter.
fn unicode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Charset::current() {
        charset if bytes.is_ascii() || charset == Charset::UTF8 => bytes.into(),
        charset => charset.decode(bytes).into_owned().into_bytes().into(),
    }
}

/// Whether `text` is `pattern` with each `*` standing for any run of bytes.
fn fits_wildcards(pattern: &[u8], text: &[u8]) -> bool {
    let mut pieces = pattern.split(|&byte| byte == b'*');
    let Some(rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let after = pieces.try_fold(rest, |rest, piece| Some(&rest[rest.find(piece)? + piece.len()..]));
    after.is_some_and(|rest| rest.ends_with(last))
}

impl fmt::Display for ActionPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "`{name}{}`", self.written),
            None => f.write_str("an action"),
        }
    }
}
