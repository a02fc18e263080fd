//! `global`, for a local that is in registers.
//!
//! A stored local remembers the context in which it was made, and one made in another context hides
//! it until `global` takes that one away. Registers have no such memory, so they serve only a local
//! that is made in context 0, or is made global at once.

use rustc_hash::FxHashSet;
use trigc_dg_text::Verb;
use trigc_ir::Value;

use super::Body;
use super::facts::{Facts, Held, Shape};
use crate::lower::value::{Term, Traits};
use crate::syntax::{Line, LineKind};

/// The value that `global` has just stored, which spares looking it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Published {
    slot: usize,
    value: Value,
    traits: Traits,
}

/// Whether a line can neither change the context nor let another trigger run.
pub(super) fn is_quiet(line: &Line<'_>) -> bool {
    match line.kind {
        LineKind::While { .. } => false,
        LineKind::Command => {
            matches!(line.verb, Verb::Set | Verb::Eval | Verb::Nop | Verb::Return | Verb::Global)
        }
        _ => true,
    }
}

/// The locals that may be made in a context other than 0, and outlast the next line.
pub(super) fn made_in_any_context<'a>(
    lines: impl Iterator<Item = &'a Line<'a>>,
) -> FxHashSet<Vec<u8>> {
    let statement =
        |line: &'a Line<'a>| (line.kind == LineKind::Command).then(|| (line.verb, line.name()));
    let mut rest = lines.skip_while(|line| is_quiet(line)).map(statement).peekable();
    let mut names = FxHashSet::default();
    while let Some(each) = rest.next() {
        if let Some((Verb::Set | Verb::Eval, name)) = each
            && !matches!(rest.peek(), Some(Some((Verb::Global, next))) if *next == name)
        {
            names.insert(name.into_owned());
        }
    }
    names
}

impl Facts {
    pub(super) fn global(&self, slot: usize) -> Option<Term> {
        self.published.filter(|it| it.slot == slot).map(|it| Term::Computed(it.value, it.traits))
    }
}

impl Body<'_> {
    pub(super) fn publish(&self, slot: usize, name: &[u8]) {
        let c = self.c;
        let Shape { held, traits, is_bound, .. } = self.facts.get().locals[slot];
        if held == Held::Nowhere {
            return c.publish(self.running.instance, c.text(name), Value::UNSET);
        }
        let register = self.register(slot, held);
        let text = c.text_of(&Term::Computed(register.into(), traits));
        c.publish(self.running.instance, c.text(name), text);
        // Copied last, so that the two can share a register.
        let value = c.variable(register).into();
        c.assign(self.register(slot, Held::Text), Value::UNSET);
        let is_certain = is_bound && traits.has(Traits::EXISTS);
        self.learn(|facts| {
            facts.locals[slot] = Shape::NOWHERE;
            facts.published = is_certain.then_some(Published { slot, value, traits });
        });
    }
}
