//! Lines that substitution makes longer than the engine's buffer.

use rustc_hash::FxHashMap;
use trigc_dg_text::Range;
use trigc_diagnostics::Diagnostic;

use super::Context;
use crate::analysis::{Holds, Name, Origin, Parsed, Script};
use crate::rules;
use crate::syntax::LONGEST_LINE;
use crate::vocabulary::lower_case;

/// A local that is never set to this many bytes hardly counts, and is not followed.
const SHORTEST_FOLLOWED: usize = 16;
/// Bounds the work for each line.
const MOST_FOLLOWED: usize = 32;
/// A `}` and eight digits.
const ENTITY_LENGTH: usize = 9;

pub(super) fn check(cx: &mut Context<'_>, script: &Script<'_>) {
    let mut slots = FxHashMap::default();
    for line in script.lines.iter().filter(|line| line.bytes().len() > SHORTEST_FOLLOWED) {
        if let (Some(Name::Exact(name)), Some(value)) = (line.written, line.assigned_value())
            && line.expression.is_none()
            && value.range.len() >= SHORTEST_FOLLOWED
            && slots.len() < MOST_FOLLOWED
        {
            let next = slots.len();
            slots.entry(lower_case(name)).or_insert(next);
        }
    }
    let slot = |name: &[u8]| slots.get(&*lower_case(name)).copied();
    // The most bytes that each followed local is known to hold, on some path without a loop.
    let width = slots.len();
    let (mut before, mut lengths) = (vec![0; (script.lines.len() + 1) * width], vec![0; width]);
    // With no long local, a reference grows to three times its length at most.
    let may_matter = |line: &Parsed<'_>| width > 0 || 3 * line.bytes().len() > LONGEST_LINE;
    for (id, line) in script.iter().filter(|(_, line)| may_matter(line)) {
        lengths.copy_from_slice(&before[id.0 * width..][..width]);
        let length = |range: &Range| substituted(line, range, |name| Some(lengths[slot(name)?]));
        let total = length(&(0..line.bytes().len()));
        if total > LONGEST_LINE && !line.calls.is_empty() && !script.trigger.body.is_cut(id) {
            let message =
                format!("this line can grow to {total} bytes, and the game holds {LONGEST_LINE}");
            let finding = Diagnostic::new(rules::LINE_OVERRUNS_BUFFER, line.line.span(), message)
                .label("the text is cut short, and the game writes past its buffer")
                .help("split it into two commands");
            cx.report(finding);
            return;
        }
        if let Some(Name::Exact(name)) = line.written
            && let Some(slot) = slot(name)
        {
            let text = line.assigned_value().filter(|_| line.expression.is_none());
            lengths[slot] = text.map_or(0, |word| length(&word.range));
        }
        for next in script.flow.after(id).iter().filter(|next| next.0 > id.0) {
            let known = before[next.0 * width..].iter_mut();
            known.zip(&lengths).for_each(|(known, &length)| *known = length.max(*known));
        }
    }
}

/// How long `range` is after substitution. What only the game knows counts as little.
fn substituted(line: &Parsed<'_>, range: &Range, local: impl Fn(&[u8]) -> Option<usize>) -> usize {
    line.uses_in(range).fold(range.len(), |length, found| {
        let name = line.text(&found.reference.name);
        let inserted = match found.origin {
            Origin::Alias => name.len() + 2,
            _ if found.holds.is_only(Holds::ENTITY) => ENTITY_LENGTH,
            _ => local(name).filter(|_| found.steps.is_empty()).unwrap_or(1),
        };
        length + inserted - found.reference.range.len()
    })
}
