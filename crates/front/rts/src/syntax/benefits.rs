//! Benefits such as `BULLETS(20:200)`, and conditions such as `NOT_HEALTH(50)`.

use chumsky::prelude::*;
use trigc_diagnostics::{Diagnostic, Fix, Rule, Safety, quote, text};

use super::Known;
use super::lexer::Token;
use super::number::{self, TICS_PER_SECOND};
use super::value::Reading;
use crate::analysis::ddf::Kind;
use crate::name;
use crate::rules::{BAD_BENEFIT, BAD_CONDITION, MISREAD_NUMBER};
use crate::vocabulary::Type;
use crate::vocabulary::items::{self, Class, Item};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Benefit {
    /// For a capacity, the name ends in `.LIMIT`.
    pub item: Item,
    pub amount: f32,
    pub limit: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub item: Item,
    pub test: Test,
    /// In tics for a powerup, and 1 for what a player either has or has not.
    pub amount: f32,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    AtLeast,
    MoreThan,
    Exactly,
}

/// `NAME`, or `NAME(inside)`.
fn shape(word: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let name = none_of(b"()").repeated().at_least(1).to_slice();
    let inside = any().and_is(just(b')').then(end()).not()).repeated().at_least(1).to_slice();
    let shape = name.then(inside.delimited_by(just(b'('), just(b')')).or_not());
    Parser::<_, _, extra::Default>::parse(&shape, word).into_output()
}

/// Whether `word` would do as a benefit or condition, whatever its name.
fn is_well_shaped(word: &[u8]) -> bool {
    matches!(shape(word), Some((_, Some(inside))) if matches!(numbers(inside), ([Some(_), _], b"")))
}

/// `HEALTH (5)`, `HEALTH >= 5`, `NOT BLUECARD` or `HEALTH(5), SHELLS(4)`, of which the engine reads
/// the first token. Gives `None` if the rest may be a remark.
pub(super) fn spaced(ty: Type, tokens: &[Token]) -> Option<Diagnostic> {
    let [first, second, ..] = tokens else { return None };
    let span = first.span.to(tokens.last()?.span);
    let (rule, label) = match ty {
        Type::Benefit => (BAD_BENEFIT, "so the benefit is lost"),
        _ => {
            (BAD_CONDITION, "so the condition is dropped or weakened, and the trigger fires early")
        }
    };
    let message = format!("the game reads only {} of this", quote(&first.text));
    let finding = Diagnostic::new(rule, span, message).label(label);
    let bytes = tokens.iter().flat_map(|token| token.text.iter().copied());
    let joined: Vec<u8> = bytes.filter(|&byte| byte != b' ').collect();
    let bracketed = [&first.text, &b"("[..], &second.text, b")"].concat();
    let is_prefix =
        ty == Type::Condition && ["NOT", "EXACT"].iter().any(|it| name::same(&first.text, it));
    let prefixed = || [&name::loose(&first.text), &b"_"[..], &joined[first.text.len()..]].concat();
    let corrected = is_prefix.then(prefixed);
    if let Some(corrected) =
        corrected.or([joined, bracketed].into_iter().find(|it| is_well_shaped(it)))
    {
        let help = format!("write {}, with no spaces", quote(&corrected));
        return Some(finding.help(help).fix(Fix::replace(Safety::Unsafe, span, corrected)));
    }
    let is_list = first.text.ends_with(b",")
        || second.text.starts_with(b",")
        || is_well_shaped(&second.text)
        || items::find(&second.text).is_some();
    let is_comparison = matches!(second.text.first(), Some(b'<' | b'>' | b'=' | b'!'));
    let help = match (is_list, is_comparison) {
        (true, _) => "write one on each line",
        (_, true) => {
            "write `HEALTH(50)` for at least 50, `NOT_HEALTH(50)` for less, `EXACT_HEALTH(50)` for just that"
        }
        _ => return None,
    };
    Some(finding.help(help))
}

/// The amount and limit at the start of `inside`, and what follows them.
fn numbers(inside: &[u8]) -> ([Option<f32>; 2], &[u8]) {
    let Some((amount, rest)) = number::float(inside) else { return ([None, None], inside) };
    match rest.strip_prefix(b":").and_then(number::float) {
        Some((limit, rest)) => ([Some(amount), Some(limit)], rest),
        None => ([Some(amount), None], rest),
    }
}

struct Reader<'r> {
    token: &'r Token<'r>,
    known: &'r Known<'r, 'r>,
    rule: &'static Rule,
    consequence: &'static str,
}

