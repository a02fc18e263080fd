//! Where each local lives. It has registers unless something could write or remove it by name at
//! run time; then it is stored with the instance.

use std::borrow::Cow;
use std::cell::Cell;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::value::{canonical_int, trim};
use trigc_dg_text::{CHAIN_VARIABLE, Expr, ExprKind, Operator, Verb, is_filler};
use trigc_ir::{Local, Type, Value};

use super::Body;
use super::facts::{Facts, Held, MOST_REGISTERS, Shape};
use super::publish::made_in_any_context;
use crate::lower::built_ins::BuiltIn;
use crate::lower::shared::Program;
use crate::lower::value::{Term, Traits};
use crate::syntax::{Line, LineKind, Trigger};
use crate::vocabulary::{Raised, TriggerType, lower_case};

#[derive(Default)]
pub(super) struct Locals {
    /// Every name that the trigger spells out as a local, and its place in `registers`.
    homes: FxHashMap<Vec<u8>, Option<usize>>,
    registers: Vec<Registers>,
    /// What it makes global.
    global_names: FxHashSet<Vec<u8>>,
}

struct Registers {
    name: Vec<u8>,
    /// By [`Held`], each made when it is first needed.
    locals: [Cell<Option<Local>>; 3],
    /// Whether a line reads or writes it, other than by late evaluation.
    is_used: Cell<bool>,
}

impl Locals {
    pub(super) fn of(program: &Program<'_>, trigger: &Trigger<'_>, stores_all: bool) -> Self {
        let lines = || trigger.body.lines.iter().filter(|line| line.kind != LineKind::Comment);
        let types: Vec<_> = types(program, trigger).collect();
        let is_bound = |name| types.iter().any(|it| binds(it, name));
        let bound = program.event_variables.iter().filter(|(name, _)| is_bound(name));
        let mut names: Vec<Vec<u8>> = bound.map(|(name, _)| name.as_bytes().into()).collect();
        let bound_count = names.len();
        let (mut stored, mut published) = (FxHashMap::default(), Vec::new());
        let mut computed: Vec<Vec<u8>> = Vec::from_iter(stores_all.then(Vec::new));
        for line in lines().filter(|line| line.verb != Verb::Game) {
            let verb = line.verb;
            let by_name = match verb {
                Verb::Set | Verb::Eval => false,
                Verb::Extract | Verb::Letter | Verb::MakeUid => true,
                Verb::Global | Verb::Unset | Verb::Remote => true,
                _ => continue,
            };
            let name = line.name().into_owned();
            match name.find_byte(b'%') {
                // A start as short as a filler word could become one, and then any name may follow.
                Some(at) if may_become_filler(&name[..at]) => computed.push(Vec::new()),
                Some(at) => computed.push(name[..at].into()),
                None if verb == Verb::Global => published.push(name),
                None if by_name => _ = stored.insert(name, None),
                None => names.push(name),
            }
        }
        let global_names = published.iter().cloned().collect();
        if !published.is_empty() {
            let unfit = made_in_any_context(lines());
            stored
                .extend(published.into_iter().filter(|it| unfit.contains(it)).map(|it| (it, None)));
        }
        computed.sort_unstable();
        computed.dedup();

        let mentioned = mentioned_beside_indirection(trigger);
        let mut locals = Self { homes: stored, registers: Vec::new(), global_names };
        for (index, name) in names.into_iter().enumerate() {
            locals.homes.entry(name).or_insert_with_key(|name| {
                let in_registers = locals.registers.len() < MOST_REGISTERS
                    && (index < bound_count
                        || mentioned.as_ref().is_none_or(|it| it.contains(&name[..])))
                    && name != CHAIN_VARIABLE
                    && BuiltIn::named(name).is_none()
                    && (0..=name.len()).all(|end| {
                        computed.binary_search_by(|it| it[..].cmp(&name[..end])).is_err()
                    });
                in_registers.then(|| {
                    locals.registers.push(Registers {
                        name: name.clone(),
                        locals: Default::default(),
                        is_used: false.into(),
                    });
                    locals.registers.len() - 1
                })
            });
        }
        locals
    }

