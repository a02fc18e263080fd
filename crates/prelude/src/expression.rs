//! Compiles expressions, as values and as conditions.

use trigc_ir::{Arithmetic, BlockId, Builder, Comparison, FieldId, MapId, Op, Type, Value};

use crate::compiler::Binding;
use crate::statement::Frame;
use crate::tree::{Body, Expr, Function, FunctionKind, Item, Name};

/// Something that can be read, and perhaps written.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Named(Binding),
    Field(FieldId, Value),
    Entry(MapId, Value),
    Item(Value, Value),
}

impl Slot {
    pub(crate) fn read(self, b: &Builder) -> Value {
        match self {
            Self::Named(Binding::Value(value)) => value,
            Self::Named(Binding::Variable(local)) => local.into(),
            Self::Named(Binding::Global(global)) => b.get(global),
            Self::Named(other) => panic!("{other:?} is not a value"),
            Self::Field(field, record) => b.field(field, record),
            Self::Entry(map, key) => b.map_get(map, key),
            Self::Item(list, index) => b.list_get(list, index),
        }
    }

    /// Gives whether it can be written.
    pub(crate) fn write(self, b: &Builder, value: Value) -> bool {
        match self {
            Self::Named(Binding::Variable(local)) => b.assign(local, value),
            Self::Named(Binding::Global(global)) => b.set(global, value),
            Self::Named(_) => return false,
            Self::Field(field, record) => b.set_field(field, record, value),
            Self::Entry(map, key) => b.map_set(map, key, value),
            Self::Item(list, index) => b.list_set(list, index, value),
        }
        true
    }
}

impl<'f> Frame<'f> {
    pub(crate) fn value(&self, expr: &Expr) -> Value {
        let b = self.b;
        match expr {
            Expr::Constant(value) => *value,
            Expr::Text(text) => b.text(text),
            Expr::Name(_) | Expr::Field(..) | Expr::Index(_) => self.slot(expr).read(b),
            Expr::Call(name, args) => self.call(name, args),
            Expr::Host(name, args) => b.host(name, &self.values(args)),
            Expr::Not(operand) => b.not(self.value(operand)),
            Expr::And(_) | Expr::Or(_) => self.either(expr, || true.into(), || false.into()),
            Expr::Binary(op, sides) => b.emit(*op, &sides.each_ref().map(|side| self.value(side))),
            Expr::Cast(operand, ty) => cast(b, self.value(operand), self.compiler.ty(ty)),
            Expr::New(ty, fields) => match self.compiler.ty(ty) {
                Type::Record(record) => {
                    let record = b.new_record(record);
                    for (name, expr) in fields {
                        b.set_field(self.field(record, name), record, self.value(expr));
                    }
                    record
                }
                list => b.new_list(list),
            },
            Expr::If(parts) => {
                self.either(&parts[0], || self.value(&parts[1]), || self.value(&parts[2]))
            }
        }
    }