impl Benefit {
    pub(super) fn read(token: &Token, known: &Known) -> Reading<Self> {
        let reader =
            Reader { token, known, rule: BAD_BENEFIT, consequence: "so this does nothing" };
        reader.benefit().unwrap_or_else(|mistake| Reading::lost(*mistake))
    }
}

impl Condition {
    pub(super) fn read(token: &Token, known: &Known) -> Reading<Self> {
        let consequence = "the game drops the condition, so the trigger fires without it";
        let reader = Reader { token, known, rule: BAD_CONDITION, consequence };
        reader.condition().unwrap_or_else(|mistake| Reading::lost(*mistake))
    }
}

type Outcome<T> = Result<T, Box<Diagnostic>>;

impl Reader<'_> {
    fn benefit(&self) -> Outcome<Reading<Benefit>> {
        let (written, inside) = self.shape()?;
        let ([amount, limit], rest) = numbers(inside.unwrap_or_default());
        let stem = written.len().checked_sub(".LIMIT".len());
        let stem = stem.filter(|&at| written[at..].eq_ignore_ascii_case(b".LIMIT"));
        let is_counted = stem.is_some() || limit.is_some() || amount.is_some_and(|it| it > 1.0);
        let mut item = self.item(&written[..stem.unwrap_or(written.len())], 0, is_counted)?;
        let (shown, class) = (quote(written), item.class);
        let refuse = |message, help: &str| Err(Box::new(self.mistake(message).help(help)));
        if matches!(class, Class::State | Class::Total) {
            let help = "give ammo, a key, a weapon, a powerup, `HEALTH` or one colour of armour";
            return refuse(format!("{shown} can be tested, but not given or taken"), help);
        }
        if stem.is_some() && !class.has_capacity() {
            let help = "only ammo, inventory items and counters have one";
            return refuse(format!("{} has no `.LIMIT`", quote(&item.name)), help);
        }
        if limit.is_some() && (stem.is_some() || class.is_yes_or_no()) {
            return refuse(format!("{shown} takes no limit"), "remove the `:` and what follows it");
        }
        let amount = match (amount, class) {
            (None, Class::Powerup) => item.limit.unwrap_or_default(),
            (None, _) if class.is_yes_or_no() => 1.0,
            (None, _) => {
                let help = format!("write it as in `{}(10)`", item.name);
                return refuse(format!("{shown} needs an amount"), &help);
            }
            (Some(amount), _) if class.is_yes_or_no() && amount != 0.0 && amount != 1.0 => {
                return refuse(
                    format!("a player has {shown} once or not at all"),
                    "leave the amount out",
                );
            }
            (Some(amount), _) => amount,
        };
        let limit = if stem.is_some() { 0.0 } else { limit.or(item.limit).unwrap_or(amount) };
        if stem.is_some() {
            item.name.push_str(".LIMIT");
            item.class = Class::Capacity;
        }
        Ok(Reading::of(Benefit { item, amount, limit }).despite(self.unread(rest)))
    }

    fn condition(&self) -> Outcome<Reading<Condition>> {
        let (written, inside) = self.shape()?;
        let (negated, exact) =
            (name::strip_prefix(written, "NOT_"), name::strip_prefix(written, "EXACT_"));
        let stem = negated.or(exact).unwrap_or(written);
        if ["NOT_", "EXACT_"].iter().any(|prefix| name::strip_prefix(stem, prefix).is_some()) {
            let mistake = self.mistake("`NOT_` and `EXACT_` do not combine".to_owned());
            return Err(Box::new(mistake.help("use one of them; a range takes two conditions")));
        }
        let inside = inside.unwrap_or_default();
        let (amount, rest) =
            number::float(inside).map_or((None, inside), |(n, rest)| (Some(n), rest));
        let item =
            self.item(stem, written.len() - stem.len(), amount.is_some_and(|it| it > 1.0))?;
        let given = amount.unwrap_or(1.0);
        let (test, amount) = match item.class {
            class if class.is_yes_or_no() => (Test::AtLeast, 1.0),
            Class::Powerup if inside.is_empty() => (Test::MoreThan, 1.0),
            Class::Powerup => (Test::MoreThan, given * TICS_PER_SECOND),
            Class::Health => (Test::AtLeast, given),
            _ => (Test::AtLeast, (given + 0.5).trunc()),
        };
        let test = if exact.is_some() && !item.class.is_yes_or_no() { Test::Exactly } else { test };
        let unread = match self.unread(rest) {
            Some(_) if rest.len() == inside.len() => Some(
                self.mistake(format!("{} is not an amount", quote(inside)))
                    .label("the game tests for 1 instead")
                    .help(
                        "write a plain number: `HEALTH(50)` is at least 50, `NOT_HEALTH(50)` less",
                    ),
            ),
            unread => unread,
        };
        Ok(Reading::of(Condition { item, test, amount, negated: negated.is_some() })
            .despite(unread))
    }

    fn shape(&self) -> Outcome<(&[u8], Option<&[u8]>)> {
        let word = &self.token.text;
        shape(word).filter(|(name, _)| !name.contains(&b',')).ok_or_else(|| {
            let mistake = self.mistake(format!("cannot read {}", quote(word)));
            Box::new(mistake.help(match word.contains(&b',') {
                true => "write one on each line",
                false => "write `NAME` or `NAME(amount)`, with no spaces",
            }))
        })
    }

    /// Reports what is left in the brackets after the numbers.
    fn unread(&self, rest: &[u8]) -> Option<Diagnostic> {
        if rest.starts_with(b")") {
            let mistake = self.mistake("only the first of this list is read".to_owned());
            return Some(mistake.label("the others are lost").help("write one on each line"));
        }
        let message = || format!("{} is not read", quote(rest));
        (!rest.is_empty()).then(|| {
            Diagnostic::new(MISREAD_NUMBER, self.token.span, message())
                .label("the game stops at the end of the number")
                .help("the brackets hold an amount, and for a benefit a limit too, as in `(5:200)`")
        })
    }

    /// What `word`, which lies at `offset` in the token, names. One that we do not know is taken
    /// for a weapon of the mod, unless it cannot be one.
    fn item(&self, word: &[u8], offset: usize, is_counted: bool) -> Outcome<Item> {
        if let Some(item) = items::find(word) {
            return Ok(item.clone());
        }
        let ddf = self.known.ddf;
        let weapon =
            Item { name: text(word).to_ascii_uppercase(), class: Class::Weapon, limit: Some(1.0) };
        if ddf.find(Kind::Weapon, word).is_some() {
            return Ok(weapon);
        }
        let near = self.known.item_budget.nearest(word, items::spellings());
        let needs_no_amount =
            |item: &Item| item.class.is_yes_or_no() || item.class == Class::Powerup;
        // A weapon may well be called GRENADE, but hardly BLUECRAD.
        let is_slip = near.filter(|near| near.len().abs_diff(word.len()) <= 1);
        let is_slip =
            is_slip.and_then(|near| items::find(near.as_bytes())).is_some_and(needs_no_amount);
        let is_ddf_name = word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_reserved =
            ["POWERUP_", "KEY_"].iter().any(|it| name::strip_prefix(word, it).is_some())
                || is_numbered(word);
        let colour_key = colour_key(word);
        let is_mistake =
            is_counted || is_slip || !is_ddf_name || is_reserved || colour_key.is_some();
        if !ddf.is_closed(Kind::Weapon) && !is_mistake {
            return Ok(weapon);
        }
        let weapons = || ddf.all(Kind::Weapon).map(|weapon| weapon.name);
        let near = (colour_key.or(near).map(str::as_bytes))
            .or_else(|| self.known.item_budget.nearest(word, weapons()));
        let mistake = self.mistake(format!("a player has nothing called {}", quote(word)));
        Err(Box::new(match near {
            Some(near) => {
                let whole = &self.token.text;
                let corrected = [&whole[..offset], near, &whole[offset + word.len()..]].concat();
                let fix = Fix::replace(Safety::Unsafe, self.token.span, corrected);
                mistake.help(format!("did you mean {}?", quote(near))).fix(fix)
            }
            None => {
                mistake.help("name ammo, a key, a weapon, armour or a powerup, as in `HEALTH(50)`")
            }
        }))
    }

    fn mistake(&self, message: String) -> Diagnostic {
        Diagnostic::new(self.rule, self.token.span, message).label(self.consequence)
    }
}

/// The key that `BLUE_KEY` and its like are meant to be.
fn colour_key(word: &[u8]) -> Option<&'static str> {
    let word = name::loose(word);
    let endings = [("KEY", "CARD"), ("KEYCARD", "CARD"), ("SKULLKEY", "SKULL")];
    (endings.iter())
        .find_map(|(typed, meant)| {
            items::find(&[word.strip_suffix(typed.as_bytes())?, meant.as_bytes()].concat())
        })
        .map(|item| item.name.as_str())
}

/// Whether it is like `INVENTORY1`, which lacks a digit, or `AMMO100`.
fn is_numbered(word: &[u8]) -> bool {
    let stem = word.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1);
    stem < word.len()
        && ["AMMO", "INVENTORY", "COUNTER"].iter().any(|it| name::same(&word[..stem], it))
}
