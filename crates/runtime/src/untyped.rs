//! Exports and tables by name, for bindings to other languages.

use alloc::vec::Vec;

use crate::wire::{Parameters, Spec};
use crate::{Context, Interface, Type, Unit, Value, hosts};

/// An export or a table of a dialect, found by name once and good for all its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    dialect: &'static str,
    spec: &'static Spec,
    /// Its place among the exports, if it is one.
    export: Option<usize>,
}

impl Interface {
    /// The interface of the dialect with this name.
    pub fn named(dialect: &str) -> Option<Self> {
        hosts::ALL.iter().copied().find(|interface| interface.dialect == dialect)
    }

    /// Its export with this name.
    pub fn export(&self, name: &str) -> Option<Entry> {
        let (index, spec) = self.exports.iter().enumerate().find(|it| it.1.name == name)?;
        Some(Entry { dialect: self.dialect, spec, export: Some(index) })
    }

    /// Its table with this name.
    pub fn table(&self, name: &str) -> Option<Entry> {
        let spec = self.tables.iter().find(|spec| spec.name == name)?;
        Some(Entry { dialect: self.dialect, spec, export: None })
    }
}

impl Entry {
    /// The types of its parameters or columns.
    pub fn params(&self) -> impl Iterator<Item = Type> + use<> {
        self.spec.params.iter().flatten().map(|&ty| Type::of(ty))
    }

    /// The type of its result, if it has one.
    pub fn result(&self) -> Option<Type> {
        self.spec.result.map(Type::of)
    }
}

impl<H> Context<'_, H> {
    /// As [`call`](Self::call), but `None` where that gives zero for want of a result. Nothing runs
    /// unless the arguments have the export's types.
    pub fn call_untyped(&mut self, export: Entry, args: &[Value]) -> Option<Value> {
        let function = self.linked.export(export.dialect, export.export?)?;
        if !args.iter().map(Value::ty).eq(export.params()) {
            return None;
        }
        let put = |registers: &mut _| {
            let parameters = &mut Parameters::new(registers);
            args.iter().for_each(|arg| arg.clone().put(parameters));
        };
        self.run(function, put, |registers| Some(Value::take(export.result()?, registers))).ok()?
    }
}

impl Unit {
    /// As [`rows`](Self::rows).
    pub fn rows_untyped(&self, table: Entry) -> impl Iterator<Item = Vec<Value>> {
        let rows = self.cells(*table.spec);
        rows.map(move |mut cells| table.params().map(|ty| Value::take(ty, &mut cells)).collect())
    }
}
