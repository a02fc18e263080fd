//! Hashes by which a saved game knows what has changed in another build.
//!
//! They take in names and never numbers, since an edit to one trigger renumbers the rest.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use trigc_bytecode::Digest;
use trigc_diagnostics::Sources;
use trigc_ir::{
    Fingerprint, Function, FunctionId, Module, Op, Operand, SymbolId, TriggerId, Type, Value,
};

use crate::records::Records;

/// Lets a discriminant into a fingerprint.
#[derive(Default)]
struct Mixer(Fingerprint);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.bytes(bytes);
    }

    fn write_u64(&mut self, word: u64) {
        self.0.number(word.cast_signed());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

fn stored(fingerprint: Fingerprint) -> Digest {
    Digest(((fingerprint.0 >> 32) as u32).to_le_bytes())
}

/// Leaves out the key of the function's trigger, which a saved game matches by itself.
pub(crate) fn of_name(module: &Module, function: &Function) -> Digest {
    let key = function.trigger.map_or("", |trigger| &module.level.triggers[trigger].key);
    let name = function.name.strip_prefix(key).unwrap_or(&function.name);
    Digest(crc32fast::hash(name.as_bytes()).to_le_bytes())
}

pub(crate) fn of_trigger(module: &Module, id: TriggerId, sources: &Sources) -> Digest {
    stored(module.code.fingerprints.get(&id).copied().unwrap_or_else(|| {
        let trigger = &module.level.triggers[id];
        let spans = [&trigger.span].into_iter().chain(&trigger.parts);
        let mut whole = *Fingerprint::default().bytes(&trigger.key);
        spans.filter(|it| it.start < it.end).for_each(|&it| _ = whole.words(sources.slice(it)));
        whole
    }))
}

/// Only a function that sleeps has one.
pub(crate) fn of_code(
    module: &Module,
    records: &Records<'_>,
    function: &Function,
) -> Option<Digest> {
    let mut insts = function.blocks.values().iter().flat_map(|block| &block.insts);
    insts.find(|inst| inst.op.sleeps())?;
    let mut mixer = Mixer::default();
    for block in function.blocks.values() {
        for inst in &block.insts {
            op(&mut mixer, module, records, inst.op);
            mixer.write_u64(inst.result.map_or(u64::MAX, |local| local.0.into()));
            function.arguments(inst).iter().for_each(|&it| value(&mut mixer, module, it));
        }
        discriminant(&block.exit).hash(&mut mixer);
        block.exit.value().into_iter().for_each(|it| value(&mut mixer, module, it));
        block.exit.targets().iter().for_each(|target| mixer.write_u64(target.0.into()));
    }
    Some(stored(mixer.0))
}

fn op(mixer: &mut Mixer, module: &Module, records: &Records<'_>, op: Op) {
    discriminant(&op).hash(mixer);
    match op {
        Op::Arithmetic(arithmetic) => mixer.write_u64(arithmetic as u64),
        Op::Compare(comparison) => mixer.write_u64(comparison as u64),
        Op::GetField(field) | Op::SetField(field) | Op::FindLinked(field) => {
            mixer.write_u64(records.name_digest(field).into())
        }
        Op::New(record) => mixer.write(records.records[record].name.as_bytes()),
        _ => module.subject(op).into_iter().for_each(|name| mixer.write(name.as_bytes())),
    }
}

fn value(mixer: &mut Mixer, module: &Module, value: Value) {
    discriminant(&value.operand).hash(mixer);
    match (value.operand, value.ty) {
        (Operand::Local(local), _) => mixer.write_u64(local.0.into()),
        (Operand::Text(None), _) => {}
        (Operand::Text(Some(text)), _) => mixer.write(&module.code.texts[text]),
        (Operand::Word(word @ 1..), Type::Symbol) => {
            mixer.write(&module.code.symbol_names[SymbolId(word as u32)]);
        }
        (Operand::Word(word @ 1..), Type::Trigger) => {
            mixer.write(module.level.triggers[TriggerId(word as u32 - 1)].key.as_bytes());
        }
        (Operand::Word(word @ 1..), Type::Function(_)) => {
            mixer.write(module.code.functions[FunctionId(word as u32 - 1)].name.as_bytes());
        }
        (Operand::Word(word), _) => mixer.write_u64(word as u64),
    }
}