    pub(crate) fn values(&self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// An argument, which may be a map or a queue.
    fn argument(&self, expr: &Expr) -> Binding {
        match self.slot(expr) {
            Slot::Named(it @ (Binding::Map(_) | Binding::Queue(_))) => it,
            slot => Binding::Value(slot.read(self.b)),
        }
    }

    /// As [`argument`](Self::argument), but safe from later assignments.
    pub(crate) fn fixed(&self, expr: &Expr) -> Binding {
        match expr {
            Expr::Name(name) if let Some(Binding::Variable(local)) = self.local(name) => {
                Binding::Value(self.b.variable(local).into())
            }
            _ => self.argument(expr),
        }
    }

    pub(crate) fn slot(&self, expr: &Expr) -> Slot {
        match expr {
            Expr::Name(name) => Slot::Named(self.look_up(name)),
            Expr::Field(record, name) => {
                let record = self.value(record);
                Slot::Field(self.field(record, name), record)
            }
            Expr::Index(parts) => match self.argument(&parts[0]) {
                Binding::Map(map) => Slot::Entry(map, self.value(&parts[1])),
                list => Slot::Item(Slot::Named(list).read(self.b), self.value(&parts[1])),
            },
            _ => Slot::Named(Binding::Value(self.value(expr))),
        }
    }

    fn field(&self, record: Value, name: Name) -> FieldId {
        let field = self.compiler.field_of(record.ty, name);
        field.unwrap_or_else(|| self.place.fail(format_args!("`{name}` is no field or function")))
    }

    fn local(&self, name: Name) -> Option<Binding> {
        self.names.iter().rev().find(|it| it.0 == name).map(|it| it.1)
    }

    fn item(&self, name: Name) -> Option<(usize, &'f Item)> {
        let prelude = self.compiler.prelude;
        prelude.by_name.get(name).map(|&index| (index, &prelude.items[index].1))
    }

    pub(crate) fn function(&self, name: Name) -> Option<(usize, &'f Function)> {
        let (index, Item::Function(function)) = self.item(name)? else { return None };
        Some((index, function))
    }

    fn look_up(&self, name: Name) -> Binding {
        self.local(name).unwrap_or_else(|| match self.item(name) {
            Some((_, Item::Constant(expr))) => Binding::Value(self.outside().value(expr)),
            Some((index, _)) => self.compiler.declare(index),
            None => self.place.fail(format_args!("`{name}` is not defined")),
        })
    }

    /// A frame that sees none of this one's locals.
    fn outside(&self) -> Self {
        let mut frame = Self::new(self.compiler, self.b);
        frame.place = self.place;
        frame
    }

    fn call(&self, name: Name, args: &[Expr]) -> Value {
        if let Some((index, _)) = self.function(name) {
            let args = args.iter().map(|arg| self.argument(arg)).collect();
            return self.compiler.call_item(self.b, index, args);
        }
        self.built_in(name, args).unwrap_or_else(|| {
            let (function, args) = self.callee(name, args);
            self.b.call_at(function, &args)
        })
    }

    /// The function that a call goes to, and what it passes. That is one of the prelude's, or one
    /// that is held in a variable or, as in `record.field(x)`, in a field.
    pub(crate) fn callee(&self, name: Name, args: &[Expr]) -> (Value, Vec<Value>) {
        if let Some((index, _)) = self.function(name) {
            let args = args.iter().map(|arg| self.argument(arg)).collect();
            return self.compiler.instantiate(index, args);
        }
        match args.split_first() {
            Some((record, args)) if self.local(name).is_none() && self.item(name).is_none() => {
                let record = self.value(record);
                (self.b.field(self.field(record, name), record), self.values(args))
            }
            _ => (self.value(&Expr::Name(name)), self.values(args)),
        }
    }

    fn built_in(&self, name: Name, args: &[Expr]) -> Option<Value> {
        let first = || self.argument(&args[0]);
        let op = match (name, args) {
            ("symbol", [Expr::Text(text)]) => return Some(self.compiler.m.symbol(text)),
            ("sleep" | "sleep_again" | "drain" | "clock" | "turn", [_, ..])
                if let Binding::Queue(queue) = first() =>
            {
                match name {
                    "sleep" => Op::Sleep(queue),
                    "sleep_again" => Op::SleepAgain(queue),
                    "drain" => Op::Drain(queue),
                    "clock" => Op::Clock(queue),
                    _ => Op::Turn(queue),
                }
            }
            ("find_linked", [record, text]) => {
                let args = [self.value(record), self.value(text)];
                return Some(self.b.emit(Op::FindLinked(self.field(args[0], "next")), &args));
            }
            ("list_keys", [_, _]) if let Binding::Map(map) = first() => Op::MapKeys(map),
            _ => return instruction(name).map(|op| self.b.emit(op, &self.values(args))),
        };
        Some(self.b.emit(op, &self.values(&args[1..])))
    }

    /// The value of whichever arm the condition picks.
    fn either(
        &self,
        condition: &Expr,
        then: impl Fn() -> Value,
        otherwise: impl Fn() -> Value,
    ) -> Value {
        if let Some(known) = self.known(condition) {
            return if known != 0 { then() } else { otherwise() };
        }
        let (b, second, after) = (self.b, self.b.block(), self.b.block());
        self.require(condition, second);
        let result = b.variable(then());
        b.jump(after);
        b.enter(second);
        b.assign(result, otherwise());
        b.enter(after);
        result.into()
    }

    /// Goes on if the condition holds, and otherwise jumps.
    pub(crate) fn require(&self, condition: &Expr, otherwise: BlockId) {
        let holds = self.b.block();
        self.branch(condition, holds, otherwise);
        self.b.enter(holds);
    }

    /// Any word but zero counts as true.
    fn branch(&self, condition: &Expr, then: BlockId, otherwise: BlockId) {
        let b = self.b;
        match condition {
            _ if let Some(known) = self.known(condition) => {
                b.jump(if known != 0 { then } else { otherwise });
            }
            Expr::Not(operand) => self.branch(operand, otherwise, then),
            Expr::And(sides) => {
                self.require(&sides[0], otherwise);
                self.branch(&sides[1], then, otherwise);
            }
            Expr::Or(sides) => {
                let second = b.block();
                self.branch(&sides[0], then, second);
                b.enter(second);
                self.branch(&sides[1], then, otherwise);
            }
            Expr::Call(name, args)
                if let Some((_, function)) = self.function(name)
                    && let (FunctionKind::Inline, Body::Formula(formula)) =
                        (function.kind, &function.body) =>
            {
                let args = args.iter().map(|arg| self.argument(arg)).collect();
                Frame::of(self.compiler, b, function, args).branch(formula, then, otherwise);
            }
            _ => b.branch(self.value(condition), then, otherwise),
        }
    }

    /// The value of a condition that is made of constants. It writes no code.
    pub(crate) fn known(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Constant(value) => value.as_word(),
            Expr::Name(name) => match (self.local(name), self.item(name)) {
                (Some(Binding::Value(value)), _) => value.as_word(),
                (None, Some((_, Item::Constant(expr)))) => self.outside().known(expr),
                (None, Some((_, Item::Extern))) => self.value(expr).as_word(),
                _ => None,
            },
            Expr::Call("symbol", _) => self.value(expr).as_word(),
            Expr::Not(operand) => Some((self.known(operand)? == 0).into()),
            Expr::And(sides) if self.known(&sides[0])? == 0 => Some(0),
            Expr::Or(sides) if self.known(&sides[0])? != 0 => Some(1),
            Expr::And(sides) | Expr::Or(sides) => self.known(&sides[1]),
            Expr::Binary(Op::Compare(test @ (Comparison::Equal | Comparison::NotEqual)), sides) => {
                let are_equal = self.known(&sides[0])? == self.known(&sides[1])?;
                Some((are_equal == (*test == Comparison::Equal)).into())
            }
            _ => None,
        }
    }
}

