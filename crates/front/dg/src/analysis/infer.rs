//! Follows a trigger's flow to find what each local can hold at each line.

use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap};
use trigc_dg_text::{Expr, ExprKind, Operator, Verb};
use trigc_diagnostics::FileId;

use super::lookup::Lookup;
use super::{Found, Globals, Holds, Name, NameSet, Origin, Parsed, Script};
use crate::syntax::{Kind, LineId, LineKind};
use crate::vocabulary::{Argument, Holder, Value, Vocabulary, lower_case};

/// Locals past this many may hold anything, which bounds the work for each line.
const MOST_LOCALS: usize = 256;
const USUAL_LOCALS: usize = 7;
/// A sweep carries a value once round every loop. Real triggers settle in three.
const MOST_SWEEPS: usize = 12;

/// Annotates each reference of `script`, and notes what it stores in globals.
pub(crate) fn annotate<'w>(script: &mut Script<'w>, vocabulary: &'w Vocabulary, globals: &Globals) {
    let bound = script.bindings().map(|it| &it.name[..]);
    let mut slots = FxHashMap::with_capacity_and_hasher(USUAL_LOCALS, FxBuildHasher);
    for name in bound.chain(script.written.exact()) {
        let next = slots.len();
        if next == MOST_LOCALS {
            break;
        }
        slots.entry(lower_case(name)).or_insert(next);
    }
    // The last slot stands for any local, which a line that is made at run time may set.
    let mut entry = vec![Holds::UNSET; slots.len() + 1];
    for bound in script.bindings() {
        if let Some(&slot) = slots.get(&*lower_case(&bound.name)) {
            entry[slot] = entry[slot].without(Holds::UNSET) | Holds::of(bound.holds);
        }
    }
    let scope = Scope {
        lookup: Lookup { vocabulary, globals, has_read_global: false.into() },
        slots,
        written: &script.written,
        kind: script.trigger.kind,
        file: script.trigger.span.file,
    };
    let mut states = States::new(script.lines.len() + 1, &entry);
    let mut state = entry;
    script.stored.clear();
    for _ in 0..MOST_SWEEPS {
        let mut is_settled = true;
        for (index, parsed) in script.lines.iter_mut().enumerate() {
            let Some(before) = states.take_news(LineId(index)) else { continue };
            state.copy_from_slice(before);
            scope.run(parsed, &mut state, &mut script.stored);
            // The way on for a true condition comes first, and only it is narrowed.
            for (way, &next) in script.flow.after(LineId(index)).iter().enumerate().rev() {
                if way == 0
                    && !matches!(parsed.line.kind, LineKind::Switch { .. } | LineKind::Command)
                {
                    parsed
                        .expression
                        .iter()
                        .for_each(|condition| scope.narrow(parsed, condition, &mut state));
                }
                is_settled &= !states.join(next, &state) || next.0 > index;
            }
        }
        if is_settled {
            break;
        }
    }
    script.is_provisional = scope.lookup.has_read_global.get();
    script.has_computed_line = script.lines.iter().any(may_be_any_statement);
}

