//! The listings that `trigc dump` shows.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};

use bstr::ByteSlice;

use crate::{Argument, Bank, Immediate, Instr, Module, Port, Slot, TextId, Type};

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tables = &self.tables;
        writeln!(f, "module {} for {}", self.name(tables.dialect), self.name(tables.target))?;
        for unit in &tables.units {
            writeln!(f, "unit {} = {}", self.name(unit.name), self.function_name(unit.init))?;
        }
        for index in 0..tables.functions.len() as u32 {
            write!(f, "\n{}", self.listing(index))?;
        }
        Ok(())
    }
}

impl Module {
    /// One line for each import and export.
    pub fn show_ports(&self) -> impl Iterator<Item = String> {
        let exports = self.tables.exports.iter().map(|export| &export.port);
        self.tables.imports.iter().chain(exports).map(|port| self.show_port(port))
    }

    pub fn show_port(&self, port: &Port) -> String {
        let param =
            |param: &crate::Param| format!("{}: {}", self.name(param.name), snake_case(param.ty));
        let params: Vec<_> = port.params.iter().map(param).collect();
        let result = port.result.map_or(String::new(), |ty| format!(" -> {}", snake_case(ty)));
        format!("{} {}({}){result}", snake_case(port.kind), self.name(port.name), params.join(", "))
    }

    /// The code of one function, with its source lines.
    pub fn listing(&self, function: u32) -> impl Display {
        fmt::from_fn(move |f| {
            writeln!(f, "function {}", self.function_name(function))?;
            let entry = self.routines[function as usize].entry;
            let mut shown = None;
            for index in 0..self.tables.functions[function as usize].length {
                let source = self.line_at(entry + index);
                if let Some((file, line)) = source.filter(|_| source != shown) {
                    writeln!(f, "      ; {}:{line}", file.to_str_lossy().escape_debug())?;
                }
                shown = source;
                let instr = self.code[(entry + index) as usize];
                let line = format!("{} {}", snake_case(instr.op), self.operands(instr, index));
                writeln!(f, "{index:4}  {}", line.trim_end())?;
            }
            Ok(())
        })
    }

    fn operands(&self, instr: Instr, index: u32) -> String {
        let (call, result) = self.show_call(instr);
        let slots = instr.slots().filter_map(|(slot, byte)| match (slot, result.map(Type::bank)) {
            (Slot::W, _) | (Slot::R, Some(Bank::Word)) => Some(format!("w{byte}")),
            (Slot::T, _) | (Slot::R, Some(Bank::Text)) => Some(format!("t{byte}")),
            (Slot::R, None) => None,
            (Slot::S, _) => Some((byte as i8).to_string()),
            (Slot::U, _) => Some(byte.to_string()),
        });
        let k = instr.k as u32;
        let immediate = match instr.op.immediate() {
            Immediate::None => None,
            Immediate::Jump => Some(format!("-> {}", i64::from(index) + 1 + i64::from(instr.k))),
            Immediate::Constant => Some(self.show_argument(Argument::Constant(k))),
            Immediate::Literal => Some(self.show_argument(Argument::Literal(k))),
            Immediate::Global(bank) => {
                let mut globals = self.tables.globals.iter().filter(|it| it.ty.bank() == bank);
                globals.nth(k as usize).map(|global| self.name(global.name))
            }
            Immediate::Map => Some(self.name(self.tables.maps[k as usize].name)),
            Immediate::Record => Some(self.name(self.tables.records[k as usize].name)),
            Immediate::Queue => Some(self.name(self.tables.queues[k as usize])),
            Immediate::Field => Some(format!(".{k}")),
            _ => call.or_else(|| Some(instr.k.to_string())),
        };
        slots.chain(immediate).collect::<Vec<_>>().join(", ")
    }

    /// The callee and arguments of an instruction that has a list, and the type of its result.
    fn show_call(&self, instr: Instr) -> (Option<String>, Option<Type>) {
        if !instr.op.immediate().is_list() {
            return (None, None);
        }
        let (target, operands) = self.list(&instr);
        let result_of = |signature: u32| self.tables.signatures[signature as usize].result;
        let (callee, result) = match instr.op.immediate() {
            Immediate::Function => {
                (self.function_name(target), result_of(self.routines[target as usize].signature))
            }
            Immediate::Import => {
                let import = &self.tables.imports[target as usize];
                (self.name(import.name), import.result)
            }
            Immediate::Signature => (String::new(), result_of(target)),
            _ => (String::new(), None),
        };
        let arguments: Vec<_> = operands.iter().map(|it| self.show_argument(it.unpack())).collect();
        (Some(format!("{callee}({})", arguments.join(", "))), result)
    }

    fn show_argument(&self, argument: Argument) -> String {
        match argument {
            Argument::Word(register) => format!("w{register}"),
            Argument::Text(register) => format!("t{register}"),
            Argument::Constant(index) => self.tables.constants[index as usize].to_string(),
            Argument::Literal(0) => "unset".into(),
            Argument::Literal(index) => format!("{:?}", self.text(TextId(index)).as_bstr()),
        }
    }

    fn function_name(&self, function: u32) -> String {
        let name = self.tables.debug.function_names.get(function as usize);
        name.map_or_else(|| format!("f{function}"), |&name| self.name(name))
    }

    fn name(&self, name: TextId) -> String {
        self.text(name).to_str_lossy().escape_debug().to_string()
    }
}

/// A variant's name without its payload: `ListPush` gives `list_push`.
fn snake_case(variant: impl Debug) -> String {
    let name = format!("{variant:?}");
    let letters = name.chars().take_while(char::is_ascii_alphanumeric);
    let spaced = letters.flat_map(|it| [it.is_ascii_uppercase().then_some('_'), Some(it)]);
    spaced.flatten().skip(1).collect::<String>().to_ascii_lowercase()
}
