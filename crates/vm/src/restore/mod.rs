//! Carries a saved game into a build, which need not be the one that saved it.
//!
//! Nothing in the file is trusted: the state is rebuilt through the same doors as scripts use, so
//! it is sound and within the limits whatever the file says.

mod index;
mod names;
mod triggers;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::slice;

use trigc_bytecode::{LoadError, Module, Type};

use crate::saved::{SavedText, Task, Variables};
use crate::{FaultKind, Handle, Limits, Saved, State, Text};
use names::{Renumbering, same_type};
use triggers::Matching;

/// How the build that a game moved to differs from the one that it ran in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The keys of the triggers that are new. They start as they would with the level.
    pub added: Vec<String>,
    /// The keys of the triggers whose commands were edited. They start again, enabled or disabled
    /// as play left them.
    pub restarted: Vec<String>,
    /// The keys of the triggers that are gone, with whatever they were doing.
    pub dropped: Vec<String>,
    /// Each other kind of state that held something and has no place in the new build.
    pub lost: Vec<String>,
}

pub struct Restored {
    pub state: State,
    pub changes: Changes,
    /// Whether each trigger of the new build is as it was.
    pub kept: Vec<bool>,
    /// The tasks of such triggers whose code has changed all the same.
    pub cancelled: Vec<Cancelled>,
}

pub struct Cancelled {
    record: Handle,
    key: String,
}

impl Cancelled {
    /// What to report, unless a reload has started the task again.
    pub fn loss(&self, state: &State) -> Option<String> {
        state.sleeper(self.record).is_none().then(|| format!("a waiting script of {}", self.key))
    }
}

const INCONSISTENT: LoadError = LoadError::Malformed("its parts do not fit together");

fn over_limit(_: FaultKind) -> LoadError {
    LoadError::Malformed("it holds more than the limits allow")
}

pub fn restore(saved: &Saved<'_>, module: &Module, limits: &Limits) -> Result<Restored, LoadError> {
    let Matching { places, kept, changes } = Matching::new(saved, module);
    let names = Renumbering::new(saved, module, places);
    let mut mover = Mover {
        saved,
        module,
        names: &names,
        state: State::new(module, limits, saved.random),
        words: saved.words.iter(),
        texts: saved.texts.iter(),
        lost: BTreeSet::new(),
        cancelled: Vec::new(),
    };
    mover.variables(&saved.globals, &names.globals, None, b"global")?;
    mover.maps()?;
    mover.slots()?;
    for (&(_, time), queue) in saved.clocks.iter().zip(&names.queues) {
        queue.inspect(|&queue| mover.state.scheduler.set_clock(queue as usize, time));
    }
    saved.tasks.iter().try_for_each(|task| mover.task(task, &kept))?;
    if mover.words.len() + mover.texts.len() != 0 {
        return Err(INCONSISTENT);
    }
    let describe =
        |(place, name)| String::from(format!("{} {}", show(place), show(name)).trim_end());
    let lost = core::mem::take(&mut mover.lost).into_iter().map(describe).collect();
    let Mover { state, cancelled, .. } = mover;
    Ok(Restored { state, changes: Changes { lost, ..changes }, kept, cancelled })
}

/// Clipped, since a crafted file could repeat one huge name in many reports.
fn show(name: &[u8]) -> String {
    String::from_utf8_lossy(&name[..name.len().min(256)]).into_owned()
}

struct Mover<'a> {
    saved: &'a Saved<'a>,
    module: &'a Module,
    names: &'a Renumbering,
    state: State,
    words: slice::Iter<'a, i64>,
    texts: slice::Iter<'a, Option<SavedText<'a>>>,
    lost: BTreeSet<(&'a [u8], &'a [u8])>,
    cancelled: Vec<Cancelled>,
}

impl<'a> Mover<'a> {
    fn next_word(&mut self) -> Result<i64, LoadError> {
        self.words.next().copied().ok_or(INCONSISTENT)
    }

    /// A word as the new build has it. A trigger that is gone is reported as that, and so are its
    /// functions.
    fn word(&mut self, ty: Type, word: i64) -> Option<i64> {
        let new = self.names.word(ty, word);
        if new.is_none() && ty == Type::Symbol {
            self.lost.insert((b"name", self.saved.symbols[word as usize]));
        }
        new
    }

    /// Reads the globals, or the fields of `record`. `places` is empty if the record is gone.
    fn variables(
        &mut self,
        variables: &Variables<'a>,
        places: &[Option<u32>],
        record: Option<Handle>,
        owner: &'a [u8],
    ) -> Result<(), LoadError> {
        for (index, &(name, ty)) in variables.iter().enumerate() {
            let place = places.get(index).copied().flatten();
            let holds_something = if ty == Type::Text {
                let text =
                    self.texts.next().ok_or(INCONSISTENT)?.map_or(Text::UNSET, SavedText::text);
                let is_set = text.is_set();
                place
                    .map(|place| self.set_text(record, place, text))
                    .transpose()
                    .map_err(over_limit)?;
                is_set
            } else {
                let word = self.next_word()?;
                let new = self.word(ty, word).unwrap_or(0);
                match (record, place) {
                    (Some(record), Some(place)) => {
                        self.state.heap.set_word(record, place, new).map_err(over_limit)?;
                    }
                    (None, Some(place)) => self.state.words[place as usize] = new,
                    (_, None) => {}
                }
                word != 0
            };
            if holds_something && place.is_none() {
                self.lost.insert((owner, name));
            }
        }
        Ok(())
    }