/// Numbers keep their value, and any other word its bits.
fn cast(b: &Builder, value: Value, ty: Type) -> Value {
    match (value.ty, ty) {
        _ if value.adapted(ty).ty == ty => value.adapted(ty),
        (_, Type::Float) => b.int_to_float(value),
        (Type::Float, _) => b.float_to_int(value),
        _ => b.cast(ty, value),
    }
}

/// The built-in functions that are one instruction, which [`Op`] explains.
fn instruction(name: &str) -> Option<Op> {
    Some(match name {
        "min" => Op::Arithmetic(Arithmetic::Min),
        "max" => Op::Arithmetic(Arithmetic::Max),
        "random" => Op::Random,
        "concat" => Op::Concat,
        "is_set" => Op::TextIsSet,
        "is_number" => Op::TextIsNumber,
        "to_int" => Op::TextToInt,
        "size" => Op::TextLength,
        "byte" => Op::TextByte,
        "slice" => Op::TextSlice,
        "equals_folded" => Op::TextEqualFolded,
        "is_alive" => Op::IsAlive,
        "kill" => Op::Kill,
        "length" => Op::ListLength,
        "push" => Op::ListPush,
        "remove_at" => Op::ListRemove,
        "truncate" => Op::ListTruncate,
        "find" => Op::ListFind,
        "alarm" => Op::Alarm,
        "rekey" => Op::Rekey,
        "stop" => Op::Stop,
        "is_busy" => Op::IsBusy,
        "is_kept" => Op::IsKept,
        "fault" => Op::Fault,
        _ => return None,
    })
}
