//! References to names that do not exist, are never live, or may not be.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Severity, quote, suggest};
use trigc_ir::{
    Definition, DefinitionId, Name, NamespaceId, Openness, Presence, Reference, Scope, Wording,
};

use crate::orphan;
use crate::wording::Facts;
use crate::{Check, GroupId};

/// How many names `{defined}` lists.
const MOST_LISTED: usize = 20;

/// A reference, and a group that it reaches or was surely meant to reach. Counting the latter
/// keeps one misspelling from also being reported at the name that it missed.
pub(crate) type Use<'a> = (&'a Reference, GroupId);

pub(crate) fn resolve<'a>(cx: &Check<'a>, findings: &mut Findings) -> Vec<Use<'a>> {
    let symbols = &cx.module.level.symbols;
    let liveness = |&id: &DefinitionId| Liveness::of(symbols.definitions[id].presence);
    let best = cx.index.table(|members| members.iter().copied().max_by_key(liveness));
    let mut known = Known::default();
    let mut unexplained = Vec::new();
    let mut uses = Vec::with_capacity(symbols.references.len());
    for reference in &symbols.references {
        let relation = &symbols.relations[reference.relation];
        let groups = cx.index.seen_by(symbols, reference);
        uses.extend(groups.clone().map(|group| (reference, group)));
        let found = groups.filter_map(|group| best[group]).max_by_key(liveness);
        let wording = match found.as_ref().map(liveness) {
            Some(Liveness::Live) => &None,
            Some(Liveness::Contingent) => &relation.contingent,
            Some(Liveness::Never) | None => &relation.undefined,
        };
        let Some(wording) = wording else { continue };
        let found = found.map(|id| &symbols.definitions[id]);
        let mut finding = word(cx, &known, wording, reference, found);
        if found.is_none()
            && let Some(near) = known.nearest(cx, relation.namespace, reference)
        {
            finding = finding.did_you_mean(Some(cx.spelling(near)));
            let typed = &symbols.names[reference.key];
            finding.fix.take_if(|_| suggest::is_namesake(typed, cx.spelling(near)));
            if finding.severity > Severity::Note {
                let meant = cx.index.look_up(near.namespace, near.key, reference.scope);
                uses.extend(meant.map(|group| (reference, group)));
            }
        } else if found.is_none()
            && finding.severity > Severity::Note
            && finding.related.is_empty()
            && symbols.namespaces[relation.namespace].suggest
        {
            unexplained.push((reference, finding));
            continue;
        }
        findings.push(finding);
    }
    let strays: Vec<_> = unexplained.iter().map(|&(reference, _)| reference).collect();
    let orphans = orphan::meant_by(cx, &strays, &uses);
    for ((reference, finding), orphan) in unexplained.into_iter().zip(orphans) {
        if let Some(orphan) = orphan {
            let meant = cx.index.look_up(orphan.namespace, orphan.key, reference.scope);
            uses.extend(meant.map(|group| (reference, group)));
        }
        findings.push(finding.did_you_mean(orphan.map(|orphan| cx.spelling(orphan))));
    }
    uses
}

