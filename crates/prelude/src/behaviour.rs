//! Lowers what a trigger says, as its [`Level`] has it, with no code of the dialect's own.
//!
//! A use of a term becomes a call of the prelude's function for that term, whose parameters are
//! filled by name. A term with no such function becomes a call of the game's action of its name.

use trigc_diagnostics::bytes_of;
use trigc_ir::level::{self, Step, Use};
use trigc_ir::{Builder, Level, ParamRole, TriggerId, Type, Value};

use crate::compiler::{Binding, Compiler};
use crate::statement::Frame;
use crate::tree::Function;

/// What a function may ask for besides a term's arguments, such as the running instance.
pub type Context<'c> = &'c [(&'c str, Value)];

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub prelude: &'a Compiler<'a>,
    pub level: &'a Level,
}

impl Lowering<'_> {
    /// A function of one trigger, named so that a saved game finds it in another build.
    pub fn function(
        &self,
        id: TriggerId,
        role: &str,
        (params, result): (&[Type], Option<Type>),
        body: impl FnOnce(&Builder),
    ) -> Value {
        let (m, trigger) = (self.prelude.m, &self.level.triggers[id]);
        m.address(m.function(format!("{}.{role}", trigger.key), params, result, |b| {
            b.belongs_to(id);
            b.at(trigger.head);
            body(b);
        }))
    }

    /// Carries out a step of a behaviour that has no jumps. A `-` in a term's name reads as `_`.
    pub fn step(&self, b: &Builder, step: &Step, context: Context) {
        let Some(term) = &step.says.term else { return };
        let name = term.name.replace('-', "_");
        b.statement(step.says.span);
        if self.has(&name) {
            self.call(b, &name, &step.says, context);
        } else {
            self.import(b, &name, &step.says, context);
        }
    }

    /// Whether the prelude has such a function.
    pub fn has(&self, function: &str) -> bool {
        self.prelude.prelude.by_name.contains_key(function)
    }

    pub fn call(&self, b: &Builder, function: &str, says: &Use, context: Context) -> Value {
        let index = self.prelude.index(function);
        self.prelude.call_item(
            b,
            index,
            self.arguments(self.prelude.function(index), says, context),
        )
    }

    /// As [`call`](Self::call) for an iterator, such as an event that yields each time that it happens.
    pub fn for_each(
        &self,
        b: &Builder,
        iterator: &str,
        (says, context): (&Use, Context),
        mut body: impl FnMut(&[Value]),
    ) -> Value {
        let iterator = self.prelude.function(self.prelude.index(iterator));
        let args = self.arguments(iterator, says, context);
        Frame::iterate(self.prelude, b, iterator, args, &mut |values, _| body(values))
    }

    /// A parameter that neither the context nor the term has is zero, as an absent argument is.
    fn arguments(&self, function: &Function, says: &Use, context: Context) -> Vec<Binding> {
        let params = says.term.as_ref().map_or(&[][..], |term| &term.params);
        let argument = |param: &crate::tree::Param| {
            given(context, param.name).unwrap_or_else(|| {
                let ty =
                    param.ty.as_ref().unwrap_or_else(|| panic!("`{}` has no type", param.name));
                let index = params.iter().position(|it| it.name.eq_ignore_ascii_case(param.name));
                self.constant(says.value(index.unwrap_or(usize::MAX)), self.prelude.ty(ty))
            })
        };
        function.params.iter().map(argument).map(Binding::Value).collect()
    }

    /// An import takes the term's arguments in their order.
    fn import(&self, b: &Builder, name: &str, says: &Use, context: Context) {
        let (m, mut written) = (self.prelude.m, 0..);
        let import = m.import(name);
        let params = m.module().code.imports[import].params.clone();
        let args = params.iter().map(|param| match param.role {
            ParamRole::Context => given(context, &param.name).unwrap_or(param.ty.zero()),
            ParamRole::Script => self.constant(says.value(written.next().unwrap_or(0)), param.ty),
        });
        b.host(name, &args.collect::<Vec<_>>());
    }

    /// A value as a constant of the type that is wanted. An item is known by its name, or else its key.
    fn constant(&self, value: &level::Value, ty: Type) -> Value {
        let m = self.prelude.m;
        let spelt = |bytes: &[u8]| if ty == Type::Text { m.text(bytes) } else { m.symbol(bytes) };
        match *value {
            level::Value::Absent | level::Value::Invalid => ty.zero(),
            level::Value::Bool(flag) => flag.into(),
            level::Value::Int(number) | level::Value::Code(number, _) => number.into(),
            level::Value::Duration(time) => time.ticks.into(),
            level::Value::Float(number) => number.into(),
            level::Value::Text(ref bytes) | level::Value::Name(ref bytes) => spelt(bytes),
            level::Value::Trigger(id) => id.into(),
            level::Value::Item(id) => {
                let item = &self.level.items[id];
                spelt(&bytes_of(if item.name.is_empty() { &item.key } else { &item.name }))
            }
            _ => panic!("{value:?} is no constant"),
        }
        .adapted(ty)
    }
}

fn given(context: Context, name: &str) -> Option<Value> {
    context.iter().find(|it| it.0 == name).map(|it| it.1)
}
