//! Records and lists, reached through handles that go stale when they are freed.
//!
//! The fields of all records lie in two arenas. A freed slot keeps its place in them and serves
//! the next record of its type, so a level that has settled allocates nothing.

use alloc::vec;
use alloc::vec::Vec;

use trigc_bytecode::{Layout, Module};

use crate::{FaultKind, Limits, Text};

const STALE: FaultKind = FaultKind::Misuse("used a record or list that does not exist");
const NO_SUCH_ITEM: FaultKind = FaultKind::Misuse("used an index outside its list");

const WORD_SIZE: usize = 8;
const TEXT_SIZE: usize = 32;
/// A slot with its task.
const SLOT_SIZE: usize = 64;

/// A slot's generation in the high half and its index in the low. Zero is null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handle(pub i64);

impl Handle {
    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Odd while it is alive.
    generation: u32,
    /// The record type, or the list type counted on from the last record type.
    kind: u16,
    word_count: u16,
    /// Where its words start; for a list, its index in `lists`.
    words: u32,
    texts: u32,
}

#[derive(Clone, Debug)]
pub struct Heap {
    slots: Vec<Slot>,
    words: Vec<i64>,
    texts: Vec<Text>,
    lists: Vec<Vec<i64>>,
    /// The free slots of each kind.
    free: Vec<Vec<u32>>,
    /// How many texts each type of record has.
    text_counts: Vec<u32>,
    first_list_kind: u32,
    slot_limit: usize,
    pub(crate) memory: Memory,
}

/// The bytes that scripts may still take, counted the same on every machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    left: usize,
}

impl Memory {
    pub(crate) fn left(self) -> usize {
        self.left
    }

    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> Result<(), FaultKind> {
        self.left = self.left.checked_sub(bytes).ok_or(FaultKind::OutOfMemory)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn give_back(&mut self, bytes: usize) {
        self.left += bytes;
    }

    #[inline]
    pub(crate) fn store(&mut self, place: &mut Text, text: Text) -> Result<(), FaultKind> {
        self.take(text.weight())?;
        self.give_back(place.weight());
        *place = text;
        Ok(())
    }
}

/// An arena grows by an eighth, since a level keeps whatever room it takes.
#[inline]
pub(crate) fn extend<T: Clone>(arena: &mut Vec<T>, count: usize, item: T) {
    if arena.capacity() - arena.len() < count {
        arena.reserve_exact(count + arena.len() / 8 + 16);
    }
    arena.resize(arena.len() + count, item);
}

impl Heap {
    pub(crate) fn new(module: &Module, limits: &Limits) -> Self {
        let records = module.layouts().len();
        Self {
            slots: Vec::new(),
            words: Vec::new(),
            texts: Vec::new(),
            lists: Vec::new(),
            free: vec![Vec::new(); records + module.tables().list_types.len().max(1)],
            text_counts: module.layouts().iter().map(|layout| layout.texts).collect(),
            first_list_kind: records as u32,
            // These bounds keep every index into the arenas, and the length of a save, within 32 bits.
            slot_limit: limits.instances.min(i32::MAX as usize),
            memory: Memory { left: limits.memory.min(3 << 30) },
        }
    }

    /// Makes a record of this type, whose fields are laid out so.
    pub(crate) fn new_record(&mut self, kind: u32, layout: Layout) -> Result<Handle, FaultKind> {
        let slot = match self.free[kind as usize].pop() {
            Some(slot) => slot,
            None => self.add_slot(kind, layout, 0)?,
        };
        Ok(self.revive(slot))
    }

    /// List type 0 holds ints.
    pub fn new_list(&mut self, list_type: u32) -> Result<Handle, FaultKind> {
        self.new_record(self.list_kind(list_type), Layout::default())
    }

    pub(crate) fn list_kind(&self, list_type: u32) -> u32 {
        self.first_list_kind + list_type
    }

    /// Adds a slot, with its fields or its list empty, and gives its index.
    pub(crate) fn add_slot(
        &mut self,
        kind: u32,
        layout: Layout,
        generation: u32,
    ) -> Result<u32, FaultKind> {
        if self.slots.len() >= self.slot_limit {
            return Err(FaultKind::TooManyInstances);
        }
        let (words, texts) = (layout.words as usize, layout.texts as usize);
        self.memory.take(SLOT_SIZE + words * WORD_SIZE + texts * TEXT_SIZE)?;
        let is_list = kind >= self.first_list_kind;
        extend(
            &mut self.slots,
            1,
            Slot {
                generation,
                kind: kind as u16,
                words: if is_list { self.lists.len() } else { self.words.len() } as u32,
                texts: self.texts.len() as u32,
                word_count: words as u16,
            },
        );
        self.lists.extend(is_list.then(Vec::new));
        extend(&mut self.words, words, 0);
        extend(&mut self.texts, texts, Text::UNSET);
        Ok(self.slots.len() as u32 - 1)
    }

    /// The handle and the kind of every slot, alive or not.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (Handle, u32)> {
        (0..).zip(&self.slots).map(|(index, slot)| (self.handle(index), slot.kind.into()))
    }

    /// The words and the texts of a record that is alive, or the items of such a list.
    pub(crate) fn contents(&self, handle: Handle) -> Option<(&[i64], &[Text])> {
        let slot = self.slot(handle)?;
        let fields = || &self.words[slot.words as usize..][..slot.word_count.into()];
        let texts = &self.texts[slot.texts as usize..][..self.text_count(slot) as usize];
        Some((self.list(handle).unwrap_or_else(|_| fields()), texts))
    }

