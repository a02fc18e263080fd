//! A typed view of the tables: elements, attributes, the DTDs that have them, and target selectors.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{self, Row, Spelt};
use trigc_ir::level::{Term, Terms};

spelt! {
    /// What an element is. One XML name has several kinds where its place changes its rules.
    Kind {
        Document Resource Map Settings Setting World OldWorld OldMap Field Axes Axis
        Team Player Ownership TeamOwnership Spawn Seat
        Wall ObstacleWall Point SavePos RestorePos Line Rectangle
        PlainZone ZoneV1 PlainCircle Move Teleport Checkpoint
        Zone Circle Polygon MovingPoint Color Enter Inside Leave Outside
        EffectGroup User Target Effect ZoneInfluence Rotation Scale MonitorInfluence
        Monitor OnOver OnUnder InRange OutsideRange
    }
}

#[derive(Debug)]
pub(crate) struct ElementRules {
    pub name: &'static str,
    pub features: Features,
    pub children: Vec<ChildGroup>,
    pub attributes: Vec<AttributeRules>,
    pub term: Arc<Term>,
}

/// Kinds of child that may stand at one place in their parent.
#[derive(Debug)]
pub(crate) struct ChildGroup {
    pub kinds: Vec<Kind>,
    pub required: bool,
    pub repeats: bool,
    pub anywhere: bool,
}

#[derive(Debug)]
pub(crate) struct AttributeRules {
    pub name: &'static str,
    pub ty: Type,
    pub absent: Absent,
    pub features: Features,
}

/// What leaving an attribute out means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absent {
    Means(&'static str),
    /// It is required, unless the DTD has this feature.
    Refused {
        unless: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Text,
    /// Text in an attribute whose name matches in any case.
    Id,
    Int,
    Number,
    /// `a` or `a;b`.
    Linear,
    /// `c0;c1;...`.
    Poly,
    /// `P` or `P:Q`.
    Driven,
    /// Numbers between spaces.
    Numbers,
    Hex,
    /// A version 1 effect, of which each DTD has its own list.
    ZoneEffect,
    Choice(Vec<&'static str>),
}

/// A DTD needs one of these space-separated features; none means that every DTD will do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features(&'static str);

#[derive(Debug)]
pub(crate) struct Dtd {
    pub name: &'static str,
    /// Whether it ships with the game, rather than with a fork.
    pub stock: bool,
    features: &'static str,
    fork_effects: &'static str,
}

/// Whom a `Target` selects.
#[derive(Debug)]
pub(crate) struct Selector {
    pub name: &'static str,
    pub among: Among,
    /// Whether they have to be alive or dead; `None` takes both.
    pub alive: Option<bool>,
    pub picks_one: bool,
    pub term: Arc<Term>,
}

spelt! {
    /// A set of players, as seen from the one who set a trigger off.
    Among {
        Oneself = "self",
        Mates = "mates",
        Team = "team",
        Others = "others",
        Rivals = "rivals",
        Everyone = "everyone",
        Owners = "owners",
        OwningTeams = "owning-teams",
    }
}

pub(crate) const STOCK_EFFECTS: [&str; 3] = ["death", "win", "fortress"];

static ELEMENTS: LazyLock<Vec<ElementRules>> = LazyLock::new(|| {
    let rules = |row: Row<'static>| {
        let rules = ElementRules {
            name: row.get("name"),
            features: Features(row.get("feature")),
            children: row.get("children").split_whitespace().map(child_group).collect(),
            attributes: Vec::new(),
            term: term(&row),
        };
        (Kind::built_in(row.get("element")), rules)
    };
    let by_kind: BTreeMap<_, _> =
        table::built_in(include_str!("../tables/elements.tsv")).map(rules).collect();
    assert_eq!(by_kind.len(), Kind::WORDS.len(), "every kind of element has a row");
    let mut elements: Vec<_> = by_kind.into_values().collect();
    for row in table::built_in(include_str!("../tables/attributes.tsv")) {
        for kind in kinds(row.get("elements")) {
            let attributes = row.get("names").split(' ').map(|name| attribute(name, &row));
            elements[kind as usize].attributes.extend(attributes);
        }
    }
    elements
});

pub(crate) static DTDS: LazyLock<Vec<Dtd>> = LazyLock::new(|| {
    let dtd = |row: Row<'static>| Dtd {
        name: row.get("name"),
        stock: row.get("stock") == "yes",
        features: row.get("features"),
        fork_effects: row.get("fork_effects"),
    };
    table::built_in(include_str!("../tables/dtds.tsv")).map(dtd).collect()
});

