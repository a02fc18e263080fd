//! Team types, with their scripts and task forces, and the AI triggers that build them.

use trigc_diagnostics::Span;
use trigc_ir::IdVec;

use super::{Library, Link, Names};
use crate::syntax::{Entry, Field, Fields, Ini, Section};

trigc_ir::ids! {
    TeamId,
}

#[derive(Default)]
pub(crate) struct Teams<'a> {
    /// Those of the AI files first.
    pub list: IdVec<TeamId, Team<'a>>,
    pub names: Names<'a, TeamId>,
    pub scripts: Vec<Body<'a>>,
    pub script_names: Names<'a, usize>,
    pub forces: Vec<Body<'a>>,
    /// The slots of each task force that hold a unit.
    members: Vec<Vec<Slot<'a>>>,
    pub force_names: Names<'a, usize>,
    pub ai_triggers: Vec<AiTrigger<'a>>,
}

/// An entry of a list, and the section of that name.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub id: Field<'a>,
    pub section: Option<&'a Section<'a>>,
    /// Whether the map lists it, rather than an AI file.
    pub is_own: bool,
    /// Whether an AI file lists it, even if the map does too.
    pub is_in_ai_files: bool,
}

pub(crate) struct Team<'a> {
    pub body: Body<'a>,
    pub house: Option<Field<'a>>,
    pub tag: Option<Field<'a>>,
}

/// One slot of a script, `step,argument`, or of a task force, `count,type`.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub first: Field<'a>,
    pub second: Field<'a>,
}

pub(crate) struct AiTrigger<'a> {
    pub entry: Entry<'a>,
    pub fields: Fields<'a>,
}

impl<'a> Teams<'a> {
    pub(crate) const SCRIPT_SLOTS: i32 = 50;
    pub(crate) const FORCE_SLOTS: i32 = 6;

    pub(super) fn read(map: &'a Ini<'a>, library: &Library<'a>) -> Self {
        let (scripts, script_names) = bodies("ScriptTypes", map, library);
        let (forces, force_names) = bodies("TaskForces", map, library);
        let mut names = Names::default();
        let mut list = IdVec::default();
        for body in bodies("TeamTypes", map, library).0 {
            let team = Team { body, house: body.get("House"), tag: body.get("Tag") };
            names.add(body.id.text, body.get("Name").map(|name| name.text), list.push(team));
        }
        let ai_trigger = |&entry: &Entry<'a>| AiTrigger { entry, fields: entry.value.split() };
        let ai_triggers = map.entries("AITriggerTypes").iter().map(ai_trigger).collect();
        let filled = |force: &Body<'a>| {
            force.slots(Self::FORCE_SLOTS).filter(|slot| slot.first.number() > 0).collect()
        };
        let members = forces.iter().map(filled).collect();
        Self { list, names, scripts, script_names, forces, members, force_names, ai_triggers }
    }

    /// The teams that the map itself lists.
    pub(crate) fn own(&self) -> impl Iterator<Item = (TeamId, &Team<'a>)> {
        self.list.iter().filter(|(_, team)| team.body.is_own)
    }

    pub(crate) fn members(&self, force: usize) -> &[Slot<'a>] {
        &self.members[force]
    }

    pub(crate) fn members_of(&self, team: &Team<'a>) -> &[Slot<'a>] {
        self.force_of(team).target().map_or(&[], |force| self.members(force))
    }

    pub(crate) fn script_of(&self, team: &Team<'a>) -> Link<usize> {
        team.body.get("Script").map_or(Link::Nothing, |id| self.script_names.by_id_or_title(id))
    }

    pub(crate) fn force_of(&self, team: &Team<'a>) -> Link<usize> {
        team.body.get("TaskForce").map_or(Link::Nothing, |id| self.force_names.by_id_or_title(id))
    }
}

/// The map's definition takes the place of an AI file's with the same id.
fn bodies<'a>(
    list: &str,
    map: &'a Ini<'a>,
    library: &Library<'a>,
) -> (Vec<Body<'a>>, Names<'a, usize>) {
    let (mut bodies, mut names) = (Vec::<Body>::new(), Names::<usize>::default());
    for ini in library.ai.iter().copied().chain([map]) {
        for id in ini.entries(list).iter().map(|entry| entry.value) {
            let is_own = ini.file == map.file;
            let body = Body { id, section: ini.section(id.text), is_own, is_in_ai_files: !is_own };
            match names.with_id(id.text) {
                Some(known) if body.section.is_some() => {
                    bodies[known] = Body { is_in_ai_files: bodies[known].is_in_ai_files, ..body };
                }
                Some(_) => {}
                None => {
                    names.add(id.text, body.get("Name").map(|name| name.text), bodies.len());
                    bodies.push(body);
                }
            }
        }
    }
    (bodies, names)
}

impl<'a> Body<'a> {
    pub(crate) fn get(self, key: &str) -> Option<Field<'a>> {
        self.section?.get(key)
    }

    pub(crate) fn is_yes(self, key: &str) -> bool {
        self.get(key).is_some_and(Field::is_yes)
    }

    /// Its section's name, or else its entry in the list.
    pub(crate) fn span(self) -> Span {
        self.section.map_or(self.id, |section| section.name).span
    }

    pub(crate) fn title(self) -> Field<'a> {
        self.get("Name").unwrap_or(self.id)
    }

    /// The first `count` slots, which are all that the engine reads. Gaps close up.
    pub(crate) fn slots(self, count: i32) -> impl Iterator<Item = Slot<'a>> + use<'a> {
        let numbered = self.section.map(Section::numbered).unwrap_or_default();
        numbered.into_iter().take_while(move |&(number, _)| number < count).filter_map(
            |(_, entry)| {
                let &[first, second, ..] = &entry.value.split().list[..] else { return None };
                Some(Slot { first, second: second.trimmed() })
            },
        )
    }
}

impl<'a> AiTrigger<'a> {
    pub(crate) const REQUIRED_FIELDS: usize = 7;

    pub(crate) fn is_sound(&self) -> bool {
        self.fields.gap.is_none() && self.fields.list.len() >= Self::REQUIRED_FIELDS
    }

    pub(crate) fn title(&self) -> Field<'a> {
        self.fields.list.first().copied().unwrap_or(self.entry.key)
    }

    pub(crate) fn owner(&self) -> Option<Field<'a>> {
        self.fields.list.get(2).copied().filter(|owner| !owner.is("<all>") && !owner.is_none())
    }

    /// Its one or two teams.
    pub(crate) fn teams(&self) -> impl Iterator<Item = Field<'a>> {
        let fields = [1, 14].into_iter().filter_map(|column| self.fields.list.get(column).copied());
        fields.filter(|team| !team.is_none())
    }
}
