//! The trace for people: game time, trigger, action and source line, in columns.

use std::io::{self, Write};

use trigc_diagnostics::printable;
use unicode_width::UnicodeWidthStr;

use super::Place;
use crate::Clock;

/// Most actions end before this column, so most source lines stand in one of their own.
const TEXT_WIDTH: usize = 56;
const TRIGGER_WIDTHS: std::ops::RangeInclusive<usize> = 10..=40;

/// Writes rows as they happen, so a long run needs no memory.
#[derive(Clone, Debug)]
pub struct Timeline {
    clock: Clock,
    trigger_width: usize,
    trigger_heading: &'static str,
    /// A time is written only where it changes.
    last_tick: Option<u64>,
}

impl Timeline {
    /// `triggers` are what may stand in their column.
    pub fn new<'a>(clock: Clock, triggers: impl IntoIterator<Item = &'a str>) -> Self {
        let widest = triggers.into_iter().map(|key| key.width()).max().unwrap_or(0);
        let trigger_width = widest.clamp(*TRIGGER_WIDTHS.start(), *TRIGGER_WIDTHS.end());
        Self { clock, trigger_width, trigger_heading: "trigger", last_tick: None }
    }

    /// Renames the column of triggers.
    #[must_use]
    pub fn about(self, trigger_heading: &'static str) -> Self {
        Self { trigger_heading, ..self }
    }

    pub fn row(
        &mut self,
        tick: u64,
        who: &str,
        what: &str,
        place: Option<&Place>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let width = self.trigger_width;
        if self.last_tick.is_none() {
            let (time, tick, who, what) = ("time", "tick", self.trigger_heading, "what happens");
            writeln!(out, "{time:>8} {tick:>6}  {who:width$}  {what:TEXT_WIDTH$}  source")?;
        }
        match self.last_tick.replace(tick) == Some(tick) {
            true => write!(out, "{:15}", "")?,
            false => write!(out, "{:>8} {tick:>6}", self.clock.stopwatch(tick))?,
        }
        let (who, what) = (elided(&printable(who), width), printable(what));
        let who = padded(&who, width);
        match place {
            Some(place) => writeln!(out, "  {who}  {}  {place}", padded(&what, TEXT_WIDTH)),
            None => writeln!(out, "  {who}  {what}"),
        }
    }
}

/// Without its middle if it is too long, since names that are alike differ at either end.
fn elided(name: &str, width: usize) -> String {
    let length = name.chars().count();
    if length <= width {
        return name.to_owned();
    }
    let (start, end) = (name.chars().take(width / 2), name.chars().skip(length - (width - 1) / 2));
    start.chain(['…']).chain(end).collect()
}

/// By the columns of a terminal, where a Chinese character takes two.
fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}
