//! Local variables as symbols. No check needs them, so they are declared only for an editor.
//!
//! A name that some trigger stores as a global is that global everywhere, since `%name%` falls back
//! from one to the other and `remote` turns one into the other.

use trigc_ir::{Effect, Id, Job, NamespaceId, Relation, RelationId, Scope, Symbols, TriggerId};

use crate::analysis::{Analysis, Name, NameSet, Origin, Script};
use crate::vocabulary::{Argument, lower_case};

pub(crate) fn declare(
    symbols: &mut Symbols,
    variables: NamespaceId,
    analysis: &Analysis<'_>,
    job: &Job<'_>,
) {
    let uses = symbols.relations.push(Relation::new(variables, "uses", Effect::Use));
    let mut writer = Writer { symbols, variables, uses, globals: &analysis.globals.names };
    for (index, script) in analysis.scripts.iter().enumerate() {
        let mut names =
            script.written.exact().chain(script.bindings().map(|(name, _)| name.as_bytes()));
        let is_open = job.outlines(script.trigger.span.file);
        if is_open || names.any(|name| writer.globals.contains(name)) {
            writer.script(script, TriggerId::from_index(index), is_open);
        }
    }
}

struct Writer<'a> {
    symbols: &'a mut Symbols,
    variables: NamespaceId,
    uses: RelationId,
    globals: &'a NameSet,
}

impl Writer<'_> {
    fn script(&mut self, script: &Script<'_>, id: TriggerId, is_open: bool) {
        let Self { variables, uses, globals, .. } = *self;
        let own = Scope::Within(id.index() as u32);
        let scope_of = |name: &[u8]| match globals.contains(name) {
            true => Some(Scope::Everywhere),
            false => is_open.then_some(own),
        };
        for (name, _) in script.bindings().filter(|(name, _)| scope_of(name.as_bytes()).is_some()) {
            self.symbols.define(variables, name, None).scope = own;
        }
        for line in &script.lines {
            if let Some(word) = line.statement_argument(Argument::Name)
                && let Name::Exact(name) = line.name(word)
                && let Some(scope) = scope_of(name)
            {
                self.symbols.define(variables, lower_case(name), line.span(&word.range)).scope =
                    scope;
            }
            let is_local =
                |origin| matches!(origin, Origin::Local | Origin::Nowhere | Origin::Unsure);
            for found in line.uses.iter().filter(|found| is_local(found.origin)) {
                let start = found.reference.name.start;
                if let Some(name) = line.fixed(found, &found.reference.name)
                    && let Some(scope) = scope_of(name)
                {
                    let span = line.span(&(start..start + name.len()));
                    self.symbols.refer(uses, lower_case(name), span).scope = scope;
                }
            }
        }
    }
}
