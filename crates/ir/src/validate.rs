//! Catches a front-end's mistakes where they are made, and not as a strange trace later.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::{
    Arithmetic, Comparison, Exit, Function, Inst, MAX_ARGUMENTS, Module, Op, Signature, Type,
    Value, typing,
};

/// A fault in trigc itself: no script should be able to cause one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(String);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid IR: {}", self.0)
    }
}

impl std::error::Error for Invalid {}

pub fn validate(module: &Module) -> Result<(), Invalid> {
    unique("trigger", module.level.triggers.values().iter().map(|trigger| &trigger.key))?;
    unique("function", module.code.functions.values().iter().map(|function| &function.name))?;
    unique("global", module.code.globals.values().iter().map(|global| &global.name))?;
    unique("record", module.code.records.values().iter().map(|record| &record.name))?;
    unique(
        "field",
        module.code.fields.values().iter().map(|(record, field)| (record, &field.name)),
    )?;
    unique("export", module.code.exports.iter().map(|export| &export.port.name))?;
    for table in module.code.tables.values() {
        let columns = table.port.params.iter().cycle();
        let typed = table.cells.iter().zip(columns).all(|(cell, column)| cell.ty == column.ty);
        if !typed || table.cells.len() % table.port.params.len().max(1) != 0 {
            return Err(Invalid(format!("a row does not fit table `{}`", table.port.name)));
        }
    }
    for function in module.code.functions.values() {
        check_function(module, function)
            .map_err(|fault| Invalid(format!("in `{}`, {fault}", function.name)))?;
    }
    Ok(())
}

fn unique<T>(noun: &str, mut names: impl Iterator<Item = T>) -> Result<(), Invalid>
where
    T: Copy + Eq + std::hash::Hash + fmt::Debug,
{
    let mut seen = FxHashSet::default();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => Err(Invalid(format!("a second {noun} is named {name:?}"))),
        None => Ok(()),
    }
}

fn check_function(module: &Module, function: &Function) -> Result<(), String> {
    let signature = &module.code.signatures[function.signature];
    if signature.params.len() >= MAX_ARGUMENTS {
        return Err("there are too many parameters".into());
    }
    if let Some(lost) = function.arguments.iter().find(|&&value| !exists(module, value)) {
        return Err(format!("{lost:?} names nothing"));
    }
    for (id, block) in function.blocks.iter() {
        for inst in &block.insts {
            if !is_well_typed(module, function, inst) || !is_allowed(signature, function, inst) {
                let types: Vec<_> = function.arguments(inst).iter().map(|arg| arg.ty).collect();
                let result = inst.result.map(|local| function.locals[local]);
                let inst = module.show_inst(function, inst);
                return Err(format!("`{inst}` cannot take {types:?} to {result:?}"));
            }
        }
        let fits = match &block.exit {
            Exit::Jump(_) | Exit::Return(None) => true,
            Exit::Branch(value, _) => !matches!(value.ty, Type::Text | Type::Float),
            Exit::Switch(value, targets) => value.ty != Type::Text && !targets.is_empty(),
            Exit::Return(Some(value)) => Some(value.ty) == signature.result,
        };
        if !fits {
            return Err(format!("block {} cannot end with {:?}", id.0, block.exit));
        }
    }
    Ok(())
}

/// Whether a constant that is a number in one of the module's lists is within that list.
fn exists(module: &Module, value: Value) -> bool {
    let count = match value.ty {
        Type::Trigger => module.level.triggers.len(),
        Type::Function(_) => module.code.functions.len(),
        _ => return true,
    };
    value.as_word().is_none_or(|word| (0..=count as i64).contains(&word))
}

fn is_well_typed(module: &Module, function: &Function, inst: &Inst) -> bool {
    let args = function.arguments(inst);
    let wanted = |index| typing::wanted(module, inst.op, args, index);
    let accepted =
        |(index, arg): (usize, &Value)| wanted(index).is_some_and(|wanted| wanted.accepts(arg.ty));
    let result = typing::result(module, inst.op, args);
    args.iter().enumerate().all(accepted)
        && wanted(args.len()).is_none()
        && inst.result.is_none_or(|local| Some(function.locals[local]) == result)
}

/// The rules that the types of the arguments alone do not settle.
fn is_allowed(signature: &Signature, function: &Function, inst: &Inst) -> bool {
    use Arithmetic::{Add, Divide, Max, Min, Multiply, Subtract};
    let args = function.arguments(inst);
    let is_record = |ty: Option<Type>| matches!(ty, Some(Type::Record(_)));
    match (inst.op, args.first().map(|arg| arg.ty)) {
        (Op::Arithmetic(arithmetic), Some(Type::Float)) => {
            matches!(arithmetic, Add | Subtract | Multiply | Divide | Min | Max)
        }
        (Op::Arithmetic(_), Some(ty)) => {
            matches!(ty, Type::Int | Type::Ticks | Type::Players | Type::Bool)
        }
        (Op::Compare(comparison), Some(Type::Text)) => {
            matches!(comparison, Comparison::Equal | Comparison::NotEqual)
        }
        (Op::Cast(ty), _) => ty != Type::Text,
        (op, _) if op.sleeps() => is_record(signature.params.first().copied()),
        (Op::Start, _) => is_record(args.get(1).map(|arg| arg.ty)),
        _ => true,
    }
}
