//! Lowers what a trigger says, as its [`Level`] has it, with no code of the dialect's own.
//!
//! A use of a term is carried out by the term's [routine](level::Term::routine). With none, it
//! becomes a call of the prelude's function for that term, whose parameters are filled by name, or
//! failing that a call of the game's action of its name.

use trigc_diagnostics::bytes_of;
use trigc_ir::level::{self, Argument, Operand, Step, Use};
use trigc_ir::{Builder, Level, ParamRole, TriggerId, Type, Value};

use crate::compiler::{Binding, Compiler};
use crate::statement::Frame;
use crate::tree::{Function, FunctionKind};

/// What a function may ask for besides a term's arguments, such as the running instance.
pub type Context<'c> = &'c [(&'c str, Value)];

/// Goes on with what an operand has come to. It is not called where the operand is not there.
pub type Then<'t> = &'t mut dyn FnMut(&[Value]);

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

    /// Carries out a step, but for where it leads. A `-` in a term's name reads as `_`.
    pub fn step(&self, b: &Builder, step: &Step, context: Context) {
        let Some(term) = &step.says.term else { return };
        b.statement(step.says.span);
        match term.name.replace('-', "_") {
            _ if term.routine.is_some() => self.run(b, &step.says, context, &mut |_| {}),
            name if self.has(&name) => _ = self.call(b, &name, &step.says, context),
            name => self.import(b, &name, &step.says, context),
        }
    }

    /// Returns whether these [tests](level::Behaviour::test) of a trigger all hold, trying them in
    /// this order. The story says which one it waits for.
    pub fn guard(&self, b: &Builder, id: TriggerId, tests: &[usize], context: Context) {
        for &index in tests {
            let Some(clause) = self.level.triggers[id].behaviour.test(index) else { continue };
            let holds = b.block();
            b.at(clause.says.span);
            self.run(b, &clause.says, context, &mut |result| b.jump_if(result[0], holds));
            b.tell(id, "waits until {}", &[b.say(id, index)]);
            b.ret(false);
            b.enter(holds);
        }
        b.ret(true);
    }

    /// Evaluates the routine of a use's term, if it has one.
    pub fn run(&self, b: &Builder, says: &Use, context: Context, then: Then) {
        if let Some(routine) = says.term.as_ref().and_then(|term| term.routine.as_ref()) {
            self.evaluate(b, routine, (&says.arguments, context), then);
        }
    }

    pub fn evaluate(
        &self,
        b: &Builder,
        operand: &Operand,
        (arguments, context): (&[Argument], Context),
        then: Then,
    ) {
        let evaluation = Evaluation { lowering: *self, b, arguments, context };
        evaluation.operands(std::slice::from_ref(operand), &[], Vec::new(), then);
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
            level::Value::Int(number) if matches!(ty, Type::Text | Type::Symbol) => {
                spelt(number.to_string().as_bytes())
            }
            level::Value::Int(number) | level::Value::Code(number, _) => number.into(),
            level::Value::Duration(time) => time.ticks.into(),
            level::Value::Float(number) => number.into(),
            level::Value::Text(ref bytes) | level::Value::Name(ref bytes) => spelt(bytes),
            level::Value::Trigger(id) if ty == Type::Symbol => {
                spelt(&bytes_of(&self.level.triggers[id].key))
            }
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

/// The operands of one use.
struct Evaluation<'e> {
    lowering: Lowering<'e>,
    b: &'e Builder<'e>,
    arguments: &'e [Argument],
    context: Context<'e>,
}

impl Evaluation<'_> {
    /// Adds `operands` to `values`, from left to right, as the types that are wanted.
    fn operands(&self, operands: &[Operand], types: &[Type], mut values: Vec<Value>, then: Then) {
        for (index, mut operand) in operands.iter().enumerate() {
            let mut constant = &level::Value::Absent;
            if let Operand::Argument(position) = *operand
                && let Some(argument) = self.arguments.get(position)
            {
                (operand, constant) =
                    (argument.operand.as_deref().unwrap_or(operand), &argument.value);
            }
            let mut go_on = |more: &[Value]| {
                self.operands(&operands[index + 1..], types, [&values, more].concat(), then);
            };
            match operand {
                Operand::Argument(_) => {}
                Operand::Constant(value) => constant = value,
                Operand::Prelude(name, operands) => {
                    return self.prelude(name, operands, &mut go_on);
                }
                Operand::Import(name, operands) => return self.import(name, operands, &mut go_on),
                Operand::Missing => return,
            }
            let all = if let level::Value::List(all) = constant {
                all
            } else {
                std::slice::from_ref(constant)
            };
            for value in all {
                let ty = types.get(values.len()).copied().unwrap_or(Type::Int);
                values.push(self.lowering.constant(value, ty));
            }
        }
        then(&values);
    }

    /// The parameters that the context does not name take the operands.
    fn prelude(&self, name: &str, operands: &[Operand], then: Then) {
        let (prelude, b) = (self.lowering.prelude, self.b);
        let (index, function) = (prelude.index(name), prelude.function(prelude.index(name)));
        let open = function.params.iter().filter(|it| given(self.context, it.name).is_none());
        let types: Vec<_> =
            open.map(|it| it.ty.as_ref().map_or(Type::Int, |ty| prelude.ty(ty))).collect();
        self.operands(operands, &types, Vec::new(), &mut |values| {
            let mut values = values.iter().copied();
            let args = function
                .params
                .iter()
                .filter_map(|it| given(self.context, it.name).or_else(|| values.next()));
            let args = args.map(Binding::Value).collect();
            match function.kind {
                FunctionKind::Iterator => {
                    _ = Frame::iterate(prelude, b, function, args, &mut |it, _| then(it))
                }
                _ => then(&[prelude.call_item(b, index, args)]),
            }
        });
    }

    /// Operands past the last parameter only have to be there.
    fn import(&self, name: &str, operands: &[Operand], then: Then) {
        let types: Vec<_> =
            self.lowering.prelude.m.port(name).params.iter().map(|it| it.ty).collect();
        let mut call = |values: &[Value]| then(&[self.b.host(name, &values[..types.len()])]);
        self.operands(operands, &types, Vec::new(), &mut call);
    }
}

fn given(context: Context, name: &str) -> Option<Value> {
    context.iter().find(|it| it.0 == name).map(|it| it.1)
}
