//! The type of every instruction, stated once for the builder and the validator.

use crate::{Arithmetic, MAX_ARGUMENTS, Module, Op, Type, Value};

/// What an instruction takes at one position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted {
    Exactly(Type),
    /// Any type that passes the test.
    Any(fn(Type) -> bool),
}

impl Wanted {
    pub(crate) fn accepts(self, ty: Type) -> bool {
        match self {
            Wanted::Exactly(wanted) => wanted == ty,
            Wanted::Any(test) => test(ty),
        }
    }
}

const WORD: Wanted = Wanted::Any(|ty| ty != Type::Text);
const RECORD: Wanted = Wanted::Any(|ty| matches!(ty, Type::Record(_)));
const LIST: Wanted = Wanted::Any(|ty| matches!(ty, Type::List(_)));
const HANDLE: Wanted = Wanted::Any(|ty| matches!(ty, Type::Record(_) | Type::List(_)));
const FUNCTION: Wanted = Wanted::Any(|ty| matches!(ty, Type::Function(_)));
const INT: Wanted = Wanted::Exactly(Type::Int);
const TICKS: Wanted = Wanted::Exactly(Type::Ticks);
const TEXT: Wanted = Wanted::Exactly(Type::Text);

/// What `op` takes at `index`, or `None` past its last argument.
pub(crate) fn wanted(module: &Module, op: Op, args: &[Value], index: usize) -> Option<Wanted> {
    use Wanted::{Any, Exactly};
    let among = |all: &[Wanted]| all.get(index).copied();
    let item = || element(module, args).map_or(WORD, Exactly);
    match op {
        Op::Copy => among(&[Any(|_| true)]),
        Op::Cast(_) => among(&[WORD]),
        Op::Arithmetic(arithmetic) => {
            let left = left_type(arithmetic, args);
            let right = if scales(arithmetic, left) { Type::Int } else { left };
            among(&[Exactly(left), Exactly(right)])
        }
        Op::Compare(_) => among(&[Exactly(common_type(args)); 2]),
        Op::IntToFloat | Op::Random | Op::Turn(_) => among(&[INT]),
        Op::FloatToInt => among(&[Exactly(Type::Float)]),
        Op::Concat => {
            let part = Any(|ty| matches!(ty, Type::Text | Type::Int | Type::Ticks | Type::Bool));
            (index < args.len().min(MAX_ARGUMENTS)).then_some(part)
        }
        Op::TextIsSet
        | Op::TextIsNumber
        | Op::TextToInt
        | Op::TextToNatural
        | Op::TextLength
        | Op::Fault => among(&[TEXT]),
        Op::TextByte => among(&[TEXT, INT]),
        Op::TextSlice => among(&[TEXT, INT, INT]),
        Op::TextEqualFolded => among(&[TEXT, TEXT]),
        Op::GetGlobal(_) | Op::New(_) | Op::NewList(_) | Op::Clock(_) | Op::Statement => None,
        Op::SetGlobal(global) => among(&[Exactly(module.code.globals[global].ty)]),
        Op::MapGet(map) => among(&[Exactly(module.code.maps[map].key)]),
        Op::MapSet(map) => {
            among(&[module.code.maps[map].key, module.code.maps[map].value].map(Exactly))
        }
        Op::MapKeys(map) => {
            let holds_keys = element(module, args) == Some(module.code.maps[map].key);
            among(&[if holds_keys { LIST } else { Any(|_| false) }])
        }
        Op::GetField(field) => among(&[Exactly(Type::Record(module.code.fields[field].0))]),
        Op::FindLinked(link) => among(&[Exactly(module.code.fields[link].1.ty), TEXT]),
        Op::SetField(field) => {
            let (record, field) = &module.code.fields[field];
            among(&[Type::Record(*record), field.ty].map(Exactly))
        }
        Op::IsAlive | Op::Kill => among(&[HANDLE]),
        Op::ListLength => among(&[LIST]),
        Op::ListGet | Op::ListRemove | Op::ListTruncate => among(&[LIST, INT]),
        Op::ListSet => among(&[LIST, INT, item()]),
        Op::ListPush | Op::ListFind => among(&[LIST, item()]),
        Op::Call | Op::Start => match (index.checked_sub(1), args.first().map(|arg| arg.ty)) {
            (Some(param), Some(Type::Function(signature))) => {
                module.code.signatures[signature].params.get(param).copied().map(Exactly)
            }
            _ => among(&[FUNCTION]),
        },
        Op::Import(import) => {
            let ty = module.code.imports[import].params.get(index)?.ty;
            Some(if ty == Type::INT_LIST { LIST } else { Exactly(ty) })
        }
        Op::Sleep(_) => among(&[TICKS, INT]),
        Op::Alarm => among(&[RECORD, TICKS]),
        Op::Rekey => among(&[RECORD, INT]),
        Op::IsKept => among(&[Exactly(Type::Trigger)]),
        Op::Stop | Op::IsBusy => among(&[RECORD]),
        Op::Drain(_) | Op::SleepAgain(_) => among(&[TICKS]),
        Op::Say => among(&[Exactly(Type::Trigger), INT]),
        Op::Tell if index == 0 => Some(Exactly(Type::Trigger)),
        Op::Tell => {
            (index < args.len().min(MAX_ARGUMENTS)).then_some(Any(|ty| ty.name().is_some()))
        }
    }
}

