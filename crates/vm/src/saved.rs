//! A saved game: the state, with the names that give it meaning in any build.
//!
//! The order of fields here is the stored format.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use trigc_bytecode::container::Format;
use trigc_bytecode::{Digest, LoadError, Module, Type, Variable};

use crate::{Limits, State, Text};

pub const SAVE_FORMAT: Format = Format { magic: *b"\x89TRIGS\r\n", version: 1 };

#[derive(Debug, Serialize, Deserialize)]
pub struct Saved<'a> {
    /// The checksum of the `.bin` that was running.
    pub build: u32,
    pub dialect: &'a [u8],
    pub unit: &'a [u8],
    pub(crate) symbols: Vec<&'a [u8]>,
    #[serde(borrow)]
    pub(crate) triggers: Vec<(&'a [u8], Digest)>,
    pub(crate) functions: Vec<Function>,
    #[serde(borrow)]
    pub(crate) globals: Variables<'a>,
    #[serde(borrow)]
    pub(crate) records: Vec<(&'a [u8], Variables<'a>)>,
    pub(crate) list_types: Vec<Type>,

    pub(crate) random: u64,
    #[serde(borrow)]
    pub(crate) clocks: Vec<(&'a [u8], i64)>,
    #[serde(borrow)]
    pub(crate) maps: Vec<Map<'a>>,
    pub(crate) slots: Vec<Slot>,
    /// The slots that are not alive, in the order in which they were freed.
    pub(crate) free: Vec<u32>,
    /// The word globals, and then for each living slot its word fields, or its length and items.
    pub(crate) words: Vec<i64>,
    /// The text globals, and then the text fields of each living slot. `None` is unset.
    #[serde(borrow)]
    pub(crate) texts: Vec<Option<SavedText<'a>>>,
    pub(crate) tasks: Vec<Task>,
}

pub(crate) type Variables<'a> = Vec<(&'a [u8], Type)>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Function {
    pub trigger: Option<u32>,
    pub identity: Digest,
    pub code: Option<Digest>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Map<'a> {
    pub name: &'a [u8],
    pub key: Type,
    pub value: Type,
    pub entries: Vec<(i64, i64)>,
}

/// Slots keep their places and generations, so a handle means the same after a restore.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// Odd while it is alive.
    pub generation: u32,
    /// An index into the records, followed by the list types.
    pub kind: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum SavedText<'a> {
    Number(i64),
    Bytes(&'a [u8]),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub slot: u32,
    pub function: u32,
    /// Which of the function's `Sleep`s it is at.
    pub sleep: u32,
    pub time: i64,
    pub key: i64,
}

impl<'a> Saved<'a> {
    /// Takes whatever a game under these limits can have saved. A word that counts as 8 bytes of
    /// memory is written in at most 9. The rest is the program's names, which its file holds once
    /// and a save may repeat, and the values of its globals.
    pub fn read(bytes: &'a [u8], limits: &Limits) -> Result<Self, LoadError> {
        let (state, names) = (limits.memory.saturating_mul(2), limits.file_size.saturating_mul(4));
        SAVE_FORMAT.read(bytes, state.saturating_add(names))
    }

    pub fn write(&self) -> Vec<u8> {
        SAVE_FORMAT.write(self)
    }

    /// Describes a state in which no script is running.
    pub fn of(module: &'a Module, unit: &'a [u8], state: &'a State) -> Self {
        let tables = module.tables();
        let variables =
            |all: &[Variable]| all.iter().map(|it| (module.text(it.name), it.ty)).collect();
        let (mut words, mut texts) =
            (state.words.clone(), Vec::from_iter(state.texts.iter().map(text)));
        let mut slots = Vec::new();
        for (handle, kind) in state.heap.slots() {
            slots.push(Slot { generation: handle.generation(), kind });
            if let Some((own_words, own_texts, zeros)) = state.heap.contents(handle) {
                words.extend(
                    (kind as usize >= tables.records.len()).then_some(own_words.len() as i64),
                );
                words.extend(own_words);
                words.resize(words.len() + zeros, 0);
                texts.extend(own_texts.iter().map(text));
            }
        }
        let maps = tables.maps.iter().zip(&state.maps).map(|(map, entries)| Map {
            name: module.text(map.name),
            key: map.key,
            value: map.value,
            entries: entries.entries().collect(),
        });
        let tasks = state.scheduler.sleepers().map(|(slot, time, key, resume)| {
            let function = module.function_at(resume) as u32;
            let sleep = module.sleeps(function).partition_point(|&pc| pc + 1 < resume);
            Task { slot, function, sleep: sleep as u32, time, key }
        });
        let function = |it: &trigc_bytecode::Function| Function {
            trigger: it.trigger,
            identity: it.identity,
            code: it.code,
        };
        let clock = |(queue, &name)| (module.text(name), state.scheduler.clock(queue));
        Self {
            build: module.checksum(),
            dialect: module.text(tables.dialect),
            unit,
            symbols: tables.symbols.iter().map(|&name| module.text(name)).collect(),
            triggers: tables.triggers.iter().map(|it| (module.text(it.key), it.digest)).collect(),
            functions: tables.functions.iter().map(function).collect(),
            globals: variables(&tables.globals),
            records: (tables.records.iter())
                .map(|record| (module.text(record.name), variables(&record.fields)))
                .collect(),
            list_types: tables.list_types.clone(),
            random: state.random.0,
            clocks: tables.queues.iter().enumerate().map(clock).collect(),
            maps: maps.collect(),
            slots,
            free: state.heap.free_slots().collect(),
            words,
            texts,
            tasks: tasks.collect(),
        }
    }
}

fn text(text: &Text) -> Option<SavedText<'_>> {
    let bytes = || text.stored_bytes().map(SavedText::Bytes);
    text.number().map(SavedText::Number).or_else(bytes)
}

impl SavedText<'_> {
    pub(crate) fn text(self) -> Text {
        match self {
            SavedText::Number(number) => number.into(),
            SavedText::Bytes(bytes) => bytes.into(),
        }
    }
}
