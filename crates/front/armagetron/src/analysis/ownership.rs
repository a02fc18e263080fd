//! The one model behind the three spellings of ownership: nested, flat, and the engine's lists.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Diagnostic, Findings, Span, Spanned, quote};

use crate::rules;
use crate::syntax::{Attribute, Element, Map};
use crate::vocabulary::Kind;

pub(crate) type Id<'a> = Spanned<&'a str>;

/// Team `3` has nothing to do with player `3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Team,
    Player,
}

#[derive(Default)]
pub(crate) struct Ownership<'a> {
    /// The ids of each series, in order of first appearance.
    ids: [Vec<&'a str>; 2],
    rows: [FxHashMap<&'a str, usize>; 2],
    /// Each place that defines an id.
    pub definitions: Vec<Definition<'a>>,
    pub links: Vec<Link<'a>>,
    /// The team id of each player id's first link.
    pub team_of: FxHashMap<&'a str, &'a str>,
    pub spawns: Vec<Spawn<'a>>,
    /// Whether any id is in the wiki's spellings, whose rules reject a map where the engine is lax.
    pub follows_wiki: bool,
}

pub(crate) struct Definition<'a> {
    pub series: Series,
    pub id: Id<'a>,
    /// A `team` or `player` element, whose id has to be unique. Elsewhere ids repeat freely.
    pub is_element: bool,
}

pub(crate) struct Link<'a> {
    pub player: &'a str,
    pub team: &'a str,
    pub span: Span,
}

pub(crate) struct Spawn<'a> {
    pub element: &'a Element,
    /// By [`Series`].
    pub owners: [Option<&'a str>; 2],
}

impl<'a> Ownership<'a> {
    pub(crate) fn of(map: &'a Map, findings: &mut Findings) -> Self {
        let mut ownership = Self::default();
        map.items().for_each(|item| ownership.read(item, [None, None], findings));
        ownership
    }

    pub(crate) fn ids(&self, series: Series) -> &[&'a str] {
        &self.ids[series as usize]
    }

    pub(crate) fn row(&self, series: Series, id: &str) -> Option<usize> {
        self.rows[series as usize].get(id).copied()
    }

    /// The ids of the map, such as `red_1`, that an effect group names and its list cuts in pieces.
    pub(crate) fn cut_by<'e>(&self, group: &'e Element, series: Series) -> Vec<Id<'e>> {
        let ids = group.given(series.group_attribute()).into_iter().flat_map(punctuated);
        ids.filter(|id| self.row(series, id.value).is_some()).collect()
    }

    /// Reads an element that inherits the ids `around` it.
    fn read(&mut self, element: &'a Element, around: [Option<Id<'a>>; 2], findings: &mut Findings) {
        match element.kind {
            Kind::Ownership => return element.children.iter().for_each(|it| self.read_lists(it)),
            Kind::Team | Kind::Player | Kind::Spawn => {}
            _ => return,
        }
        let mut ids = around;
        let mut added = None;
        for series in Series::BOTH {
            let Some(attribute) = element.given(series.attribute()) else { continue };
            let id = Spanned::new(attribute.text.value.as_str(), attribute.text.span);
            match around[series as usize] {
                _ if id.value.is_empty() => findings.push(empty_id(attribute)),
                Some(outer) if outer.value != id.value => {
                    findings.push(contradiction(series, id, outer))
                }
                Some(_) => {}
                None => {
                    self.define(series, id, element.kind != Kind::Spawn);
                    self.follows_wiki = true;
                    ids[series as usize] = Some(id);
                    added = Some(id.span);
                }
            }
        }
        if let ([Some(team), Some(player)], Some(span)) = (ids, added) {
            self.link(player.value, team.value, span);
        }
        match element.kind {
            Kind::Spawn => {
                self.spawns.push(Spawn { element, owners: ids.map(|id| Some(id?.value)) })
            }
            _ => element.children.iter().for_each(|child| self.read(child, ids, findings)),
        }
    }

    fn read_lists(&mut self, entry: &'a Element) {
        let [teams, players] = Series::BOTH.map(|series| {
            let ids = entry.given(series.attribute()).map(engine_list).unwrap_or_default();
            ids.iter().for_each(|&id| self.define(series, id, false));
            ids
        });
        let Some(first) = teams.first() else { return };
        // A second team is already a conflict, and more would only repeat it.
        let second = teams.iter().find(|team| team.value != first.value);
        for player in players {
            self.link(player.value, first.value, player.span);
            second.inspect(|team| self.link(player.value, team.value, team.span));
        }
    }

    fn define(&mut self, series: Series, id: Id<'a>, is_element: bool) {
        let ids = &mut self.ids[series as usize];
        self.rows[series as usize].entry(id.value).or_insert_with(|| {
            ids.push(id.value);
            ids.len() - 1
        });
        self.definitions.push(Definition { series, id, is_element });
    }

    fn link(&mut self, player: &'a str, team: &'a str, span: Span) {
        self.team_of.entry(player).or_insert(team);
        self.links.push(Link { player, team, span });
    }
}

impl Series {
    pub(crate) const BOTH: [Self; 2] = [Self::Team, Self::Player];

    pub(crate) fn noun(self) -> &'static str {
        ["team id", "player id"][self as usize]
    }

    pub(crate) fn attribute(self) -> &'static str {
        ["teamId", "playerId"][self as usize]
    }

    pub(crate) fn group_attribute(self) -> &'static str {
        ["teamOwners", "owners"][self as usize]
    }

    /// The ids that a zone or an effect group itself lists, or `None` if it has no such attribute.
    pub(crate) fn listed_by(self, element: &Element) -> Option<Vec<Id<'_>>> {
        match element.kind {
            Kind::EffectGroup => element.given(self.group_attribute()).map(engine_list),
            kind if kind.is_zone() => {
                let parts = element.given(self.attribute())?.split(|it| it == ',');
                Some(parts.filter(|id| !id.value.is_empty()).collect())
            }
            _ => None,
        }
    }
}

/// The engine splits a list at any white space or punctuation.
fn engine_list(attribute: &Attribute) -> Vec<Id<'_>> {
    let parts = attribute.split(|it| it.is_ascii_whitespace() || it.is_ascii_punctuation());
    parts.filter(|id| !id.value.is_empty()).collect()
}

/// What looks like one id in one of the engine's lists, and is not.
pub(crate) fn punctuated(list: &Attribute) -> impl Iterator<Item = Id<'_>> {
    let ids = list.split(|it| it == ',' || it.is_ascii_whitespace());
    ids.filter(|id| id.value.contains(|it: char| it.is_ascii_punctuation()))
}

pub(crate) fn empty_id(attribute: &Attribute) -> Diagnostic {
    Diagnostic::new(
        rules::UNCLEAR_OWNER,
        attribute.whole,
        format!("`{}` has an empty id", attribute.name),
    )
    .label("so nobody can tell who owns this")
}

fn contradiction(series: Series, id: Id, outer: Id) -> Diagnostic {
    let message = format!(
        "this spawn has the {} {}, inside {}",
        series.noun(),
        quote(id.value),
        quote(outer.value)
    );
    Diagnostic::new(rules::UNCLEAR_OWNER, id.span, message)
        .label("so nobody can tell who owns it")
        .related(outer.span, "it inherits this id")
        .help("drop the attribute, or move the spawn out")
}
