//! What can be chosen on the page: every node of the graph, and the items that it does not draw.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use trigc_diagnostics::{Sources, Span};
use trigc_ir::Module;
use trigc_ir::level::{Effect, Level, Outcome, Quotes, Subject, Words};
use trigc_listing::{Listing, labels};

use super::listings::{Listings, Passage};
use super::{Line, shown};
use crate::excerpts::{Owners, stretches};
use crate::{Graph, Influence, Kind, NodeId, ViewId};

/// An entry for a node has that node's id.
pub(super) type EntryId = NodeId;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageEntry {
    kind: Kind,
    /// "trigger", or the dialect's word for it.
    noun: &'static str,
    key: String,
    name: String,
    /// What other entries' rows call it.
    mention: String,
    summary: String,
    /// Unique in its view, and the same after edits to other entries.
    address: String,
    pub view: Option<ViewId>,
    starts_disabled: bool,
    /// Whether one of its steps ends the level so.
    wins: bool,
    loses: bool,
    /// Whether authors know it by its key.
    shows_key: bool,
    /// What `show` says of it: the word that leads each row, and the row.
    rows: Vec<(Option<&'static str>, String)>,
    /// The entries that its rows mention.
    mentions: Vec<EntryId>,
    /// The edges that leave it.
    links: Vec<Link>,
    place: Option<Line>,
    source: Vec<Passage>,
    #[serde(skip)]
    stretches: Vec<Span>,
}

#[derive(Serialize)]
struct Link {
    to: EntryId,
    verb: &'static str,
    effect: Influence,
    place: Option<Line>,
}

pub(super) struct Entries<'a> {
    pub all: Vec<PageEntry>,
    sources: &'a Sources,
    /// By module.
    ids: FxHashMap<(usize, Subject), EntryId>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(graph: &Graph, modules: &[Module], sources: &'a Sources) -> Self {
        let mut entries = Self { all: Vec::new(), sources, ids: FxHashMap::default() };
        for node in &graph.nodes {
            entries.ids.extend(node.subject.map(|subject| ((node.module, subject), node.id)));
            let noun = if node.kind == Kind::Missing { "missing" } else { "trigger" };
            let entry = PageEntry::new(node.kind, noun, &node.key, node.view);
            entries.all.push(PageEntry {
                name: shown(&node.name),
                summary: shown(&node.summary),
                shows_key: node.shows_key,
                starts_disabled: node.starts_disabled,
                place: node.span.map(|span| Line::of(sources, span)),
                stretches: Vec::from_iter(node.span),
                ..entry
            });
        }
        for edge in &graph.edges {
            let (to, verb, effect) = (edge.to, edge.verb, edge.effect);
            let place = edge.span.map(|span| Line::of(sources, span));
            edge.from.inspect(|it| entries.all[it.0].links.push(Link { to, verb, effect, place }));
        }
        for (module, Module { level, .. }) in modules.iter().enumerate() {
            for item in level.items.ids().map(Subject::from) {
                entries.ids.entry((module, item)).or_insert_with(|| {
                    let (key, view) =
                        (level.key_and_name(item)[0], graph.views.of(module, level, item));
                    entries.all.push(PageEntry::new(Kind::Object, "", key, view));
                    NodeId(entries.all.len() - 1)
                });
            }
            let listing = Listing::new(level, sources);
            level.subjects().for_each(|subject| entries.describe(module, level, &listing, subject));
        }
        entries.house_the_rest();
        entries
    }

    pub(super) fn id(&self, module: usize, subject: Subject) -> EntryId {
        self.ids[&(module, subject)]
    }

    /// Adds one for something that only a plan has, such as a wall.
    pub(super) fn add_terrain(&mut self, name: &str, span: Span, view: ViewId) -> EntryId {
        let entry = PageEntry::new(Kind::Object, "terrain", name, Some(view));
        let place = Some(Line::of(self.sources, span));
        self.all.push(PageEntry { place, stretches: vec![span], ..entry });
        NodeId(self.all.len() - 1)
    }

    /// Triggers come first, so that a row that is also an item's is the trigger's.
    pub(super) fn owners(&self) -> Owners<'a, EntryId> {
        let mut entries: Vec<_> = self.all.iter().enumerate().collect();
        entries.retain(|(_, entry)| entry.kind != Kind::Missing);
        entries.sort_by_key(|(_, entry)| entry.kind != Kind::Trigger);
        let claims = entries.into_iter();
        let claims =
            claims.flat_map(|(id, it)| it.stretches.iter().map(move |&it| (it, NodeId(id))));
        Owners::new(self.sources, claims)
    }

    pub(super) fn finish(mut self, files: &mut Listings) -> Vec<PageEntry> {
        let mut counts = FxHashMap::default();
        for entry in &mut self.all {
            entry.source = files.quote(self.sources, &entry.stretches);
            entry.address = match entry.kind {
                Kind::Trigger => entry.key.clone(),
                _ => format!("{} {}", entry.noun, entry.key),
            };
            let count = counts.entry((entry.view, entry.address.clone())).or_insert(0);
            *count += 1;
            if *count > 1 {
                entry.address += &format!(" ({count})");
            }
        }
        self.all
    }

    fn describe(&mut self, module: usize, level: &Level, listing: &Listing, subject: Subject) {
        let (mut mentions, mut seen) = (Vec::new(), FxHashSet::default());
        let facts = if let Subject::Item(id) = subject { &level.items[id].facts[..] } else { &[] };
        let uses =
            facts.iter().chain(level.behaviour(subject).into_iter().flat_map(|it| it.uses()));
        for says in uses {
            says.mentions(&mut |it| mentions.extend(seen.insert(it).then(|| self.id(module, it))));
        }
        let (id, rows) = (self.id(module, subject), listing.rows(subject));
        let entry = &mut self.all[id.0];
        entry.mention = shown(&Words::new(level, self.sources, Quotes::Double).name(subject));
        entry.rows =
            labels(&rows).zip(&rows).map(|(label, row)| (label, shown(&row.text))).collect();
        entry.place = level.head(subject).map(|span| Line::of(self.sources, span));
        (entry.mentions, entry.stretches) = (mentions, stretches(level, subject));
        let effects = || level.behaviour(subject).into_iter().flat_map(|it| it.effects());
        [entry.wins, entry.loses] = [Outcome::Win, Outcome::Lose]
            .map(|outcome| effects().any(|(_, effect)| effect == Effect::End(outcome)));
        if let Subject::Item(item) = subject {
            let item = &level.items[item];
            entry.name = shown(if item.name.is_empty() { &entry.mention } else { &item.name });
            let number = (!item.name.is_empty()).then(|| format!(" {}", item.key));
            entry.summary = shown(&(item.noun.to_owned() + &number.unwrap_or_default()));
            entry.noun = item.noun;
        }
    }

    /// An entry with no view of its own goes with the first that leans on it.
    fn house_the_rest(&mut self) {
        for id in 0..self.all.len() {
            let PageEntry { mentions, links, .. } = &self.all[id];
            let others: Vec<_> = links.iter().map(|it| it.to).chain(mentions.clone()).collect();
            for other in others {
                let views = [self.all[id].view, self.all[other.0].view];
                (self.all[id].view, self.all[other.0].view) =
                    (views[0].or(views[1]), views[1].or(views[0]));
            }
        }
    }
}

impl PageEntry {
    fn new(kind: Kind, noun: &'static str, key: &str, view: Option<ViewId>) -> Self {
        Self {
            kind,
            noun,
            key: shown(key),
            name: shown(key),
            mention: shown(key),
            summary: String::new(),
            address: String::new(),
            view,
            starts_disabled: false,
            wins: false,
            loses: false,
            shows_key: false,
            rows: Vec::new(),
            mentions: Vec::new(),
            links: Vec::new(),
            place: None,
            source: Vec::new(),
            stretches: Vec::new(),
        }
    }
}
