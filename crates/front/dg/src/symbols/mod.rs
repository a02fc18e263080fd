//! Who defines and uses each vnum and each global variable, for the shared checks, the graph and
//! the editor.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_dg_text::{ExprKind, Operator, Range, Verb, is_abbreviation};
use trigc_diagnostics::{Span, Spanned, text};
use trigc_ir::{
    Complaint, Effect, Listing, Module, Namespace, NamespaceId, Openness, Relation, RelationId,
    Scope, Symbols, TriggerId,
};

use crate::analysis::{Analysis, Call, Found, Holds, Name, Origin, Parsed, Script, Use};
use crate::catalogue::{Catalogue, Shelf};
use crate::rules;
use crate::syntax::{Kind, Trigger, Vnum};
use crate::vocabulary::{Argument, Effect as FieldEffect, Vocabulary, lower_case};

/// Adds the triggers to `module`, in the order of the world's, and all their names. Gives the
/// namespace of variables.
pub(crate) fn declare(
    module: &mut Module,
    analysis: &Analysis<'_>,
    catalogue: &Catalogue<'_>,
    vocabulary: &Vocabulary,
) -> NamespaceId {
    let mut uses_of_vnum = FxHashMap::<Vnum, usize>::default();
    let mut collector = Collector::new(&mut module.symbols, catalogue, vocabulary.highest_vnum);
    collector.world();
    for script in &analysis.scripts {
        let trigger = script.trigger;
        let count = uses_of_vnum.entry(trigger.vnum.value).or_default();
        *count += 1;
        let key = match *count {
            1 => trigger.vnum.value.to_string(),
            count => format!("{}.{count}", trigger.vnum.value),
        };
        let entry =
            trigc_ir::Trigger::new(key, text(&trigger.name.bytes), trigger.span, trigger.vnum.span);
        let id = module.triggers.push(trigc_ir::Trigger { summary: script.summary(), ..entry });
        collector.script(script, id);
    }
    collector.globals
}

/// How a vnum is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Attaches,
    Detaches,
    Loads,
    Mentions,
    Tests,
}

struct Collector<'a> {
    symbols: &'a mut Symbols,
    catalogue: &'a Catalogue<'a>,
    shelves: FxHashMap<Shelf, NamespaceId>,
    relations: FxHashMap<(Shelf, Usage, bool), RelationId>,
    globals: NamespaceId,
    reads: RelationId,
    writes: RelationId,
    /// The first trigger with each name, in lower case.
    by_name: FxHashMap<Vec<u8>, Vnum>,
    highest_vnum: i32,
    from: Option<TriggerId>,
    /// The vnums that the current trigger has used so far.
    mentioned: FxHashSet<(Shelf, Vnum)>,
}

impl<'a> Collector<'a> {
    fn new(symbols: &'a mut Symbols, catalogue: &'a Catalogue<'a>, highest_vnum: i32) -> Self {
        let mut shelves = FxHashMap::default();
        let triggers = Namespace {
            suggest: false,
            duplicate: Some(
                Complaint::new(rules::DUPLICATE_VNUM, "there is already a trigger {name}")
                    .label("the game finds only one of them")
                    .help("give one of them a vnum of its own"),
            ),
            unused: Some(
                Complaint::new(rules::UNATTACHED_TRIGGER, "nothing attaches trigger {name}")
                    .label("it never runs"),
            ),
            ..Namespace::new("trigger", Openness::Closed)
        };
        shelves.insert(Shelf::Triggers, symbols.namespaces.push(triggers));
        for kind in Kind::STOCK {
            let namespace =
                Namespace { suggest: false, ..Namespace::new(kind.noun(), Openness::Closed) };
            shelves.insert(Shelf::Prototypes(kind), symbols.namespaces.push(namespace));
        }
        let globals = symbols.namespaces.push(Namespace::new("variable", Openness::Open));
        let reads = symbols.relations.push(Relation::new(globals, "reads", Effect::Read));
        let writes = symbols.relations.push(Relation::new(globals, "stores", Effect::Write));
        let named =
            catalogue.world.triggers.iter().rev().filter(|_| catalogue.target.attaches_by_name());
        let by_name = named
            .map(|trigger| (trigger.name.bytes.to_ascii_lowercase(), trigger.vnum.value))
            .collect();
        Self {
            symbols,
            catalogue,
            shelves,
            relations: FxHashMap::default(),
            globals,
            reads,
            writes,
            by_name,
            highest_vnum,
            from: None,
            mentioned: FxHashSet::default(),
        }
    }

