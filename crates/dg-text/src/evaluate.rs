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

/// The running trigger, as evaluation sees it.
pub trait Variables {
    /// Appends the value of `%name.field(argument)%` to `out`. `field` is empty for `%name%`.
    fn look_up(&mut self, name: &[u8], field: &[u8], argument: &[u8], out: &mut Vec<u8>);

    /// Sets the local [`CHAIN_VARIABLE`].
    fn set_chain_variable(&mut self, value: &[u8]);
}

/// One pass of substitution over `text`.
pub fn substitute(text: &[u8], variables: &mut dyn Variables) -> Vec<u8> {
    Evaluator { variables, lookups: 0 }.substitute(text, 0)
}

/// The value of the expression `text`, whose leaves are substituted.
pub fn evaluate(text: &[u8], variables: &mut dyn Variables) -> Vec<u8> {
    Evaluator { variables, lookups: 0 }.evaluate(text, &Expr::parse(text), 0)
}

struct Evaluator<'a> {
    variables: &'a mut dyn Variables,
    lookups: u32,
}

impl Evaluator<'_> {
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
        if !text.contains(&b'%') {
            return text.to_vec();
        }
        let mut out = Vec::with_capacity(text.len());
        let mut arguments = ArgumentBuffer::default();
        for piece in Template::parse(text).pieces {
            match piece {
                _ if out.len() > MAX_RESULT => break,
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
                let mut so_far = Vec::new();
                self.look_up(name, field, arguments.text(), &mut so_far);
                if so_far.is_empty() {
                    arguments.append(step);
                    continue;
                }
                let value = self.evaluate(&so_far, &Expr::parse(&so_far), depth);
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
        if self.lookups < MAX_LOOKUPS {
            self.lookups += 1;
            self.variables.look_up(name, field, argument, out);
        }
    }
}
