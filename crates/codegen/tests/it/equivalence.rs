//! Random programs say what a plain evaluator says, with and without optimisation.

use trigc_codegen::Options;
use trigc_ir::{Builder, Local, Loop, QueueId, Type, Value, values};
use trigc_vm::Random;

use crate::harness::{compile, init, load_bytes, module, play, say};

const VARIABLES: usize = 5;

type Operator = (fn(&Builder<'_>, Value, Value) -> Value, fn(i64, i64) -> i64);

const OPERATORS: &[Operator] = &[
    (|b, x, y| b.add(x, y), i64::wrapping_add),
    (|b, x, y| b.sub(x, y), i64::wrapping_sub),
    (|b, x, y| b.mul(x, y), i64::wrapping_mul),
    (|b, x, y| b.div(x, y), |x, y| if y == 0 { 0 } else { x.wrapping_div(y) }),
    (|b, x, y| b.sub32(x, y), |x, y| (x.wrapping_sub(y) as i32).into()),
    (|b, x, y| b.mul32(x, y), |x, y| (x.wrapping_mul(y) as i32).into()),
    (|b, x, y| b.and(x, y), |x, y| x & y),
    (|b, x, y| b.xor(x, y), |x, y| x ^ y),
    (|b, x, y| b.cast(Type::Int, b.eq(x, y)), |x, y| (x == y).into()),
    (|b, x, y| b.cast(Type::Int, b.ne(x, y)), |x, y| (x != y).into()),
    (|b, x, y| b.cast(Type::Int, b.lt(x, y)), |x, y| (x < y).into()),
    (|b, x, y| b.cast(Type::Int, b.le(x, y)), |x, y| (x <= y).into()),
    (|b, x, y| b.cast(Type::Int, b.gt(x, y)), |x, y| (x > y).into()),
    (|b, x, y| b.cast(Type::Int, b.ge(x, y)), |x, y| (x >= y).into()),
    (|b, x, y| b.choose(x, || y, || 0.into()), |x, y| if x != 0 { y } else { 0 }),
    (|b, x, _| b.text_to_int(b.concat(&[x])), |x, _| x),
    (|b, x, _| b.text_to_natural(b.concat(&[x])), |x, _| if x >> 31 == 0 { x } else { -1 }),
];

enum Expr {
    Constant(i64),
    Variable(usize),
    Apply(Operator, Box<[Expr; 2]>),
}

enum Statement {
    Assign(usize, Expr),
    Say(Expr),
    Sleep,
    Break,
    Switch(Expr, Vec<Vec<Statement>>),
    If(Expr, [Vec<Statement>; 2]),
    Repeat(i64, Vec<Statement>),
}

fn pick<T: Copy>(random: &mut Random, among: &[T]) -> T {
    among[random.below(among.len() as i64) as usize]
}

fn expr(random: &mut Random, depth: i64) -> Expr {
    match random.below(2 + 2 * depth) {
        0 => Expr::Constant(pick(
            random,
            &[0, 0, 1, 1, 2, -1, 127, -128, 128, 500, -300, 32_767, 70_000, i64::MAX, i64::MIN],
        )),
        1 => Expr::Variable(random.below(VARIABLES as i64) as usize),
        _ => Expr::Apply(pick(random, OPERATORS), [(); 2].map(|()| expr(random, depth - 1)).into()),
    }
}

fn block(random: &mut Random, depth: i64) -> Vec<Statement> {
    let statement = |random: &mut Random| {
        let size = random.below(3);
        let value = expr(random, size);
        match random.below(if depth > 0 { 14 } else { 9 }) {
            0..5 => Statement::Assign(random.below(VARIABLES as i64) as usize, value),
            5 | 6 => Statement::Say(value),
            7 => Statement::Sleep,
            8 => Statement::Break,
            9 => Statement::Switch(value, (0..3).map(|_| block(random, depth - 1)).collect()),
            10 | 11 => Statement::If(value, [(); 2].map(|()| block(random, depth - 1))),
            _ => Statement::Repeat(random.below(4), block(random, depth - 1)),
        }
    };
    (0..random.below(3 + 2 * depth)).map(|_| statement(random)).collect()
}

#[derive(Default)]
struct Evaluator {
    variables: [i64; VARIABLES],
    said: Vec<String>,
    sleeps: i64,
}

impl Evaluator {
    fn expr(&self, expr: &Expr) -> i64 {
        match expr {
            Expr::Constant(value) => *value,
            Expr::Variable(index) => self.variables[*index],
            Expr::Apply(operator, sides) => operator.1(self.expr(&sides[0]), self.expr(&sides[1])),
        }
    }

    /// `None` breaks out of the innermost loop.
    fn block(&mut self, block: &[Statement]) -> Option<()> {
        for statement in block {
            match statement {
                Statement::Assign(index, value) => self.variables[*index] = self.expr(value),
                Statement::Say(value) => self.said.push(self.expr(value).to_string()),
                Statement::Sleep => self.sleeps += 1,
                Statement::Break => return None,
                Statement::Switch(value, arms) => {
                    self.block(&arms[(self.expr(value) as u64).min(2) as usize])?;
                }
                Statement::If(test, arms) => {
                    self.block(&arms[usize::from(self.expr(test) == 0)])?
                }
                Statement::Repeat(count, body) => {
                    _ = (0..*count).try_for_each(|_| self.block(body))
                }
            }
        }
        Some(())
    }
}

struct Lowering<'a> {
    b: &'a Builder<'a>,
    variables: [Local; VARIABLES],
    queue: QueueId,
}

impl Lowering<'_> {
    fn expr(&self, expr: &Expr) -> Value {
        match expr {
            Expr::Constant(value) => (*value).into(),
            Expr::Variable(index) => self.variables[*index].into(),
            Expr::Apply(op, sides) => op.0(self.b, self.expr(&sides[0]), self.expr(&sides[1])),
        }
    }

    fn block(&self, block: &[Statement], exits: Loop) {
        let b = self.b;
        for statement in block {
            match statement {
                Statement::Assign(index, value) => {
                    b.assign(self.variables[*index], self.expr(value))
                }
                Statement::Say(value) => say(b, &[self.expr(value)]),
                Statement::Sleep => b.sleep(self.queue, 0, 0),
                Statement::Break => b.jump(exits.done),
                Statement::Switch(value, arms) => {
                    let [first, second, other, after] = [(); 4].map(|()| b.block());
                    b.switch(self.expr(value), &[first, second], other);
                    for (target, arm) in [first, second, other].into_iter().zip(arms) {
                        b.enter(target);
                        self.block(arm, exits);
                        b.jump(after);
                    }
                    b.enter(after);
                }
                Statement::If(test, [then, otherwise]) => b.if_else(
                    self.expr(test),
                    || self.block(then, exits),
                    || self.block(otherwise, exits),
                ),
                Statement::Repeat(count, body) => {
                    b.for_range(0, *count, |_, it| self.block(body, it))
                }
            }
        }
    }
}