    fn world(&mut self) {
        let world = self.catalogue.world;
        for prototype in &world.prototypes {
            self.define(
                Shelf::Prototypes(prototype.kind),
                prototype.vnum,
                prototype.name,
                Scope::Within(0),
            );
        }
        for attachment in world.attachments() {
            self.refer(Shelf::Triggers, Usage::Attaches, attachment.trigger);
        }
        for (name, _) in
            world.zones.iter().flat_map(|zone| &zone.resets).filter_map(|reset| reset.variable)
        {
            self.symbols.define(self.globals, lower_case(name.value), name.span);
        }
    }

    fn script(&mut self, script: &Script<'_>, id: TriggerId) {
        self.from = Some(id);
        self.mentioned.clear();
        self.trigger(script.trigger);
        for line in &script.lines {
            line.calls.iter().for_each(|call| self.call(script, line, call));
            line.uses.iter().for_each(|found| self.reference(line, found));
            self.vnum_tests(line);
            self.global_write(line);
        }
    }

    fn trigger(&mut self, trigger: &Trigger<'_>) {
        let scope =
            match trigger.kind.owner().filter(|_| self.catalogue.target.numbers_kinds_apart()) {
                Some(owner) => Scope::Within(owner as u32),
                None => Scope::Within(0),
            };
        let (from, is_decidable) = (self.from, self.catalogue.knows_owners_of(trigger));
        let definition = self.define(Shelf::Triggers, trigger.vnum, &trigger.name.bytes, scope);
        (definition.trigger, definition.used_outside) = (from, !is_decidable);
    }

    /// The game does not load a file that its index leaves out, so each has a scope of its own.
    fn define(
        &mut self,
        shelf: Shelf,
        vnum: Spanned<Vnum>,
        title: &[u8],
        scope: Scope,
    ) -> &mut trigc_ir::Definition {
        let is_unlisted = self.catalogue.listing(vnum.span.file) == Listing::Unlisted;
        let (key, title) = (vnum.value.to_string(), self.symbols.name(title));
        let spelling = self.symbols.name(&key);
        let definition = self.symbols.define(self.shelves[&shelf], key, vnum.span);
        (definition.title, definition.spelling) = (Some(title), Some(spelling));
        definition.scope =
            if is_unlisted { Scope::Within(vnum.span.file.0.saturating_add(3)) } else { scope };
        definition
    }

    fn refer(&mut self, shelf: Shelf, usage: Usage, vnum: Spanned<Vnum>) {
        // A trigger that uses a missing vnum on ten lines has one mistake.
        let is_first = self.from.is_none() || self.mentioned.insert((shelf, vnum.value));
        let is_decidable = is_first && self.catalogue.can_decide(shelf, vnum.value);
        let Some(relation) = self.relation(shelf, usage, is_decidable) else { return };
        let sees_all = self.catalogue.listing(vnum.span.file) == Listing::Unlisted
            || (shelf == Shelf::Triggers && self.catalogue.target.numbers_kinds_apart());
        let reference = self.symbols.refer(relation, vnum.value.to_string(), vnum.span);
        reference.from = self.from;
        reference.scope = if sees_all { Scope::Everywhere } else { Scope::Within(0) };
    }

