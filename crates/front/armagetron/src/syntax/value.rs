//! The notations for numbers in attributes.

use trigc_diagnostics::number::float;

use super::Driven;
use crate::vocabulary::Type;

/// No curve needs more, and each becomes code.
const MOST_TERMS: usize = 16;

/// The numbers that the engine would read, and what `text` should have been if it is not that.
pub(super) fn numbers(ty: &Type, text: &str) -> (Driven, Option<&'static str>) {
    let mut exact = true;
    let mut list = |parts: &mut dyn Iterator<Item = &str>, most: usize| {
        let read = parts.take(most).map(|part| {
            let (value, whole) = number(part);
            exact &= whole;
            value
        });
        let read: Vec<_> = read.collect();
        exact &= parts.next().is_none();
        read
    };
    let mut terms = |text: &str, most| list(&mut text.split(';'), most);
    let (p, q, wanted) = match ty {
        Type::Int => (terms(text, 1), Vec::new(), "a whole number"),
        Type::Number => (terms(text, 1), Vec::new(), "a number"),
        Type::Linear => (terms(text, 2), Vec::new(), "a number or `start;speed`"),
        Type::Poly => (terms(text, MOST_TERMS), Vec::new(), "a short list of numbers between `;`"),
        Type::Driven => {
            let (p, q) = text.split_once(':').unwrap_or((text, "0"));
            (terms(p, MOST_TERMS), terms(q, MOST_TERMS), "one or two lists such as `0;1:2`")
        }
        Type::Numbers => {
            (list(&mut text.split_whitespace(), usize::MAX), Vec::new(), "a list of numbers")
        }
        Type::Hex => {
            let colour = hex_colour(text.trim());
            exact = colour.is_some();
            (colour.unwrap_or_default(), Vec::new(), "a colour such as `0x3399ff`")
        }
        Type::Text | Type::Id | Type::ZoneEffect | Type::Choice(_) => return Default::default(),
    };
    exact &=
        *ty != Type::Int || p.iter().all(|it| it.fract() == 0.0 && it.abs() <= i32::MAX as f32);
    (Driven { p, q }, (!exact).then_some(wanted))
}

/// The longest numeric prefix or 0, and whether that is all of `text`.
fn number(text: &str) -> (f32, bool) {
    let read = float(text.trim().as_bytes()).filter(|(value, _)| value.is_finite());
    read.map_or((0.0, false), |(value, rest)| (value, rest.is_empty()))
}

/// Red, green, blue and perhaps alpha, each from 0 to 1.
fn hex_colour(text: &str) -> Option<Vec<f32>> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"))?;
    if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let channel = |at| Some(f32::from(u8::from_str_radix(&digits[at..at + 2], 16).ok()?) / 255.0);
    (0..digits.len()).step_by(2).map(channel).collect()
}
