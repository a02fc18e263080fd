//! The listing that `trigc dump --ir` shows.

use std::fmt::{self, Display, Formatter};

use bstr::ByteSlice;

use crate::{
    Exit, Function, FunctionId, Inst, Module, Op, Operand, ParamRole, Port, SymbolId, TriggerId,
    Type, Value,
};

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "module {} for {}", self.dialect, self.target)?;
        for unit in self.code.units.values() {
            let init = self.code.functions[unit.init].name.escape_debug();
            let fallback = if unit.fallback { " (fallback)" } else { "" };
            writeln!(f, "unit {:?} = {init}{fallback}", unit.name)?;
        }
        for trigger in self.level.triggers.values() {
            writeln!(f, "trigger {:?} {:?}", trigger.key, trigger.name)?;
        }
        for import in self.code.imports.values() {
            writeln!(f, "{}", self.show_port(import))?;
        }
        for export in &self.code.exports {
            let function = self.code.functions[export.function].name.escape_debug();
            writeln!(f, "{} = {function}", self.show_port(&export.port))?;
        }
        for table in self.code.tables.values() {
            writeln!(f, "{}", self.show_port(&table.port))?;
            for row in table.cells.chunks(table.port.params.len().max(1)) {
                writeln!(f, "  {}", self.show_values(row))?;
            }
        }
        for global in self.code.globals.values() {
            writeln!(f, "global {}: {}", global.name.escape_debug(), self.show_type(global.ty))?;
        }
        for map in self.code.maps.values() {
            let (key, value) = (self.show_type(map.key), self.show_type(map.value));
            writeln!(f, "map {}: {key} -> {value}", map.name.escape_debug())?;
        }
        for (record, field) in self.code.fields.values() {
            let name = format!("{}.{}", self.code.records[*record].name, field.name);
            writeln!(f, "field {}: {}", name.escape_debug(), self.show_type(field.ty))?;
        }
        self.code
            .functions
            .values()
            .iter()
            .try_for_each(|function| self.write_function(f, function))
    }
}

impl Module {
    fn write_function(&self, f: &mut Formatter<'_>, function: &Function) -> fmt::Result {
        let signature = &self.code.signatures[function.signature];
        let params = signature.params.iter().enumerate();
        let params = commas(params.map(|(index, &ty)| format!("v{index}: {}", self.show_type(ty))));
        let result = self.show_result(signature.result);
        writeln!(f, "\nfunction {}({params}){result}", function.name.escape_debug())?;
        for (id, block) in function.blocks.iter() {
            writeln!(f, "b{}:", id.0)?;
            for inst in &block.insts {
                writeln!(f, "  {}", self.show_inst(function, inst))?;
            }
            let word = match block.exit {
                Exit::Jump(_) => "jump",
                Exit::Branch(..) => "branch",
                Exit::Switch(..) => "switch",
                Exit::Return(_) => "return",
            };
            let value = block.exit.value().map(|value| self.show_value(value));
            let targets = block.exit.targets().iter().map(|target| format!("b{}", target.0));
            let line = format!("  {word} {}", commas(value.into_iter().chain(targets)));
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    pub(crate) fn show_inst(&self, function: &Function, inst: &Inst) -> String {
        let result = inst.result.map_or(String::new(), |local| {
            format!("v{}: {} = ", local.0, self.show_type(function.locals[local]))
        });
        let arguments = self.show_values(function.arguments(inst));
        format!("{result}{} {arguments}", self.show_op(inst.op)).trim_end().to_owned()
    }

    fn show_op(&self, op: Op) -> String {
        match (op, self.subject(op)) {
            (Op::Arithmetic(arithmetic), _) => snake_case(arithmetic),
            (Op::Compare(comparison), _) => snake_case(comparison),
            (_, Some(subject)) => format!("{}[{}]", snake_case(op), subject.escape_debug()),
            (_, None) => snake_case(op),
        }
    }

    /// The name of the state or the import that an operation concerns.
    pub fn subject(&self, op: Op) -> Option<&str> {
        Some(match op {
            Op::GetGlobal(global) | Op::SetGlobal(global) => &self.code.globals[global].name,
            Op::MapGet(map) | Op::MapSet(map) | Op::MapKeys(map) => &self.code.maps[map].name,
            Op::New(record) => &self.code.records[record].name,
            Op::GetField(field) | Op::SetField(field) | Op::FindLinked(field) => {
                &self.code.fields[field].1.name
            }
            Op::Import(import) => &self.code.imports[import].name,
            Op::Sleep(queue)
            | Op::SleepAgain(queue)
            | Op::Drain(queue)
            | Op::Clock(queue)
            | Op::Turn(queue) => &self.code.queues[queue],
            _ => return None,
        })
    }

    fn show_values(&self, values: &[Value]) -> String {
        commas(values.iter().map(|&value| self.show_value(value)))
    }

    fn show_value(&self, value: Value) -> String {
        let word = match value.operand {
            Operand::Local(local) => return format!("v{}", local.0),
            Operand::Text(Some(text)) => return format!("{:?}", self.code.texts[text].as_bstr()),
            Operand::Text(None) => return "unset".into(),
            Operand::Word(word) => word,
        };
        match (value.ty, word) {
            (Type::Bool, _) => (word != 0).to_string(),
            (Type::Float, _) => format!("{:?}", f32::from_bits(word as u32)),
            (Type::Ticks, i64::MAX) => "never".into(),
            (Type::Symbol, _) => {
                format!("#{:?}", self.code.symbol_names[SymbolId(word as u32)].as_bstr())
            }
            (Type::Trigger | Type::Function(_) | Type::Record(_) | Type::List(_), 0) => {
                "null".into()
            }
            (Type::Trigger, _) => {
                format!("@{:?}", self.level.triggers[TriggerId(word as u32 - 1)].key)
            }
            (Type::Function(_), _) => {
                self.code.functions[FunctionId(word as u32 - 1)].name.escape_debug().to_string()
            }
            _ => word.to_string(),
        }
    }

    fn show_port(&self, port: &Port) -> String {
        let params = commas(port.params.iter().map(|param| {
            let mark = if param.role == ParamRole::Context { "@" } else { "" };
            format!("{mark}{}: {}", param.name.escape_debug(), self.show_type(param.ty))
        }));
        let (kind, name) = (snake_case(port.kind), port.name.escape_debug());
        format!("{kind} {name}({params}){}", self.show_result(port.result))
    }

    fn show_result(&self, result: Option<Type>) -> String {
        result.map_or(String::new(), |ty| format!(" -> {}", self.show_type(ty)))
    }

    /// A type's name, which no other type of the module has.
    pub fn show_type(&self, ty: Type) -> String {
        match ty {
            Type::Record(record) => self.code.records[record].name.escape_debug().to_string(),
            Type::List(list) => format!("[{}]", self.show_type(self.code.lists[list])),
            Type::Function(signature) => {
                let signature = &self.code.signatures[signature];
                let params = commas(signature.params.iter().map(|&ty| self.show_type(ty)));
                format!("function({params}){}", self.show_result(signature.result))
            }
            _ => ty.name().unwrap_or_default().to_owned(),
        }
    }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// A variant's name without its payload: `ListPush` gives `list_push`.
fn snake_case(variant: impl fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars().take_while(char::is_ascii_alphanumeric) {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