    /// Notes what a comparison that has held says about an int local, which spares later guards.
    pub(super) fn narrow(&self, facts: &mut Facts, line: &Line<'_>) {
        let Some(expr) = &line.parse().condition else { return };
        let ExprKind::Binary { operator, left, right, .. } = &expr.ungrouped().kind else { return };
        let side = |side: &Expr| trim(&line.text.bytes[side.range.clone()]);
        let ([b'%', name @ .., b'%'], Some(limit)) = (side(left), canonical_int(side(right)))
        else {
            return;
        };
        let Some(shape) = self.slot(&lower_case(name)).map(|slot| &mut facts.locals[slot]) else {
            return;
        };
        if shape.held == Held::Int && !name.iter().any(|byte| b"%.".contains(byte)) {
            shape.traits = shape.traits
                | match operator {
                    Operator::Less | Operator::LessOrEqual => {
                        Traits::SMALL.when(limit < Traits::SMALL_LIMIT)
                    }
                    Operator::Greater | Operator::GreaterOrEqual => {
                        Traits::NATURAL.when(limit >= 0)
                    }
                    _ => Traits::NONE,
                };
        }
    }

    pub(super) fn has(&self, name: &[u8]) -> bool {
        self.homes.contains_key(name)
    }

    /// Whether the trigger has a variable that could hide this built-in name.
    pub(super) fn may_hide(&self, name: &[u8]) -> bool {
        self.has(name) || self.global_names.contains(name)
    }

    pub(super) fn slot(&self, name: &[u8]) -> Option<usize> {
        self.homes.get(name)?.inspect(|&slot| self.registers[slot].is_used.set(true))
    }

    /// A bit for each, by its place among the program's. A game that keeps its own variables is
    /// asked for only these, since late evaluation finds the rest where they are.
    pub(super) fn used_event_variables(&self, program: &Program<'_>) -> u32 {
        let is_used = |name: &str| {
            let slot = self.homes.get(name.as_bytes()).copied().flatten();
            slot.is_some_and(|slot| self.registers[slot].is_used.get())
        };
        program.event_variables.iter().rfold(0, |bits, it| bits << 1 | u32::from(is_used(it.0)))
    }
}

/// The names in references, if the trigger has `%%`. Any other local of such a trigger is an entry
/// of a table, and is better left where late evaluation looks.
fn mentioned_beside_indirection<'a>(trigger: &'a Trigger<'_>) -> Option<FxHashSet<Cow<'a, [u8]>>> {
    let lines = &trigger.body.lines;
    let names = |line: &'a Line<'_>| {
        line.references().map(|it| lower_case(&line.text.bytes[it.name.clone()]))
    };
    lines.iter().any(Line::is_indirect).then(|| lines.iter().flat_map(names).collect())
}

fn may_become_filler(start: &[u8]) -> bool {
    let endings = ["", "n", "m", "om", "rom", "h", "th", "ith", "e", "he", "t", "o"];
    start.is_empty() || endings.iter().any(|ending| is_filler(&[start, ending.as_bytes()].concat()))
}

/// What the trigger's letters mean for each kind of owner, since any kind may be given it.
fn types<'a>(
    program: &Program<'a>,
    trigger: &Trigger<'_>,
) -> impl Iterator<Item = &'a TriggerType> + use<'a> {
    let letters = trigger.header.types;
    program.vocabulary.types.iter().filter(move |it| letters.has(it.letter))
}

fn binds(of: &TriggerType, name: &str) -> bool {
    of.binding(name.as_bytes()).is_some()
}

