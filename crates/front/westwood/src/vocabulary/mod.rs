//! The events and actions of every engine, as a typed view of `tables/`.

mod action;
mod event;
mod parameter;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_diagnostics::table::{self, Row};
use trigc_diagnostics::{Diagnostic, quote};

pub(crate) use action::{ActionTerm, Context, Effect, Operation, TimerChange};
pub(crate) use event::{Attach, Comparison, EventTerm, Operand, Query, Subject, Test};
pub(crate) use parameter::{Kind, Parameter, Reading};

use crate::rules;
use crate::target::{TARGETS, Target};

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub events: Terms<EventTerm>,
    pub actions: Terms<ActionTerm>,
}

/// What events and actions have in common.
#[derive(Clone, Debug)]
pub(crate) struct Term<T> {
    pub id: i32,
    pub name: String,
    /// The engines that introduced it; a fork's row that names none holds everywhere.
    engines: Vec<String>,
    /// The parameter codes that make the engine read it rightly, the usual one first.
    pub codes: Vec<i32>,
    /// Each parameter with its place among the fields after the code.
    pub parameters: Vec<(usize, &'static Parameter)>,
    /// A phrase with `{1}` for the first parameter, and so on.
    pub words: String,
    pub meaning: T,
}

#[derive(Clone, Debug)]
pub(crate) struct Terms<T> {
    pub list: Vec<Term<T>>,
    by_id: FxHashMap<i32, Vec<usize>>,
}

pub(crate) static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    let tables =
        [include_str!("../../tables/events.tsv"), include_str!("../../tables/actions.tsv")];
    for row in tables.into_iter().flat_map(table::built_in) {
        vocabulary.add(&row).expect("the built-in tables are well formed");
    }
    vocabulary
});

type Parsed<T> = Result<T, Box<Diagnostic>>;

impl Vocabulary {
    /// Adds an event (a row with a `test`) or an action, in place of any with the same id.
    pub(crate) fn add(&mut self, row: &Row) -> Parsed<()> {
        if row.get("test").is_empty() {
            let slots = ["value", "x", "y", "w", "h", "last"].map(|slot| (slot, row.get(slot)));
            self.actions.push(Term::from_row(row, slots, ActionTerm::from_row)?);
        } else {
            let slots = row.get("parameters").split(' ').map(|name| ("parameters", name));
            self.events.push(Term::from_row(row, slots, EventTerm::from_row)?);
        }
        Ok(())
    }
}

impl<T> Default for Terms<T> {
    fn default() -> Self {
        Self { list: Vec::new(), by_id: FxHashMap::default() }
    }
}

impl<T> Terms<T> {
    pub(crate) fn get(&self, target: &Target, id: i32) -> Option<&Term<T>> {
        let newest_first = self.by_id.get(&id)?.iter().rev();
        newest_first.map(|&index| &self.list[index]).find(|term| term.is_on(target))
    }

    pub(crate) fn named(&self, target: &Target, name: &str) -> Option<&Term<T>> {
        self.list.iter().rfind(|term| term.name == name && term.is_on(target))
    }

    /// The other engines of `target`'s family that have this id, with what it means there.
    pub(crate) fn elsewhere(
        &self,
        target: &Target,
        id: i32,
    ) -> impl Iterator<Item = (&'static Target, &Term<T>)> {
        let family = target.family;
        let relatives = TARGETS.iter().filter(move |other| other.family == family);
        relatives.filter_map(move |other| Some((other, self.get(other, id)?)))
    }

    fn push(&mut self, term: Term<T>) {
        self.by_id.entry(term.id).or_default().push(self.list.len());
        self.list.push(term);
    }
}

impl<T> Term<T> {
    pub(crate) fn is_on(&self, target: &Target) -> bool {
        self.engines.is_empty() || self.engines.iter().any(|engine| target.includes(engine))
    }

    /// Its words, with each parameter as `argument` gives it by position.
    pub(crate) fn phrase(&self, argument: impl Fn(usize) -> Option<String>) -> String {
        let mut pieces = self.words.split('{');
        let mut phrase = String::from(pieces.next().unwrap_or_default());
        for (number, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
            let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            phrase.extend(index.and_then(&argument));
            phrase.push_str(rest);
        }
        phrase
    }

    /// Its words as a sentence, with the type of each parameter in its place.
    pub(crate) fn sentence(&self) -> String {
        let phrase = self.phrase(|index| Some(format!("`{}`", self.parameters.get(index)?.1.name)));
        let mut letters = phrase.chars();
        letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
            .chain(['.'])
            .collect()
    }

    fn from_row<'r>(
        row: &Row,
        slots: impl IntoIterator<Item = (&'r str, &'r str)>,
        meaning: fn(&Row, &[&'static Parameter]) -> Parsed<T>,
    ) -> Parsed<Self> {
        let used =
            slots.into_iter().enumerate().filter(|(_, (_, name))| !matches!(*name, "" | "-"));
        let parameters: Vec<_> = used
            .map(|(slot, (column, name))| {
                let known = Parameter::named(name).map(|parameter| (slot, parameter));
                known.ok_or_else(|| mistake(row, column, "a type of parameter"))
            })
            .collect::<Parsed<_>>()?;
        let name = row.get("name");
        if name.is_empty() || !name.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_')) {
            return Err(mistake(row, "name", "a name of lower-case letters, digits and `_`"));
        }
        let engines: Vec<_> = row.get("engines").split_whitespace().map(String::from).collect();
        if !engines.iter().all(|engine| Target::named(engine).is_some()) {
            return Err(mistake(row, "engines", "a list of targets"));
        }
        let codes = row.get("code").split(' ').map(str::parse).collect::<Result<_, _>>();
        let types: Vec<_> = parameters.iter().map(|&(_, parameter)| parameter).collect();
        Ok(Self {
            id: row.get("id").parse().map_err(|_| mistake(row, "id", "a number"))?,
            name: name.into(),
            engines,
            codes: codes.map_err(|_| mistake(row, "code", "a list of numbers"))?,
            parameters,
            words: match row.get("words") {
                "" => name.replace('_', " "),
                words => words.into(),
            },
            meaning: meaning(row, &types)?,
        })
    }
}

/// The position of the parameter that a table calls `p1`, `p2` and so on.
fn parameter_index(word: &str, parameters: &[&Parameter]) -> Option<usize> {
    let index = word.strip_prefix('p')?.parse::<usize>().ok()?.checked_sub(1)?;
    (index < parameters.len()).then_some(index)
}

fn mistake(row: &Row, column: &str, expected: &str) -> Box<Diagnostic> {
    let cell = row.cell(column);
    let message =
        format!("the `{column}` column holds {}, which is not {expected}", quote(cell.value));
    Box::new(
        Diagnostic::new(rules::BAD_VOCABULARY, cell.span, message).label("this row is left out"),
    )
}
