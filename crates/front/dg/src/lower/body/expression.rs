//! Conditions, which are cut before they are substituted, and `eval`, which is cut afterwards.

use trigc_dg_text::{Expr, ExprKind, Operator, Range, Template, TextField};
use trigc_diagnostics::Span;
use trigc_ir::{BlockId, Local, Type, Value};

use super::Body;
use super::facts::Facts;
use super::template::Outline;
use crate::lower::built_ins::BuiltIn;
use crate::lower::value::{Term, Traits};
use crate::syntax::Line;
use crate::vocabulary::lower_case;

impl Body<'_> {
    /// The value of a line's condition, less trailing spaces.
    pub(super) fn expression(&self, line: &Line<'_>) -> Term {
        match &line.parse().condition {
            Some(expr) if !self.always_late => {
                self.operand(&line.text.bytes, expr, &|range| self.leaf(line, range))
            }
            _ => {
                self.line_is_late.set(true);
                self.evaluate_late(self.c.text(line.argument()))
            }
        }
    }

    pub(super) fn condition(&self, line: &Line<'_>, holds: BlockId, fails: BlockId) {
        match &line.parse().condition {
            Some(expr) if !self.always_late => self.test(line, expr, false, holds, fails),
            _ => self.c.branch(self.c.truth_of(&self.expression(line)), holds, fails),
        }
    }

    /// A leaf of a line's condition, substituted. `range` leaves out its trailing spaces.
    fn leaf(&self, line: &Line<'_>, range: Range) -> Term {
        let text = &*line.text.bytes;
        let Some(template) = passes_in(line, &range).next() else {
            return Term::Known(text[range].into());
        };
        let outline = self.outline(text, &template.pieces);
        let end = outline.bytes.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
        self.joined(&outline, 0..end)
    }

    fn test(&self, line: &Line<'_>, expr: &Expr, is_operand: bool, holds: BlockId, fails: BlockId) {
        let (c, text, expr) = (self.c, &*line.text.bytes, expr.ungrouped());
        let operand = |expr| self.operand(text, expr, &|range| self.leaf(line, range));
        let source = if c.has_probes() {
            c.text(text[expr.range.clone()].trim_ascii_end())
        } else {
            Value::UNSET
        };
        let (condition, story, shown) = match &expr.kind {
            // The engine evaluates both sides, which can be skipped only if nobody could tell.
            ExprKind::Binary {
                operator: operator @ (Operator::Or | Operator::And),
                left,
                right,
                ..
            } if passes_in(line, &right.range).all(|it| self.is_pure(text, it)) => {
                let undecided = c.block();
                match operator {
                    Operator::Or => self.test(line, left, true, holds, undecided),
                    _ => self.test(line, left, true, undecided, fails),
                }
                c.enter(undecided);
                return self.test(line, right, true, holds, fails);
            }
            ExprKind::Binary { operator, left, right, .. } if !operator.is_arithmetic() => {
                let (left, right) = (operand(left), operand(right));
                let (condition, left, right) =
                    (c.test(*operator, &left, &right), self.shown(&left), self.shown(&right));
                match operator {
                    Operator::Not => {
                        (condition, "finds {} false: the value is {}", vec![source, right])
                    }
                    _ => (
                        condition,
                        "finds {} false: the sides are {} and {}",
                        vec![source, left, right],
                    ),
                }
            }
            _ => {
                let value = if is_operand { c.trim(&operand(expr)) } else { operand(expr) };
                (c.truth_of(&value), "finds {} false: it is {}", vec![source, self.shown(&value)])
            }
        };
        if !c.has_probes() {
            return c.branch(condition, holds, fails);
        }
        c.jump_if(condition, holds);
        c.tell(self.id, story, &shown);
        c.jump(fails);
    }

    /// Whether this pass over `text` changes nothing, rolls no dice and makes the game log nothing.
    fn is_pure(&self, text: &[u8], template: &Template) -> bool {
        let has_argument =
            template.references().flat_map(|it| &it.steps).any(|step| !step.copied.is_empty());
        template.references().all(|reference| match &reference.steps[..] {
            [] => true,
            [step] if !step.copied.contains(&b'%') => {
                let [name, field] =
                    [&reference.name, &step.field].map(|it| lower_case(&text[it.clone()]));
                TextField::from_name(&field).is_some() && BuiltIn::named(&name).is_none()
                    || self.has_field(&name, &field)
                        && !(has_argument && self.c.program.may_mutate(&field))
            }
            _ => false,
        })
    }

    /// Whether a name is the owner or the actor, and that has this field.
    fn has_field(&self, name: &[u8], field: &[u8]) -> bool {
        let kind = match (name, self.locals.slot(name)) {
            (b"self", _) if !self.locals.may_hide(name) => self.running.kind,
            (b"actor", Some(slot)) => self.facts.get().locals[slot].traits,
            _ => return false,
        };
        let query = self.c.program.field_query(field, &Term::EMPTY);
        query.is_some_and(|query| query.traits_for(kind).is_some())
    }

    /// Operators trim what they are given, so the spaces after a leaf need not be joined to it.
    fn operand(&self, text: &[u8], expr: &Expr, leaf: &dyn Fn(Range) -> Term) -> Term {
        let expr = expr.ungrouped();
        match &expr.kind {
            ExprKind::Binary { operator, left, right, .. } => {
                let (left, right) =
                    (self.operand(text, left, leaf), self.operand(text, right, leaf));
                self.c.operate(*operator, &left, &right)
            }
            _ => {
                let bytes = &text[expr.range.clone()];
                let length =
                    bytes.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
                leaf(expr.range.start..expr.range.start + length)
            }
        }
    }

    /// As [`operand`](Self::operand), but a lone leaf keeps its trailing spaces.
    fn whole(&self, text: &[u8], expr: &Expr, leaf: &dyn Fn(Range) -> Term) -> Term {
        match expr.ungrouped() {
            Expr { kind: ExprKind::Leaf, range } => leaf(range.clone()),
            expr => self.operand(text, expr, leaf),
        }
    }

    /// `eval` of one value.
    pub(super) fn evaluate_term(&self, term: Term) -> Term {
        let c = self.c;
        match term {
            Term::Known(text) => {
                self.whole(&text, &Expr::parse(&text), &|range| self.substitute(&text[range]))
            }
            // A minus sign is an operator, but one that gives the same number.
            Term::Computed(value, traits)
                if value.ty != Type::Text || traits.has(Traits::NUMERAL) =>
            {
                term
            }
            Term::Computed(text, _) => {
                let late = || c.text_of(&self.evaluate_late(text));
                Term::Computed(
                    c.choose(c.host("text_is_inert", &[text]), || text, late),
                    Traits::EXISTS,
                )
            }
        }
    }

    /// `eval` of a part of a substituted line. Values are syntax here, so the expression is
    /// compiled behind a guard that none of them changes how it is cut.
    pub(super) fn evaluate(&self, outline: &Outline, range: Range, name: &[u8]) -> Term {
        let (c, parts) = (self.c, outline.parts(range.clone()));
        if parts.len() <= 1 {
            return self.evaluate_term(c.join(&parts));
        }
        let expr = Expr::parse_range(&outline.bytes, range.clone());
        let (mut is_whole, mut signed) = (!outline.bytes[range].contains(&b'%'), Vec::new());
        signed.extend(leading_factor(&outline.bytes, &expr));
        expr.walk(&mut |each| {
            if let ExprKind::Group { inner, closed } = &each.kind {
                is_whole &= closed;
                signed.extend(leading_factor(&outline.bytes, inner));
            }
        });
        if !is_whole {
            self.line_is_late.set(true);
            return self.evaluate_late(c.text_of(&c.join(&parts)));
        }

        let root = match expr.ungrouped().kind {
            ExprKind::Binary { operator, .. } => Some(operator),
            _ => None,
        };
        let mut guard = Guard {
            body: self,
            failed: None,
            checked: Vec::new(),
            wants_numbers: root.is_some_and(Operator::is_arithmetic),
        };
        let holes = outline
            .holes
            .iter()
            .map(|(at, term)| (*at, guard.pass(term, signed.contains(at))))
            .collect();
        let guarded = Outline { bytes: outline.bytes.clone(), holes, doubtful: Vec::new() };
        let value = self.whole(&guarded.bytes, &expr, &|range| self.joined(&guarded, range));
        let Some(failed) = guard.failed else { return value };

        // Numbers can add operators to the text, but cannot take one away or name a variable.
        let stays_int =
            root.is_some() && outline.holes.iter().all(|hole| hole.1.has(Traits::NUMERAL));
        let value = if stays_int { c.int_of(&value) } else { c.text_of(&c.existing(value)) };
        let (result, resume) = (self.destination(name, value.ty), c.block());
        c.assign(result, value);
        c.enter(resume);
        let (facts, span) = (self.facts.get(), self.span.get());
        self.fallbacks.borrow_mut().push(Fallback { failed, parts, facts, span, result, resume });
        Term::Computed(result.into(), if stays_int { Traits::INT } else { Traits::EXISTS })
    }

    /// Emits what each guard does when it fails, out of the way of the code that usually runs.
    pub(super) fn emit_fallbacks(&self) {
        let c = self.c;
        for Fallback { failed, parts, facts, span, result, resume } in self.fallbacks.take() {
            c.enter(failed);
            c.at(span);
            self.facts.set(facts);
            let text = c.text_of(&c.join(&parts));
            match result.ty {
                Type::Int => c.assign(result, c.host("text_calculate", &[text])),
                _ => c.assign(result, c.text_of(&self.evaluate_late(text))),
            }
            c.jump(resume);
        }
    }

    fn evaluate_late(&self, text: Value) -> Term {
        Term::Computed(
            self.c.evaluate_with(self.running.instance, text, &self.locals_to_lend()),
            Traits::EXISTS,
        )
    }
}