fn may_be_any_statement(parsed: &Parsed<'_>) -> bool {
    let is_of_text = |(_, found): &(Holds, Found<'_>)| !matches!(found, Found::Field(field) if field.holder != Holder::Text);
    parsed.computed_head().is_some_and(|head| {
        matches!(head.origin, Origin::Local | Origin::Global)
            && head.holds.may_be(Holds::WORDS)
            && head.steps.iter().all(is_of_text)
    })
}

/// What each local holds before each line.
struct States {
    holds: Vec<Holds>,
    is_reached: Vec<bool>,
    /// Whether that has changed since the line was last followed.
    has_news: Vec<bool>,
    width: usize,
}

impl States {
    fn new(lines: usize, entry: &[Holds]) -> Self {
        let width = entry.len();
        let mut states = Self {
            holds: vec![Holds::NOTHING; lines * width],
            is_reached: vec![false; lines],
            has_news: vec![false; lines],
            width,
        };
        states.join(LineId(0), entry);
        states
    }

    fn take_news(&mut self, line: LineId) -> Option<&[Holds]> {
        std::mem::take(&mut self.has_news[line.0])
            .then(|| &self.holds[line.0 * self.width..][..self.width])
    }

    /// Returns whether this is news to `line`.
    fn join(&mut self, line: LineId, state: &[Holds]) -> bool {
        let mut is_new = !std::mem::replace(&mut self.is_reached[line.0], true);
        for (old, &new) in self.holds[line.0 * self.width..].iter_mut().zip(state) {
            is_new |= *old | new != *old;
            *old |= new;
        }
        self.has_news[line.0] |= is_new;
        is_new
    }
}

struct Scope<'a, 'w> {
    lookup: Lookup<'a, 'w>,
    slots: FxHashMap<Cow<'a, [u8]>, usize>,
    written: &'a NameSet,
    kind: Kind,
    file: FileId,
}

impl<'w> Scope<'_, 'w> {
    fn run(
        &self,
        parsed: &mut Parsed<'w>,
        state: &mut [Holds],
        stored: &mut Vec<(&'w [u8], Holds)>,
    ) {
        for index in 0..parsed.uses.len() {
            let mut steps = std::mem::take(&mut parsed.uses[index].steps);
            steps.clear();
            let found = &parsed.uses[index];
            let name = parsed.fixed(found, &found.reference.name);
            let (origin, start) =
                name.map_or((Origin::Unsure, Holds::UNKNOWN), |name| self.read(name, state));
            let holds = self.lookup.follow(parsed, found, origin, start, &mut steps);
            let found = &mut parsed.uses[index];
            (found.origin, found.start, found.steps, found.holds) = (origin, start, steps, holds);
        }
        if let Some(Name::Exact(name)) = parsed.written_global() {
            // Whose words these were, and whether they have been tested since, is lost in the store.
            stored.push((name, self.read(name, state).1.replacing(Holds::TYPED, Holds::UNKNOWN)));
        }
        if let Some(Name::Exact(name)) = parsed.written
            && let Some(slot) = self.slot(name)
        {
            state[slot] = assigned(parsed, state[slot]);
        }
        if may_be_any_statement(parsed) {
            state[self.slots.len()] = Holds::UNKNOWN;
        }
    }

    fn slot(&self, name: &[u8]) -> Option<usize> {
        self.slots.get(&*lower_case(name)).copied()
    }

    fn read(&self, name: &[u8], state: &[Holds]) -> (Origin<'w>, Holds) {
        let local = match self.slot(name) {
            Some(slot) => state[slot],
            None if self.slots.len() == MOST_LOCALS && self.written.contains(name) => {
                Holds::UNKNOWN | Holds::UNSET
            }
            None => Holds::UNSET,
        };
        let (origin, otherwise) = if local.may_be(Holds::UNSET) {
            self.beyond_locals(name)
        } else {
            (Origin::Local, Holds::NOTHING)
        };
        let may_be_any = local == Holds::UNSET && state[self.slots.len()].may_be(Holds::UNKNOWN);
        let computed = if (may_be_any || self.written.may_compute(name))
            && !matches!(origin, Origin::BuiltIn(_) | Origin::Alias)
        {
            Holds::UNKNOWN
        } else {
            Holds::NOTHING
        };
        let local = local | computed;
        match origin {
            Origin::Nowhere if local == Holds::UNSET => (origin, Holds::UNKNOWN),
            Origin::Alias => (origin, Holds::UNKNOWN),
            _ if local == Holds::UNSET => (origin, otherwise),
            _ => (Origin::Local, local.without(Holds::UNSET) | otherwise),
        }
    }

    fn beyond_locals(&self, name: &[u8]) -> (Origin<'w>, Holds) {
        let Lookup { vocabulary, globals, .. } = self.lookup;
        if let Some(variable) = vocabulary.variables.get(name) {
            let holds = if variable.gives == Value::Owner {
                Holds::owner(self.kind)
            } else {
                Holds::of(variable.gives)
            };
            return (Origin::BuiltIn(variable), holds);
        }
        if vocabulary.alias(name).is_some() {
            return (Origin::Alias, Holds::NOTHING);
        }
        // That some other zone keeps an `actor` does not make it likely that this owner has one.
        let is_likely = |_: &Holds| {
            vocabulary.types_binding(name).next().is_none()
                || globals.is_written_in(self.file, name)
        };
        self.lookup
            .stored(name)
            .filter(is_likely)
            .map_or((Origin::Nowhere, Holds::NOTHING), |holds| (Origin::Global, holds))
    }

    /// Once a player's words are known to be, or to be part of, the author's, they are harmless.
    fn narrow(&self, parsed: &Parsed<'w>, condition: &Expr, state: &mut [Holds]) {
        if !parsed.uses.iter().any(|found| found.start.may_be(Holds::TYPED)) {
            return;
        }
        for slot in self.pinned(parsed, condition) {
            state[slot] = state[slot].replacing(Holds::TYPED, Holds::UNKNOWN);
        }
    }

    fn pinned(&self, parsed: &Parsed<'w>, condition: &Expr) -> Vec<usize> {
        let ExprKind::Binary { operator, left, right, .. } = &condition.ungrouped().kind else {
            return Vec::new();
        };
        let pinned_by = |side: &Expr, other: &Expr| {
            let found =
                parsed.sole_use(&side.ungrouped().range).filter(|found| found.steps.is_empty())?;
            self.slot(parsed.text(&found.reference.name))
                .filter(|_| !parsed.value(other).may_be(Holds::TYPED))
        };
        match operator {
            Operator::And => [self.pinned(parsed, left), self.pinned(parsed, right)].concat(),
            Operator::Or => {
                let others = self.pinned(parsed, right);
                self.pinned(parsed, left).into_iter().filter(|slot| others.contains(slot)).collect()
            }
            Operator::Equal => {
                pinned_by(left, right).or(pinned_by(right, left)).into_iter().collect()
            }
            Operator::Contains => pinned_by(right, left).into_iter().collect(),
            _ => Vec::new(),
        }
    }
}

/// What the variable that `parsed` writes holds afterwards.
fn assigned(parsed: &Parsed<'_>, before: Holds) -> Holds {
    let text = parsed
        .statement_argument(Argument::Text)
        .map_or(Holds::NOTHING, |word| parsed.holds(&word.range));
    match parsed.verb() {
        Some(Verb::Set) => text,
        // A player's words that reach `eval` are reported there, and not again further on.
        Some(Verb::Eval) => {
            let holds = parsed
                .expression
                .as_ref()
                .map_or(Holds::NOTHING, |expression| parsed.value(expression));
            holds.replacing(Holds::TYPED | Holds::TEXT, Holds::UNKNOWN)
        }
        Some(Verb::Extract) if text.may_be(Holds::TYPED) => Holds::TYPED,
        Some(Verb::MakeUid) => Holds::ENTITY,
        _ => before | Holds::UNKNOWN,
    }
}
