use alloc::vec;
use alloc::vec::Vec;

use trigc_bytecode::{Module, Type};

use crate::map::Map;
use crate::scheduler::Scheduler;
use crate::{FaultKind, Handle, Heap, Limits, Random, Text};

/// Everything that lasts from one call of the host's to the next.
#[derive(Clone, Debug)]
pub struct State {
    pub heap: Heap,
    pub random: Random,
    pub(crate) words: Vec<i64>,
    pub(crate) texts: Vec<Text>,
    pub(crate) maps: Vec<Map>,
    pub(crate) scheduler: Scheduler,
}

impl State {
    pub fn new(module: &Module, limits: &Limits, seed: u64) -> Self {
        let tables = module.tables();
        let dense_keys = |key| if key == Type::Trigger { tables.triggers.len() + 1 } else { 0 };
        Self {
            heap: Heap::new(module, limits),
            random: Random(seed),
            words: vec![0; module.globals().words as usize],
            texts: vec![Text::UNSET; module.globals().texts as usize],
            maps: tables.maps.iter().map(|map| Map::new(dense_keys(map.key))).collect(),
            scheduler: Scheduler::new(tables.queues.len()),
        }
    }

    /// Whether no task will wake unless the host does something.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.scheduler.is_idle()
    }

    /// When a record's task is due and the `pc` at which it goes on, if it is asleep.
    #[inline]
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
        self.maps[map].set(key, value, &mut self.heap.memory)
    }

    /// The word global with this index.
    #[inline]
    pub fn word(&mut self, global: u32) -> &mut i64 {
        &mut self.words[global as usize]
    }

    #[inline]
    pub fn set_text(&mut self, global: u32, text: Text) -> Result<(), FaultKind> {
        self.heap.memory.store(&mut self.texts[global as usize], text)
    }

    /// Gives back the room that growing has left spare.
    pub fn shrink_to_fit(&mut self) {
        self.heap.shrink_to_fit();
        self.scheduler.shrink_to_fit();
    }
}
