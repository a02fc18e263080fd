//! The lines that say what to play, which need no game to be read.

use std::str::FromStr;

use trigc_diagnostics::{Charset, Diagnostic, Findings, Spanned, quote};

use crate::rules::{REPEATED_HEADER, SCENARIO_SYNTAX};
use crate::{Stage, Word};

/// A scenario's settings. Each is a keyword and one word, so longer lines are left to phrases.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// Paths relative to the scenario's folder.
    pub scripts: Vec<Spanned<String>>,
    pub references: Vec<Spanned<String>>,
    pub config: Option<Spanned<String>>,
    pub encoding: Option<Charset>,
    pub targets: Vec<Spanned<String>>,
    pub dialect: Option<Spanned<String>>,
    pub unit: Option<Spanned<String>>,
    pub start: Option<Spanned<String>>,
    pub players: Option<Spanned<u32>>,
    pub seed: Option<Spanned<u64>>,
    pub lenient: bool,
    pub(super) ticks: Option<Spanned<String>>,
}

/// Each keyword, and how its line is written.
pub(super) const USAGE: [(&str, &str); 12] = [
    ("script", "script PATH"),
    ("reference", "reference PATH"),
    ("config", "config PATH"),
    ("encoding", "encoding LABEL"),
    ("target", "target NAME"),
    ("dialect", "dialect NAME"),
    ("unit", "unit NAME"),
    ("start", "start KEY"),
    ("players", "players COUNT"),
    ("seed", "seed NUMBER"),
    ("ticks", "ticks TIME"),
    ("lenient", "lenient"),
];

impl Header {
    /// Whether the line is a setting.
    pub(super) fn take(&mut self, words: &[Word], findings: &mut Findings) -> bool {
        let (keyword, value) = match words {
            [keyword] if keyword.is("lenient") => {
                self.lenient = true;
                return true;
            }
            [keyword, value] if !keyword.is_quoted() => (keyword, value),
            _ => return false,
        };
        let text = Spanned::new(value.text().into_owned(), value.span);
        let path = || Spanned::new(value.path(), value.span);
        match &keyword.bytes.to_ascii_lowercase()[..] {
            b"script" => self.scripts.push(path()),
            b"reference" => self.references.push(path()),
            b"config" => {
                set(&mut self.config, keyword, value, findings);
                self.config = Some(path());
            }
            b"encoding" => match text.value.parse() {
                Ok(charset) => self.encoding = Some(charset),
                Err(why) => {
                    findings.push(Diagnostic::new(SCENARIO_SYNTAX, value.span, why.to_string()))
                }
            },
            b"target" => self.targets.push(text),
            b"dialect" => set(&mut self.dialect, keyword, value, findings),
            b"unit" => set(&mut self.unit, keyword, value, findings),
            b"start" => set(&mut self.start, keyword, value, findings),
            b"ticks" => set(&mut self.ticks, keyword, value, findings),
            b"seed" => set(&mut self.seed, keyword, value, findings),
            b"players" if text.value.parse().is_ok_and(|n| !Stage::PLAYERS.contains(&n)) => {
                let (least, most) = Stage::PLAYERS.into_inner();
                let message = format!("a run has {least} to {most} players");
                findings.push(Diagnostic::new(SCENARIO_SYNTAX, value.span, message));
            }
            b"players" => set(&mut self.players, keyword, value, findings),
            _ => return false,
        }
        true
    }
}

fn set<T: FromStr>(
    slot: &mut Option<Spanned<T>>,
    keyword: &Word,
    word: &Word,
    findings: &mut Findings,
) {
    match (&slot, word.text().parse()) {
        (None, Ok(value)) => *slot = Some(Spanned::new(value, word.span)),
        (None, Err(_)) => {
            let message = format!("{} is not a whole number from 0 up", quote(&word.bytes));
            findings.push(Diagnostic::new(SCENARIO_SYNTAX, word.span, message));
        }
        (Some(first), _) => {
            let message = format!("{} is set twice", quote(&keyword.bytes));
            findings.push(
                Diagnostic::new(REPEATED_HEADER, keyword.span.to(word.span), message)
                    .related(first.span, "first set here")
                    .help("a scenario is one run; put the other in a file of its own"),
            );
        }
    }
}
