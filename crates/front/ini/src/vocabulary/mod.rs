//! The events and actions of every engine, as a typed view of `tables/`.

mod action;
mod event;
mod parameter;

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use trigc_diagnostics::table::{self, Mistake, Read, Row};
use trigc_diagnostics::{Findings, quote};
use trigc_ir::{Interface, Job, Port};

pub(crate) use action::{ActionTerm, Context, Effect, Operation, TimerChange};
pub(crate) use event::{Attach, Comparison, EventTerm, Operand, Query, Subject, Test};
pub(crate) use parameter::{Kind, Parameter, Reading};

use crate::target::{TARGETS, Target};
use crate::{interface, rules};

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
        vocabulary.add(Declared::read(&row).expect("the built-in tables are well formed"));
    }
    vocabulary
});

impl Vocabulary {
    /// The built-in one, with the job's vocabulary files.
    pub(crate) fn of(job: &Job, findings: &mut Findings) -> Cow<'static, Self> {
        let mut vocabulary = Cow::Borrowed(&*BUILT_IN);
        let mut ports = None;
        job.read_vocabulary(rules::BAD_VOCABULARY, findings, |row| {
            let entry = Declared::read(row)?;
            entry.admit(row, ports.get_or_insert_with(|| interface::BUILT_IN.clone()))?;
            vocabulary.to_mut().add(entry);
            Ok(())
        });
        vocabulary
    }

    /// It takes the place of any with the same id.
    fn add(&mut self, entry: Declared) {
        match entry {
            Declared::Event(event) => self.events.push(event),
            Declared::Action(action) => self.actions.push(action),
        }
    }
}

/// What a row declares: an event if it has a `test`.
enum Declared {
    Event(Term<EventTerm>),
    Action(Term<ActionTerm>),
}

impl Declared {
    fn read(row: &Row) -> Read<Self> {
        if row.get("test").is_empty() {
            let slots = ["value", "x", "y", "w", "h", "last"].map(|slot| (slot, row.get(slot)));
            Term::from_row(row, slots, ActionTerm::from_row).map(Self::Action)
        } else {
            let slots = row.get("parameters").split(' ').map(|name| ("parameters", name));
            Term::from_row(row, slots, EventTerm::from_row).map(Self::Event)
        }
    }

    /// Adds what it asks of the game to `ports`, unless a name there means something else.
    fn admit(&self, row: &Row, ports: &mut Interface) -> Read<()> {
        let mut admit = |column, port: Port| {
            let refusal = format!(
                "the program and the game already use {} in another way",
                quote(&port.name)
            );
            let mistake =
                || Mistake::new(row.cell(column).span, refusal).help("choose another name");
            interface::admit(ports, port).then_some(()).ok_or_else(mistake)
        };
        match self {
            Self::Event(event) => {
                interface::query_ports(event).try_for_each(|port| admit("test", port))
            }
            Self::Action(action) if action.meaning.effect.reaches_host() => {
                admit("name", interface::action_port(action))
            }
            Self::Action(_) => Ok(()),
        }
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
        meaning: fn(&Row, &[&'static Parameter]) -> Read<T>,
    ) -> Read<Self> {
        let used =
            slots.into_iter().enumerate().filter(|(_, (_, name))| !matches!(*name, "" | "-"));
        let parameters: Vec<_> = used
            .map(|(slot, (column, name))| {
                let known = Parameter::named(name).map(|parameter| (slot, parameter));
                known.ok_or_else(|| mistake(row, column, "a type of parameter"))
            })
            .collect::<Read<_>>()?;
        let name = row.get("name");
        if !is_name(name) {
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

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// The position of the parameter that a table calls `p1`, `p2` and so on.
fn parameter_index(word: &str, parameters: &[&Parameter]) -> Option<usize> {
    let index = word.strip_prefix('p')?.parse::<usize>().ok()?.checked_sub(1)?;
    (index < parameters.len()).then_some(index)
}

fn mistake(row: &Row, column: &str, expected: &str) -> Mistake {
    let cell = row.cell(column);
    let message =
        format!("the `{column}` column holds {}, which is not {expected}", quote(cell.value));
    Mistake::new(cell.span, message)
}
