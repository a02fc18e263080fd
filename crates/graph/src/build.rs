//! Turns a module's symbols into nodes and edges.

use rustc_hash::{FxHashMap, FxHashSet};
use trigc_check::{GroupId, Index};
use trigc_diagnostics::{Sources, Span, text};
use trigc_ir::{Definition, Effect, Id, Module, Name, NamespaceId, Reference, Scope, TriggerId};

use crate::{Edge, Graph, Influence, Kind, Node, NodeId, Place};

pub(crate) fn add_module(graph: &mut Graph, module: &Module, sources: &Sources) {
    let mut builder = Builder {
        first: graph.nodes.len(),
        part: part(module, sources),
        graph,
        module,
        sources,
        index: Index::new(&module.level.symbols),
        groups: FxHashMap::default(),
        names: FxHashMap::default(),
    };
    for trigger in module.level.triggers.values() {
        let node = builder.node(Kind::Trigger, &trigger.key, &trigger.summary, Some(trigger.head));
        node.starts_disabled = trigger.activity.starts_disabled();
        if !trigger.name.is_empty() {
            node.name.clone_from(&trigger.name);
        }
    }
    let linking = linking_variables(module);
    for reference in &module.level.symbols.references {
        match module.level.symbols.relations[reference.relation].effect {
            Effect::Read | Effect::Write if !linking.contains(&name_of(module, reference)) => {}
            Effect::Read | Effect::Write => builder.variable(reference),
            _ => builder.reference(reference),
        }
    }
}

/// The module's one file, or else its dialect.
fn part(module: &Module, sources: &Sources) -> String {
    let mut files = module.level.triggers.values().iter().map(|trigger| trigger.span.file);
    match files.next() {
        Some(first) if files.all(|file| file == first) => sources[first].name.clone(),
        _ => module.dialect.to_owned(),
    }
}

type FullName = (NamespaceId, Name, Scope);

fn name_of(module: &Module, reference: &Reference) -> FullName {
    (module.level.symbols.relations[reference.relation].namespace, reference.key, reference.scope)
}

/// The variables that more than one trigger touches.
fn linking_variables(module: &Module) -> FxHashSet<FullName> {
    let mut first_users = FxHashMap::default();
    let is_shared = |reference: &&Reference| {
        matches!(
            module.level.symbols.relations[reference.relation].effect,
            Effect::Read | Effect::Write
        ) && reference.from.is_some_and(|user| {
            *first_users.entry(name_of(module, reference)).or_insert(user) != user
        })
    };
    module.level.symbols.references.iter().filter(is_shared).map(|it| name_of(module, it)).collect()
}

struct Builder<'a> {
    graph: &'a mut Graph,
    module: &'a Module,
    sources: &'a Sources,
    index: Index,
    part: String,
    /// The node of the module's first trigger; the others follow it.
    first: usize,
    /// `None` for a group with no trigger in it.
    groups: FxHashMap<GroupId, Option<NodeId>>,
    names: FxHashMap<FullName, NodeId>,
}

impl Builder<'_> {
    fn reference(&mut self, reference: &Reference) {
        let from = reference.from.map(|from| self.trigger(from));
        let groups = self.index.seen_by(&self.module.level.symbols, reference);
        let mut targets: Vec<_> = groups.clone().filter_map(|group| self.group(group)).collect();
        // Sounds, houses and the like start nothing.
        let effect = self.module.level.symbols.relations[reference.relation].effect;
        if targets.is_empty() && from.is_some() && effect != Effect::Use {
            let kind = if groups.count() == 0 { Kind::Missing } else { Kind::Object };
            targets.push(self.named(kind, reference));
        }
        // A trigger that is spread over several rows names itself in each.
        targets.retain(|&to| effect != Effect::Use || Some(to) != from);
        targets.into_iter().for_each(|to| self.edge(from, to, reference));
    }

    fn variable(&mut self, reference: &Reference) {
        let variable = self.named(Kind::Variable, reference);
        let user = reference.from.map(|from| self.trigger(from));
        match (self.module.level.symbols.relations[reference.relation].effect, user) {
            (Effect::Read, Some(user)) => self.edge(Some(variable), user, reference),
            (Effect::Read, None) => {}
            _ => self.edge(user, variable, reference),
        }
    }

    fn edge(&mut self, from: Option<NodeId>, to: NodeId, reference: &Reference) {
        let relation = &self.module.level.symbols.relations[reference.relation];
        let verb = if relation.effect == Effect::Read { "is read by" } else { relation.verb };
        let place = Some(Place::of(self.sources, reference.span));
        self.graph.edges.push(Edge { from, to, verb, effect: relation.effect.into(), place });
    }

    fn trigger(&self, trigger: TriggerId) -> NodeId {
        NodeId(self.first + trigger.index())
    }

    /// The group's only trigger, or a node that stands for all of them.
    fn group(&mut self, group: GroupId) -> Option<NodeId> {
        if let Some(&node) = self.groups.get(&group) {
            return node;
        }
        let definitions = &self.module.level.symbols.definitions;
        let members = self.index.members(group).iter().map(|&id| &definitions[id]);
        let members: Vec<_> =
            members.filter_map(|it| Some((it, self.trigger(it.trigger?)))).collect();
        let node = match members[..] {
            [] => None,
            [(_, only)] => Some(only),
            [(first, _), ..] => {
                let hub = self.defined(Kind::Group, first);
                self.graph.edges.extend(members.iter().map(|&(definition, to)| {
                    let place = definition.span.map(|span| Place::of(self.sources, span));
                    Edge { from: Some(hub), to, verb: "includes", effect: Influence::Member, place }
                }));
                Some(hub)
            }
        };
        *self.groups.entry(group).or_insert(node)
    }

    fn named(&mut self, kind: Kind, reference: &Reference) -> NodeId {
        let (symbols, name) = (&self.module.level.symbols, name_of(self.module, reference));
        if let Some(&node) = self.names.get(&name) {
            return node;
        }
        let group = self.index.seen_by(symbols, reference).next();
        let node = match group.and_then(|group| self.index.members(group).first()) {
            Some(&definition) => self.defined(kind, &symbols.definitions[definition]),
            None => {
                let written = self.sources.text(reference.span);
                self.node(kind, &written, symbols.namespaces[name.0].noun, Some(reference.span)).id
            }
        };
        *self.names.entry(name).or_insert(node)
    }

    fn defined(&mut self, kind: Kind, definition: &Definition) -> NodeId {
        let symbols = &self.module.level.symbols;
        let key = text(definition.spelling(symbols, self.sources));
        let node =
            self.node(kind, &key, symbols.namespaces[definition.namespace].noun, definition.span);
        if let Some(title) = definition.title {
            node.name = text(&symbols.names[title]).into_owned();
            node.summary = format!("{} {key}", node.summary);
        }
        node.id
    }

    fn node(&mut self, kind: Kind, key: &str, summary: &str, span: Option<Span>) -> &mut Node {
        let id = NodeId(self.graph.nodes.len());
        self.graph.nodes.push_mut(Node {
            id,
            kind,
            key: key.to_owned(),
            name: key.to_owned(),
            summary: summary.to_owned(),
            dialect: self.module.dialect,
            part: self.part.clone(),
            starts_disabled: false,
            place: span.map(|span| Place::of(self.sources, span)),
            findings: Vec::new(),
            source: Vec::new(),
        })
    }
}
