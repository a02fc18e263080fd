use rustc_hash::FxHashMap;
use trigc_diagnostics::FileId;

use crate::{
    FieldId, Fingerprint, Function, FunctionId, GlobalId, IdVec, ImportId, Interner, Level, ListId,
    MapId, Port, QueueId, RecordId, SignatureId, SymbolId, TableId, TextId, TriggerId, Type,
    UnitId, Value,
};

/// Scripts that are compiled together. A program is a list of modules that share nothing.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub dialect: &'static str,
    pub target: &'static str,
    /// The target that the scripts are plainly written for, whichever they were compiled for.
    pub made_for: Option<&'static str>,
    pub level: Level,
    pub code: Code,
}

/// The machine-level half of a module, which is built only to compile.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub units: IdVec<UnitId, Unit>,
    /// Of each trigger's commands, and not of its name, comments or layout. A reload keeps the state
    /// of a trigger for which this is the same. Without one, every word of its source counts.
    pub fingerprints: FxHashMap<TriggerId, Fingerprint>,
    /// The files that a `.bin` carries unless it is stripped, so that a game can add more to them.
    pub sources: Vec<FileId>,

    pub imports: IdVec<ImportId, Port>,
    pub exports: Vec<Export>,
    pub tables: IdVec<TableId, Table>,

    pub globals: IdVec<GlobalId, Variable>,
    pub maps: IdVec<MapId, Map>,
    pub queues: IdVec<QueueId, String>,
    pub records: IdVec<RecordId, Record>,
    /// The fields of all records, each with the record that it belongs to.
    pub fields: IdVec<FieldId, (RecordId, Variable)>,
    /// Fields that stay 0 in most records. If they come last, they take no room until they are set.
    pub rare_fields: Vec<FieldId>,
    /// The element type of each list type.
    pub lists: IdVec<ListId, Type>,

    pub signatures: IdVec<SignatureId, Signature>,
    pub functions: IdVec<FunctionId, Function>,
    pub texts: Interner<TextId>,
    pub symbol_names: Interner<SymbolId>,
}

/// What a game starts: a map, a level or a world. Each start begins with fresh state.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    /// Takes and returns nothing.
    pub init: FunctionId,
    /// Fits a game from another build to this one; it takes and returns nothing, and may be `init`.
    ///
    /// By then the state has been carried over by name: globals, maps, records and fields, and every
    /// symbol, trigger and function in them. One that is gone has become null, or has left its list
    /// or map. A task whose function has changed or gone is cancelled, and a global named
    /// `KEY.name` has followed its trigger. It remains to start the scheduler's own tasks again, to
    /// clear away what belongs to triggers that are gone or not [kept](crate::Op::IsKept), and to set
    /// up the latter. Without this, a game can move only to a build with the same triggers.
    pub reload: Option<FunctionId>,
    /// This unit serves for any name that no other has.
    pub fallback: bool,
}

#[derive(Clone, Debug)]
pub struct Export {
    pub port: Port,
    pub function: FunctionId,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub port: Port,
    /// `None` if every unit has these rows.
    pub unit: Option<UnitId>,
    /// Constants, row after row.
    pub cells: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
}

/// A global map from words to words.
#[derive(Clone, Debug)]
pub struct Map {
    pub name: String,
    pub key: Type,
    pub value: Type,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub result: Option<Type>,
}
