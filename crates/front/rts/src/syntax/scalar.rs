//! Tokens that are numbers, percentages, times or truth values.

use trigc_diagnostics::{Diagnostic, Fix, Safety, Severity, quote};

use super::lexer::Token;
use super::number;
use super::value::{Reading, not_a};
use crate::rules::{MISREAD_NUMBER, TIME_ROUNDS_TO_ZERO};

const HOW_TO_WRITE_A_NUMBER: &str = "write digits, or a name that a `#DEFINE` above gives";
const SECONDS: [&str; 5] = ["s", "sec", "secs", "second", "seconds"];
const HOW_TO_WRITE_A_TIME: &str = "write seconds as in `1.5`, or tics as in `10T`";

pub(super) fn int(token: &Token) -> Reading<i32> {
    match number::int(&token.text) {
        Some(int) => {
            Reading::of(int.value).despite((!int.is_faithful).then(|| misread(token, int.value)))
        }
        None => {
            let meant = match number::float(&token.text) {
                Some((value, [])) => Some((value.round() as i32).to_string()),
                _ => retyped(&token.text).filter(|it| number::int(it.as_bytes()).is_some()),
            };
            let finding = not_a(token, "a whole number").help(HOW_TO_WRITE_A_NUMBER);
            Reading::fatal(finding.did_you_mean(meant))
        }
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
        Some((value, rest)) => Reading::of(value).despite(trailing(token, rest, &[], retyped)),
        None => Reading::fatal(not_a(token, "a number").help(HOW_TO_WRITE_A_NUMBER)),
    }
}

/// Reports `rest`, which follows a number. Only a comma or one of `units` is safe to take away:
/// anything else is part of what the author meant, which `meant` may work out.
fn trailing(
    token: &Token,
    rest: &[u8],
    units: &[&str],
    meant: fn(&[u8]) -> Option<String>,
) -> Option<Diagnostic> {
    (!rest.is_empty()).then(|| {
        let read = &token.text[..token.text.len() - rest.len()];
        let message = format!("{} is read as {}", quote(&token.text), quote(read));
        let finding = Diagnostic::new(MISREAD_NUMBER, token.span, message)
            .label(format!("the game ignores {}", quote(rest)))
            .help("write only the number");
        let is_unit = units.iter().any(|unit| rest.eq_ignore_ascii_case(unit.as_bytes()));
        match rest {
            [b',', b'0'..=b'9', ..] => {
                finding.help("write decimals with a point, and spaces between arguments")
            }
            _ if token.definition.is_some() => finding.help("correct the value in its `#DEFINE`"),
            _ if is_unit || rest == b"," => {
                finding.fix(Fix::replace(Safety::Safe, token.span, read))
            }
            _ => finding.did_you_mean(meant(&token.text)),
        }
    })
}

/// `100` for `1O0`, and `1000` for `1_000`.
fn retyped(text: &[u8]) -> Option<String> {
    let digit = |&byte: &u8| match byte {
        b'O' | b'o' => Some('0'),
        b'l' | b'I' => Some('1'),
        b'_' | b'\'' => None,
        _ => Some(char::from(byte)),
    };
    let digits: String = text.iter().filter_map(digit).collect();
    let is_number = matches!(number::float(digits.as_bytes()), Some((_, [])));
    (is_number && text.iter().any(u8::is_ascii_digit)).then_some(digits)
}

/// `120` for `2min`, `90` for `1:30`, and `0.5` for `1/2` or `500ms`.
fn in_seconds(text: &[u8]) -> Option<String> {
    let (first, rest) = number::float(text)?;
    let second = |digits| number::float(digits).filter(|it| it.1.is_empty()).map(|it| it.0);
    let seconds = match &rest.to_ascii_lowercase()[..] {
        b"m" | b"min" | b"mins" => first * 60.0,
        b"ms" => first / 1000.0,
        [b':', ..] => first * 60.0 + second(&rest[1..])?,
        [b'/', ..] => first / second(&rest[1..])?,
        _ => return retyped(text),
    };
    seconds.is_normal().then(|| seconds.to_string())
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
            Reading::of(value / 100.0).despite(trailing(token, rest, &["%"], |_| None))
        }
        // `1` may as well mean all of it.
        (Some((2.0..=100.0, _)), []) => {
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
                Reading::of(tics.value).despite(trailing(token, rest, &[], |_| None))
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
    let mistake = trailing(token, rest, &SECONDS, in_seconds).or_else(|| match tics {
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
            .help("write `0`, or `1T` for the shortest time"),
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
