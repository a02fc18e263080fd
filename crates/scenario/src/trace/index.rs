//! Finds the actions of a trace that an expectation may match.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::{Action, Named, Value};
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
            let spellings = action.arguments.first().into_iter().flat_map(Named::spellings);
            let firsts = spellings.map(|value| match value {
                Value::Text(text) => Trait::FirstArgument(loose(text).collect()),
                other => Trait::FirstArgument(other.to_string().into_bytes()),
            });
            let traits = action.trigger.as_deref().map(Trait::Trigger).into_iter().chain(firsts);
            let named =
                traits.chain([Trait::Anything]).map(|it| Self::key(Some(&action.name), &it));
            for key in named.chain([Self::key(None, &Trait::Anything)]) {
                let positions = index.entry(key).or_default();
                if positions.last() != Some(&position) {
                    positions.push(position);
                }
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
