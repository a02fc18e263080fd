//! The actions and triggers that a run can show, so that a misspelt expectation is a mistake
//! and not a test that always passes.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::OnceLock;

use trigc_diagnostics::{Diagnostic, quote, suggest};
use trigc_runtime::Unit;

use crate::rules::IMPOSSIBLE_EXPECTATION;
use crate::{Outcome, Refusal, Word};

/// How many keys a message offers.
const LISTED: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    actions: BTreeMap<String, Signature>,
    /// The unit, in each of its builds.
    units: Vec<Unit>,
    /// Listed at the first question, since a unit's module may hold the triggers of many others.
    triggers: OnceLock<Triggers>,
}

#[derive(Clone, Debug)]
struct Triggers {
    /// Each key, with the name that its author gave it.
    all: Vec<(String, String)>,
    /// Positions in `all` by lower-case key or name; `None` for a name that several share.
    spellings: BTreeMap<String, Option<usize>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    /// The arguments, then the context.
    pub(crate) parameters: Vec<ActionParameter>,
    pub(crate) arguments: usize,
}

#[derive(Clone, Debug)]
pub struct ActionParameter {
    pub name: String,
    pub takes: Takes,
    /// Whether it comes from where the script runs.
    pub is_context: bool,
}

/// What an argument can be in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Whole,
    Fraction,
    Truth,
    /// A name that the engine compares loosely.
    Name,
    /// It is left out of the trace if it is unset.
    Text,
    Other,
}

impl Triggers {
    fn of(units: &[Unit]) -> Self {
        let mut seen = HashSet::new();
        let unique = units.iter().flat_map(Unit::triggers).filter(|it| seen.insert(it.key.clone()));
        Self::new(unique.map(|it| (it.key.into(), it.name.into())).collect())
    }

    fn new(all: Vec<(String, String)>) -> Self {
        let mut spellings = BTreeMap::new();
        for (index, (_, name)) in all.iter().enumerate() {
            spellings.entry(name.to_lowercase()).and_modify(|it| *it = None).or_insert(Some(index));
        }
        spellings.extend(
            all.iter().enumerate().map(|(index, (key, _))| (key.to_lowercase(), Some(index))),
        );
        Self { all, spellings }
    }
}

impl Catalogue {
    pub(crate) fn new(units: Vec<Unit>) -> Self {
        Self { units, ..Self::default() }
    }

    /// One of only these triggers, each given as its key and its name.
    pub fn of_triggers(triggers: Vec<(String, String)>) -> Self {
        Self { triggers: Triggers::new(triggers).into(), ..Self::default() }
    }

    fn listed(&self) -> &Triggers {
        self.triggers.get_or_init(|| Triggers::of(&self.units))
    }

    /// A program lists only the actions that it uses, but `expect no` may name any in the vocabulary.
    pub fn add_action(&mut self, name: &str, parameters: impl Iterator<Item = ActionParameter>) {
        self.actions.entry(name.to_owned()).or_insert_with(|| {
            let mut parameters: Vec<_> = parameters.collect();
            parameters.sort_by_key(|it| it.is_context);
            Signature { arguments: parameters.partition_point(|it| !it.is_context), parameters }
        });
    }

    /// The name that traces have for the action that a script spells so.
    pub fn action_name(&self, written: &str) -> Option<&str> {
        self.action(written).map(|(name, _)| name.as_str())
    }

    /// Each key, with the name that its author gave it.
    pub fn triggers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.listed().all.iter().map(|(key, name)| (key.as_str(), name.as_str()))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.listed().all.iter().map(|(key, _)| key.as_str())
    }

    /// The key of the trigger with this key or name.
    pub fn trigger(&self, wanted: &str) -> Outcome<&str> {
        let Triggers { all, spellings } = self.listed();
        match spellings.get(&wanted.to_lowercase()) {
            Some(&Some(index)) if all[index].0 == wanted => Ok(&all[index].0),
            // Two keys may differ only in case.
            Some(&Some(index)) => {
                Ok(self.keys().find(|&key| key == wanted).unwrap_or(&all[index].0))
            }
            Some(None) => {
                let namesakes =
                    all.iter().filter(|(_, name)| name.to_lowercase() == wanted.to_lowercase());
                let keys: Vec<_> = namesakes.take(LISTED).map(|(key, _)| quote(key)).collect();
                Err(format!(
                    "several triggers are named {}; give a key, such as {}",
                    quote(wanted),
                    keys.join(" or ")
                )
                .into())
            }
            None if all.is_empty() => {
                Err(format!("there is no trigger {}, nor any other", quote(wanted)).into())
            }
            None => {
                let spellings = all.iter().flat_map(|(key, name)| [key, name]);
                if suggest::nearest(wanted, spellings.clone()).is_some() {
                    return Err(Refusal::unknown("trigger", wanted, spellings));
                }
                let keys: Vec<_> = self.keys().take(LISTED).map(quote).collect();
                let more =
                    if all.len() > LISTED { " and more, which `trigc show` lists" } else { "" };
                Err(format!(
                    "there is no trigger {}; the keys are {}{more}",
                    quote(wanted),
                    keys.join(", ")
                )
                .into())
            }
        }
    }

    /// An action's own name and signature. Scripts spell names with and without `_` and `-`.
    pub(crate) fn action(&self, written: &str) -> Option<(&String, &Signature)> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !matches!(byte, b'_' | b'-'))
        }
        let written = written.to_ascii_lowercase();
        (self.actions.get_key_value(&written))
            .or_else(|| self.actions.iter().find(|(name, _)| letters(name).eq(letters(&written))))
    }

    pub(crate) fn action_names(&self) -> impl Iterator<Item = &str> {
        self.actions.keys().map(String::as_str)
    }

    pub(crate) fn unknown_action(&self, name: &Word, near: Option<&str>) -> Diagnostic {
        let message = format!("this game has no action named {}", quote(&name.bytes));
        Diagnostic::new(IMPOSSIBLE_EXPECTATION, name.span, message)
            .help("`trigc run --format expectations` shows the names of actions, and `trigc test --phrases` the other things to expect")
            .did_you_mean(near)
    }
}

impl Signature {
    /// The parameter at a position of the trace, unless text before it may be unset and so left out.
    /// A first argument is never unset where others follow.
    pub(crate) fn at(&self, position: usize) -> Option<&ActionParameter> {
        let (before, parameter) = (&self.parameters[..position], &self.parameters[position]);
        let may_move = |it: &ActionParameter| it.takes == Takes::Text;
        let is_sure = parameter.takes == Takes::Text || !before.iter().skip(1).any(may_move);
        is_sure.then_some(parameter)
    }
}

/// What follows the action's name: ` <text> <time> [slot=…]`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (arguments, context) = self.parameters.split_at(self.arguments);
        arguments.iter().try_for_each(|it| write!(f, " <{}>", it.name))?;
        context.iter().try_for_each(|it| write!(f, " [{}=…]", it.name))
    }
}
