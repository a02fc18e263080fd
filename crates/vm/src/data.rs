//! The less common instructions on texts, maps, lists and alarms.
//!
//! Each calls out or may allocate. Keeping them out of `interpret` leaves that loop's few values in
//! the processor's registers.

use trigc_bytecode::{Instr, Op};

use crate::{FaultKind, Handle, Registers, Vm};

/// What a map operation costs, in instructions.
pub(crate) const MAP_FUEL: usize = 16;

impl Vm {
    #[inline(never)]
    pub(crate) fn work_on_data(
        &mut self,
        instr: &Instr,
        registers: &mut Registers,
    ) -> Result<(), FaultKind> {
        let (a, b, c) = (usize::from(instr.a), usize::from(instr.b), usize::from(instr.c));
        let index = instr.k as u32;
        // Work that grows with its input pays an instruction for each few bytes or items.
        let mut work = 0;
        match instr.op {
            Op::Random => registers.words[a] = self.state.random.below(registers.words[b]),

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

            Op::MapSet => {
                work = 8 * MAP_FUEL;
                self.state.map_set(index as usize, registers.words[a], registers.words[b])?;
            }
            Op::MapKeys => {
                let (map, list) = (&self.state.maps[index as usize], Handle(registers.words[a]));
                work = 8 * (MAP_FUEL + map.extent());
                map.entries().try_for_each(|(key, _)| self.state.heap.push(list, key))?;
            }

            Op::New => registers.words[a] = self.state.heap.new_record(index)?.0,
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
