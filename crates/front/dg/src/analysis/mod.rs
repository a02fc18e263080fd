//! What can be known about a world's triggers without running them: which command each line is,
//! where control goes, and what each variable can hold. The checks, the symbols and the editor all
//! read this.

mod calls;
mod custom_commands;
mod flow;
mod holds;
mod infer;
mod lookup;
mod names;
mod parsed;
mod words;

use std::cell::OnceCell;

pub(crate) use calls::{Action, Call, Route, is_typo};
pub(crate) use custom_commands::CustomCommands;
pub(crate) use flow::Flow;
pub(crate) use holds::Holds;
pub(crate) use infer::annotate;
pub(crate) use lookup::{Found, Origin};
pub(crate) use names::{Globals, Name, NameSet};
pub(crate) use parsed::{Parsed, Pass, Use};
use rustc_hash::FxHashMap;
pub(crate) use words::Word;

use crate::syntax::{Kind, LineId, Trigger};
use crate::vocabulary::{Binding, Filter, TriggerType, Vocabulary, lower_case};

pub(crate) struct Script<'w> {
    pub(crate) trigger: &'w Trigger<'w>,
    pub(crate) types: Vec<&'w TriggerType>,
    /// Whether the header is faulty or a fork's, so that we cannot tell what starts the trigger.
    pub(crate) is_foreign: bool,
    /// One for each line of the body.
    pub(crate) lines: Vec<Parsed<'w>>,
    pub(crate) flow: Flow,
    /// The locals that some line may write.
    pub(crate) written: NameSet,
    /// The names that it gives to `varexists`.
    pub(crate) asked_for: NameSet,
    /// Whether some line is all made at run time, and so may set any local.
    pub(crate) has_computed_line: bool,
    /// What it stores in each global, once it is annotated.
    pub(crate) stored: Vec<(&'w [u8], Holds)>,
    /// Whether it has yet to be annotated, or what was found depends on what the globals hold.
    pub(crate) is_provisional: bool,
    /// The line that writes each local, or `None` if several do.
    writers: OnceCell<FxHashMap<Vec<u8>, Option<LineId>>>,
}

impl<'w> Script<'w> {
    pub(crate) fn new(trigger: &'w Trigger<'w>, vocabulary: &'w Vocabulary) -> Self {
        let header = &trigger.header;
        let types: Vec<_> = vocabulary.types_of(trigger.kind, header.types).collect();
        let is_foreign = header.is_faulty
            || header.types.has_further_words
            || types.len() < header.types.letters().count()
            || types.iter().any(|known| known.binding(b"*").is_some())
            || types.is_empty();
        let lines: Vec<_> = trigger
            .body
            .lines
            .iter()
            .map(|line| Parsed::new(line, trigger.kind, vocabulary))
            .collect();
        let mut written = NameSet::default();
        for name in lines.iter().filter_map(|line| line.written) {
            written.insert(name);
        }
        let mut asked_for = NameSet::default();
        for name in lines.iter().flat_map(Parsed::asked_for) {
            asked_for.insert(Name::Exact(name));
        }
        Self {
            trigger,
            types,
            is_foreign,
            flow: Flow::new(&lines),
            lines,
            written,
            asked_for,
            has_computed_line: false,
            stored: Vec::new(),
            is_provisional: true,
            writers: OnceCell::new(),
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.trigger.kind
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (LineId, &Parsed<'w>)> {
        self.lines.iter().enumerate().map(|(index, line)| (LineId(index), line))
    }

    /// The locals that the trigger starts with.
    pub(crate) fn bindings(&self) -> impl Iterator<Item = &'w Binding> {
        self.types.iter().flat_map(|known| &known.binds)
    }

    /// Whether the trigger may have a local of this name at some point.
    pub(crate) fn has_local(&self, name: &[u8]) -> bool {
        self.is_foreign
            || self.has_computed_line
            || self.binds(name)
            || self.written.contains(name)
            || self.written.may_compute(name)
    }

    /// The reference that `found` has its value from: itself, unless it reads a local that only
    /// ever gets the value of one other.
    pub(crate) fn source<'a>(
        &'a self,
        line: &'a Parsed<'w>,
        found: &'a Use<'w>,
    ) -> (&'a Parsed<'w>, &'a Use<'w>) {
        let name = line.text(&found.reference.name);
        let copied = || {
            let writer = self.sole_writer(name)?;
            Some((writer, writer.sole_use(&writer.assigned_value()?.range)?))
        };
        let is_local = found.steps.is_empty() && matches!(found.origin, Origin::Local);
        is_local.then(copied).flatten().unwrap_or((line, found))
    }

    fn sole_writer(&self, name: &[u8]) -> Option<&Parsed<'w>> {
        let writers = self.writers.get_or_init(|| {
            let mut writers = FxHashMap::default();
            for (id, line) in self.iter() {
                if let Some(Name::Exact(name)) = line.written {
                    let entry = writers.entry(name.to_ascii_lowercase());
                    entry.and_modify(|several| *several = None).or_insert(Some(id));
                }
            }
            writers
        });
        let has_others =
            self.has_computed_line || self.binds(name) || self.written.may_compute(name);
        writers.get(&*lower_case(name))?.filter(|_| !has_others).map(|id| &self.lines[id.0])
    }

    pub(crate) fn binds(&self, name: &[u8]) -> bool {
        self.bindings().any(|bound| name.eq_ignore_ascii_case(&bound.name))
    }

    pub(crate) fn is_command(&self) -> bool {
        self.types.iter().any(|known| matches!(known.filter, Filter::Command | Filter::Places))
    }

    /// Such as "mob Greet" or "room Random and Enter".
    pub(crate) fn summary(&self) -> String {
        let names: Vec<_> = self.types.iter().map(|known| known.name.as_str()).collect();
        format!("{} {}", self.kind().noun(), names.join(" and ")).trim_end().to_owned()
    }
}
