//! Moves the locals that found no register into a record that lives as long as the call.

use trigc_ir::{Exit, FieldId, Function, IdVec, Inst, LocalId, Op, Type, Value, Variable};

use crate::edit::{self, per_local};
use crate::records::Records;

/// None of `locals` is a parameter. A call that never returns leaves its record behind, which is
/// bearable for functions with hundreds of variables.
pub(crate) fn spill(function: &mut Function, locals: &[LocalId], records: &mut Records) {
    let record = records.add_record(format!("locals of {}", function.name));
    let mut fields = per_local(function, None);
    for (nth, &local) in locals.iter().enumerate() {
        let field = Variable { name: nth.to_string(), ty: function.locals[local] };
        fields[local] = Some(records.add_field(record, field));
    }
    let home = function.locals.push(Type::Record(record));
    let spiller = Spiller { fields, home: edit::value(function, home) };

    for block in function.blocks.ids() {
        let mut insts = Vec::new();
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            for index in inst.argument_range() {
                let argument = function.arguments[index];
                function.arguments[index] = spiller.load(function, argument, &mut insts);
            }
            spiller.store(function, inst, &mut insts);
        }
        let mut exit = std::mem::take(&mut function.blocks[block].exit);
        if let Some(value) = exit.value_mut() {
            *value = spiller.load(function, *value, &mut insts);
        }
        if let Exit::Return(_) = exit {
            insts.push(edit::inst(function, Op::Kill, None, &[spiller.home]));
        }
        function.blocks[block] = trigc_ir::Block { insts, exit };
    }
    let create = edit::inst(function, Op::New(record), Some(home), &[]);
    edit::prepend(function, vec![create]);
}

struct Spiller {
    fields: IdVec<LocalId, Option<FieldId>>,
    home: Value,
}

impl Spiller {
    fn load(&self, function: &mut Function, value: Value, insts: &mut Vec<Inst>) -> Value {
        let Some(field) = value.as_local().and_then(|local| self.fields[local]) else {
            return value;
        };
        let loaded = function.locals.push(value.ty);
        insts.push(edit::inst(function, Op::GetField(field), Some(loaded), &[self.home]));
        edit::value(function, loaded)
    }

    fn store(&self, function: &mut Function, inst: Inst, insts: &mut Vec<Inst>) {
        let Some((local, field)) = inst.result.and_then(|it| Some((it, self.fields[it]?))) else {
            return insts.push(inst);
        };
        let result = function.locals.push(function.locals[local]);
        insts.push(Inst { result: Some(result), ..inst });
        let args = [self.home, edit::value(function, result)];
        insts.push(edit::inst(function, Op::SetField(field), None, &args));
    }
}
