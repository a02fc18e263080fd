//! Compiles the statements of one function, or of one call of an inline function or an iterator.

use trigc_ir::{BlockId, Builder, Local, Loop, Op, Type, Value};

use crate::compiler::{Binding, Compiler};
use crate::tree::{Block, Body, Expr, Function, FunctionKind, Name, Place, StatementKind};

/// The body of a `for`.
type Visit<'v> = &'v mut dyn FnMut(&[Value], Loop);

pub(crate) struct Frame<'f> {
    pub compiler: &'f Compiler<'f>,
    pub b: &'f Builder<'f>,
    /// Innermost last.
    pub names: Vec<(Name, Binding)>,
    pub place: Place,
    innermost_loop: Option<Loop>,
    /// Where `return` goes in a function that is written out, and where it leaves its value.
    end: Option<(BlockId, Option<Local>)>,
    on_yield: Option<Visit<'f>>,
}

impl<'f> Frame<'f> {
    pub(crate) fn new(compiler: &'f Compiler, b: &'f Builder) -> Self {
        let (names, place, innermost_loop, end, on_yield) = Default::default();
        Self { compiler, b, names, place, innermost_loop, end, on_yield }
    }

    /// One in which each parameter stands for its argument.
    pub(crate) fn of(
        compiler: &'f Compiler,
        b: &'f Builder,
        function: &Function,
        args: Vec<Binding>,
    ) -> Self {
        assert_eq!(args.len(), function.params.len(), "the number of arguments");
        let names = function.params.iter().zip(args).map(|(param, arg)| match (&param.ty, arg) {
            (Some(ty), Binding::Value(value)) => {
                let (ty, name) = (compiler.ty(ty), param.name);
                assert_eq!(value.adapted(ty).ty, ty, "the type of `{name}`");
                (name, Binding::Value(value.adapted(ty)))
            }
            _ => (param.name, arg),
        });
        Self { names: names.collect(), ..Self::new(compiler, b) }
    }

    /// Writes the whole of `b`'s function.
    pub(crate) fn compile(
        compiler: &Compiler,
        b: &Builder,
        function: &Function,
        args: Vec<Binding>,
    ) {
        let mut frame = Frame::of(compiler, b, function, args);
        match &function.body {
            Body::Block(block) => frame.block(block),
            Body::Formula(expr) => b.ret(frame.value(expr)),
        }
    }

    pub(crate) fn inline(
        compiler: &Compiler,
        b: &Builder,
        function: &Function,
        args: Vec<Binding>,
    ) -> Value {
        Frame::of(compiler, b, function, args).write_out(function)
    }

    pub(crate) fn iterate(
        compiler: &Compiler,
        b: &Builder,
        iterator: &Function,
        args: Vec<Binding>,
        visit: Visit,
    ) -> Value {
        Frame { on_yield: Some(visit), ..Frame::of(compiler, b, iterator, args) }
            .write_out(iterator)
    }

    fn write_out(&mut self, function: &Function) -> Value {
        let block = match &function.body {
            Body::Block(block) => block,
            Body::Formula(expr) => return self.value(expr),
        };
        let result = function.result.as_ref().map(|ty| self.b.local(self.compiler.ty(ty)));
        let end = self.b.block();
        self.end = Some((end, result));
        self.block(block);
        self.b.enter(end);
        result.map_or(0.into(), Value::from)
    }

    /// What a constant condition cuts off is not compiled, so it declares and imports nothing.
    fn block(&mut self, block: &Block) {
        let outer = self.names.len();
        for statement in block {
            self.place = statement.place;
            self.statement(&statement.kind);
            if self.b.has_ended() {
                break;
            }
        }
        self.names.truncate(outer);
    }