    fn relation(&mut self, shelf: Shelf, usage: Usage, is_decidable: bool) -> Option<RelationId> {
        let namespace = *self.shelves.get(&shelf)?;
        let new = || self.symbols.relations.push(relation(namespace, shelf, usage, is_decidable));
        Some(*self.relations.entry((shelf, usage, is_decidable)).or_insert_with(new))
    }

    fn refer_to_number(&mut self, shelf: Shelf, usage: Usage, line: &Parsed<'_>, range: &Range) {
        // -1 is the vnum of a player and of no key, 0 is how scripts write "none", and a corpse has
        // the vnum after the highest. Where a test takes a larger number, it is an id.
        let is_vnum =
            |&number: &i32| number > 0 && (usage != Usage::Tests || number <= self.highest_vnum);
        if let Some(number) = line.number(range).filter(is_vnum) {
            self.refer(shelf, usage, Spanned::new(Vnum(number), line.span(&line.trimmed(range))));
        }
    }

    fn call(&mut self, script: &Script<'_>, line: &Parsed<'_>, call: &Call<'_>) {
        let says = |argument, full: &str| {
            call.argument(argument)
                .is_some_and(|word| is_abbreviation(line.text(&word.range), full.as_bytes()))
        };
        for (argument, word) in &call.arguments {
            let (kind, usage) = match argument {
                Argument::Trigger => {
                    self.attach(line, &word.range);
                    continue;
                }
                // A small number is a place in the owner's list.
                Argument::Attached
                    if line.number(&word.range).is_some_and(|number| number > 20) =>
                {
                    self.refer_to_number(Shelf::Triggers, Usage::Detaches, line, &word.range);
                    continue;
                }
                Argument::Loaded if says(Argument::LoadKind, "mob") => (Kind::Mob, Usage::Loads),
                Argument::Loaded if says(Argument::LoadKind, "obj") => (Kind::Object, Usage::Loads),
                Argument::Word if says(Argument::LoadKind, "mob") => (Kind::Room, Usage::Mentions),
                Argument::Text if says(Argument::DoorField, "room") => {
                    (Kind::Room, Usage::Mentions)
                }
                Argument::Text if says(Argument::DoorField, "key") => {
                    (Kind::Object, Usage::Mentions)
                }
                Argument::OwnKind => (script.kind(), Usage::Mentions),
                Argument::Room | Argument::Place => (Kind::Room, Usage::Mentions),
                Argument::Mob => (Kind::Mob, Usage::Mentions),
                Argument::Object => (Kind::Object, Usage::Mentions),
                _ => continue,
            };
            self.refer_to_number(Shelf::Prototypes(kind), usage, line, &word.range);
        }
    }

    fn attach(&mut self, line: &Parsed<'_>, range: &Range) {
        let name = line
            .literal(range)
            .filter(|_| self.catalogue.target.attaches_by_name() && line.number(range).is_none());
        match name.and_then(|name| self.by_name.get(&*lower_case(name))) {
            Some(&vnum) => {
                self.refer(Shelf::Triggers, Usage::Attaches, Spanned::new(vnum, line.span(range)))
            }
            None if let Some(name) = name => {
                let is_decidable = self.catalogue.is_complete(Shelf::Triggers);
                let Some(relation) = self.relation(Shelf::Triggers, Usage::Attaches, is_decidable)
                else {
                    return;
                };
                self.symbols.refer(relation, name, line.span(range)).from = self.from;
            }
            None => self.refer_to_number(Shelf::Triggers, Usage::Attaches, line, range),
        }
    }

