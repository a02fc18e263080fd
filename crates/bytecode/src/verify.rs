//! Proves, in one pass over the code, what the VM takes on trust.
//!
//! Words are not typed further than their bank. A word that stands for a handle or a function is
//! checked when it is used, so no word can harm the VM.

use alloc::vec::Vec;

use crate::module::list_at;
use crate::{
    Argument, Bank, Image, Immediate, Instr, Layout, MAX_ARGUMENTS, MAX_QUEUES, Module, Op,
    Operand, Port, PortKind, REGISTERS, Routine, Signature, Table, Tables, Type,
};

type Verdict<T = ()> = Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn item<T>(table: &[T], index: u32) -> Verdict<&T> {
    table.get(index as usize).ok_or("an index is past the end of its table")
}

pub(crate) fn module(
    Image { texts, mut code, tables, .. }: Image,
    checksum: u32,
) -> Verdict<Module> {
    let mut verifier = Verifier {
        tables: &tables,
        literals: texts.ranges().len(),
        globals: Layout::of(&tables.globals),
        lists: Vec::new(),
        demands: Vec::new(),
        sleeps: Vec::new(),
        last_literal: 0,
    };
    verifier.demands = alloc::vec![verifier.demand(Op::Move); Op::LIMIT];
    for &op in Op::ALL {
        verifier.demands[op as usize] = verifier.demand(op);
    }
    verifier.find_lists()?;
    verifier.declarations()?;

    let mut routines = Vec::with_capacity(tables.functions.len());
    let (mut rest, mut entry) = (&mut code[..], 0);
    for function in &tables.functions {
        let body = rest.split_off_mut(..function.length as usize).ok_or("the code is too short")?;
        verifier.function(item(&tables.signatures, function.signature)?, entry, body)?;
        function.trigger.map(|trigger| item(&tables.triggers, trigger)).transpose()?;
        routines.push(Routine { entry, signature: function.signature });
        entry += function.length;
    }
    require(rest.is_empty(), "some code belongs to no function")?;

    let layouts = tables.records.iter().map(|record| Layout::of(&record.fields)).collect();
    let Verifier { globals, sleeps, last_literal, .. } = verifier;
    Ok(Module { texts, code, tables, routines, layouts, globals, sleeps, last_literal, checksum })
}

struct Verifier<'a> {
    tables: &'a Tables,
    literals: usize,
    globals: Layout,
    lists: Vec<List>,
    /// By operation.
    demands: Vec<Demand>,
    sleeps: Vec<u32>,
    last_literal: usize,
}

struct List {
    offset: u32,
    count: u8,
    /// The operation that it was last found to suit. Most lists serve many instructions.
    suits: Option<Op>,
}

/// What an operation asks of its immediate and its function.
#[derive(Clone, Copy)]
struct Demand {
    /// The immediate is below this, unless it is a jump.
    bound: u64,
    is_jump: bool,
    /// Whether there is more to do for it.
    is_special: bool,
    returns: u8,
}

fn return_bit(bank: Option<Bank>) -> u8 {
    bank.map_or(1, |bank| 2 << bank as u8)
}