    /// The free slots. Those of one kind are taken last first.
    pub(crate) fn free_slots(&self) -> impl Iterator<Item = u32> {
        self.free.iter().flatten().copied()
    }

    /// Lets a slot that is not alive be taken.
    pub(crate) fn release(&mut self, slot: u32) {
        self.free[self.slots[slot as usize].kind as usize].push(slot);
    }

    fn revive(&mut self, slot: u32) -> Handle {
        let generation = &mut self.slots[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        self.handle(slot)
    }

    #[inline]
    pub(crate) fn handle(&self, slot: u32) -> Handle {
        Handle(i64::from(self.slots[slot as usize].generation) << 32 | i64::from(slot))
    }

    /// Gives how many fields it cleared, or `None` if the handle was not alive.
    pub(crate) fn free(&mut self, handle: Handle) -> Option<usize> {
        let slot = *self.slot(handle)?;
        let (word_count, text_count) =
            (usize::from(slot.word_count), self.text_count(&slot) as usize);
        if self.is_list(&slot) {
            self.truncate(handle, 0).ok()?;
        } else {
            self.words[slot.words as usize..][..word_count].fill(0);
            for text in &mut self.texts[slot.texts as usize..][..text_count] {
                self.memory.give_back(core::mem::take(text).weight());
            }
        }
        self.slots[handle.slot() as usize].generation = slot.generation.wrapping_add(1);
        self.release(handle.slot());
        Some(word_count + text_count)
    }

    #[inline]
    pub fn is_alive(&self, handle: Handle) -> bool {
        self.slot(handle).is_some()
    }

    #[inline]
    fn slot(&self, handle: Handle) -> Option<&Slot> {
        let slot = self.slots.get(handle.slot() as usize)?;
        (slot.generation == handle.generation() && slot.generation % 2 == 1).then_some(slot)
    }

    #[inline]
    fn is_list(&self, slot: &Slot) -> bool {
        u32::from(slot.kind) >= self.first_list_kind
    }

    #[inline]
    fn text_count(&self, slot: &Slot) -> u32 {
        self.text_counts.get(usize::from(slot.kind)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn word(&mut self, record: Handle, field: u32) -> Result<&mut i64, FaultKind> {
        match self.slot(record) {
            Some(&Slot { words, word_count, .. }) if field < word_count.into() => {
                Ok(&mut self.words[(words + field) as usize])
            }
            _ => Err(STALE),
        }
    }

    #[inline]
    pub fn text(&self, record: Handle, field: u32) -> Result<&Text, FaultKind> {
        Ok(&self.texts[self.text_index(record, field)?])
    }

    #[inline]
    pub fn set_text(&mut self, record: Handle, field: u32, text: Text) -> Result<(), FaultKind> {
        let index = self.text_index(record, field)?;
        self.memory.store(&mut self.texts[index], text)
    }

    #[inline]
    fn text_index(&self, record: Handle, field: u32) -> Result<usize, FaultKind> {
        match self.slot(record) {
            Some(slot) if field < self.text_count(slot) => Ok((slot.texts + field) as usize),
            _ => Err(STALE),
        }
    }

    #[inline]
    pub fn list(&self, list: Handle) -> Result<&[i64], FaultKind> {
        Ok(&self.lists[self.list_index(list)?])
    }

    #[inline]
    pub fn list_mut(&mut self, list: Handle) -> Result<&mut [i64], FaultKind> {
        let index = self.list_index(list)?;
        Ok(&mut self.lists[index])
    }

    #[inline]
    pub fn item(&mut self, list: Handle, index: i64) -> Result<&mut i64, FaultKind> {
        let items = self.list_mut(list)?;
        usize::try_from(index).ok().and_then(|index| items.get_mut(index)).ok_or(NO_SUCH_ITEM)
    }

    #[inline]
    pub fn push(&mut self, list: Handle, item: i64) -> Result<(), FaultKind> {
        let index = self.list_index(list)?;
        self.memory.take(WORD_SIZE)?;
        self.lists[index].push(item);
        Ok(())
    }

    /// Gives how many items it moved.
    pub fn remove(&mut self, list: Handle, index: i64) -> Result<usize, FaultKind> {
        self.item(list, index)?;
        let items = self.list_mut(list)?;
        items[index as usize..].rotate_left(1);
        let length = items.len() - 1;
        self.truncate(list, length)?;
        Ok(length - index as usize)
    }

    pub fn truncate(&mut self, list: Handle, length: usize) -> Result<(), FaultKind> {
        /// Room that a list keeps, so that refilling it each tick does not allocate.
        const SPARE: usize = 1024;
        let index = self.list_index(list)?;
        let items = &mut self.lists[index];
        self.memory.give_back(items.len().saturating_sub(length) * WORD_SIZE);
        items.truncate(length);
        if items.capacity() > 4 * items.len() + SPARE {
            items.shrink_to_fit();
        }
        Ok(())
    }

    #[inline]
    fn list_index(&self, list: Handle) -> Result<usize, FaultKind> {
        match self.slot(list) {
            Some(slot) if self.is_list(slot) => Ok(slot.words as usize),
            _ => Err(STALE),
        }
    }
}