    fn reference(&mut self, line: &Parsed<'_>, found: &Use<'_>) {
        if let Origin::Global = found.origin {
            self.global_read(line, found, &found.reference.name);
        }
        for (step, &(of, field)) in found.reference.steps.iter().zip(&found.steps) {
            let argument = match (field, found.origin) {
                (Found::Global, _) => {
                    self.global_read(line, found, &step.field);
                    None
                }
                (Found::Field(field), _)
                    if field.effect == FieldEffect::Test && of.kind().is_none() =>
                {
                    None
                }
                (Found::Field(field), _) => field.parameter,
                (Found::Operand, Origin::BuiltIn(variable)) => {
                    self.tested(
                        variable.parameters.first().map(|first| first.argument),
                        line,
                        &step.field,
                    );
                    variable.parameters.get(1).copied()
                }
                _ => None,
            };
            match (argument.map(|parameter| parameter.argument), &step.argument) {
                (Some(Argument::Variable), Some(range)) => self.global_read(line, found, range),
                (argument, Some(range)) => self.tested(argument, line, range),
                _ => {}
            }
        }
    }

    fn tested(&mut self, argument: Option<Argument>, line: &Parsed<'_>, range: &Range) {
        let shelf = match argument {
            Some(Argument::Mob) => Shelf::Prototypes(Kind::Mob),
            Some(Argument::Object) => Shelf::Prototypes(Kind::Object),
            Some(Argument::Room) => Shelf::Prototypes(Kind::Room),
            Some(Argument::Trigger) => Shelf::Triggers,
            _ => return,
        };
        self.refer_to_number(shelf, Usage::Tests, line, range);
    }

    /// `%actor.vnum% == 3001`, and the like.
    fn vnum_tests(&mut self, line: &Parsed<'_>) {
        let Some(expression) = &line.expression else { return };
        expression.walk(&mut |part| {
            let ExprKind::Binary {
                operator: Operator::Equal | Operator::NotEqual,
                left,
                right,
                ..
            } = &part.kind
            else {
                return;
            };
            for (side, other) in [(left, right), (right, left)] {
                let last = line.sole_use(&side.range).and_then(|found| found.steps.last());
                if let Some(&(of, Found::Field(field))) = last
                    && let Some(kind) = Holds::kind(of).filter(|_| field.name == "vnum")
                {
                    self.refer_to_number(Shelf::Prototypes(kind), Usage::Tests, line, &other.range);
                }
            }
        });
    }

    fn global_read(&mut self, line: &Parsed<'_>, found: &Use<'_>, range: &Range) {
        if let Some(name) = line.fixed(found, range).filter(|name| !name.contains(&b'%')) {
            self.global(self.reads, name, line.span(&(range.start..range.start + name.len())));
        }
    }

    fn global_write(&mut self, line: &Parsed<'_>) {
        let Some(word) = line.statement_argument(Argument::Variable) else { return };
        let (Name::Exact(name), span) = (line.name(word), line.span(&word.range)) else { return };
        if matches!(line.verb(), Some(Verb::Global | Verb::Remote)) {
            self.symbols.define(self.globals, lower_case(name), span);
        }
        self.global(self.writes, name, span);
    }

    fn global(&mut self, relation: RelationId, name: &[u8], span: Span) {
        self.symbols.refer(relation, lower_case(name), span).from = self.from;
    }
}

fn relation(namespace: NamespaceId, shelf: Shelf, usage: Usage, is_decidable: bool) -> Relation {
    let (verb, effect, label) = match usage {
        Usage::Attaches => {
            ("attaches", Effect::Attach, "the game logs an error, and attaches nothing")
        }
        Usage::Detaches => ("detaches", Effect::Disable, "nothing is detached"),
        Usage::Loads => ("loads", Effect::Use, "the game logs an error, and loads nothing"),
        Usage::Mentions => ("uses", Effect::Use, "the game logs an error, and does nothing"),
        Usage::Tests => ("tests", Effect::Use, "this never matches"),
    };
    let noun = match shelf {
        Shelf::Triggers => "trigger",
        Shelf::Prototypes(kind) => kind.noun(),
    };
    let relation = Relation::new(namespace, verb, effect);
    let complaint =
        Complaint::new(rules::UNDEFINED_VNUM, format!("there is no {noun} {{name}}")).label(label);
    if is_decidable { relation.undefined(complaint) } else { relation }
}
