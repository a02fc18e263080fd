//! Mentions of local variables. No check needs them, so they are found only for an editor.
//!
//! A name that some trigger stores as a global is that global everywhere, since `%name%` falls back
//! from one to the other and `remote` turns one into the other.

use super::mentions::{Access, Mention};
use crate::analysis::{Name, NameSet, Origin, Script};
use crate::vocabulary::Argument;

/// In a file that is not open, only those that are globals too.
pub(crate) fn of(script: &Script<'_>, globals: &NameSet, is_open: bool) -> Vec<Mention> {
    let bound = script.bindings().map(|it| &it.name[..]);
    let wanted = bound.filter(|name| is_open || globals.contains(name));
    let mut found: Vec<_> = wanted.map(|name| Mention::Bound(name.into())).collect();
    let mut add = |name: &[u8], access, span| match globals.contains(name) {
        true => found.push(Mention::Global(access, span)),
        false => found.extend(is_open.then_some(Mention::Local(access, span))),
    };
    for line in &script.lines {
        if let Some(word) = line.statement_argument(Argument::Name)
            && let Name::Exact(name) = line.name(word)
        {
            add(name, Access::Defines, line.span(&word.range));
        }
        let is_local = |origin| matches!(origin, Origin::Local | Origin::Nowhere | Origin::Unsure);
        for used in line.uses.iter().filter(|used| is_local(used.origin)) {
            if let Some(name) = line.fixed(used, &used.reference.name) {
                let start = used.reference.name.start;
                add(name, Access::Uses, line.span(&(start..start + name.len())));
            }
        }
    }
    found
}
