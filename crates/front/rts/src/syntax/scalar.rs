//! Tokens that are numbers, percentages, times or truth values.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, quote};

use super::lexer::Token;
use super::number;
use super::value::{Reading, not_a};
use crate::rules::{MISREAD_NUMBER, TIME_ROUNDS_TO_ZERO};

const HOW_TO_WRITE_A_TIME: &str = "write seconds as in `1.5`, or tics as in `10T`";

pub(super) fn int(token: &Token) -> Reading<i32> {
    match number::int(&token.text) {
        Some(int) => {
            Reading::of(int.value).despite((!int.is_faithful).then(|| misread(token, int.value)))
        }
        None => Reading::fatal(match number::float(&token.text) {
            Some((value, _)) => not_a(token, "a whole number")
                .did_you_mean(Some((value.round() as i32).to_string())),
            None => not_a(token, "a whole number")
                .help("write digits, or a name that a `#DEFINE` above gives"),
        }),
    }
}

/// A token from which the engine gets a number, but not one that the author can have meant.
fn misread(token: &Token, value: impl std::fmt::Display) -> Diagnostic {
    not_a(token, "a number that the game can hold")
        .severity(Severity::Error)
        .label(format!("so it is taken for {value}"))
}

pub(super) fn float(token: &Token) -> Reading<f32> {
    match number::float(&token.text) {
        Some(_) if token.text.contains(&b'%') => {
            Reading::fatal(not_a(token, "a plain number").help("remove the `%`"))
        }
        Some((value, _)) if value.is_infinite() => Reading::lost(misread(token, "infinity")),
        Some((value, rest)) => Reading::of(value).despite(trailing(token, rest)),
        None => Reading::fatal(
            not_a(token, "a number").help("write digits, or a name that a `#DEFINE` above gives"),
        ),
    }
}

fn trailing(token: &Token, rest: &[u8]) -> Option<Diagnostic> {
    (!rest.is_empty()).then(|| {
        let read = &token.text[..token.text.len() - rest.len()];
        let message = format!("{} is read as {}", quote(&token.text), quote(read));
        let finding = Diagnostic::new(MISREAD_NUMBER, token.span, message)
            .label(format!("the game ignores {}", quote(rest)));
        match rest {
            [b',', b'0'..=b'9', ..] => {
                finding.help("write decimals with a point, and spaces between arguments")
            }
            _ if token.definition.is_some() => finding.help("mend the value in its `#DEFINE`"),
            _ => finding.help("write only the number").fix(Fix::replace(
                Safety::Safe,
                token.span,
                read,
            )),
        }
    })
}

/// In degrees. Beyond a full turn either way, the engine counts 65536 to a turn.
pub(super) fn angle(token: &Token) -> Reading<f32> {
    int(token).map(|angle| match angle {
        -360..=360 => angle as f32,
        _ => f32::from(angle as u16) * 360.0 / 65536.0,
    })
}

/// As a fraction of 1.
pub(super) fn percent(token: &Token, is_bounded: bool) -> Reading<f32> {
    let text = &token.text[..];
    let length = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')).count();
    let (digits, rest) = text.split_at(length);
    match (number::float(digits), rest) {
        (Some((value, _)), [b'%', ..]) if is_bounded && !(0.0..=100.0).contains(&value) => {
            Reading::fatal(not_a(token, "a percentage from 0% to 100%"))
        }
        (Some((value, _)), [b'%', rest @ ..]) => {
            Reading::of(value / 100.0).despite(trailing(token, rest))
        }
        (Some((1.0..=100.0, _)), []) => {
            Reading::fatal(not_a(token, "a percentage").did_you_mean(Some([text, b"%"].concat())))
        }
        _ => Reading::fatal(not_a(token, "a percentage").help("write it as in `50%`")),
    }
}

/// In tics.
pub(super) fn time(token: &Token) -> Reading<i32> {
    let text = &token.text[..];
    let not_a_time = || not_a(token, "a time").help(HOW_TO_WRITE_A_TIME);
    let loads_anyway = |label| not_a_time().severity(Severity::Error).label(label);
    if text.eq_ignore_ascii_case(b"MAXT") {
        return Reading::of(i32::MAX);
    }
    if let Some(unit) = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b't')) {
        let is_unit = |word: &&str| text[unit..].eq_ignore_ascii_case(word.as_bytes());
        let rest = if ["tic", "tics", "tick", "ticks"].iter().any(is_unit) {
            &[]
        } else {
            &text[unit + 1..]
        };
        return match number::int(&text[..unit]) {
            Some(tics) if tics.is_faithful => {
                Reading::of(tics.value).despite(trailing(token, rest))
            }
            Some(tics) => Reading::of(tics.value)
                .despite(Some(loads_anyway(format!("so it is taken for {}T", tics.value)))),
            None => Reading::fatal(not_a_time()),
        };
    }
    let Some((seconds, rest)) = number::float(text) else {
        return Reading::lost(loads_anyway("the game ignores it".to_owned()));
    };
    let tics = number::seconds_to_tics(seconds);
    let mistake = trailing(token, rest).or_else(|| match tics {
        i32::MAX | i32::MIN => {
            Some(misread(token, "some other time").help("the longest time is `MAXT`"))
        }
        0 if seconds != 0.0 => Some(
            Diagnostic::new(
                TIME_ROUNDS_TO_ZERO,
                token.span,
                format!("{} seconds is 0 tics", quote(text)),
            )
            .label("a tic is 1/35 of a second")
            .help("write `0`, or `1T` for the shortest time")
            .fix(Fix::replace(Safety::Safe, token.span, "0")),
        ),
        _ => None,
    });
    Reading::of(tics).despite(mistake)
}

pub(super) fn bool(token: &Token) -> Reading<bool> {
    let is =
        |words: [&str; 2]| words.iter().any(|it| token.text.eq_ignore_ascii_case(it.as_bytes()));
    match (is(["TRUE", "1"]), is(["FALSE", "0"])) {
        (false, false) => Reading::fatal(not_a(token, "`TRUE` or `FALSE`")),
        (value, _) => Reading::of(value),
    }
}
