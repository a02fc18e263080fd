use alloc::vec::Vec;

use crate::{Bank, Instr, Operand, Tables, TextId, Texts, Variable};

/// A verified module: every index in its code and tables is in range, every jump stays in its
/// function, and every call passes what its callee takes.
#[derive(Debug)]
pub struct Module {
    pub(crate) texts: Texts,
    /// Here the immediate that names an argument list is its offset, and no longer its number, and
    /// `c` is the count of its arguments.
    pub(crate) code: Vec<Instr>,
    pub(crate) tables: Tables,
    pub(crate) routines: Vec<Routine>,
    pub(crate) layouts: Vec<Layout>,
    pub(crate) globals: Layout,
    pub(crate) sleeps: Vec<u32>,
    pub(crate) last_literal: usize,
    pub(crate) checksum: u32,
}

/// What a call needs to know of a function.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    pub entry: u32,
    pub signature: u32,
}

/// A count for each bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub words: u32,
    pub texts: u32,
}

impl Layout {
    pub fn of(variables: &[Variable]) -> Self {
        let mut layout = Self::default();
        for variable in variables {
            layout.add(variable.ty.bank());
        }
        layout
    }

    /// Counts one more in `bank`, and gives its index there.
    pub fn add(&mut self, bank: Bank) -> u32 {
        let count = self.count_mut(bank);
        *count += 1;
        *count - 1
    }

    pub fn count(mut self, bank: Bank) -> u32 {
        *self.count_mut(bank)
    }

    fn count_mut(&mut self, bank: Bank) -> &mut u32 {
        match bank {
            Bank::Word => &mut self.words,
            Bank::Text => &mut self.texts,
        }
    }
}

impl Module {
    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn text(&self, id: TextId) -> &[u8] {
        self.texts.get(id)
    }

    #[inline]
    pub fn code(&self) -> &[Instr] {
        &self.code
    }

    #[inline]
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[inline]
    pub fn routines(&self) -> &[Routine] {
        &self.routines
    }

    /// The fields of each record type.
    #[inline]
    pub fn layouts(&self) -> &[Layout] {
        &self.layouts
    }

    pub fn globals(&self) -> Layout {
        self.globals
    }

    /// The target and the arguments of an instruction that has a list.
    #[inline]
    pub fn list(&self, instr: &Instr) -> (u32, &[Operand]) {
        let start = instr.k as u32 as usize;
        let list = &self.tables.lists[start..start + 2 + usize::from(instr.c)];
        (list[0].0, &list[2..])
    }

    /// The greatest text that the code uses. The rest are only names and data.
    pub fn last_literal(&self) -> usize {
        self.last_literal
    }

    /// Each of these variables, with its name and its index within its bank.
    pub fn places<'a>(
        &'a self,
        variables: &'a [Variable],
    ) -> impl Iterator<Item = (&'a [u8], Bank, u32)> {
        let mut layout = Layout::default();
        variables.iter().map(move |it| (self.text(it.name), it.ty.bank(), layout.add(it.ty.bank())))
    }

    /// The record type with this name.
    pub fn record(&self, name: &str) -> Option<u32> {
        let is_named = |record: &crate::Record| self.text(record.name) == name.as_bytes();
        self.tables.records.iter().position(is_named).map(|index| index as u32)
    }

    /// The index of a record type's field, if it has one with this name in that bank.
    pub fn field(&self, record: u32, name: &str, bank: Bank) -> Option<u32> {
        let mut fields = self.places(&self.tables.records[record as usize].fields);
        Some(fields.find(|it| it.0 == name.as_bytes() && it.1 == bank)?.2)
    }

    /// The checksum of its file, which tells one build from another.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Where each `Sleep` of a function is, in order.
    pub fn sleeps(&self, function: u32) -> &[u32] {
        let entry = self.routines[function as usize].entry;
        let end = entry + self.tables.functions[function as usize].length;
        let [first, last] = [entry, end].map(|pc| self.sleeps.partition_point(|&it| it < pc));
        &self.sleeps[first..last]
    }

    /// The function that holds an instruction.
    pub fn function_at(&self, pc: u32) -> usize {
        self.routines.partition_point(|routine| routine.entry <= pc).saturating_sub(1)
    }

    /// The file and line that gave an instruction, unless the module is stripped.
    pub fn line_at(&self, pc: u32) -> Option<(&[u8], u32)> {
        let debug = &self.tables.debug;
        let run = debug.lines[..debug.lines.partition_point(|run| run.start <= pc)].last()?;
        let file = self.text(*debug.files.get(run.file as usize)?);
        (run.line != 0).then_some((file, run.line))
    }
}

#[inline]
pub(crate) fn list_at(lists: &[Operand], offset: usize) -> Option<(u32, &[Operand])> {
    let [target, count, rest @ ..] = lists.get(offset..)? else { return None };
    Some((target.0, rest.get(..count.0 as usize)?))
}