    fn set_text(
        &mut self,
        record: Option<Handle>,
        place: u32,
        text: Text,
    ) -> Result<(), FaultKind> {
        match record {
            Some(record) => self.state.heap.set_text(record, place, text),
            None => self.state.set_text(place, text),
        }
    }

    fn maps(&mut self) -> Result<(), LoadError> {
        for (old, new) in self.saved.maps.iter().zip(&self.names.maps) {
            let new = new.map(|new| new as usize).filter(|&new| {
                let new = self.module.tables().maps[new];
                same_type(new.key, old.key) && same_type(new.value, old.value)
            });
            for &(key, value) in &old.entries {
                match (new, self.word(old.key, key), self.word(old.value, value)) {
                    (Some(map), Some(key), Some(value)) => {
                        self.state.map_set(map, key, value).map_err(over_limit)?;
                    }
                    (None, ..) => _ = self.lost.insert((b"map", old.name)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn slots(&mut self) -> Result<(), LoadError> {
        let (saved, names) = (self.saved, self.names);
        let mut is_free = vec![false; saved.slots.len()];
        for (slot, is_free) in saved.slots.iter().zip(&mut is_free) {
            let list_type = (slot.kind as usize).checked_sub(saved.records.len());
            let kind = match list_type {
                None => names.records[slot.kind as usize].as_ref().map(|new| new.0),
                Some(list_type) => (names.list_types.get(list_type).ok_or(INCONSISTENT)?)
                    .map(|new| self.state.heap.list_kind(new)),
            };
            // A slot whose type is gone stays, dead, so that its handles are stale.
            let was_alive = slot.generation % 2 == 1;
            let generation = slot.generation.wrapping_add((was_alive && kind.is_none()).into());
            let kind = kind.unwrap_or(self.state.heap.list_kind(0));
            let index = self.state.heap.add_slot(kind, generation).map_err(over_limit)?;
            let handle = self.state.heap.handle(index);
            *is_free = generation % 2 == 0;
            match list_type {
                _ if !was_alive => {}
                Some(list_type) => self.items(handle, saved.list_types[list_type])?,
                None => {
                    let (name, fields) = &saved.records[slot.kind as usize];
                    let places = names.records[slot.kind as usize].as_ref().map(|new| &new.1[..]);
                    self.variables(fields, places.unwrap_or_default(), Some(handle), name)?;
                }
            }
        }
        for slot in saved.free.iter().copied().chain(0..saved.slots.len() as u32) {
            if core::mem::take(is_free.get_mut(slot as usize).ok_or(INCONSISTENT)?) {
                self.state.heap.release(slot);
            }
        }
        Ok(())
    }

    fn items(&mut self, list: Handle, element: Type) -> Result<(), LoadError> {
        for _ in 0..self.next_word()? {
            let item = self.next_word()?;
            if !self.state.heap.is_alive(list) {
                self.lost.insert((b"a list", b""));
            } else if let Some(item) = self.word(element, item) {
                self.state.heap.push(list, item).map_err(over_limit)?;
            }
        }
        Ok(())
    }

    fn task(&mut self, task: &Task, kept: &[bool]) -> Result<(), LoadError> {
        let old = self.saved.functions.get(task.function as usize).ok_or(INCONSISTENT)?;
        if task.slot as usize >= self.saved.slots.len() {
            return Err(INCONSISTENT);
        }
        let record = self.state.heap.handle(task.slot);
        let is_alive = self.state.heap.is_alive(record);
        let function = self.names.functions[task.function as usize].filter(|&new| {
            is_alive && self.module.tables().functions[new as usize].code == old.code
        });
        let Some(function) = function else {
            // An edited trigger is reported as that, and a reload starts the scheduler's own tasks.
            let tables = self.module.tables();
            let owner = old.trigger.and_then(|it| *self.names.triggers.get(it as usize)?);
            if let Some(owner) = owner.filter(|&owner| kept[owner as usize]) {
                let key = self.module.text(tables.triggers[owner as usize].key);
                self.cancelled.push(Cancelled { record, key: show(key) });
            } else if old.trigger.is_none() && tables.units.iter().all(|it| it.reload.is_none()) {
                self.lost.insert((b"a waiting script", b""));
            }
            return Ok(());
        };
        let &pc = self.module.sleeps(function).get(task.sleep as usize).ok_or(INCONSISTENT)?;
        let (queue, resume) = (self.module.code()[pc as usize].k, pc + 1);
        self.state.scheduler.start(task.slot).map_err(|_| INCONSISTENT)?;
        self.state.scheduler.sleep(task.slot, queue as u8, task.time, task.key, resume);
        Ok(())
    }
}