/// A module that runs a random program as a task, what it should say, and how many ticks it takes.
pub(crate) fn sample(seed: u64) -> (trigc_ir::Module, Vec<String>, i64) {
    let mut program = vec![Statement::Repeat(2, block(&mut Random(seed), 3))];
    program.extend((0..VARIABLES).step_by(2).map(|index| Statement::Say(Expr::Variable(index))));
    let mut evaluator = Evaluator { variables: [3, -4, 0, 0, 0], ..Evaluator::default() };
    evaluator.block(&program);

    let m = module();
    let (queue, record) = (m.queue("q"), m.record("r"));
    m.export("tick", |b| b.drain(queue, b.param(0)));
    let task = m.function("task", &[Type::Record(record), Type::Int, Type::Int], None, |b| {
        let variable =
            |index| if index < 2 { b.param(index as u32 + 1) } else { b.local(Type::Int) };
        let lowering = Lowering { b, variables: std::array::from_fn(variable), queue };
        b.for_range(0, 1, |_, exits| lowering.block(&program, exits));
    });
    init(&m, |b| b.start(m.address(task), values![b.new_record(record), 3, -4]));
    (m.finish(), evaluator.said, evaluator.sleeps)
}

#[test]
fn compiled_programs_agree_with_the_evaluator() {
    for seed in 0..1500 {
        let (module, expected, ticks) = sample(seed);
        for optimise in [false, true] {
            let built = load_bytes(&compile(&module, Options { optimise, ..Options::default() }));
            assert_eq!(play(&built, ticks), expected, "seed {seed}\n{module}\n{built}");
        }
    }
}
