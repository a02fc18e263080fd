//! A level's logic as its author thinks of it.

use std::io::{self, Write};

use trigc_check::Influences;
use trigc_diagnostics::{Sources, Span, printable};
use trigc_ir::level::{Control, Effect, Level, Quotes, Subject, Words, list};

use crate::rows::{Row, Section, labelled, rows};

/// The column where a heading's file and line stand.
const LOCATION_COLUMN: usize = 50;
/// With more steps than this aimed at it, a trigger lists only the first.
const MOST_INFLUENCES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locations {
    Shown,
    /// The text then changes only when the logic does.
    Hidden,
}

pub struct Listing<'a> {
    words: Words<'a>,
    influences: Influences,
}

impl<'a> Listing<'a> {
    pub fn new(level: &'a Level, sources: &'a Sources) -> Self {
        Self {
            words: Words::new(level, sources, Quotes::Double),
            influences: Influences::of(level),
        }
    }

    /// The triggers in the order in which they load, and then each item that has something to say.
    pub fn subjects(&self) -> Vec<Subject> {
        let level = self.words.level;
        let items =
            level.items.iter().filter(|(_, it)| !it.facts.is_empty() || it.behaviour.is_some());
        let mut items: Vec<_> = items.collect();
        items.sort_by(|(_, one), (_, other)| {
            ((one.place, one.noun).cmp(&(other.place, other.noun)))
                .then_with(|| natord::compare(&one.name, &other.name))
                .then_with(|| natord::compare(&one.key, &other.key))
        });
        level.triggers.ids().map(Subject::from).chain(items.iter().map(|it| it.0.into())).collect()
    }

    /// The lines under a subject's heading.
    pub fn lines(&self, subject: Subject) -> Vec<String> {
        labelled(&self.rows(subject)).collect()
    }

    /// What it says of itself, after what others do to it.
    pub fn rows(&self, subject: Subject) -> Vec<Row> {
        let mut rows = rows(&self.words, subject);
        let mut state: Vec<_> =
            rows.extract_if(.., |row| row.section == Section::Start).map(|row| row.text).collect();
        state.extend(self.influences_on(subject));
        if !state.is_empty() {
            rows.insert(0, Row { section: Section::Start, text: state.join("; ") });
        }
        rows
    }

    pub fn write(
        &self,
        subject: Subject,
        locations: Locations,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let span = self.words.level.head(subject).filter(|_| locations == Locations::Shown);
        let location = span.map(|span| location(self.words.sources, span));
        write_heading(&title(&self.words, subject), location.as_deref(), out)?;
        self.lines(subject).iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))
    }

    /// `enabled by "A" and "B"`, for each thing that other behaviours do to it.
    fn influences_on(&self, subject: Subject) -> Vec<String> {
        let mut all = self.influences.on(subject);
        let mut found: Vec<_> = (all.by_ref().take(MOST_INFLUENCES))
            .filter_map(|(site, effect)| Some((participle(effect)?, self.words.name(site.subject))))
            .collect();
        found.sort();
        found.dedup();
        let phrase = |alike: &[((u8, &str), String)]| {
            let names: Vec<_> = alike.iter().map(|it| &it.1).collect();
            format!("{} by {}", alike[0].0.1, list(&names, "and"))
        };
        let phrases = found.chunk_by(|one, next| one.0 == next.0).map(phrase);
        phrases.chain(all.next().map(|_| "and more".to_owned())).collect()
    }
}

/// With its place in a sentence.
fn participle(effect: Effect) -> Option<(u8, &'static str)> {
    Some(match effect {
        Effect::Switch(Control::Enable, _) => (0, "enabled"),
        Effect::Switch(Control::Attach, _) => (1, "attached"),
        Effect::Switch(Control::Force, _) => (2, "forced"),
        Effect::Create(_) => (3, "created"),
        Effect::Write(..) => (4, "changed"),
        Effect::Switch(Control::Disable, _) => (5, "disabled"),
        Effect::Switch(Control::Detach, _) => (6, "detached"),
        Effect::Switch(Control::Destroy, _) => (7, "destroyed"),
        Effect::Delete(_) => (8, "deleted"),
        _ => return None,
    })
}

/// Its name, and its map where the level has several.
pub(crate) fn title(words: &Words, subject: Subject) -> String {
    let (level, mut name) = (words.level, words.name(subject));
    if let (Subject::Trigger(id), true) = (subject, level.shows_keys) {
        name += &format!(" ({})", level.triggers[id].key);
    }
    match level.place_of(subject).filter(|_| level.places.len() > 1) {
        // A key may begin with its place.
        Some(place)
            if !name
                .trim_start_matches('"')
                .starts_with(&format!("{}/", level.places[place].name)) =>
        {
            format!("{name} in {}", level.places[place].name)
        }
        _ => name,
    }
}

pub(crate) fn location(sources: &Sources, span: Span) -> String {
    format!("{}:{}", sources[span.file].name, sources.line_number(span))
}

pub(crate) fn write_heading(
    title: &str,
    location: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (title, width) = (printable(title), LOCATION_COLUMN - 2);
    match location {
        Some(location) => writeln!(out, "{title:<width$}  {}", printable(location)),
        None => writeln!(out, "{title}"),
    }
}
