//! The actions and triggers that a run can show, so that a misspelt expectation is a mistake
//! and not a test that always passes.

use std::collections::BTreeMap;
use std::fmt;

use trigc_diagnostics::{Diagnostic, quote, suggest};

use crate::rules::IMPOSSIBLE_EXPECTATION;
use crate::{Outcome, Refusal, Word};

/// How many keys a message offers.
const LISTED: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    actions: BTreeMap<String, Signature>,
    /// Each key, with the name that its author gave it.
    triggers: Vec<(String, String)>,
    /// Positions in `triggers` by lower-case key or name; `None` for a name that several share.
    spellings: BTreeMap<String, Option<usize>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    /// The arguments, then the context.
    pub(crate) names: Vec<String>,
    pub(crate) arguments: usize,
}

impl Catalogue {
    pub(crate) fn new(triggers: Vec<(String, String)>) -> Self {
        let mut spellings = BTreeMap::new();
        for (index, (_, name)) in triggers.iter().enumerate() {
            spellings.entry(name.to_lowercase()).and_modify(|it| *it = None).or_insert(Some(index));
        }
        spellings.extend(
            triggers.iter().enumerate().map(|(index, (key, _))| (key.to_lowercase(), Some(index))),
        );
        Self { actions: BTreeMap::new(), triggers, spellings }
    }

    /// Adds an action, given each parameter's name and whether it is context. A program lists
    /// only the actions that it uses, but `expect no` may name any in the vocabulary.
    pub fn add_action<'a>(
        &mut self,
        name: &str,
        parameters: impl Iterator<Item = (&'a str, bool)>,
    ) {
        let mut parameters: Vec<_> = parameters.collect();
        parameters.sort_by_key(|&(_, is_context)| is_context);
        let arguments = parameters.partition_point(|&(_, is_context)| !is_context);
        let names = parameters.into_iter().map(|(name, _)| name.to_owned()).collect();
        self.actions.entry(name.to_owned()).or_insert(Signature { names, arguments });
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.triggers.iter().map(|(key, _)| key.as_str())
    }

    /// The key of the trigger with this key or name.
    pub fn trigger(&self, wanted: &str) -> Outcome<&str> {
        match self.spellings.get(&wanted.to_lowercase()) {
            Some(&Some(index)) if self.triggers[index].0 == wanted => Ok(&self.triggers[index].0),
            // Two keys may differ only in case.
            Some(&Some(index)) => {
                Ok(self.keys().find(|&key| key == wanted).unwrap_or(&self.triggers[index].0))
            }
            Some(None) => {
                let namesakes = self
                    .triggers
                    .iter()
                    .filter(|(_, name)| name.to_lowercase() == wanted.to_lowercase());
                let keys: Vec<_> = namesakes.take(LISTED).map(|(key, _)| quote(key)).collect();
                Err(format!(
                    "several triggers are named {}; give a key, such as {}",
                    quote(wanted),
                    keys.join(" or ")
                )
                .into())
            }
            None => {
                let spellings = self.triggers.iter().flat_map(|(key, name)| [key, name]);
                if suggest::nearest(wanted, spellings.clone()).is_some() {
                    return Err(Refusal::unknown("trigger", wanted, spellings));
                }
                let keys: Vec<_> = self.keys().take(LISTED).map(quote).collect();
                let more = if self.triggers.len() > LISTED {
                    " and more, which `trigc graph` shows"
                } else {
                    ""
                };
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
            .help("`trigc run` shows the names of actions, and `trigc test --phrases` the other things to expect")
            .did_you_mean(near)
    }
}

/// What follows the action's name: ` <text> <time> [slot=…]`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (arguments, context) = self.names.split_at(self.arguments);
        arguments.iter().try_for_each(|name| write!(f, " <{name}>"))?;
        context.iter().try_for_each(|name| write!(f, " [{name}=…]"))
    }
}
