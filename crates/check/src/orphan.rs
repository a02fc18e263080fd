//! Pairs a scope's one undefined name with its one definition that wants a reference.
//!
//! Short names resemble nothing, so spelling cannot tell that `JUMP y` was meant for `LABEL x`.

use rustc_hash::FxHashMap;
use trigc_ir::level::Start;
use trigc_ir::{
    Definition, Effect, IdVec, Name, NamespaceId, Presence, Reference, Scope, TriggerId,
};

use crate::Check;
use crate::undefined::Use;

type Place = (NamespaceId, Scope);

/// For each of `strays`, the definition that would be reported for the lack of it, if only one fits.
pub(crate) fn meant_by<'a>(
    cx: &Check<'a>,
    strays: &[&Reference],
    uses: &[Use<'_>],
) -> Vec<Option<&'a Definition>> {
    if strays.is_empty() {
        return Vec::new();
    }
    let symbols = &cx.module.level.symbols;
    let place = |stray: &Reference| (symbols.relations[stray.relation].namespace, stray.scope);
    let names = sole(strays.iter().map(|stray| (place(stray), stray.key, ())));
    let orphans = sole(orphans(cx, uses).map(|it| ((it.namespace, it.scope), it.key, it)));
    let meant = |stray: &&Reference| {
        let relation = &symbols.relations[stray.relation];
        let settles = relation.effect == Effect::Enable
            || symbols.namespaces[relation.namespace].unused.is_some();
        (*names.get(&place(stray))?)?;
        let (_, orphan) = (*orphans.get(&place(stray))?)?;
        settles.then_some(orphan)
    };
    strays.iter().map(meant).collect()
}

/// The first item of each place, or `None` for a place that has several names.
fn sole<T>(items: impl Iterator<Item = (Place, Name, T)>) -> FxHashMap<Place, Option<(Name, T)>> {
    let mut found = FxHashMap::default();
    for (place, name, item) in items {
        found.entry(place).or_insert(Some((name, item))).take_if(|(first, _)| *first != name);
    }
    found
}

/// Names that must be used and are not, and those of dormant triggers that nothing tries to enable.
fn orphans<'a>(cx: &Check<'a>, uses: &[Use<'_>]) -> impl Iterator<Item = &'a Definition> {
    let (symbols, triggers) = (&cx.module.level.symbols, &cx.module.level.triggers);
    let (mut used, mut enabled) = (cx.index.table(|_| false), cx.index.table(|_| false));
    let is_waiting = |it: &trigc_ir::Trigger| {
        it.behaviour.start == Start::Off && it.behaviour.never_enabled.is_some()
    };
    let mut waits: IdVec<TriggerId, bool> = triggers.values().iter().map(is_waiting).collect();
    for &(reference, group) in uses {
        used[group] = true;
        if symbols.relations[reference.relation].effect == Effect::Enable
            && !std::mem::replace(&mut enabled[group], true)
        {
            cx.triggers_in(group).for_each(|trigger| waits[trigger] = false);
        }
    }
    symbols.definitions.iter().filter_map(move |(id, definition)| {
        let is_unused = symbols.namespaces[definition.namespace].unused.is_some()
            && !definition.used_outside
            && !cx.index.groups_of(id).into_iter().any(|group| used[group]);
        let is_orphan = is_unused || definition.trigger.is_some_and(|trigger| waits[trigger]);
        (is_orphan && definition.span.is_some() && definition.presence != Presence::Never)
            .then_some(definition)
    })
}
