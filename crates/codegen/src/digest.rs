//! Hashes by which a saved game knows what has changed in another build.
//!
//! They take in names and never numbers, since an edit to one trigger renumbers the rest.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use trigc_bytecode::Digest;
use trigc_diagnostics::Sources;
use trigc_ir::{
    Function, FunctionId, Module, Op, Operand, SymbolId, Trigger, TriggerId, Type, Value,
};

use crate::records::Records;

/// Unlike the standard hashers, this one is the same on every machine.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(crc32fast::hash(bytes).into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 =
            (self.0.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

pub(crate) fn stored(digest: u64) -> Digest {
    Digest(((digest >> 32) as u32).to_le_bytes())
}

pub(crate) fn of_name(name: &str) -> Digest {
    Digest(crc32fast::hash(name.as_bytes()).to_le_bytes())
}

/// The source counts too, since some of what it says ends up in a unit's init and in no function of
/// the trigger's own. White space does not, so that an editor may change the line ends.
pub(crate) fn of_trigger(trigger: &Trigger, sources: &Sources, code: u64) -> Digest {
    let spans = [&trigger.span].into_iter().chain(&trigger.parts).filter(|it| it.start < it.end);
    let mut mixer = Mixer(code);
    for &span in spans {
        let mut source = sources.slice(span).to_vec();
        source.retain(|byte| !byte.is_ascii_whitespace());
        mixer.write(&source);
    }
    stored(mixer.finish())
}

pub(crate) fn of_code(module: &Module, records: &Records<'_>, function: &Function) -> u64 {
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
    mixer.finish()
}

fn op(mixer: &mut Mixer, module: &Module, records: &Records<'_>, op: Op) {
    discriminant(&op).hash(mixer);
    match op {
        Op::Arithmetic(arithmetic) => mixer.write_u64(arithmetic as u64),
        Op::Compare(comparison) => mixer.write_u64(comparison as u64),
        Op::GetField(field) | Op::SetField(field) => {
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
