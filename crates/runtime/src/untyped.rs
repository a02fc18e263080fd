//! Imports, exports and tables with no static types, for bindings to other languages.

use alloc::vec::Vec;

use trigc_bytecode::arithmetic::{from_float, to_float};
use trigc_vm::Site;

use crate::wire::{Parameters, Spec};
use crate::{Context, Interface, Lent, Text, Type, Unit, Value, hosts};

/// The call of an import, for [`Linker::define_lending`](crate::Linker::define_lending). If the import
/// has a result, the function must give one.
pub struct LentCall<'a, 'b> {
    pub(crate) site: &'a mut Site<'b>,
    pub(crate) result: Option<Type>,
}

impl LentCall<'_, '_> {
    /// In order.
    #[inline(always)]
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Lent<'_>> {
        self.site.arguments()
    }

    /// Gives the result, if that is text.
    #[inline(always)]
    pub fn give_text(&mut self, text: Text) {
        if self.result == Some(Type::Text) {
            self.site.give_text(text);
        }
    }

    /// Gives the result, if that is of any other type. The word is as in [`Lent::Word`].
    #[inline(always)]
    pub fn give_word(&mut self, word: i64) {
        self.site.give_word(match self.result {
            None | Some(Type::Text) => return,
            Some(Type::Bool) => (word != 0).into(),
            Some(Type::Float) => from_float(to_float(word)),
            Some(Type::Symbol | Type::Trigger) => (word as u32).into(),
            Some(_) => word,
        });
    }

    /// Gives zero or unset.
    pub fn give_nothing(&mut self) {
        self.give_word(0);
        self.give_text(Text::UNSET);
    }
}

/// An export or a table of a dialect, found by name once and good for all its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    dialect: &'static str,
    spec: &'static Spec,
    /// Its place among the exports, if it is one.
    export: Option<usize>,
}

impl Interface {
    /// The interface of every dialect.
    pub const ALL: &[Self] = hosts::ALL;

    /// Its dialect, as `--dialect` names it.
    pub fn dialect(&self) -> &'static str {
        self.dialect
    }

    /// The interface of the dialect with this name.
    pub fn named(dialect: &str) -> Option<Self> {
        hosts::ALL.iter().copied().find(|interface| interface.dialect == dialect)
    }

    /// Its export with this name.
    pub fn export(&self, name: &str) -> Option<Entry> {
        self.export_at(self.exports.iter().position(|spec| spec.name == name)?)
    }

    /// Its export at this place, from 0.
    #[inline]
    pub fn export_at(&self, index: usize) -> Option<Entry> {
        Some(Entry { dialect: self.dialect, spec: self.exports.get(index)?, export: Some(index) })
    }

    /// Its table with this name.
    pub fn table(&self, name: &str) -> Option<Entry> {
        let spec = self.tables.iter().find(|spec| spec.name == name)?;
        Some(Entry { dialect: self.dialect, spec, export: None })
    }
}

impl Entry {
    /// Its place among its dialect's exports, if it is one.
    pub fn index(&self) -> Option<usize> {
        self.export
    }

    /// The types of its parameters or columns.
    #[inline]
    pub fn params(&self) -> impl Iterator<Item = Type> + use<> {
        self.spec.params.iter().map(|ty| ty.map_or(Type::Int, Type::of))
    }

    /// The type of its result, if it has one.
    #[inline]
    pub fn result(&self) -> Option<Type> {
        self.spec.result.map(Type::of)
    }
}

impl<H> Context<'_, H> {
    /// As [`call`](Self::call), but `None` where that gives zero for want of a result. Nothing runs
    /// unless the arguments have the export's types.
    pub fn call_untyped(&mut self, export: Entry, args: &[Value]) -> Option<Value> {
        let is_typed = args.iter().map(Value::ty).eq(export.params());
        is_typed.then(|| self.call_with(export, |index, _| args[index].clone()))?
    }

    /// As [`call_untyped`](Self::call_untyped), with no list made. `argument` gets the place and the
    /// type of each parameter, and must give a value of that type.
    #[inline(always)]
    pub fn call_with(
        &mut self,
        export: Entry,
        mut argument: impl FnMut(usize, Type) -> Value,
    ) -> Option<Value> {
        let function = self.linked.export(export.dialect, export.export?)?;
        let put = |registers: &mut _| {
            let parameters = &mut Parameters::new(registers);
            for (index, ty) in export.params().enumerate() {
                argument(index, ty).put(parameters);
            }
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
