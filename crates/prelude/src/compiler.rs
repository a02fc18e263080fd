//! Adds a prelude's items to one module, each when it is first used.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use trigc_ir::{
    Builder, FieldId, FunctionId, GlobalId, Local, Loop, MapId, ModuleBuilder, QueueId, RecordId,
    Type, Value,
};

use crate::statement::Frame;
use crate::tree::{self, Function, FunctionKind, Item, Name, Prelude};

/// What a name or an expression stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binding {
    Value(Value),
    Variable(Local),
    Global(GlobalId),
    Map(MapId),
    Queue(QueueId),
    Record(RecordId),
}

/// A prelude on its way into one module.
///
/// Naming something that the prelude lacks is a bug in the front-end, and panics.
pub struct Compiler<'a> {
    pub(crate) prelude: &'a Prelude,
    pub(crate) m: &'a ModuleBuilder<'a>,
    /// What each item has become so far.
    declared: Vec<Cell<Option<Binding>>>,
    fields: RefCell<FxHashMap<(RecordId, Name), FieldId>>,
    /// By item, and by the constants and types that the function was compiled for.
    functions: RefCell<FxHashMap<(usize, Vec<Binding>), FunctionId>>,
}

impl Prelude {
    pub fn compiler<'a>(&'a self, m: &'a ModuleBuilder<'a>) -> Compiler<'a> {
        let declared = vec![Cell::new(None); self.items.len()];
        Compiler { prelude: self, m, declared, fields: <_>::default(), functions: <_>::default() }
    }
}

impl<'a> Compiler<'a> {
    /// Gives an `extern` its constant, before anything uses it.
    pub fn define(&self, name: &str, value: impl Into<Value>) {
        self.declared[self.index(name)].set(Some(Binding::Value(value.into())));
    }

    /// Calls a function, or writes out an inline one. With no result, it gives a meaningless zero.
    pub fn call(&self, b: &Builder, name: &str, args: &[Value]) -> Value {
        self.call_item(b, self.index(name), args.iter().copied().map(Binding::Value).collect())
    }

    /// Runs `body` on the values that an iterator yields.
    pub fn for_each<const N: usize>(
        &self,
        b: &Builder,
        iterator: &str,
        args: &[Value],
        mut body: impl FnMut([Value; N], Loop),
    ) {
        let args = args.iter().copied().map(Binding::Value).collect();
        let visit =
            &mut |values: &[Value], exits| body(std::array::from_fn(|it| values[it]), exits);
        Frame::iterate(self, b, self.function(self.index(iterator)), args, visit);
    }

    /// Compiles each `export`.
    pub fn export_all(&self) {
        for (name, function) in &self.prelude.exports {
            self.m.export(name, |b| {
                let args = (0..function.params.len() as u32).map(|it| Value::from(b.param(it)));
                let args: Vec<_> = args.map(Binding::Value).collect();
                Frame::compile(self, b, function, args);
            });
        }
    }

    /// The type of a record.
    pub fn record(&self, name: &'static str) -> Type {
        self.ty(&tree::Type::Named(name))
    }

    pub fn field(&self, record: &'static str, name: &'static str) -> FieldId {
        self.field_of(self.record(record), name).unwrap_or_else(|| panic!("no {record}.{name}"))
    }

    pub fn global(&self, name: &str) -> GlobalId {
        let Binding::Global(global) = self.declare(self.index(name)) else {
            panic!("no global {name}")
        };
        global
    }

    pub(crate) fn index(&self, name: &str) -> usize {
        *self.prelude.by_name.get(name).unwrap_or_else(|| panic!("the prelude has no `{name}`"))
    }

    pub(crate) fn field_of(&self, record: Type, name: Name) -> Option<FieldId> {
        let Type::Record(record) = record else { return None };
        self.fields.borrow().get(&(record, name)).copied()
    }

    pub(crate) fn ty(&self, ty: &tree::Type) -> Type {
        match ty {
            tree::Type::Named(name) => Type::parse(name).unwrap_or_else(|| {
                let Binding::Record(it) = self.declare(self.index(name)) else {
                    panic!("no type {name}")
                };
                Type::Record(it)
            }),
            tree::Type::List(element) => self.m.list_of(self.ty(element)),
            tree::Type::Function(params, result) => {
                let params: Vec<_> = params.iter().map(|param| self.ty(param)).collect();
                self.m.function_type(&params, result.as_ref().map(|result| self.ty(result)))
            }
        }
    }

