//! Who defines and who uses each name, with the wording for the shared checks.

mod houses;
mod left_off;
mod placed;
mod triggers;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use trigc_diagnostics::{Rule, Span};
use trigc_ir::{
    Definition, Effect, IdVec, Namespace, NamespaceId, Openness, Relation, RelationId, Symbols,
    TriggerId, Wording,
};

use crate::analysis::{MOST_TYPOS, Map, Mode};
use crate::lint::Facts;
use crate::rules;
use crate::syntax::Field;

/// The level's symbols, and what to say of each trigger if nothing enables it.
pub(crate) fn declare<'a>(
    map: &Map<'a>,
    facts: &Facts<'_, 'a>,
) -> (Symbols, IdVec<TriggerId, Option<Wording>>) {
    let mut writer = Writer {
        map,
        facts,
        symbols: Symbols::default(),
        relations: FxHashMap::default(),
        comparisons_left: MOST_TYPOS,
    };
    for space in Space::ALL {
        writer.symbols.namespaces.push(space.namespace(map));
    }
    houses::declare(&mut writer);
    placed::declare(&mut writer);
    triggers::declare(&mut writer);
    (writer.symbols, triggers::never_enabled(map, facts))
}

struct Writer<'w, 'a> {
    map: &'w Map<'a>,
    facts: &'w Facts<'w, 'a>,
    symbols: Symbols,
    relations: FxHashMap<(Use, Option<Wording>), RelationId>,
    /// How many more undefined ids may be compared with all the map's teams, scripts or forces.
    comparisons_left: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Trigger,
    Tag,
    Team,
    Script,
    TaskForce,
    HouseNumber,
    HouseType,
    /// A live house of a Red Alert 2 campaign, which has a name apart from its type's.
    House,
    Waypoint,
    Local,
    Global,
}

/// One way of using a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Use {
    space: Space,
    verb: &'static str,
    effect: Effect,
}

/// A wording, and the phrase for its `{context}`. Both are made only for a name that needs them.
type Fault = Option<(Wording, String)>;

impl Writer<'_, '_> {
    fn define(
        &mut self,
        space: Space,
        key: impl AsRef<[u8]>,
        span: Option<Span>,
    ) -> &mut Definition {
        self.symbols.define(space.id(), key.as_ref().to_ascii_lowercase(), span)
    }

    fn define_titled(&mut self, space: Space, id: Field, title: Field) -> &mut Definition {
        let title = self.symbols.name(title.text);
        let definition = self.define(space, id.text, Some(id.span));
        definition.title = Some(title);
        definition
    }

    fn refer(
        &mut self,
        how: Use,
        key: impl AsRef<[u8]>,
        span: Span,
        from: Option<TriggerId>,
        fault: Fault,
    ) {
        let (wording, context) = fault.unzip();
        let relations = &mut self.symbols.relations;
        let relation = *self.relations.entry((how, wording)).or_insert_with_key(|(_, wording)| {
            relations.push(Relation {
                undefined: wording.clone(),
                contingent: wording.clone(),
                ..Relation::new(how.space.id(), how.verb, how.effect)
            })
        });
        self.refer_by(relation, key, span, from, context);
    }

    fn refer_by(
        &mut self,
        relation: RelationId,
        key: impl AsRef<[u8]>,
        span: Span,
        from: Option<TriggerId>,
        context: Option<String>,
    ) {
        let context = context.map(|context| self.symbols.name(context));
        let reference = self.symbols.refer(relation, key.as_ref().to_ascii_lowercase(), span);
        (reference.from, reference.context) = (from, context);
    }
}

impl Space {
    const ALL: [Self; 11] = [
        Self::Trigger,
        Self::Tag,
        Self::Team,
        Self::Script,
        Self::TaskForce,
        Self::HouseNumber,
        Self::HouseType,
        Self::House,
        Self::Waypoint,
        Self::Local,
        Self::Global,
    ];

    fn id(self) -> NamespaceId {
        NamespaceId(self as u32)
    }

    const fn used(self, verb: &'static str, effect: Effect) -> Use {
        Use { space: self, verb, effect }
    }

    fn namespace(self, map: &Map) -> Namespace {
        let knows_houses = map.houses.mode != Mode::Unknown;
        let (noun, is_closed) = match self {
            Self::Trigger => ("trigger", map.shows("Triggers")),
            Self::Tag => ("tag", map.shows("Tags")),
            Self::Team => ("team", map.shows("TeamTypes")),
            Self::Script => ("script", map.shows("ScriptTypes")),
            Self::TaskForce => ("task force", map.shows("TaskForces")),
            Self::HouseNumber => ("house number", knows_houses),
            Self::HouseType => ("house type", knows_houses),
            Self::House => ("house", knows_houses),
            Self::Waypoint => ("waypoint", map.shows("Waypoints")),
            Self::Local => ("local", false),
            Self::Global => ("global", false),
        };
        let duplicate = matches!(self, Self::Trigger | Self::Tag).then(|| {
            Wording::new(
                rules::REPEATED_KEY,
                format!("another {noun} has the id {{name}}, in another case"),
            )
            .label("the game takes them for one")
        });
        Namespace {
            // Ids are numbers in all but name, and the next one is no likelier than any other.
            suggest: matches!(self, Self::HouseType | Self::House),
            duplicate,
            ..Namespace::new(noun, if is_closed { Openness::Closed } else { Openness::Open })
        }
    }
}

/// What to say if a name is not defined, or is not sure to be live.
fn wording(
    rule: &'static Rule,
    message: &'static str,
    label: impl Into<Cow<'static, str>>,
) -> Wording {
    Wording::new(rule, message).label(label)
}

fn did_you_mean(id: Field, title: Field) -> String {
    format!("did you mean {}, which is {}?", id.quoted(), title.quoted())
}