    fn statement(&mut self, statement: &StatementKind) {
        let (b, place) = (self.b, self.place);
        let innermost_loop = || self.innermost_loop.unwrap_or_else(|| place.fail("not in a loop"));
        match statement {
            StatementKind::Let(name, expr) => self.names.push((name, self.fixed(expr))),
            StatementKind::Var(name, expr) => {
                self.names.push((name, Binding::Variable(b.variable(self.value(expr)))));
            }
            StatementKind::Assign(target, op, expr) => self.assign(target, *op, expr),
            StatementKind::If(condition, then, otherwise) => {
                self.choose(condition, then, otherwise)
            }
            StatementKind::While(condition, body) => b.forever(|exits| {
                self.require(condition, exits.done);
                self.loop_body(&[], &[], exits, body);
            }),
            StatementKind::For(names, over, body) => self.visit(names, over, body),
            StatementKind::Count(name, [from, to], body) => {
                let (from, to) = (self.value(from), self.value(to));
                b.for_range(from, to, |index, exits| {
                    self.loop_body(&[name], &[index], exits, body)
                });
            }
            StatementKind::Break => b.jump(innermost_loop().done),
            StatementKind::Continue => b.jump(innermost_loop().next),
            StatementKind::Return(expr) => self.leave(expr.as_ref().map(|expr| self.value(expr))),
            StatementKind::Yield(exprs) => {
                let (values, next) = (self.values(exprs), b.block());
                let (Some(visit), Some((done, _))) = (&mut self.on_yield, self.end) else {
                    place.fail("only an iterator yields")
                };
                visit(&values, Loop { next, done });
                b.enter(next);
            }
            StatementKind::Start(Expr::Call(name, args)) => {
                let (task, args) = self.callee(name, args);
                b.start(task, &args);
            }
            StatementKind::Start(_) => place.fail("only a call can be started"),
            StatementKind::Explain(..) if !b.has_probes() => {}
            StatementKind::Explain(subject, sentence, exprs) => {
                let mut trigger = self.value(subject);
                if trigger.ty != Type::Trigger {
                    trigger = self.compiler.call(b, "trigger_of", &[trigger]);
                }
                b.tell(trigger, sentence, &self.values(exprs));
            }
            StatementKind::Evaluate(expr) => _ = self.value(expr),
        }
    }

    fn assign(&self, target: &Expr, op: Option<Op>, expr: &Expr) {
        let (b, slot) = (self.b, self.slot(target));
        let value = match op {
            Some(op) => b.emit(op, &[slot.read(b), self.value(expr)]),
            None => self.value(expr),
        };
        if !slot.write(b, value) {
            self.place.fail("that cannot be assigned");
        }
    }

    fn choose(&mut self, condition: &Expr, then: &Block, otherwise: &Block) {
        if let Some(known) = self.known(condition) {
            return self.block(if known != 0 { then } else { otherwise });
        }
        let (b, second) = (self.b, self.b.block());
        self.require(condition, second);
        self.block(then);
        if otherwise.is_empty() {
            return b.enter(second);
        }
        let after = b.block();
        b.jump(after);
        b.enter(second);
        self.block(otherwise);
        b.enter(after);
    }

    fn visit(&mut self, names: &[Name], over: &Expr, body: &Block) {
        let (compiler, b) = (self.compiler, self.b);
        if let Expr::Call(name, args) = over
            && let Some((_, iterator)) = self.function(name)
            && iterator.kind == FunctionKind::Iterator
        {
            let args = args.iter().map(|arg| self.fixed(arg)).collect();
            let visit = &mut |values: &[Value], exits| self.loop_body(names, values, exits, body);
            Frame::iterate(compiler, b, iterator, args, visit);
            return;
        }
        b.for_each(self.value(over), |item, exits| self.loop_body(names, &[item], exits, body));
    }

    fn loop_body(&mut self, names: &[Name], values: &[Value], exits: Loop, body: &Block) {
        if names.len() != values.len() {
            self.place.fail(format_args!("this loop gives {} values", values.len()));
        }
        let (outer_names, outer_loop) = (self.names.len(), self.innermost_loop.replace(exits));
        self.names.extend(names.iter().zip(values).map(|(&name, &it)| (name, Binding::Value(it))));
        self.block(body);
        self.names.truncate(outer_names);
        self.innermost_loop = outer_loop;
    }

    fn leave(&self, value: Option<Value>) {
        match (self.end, value) {
            (None, Some(value)) => self.b.ret(value),
            (None, None) => self.b.ret_nothing(),
            (Some((end, result)), _) => {
                match (result, value) {
                    (Some(result), Some(value)) => self.b.assign(result, value),
                    (None, None) => {}
                    _ => self.place.fail("this `return` does not fit its function's result"),
                }
                self.b.jump(end);
            }
        }
    }
}
