//! What each number of a saved game stands for in the build that restores it.

use alloc::vec::Vec;
use core::mem::discriminant;

use trigc_bytecode::{Digest, Layout, Module, Type, Variable};

use super::index::{Index, Key};
use crate::Saved;
use crate::saved::Variables;

/// For each saved thing, its index in the new build, if it is there.
pub(super) struct Renumbering {
    pub symbols: Vec<Option<u32>>,
    pub triggers: Vec<Option<u32>>,
    pub functions: Vec<Option<u32>>,
    /// Each global's index within its bank.
    pub globals: Vec<Option<u32>>,
    /// Each record type, with the index of each field within its bank.
    pub records: Vec<Option<(u32, Vec<Option<u32>>)>>,
    pub list_types: Vec<Option<u32>>,
    pub maps: Vec<Option<u32>>,
    pub queues: Vec<Option<u32>>,
}

/// Where each of `old` is among `new`. Most restores are into the same build, which needs no search.
fn find(old: &[Key<'_>], new: &[Key<'_>]) -> Vec<Option<u32>> {
    if old == new {
        return (0..old.len() as u32).map(Some).collect();
    }
    let mut places = Index::new(&mut new.iter().copied().zip(0..));
    old.iter().map(|&key| places.take(key)).collect()
}

#[inline(never)]
fn find_names<'a>(
    old: &mut dyn Iterator<Item = &'a [u8]>,
    new: &mut dyn Iterator<Item = &'a [u8]>,
) -> Vec<Option<u32>> {
    let key = |name| (0, name, &[][..]);
    find(&Vec::from_iter(old.map(key)), &Vec::from_iter(new.map(key)))
}

/// The owner is a trigger of the new build, `Some(None)` for one that is gone, or none.
fn function_key(owner: Option<Option<u32>>, Digest(name): Digest) -> Key<'static> {
    let owner = owner.map_or(0, |it| it.map_or(u32::MAX, |trigger| trigger + 1));
    (u64::from(owner) << 32 | u64::from(u32::from_le_bytes(name)), &[], &[])
}

/// List types are numbered anew in each build, and a list itself knows what it holds.
pub(super) fn same_type(left: Type, right: Type) -> bool {
    discriminant(&left) == discriminant(&right)
}

impl Renumbering {
    pub(super) fn new(saved: &Saved<'_>, module: &Module, triggers: Vec<Option<u32>>) -> Self {
        let tables = module.tables();
        let owner = |trigger: u32| triggers.get(trigger as usize).copied().flatten();
        let old = saved.functions.iter().map(|it| function_key(it.trigger.map(owner), it.identity));
        let new = tables.functions.iter().map(|it| function_key(it.trigger.map(Some), it.identity));
        let functions = find(&Vec::from_iter(old), &Vec::from_iter(new));
        let records = find_names(
            &mut saved.records.iter().map(|record| record.0),
            &mut tables.records.iter().map(|record| module.text(record.name)),
        );
        let with_fields = |(new, old): (Option<u32>, &(_, Variables<'_>))| {
            let fields = &tables.records[new? as usize].fields;
            let names = &mut fields.iter().map(|it| module.text(it.name));
            Some((
                new?,
                variables(&old.1, fields, find_names(&mut old.1.iter().map(|it| it.0), names)),
            ))
        };
        // A list's type serves only to say what its items are, so any type that says so will do.
        let mut holders = Vec::<(Type, u32)>::new();
        for (index, &element) in (0..).zip(&tables.list_types) {
            if !holders.iter().any(|holder| same_type(holder.0, element)) {
                holders.push((element, index));
            }
        }
        let list_type = |(index, &element): (u32, &Type)| {
            let unmoved = tables.list_types.get(index as usize).map(|&it| (it, index));
            let mut candidates = unmoved.into_iter().chain(holders.iter().copied());
            candidates.find(|it| same_type(it.0, element)).map(|it| it.1)
        };
        Self {
            symbols: find_names(
                &mut saved.symbols.iter().copied(),
                &mut tables.symbols.iter().map(|&it| module.text(it)),
            ),
            functions,
            globals: variables(&saved.globals, &tables.globals, globals(saved, module, &triggers)),
            triggers,
            records: records.into_iter().zip(&saved.records).map(with_fields).collect(),
            list_types: (0..).zip(&saved.list_types).map(list_type).collect(),
            maps: find_names(
                &mut saved.maps.iter().map(|it| it.name),
                &mut tables.maps.iter().map(|it| module.text(it.name)),
            ),
            queues: find_names(
                &mut saved.clocks.iter().map(|it| it.0),
                &mut tables.queues.iter().map(|&it| module.text(it)),
            ),
        }
    }

    /// A saved word as the new build has it; `None` if it stands for something that is gone.
    /// One that never stood for anything, such as a host's own use of a symbol, stays as it is.
    pub(super) fn word(&self, ty: Type, word: i64) -> Option<i64> {
        let (table, first) = match ty {
            Type::Symbol => (&self.symbols, 0),
            Type::Trigger => (&self.triggers, 1),
            Type::Function => (&self.functions, 1),
            _ => return Some(word),
        };
        match usize::try_from(word.wrapping_sub(first)).ok().and_then(|index| table.get(index)) {
            Some(new) => new.map(|new| i64::from(new) + first),
            None => Some(word),
        }
    }
}

/// Where each saved global is among the new ones. One named `KEY.name` follows the trigger with
/// that key.
fn globals(saved: &Saved<'_>, module: &Module, triggers: &[Option<u32>]) -> Vec<Option<u32>> {
    fn split(name: &[u8]) -> (&[u8], &[u8]) {
        name.split_at(name.iter().rposition(|&byte| byte == b'.').unwrap_or(0))
    }
    let tables = module.tables();
    let keys = Index::new(&mut saved.triggers.iter().map(|it| (0, it.0, &[][..])).zip(0..));
    let moved = |(key, name)| match keys.get((0, key, &[])).map(|old| triggers[old as usize]) {
        Some(Some(new)) => (0, module.text(tables.triggers[new as usize].key), name),
        // Its trigger is gone, so it must match nothing.
        Some(None) => (1, key, name),
        None => (0, key, name),
    };
    let old = saved.globals.iter().map(|it| split(it.0)).map(moved);
    let new = tables.globals.iter().map(|it| split(module.text(it.name)));
    find(&Vec::from_iter(old), &Vec::from_iter(new.map(|(key, name)| (0, key, name))))
}

/// The index within its bank of each variable that is `found` among the new ones, with its type.
fn variables(old: &Variables<'_>, new: &[Variable], found: Vec<Option<u32>>) -> Vec<Option<u32>> {
    let mut layout = Layout::default();
    let indexes: Vec<_> = new.iter().map(|variable| layout.add(variable.ty.bank())).collect();
    let index = |(found, old): (Option<u32>, &(_, Type))| {
        let found = found? as usize;
        same_type(new[found].ty, old.1).then_some(indexes[found])
    };
    found.into_iter().zip(old).map(index).collect()
}
