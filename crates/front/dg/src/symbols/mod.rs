//! Who defines and uses each vnum and each variable, for the shared checks, the graph and the
//! editor.

mod catalogue;
pub(crate) mod locals;
pub(crate) mod mentions;

pub(crate) use catalogue::{Catalogue, Shelf};
use mentions::{Access, Mention, Usage};
use rustc_hash::{FxHashMap, FxHashSet};
use trigc_diagnostics::{Sources, Span, Spanned};
use trigc_ir::{
    Effect, Id, Listing, Namespace, NamespaceId, Openness, Relation, RelationId, Scope, Symbols,
    TriggerId, Wording,
};

use crate::rules;
use crate::syntax::{Kind, Trigger, Vnum};
use crate::vocabulary::lower_case;

/// Every name that the world defines or uses, given what each trigger mentions.
pub(crate) fn declare<'a>(
    catalogue: &Catalogue<'_>,
    mentions: impl Iterator<Item = &'a [Mention]>,
    sources: &Sources,
) -> Symbols {
    let mut symbols = Symbols::default();
    let mut collector = Collector::new(&mut symbols, catalogue, sources);
    collector.world();
    let triggers = catalogue.world.triggers.iter().zip((0..).map(TriggerId));
    for ((trigger, id), mentions) in triggers.zip(mentions) {
        collector.script(trigger, mentions, id);
    }
    symbols
}

struct Collector<'a> {
    symbols: &'a mut Symbols,
    catalogue: &'a Catalogue<'a>,
    shelves: FxHashMap<Shelf, NamespaceId>,
    relations: FxHashMap<(Shelf, Usage, bool), RelationId>,
    variables: NamespaceId,
    reads: RelationId,
    writes: RelationId,
    uses: RelationId,
    sources: &'a Sources,
    from: Option<TriggerId>,
    /// The vnums that the current trigger has used so far.
    mentioned: FxHashSet<(Shelf, Vnum)>,
}

impl<'a> Collector<'a> {
    fn new(symbols: &'a mut Symbols, catalogue: &'a Catalogue<'a>, sources: &'a Sources) -> Self {
        let mut shelves = FxHashMap::default();
        let triggers = Namespace {
            suggest: false,
            duplicate: Some(
                Wording::new(rules::DUPLICATE_VNUM, "there is already a trigger {name}")
                    .label("the game finds only one of them")
                    .help("give one of them a vnum of its own"),
            ),
            unused: Some(
                Wording::new(rules::UNATTACHED_TRIGGER, "nothing attaches trigger {name}")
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
        let variables = symbols.namespaces.push(Namespace::new("variable", Openness::Open));
        let reads = symbols.relations.push(Relation::new(variables, "reads", Effect::Read));
        let writes = symbols.relations.push(Relation::new(variables, "stores", Effect::Write));
        let uses = symbols.relations.push(Relation::new(variables, "uses", Effect::Use));
        Self {
            symbols,
            catalogue,
            shelves,
            relations: FxHashMap::default(),
            variables,
            reads,
            writes,
            uses,
            sources,
            from: None,
            mentioned: FxHashSet::default(),
        }
    }

    fn world(&mut self) {
        let world = self.catalogue.world;
        for owner in world.digests().flat_map(|digest| &digest.owners) {
            self.define(Shelf::Prototypes(owner.kind), owner.vnum, &owner.name, Scope::Within(0));
        }
        for attachment in world.attachments() {
            self.refer(Shelf::Triggers, Usage::Attaches, attachment.trigger);
        }
        for name in world.digests().flat_map(|digest| &digest.variables) {
            self.variable(Access::Defines, name.span, Scope::Everywhere);
        }
    }

    fn script(&mut self, trigger: &Trigger<'_>, mentions: &[Mention], id: TriggerId) {
        self.from = Some(id);
        self.mentioned.clear();
        self.trigger(trigger);
        let own = Scope::Within(id.index() as u32);
        for mention in mentions {
            match mention {
                &Mention::Vnum(shelf, usage, vnum) => self.refer(shelf, usage, vnum),
                Mention::TriggerName(name) => self.attach_by_name(name),
                &Mention::Global(access, span) => self.variable(access, span, Scope::Everywhere),
                &Mention::Local(access, span) => self.variable(access, span, own),
                Mention::Bound(name) => self.symbols.define(self.variables, name, None).scope = own,
            }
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
        let (mut digits, title) = (itoa::Buffer::new(), self.symbols.names.store(title));
        let definition =
            self.symbols.define(self.shelves[&shelf], digits.format(vnum.value.0), vnum.span);
        (definition.title, definition.spelling) = (Some(title), Some(definition.key));
        // The kinds of owner have the first numbers.
        let own = Scope::Within((Kind::STOCK.len() + vnum.span.file.index()) as u32);
        definition.scope = if is_unlisted { own } else { scope };
        definition
    }

    fn refer(&mut self, shelf: Shelf, usage: Usage, vnum: Spanned<Vnum>) {
        // A trigger that uses a missing vnum on ten lines has one mistake.
        let is_first = self.from.is_none() || self.mentioned.insert((shelf, vnum.value));
        let is_decidable = is_first
            && self.catalogue.can_decide(shelf, vnum.value)
            && !self.catalogue.is_displaced(shelf, vnum.value);
        let Some(relation) = self.relation(shelf, usage, is_decidable) else { return };
        let sees_all = self.catalogue.listing(vnum.span.file) == Listing::Unlisted
            || (shelf == Shelf::Triggers && self.catalogue.target.numbers_kinds_apart());
        let mut digits = itoa::Buffer::new();
        let reference = self.symbols.refer(relation, digits.format(vnum.value.0), vnum.span);
        reference.from = self.from;
        reference.scope = if sees_all { Scope::Everywhere } else { Scope::Within(0) };
    }

    fn relation(&mut self, shelf: Shelf, usage: Usage, is_decidable: bool) -> Option<RelationId> {
        let namespace = *self.shelves.get(&shelf)?;
        let new = || self.symbols.relations.push(relation(namespace, shelf, usage, is_decidable));
        Some(*self.relations.entry((shelf, usage, is_decidable)).or_insert_with(new))
    }

    fn attach_by_name(&mut self, name: &Spanned<Vec<u8>>) {
        if let Some(vnum) = self.catalogue.vnum_named(&name.value) {
            return self.refer(Shelf::Triggers, Usage::Attaches, Spanned::new(vnum, name.span));
        }
        let is_decidable = self.catalogue.is_complete(Shelf::Triggers);
        if let Some(relation) = self.relation(Shelf::Triggers, Usage::Attaches, is_decidable) {
            self.symbols.refer(relation, &name.value, name.span).from = self.from;
        }
    }

    fn variable(&mut self, access: Access, span: Span, scope: Scope) {
        let name = lower_case(self.sources.slice(span));
        let (relation, from) = match access {
            Access::Defines => {
                return self.symbols.define(self.variables, name, span).scope = scope;
            }
            Access::Reads => (self.reads, self.from),
            Access::Stores => {
                self.variable(Access::Defines, span, scope);
                (self.writes, self.from)
            }
            Access::Deletes => (self.writes, self.from),
            Access::Uses => (self.uses, None),
        };
        let reference = self.symbols.refer(relation, name, span);
        (reference.scope, reference.from) = (scope, from);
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
    let wording =
        Wording::new(rules::UNDEFINED_VNUM, format!("there is no {noun} {{name}}")).label(label);
    if is_decidable { relation.undefined(wording) } else { relation }
}
