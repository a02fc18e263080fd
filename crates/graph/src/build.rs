//! Turns a level into nodes and edges.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::Index;
use trigc_diagnostics::{Sources, Span};
use trigc_ir::level::{Control, Effect, ItemKind, Level, Need, Quotes, Start, Subject, Words};
use trigc_ir::{Id, ItemId, Module};
use trigc_listing::{Listing, summary};

use crate::{Edge, Graph, Influence, Kind, Node, NodeId, Place};

pub(crate) fn add_module(graph: &mut Graph, modules: &[Module], index: usize, sources: &Sources) {
    let (module, level) = (&modules[index], &modules[index].level);
    let mut builder = Builder {
        first: graph.nodes.len(),
        part: part(module, sources),
        graph,
        module,
        index,
        sources,
        listing: Listing::new(level, sources),
        items: FxHashMap::default(),
    };
    for (id, trigger) in level.triggers.iter() {
        let summary = summary(&Words::new(level, sources, Quotes::Double), &trigger.behaviour);
        builder.subject(Kind::Trigger, id.into(), summary).starts_disabled =
            trigger.behaviour.start != Start::On;
    }
    let deeds = deeds(level);
    let drawn = drawn_items(level, &deeds);
    for (actor, effect, span) in deeds {
        let is_drawn = |target| !matches!(target, Subject::Item(item) if !drawn.contains(&item));
        if let Some(target) = effect.target().filter(|&it| is_drawn(it)) {
            builder.deed(actor, effect, target, span);
        }
    }
    builder.links();
    builder.names();
}

/// The module's one file, or else its dialect.
fn part(module: &Module, sources: &Sources) -> String {
    let mut files = module.level.triggers.values().iter().map(|trigger| trigger.span.file);
    match files.next() {
        Some(first) if files.all(|file| file == first) => sources[first].name.clone(),
        _ => module.dialect.to_owned(),
    }
}

type Deed = (Subject, Effect, Span);

/// Every effect of a step, and a read of each variable that an event or a condition is about.
fn deeds(level: &Level) -> Vec<Deed> {
    let mut deeds = Vec::new();
    for (actor, behaviour) in level.behaviours() {
        for clause in behaviour.clauses() {
            let mut read = Vec::from_iter(if let Need::Variable(item, ..) = clause.needs {
                Some(item)
            } else {
                None
            });
            clause.says.mentions(&mut |it| match it {
                Subject::Item(item) if level.items[item].is_variable() && !read.contains(&item) => {
                    read.push(item)
                }
                _ => {}
            });
            deeds
                .extend(read.into_iter().map(|item| (actor, Effect::Read(item), clause.says.span)));
        }
        deeds.extend(behaviour.effects().map(|(step, effect)| (actor, effect, step.says.span)));
    }
    deeds
}

/// The items that tie behaviours together: a variable that two of them touch, whatever is
/// switched, and whatever itself has an effect.
fn drawn_items(level: &Level, deeds: &[Deed]) -> FxHashSet<ItemId> {
    let (mut drawn, mut first_users) = (FxHashSet::default(), FxHashMap::default());
    for &(actor, effect, _) in deeds {
        let Some(Subject::Item(item)) = effect.target() else { continue };
        let is_shared =
            level.items[item].is_variable() && *first_users.entry(item).or_insert(actor) != actor;
        drawn.extend((is_shared || matches!(effect, Effect::Switch(..))).then_some(item));
    }
    let is_drawn = |effect: Effect| {
        effect.target().is_some_and(|it| !matches!(it, Subject::Item(it) if !drawn.contains(&it)))
    };
    let actors = deeds
        .iter()
        .filter(|it| is_drawn(it.1))
        .filter_map(|it| if let Subject::Item(item) = it.0 { Some(item) } else { None });
    let actors: Vec<_> = actors.collect();
    drawn.extend(actors);
    drawn
}

struct Builder<'a> {
    graph: &'a mut Graph,
    module: &'a Module,
    /// The module's position in its project.
    index: usize,
    sources: &'a Sources,
    listing: Listing<'a>,
    part: String,
    /// The node of the module's first trigger; the others follow it.
    first: usize,
    items: FxHashMap<ItemId, NodeId>,
}