impl Body<'_> {
    /// Takes the event's variables, before anything can start another trigger.
    pub(super) fn bind_event(&self) {
        let c = self.c;
        let types: Vec<_> = types(c.program, self.trigger).collect();
        let own = || types.iter().filter(|it| it.kind == self.trigger.kind && it.is_event());
        let always_binds = |it: &TriggerType, name| binds(it, name) && it.raised != Raised::InPart;
        for &(name, global) in &c.program.event_variables {
            if !types.iter().any(|it| binds(it, name)) {
                continue;
            }
            let is_bound = own().next().is_some() && own().all(|it| always_binds(it, name));
            let (value, slot) =
                (c.get(global), self.locals.homes.get(name.as_bytes()).copied().flatten());
            let text = || match value.ty {
                Type::Entity => c.choose(value, || c.entity_text(value), || Value::UNSET),
                _ => value,
            };
            match slot {
                Some(slot) if is_bound && value.ty == Type::Entity => {
                    let bound = own().filter_map(|it| it.binding(name.as_bytes()));
                    let kind =
                        bound.map(|it| Traits::kind_of(it.holds)).reduce(|all, one| all & one);
                    self.hold(slot, &Term::entity_of(kind.unwrap_or_default(), value), true)
                }
                Some(slot) => self.hold(slot, &Term::unknown(text()), is_bound),
                None => {
                    let text = text();
                    c.when(c.text_is_set(text), || {
                        c.set_local(self.running.instance, c.text(name), text)
                    });
                }
            }
            slot.inspect(|&slot| self.learn(|facts| facts.locals[slot].is_from_event = true));
        }
        self.note_shown();
    }

    /// Gives a game that keeps its own variables those that have changed, for its `stat` to list.
    pub(super) fn show_locals(&self) {
        let (c, shapes) = (self.c, self.facts.get().locals);
        if shapes.iter().all(|shape| shape.is_shown) {
            return;
        }
        c.when_hosted(|| {
            for (slot, shape) in shapes.iter().enumerate().filter(|it| !it.1.is_shown) {
                let value = c.text_of(&Term::unknown(self.register(slot, shape.held).into()));
                c.host("hosted_set_local", &[c.text(&self.locals.registers[slot].name), value]);
            }
        });
    }

    pub(super) fn note_shown(&self) {
        self.learn(|facts| facts.locals.iter_mut().for_each(|shape| shape.is_shown = true));
    }

    /// A local, or else the owner's global, by its lower-case name. Unset if there is neither.
    pub(super) fn read(&self, name: &[u8], has_field: bool) -> Term {
        let c = self.c;
        let by_name = || match has_field {
            true => c.read(self.running.instance, c.text(name)),
            false => c.read_bare(self.running.instance, c.text(name)),
        };
        let Some(slot) = self.locals.slot(name) else { return Term::unknown(by_name()) };
        let Shape { held, traits, is_bound, .. } = self.facts.get().locals[slot];
        if held == Held::Nowhere {
            return self.facts.get().global(slot).unwrap_or_else(|| Term::unknown(by_name()));
        }
        let value = self.register(slot, held).into();
        match is_bound {
            true => Term::Computed(value, traits),
            false => Term::unknown(c.choose(c.text_is_set(value), || value, by_name)),
        }
    }

    pub(super) fn write(&self, name: &[u8], value: Term) {
        if name.contains(&b'.') {
            return self.c.refuse_name(self.c.text(name));
        }
        let value = self.c.existing(value);
        match self.locals.slot(name) {
            Some(slot) => self.hold(slot, &value, true),
            None => {
                self.c.set_local(self.running.instance, self.c.text(name), self.c.text_of(&value))
            }
        }
    }

    /// Where to put a value that is about to be written to a local, so that it need not be moved.
    pub(super) fn destination(&self, name: &[u8], ty: Type) -> Local {
        let slot = self.locals.slot(name).filter(|_| !name.contains(&b'.'));
        slot.map_or_else(|| self.c.local(ty), |slot| self.register(slot, Held::for_type(ty)))
    }

    fn hold(&self, slot: usize, term: &Term, is_bound: bool) {
        let value = match term {
            Term::Known(bytes) => {
                canonical_int(bytes).map_or_else(|| self.c.text(bytes), Value::from)
            }
            Term::Computed(value, _) => *value,
        };
        let held = Held::for_type(value.ty);
        let register = self.register(slot, held);
        if value != register.into() {
            self.c.assign(register, value);
        }
        let shape =
            Shape { held, traits: term.traits(), is_bound, is_shown: false, is_from_event: false };
        self.learn(|facts| facts.locals[slot] = shape);
    }

    pub(super) fn register(&self, slot: usize, held: Held) -> Local {
        let (index, ty) = match held {
            Held::Int => (0, Type::Int),
            Held::Entity => (1, Type::Entity),
            Held::Text | Held::Nowhere => (2, Type::Text),
        };
        let cell = &self.locals.registers[slot].locals[index];
        let local = cell.get().unwrap_or_else(|| self.c.local(ty));
        cell.set(Some(local));
        local
    }

    /// Moves to their text registers the locals that are held differently on another path.
    pub(super) fn convert(&self, from: &Facts, to: &Facts) {
        for slot in 0..self.locals.registers.len() {
            let held = from.locals[slot].held;
            if held != to.locals[slot].held && held != Held::Nowhere && held != Held::Text {
                let value = self.register(slot, held).into();
                let text = if held == Held::Int {
                    self.c.concat(&[value])
                } else {
                    self.c.entity_text(value)
                };
                self.c.assign(self.register(slot, Held::Text), text);
            }
        }
    }

    /// The locals that late evaluation cannot see: their names in one text, and then their values.
    pub(super) fn locals_to_lend(&self) -> Vec<Value> {
        let (mut names, mut values) = (Vec::new(), vec![Value::UNSET]);
        for (slot, shape) in self.facts.get().locals.iter().enumerate() {
            if shape.held != Held::Nowhere {
                names.push(&self.locals.registers[slot].name[..]);
                let value = self.register(slot, shape.held).into();
                values.push(match shape.held {
                    Held::Entity if shape.is_from_event => self.c.event_entity_text(value),
                    _ => self.c.text_of(&Term::unknown(value)),
                });
            }
        }
        values[0] = self.c.text(names.join(&b' '));
        if names.is_empty() { Vec::new() } else { values }
    }
}
