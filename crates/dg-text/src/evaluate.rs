//! Substitutes and evaluates text that exists only at run time.

use alloc::vec::Vec;

use crate::{ArgumentBuffer, Expr, ExprKind, MAX_DEPTH, Piece, Reference, Template};

/// The local that holds each inner step of a chain such as `%actor.room.vnum%`.
pub const CHAIN_VARIABLE: &[u8] = b"tmpvr";

/// A value can mention itself, which overflows the engine's stack. We stop reading references
/// after this many in one line, which is far more than a line has room for.
const MAX_LOOKUPS: u32 = 2_000;

/// Substitution stops once a result is this long. The engine's own lines hold 511 bytes.
const MAX_RESULT: usize = 1 << 16;

/// What it costs to scan or copy a byte, and to allocate for an operator or a reference.
const BYTE_WORK: usize = 4;
const STEP_WORK: usize = 64;

/// The running trigger, as evaluation sees it.
pub trait Variables {
    /// Appends the value of `%name.field(argument)%` to `out`. `field` is empty for `%name%`.
    fn look_up(&mut self, name: &[u8], field: &[u8], argument: &[u8], out: &mut Vec<u8>);

    /// Sets the local [`CHAIN_VARIABLE`].
    fn set_chain_variable(&mut self, value: &[u8]);

    /// Pays for work, in units of about one instruction of the VM. Once this has refused, the
    /// evaluation soon ends with a result that means nothing.
    fn spend(&mut self, _work: usize) -> bool {
        true
    }
}

/// One pass of substitution over `text`.
pub fn substitute(text: &[u8], variables: &mut dyn Variables) -> Vec<u8> {
    Evaluator { variables, lookups: 0 }.substitute(text, 0)
}

/// The value of the expression `text`, whose leaves are substituted.
pub fn evaluate(text: &[u8], variables: &mut dyn Variables) -> Vec<u8> {
    Evaluator { variables, lookups: 0 }.parse_and_evaluate(text, 0)
}

struct Evaluator<'a> {
    variables: &'a mut dyn Variables,
    lookups: u32,
}

impl Evaluator<'_> {
    /// Parsing scans each part again, so a deep expression costs far more than its length.
    fn parse_and_evaluate(&mut self, text: &[u8], depth: usize) -> Vec<u8> {
        let (expr, mut work) = (Expr::parse(text), 0);
        expr.walk(&mut |part| work += STEP_WORK + BYTE_WORK * part.range.len());
        if self.variables.spend(work) { self.evaluate(text, &expr, depth) } else { Vec::new() }
    }

    /// Pays for one step over this many bytes.
    fn pay(&mut self, bytes: usize) -> bool {
        self.variables.spend(STEP_WORK + BYTE_WORK * bytes)
    }

    fn evaluate(&mut self, text: &[u8], expr: &Expr, depth: usize) -> Vec<u8> {
        let expr = expr.ungrouped();
        match &expr.kind {
            ExprKind::Binary { operator, left, right, .. } if depth < MAX_DEPTH => {
                let left = self.evaluate(text, left, depth + 1);
                let right = self.evaluate(text, right, depth + 1);
                itoa::Buffer::new().format(operator.apply(&left, &right)).into()
            }
            _ => self.substitute(&text[expr.range.clone()], depth),
        }
    }

    fn substitute(&mut self, text: &[u8], depth: usize) -> Vec<u8> {
        if !self.pay(text.len()) || !text.contains(&b'%') {
            return text.to_vec();
        }
        let mut out = Vec::with_capacity(text.len());
        let mut arguments = ArgumentBuffer::default();
        for piece in Template::parse(text).pieces {
            match piece {
                _ if out.len() > MAX_RESULT || !self.pay(0) => break,
                Piece::Literal(range) => out.extend_from_slice(&text[range]),
                Piece::Reference(_) if depth >= MAX_DEPTH => {}
                // These frames are large, so a reference counts as many levels.
                Piece::Reference(it) => {
                    self.insert(text, &it, &mut arguments, depth + 16, &mut out)
                }
            }
        }
        out
    }

    fn insert(
        &mut self,
        text: &[u8],
        reference: &Reference,
        arguments: &mut ArgumentBuffer,
        depth: usize,
        out: &mut Vec<u8>,
    ) {
        let mut name = &text[reference.name.clone()];
        let mut field: &[u8] = &[];
        for (index, step) in reference.steps.iter().enumerate() {
            if index > 0 {
                if !self.pay(0) {
                    return;
                }
                let mut so_far = Vec::new();
                self.look_up(name, field, arguments.text(), &mut so_far);
                if so_far.is_empty() {
                    arguments.append(step);
                    continue;
                }
                let value = self.parse_and_evaluate(&so_far, depth);
                self.variables.set_chain_variable(&value);
                name = CHAIN_VARIABLE;
            }
            field = &text[step.field.clone()];
            arguments.append(step);
        }
        let argument = self.substitute(arguments.text(), depth);
        arguments.overwrite(&argument);
        self.look_up(name, field, &argument, out);
    }

    fn look_up(&mut self, name: &[u8], field: &[u8], argument: &[u8], out: &mut Vec<u8>) {
        if self.pay(name.len() + field.len() + argument.len()) && self.lookups < MAX_LOOKUPS {
            self.lookups += 1;
            let start = out.len();
            self.variables.look_up(name, field, argument, out);
            self.pay(out.len() - start);
        }
    }
}
