//! Finds the actions of a trace that an expectation may match.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::{Action, Value};
use crate::lexicon::loose;
use crate::scenario::action::ActionPattern;

/// Where in a trace each action stands, so that an expectation need not look at all the others.
pub(crate) struct Index(HashMap<u64, Vec<usize>>);

/// Something that all the actions which a pattern matches have in common, beside their name.
#[derive(Hash)]
enum Trait<'a> {
    Anything,
    Trigger(&'a str),
    FirstArgument(Vec<u8>),
}

impl Index {
    pub(crate) fn of(trace: &[Action]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for (position, action) in trace.iter().enumerate() {
            let first = action.arguments.first().map(|first| match &first.value {
                Value::Text(text) => loose(text).collect(),
                other => other.to_string().into_bytes(),
            });
            let traits = [
                Some(Trait::Anything),
                action.trigger.as_deref().map(Trait::Trigger),
                first.map(Trait::FirstArgument),
            ];
            let named = traits.iter().flatten().map(|it| Self::key(Some(&action.name), it));
            for key in named.chain([Self::key(None, &Trait::Anything)]) {
                index.entry(key).or_default().push(position);
            }
        }
        Self(index)
    }

    fn key(name: Option<&str>, shared: &Trait) -> u64 {
        let mut hasher = DefaultHasher::new();
        (name, shared).hash(&mut hasher);
        hasher.finish()
    }

    /// The positions within `range` that `pattern` may match.
    pub(crate) fn candidates(&self, pattern: &ActionPattern, range: Range<usize>) -> &[usize] {
        let first = pattern.first_argument().map(|it| Trait::FirstArgument(loose(&it).collect()));
        let traits = [Some(Trait::Anything), pattern.trigger.as_deref().map(Trait::Trigger), first];
        let positions =
            |it| self.0.get(&Self::key(pattern.name.as_deref(), it)).map_or(&[][..], Vec::as_slice);
        let all =
            traits.iter().flatten().map(positions).min_by_key(|it| it.len()).unwrap_or_default();
        let [start, end] =
            [range.start, range.end].map(|bound| all.partition_point(|&it| it < bound));
        &all[start..end.max(start)]
    }
}
