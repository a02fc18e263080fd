//! Reads a prelude by recursive descent. A line ends a statement, unless the next starts with an
//! operator.

use trigc_ir::{Arithmetic, Comparison, Op, Value};

use crate::lexer::{Kind, Tokens};
use crate::tree::{
    Block, Body, Expr, Function, FunctionKind, Item, Name, Param, Place, Prelude, Statement,
    StatementKind, Type,
};

const COMMON: (Name, Name) = ("common.prelude", include_str!("common.prelude"));

impl Prelude {
    /// Takes the name and the text of each file. They share one scope, with `common.prelude`.
    pub fn parse(files: &[(Name, Name)]) -> Self {
        let mut prelude = Self::default();
        for &(file, text) in [COMMON].iter().chain(files) {
            let mut tokens = Tokens::new(text, Place { file, line: 1 });
            while !tokens.is_done() {
                prelude.add_item(&mut tokens);
            }
        }
        prelude
    }

    fn add_item(&mut self, t: &mut Tokens) {
        let (place, keyword, name) = (t.place(), t.name(), t.name());
        let item = match keyword {
            "const" => Item::Constant(t.after("=", Tokens::expr)),
            "extern" => Item::Extern,
            "queue" => Item::Queue,
            "global" => Item::Global(t.after(":", Tokens::ty)),
            "map" => Item::Map(t.after(":", Tokens::ty), t.after("->", Tokens::ty)),
            "record" => Item::Record(t.list(["{", "}"], |t| {
                let first = t.name();
                let name = if first == "rare" { t.name() } else { first };
                crate::tree::Field { name, ty: t.after(":", Tokens::ty), is_rare: first == "rare" }
            })),
            "fn" => Item::Function(t.function(FunctionKind::Called)),
            "inline" => Item::Function(t.function(FunctionKind::Inline)),
            "iterator" => Item::Function(t.function(FunctionKind::Iterator)),
            "export" => return self.exports.push((name, t.function(FunctionKind::Called))),
            _ => place.fail(format_args!("`{keyword}` starts no item")),
        };
        if self.by_name.insert(name, self.items.len()).is_some() {
            place.fail(format_args!("`{name}` is defined twice"));
        }
        self.items.push((name, item));
    }
}

/// How tightly a binary operator binds, as in Rust, and its instruction if it has one.
fn operator(sign: &str) -> Option<(u8, Option<Op>)> {
    let compare = |comparison| (3, Some(Op::Compare(comparison)));
    let compute = |power, arithmetic| (power, Some(Op::Arithmetic(arithmetic)));
    Some(match sign {
        "||" => (1, None),
        "&&" => (2, None),
        "==" => compare(Comparison::Equal),
        "!=" => compare(Comparison::NotEqual),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::LessOrEqual),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::GreaterOrEqual),
        "|" => compute(4, Arithmetic::Or),
        "^" => compute(5, Arithmetic::Xor),
        "&" => compute(6, Arithmetic::And),
        "<<" => compute(7, Arithmetic::ShiftLeft),
        ">>" => compute(7, Arithmetic::ShiftRight),
        "+" => compute(8, Arithmetic::Add),
        "-" => compute(8, Arithmetic::Subtract),
        "*" => compute(9, Arithmetic::Multiply),
        "/" => compute(9, Arithmetic::Divide),
        "%" => compute(9, Arithmetic::Remainder),
        _ => return None,
    })
}

impl Tokens {
    fn after<T>(&mut self, token: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.expect(token);
        read(self)
    }

    /// Items between brackets, with commas or line ends between them.
    fn list<T>(&mut self, [open, close]: [&str; 2], item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        self.expect(open);
        while !self.eat(close) {
            items.push(item(self));
            if !self.eat(",") && self.goes_on() && self.peek().text != close {
                self.unexpected(&format!("`{close}`"));
            }
        }
        items
    }

