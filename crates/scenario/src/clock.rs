//! Game time, which every dialect counts in its own ticks.

/// A count of ticks. In a phrase it is written `35`, `2s`, `500ms`, `1.5min` or `2s+1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u64);

impl Ticks {
    /// The latest time that a scenario may name: over a week at the fastest clock.
    pub const LIMIT: Self = Self(100_000_000);
}

/// How fast a game ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub ticks_per_second: u32,
}

impl Clock {
    /// Reads a sum of times. A time with a unit is rounded to the nearest tick.
    pub fn read(self, text: &str) -> Option<Ticks> {
        let add = |sum: u64, term| sum.checked_add(self.read_term(term)?);
        text.split('+').try_fold(0, add).map(Ticks).filter(|&time| time <= Ticks::LIMIT)
    }

    fn read_term(self, text: &str) -> Option<u64> {
        let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let (number, unit) = text.split_at(digits);
        match Unit::read(unit)? {
            Unit::Tick => number.parse().ok(),
            Unit::Milliseconds(each) => {
                let per_thousand = f64::from(each) * f64::from(self.ticks_per_second);
                Some((number.parse::<f64>().ok()? * per_thousand / 1000.0).round() as u64)
            }
        }
    }

    pub fn minutes(self, minutes: u64) -> Ticks {
        Ticks(minutes * 60 * u64::from(self.ticks_per_second))
    }

    /// A tick as a stopwatch shows it: `1:05.20`.
    pub fn stopwatch(self, tick: u64) -> String {
        let hundredths = tick.saturating_mul(100) / u64::from(self.ticks_per_second.max(1));
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

pub(crate) enum Unit {
    Tick,
    Milliseconds(u32),
}

impl Unit {
    pub(crate) fn read(word: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "" | "t" | "tic" | "tics" | "tick" | "ticks" | "frames" | "pulses" => Self::Tick,
            "ms" => Self::Milliseconds(1),
            "s" | "sec" | "second" | "seconds" => Self::Milliseconds(1000),
            "min" | "minute" | "minutes" => Self::Milliseconds(60_000),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_any_unit() {
        let read = |text| Clock { ticks_per_second: 35 }.read(text).map(|time| time.0);
        assert_eq!(read("7"), Some(7));
        assert_eq!(read("2S+1"), Some(71));
        assert_eq!(read("500ms"), Some(18));
        assert_eq!(read("1.5min"), Some(3150));
        for wrong in ["", "1.5", "-1", "2h", "1+", "1e9s", "99999999999999999999999s"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