pub(crate) static SELECTORS: LazyLock<Vec<Selector>> = LazyLock::new(|| {
    let selector = |row: Row<'static>| Selector {
        name: row.get("name"),
        among: Among::built_in(row.get("among")),
        alive: (row.get("state") != "any").then(|| row.get("state") == "alive"),
        picks_one: row.get("pick") == "one",
        term: term(&row),
    };
    table::built_in(include_str!("../tables/selectors.tsv")).map(selector).collect()
});

/// What an `Effect` can do.
pub(crate) static EFFECTS: LazyLock<Vec<Arc<Term>>> = LazyLock::new(|| {
    table::built_in(include_str!("../tables/effects.tsv")).map(|row| term(&row)).collect()
});

pub(crate) static TERMS: LazyLock<Terms> =
    LazyLock::new(|| Terms::built_in(include_str!("../tables/terms.tsv"), |_| None));

fn term(row: &Row) -> Arc<Term> {
    Arc::new(Term::read(row, |_| None).expect("the built-in table is well formed"))
}

fn kinds(cell: &str) -> impl Iterator<Item = Kind> {
    cell.split([' ', '|']).map(Kind::built_in)
}

fn child_group(group: &str) -> ChildGroup {
    ChildGroup {
        kinds: kinds(group.trim_matches(['&', '?', '*', '+'])).collect(),
        required: !group.ends_with(['?', '*']),
        repeats: group.ends_with(['*', '+']),
        anywhere: group.starts_with('&'),
    }
}

fn attribute(name: &'static str, row: &Row<'static>) -> AttributeRules {
    let ty = match row.get("type") {
        "text" => Type::Text,
        "id" => Type::Id,
        "int" => Type::Int,
        "number" => Type::Number,
        "linear" => Type::Linear,
        "poly" => Type::Poly,
        "driven" => Type::Driven,
        "numbers" => Type::Numbers,
        "hex" => Type::Hex,
        "zone-effect" => Type::ZoneEffect,
        "effect" => Type::Choice(EFFECTS.iter().map(|it| it.name.as_str()).collect()),
        "selector" => Type::Choice(SELECTORS.iter().map(|it| it.name).collect()),
        choices => Type::Choice(choices.split_terminator('|').collect()),
    };
    let default = row.get("default");
    let required = default.strip_prefix('!').map(|unless| Absent::Refused { unless });
    let absent = required.unwrap_or(Absent::Means(default));
    AttributeRules { name, ty, absent, features: Features(row.get("feature")) }
}

impl Kind {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Kind::WORDS.iter().map(|&(_, kind)| kind).filter(|&kind| kind != Self::Document)
    }

    pub(crate) fn rules(self) -> &'static ElementRules {
        &ELEMENTS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.rules().name
    }

    /// The kinds that may stand directly inside this one.
    pub(crate) fn child_kinds(self) -> impl Iterator<Item = Self> + Clone {
        self.rules().children.iter().flat_map(|group| &group.kinds).copied()
    }

    /// Element names match in any case, since the wiki writes them in lower case.
    pub(crate) fn is_named(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub(crate) fn is_zone(self) -> bool {
        matches!(self, Self::PlainZone | Self::ZoneV1 | Self::Zone)
    }
}

impl AttributeRules {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        let is = |spelling: &str| spelling.eq_ignore_ascii_case(name);
        match self.ty {
            Type::Id => is(self.name) || (self.name == "playerId" && is("personId")),
            _ => self.name == name,
        }
    }
}

impl Selector {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        SELECTORS.iter().find(|selector| selector.name == name)
    }
}

impl Dtd {
    /// The DTD that a DOCTYPE names, in whatever folder.
    pub(crate) fn named(path: &str) -> Option<&'static Self> {
        let name = path.rsplit('/').next()?;
        DTDS.iter().find(|dtd| dtd.name == name)
    }

    pub(crate) fn has(&self, feature: &str) -> bool {
        self.features.split(' ').any(|it| it == feature)
    }

    pub(crate) fn allows(&self, Features(needed): Features) -> bool {
        needed.is_empty() || needed.split(' ').any(|feature| self.has(feature))
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        STOCK_EFFECTS.into_iter().chain(self.fork_effects.split_whitespace())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_row_and_a_place() {
        for kind in Kind::all() {
            assert!(!kind.rules().term.doc.is_empty(), "{kind:?}");
            let holds = |&(_, parent): &(_, Kind)| parent.child_kinds().any(|child| child == kind);
            assert!(Kind::WORDS.iter().any(holds), "{kind:?}");
        }
    }
}