    fn several<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(",") {
            items.push(item(self));
        }
        items
    }

    fn ty(&mut self) -> Type {
        if self.eat("[") {
            let element = self.ty();
            self.after("]", |_| Type::List(Box::new(element)))
        } else if self.eat("fn") {
            let params = self.list(["(", ")"], Self::ty);
            Type::Function(params, self.eat("->").then(|| Box::new(self.ty())))
        } else {
            Type::Named(self.name())
        }
    }

    fn function(&mut self, kind: FunctionKind) -> Function {
        let params = self.list(["(", ")"], |t| {
            let (is_constant, name) = (t.eat("const"), t.name());
            Param { name, is_constant, ty: t.eat(":").then(|| t.ty()) }
        });
        let result = self.eat("->").then(|| self.ty());
        let body =
            if self.eat("=") { Body::Formula(self.expr()) } else { Body::Block(self.block()) };
        Function { kind, params, result, body }
    }

    fn block(&mut self) -> Block {
        self.list(["{", "}"], Self::statement)
    }

    fn statement(&mut self) -> Statement {
        Statement { place: self.place(), kind: self.statement_kind() }
    }

    fn statement_kind(&mut self) -> StatementKind {
        use StatementKind::*;
        if self.eat("let") {
            Let(self.name(), self.after("=", Self::expr))
        } else if self.eat("var") {
            Var(self.name(), self.after("=", Self::expr))
        } else if self.eat("if") {
            let (condition, then) = (self.expr(), self.block());
            let otherwise = match self.eat("else") {
                true if self.peek().text == "if" => vec![self.statement()],
                true => self.block(),
                false => Vec::new(),
            };
            If(condition, then, otherwise)
        } else if self.eat("while") {
            While(self.expr(), self.block())
        } else if self.eat("loop") {
            While(Expr::Constant(true.into()), self.block())
        } else if self.eat("for") {
            let (names, over) = (self.several(Self::name), self.after("in", Self::expr));
            match self.eat("..") {
                true => Count(names[0], [over, self.expr()], self.block()),
                false => For(names, over, self.block()),
            }
        } else if self.eat("break") {
            Break
        } else if self.eat("continue") {
            Continue
        } else if self.eat("return") {
            Return((self.goes_on() && self.peek().text != "}").then(|| self.expr()))
        } else if self.eat("yield") {
            Yield(self.several(Self::expr))
        } else if self.eat("start") {
            Start(self.expr())
        } else if self.eat("explain") {
            let (subject, (sentence, values)) = (self.expr(), self.sentence());
            Explain(subject, sentence, values)
        } else {
            self.assignment()
        }
    }

    fn assignment(&mut self) -> StatementKind {
        let target = self.expr();
        let Some(sign) = self.peek().text.strip_suffix('=') else {
            return StatementKind::Evaluate(target);
        };
        self.take();
        StatementKind::Assign(target, operator(sign).and_then(|it| it.1), self.expr())
    }

    /// A text with expressions in braces.
    fn sentence(&mut self) -> (String, Vec<Expr>) {
        if self.peek().kind != Kind::Text {
            self.unexpected("a sentence");
        }
        let (place, mut pieces) = (self.place(), self.take().text.trim_matches('"').split('{'));
        let mut sentence = pieces.next().unwrap_or_default().to_owned();
        let value = |piece: Name| {
            let (expr, rest) = piece.split_once('}').unwrap_or_else(|| place.fail("an open `{`"));
            sentence.extend(["{}", rest]);
            Self::new(expr, place).expr()
        };
        let values = pieces.map(value).collect();
        (sentence, values)
    }

    fn expr(&mut self) -> Expr {
        self.binary(0)
    }

    /// An expression whose operators all bind more tightly than `outer`.
    fn binary(&mut self, outer: u8) -> Expr {
        let mut left = self.unary();
        while self.eat("as") {
            left = Expr::Cast(Box::new(left), self.ty());
        }
        while let Some((power, op)) = operator(self.peek().text).filter(|it| it.0 > outer) {
            let (sign, sides) = (self.take().text, Box::new([left, self.binary(power)]));
            left = match op {
                Some(op) => Expr::Binary(op, sides),
                None if sign == "&&" => Expr::And(sides),
                None => Expr::Or(sides),
            };
        }
        left
    }

    fn unary(&mut self) -> Expr {
        if self.eat("!") {
            return Expr::Not(Box::new(self.unary()));
        }
        let mut expr = self.primary();
        loop {
            expr = if self.eat(".") {
                match (self.name(), self.arguments()) {
                    (name, None) => Expr::Field(Box::new(expr), name),
                    (name, Some(args)) if matches!(expr, Expr::Name("host")) => {
                        Expr::Host(name, args)
                    }
                    (name, Some(args)) => {
                        Expr::Call(name, [expr].into_iter().chain(args).collect())
                    }
                }
            } else if self.goes_on() && self.eat("[") {
                let index = self.expr();
                self.after("]", |_| Expr::Index(Box::new([expr, index])))
            } else {
                return expr;
            };
        }
    }

    fn arguments(&mut self) -> Option<Vec<Expr>> {
        (self.goes_on() && self.peek().text == "(").then(|| self.list(["(", ")"], Self::expr))
    }

    fn primary(&mut self) -> Expr {
        let (place, sign, token) = (self.place(), if self.eat("-") { -1 } else { 1 }, self.take());
        let number = |value: Option<Value>| {
            Expr::Constant(value.unwrap_or_else(|| place.fail("a malformed number")))
        };
        match (token.kind, token.text) {
            (Kind::Int, digits) => number(integer(digits).map(|it| (sign * it).into())),
            (Kind::Float, digits) => {
                number(digits.parse().ok().map(|it: f32| (sign as f32 * it).into()))
            }
            _ if sign < 0 => place.fail("only a number can be negated"),
            (Kind::Byte, quoted) => Expr::Constant(i32::from(quoted.as_bytes()[1]).into()),
            (Kind::Text, quoted) => Expr::Text(quoted.trim_matches('"')),
            (_, "(") => {
                let inner = self.expr();
                self.after(")", |_| inner)
            }
            (_, "if") => {
                Expr::If(Box::new([self.expr(), self.arm(), self.after("else", Self::arm)]))
            }
            (_, "new") => self.creation(),
            (_, "true" | "false") => Expr::Constant((token.text == "true").into()),
            (_, "none") => Expr::Constant(0.into()),
            (_, "unset") => Expr::Constant(Value::UNSET),
            (_, "never") => Expr::Constant(trigc_ir::NEVER),
            (Kind::Word, name) => {
                self.arguments().map_or(Expr::Name(name), |it| Expr::Call(name, it))
            }
            (_, text) => place.fail(format_args!("`{text}` starts no expression")),
        }
    }

    /// One arm of an `if` that has a value.
    fn arm(&mut self) -> Expr {
        if self.peek().text == "if" {
            return self.primary();
        }
        let value = self.after("{", Self::expr);
        self.after("}", |_| value)
    }

    fn creation(&mut self) -> Expr {
        let field = |t: &mut Self| {
            let name = t.name();
            (name, if t.eat(":") { t.expr() } else { Expr::Name(name) })
        };
        let ty = self.ty();
        Expr::New(
            ty,
            if self.peek().text == "{" { self.list(["{", "}"], field) } else { Vec::new() },
        )
    }
}

fn integer(digits: &str) -> Option<i64> {
    let digits = digits.replace('_', "");
    digits
        .strip_prefix("0x")
        .map_or_else(|| digits.parse(), |hex| i64::from_str_radix(hex, 16))
        .ok()
}
