//! A prelude, parsed.

use rustc_hash::FxHashMap;
use trigc_ir::{Op, Value};

pub(crate) type Name = &'static str;

/// The state, constants and functions of one dialect's scheduler.
#[derive(Default)]
pub struct Prelude {
    pub(crate) items: Vec<(Name, Item)>,
    pub(crate) by_name: FxHashMap<Name, usize>,
    /// Each has the name of its port, which a function may have too.
    pub(crate) exports: Vec<(Name, Function)>,
}

pub(crate) enum Item {
    Constant(Expr),
    /// A constant that the front-end [defines](crate::Compiler::define).
    Extern,
    Queue,
    Global(Type),
    Map(Type, Type),
    Record(Vec<Field>),
    Function(Function),
}

pub(crate) enum Type {
    Named(Name),
    List(Box<Type>),
    Function(Vec<Type>, Option<Box<Type>>),
}

pub(crate) struct Function {
    pub kind: FunctionKind,
    pub params: Vec<Param>,
    pub result: Option<Type>,
    pub body: Body,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    Called,
    /// Written out at each call.
    Inline,
    /// Written out at each `for`, with that loop's body in place of its `yield`.
    Iterator,
}

pub(crate) struct Param {
    pub name: Name,
    /// The function is compiled once for each value of it.
    pub is_constant: bool,
    /// `None` takes that of the argument.
    pub ty: Option<Type>,
}

pub(crate) enum Body {
    Block(Block),
    /// `= expression`
    Formula(Expr),
}

pub(crate) type Block = Vec<Statement>;

pub(crate) struct Statement {
    pub place: Place,
    pub kind: StatementKind,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub file: Name,
    pub line: u32,
}

impl Place {
    pub(crate) fn fail(self, mistake: impl std::fmt::Display) -> ! {
        panic!("{}:{}: {mistake}", self.file, self.line)
    }
}

pub(crate) enum StatementKind {
    Let(Name, Expr),
    Var(Name, Expr),
    /// With an operation, as in `+=`.
    Assign(Expr, Option<Op>, Expr),
    If(Expr, Block, Block),
    While(Expr, Block),
    /// Over a list, or over the call of an iterator.
    For(Vec<Name>, Expr, Block),
    Count(Name, [Expr; 2], Block),
    Break,
    Continue,
    Return(Option<Expr>),
    Yield(Vec<Expr>),
    Start(Expr),
    /// The trigger or record that it is about, a sentence, and a value for each `{}` in that.
    Explain(Expr, String, Vec<Expr>),
    Evaluate(Expr),
}

pub(crate) enum Expr {
    Constant(Value),
    Text(Name),
    Name(Name),
    Field(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    /// `f(a, b)`, or `a.f(b)`.
    Call(Name, Vec<Expr>),
    Host(Name, Vec<Expr>),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Binary(Op, Box<[Expr; 2]>),
    Cast(Box<Expr>, Type),
    New(Type, Vec<(Name, Expr)>),
    If(Box<[Expr; 3]>),
}

pub(crate) struct Field {
    pub name: Name,
    pub ty: Type,
    pub is_rare: bool,
}
