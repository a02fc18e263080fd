//! One module as it is stored: flat tables that refer to each other by index, not yet verified.
//!
//! The order of fields and variants here is the stored format.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Instr, Operand};

#[derive(Clone, Debug, Default)]
pub struct Image {
    pub texts: Texts,
    /// The code of every function, one after another.
    pub code: Vec<Instr>,
    pub tables: Tables,
    /// What it was compiled from, if a game may have to compile that again with more.
    pub sources: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub name: Vec<u8>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    pub dialect: TextId,
    pub target: TextId,
    pub constants: Vec<i64>,
    /// Argument lists, one after another: a target, a count, and that many operands.
    /// They are stored with the instructions that use them.
    #[serde(skip)]
    pub lists: Vec<Operand>,
    /// The name of each symbol.
    pub symbols: Vec<TextId>,
    pub signatures: Vec<Signature>,
    pub functions: Vec<Function>,
    pub imports: Vec<Port>,
    pub exports: Vec<Export>,
    pub data: Vec<Table>,
    pub units: Vec<Unit>,
    pub triggers: Vec<Trigger>,
    pub globals: Vec<Variable>,
    pub maps: Vec<Map>,
    pub queues: Vec<TextId>,
    pub records: Vec<Record>,
    /// The element type of each list type.
    pub list_types: Vec<Type>,
    /// Empty in a stripped program.
    pub debug: DebugInfo,
}

/// An index into [`Texts`]. Text 0 is empty as a name, and unset as a literal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextId(pub u32);

/// Every name and literal of a module, end to end.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Texts {
    pub fn push(&mut self, text: &[u8]) -> TextId {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
        TextId(self.ends.len() as u32 - 1)
    }

    /// Empty if there is no such text, so that a name needs no verifying.
    pub fn get(&self, id: TextId) -> &[u8] {
        let index = id.0 as usize;
        let Some(&end) = self.ends.get(index) else { return &[] };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..end as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where each text lies in [`bytes`](Self::bytes).
    #[inline]
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = core::ops::Range<u32>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| core::mem::replace(&mut start, end)..end)
    }

    /// `None` unless the lengths add up to the bytes.
    pub(crate) fn from_lengths(bytes: &[u8], mut lengths: Vec<u32>) -> Option<Self> {
        let mut end = 0u32;
        for length in &mut lengths {
            end = end.checked_add(*length)?;
            *length = end;
        }
        (end as usize == bytes.len()).then(|| Self { bytes: bytes.to_vec(), ends: lengths })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    Word,
    Text,
}

/// The VM knows only a value's bank. The rest tells hosts and saved games what a word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Bool,
    Int,
    Ticks,
    Float,
    Text,
    Entity,
    Players,
    Symbol,
    Trigger,
    Record,
    /// With an index into [`Tables::list_types`].
    List(u32),
    Function,
}

impl Type {
    pub fn bank(self) -> Bank {
        if self == Type::Text { Bank::Text } else { Bank::Word }
    }
}

/// Arguments arrive in the first registers of their banks, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub params: Vec<Type>,
    pub result: Option<Type>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Function {
    pub signature: u32,
    /// In instructions.
    pub length: u32,
    pub trigger: Option<u32>,
    /// Of its name. With its trigger's key, this finds it in another build.
    pub identity: Digest,
    /// Of its code, if it sleeps: a task can go on in another build only if this is the same.
    pub code: Option<Digest>,
}

/// A hash that is the same in every build in which the thing that it is of is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(pub [u8; 4]);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Port {
    pub name: TextId,
    pub kind: PortKind,
    pub params: Vec<Param>,
    pub result: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PortKind {
    Query,
    Action,
    Library,
    /// An import that only an observed build has.
    Probe,
    Export,
    Callback,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Param {
    pub name: TextId,
    pub ty: Type,
    /// Whether it comes from where the script runs, and not from what the script says.
    pub is_context: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub port: Port,
    pub function: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub port: Port,
    /// `None` if every unit has these rows.
    pub unit: Option<u32>,
    /// Constants and literals, row after row.
    pub cells: Vec<Operand>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Unit {
    pub name: TextId,
    pub init: u32,
    /// Runs in place of `init` when a game comes from another build.
    pub reload: Option<u32>,
    /// This unit serves for any name that no other has.
    pub is_fallback: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub key: TextId,
    pub name: TextId,
    /// Of its commands.
    pub digest: Digest,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: TextId,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Map {
    pub name: TextId,
    pub key: Type,
    pub value: Type,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub name: TextId,
    pub fields: Vec<Variable>,
    /// So many of its last word fields are mostly 0, and get room only once one is not.
    #[serde(skip)]
    pub rare_words: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DebugInfo {
    pub function_names: Vec<TextId>,
    pub files: Vec<TextId>,
    /// In order of `start`.
    pub lines: Vec<LineRun>,
}

/// The source of the instructions from `start` up to the next run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LineRun {
    pub start: u32,
    pub file: u32,
    /// From 1; 0 for code that no line gave.
    pub line: u32,
}