    /// What an item other than a constant stands for. A function stands for its address.
    pub(crate) fn declare(&self, index: usize) -> Binding {
        if let Some(known) = self.declared[index].get() {
            return known;
        }
        let (m, (name, item)) = (self.m, &self.prelude.items[index]);
        let binding = match item {
            Item::Constant(_) | Item::Extern => panic!("`{name}` has no value here"),
            Item::Queue => Binding::Queue(m.queue(*name)),
            Item::Global(ty) => Binding::Global(m.global(*name, self.ty(ty))),
            Item::Map(key, value) => Binding::Map(m.map(*name, self.ty(key), self.ty(value))),
            Item::Record(fields) => {
                // A field may lead back to its own record.
                let record = m.record(snake_case(name));
                self.declared[index].set(Some(Binding::Record(record)));
                for tree::Field { name, ty, is_rare } in fields {
                    let field = m.field(record, *name, self.ty(ty));
                    m.module().code.rare_fields.extend(is_rare.then_some(field));
                    self.fields.borrow_mut().insert((record, name), field);
                }
                Binding::Record(record)
            }
            Item::Function(function) => {
                let types = function.params.iter().filter_map(|it| it.ty.as_ref());
                let args: Vec<_> = types.map(|ty| Binding::Value(self.ty(ty).zero())).collect();
                Binding::Value(self.instantiate(index, args).0)
            }
        };
        self.declared[index].set(Some(binding));
        binding
    }

    pub(crate) fn function(&self, index: usize) -> &'a Function {
        match &self.prelude.items[index] {
            (_, Item::Function(function)) => function,
            (name, _) => panic!("`{name}` is not a function"),
        }
    }

    pub(crate) fn call_item(&self, b: &Builder, index: usize, args: Vec<Binding>) -> Value {
        let function = self.function(index);
        if function.kind == FunctionKind::Inline {
            return Frame::inline(self, b, function, args);
        }
        let (address, args) = self.instantiate(index, args);
        b.call_at(address, &args)
    }

    /// The address of the function that takes these arguments, and those that are left to pass.
    pub(crate) fn instantiate(&self, index: usize, args: Vec<Binding>) -> (Value, Vec<Value>) {
        let (name, function) = (self.prelude.items[index].0, self.function(index));
        assert_eq!(args.len(), function.params.len(), "the arguments of `{name}`");
        let (mut key, mut passed) = ((index, Vec::new()), Vec::with_capacity(args.len()));
        for (param, &arg) in function.params.iter().zip(&args) {
            match arg {
                Binding::Value(value) if !param.is_constant => {
                    passed.push(value);
                    key.1.extend(param.ty.is_none().then(|| Binding::Value(value.ty.zero())));
                }
                _ => key.1.push(arg),
            }
        }
        let known = self.functions.borrow().get(&key).copied();
        let id = known.unwrap_or_else(|| self.add_function(key, args));
        (self.m.address(id), passed)
    }

    fn add_function(&self, key: (usize, Vec<Binding>), mut args: Vec<Binding>) -> FunctionId {
        let (name, function) = (self.prelude.items[key.0].0, self.function(key.0));
        let name = key.1.iter().fold(name.to_owned(), |name, &it| name + "." + &self.show(it));
        let passed = function.params.iter().zip(&mut args).filter_map(|(param, arg)| match arg {
            Binding::Value(value) if !param.is_constant => Some((param, value)),
            _ => None,
        });
        let (params, mut values): (Vec<_>, Vec<_>) = passed
            .map(|(param, it)| (param.ty.as_ref().map_or(it.ty, |ty| self.ty(ty)), it))
            .unzip();
        let id = self.m.declare(name, &params, function.result.as_ref().map(|ty| self.ty(ty)));
        self.functions.borrow_mut().insert(key, id);
        for (index, (value, &ty)) in values.iter_mut().zip(&params).enumerate() {
            **value = Local { id: trigc_ir::LocalId(index as u32), ty }.into();
        }
        self.m.define(id, |b| Frame::compile(self, b, function, args));
        id
    }

    /// Tells one copy of a function from another, in a way that is the same in every build.
    fn show(&self, binding: Binding) -> String {
        let module = self.m.module();
        match binding {
            Binding::Map(map) => module.code.maps[map].name.clone(),
            Binding::Queue(queue) => module.code.queues[queue].clone(),
            Binding::Value(value) if let Some(word) = value.as_word() => {
                format!("{}{word}", module.show_type(value.ty))
            }
            _ => panic!("{binding:?} is no constant word, map or queue"),
        }
    }
}

/// The name under which saved games know a record.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend((letter.is_ascii_uppercase() && !snake.is_empty()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