impl Verifier<'_> {
    fn find_lists(&mut self) -> Verdict {
        let mut offset = 0;
        while offset < self.tables.lists.len() {
            let (_, operands) = list_at(&self.tables.lists, offset).ok_or("a list is cut short")?;
            require(operands.len() <= MAX_ARGUMENTS, "a list has too many arguments")?;
            for &operand in operands {
                self.operand(operand)?;
                let is_literal = matches!(operand.unpack(), Argument::Literal(_));
                self.last_literal =
                    self.last_literal.max(operand.index() * usize::from(is_literal));
            }
            self.lists.push(List {
                offset: offset as u32,
                count: operands.len() as u8,
                suits: None,
            });
            offset += 2 + operands.len();
        }
        Ok(())
    }

    fn operand(&self, operand: Operand) -> Verdict {
        let bounds = [REGISTERS, REGISTERS, self.tables.constants.len(), self.literals];
        let exists = operand.index() < bounds[operand.0 as usize % 4];
        require(exists, "an argument does not exist")
    }

    fn declarations(&self) -> Verdict {
        use PortKind::{Action, Callback, Export, Library, Probe, Query};
        let tables = self.tables;
        require(tables.queues.len() <= MAX_QUEUES, "there are too many queues")?;
        let kinds = tables.records.len() + tables.list_types.len();
        require(u16::try_from(kinds).is_ok(), "there are too many types of record and list")?;
        for record in &tables.records {
            require(u16::try_from(record.fields.len()).is_ok(), "a record has too many fields")?;
        }
        for signature in &tables.signatures {
            require(signature.params.len() <= MAX_ARGUMENTS, "there are too many parameters")?;
        }
        for import in &tables.imports {
            port(import, &[Query, Action, Library, Probe])?;
        }
        for export in &tables.exports {
            port(&export.port, &[Export, Callback])?;
            let signature = self.signature_of(export.function)?;
            let params = export.port.params.iter().map(|param| param.ty);
            let agree = params.eq(signature.params.iter().copied());
            require(agree && export.port.result == signature.result, "an export is mistyped")?;
        }
        for init in tables.units.iter().flat_map(|unit| unit.reload.into_iter().chain([unit.init]))
        {
            require(self.signature_of(init)?.params.is_empty(), "an init takes arguments")?;
        }
        require(tables.debug.lines.is_sorted_by_key(|run| run.start), "lines are out of order")?;
        tables.data.iter().try_for_each(|table| self.data(table))
    }

    fn data(&self, table: &Table) -> Verdict {
        port(&table.port, &[PortKind::Table])?;
        table.unit.map(|unit| item(&self.tables.units, unit)).transpose()?;
        let columns = &table.port.params;
        require(table.cells.len().checked_rem(columns.len()) == Some(0), "a row is cut short")?;
        for (&cell, column) in table.cells.iter().zip(columns.iter().cycle()) {
            self.operand(cell)?;
            let is_constant = matches!(cell.unpack(), Argument::Constant(_) | Argument::Literal(_));
            require(is_constant && cell.bank() == column.ty.bank(), "a cell is mistyped")?;
        }
        Ok(())
    }

    fn signature_of(&self, function: u32) -> Verdict<&Signature> {
        item(&self.tables.signatures, item(&self.tables.functions, function)?.signature)
    }

    /// Registers need no check, since every function has as many as a byte can name.
    fn function(&mut self, signature: &Signature, entry: u32, body: &mut [Instr]) -> Verdict {
        use Op::{Fault, Jump, Return, ReturnText, ReturnWord};
        let last = body.last().map(|instr| instr.op);
        let ends = matches!(last, Some(Jump | Return | ReturnWord | ReturnText | Fault));
        require(ends, "a function runs off its end")?;

        // Plain arithmetic on a table, since a branch on each operation would mostly be mispredicted.
        let (length, mut returns) = (body.len() as u64, 0);
        for (next, instr) in (1u32..).zip(body) {
            let Demand { bound, is_jump, is_special, returns: returned } =
                self.demands[instr.op as usize];
            let (index, bound) = match is_jump {
                true => (next.wrapping_add_signed(instr.k), length),
                false => (instr.k as u32, bound),
            };
            if u64::from(index) >= bound {
                return Err(match is_jump {
                    true => "a jump leaves its function",
                    false => "an instruction names something that does not exist",
                });
            }
            returns |= returned;
            if is_special {
                match instr.op {
                    Op::Switch => require(instr.k >= 0, "a jump leaves its function")?,
                    Op::Sleep | Op::SleepAgain => self.sleeps.push(entry + next - 1),
                    Op::LoadText => self.last_literal = self.last_literal.max(index as usize),
                    _ => self.call(instr)?,
                }
            }
        }
        require(
            returns & !return_bit(signature.result.map(Type::bank)) == 0,
            "a return is mistyped",
        )
    }

    fn demand(&self, op: Op) -> Demand {
        let immediate = op.immediate();
        Demand {
            bound: self.bound(immediate).map_or(u64::MAX, |bound| bound as u64),
            is_jump: matches!(immediate, Immediate::Jump | Immediate::Cases),
            is_special: immediate.is_list()
                || matches!(op, Op::Switch | Op::Sleep | Op::SleepAgain | Op::LoadText),
            returns: match op {
                Op::Return => return_bit(None),
                Op::ReturnWord => return_bit(Some(Bank::Word)),
                Op::ReturnText => return_bit(Some(Bank::Text)),
                _ => 0,
            },
        }
    }

    fn bound(&self, immediate: Immediate) -> Option<usize> {
        match immediate {
            Immediate::Constant => Some(self.tables.constants.len()),
            Immediate::Literal => Some(self.literals),
            Immediate::Global(bank) => Some(self.globals.count(bank) as usize),
            Immediate::Map => Some(self.tables.maps.len()),
            Immediate::Record => Some(self.tables.records.len()),
            Immediate::ListType => Some(self.tables.list_types.len()),
            Immediate::Queue => Some(self.tables.queues.len()),
            _ => None,
        }
    }

    /// Checks an instruction that has an argument list.
    fn call(&mut self, instr: &mut Instr) -> Verdict {
        let list = self.lists.get_mut(instr.k as u32 as usize).ok_or("a list does not exist")?;
        (instr.k, instr.c) = (list.offset as i32, list.count);
        if list.suits.replace(instr.op) == Some(instr.op) {
            return Ok(());
        }
        let (target, operands) =
            list_at(&self.tables.lists, list.offset as usize).unwrap_or_default();
        let banks = || operands.iter().map(|operand| operand.bank());
        let takes = |signature: &Signature| banks().eq(signature.params.iter().map(|ty| ty.bank()));
        let fits = match instr.op {
            Op::Concat => true,
            Op::TextSlice => banks().eq([Bank::Text, Bank::Word, Bank::Word]),
            Op::Import => {
                let import = item(&self.tables.imports, target)?;
                banks().eq(import.params.iter().map(|param| param.ty.bank()))
            }
            Op::Call => takes(self.signature_of(target)?),
            _ => {
                let callee = item(&self.tables.signatures, target)?;
                let is_task =
                    callee.params.first() == Some(&Type::Record) && callee.result.is_none();
                takes(callee) && (is_task || instr.op != Op::Start)
            }
        };
        require(fits, "a call passes the wrong arguments")
    }
}

fn port(port: &Port, kinds: &[PortKind]) -> Verdict {
    require(kinds.contains(&port.kind), "a port is of the wrong kind")?;
    require(port.params.len() <= MAX_ARGUMENTS, "there are too many parameters")
}
