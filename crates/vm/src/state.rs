use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use trigc_bytecode::Module;

use crate::scheduler::Scheduler;
use crate::{FaultKind, Handle, Heap, Limits, Random, Text};

/// What a map's entry counts for, with its share of the tree.
const ENTRY_SIZE: usize = 40;

/// Everything that lasts from one call of the host's to the next.
#[derive(Clone, Debug)]
pub struct State {
    pub heap: Heap,
    pub random: Random,
    pub(crate) words: Vec<i64>,
    pub(crate) texts: Vec<Text>,
    pub(crate) maps: Vec<BTreeMap<i64, i64>>,
    pub(crate) scheduler: Scheduler,
}

impl State {
    pub fn new(module: &Module, limits: &Limits, seed: u64) -> Self {
        Self {
            heap: Heap::new(module, limits),
            random: Random(seed),
            words: vec![0; module.globals().words as usize],
            texts: vec![Text::UNSET; module.globals().texts as usize],
            maps: vec![BTreeMap::new(); module.tables().maps.len()],
            scheduler: Scheduler::new(module.tables().queues.len()),
        }
    }

    /// Whether no task will wake unless the host does something.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.scheduler.is_idle()
    }

    /// When a record's task is due and the `pc` at which it goes on, if it is asleep.
    pub fn sleeper(&self, record: Handle) -> Option<(i64, u32)> {
        self.scheduler.sleeper(self.task(record).ok()?)
    }

    /// Gives how many fields it cleared.
    #[inline(never)]
    pub(crate) fn kill(&mut self, handle: Handle) -> usize {
        let cleared = self.heap.free(handle);
        cleared.inspect(|_| self.scheduler.end(handle.slot())).unwrap_or(0)
    }

    /// A task that was killed may have given its slot to another, which is then left alone.
    #[inline]
    pub(crate) fn end_task(&mut self, record: Handle) {
        if self.heap.is_alive(record) {
            self.scheduler.end(record.slot());
        }
    }

    /// The task of a record that is alive.
    #[inline]
    pub(crate) fn task(&self, record: Handle) -> Result<u32, FaultKind> {
        if self.heap.is_alive(record) {
            Ok(record.slot())
        } else {
            Err(FaultKind::Misuse("used the task of a record that does not exist"))
        }
    }

    pub(crate) fn map_set(&mut self, map: usize, key: i64, value: i64) -> Result<(), FaultKind> {
        use alloc::collections::btree_map::Entry::{Occupied, Vacant};
        match (self.maps[map].entry(key), value) {
            (Vacant(_), 0) => {}
            (Vacant(entry), _) => {
                self.heap.memory.take(ENTRY_SIZE)?;
                entry.insert(value);
            }
            (Occupied(entry), 0) => {
                self.heap.memory.give_back(ENTRY_SIZE);
                entry.remove();
            }
            (Occupied(mut entry), _) => *entry.get_mut() = value,
        }
        Ok(())
    }
}