pub(crate) fn result(module: &Module, op: Op, args: &[Value]) -> Option<Type> {
    Some(match op {
        Op::Copy => args.first()?.ty,
        Op::Cast(ty) => ty,
        Op::Arithmetic(arithmetic) => left_type(arithmetic, args),
        Op::Compare(_)
        | Op::TextIsSet
        | Op::TextIsNumber
        | Op::TextEqualFolded
        | Op::IsAlive
        | Op::IsKept
        | Op::IsBusy => Type::Bool,
        Op::IntToFloat => Type::Float,
        Op::FloatToInt
        | Op::Random
        | Op::TextToInt
        | Op::TextToNatural
        | Op::TextLength
        | Op::TextByte
        | Op::ListLength
        | Op::ListFind => Type::Int,
        Op::Concat | Op::TextSlice | Op::Say => Type::Text,
        Op::GetGlobal(global) => module.code.globals[global].ty,
        Op::MapGet(map) => module.code.maps[map].value,
        Op::New(record) => Type::Record(record),
        Op::GetField(field) | Op::FindLinked(field) => module.code.fields[field].1.ty,
        Op::NewList(list) => Type::List(list),
        Op::ListGet => element(module, args)?,
        Op::Call => match args.first()?.ty {
            Type::Function(signature) => module.code.signatures[signature].result?,
            _ => return None,
        },
        Op::Import(import) => module.code.imports[import].result?,
        Op::Clock(_) | Op::Turn(_) => Type::Ticks,
        Op::SetGlobal(_)
        | Op::MapSet(_)
        | Op::MapKeys(_)
        | Op::SetField(_)
        | Op::Kill
        | Op::ListSet
        | Op::ListRemove
        | Op::ListPush
        | Op::ListTruncate
        | Op::Start
        | Op::Sleep(_)
        | Op::SleepAgain(_)
        | Op::Alarm
        | Op::Rekey
        | Op::Stop
        | Op::Drain(_)
        | Op::Fault
        | Op::Statement
        | Op::Tell => return None,
    })
}

fn element(module: &Module, args: &[Value]) -> Option<Type> {
    if let Type::List(list) = args.first()?.ty { Some(module.code.lists[list]) } else { None }
}

/// The type of two operands, of which one may be an integer constant that has yet to adapt.
fn common_type(args: &[Value]) -> Type {
    args.iter().map(|arg| arg.ty).find(|&ty| ty != Type::Int).unwrap_or(Type::Int)
}

fn left_type(arithmetic: Arithmetic, args: &[Value]) -> Type {
    let is_shift = matches!(arithmetic, Arithmetic::ShiftLeft | Arithmetic::ShiftRight);
    common_type(if is_shift { args.get(..1).unwrap_or_default() } else { args })
}

/// Whether the right operand is a plain count.
fn scales(arithmetic: Arithmetic, left: Type) -> bool {
    match arithmetic {
        Arithmetic::ShiftLeft | Arithmetic::ShiftRight => true,
        Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Remainder => left == Type::Ticks,
        _ => false,
    }
}
