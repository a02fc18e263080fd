//! A loaded `.bin`, and what can be read of it without running it.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use trigc_bytecode::{self as stored, Argument, Module, Operand, TextId};

use crate::wire::{Source, Spec};
use crate::{Limits, LoadError, Location, Port, Row, Symbol, Text, TriggerId};

/// A verified program. Clones share it, also between threads.
#[derive(Clone, Debug)]
pub struct Program {
    modules: Vec<Arc<Loaded>>,
    limits: Limits,
}

#[derive(Debug)]
struct Loaded {
    module: Module,
    limits: Limits,
    /// The symbols in order of name.
    symbols: Vec<u32>,
}

impl Program {
    /// Reads and verifies a `.bin`, under the default limits.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load_with(bytes, Limits::default())
    }

    /// Reads and verifies a `.bin`. The limits also hold for every game started from it.
    pub fn load_with(bytes: &[u8], limits: Limits) -> Result<Self, LoadError> {
        let index = |module: Module| {
            let names = &module.tables().symbols;
            let mut symbols: Vec<_> = (0..names.len() as u32).collect();
            symbols.sort_unstable_by_key(|&symbol| module.text(names[symbol as usize]));
            Arc::new(Loaded { module, limits, symbols })
        };
        let modules = stored::load(bytes, limits.file_size)?;
        Ok(Self { modules: modules.into_iter().map(index).collect(), limits })
    }

    /// Every unit, in the order in which they were compiled.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.modules.iter().flat_map(|loaded| {
            let count = loaded.module.tables().units.len() as u32;
            (0..count).map(|index| Unit { loaded: loaded.clone(), index })
        })
    }

    /// The unit with this name, ignoring ASCII case, or else the [fallback](Unit::is_fallback).
    pub fn unit(&self, name: &str) -> Option<Unit> {
        let named = self.units().find(|unit| unit.name().eq_ignore_ascii_case(name));
        named.or_else(|| self.units().find(Unit::is_fallback))
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }
}

/// What a game starts: a map, a level or a world.
#[derive(Clone, Debug)]
pub struct Unit {
    loaded: Arc<Loaded>,
    index: u32,
}

/// A trigger's names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trigger<'a> {
    /// Its number in this build.
    pub id: TriggerId,
    /// The same in every build in which it is the same trigger.
    pub key: Cow<'a, str>,
    /// What its author calls it.
    pub name: Cow<'a, str>,
}

impl Unit {
    /// Its name.
    pub fn name(&self) -> Cow<'_, str> {
        self.show(self.stored().name)
    }

    /// The dialect that it was written in, as `--dialect` names it.
    pub fn dialect(&self) -> Cow<'_, str> {
        self.show(self.module().tables().dialect)
    }

    /// The engine that it was compiled for, as `--target` names it.
    pub fn target(&self) -> Cow<'_, str> {
        self.show(self.module().tables().target)
    }

    /// Whether it holds the scripts for every level that has no unit of its own.
    pub fn is_fallback(&self) -> bool {
        self.stored().is_fallback
    }

    /// What a game must provide to start it.
    pub fn imports(&self) -> impl Iterator<Item = Port<'_>> {
        let imports = self.module().tables().imports.iter();
        imports.filter_map(|port| Port::for_host(self, port))
    }

    /// The triggers compiled with it, which may include those of other units.
    pub fn triggers(&self) -> impl Iterator<Item = Trigger<'_>> {
        (1..).map_while(|id| self.trigger(TriggerId(id)))
    }

    /// The trigger with this number.
    pub fn trigger(&self, id: TriggerId) -> Option<Trigger<'_>> {
        let trigger = self.module().tables().triggers.get(id.0.checked_sub(1)? as usize)?;
        Some(Trigger { id, key: self.show(trigger.key), name: self.show(trigger.name) })
    }

    /// The number of a name, if the scripts use it. Look names up once, not on every tick.
    pub fn symbol(&self, name: impl AsRef<[u8]>) -> Option<Symbol> {
        let symbols = &self.loaded.symbols;
        let found =
            symbols.binary_search_by_key(&name.as_ref(), |&it| self.symbol_name(Symbol(it)));
        found.ok().map(|index| Symbol(symbols[index]))
    }

    /// Every name that the scripts use, in order of number, from 0.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.module().tables().symbols.iter().map(|&name| self.module().text(name))
    }

    /// The name with this number; empty if there is none.
    pub fn symbol_name(&self, symbol: Symbol) -> &[u8] {
        let name = self.module().tables().symbols.get(symbol.0 as usize);
        name.map_or(&[], |&name| self.module().text(name))
    }

    /// The rows of one of its tables of data.
    pub fn rows<R: Row>(&self) -> impl Iterator<Item = R> {
        self.cells(R::SPEC).map(|mut cells| R::take(&mut cells))
    }

    pub(crate) fn cells(&self, spec: Spec) -> impl Iterator<Item = impl Source> {
        let module = self.module();
        let tables = module.tables().data.iter().filter(move |table| {
            table.unit.is_none_or(|unit| unit == self.index)
                && spec.names(module, &table.port)
                && spec.fits(&table.port)
        });
        let rows = tables.flat_map(|table| table.cells.chunks(table.port.params.len()));
        rows.map(|row| Cells { module, row: row.iter() })
    }

    pub(crate) fn location(&self, pc: u32) -> Option<Location<'_>> {
        let (file, line) = self.module().line_at(pc)?;
        Some(Location { file: String::from_utf8_lossy(file), line })
    }

    #[inline]
    pub(crate) fn module(&self) -> &Module {
        &self.loaded.module
    }

    pub(crate) fn limits(&self) -> Limits {
        self.loaded.limits
    }

    pub(crate) fn stored(&self) -> &stored::Unit {
        &self.module().tables().units[self.index as usize]
    }

    pub(crate) fn show(&self, text: TextId) -> Cow<'_, str> {
        String::from_utf8_lossy(self.module().text(text))
    }
}

pub(crate) fn trigger_id(index: Option<u32>) -> TriggerId {
    TriggerId(index.map_or(0, |index| index + 1))
}

struct Cells<'a> {
    module: &'a Module,
    row: core::slice::Iter<'a, Operand>,
}

impl Source for Cells<'_> {
    fn word(&mut self) -> i64 {
        match self.row.next().map(|cell| cell.unpack()) {
            Some(Argument::Constant(index)) => self.module.tables().constants[index as usize],
            _ => 0,
        }
    }

    fn text(&mut self) -> Text {
        match self.row.next().map(|cell| cell.unpack()) {
            Some(Argument::Literal(index @ 1..)) => self.module.text(TextId(index)).into(),
            _ => Text::UNSET,
        }
    }
}
