//! The reference page of a game's phrases.

use std::fmt::Write;

use crate::Game;
use crate::phrase::Kind;

impl Game {
    /// Markdown, with a heading of the second level.
    pub fn phrase_reference(&self) -> String {
        let forms = (self.forms)();
        let mut page =
            format!("## {}\n\nA second is {} ticks.\n", self.dialect, self.clock.ticks_per_second);
        for (kind, heading) in [
            (Kind::Setup, "Setup, with no time"),
            (Kind::Change, "Setup, or after `at TIME`"),
            (Kind::Event, "After `at TIME`"),
            (Kind::Check, "After `expect` or `expect not`"),
        ] {
            for (index, form) in forms.iter().filter(|form| form.kind == kind).enumerate() {
                if index == 0 {
                    _ = write!(page, "\n### {heading}\n\n");
                }
                _ = writeln!(page, "- `{}`\n  {}", form.pattern.text, form.doc);
            }
        }
        page
    }
}
