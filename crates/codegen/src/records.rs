//! The module's record types, with the fields and records that code generation adds.

use rustc_hash::FxHashMap;
use trigc_bytecode::{Bank, Layout};
use trigc_ir::{FieldId, IdVec, Module, RecordId, Type, Variable};

pub(crate) struct Records<'m> {
    module: &'m Module,
    pub records: IdVec<RecordId, Record>,
    /// Each field's index within its bank, and a digest of its name.
    indexes: IdVec<FieldId, (u32, u32)>,
    /// The fields that keep locals over a sleep. A record's tasks share them, since it has one at a
    /// time, and each keeps to one type so that a saved game knows what it holds.
    keepers: FxHashMap<(RecordId, Type, usize), FieldId>,
}

pub(crate) struct Record {
    pub name: String,
    pub fields: Vec<Variable>,
    /// How many of its last word fields are rare.
    pub rare_words: u32,
    layout: Layout,
}

pub(crate) fn bank(ty: Type) -> Bank {
    if ty == Type::Text { Bank::Text } else { Bank::Word }
}

impl<'m> Records<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        let (records, indexes, keepers) = Default::default();
        let mut records = Self { module, records, indexes, keepers };
        for record in module.code.records.values() {
            records.add_record(record.name.clone());
        }
        for (record, field) in module.code.fields.values() {
            records.add_field(*record, field.clone());
        }
        records
    }

    pub(crate) fn add_record(&mut self, name: String) -> RecordId {
        self.records.push(Record {
            name,
            fields: Vec::new(),
            rare_words: 0,
            layout: Layout::default(),
        })
    }

    pub(crate) fn add_field(&mut self, record: RecordId, field: Variable) -> FieldId {
        let record = &mut self.records[record];
        let index = record.layout.add(bank(field.ty));
        if bank(field.ty) == Bank::Word {
            let is_rare =
                self.module.code.rare_fields.contains(&FieldId(self.indexes.len() as u32));
            record.rare_words = if is_rare { record.rare_words + 1 } else { 0 };
        }
        let name = crc32fast::hash(field.name.as_bytes());
        record.fields.push(field);
        self.indexes.push((index, name))
    }

    /// The field of `record` that keeps the `nth` local of type `ty` of whichever task is asleep.
    pub(crate) fn keeper(&mut self, record: RecordId, ty: Type, nth: usize) -> FieldId {
        self.keepers.get(&(record, ty, nth)).copied().unwrap_or_else(|| {
            let name = match ty {
                // It may be one that was added here, which the module does not know.
                Type::Record(held) => format!("kept {} {nth}", self.records[held].name),
                _ => format!("kept {} {nth}", self.module.show_type(ty)),
            };
            let field = self.add_field(record, Variable { name, ty });
            self.keepers.insert((record, ty, nth), field);
            field
        })
    }

    pub(crate) fn index(&self, field: FieldId) -> u32 {
        self.indexes[field].0
    }

    pub(crate) fn name_digest(&self, field: FieldId) -> u32 {
        self.indexes[field].1
    }
}