fn passes_in<'a>(line: &'a Line<'_>, range: &Range) -> impl Iterator<Item = &'a Template> {
    let inside = line.parse().passes.iter().filter(|(start, _)| range.contains(start));
    inside.map(|(_, template)| template)
}

/// Where the first factor of a product is, if it is one byte. A minus sign there negates the whole
/// product, as it should, so that value needs no guard against one.
fn leading_factor(text: &[u8], expr: &Expr) -> Option<usize> {
    let ExprKind::Binary { operator: Operator::Multiply, left, .. } = &expr.kind else {
        return None;
    };
    (text[left.range.clone()].trim_ascii_end().len() == 1).then_some(left.range.start)
}

/// The late path of one `eval`.
pub(super) struct Fallback {
    failed: BlockId,
    parts: Vec<Term>,
    facts: Facts,
    span: Span,
    result: Local,
    resume: BlockId,
}

struct Guard<'a> {
    body: &'a Body<'a>,
    failed: Option<BlockId>,
    /// Ints that have been found to have no minus sign.
    checked: Vec<Value>,
    wants_numbers: bool,
}

impl Guard<'_> {
    /// Tests that a value is no syntax, and gives it as it is known from then on.
    fn pass(&mut self, term: &Term, may_be_negative: bool) -> Term {
        let c = self.body.c;
        let &Term::Computed(value, traits) = term else { return term.clone() };
        match value.ty {
            Type::Entity => self.require(value),
            Type::Text if self.wants_numbers || traits.has(Traits::NUMERAL) => {
                let number = c.text_to_natural(value);
                self.require(c.ge(number, 0));
                return Term::natural(number);
            }
            Type::Text => self.require(c.host("text_is_inert", &[value])),
            _ if traits.has(Traits::NATURAL) || may_be_negative => {}
            _ => {
                if !self.checked.contains(&value) {
                    self.require(c.ge(value, 0));
                    self.checked.push(value);
                }
                return Term::Computed(value, traits | Traits::NATURAL);
            }
        }
        Term::Computed(value, traits | Traits::FILLED)
    }

    fn require(&mut self, condition: Value) {
        let c = self.body.c;
        c.jump_unless(condition, *self.failed.get_or_insert_with(|| c.block()));
    }
}