fn word<'a>(
    cx: &Check<'a>,
    known: &Known<'a>,
    wording: &Wording,
    reference: &Reference,
    found: Option<&Definition>,
) -> Diagnostic {
    let symbols = &cx.module.level.symbols;
    let id = symbols.relations[reference.relation].namespace;
    let namespace = &symbols.namespaces[id];
    let texts = [Some(&wording.message), wording.label.as_ref(), wording.help.as_ref()];
    let is_listing = texts.into_iter().flatten().any(|text| text.contains("{defined}"));
    let defined = if is_listing { known.list(cx, id, reference.scope) } else { String::new() };
    let title = found.and_then(|definition| cx.title(definition));
    let facts = Facts { title, extra: ("defined", &defined), ..cx.about_reference(reference) };
    let mut finding = cx.word(wording, reference.span, &facts);
    if found.is_some() {
        return finding;
    }
    if namespace.openness == Openness::Open {
        finding.severity = Severity::Note;
    }
    let elsewhere = cx.index.look_up(id, reference.key, Scope::Everywhere).next();
    let first = elsewhere.and_then(|group| cx.index.members(group).first());
    match first.and_then(|&id| symbols.definitions[id].span) {
        Some(span) => finding.related(span, format!("this {} is out of its reach", namespace.noun)),
        None => finding,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Liveness {
    Never,
    Contingent,
    Live,
}

impl Liveness {
    fn of(presence: Presence) -> Self {
        match presence {
            Presence::Always | Presence::Sometimes(_) => Self::Live,
            Presence::Contingent => Self::Contingent,
            Presence::Never => Self::Never,
        }
    }
}

/// The names that could be live, one definition for each.
#[derive(Default)]
struct Known<'a> {
    /// Listed only once a name is to be suggested.
    by_scope: OnceCell<ByScope<'a>>,
    budget: suggest::Budget,
    answers: FxHashMap<(NamespaceId, Name, Scope), Option<&'a Definition>>,
}

/// Under `None` are those of every scope.
type ByScope<'a> = FxHashMap<(NamespaceId, Option<Scope>), Vec<Candidate<'a>>>;

#[derive(Clone, Copy)]
struct Candidate<'a>(&'a [u8], &'a Definition);

impl AsRef<[u8]> for Candidate<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

impl<'a> Known<'a> {
    fn gather(cx: &Check<'a>) -> ByScope<'a> {
        let symbols = &cx.module.level.symbols;
        let mut by_scope: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut seen = cx.index.table(|_| false);
        for (id, definition) in symbols.definitions.iter() {
            for (scope, group) in
                [Some(definition.scope), None].into_iter().zip(cx.index.groups_of(id))
            {
                if definition.presence != Presence::Never
                    && !std::mem::replace(&mut seen[group], true)
                {
                    let candidate = Candidate(&symbols.names[definition.key], definition);
                    by_scope.entry((definition.namespace, scope)).or_default().push(candidate);
                }
            }
        }
        by_scope
    }

    fn visible(
        &self,
        cx: &Check<'a>,
        namespace: NamespaceId,
        scope: Scope,
    ) -> [&[Candidate<'a>]; 2] {
        let by_scope = self.by_scope.get_or_init(|| Self::gather(cx));
        let list = |scope| by_scope.get(&(namespace, scope)).map_or(&[][..], Vec::as_slice);
        match scope {
            Scope::Everywhere => [list(None), &[]],
            Scope::Within(_) => [list(Some(scope)), list(Some(Scope::Everywhere))],
        }
    }

    fn nearest(
        &mut self,
        cx: &Check<'a>,
        namespace: NamespaceId,
        reference: &Reference,
    ) -> Option<&'a Definition> {
        let symbols = &cx.module.level.symbols;
        let question = (namespace, reference.key, reference.scope);
        if symbols.namespaces[namespace].suggest && !self.answers.contains_key(&question) {
            let candidates = self.visible(cx, namespace, reference.scope).into_iter().flatten();
            let near =
                self.budget.nearest(&symbols.names[reference.key], candidates).map(|near| near.1);
            self.answers.insert(question, near);
        }
        *self.answers.get(&question)?
    }

    fn list(&self, cx: &Check<'a>, namespace: NamespaceId, scope: Scope) -> String {
        let visible = self.visible(cx, namespace, scope);
        let entry = |Candidate(_, definition): &Candidate<'_>| match cx.title(definition) {
            Some(title) => {
                format!("{} ({})", quote(cx.spelling(definition)), quote(title).trim_matches('`'))
            }
            None => quote(cx.spelling(definition)),
        };
        let mut names: Vec<_> =
            visible.into_iter().flatten().take(MOST_LISTED).map(entry).collect();
        let more = visible[0].len() + visible[1].len() - names.len();
        let last = if more > 0 { Some(format!("{more} more")) } else { names.pop() };
        match last {
            None => "none".to_owned(),
            Some(last) if names.is_empty() => last,
            Some(last) => format!("{} and {last}", names.join(", ")),
        }
    }
}
