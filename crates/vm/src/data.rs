//! The instructions on texts, maps, lists and alarms.
//!
//! Each calls out or may allocate. Keeping them out of `interpret` leaves that loop's few values in
//! the processor's registers.

use trigc_bytecode::{Instr, Module, Op};

use crate::join::{join, slice};
use crate::{Arguments, FaultKind, Handle, Registers, Vm};

/// What a map operation costs, in the units of `work`.
const MAP_FUEL: usize = 128;
/// What joining one part costs, in instructions. It may be a number to format.
const PART_FUEL: usize = 4;

impl Vm {
    #[inline(never)]
    pub(crate) fn work_on_data(
        &mut self,
        module: &Module,
        instr: &Instr,
        registers: &mut Registers,
    ) -> Result<(), FaultKind> {
        let (a, b, c) = (usize::from(instr.a), usize::from(instr.b), usize::from(instr.c));
        let index = instr.k as u32;
        // Work that grows with its input pays an instruction for each few bytes or items.
        let mut work = 0;
        match instr.op {
            Op::MoveText => registers.texts[a] = registers.texts[b].clone(),
            Op::LoadText => registers.texts[a] = self.constants.texts[index as usize].clone(),

            Op::Random => registers.words[a] = self.state.random.below(registers.words[b]),

            Op::Concat | Op::TextSlice => {
                let parts = Arguments::new(registers, &self.constants, module.list(instr).1);
                let count = parts.count();
                let text = match instr.op {
                    Op::Concat => join(parts, &mut self.scratch, self.limits.text_size)?,
                    _ => slice(parts),
                };
                let weight = text.weight();
                work = 8 * (weight + PART_FUEL * count);
                registers.texts[a] = text;
                self.count_text(weight, registers)?;
            }
            Op::TextLength => registers.words[a] = registers.texts[b].bytes().len() as i64,
            Op::TextByte => {
                let at = usize::try_from(registers.words[c]).unwrap_or(usize::MAX);
                registers.words[a] =
                    registers.texts[b].bytes().get(at).map_or(-1, |&byte| byte.into());
            }
            Op::TextEqual => {
                work = registers.texts[b].weight();
                registers.words[a] = (registers.texts[b] == registers.texts[c]).into();
            }
            Op::TextEqualFolded => {
                work = 4 * registers.texts[b].weight();
                registers.words[a] = registers.texts[b]
                    .matches(&registers.texts[c], <[u8]>::eq_ignore_ascii_case)
                    .into();
            }

            Op::GetTextGlobal => registers.texts[a] = self.state.texts[index as usize].clone(),
            Op::SetTextGlobal => {
                let global = &mut self.state.texts[index as usize];
                self.state.heap.memory.store(global, registers.texts[a].clone())?;
            }
            Op::MapGet => {
                work = MAP_FUEL;
                registers.words[a] =
                    self.state.maps[index as usize].get(&registers.words[b]).copied().unwrap_or(0);
            }
            Op::MapSet => {
                work = MAP_FUEL;
                self.state.map_set(index as usize, registers.words[a], registers.words[b])?;
            }
            Op::MapKeys => {
                let map = &self.state.maps[index as usize];
                work = MAP_FUEL + 8 * map.len();
                let list = Handle(registers.words[a]);
                map.keys().try_for_each(|&key| self.state.heap.push(list, key))?;
            }

            Op::New => {
                let layout = module.layouts()[index as usize];
                registers.words[a] = self.state.heap.new_record(index, layout)?.0;
            }
            Op::GetTextField => {
                registers.texts[a] =
                    self.state.heap.text(Handle(registers.words[b]), index)?.clone();
            }
            Op::SetTextField => {
                self.state.heap.set_text(
                    Handle(registers.words[a]),
                    index,
                    registers.texts[b].clone(),
                )?;
            }
            Op::NewList => registers.words[a] = self.state.heap.new_list(index)?.0,
            Op::ListSet => {
                *self.state.heap.item(Handle(registers.words[a]), registers.words[b])? =
                    registers.words[c]
            }
            Op::ListRemove => {
                work = self.state.heap.remove(Handle(registers.words[a]), registers.words[b])?
            }
            Op::ListPush => self.state.heap.push(Handle(registers.words[a]), registers.words[b])?,
            Op::ListTruncate => {
                let length = usize::try_from(registers.words[b].max(0)).unwrap_or(usize::MAX);
                self.state.heap.truncate(Handle(registers.words[a]), length)?;
            }
            Op::ListFind => {
                let items = self.state.heap.list(Handle(registers.words[b]))?;
                let found = items.iter().position(|&item| item == registers.words[c]);
                work = found.unwrap_or(items.len());
                registers.words[a] = found.map_or(-1, |index| index as i64);
            }

            Op::Alarm => {
                let task = self.state.task(Handle(registers.words[a]))?;
                self.state.scheduler.alarm(task, registers.words[b]);
            }
            Op::Stop => {
                let task = self.state.task(Handle(registers.words[a]))?;
                self.state.scheduler.stop(task);
            }
            Op::Rekey => {
                let task = self.state.task(Handle(registers.words[a]))?;
                self.state.scheduler.rekey(task, registers.words[b]);
            }
            Op::IsKept => {
                let trigger =
                    usize::try_from(registers.words[b].wrapping_sub(1)).unwrap_or(usize::MAX);
                registers.words[a] = (self.kept.get(trigger) == Some(&true)).into();
            }

            _ => unreachable!("`interpret` runs {:?}", instr.op),
        }
        self.fuel.charge(work / 8);
        self.fuel.check(self.pc)
    }
}
