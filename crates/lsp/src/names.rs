//! Where each name is written, read from the modules' symbols.

use std::collections::HashSet;

use trigc_check::Index;
use trigc_diagnostics::{Sources, Span, text};
use trigc_ir::{Definition, Module, Name, NamespaceId, Scope, Trigger};

/// A definition or a reference.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence<'a> {
    pub module: &'a Module,
    pub namespace: NamespaceId,
    pub key: Name,
    pub scope: Scope,
    /// `None` for a name that the engine defines.
    pub span: Option<Span>,
    pub definition: Option<&'a Definition>,
}

pub(crate) fn occurrences(module: &Module) -> impl Iterator<Item = Occurrence<'_>> + Clone {
    let references = module.level.symbols.references.iter().map(move |reference| Occurrence {
        module,
        namespace: module.level.symbols.relations[reference.relation].namespace,
        key: reference.key,
        scope: reference.scope,
        span: Some(reference.span),
        definition: None,
    });
    definitions(module).chain(references)
}

pub(crate) fn definitions(module: &Module) -> impl Iterator<Item = Occurrence<'_>> + Clone {
    module.level.symbols.definitions.values().iter().map(|it| Occurrence::defining(module, it))
}

/// The narrowest span around `place` that holds a name, and what is written there. One word may
/// define a name and use it, or be a name in two namespaces.
pub(crate) fn at<'a>(
    modules: impl Iterator<Item = &'a Module>,
    place: Span,
) -> Option<(Span, Vec<Occurrence<'a>>)> {
    let is_around = |it: &Occurrence| it.span.is_some_and(|span| span.contains(place));
    let mut around: Vec<_> = modules.flat_map(occurrences).filter(is_around).collect();
    let span = around.iter().filter_map(|it| it.span).min_by_key(|&span| closeness(span, place))?;
    around.retain(|it| it.span == Some(span));
    Some((span, around))
}

/// Orders the spans around a cursor. It is on a word rather than just after one.
pub(crate) fn closeness(span: Span, place: Span) -> (bool, usize) {
    (span.end == place.start, span.range().len())
}

/// Every occurrence that means the same thing as `first`, directly or through another: all that
/// have to change together.
pub(crate) fn family<'a>(
    modules: impl Iterator<Item = &'a Module> + Clone,
    first: Vec<Occurrence<'a>>,
) -> Vec<Occurrence<'a>> {
    let mut family = first;
    loop {
        let words: HashSet<_> = family.iter().flat_map(Occurrence::words).collect();
        let spans: HashSet<_> = words.iter().map(|&(span, _)| span).collect();
        let scoped: HashSet<_> = family.iter().map(|it| (it.identity(), it.scope)).collect();
        let named: HashSet<_> = family.iter().map(Occurrence::identity).collect();
        let meets = |it: &Occurrence| {
            it.scope == Scope::Everywhere
                || [it.scope, Scope::Everywhere]
                    .iter()
                    .any(|&s| scoped.contains(&(it.identity(), s)))
        };
        let belongs = |it: &Occurrence| {
            (named.contains(&it.identity()) && meets(it))
                || (it.span.is_some_and(|span| spans.contains(&span))
                    && it.words().any(|word| words.contains(&word)))
        };
        let wider: Vec<_> = modules.clone().flat_map(occurrences).filter(belongs).collect();
        if wider.len() <= family.len() {
            return wider;
        }
        family = wider;
    }
}

/// The definitions that each of `occurrences` stands for, each once.
pub(crate) fn meanings<'a>(occurrences: &[Occurrence<'a>]) -> Vec<Occurrence<'a>> {
    let mut found = Vec::new();
    for of_module in occurrences.chunk_by(|a, b| std::ptr::eq(a.module, b.module)) {
        let index = Index::new(&of_module[0].module.level.symbols);
        found.extend(of_module.iter().flat_map(|it| it.meanings(&index)));
    }
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert(it.span));
    found
}

impl<'a> Occurrence<'a> {
    fn defining(module: &'a Module, definition: &'a Definition) -> Self {
        let &Definition { namespace, key, scope, span, .. } = definition;
        Self { module, namespace, key, scope, span, definition: Some(definition) }
    }

    fn identity(&self) -> (*const Module, NamespaceId, Name) {
        (self.module, self.namespace, self.key)
    }

    /// What it has in common with an occurrence that is the same word in another namespace: both
    /// define, or both spell one key. A constant that stands for a name is another word.
    fn words(&self) -> impl Iterator<Item = (Span, Option<Name>)> + use<> {
        let keys = [Some(self.key)].into_iter().chain(self.definition.map(|_| None));
        let span = self.span;
        keys.filter_map(move |key| Some((span?, key)))
    }

    /// The definitions that it sees, by the `index` of its module.
    pub(crate) fn meanings(self, index: &Index) -> impl Iterator<Item = Self> {
        let groups = index.look_up(self.namespace, self.key, self.scope);
        let members = groups.flat_map(|group| index.members(group));
        members
            .map(move |&id| Self::defining(self.module, &self.module.level.symbols.definitions[id]))
    }

    pub(crate) fn noun(&self) -> &'static str {
        self.module.level.symbols.namespaces[self.namespace].noun
    }

    /// What to type to refer to it.
    pub(crate) fn spelling(&self, sources: &Sources) -> String {
        text(self.written(sources)).into_owned()
    }

    /// The bytes of its [`spelling`](Self::spelling).
    pub(crate) fn written<'s>(&'s self, sources: &'s Sources) -> &'s [u8] {
        let symbols = &self.module.level.symbols;
        let spelling = self.definition.map(|it| it.spelling(symbols, sources));
        spelling.unwrap_or(&symbols.names[self.key])
    }

    /// The readable name, on one line, of a definition that is known by a number.
    pub(crate) fn title(&self) -> Option<String> {
        let title = text(&self.module.level.symbols.names[self.definition?.title?]);
        Some(title.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    }

    /// The trigger that a definition names.
    pub(crate) fn trigger(&self) -> Option<&'a Trigger> {
        Some(&self.module.level.triggers[self.definition?.trigger?])
    }
}