impl Builder<'_> {
    fn deed(&mut self, actor: Subject, effect: Effect, target: Subject, span: Span) {
        let (influence, verb) = match effect {
            Effect::Switch(Control::Enable, _) => {
                (Influence::Enable, self.verb(trigc_ir::Effect::Enable, "enables"))
            }
            Effect::Switch(Control::Disable, _) => (Influence::Disable, "disables"),
            Effect::Switch(Control::Destroy, _) => (Influence::Disable, "destroys"),
            Effect::Switch(Control::Detach, _) => (Influence::Disable, "detaches"),
            Effect::Switch(Control::Force, _) => (Influence::Call, "forces"),
            Effect::Switch(Control::Attach, _) => (Influence::Attach, "attaches"),
            Effect::Write(..) => (Influence::Write, self.verb(trigc_ir::Effect::Write, "writes")),
            Effect::Delete(_) => (Influence::Write, "deletes"),
            Effect::Read(_) => (Influence::Read, "is read by"),
            _ => (Influence::Use, "creates"),
        };
        let ends = [self.node_of(actor), self.node_of(target)];
        let [from, to] = if influence == Influence::Read { [ends[1], ends[0]] } else { ends };
        self.edge(Some(from), to, verb, influence, Some(span));
    }

    /// The dialect's own word, if it has one.
    fn verb(&self, effect: trigc_ir::Effect, usual: &'static str) -> &'static str {
        let relations = self.module.level.symbols.relations.values();
        relations.iter().find(|it| it.effect == effect).map_or(usual, |it| it.verb)
    }

    /// A trigger that rides on another.
    fn links(&mut self) {
        for (id, trigger) in self.module.level.triggers.iter() {
            for carrier in &trigger.behaviour.carriers {
                if let Some(from @ Subject::Trigger(_)) = carrier.says.value(0).subject() {
                    let (from, to) = (self.node_of(from), self.node_of(id.into()));
                    self.edge(Some(from), to, "links", Influence::Attach, Some(carrier.says.span));
                }
            }
        }
    }

    /// What only the names can tell: where the level itself names a trigger, and where a trigger
    /// names what nothing defines.
    fn names(&mut self) {
        let (symbols, mut missing) = (&self.module.level.symbols, FxHashMap::default());
        let index = Index::new(symbols);
        for reference in &symbols.references {
            let relation = &symbols.relations[reference.relation];
            let (influence, span) = (Influence::from(relation.effect), reference.span);
            let first = index.seen_by(symbols, reference).flat_map(|it| index.members(it)).next();
            let to = match (reference.from, first, influence) {
                (_, _, Influence::Read | Influence::Write) | (Some(_), _, Influence::Use) => None,
                (None, Some(&first), _) => {
                    symbols.definitions[first].trigger.map(|it| self.node_of(it.into()))
                }
                (Some(_), None, _) => Some(
                    *missing
                        .entry((relation.namespace, reference.key, reference.scope))
                        .or_insert_with(|| {
                            let noun = symbols.namespaces[relation.namespace].noun;
                            self.node(
                                Kind::Missing,
                                &self.sources.text(span),
                                noun.to_owned(),
                                Some(span),
                            )
                            .id
                        }),
                ),
                _ => None,
            };
            let from = reference.from.map(|it| self.node_of(it.into()));
            to.inspect(|&to| self.edge(from, to, relation.verb, influence, Some(span)));
        }
    }

    fn edge(
        &mut self,
        from: Option<NodeId>,
        to: NodeId,
        verb: &'static str,
        effect: Influence,
        span: Option<Span>,
    ) {
        let place = span.map(|span| Place::of(self.sources, span));
        self.graph.edges.push(Edge { from, to, verb, effect, place, span });
    }

    /// A group of one is drawn as its trigger.
    fn node_of(&mut self, subject: Subject) -> NodeId {
        let level = &self.module.level;
        let (id, members) = match (subject, level.members(&subject)) {
            (Subject::Item(id), members @ ([] | [_, _, ..])) => (id, members),
            (_, members) => return NodeId(self.first + members[0].index()),
        };
        if let Some(&node) = self.items.get(&id) {
            return node;
        }
        let item = &level.items[id];
        let kind = match item.kind {
            ItemKind::Variable(_) => Kind::Variable,
            _ if members.is_empty() => Kind::Object,
            _ => Kind::Group,
        };
        let summary = if item.name.is_empty() {
            item.noun.to_owned()
        } else {
            format!("{} {}", item.noun, item.key)
        };
        let node = self.subject(kind, subject, summary).id;
        for &member in members {
            let to = self.node_of(member.into());
            self.edge(Some(node), to, "includes", Influence::Member, level.head(member.into()));
        }
        *self.items.entry(id).or_insert(node)
    }

    fn subject(&mut self, kind: Kind, subject: Subject, summary: String) -> &mut Node {
        let (level, words) = (&self.module.level, self.listing.lines(subject));
        let [key, name] = level.key_and_name(subject);
        let view = self.graph.views.of(self.index, level, subject);
        let node = self.node(kind, key, summary, level.head(subject));
        (node.words, node.subject, node.view) = (words, Some(subject), view);
        if !name.is_empty() {
            name.clone_into(&mut node.name);
        }
        node
    }

    fn node(&mut self, kind: Kind, key: &str, summary: String, span: Option<Span>) -> &mut Node {
        let id = NodeId(self.graph.nodes.len());
        self.graph.nodes.push_mut(Node {
            id,
            kind,
            key: key.to_owned(),
            name: key.to_owned(),
            summary,
            words: Vec::new(),
            dialect: self.module.dialect,
            part: self.part.clone(),
            starts_disabled: false,
            place: span.map(|span| Place::of(self.sources, span)),
            findings: Vec::new(),
            shows_key: kind == Kind::Trigger && self.module.level.shows_keys,
            module: self.index,
            subject: None,
            view: None,
            span,
        })
    }
}
