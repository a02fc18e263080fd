//! The forms of `wait`.

use crate::value::{leading_number, starts_with, trim_start};

pub const PULSES_PER_SECOND: i64 = 10;
/// A game hour, which `wait` calls a tick.
pub const PULSES_PER_HOUR: i64 = 750;

/// Far past the life of any game, and far short of overflowing its clock.
const LONGEST: i64 = 1 << 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// `n`, `n s` or `n t`. Any other suffix counts pulses.
    Pulses(i64),
    /// `until h:m` or `until hhmm`, as a pulse of the game's day.
    Until(i64),
    /// Nothing after `wait `: the trigger never resumes and stays busy.
    Forever,
    /// No number, so the engine waits for whatever its memory holds. We wait one pulse.
    Unreadable,
}

impl Wait {
    /// Reads what follows `wait `, less leading spaces.
    pub fn parse(text: &[u8]) -> Self {
        Self::parse_for(text, PULSES_PER_HOUR)
    }

    /// As [`parse`](Self::parse), in a game whose hour has this many pulses.
    pub fn parse_for(text: &[u8], hour: i64) -> Self {
        if text.is_empty() {
            return Self::Forever;
        }
        if starts_with(text, b"until ") {
            // The engine recognises the word in any case, but reads on only after lower case.
            let time = text.strip_prefix(b"until").and_then(|time| time_of_day(time, hour));
            return time.unwrap_or(Self::Unreadable);
        }
        leading_number(text).map_or(Self::Unreadable, |(count, suffix)| {
            let unit = Self::unit(suffix);
            Self::Pulses(count.saturating_mul(if unit == PULSES_PER_HOUR { hour } else { unit }))
        })
    }

    /// How many pulses the text after the number stands for.
    pub fn unit(suffix: &[u8]) -> i64 {
        match trim_start(suffix) {
            [b's', ..] => PULSES_PER_SECOND,
            [b't', ..] => PULSES_PER_HOUR,
            _ => 1,
        }
    }

    /// The delay when the day is `pulse_of_day` pulses old: at least 1, or none for ever.
    pub fn delay(self, pulse_of_day: i64) -> Option<i64> {
        self.delay_for(pulse_of_day, PULSES_PER_HOUR)
    }

    /// As [`delay`](Self::delay), in a game whose hour has this many pulses.
    pub fn delay_for(self, pulse_of_day: i64, hour: i64) -> Option<i64> {
        let pulses = match self {
            Self::Pulses(pulses) => pulses,
            Self::Until(then) if then > pulse_of_day => then.saturating_sub(pulse_of_day),
            Self::Until(then) => {
                then.saturating_sub(pulse_of_day).saturating_add(hour.saturating_mul(24))
            }
            Self::Forever => return None,
            Self::Unreadable => 1,
        };
        Some(pulses.clamp(1, LONGEST))
    }
}

fn time_of_day(text: &[u8], hour: i64) -> Option<Wait> {
    let (number, rest) = leading_number(text)?;
    let (hours, minutes) = match rest.strip_prefix(b":").and_then(leading_number) {
        Some((minutes, _)) => (number, minutes),
        None => (number / 100, number % 100),
    };
    let minutes = hours.saturating_mul(60).saturating_add(minutes);
    Some(Wait::Until(minutes.saturating_mul(hour) / 60))
}
