//! Records and lists, reached through handles that go stale when they are freed.
//!
//! The fields of all records lie in two arenas. A freed slot keeps its place in them and serves
//! the next record of its type, so a level that has settled allocates nothing. A record has no room
//! for its rare fields until one of them is set, and then it moves to the end of the arena.

use alloc::vec::Vec;

use trigc_bytecode::{Layout, Module};

use crate::items::Items;
use crate::{FaultKind, Limits, Text};

const STALE: FaultKind = FaultKind::Misuse("used a record or list that does not exist");
const NO_SUCH_ITEM: FaultKind = FaultKind::Misuse("used an index outside its list");

pub(crate) const WORD_SIZE: usize = 8;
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
    /// How many words it has room for.
    word_count: u16,
    /// Where its words start; for a list, its index in `lists`.
    words: u32,
    texts: u32,
}

/// A type of record or list.
#[derive(Clone, Debug, Default)]
struct Kind {
    layout: Layout,
    rare_words: u32,
    /// Its free slots, which are taken last first.
    free: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Heap {
    slots: Vec<Slot>,
    words: Vec<i64>,
    texts: Vec<Text>,
    lists: Vec<Items>,
    kinds: Vec<Kind>,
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
        let (records, tables) = (module.layouts().len(), module.tables());
        let kind = |(&layout, record): (&Layout, &trigc_bytecode::Record)| Kind {
            layout,
            rare_words: record.rare_words.min(layout.words),
            free: Vec::new(),
        };
        let mut kinds = Vec::from_iter(module.layouts().iter().zip(&tables.records).map(kind));
        kinds.resize(records + tables.list_types.len().max(1), Kind::default());
        Self {
            slots: Vec::new(),
            words: Vec::new(),
            texts: Vec::new(),
            lists: Vec::new(),
            kinds,
            first_list_kind: records as u32,
            // These bounds keep every index into the arenas, and the length of a save, within 32 bits.
            slot_limit: limits.instances.min(i32::MAX as usize),
            memory: Memory { left: limits.memory.min(3 << 30) },
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.slots.shrink_to_fit();
        self.words.shrink_to_fit();
        self.texts.shrink_to_fit();
        self.lists.shrink_to_fit();
        self.lists.iter_mut().for_each(Items::shrink_to_fit);
    }

    /// Makes a record of this type.
    #[inline]
    pub fn new_record(&mut self, kind: u32) -> Result<Handle, FaultKind> {
        let slot = match self.kinds[kind as usize].free.pop() {
            Some(slot) => slot,
            None => self.add_slot(kind, 0)?,
        };
        let generation = &mut self.slots[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        Ok(self.handle(slot))
    }

    /// List type 0 holds ints.
    pub fn new_list(&mut self, list_type: u32) -> Result<Handle, FaultKind> {
        self.new_record(self.list_kind(list_type))
    }

    pub(crate) fn list_kind(&self, list_type: u32) -> u32 {
        self.first_list_kind + list_type
    }

    /// Adds a slot, with its fields or its list empty, and gives its index.
    #[inline(never)]
    pub(crate) fn add_slot(&mut self, kind: u32, generation: u32) -> Result<u32, FaultKind> {
        if self.slots.len() >= self.slot_limit {
            return Err(FaultKind::TooManyInstances);
        }
        let Kind { layout, rare_words, .. } = self.kinds[kind as usize];
        let (words, texts) = (layout.words as usize, layout.texts as usize);
        self.memory.take(SLOT_SIZE + words * WORD_SIZE + texts * TEXT_SIZE)?;
        // The limit counts every field, so that it holds the same for a restored game.
        let words = words - rare_words as usize;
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
        extend(&mut self.lists, is_list.into(), Items::EMPTY);
        extend(&mut self.words, words, 0);
        extend(&mut self.texts, texts, Text::UNSET);
        Ok(self.slots.len() as u32 - 1)
    }

    /// The handle and the kind of every slot, alive or not.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (Handle, u32)> {
        (0..).zip(&self.slots).map(|(index, slot)| (self.handle(index), slot.kind.into()))
    }

    /// The words and the texts of a record that is alive, or the items of such a list. The words
    /// are followed by as many zeros as the last member says.
    pub(crate) fn contents(&self, handle: Handle) -> Option<(&[i64], &[Text], usize)> {
        let slot = self.slot(handle)?;
        let (layout, room) = (self.layout(slot), usize::from(slot.word_count));
        let fields = || &self.words[slot.words as usize..][..room];
        let texts = &self.texts[slot.texts as usize..][..layout.texts as usize];
        Some((self.list(handle).unwrap_or_else(|_| fields()), texts, layout.words as usize - room))
    }

    /// The free slots. Those of one kind are taken last first.
    pub(crate) fn free_slots(&self) -> impl Iterator<Item = u32> {
        self.kinds.iter().flat_map(|kind| &kind.free).copied()
    }

    /// Lets a slot that is not alive be taken.
    pub(crate) fn release(&mut self, slot: u32) {
        self.kinds[usize::from(self.slots[slot as usize].kind)].free.push(slot);
    }

    #[inline]
    pub(crate) fn handle(&self, slot: u32) -> Handle {
        Handle(i64::from(self.slots[slot as usize].generation) << 32 | i64::from(slot))
    }

    /// Gives how many fields it cleared, or `None` if the handle was not alive.
    pub(crate) fn free(&mut self, handle: Handle) -> Option<usize> {
        let slot = *self.slot(handle)?;
        let Layout { words, texts } = self.layout(&slot);
        if self.is_list(&slot) {
            self.truncate(handle, 0).ok()?;
        } else {
            self.words[slot.words as usize..][..slot.word_count.into()].fill(0);
            for text in &mut self.texts[slot.texts as usize..][..texts as usize] {
                self.memory.give_back(core::mem::take(text).weight());
            }
        }
        self.slots[handle.slot() as usize].generation = slot.generation.wrapping_add(1);
        self.release(handle.slot());
        Some((words + texts) as usize)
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
    fn layout(&self, slot: &Slot) -> Layout {
        self.kinds[usize::from(slot.kind)].layout
    }

    /// Where a field is, if its record is alive and has room for it.
    #[inline(always)]
    fn word_index(&self, record: Handle, field: u32) -> Option<usize> {
        let slot = self.slot(record).filter(|slot| field < slot.word_count.into())?;
        Some(slot.words as usize + field as usize)
    }

    #[inline(always)]
    pub fn word(&self, record: Handle, field: u32) -> Result<i64, FaultKind> {
        match self.word_index(record, field).and_then(|index| self.words.get(index)) {
            Some(&word) => Ok(word),
            None if self.has_field(record, field) => Ok(0),
            None => Err(STALE),
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, record: Handle, field: u32, word: i64) -> Result<(), FaultKind> {
        let index = self.word_index(record, field).unwrap_or(usize::MAX);
        if let Some(place) = self.words.get_mut(index) {
            *place = word;
        } else if !self.has_field(record, field) {
            return Err(STALE);
        } else if word != 0 {
            self.set_rare_word(record.slot(), field, word);
        }
        Ok(())
    }

    #[cold]
    fn has_field(&self, record: Handle, field: u32) -> bool {
        self.slot(record).is_some_and(|slot| field < self.layout(slot).words)
    }

    #[cold]
    fn set_rare_word(&mut self, slot: u32, field: u32, word: i64) {
        let all = self.layout(&self.slots[slot as usize]).words as usize;
        let slot = &mut self.slots[slot as usize];
        let old = slot.words as usize..slot.words as usize + usize::from(slot.word_count);
        let start = if old.end == self.words.len() { old.start } else { self.words.len() };
        let more = start + all - self.words.len();
        extend(&mut self.words, more, 0);
        self.words.copy_within(old, start);
        self.words[start + field as usize] = word;
        (slot.words, slot.word_count) = (start as u32, all as u16);
    }

    #[inline(always)]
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
            Some(slot) if field < self.layout(slot).texts => Ok((slot.texts + field) as usize),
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
        let index = self.list_index(list)?;
        let items = &mut self.lists[index];
        self.memory.give_back(items.len().saturating_sub(length) * WORD_SIZE);
        items.truncate(length);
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
