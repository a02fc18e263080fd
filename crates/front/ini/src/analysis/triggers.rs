//! Triggers and tags.

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use trigc_diagnostics::Span;
use trigc_ir::TriggerId;

use super::step::{self, Action, Event};
use super::{Link, Map};
use crate::syntax::{Entry, Field, Fields, Ini};
use crate::target::{Family, Trait};

trigc_ir::ids! {
    TagId,
}

pub(crate) struct Trigger<'a> {
    pub id: Field<'a>,
    /// Its row in `[Triggers]`, which an excerpt may lack.
    pub row: Option<(Entry<'a>, Fields<'a>)>,
    pub name: Field<'a>,
    pub owner: Option<Field<'a>>,
    /// `None` if no house type has the owner's name.
    pub owner_number: Option<i32>,
    pub link: Link<TriggerId>,
    pub starts_disabled: bool,
    /// A bit each for easy, normal and hard.
    pub difficulties: u8,
    pub transfers: bool,
    pub events: Steps<'a, Event<'a>>,
    pub actions: Steps<'a, Action<'a>>,
}

/// A row of `[Events]` or `[Actions]`.
pub(crate) struct Steps<'a, T> {
    pub entry: Option<Entry<'a>>,
    /// What the engine reads.
    pub list: Vec<T>,
    /// How many of those are read as they were meant.
    pub sound_count: usize,
    /// The first empty field, after which the rest have shifted.
    pub gap: Option<Span>,
    /// The first action with too few or too many fields, though the row is long enough.
    pub miscount: Option<Miscount>,
    pub count: Option<Field<'a>>,
    pub is_short: bool,
    /// What is left once the count is met, and in how many fields.
    pub surplus: Option<(Span, usize)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Miscount {
    /// The action's place in its row.
    pub place: usize,
    /// The waypoint letters that were meant to end it.
    pub letters: Span,
    pub has_too_few: bool,
}

pub(crate) struct Tag<'a> {
    pub entry: Entry<'a>,
    pub fields: Fields<'a>,
    pub name: Field<'a>,
    /// `None` for a number that the engine does not know.
    pub persistence: Option<Persistence>,
    pub trigger: Link<TriggerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Persistence {
    Volatile,
    SemiPersistent,
    Persistent,
}

pub(super) fn read_references(map: &mut Map<'_>) {
    for tag in map.tags.values_mut() {
        let link = tag.trigger_field().map(|field| map.trigger_names.by_id_or_title(field));
        tag.trigger = link.unwrap_or(Link::Nothing);
    }
    let rows = |section| -> FxHashMap<_, _> {
        map.ini.entries(section).iter().map(|&entry| (entry.key.text, entry)).collect()
    };
    let (events, actions) = (rows("Events"), rows("Actions"));
    for id in map.triggers.ids() {
        let key = map.triggers[id].id.text;
        map.triggers[id].link = link_of(map, id);
        if let Some(&entry) = events.get(key) {
            map.triggers[id].events = step::events(map, id, entry);
        }
        if let Some(&entry) = actions.get(key) {
            map.triggers[id].actions = step::actions(map, id, entry);
        }
    }
}

pub(super) fn read_definitions<'a>(map: &mut Map<'a>, as_meant: &Ini<'a>) {
    for &entry in map.ini.entries("Tags") {
        let tag = Tag::read(entry);
        map.tag_names.add(entry.key.text, Some(tag.name.text), map.tags.push(tag));
    }
    for &entry in map.ini.entries("Triggers") {
        let trigger = Trigger::read(map, entry);
        map.trigger_names.add(entry.key.text, Some(trigger.name.text), map.triggers.push(trigger));
    }
    if !as_meant.is_whole() && !as_meant.sections.iter().any(|section| section.name.is("Triggers"))
    {
        // In an excerpt, a row of events or actions is all that we see of its trigger.
        for entry in as_meant.entries("Events").iter().chain(as_meant.entries("Actions")) {
            if map.trigger_names.with_id(entry.key.text).is_none() {
                let id = map.triggers.push(Trigger::blank(entry.key));
                map.trigger_names.add(entry.key.text, None, id);
            }
        }
    }
}

fn link_of(map: &Map<'_>, id: TriggerId) -> Link<TriggerId> {
    let Some(field) = map.triggers[id].field(Trigger::LINK) else { return Link::Nothing };
    match (map.trigger_names.by_id(field), map.trigger_names.with_id_or_title(field.text)) {
        // Tiberian Sun also knows the display names that it has read so far.
        (Link::Undefined, Some(titled))
            if titled < id && map.target.family == Family::TiberianSun =>
        {
            Link::To(titled)
        }
        (link, _) => link,
    }
}

impl<'a> Trigger<'a> {
    pub(crate) const FIELDS: usize = 8;
    pub(crate) const LINK: usize = 1;
    pub(crate) const DISABLED: usize = 3;
    pub(crate) const EASY: usize = 4;
    pub(crate) const ALL_DIFFICULTIES: u8 = 0b111;

    fn blank(id: Field<'a>) -> Self {
        Self {
            id,
            row: None,
            name: id,
            owner: None,
            owner_number: Some(0),
            link: Link::Nothing,
            starts_disabled: false,
            difficulties: Self::ALL_DIFFICULTIES,
            transfers: false,
            events: Steps::default(),
            actions: Steps::default(),
        }
    }

    fn read(map: &Map<'a>, entry: Entry<'a>) -> Self {
        let fields = entry.value.split();
        let field = |column: usize| fields.list.get(column).copied();
        let flag = |column, missing| field(column).map_or(missing, |flag| flag.number() != 0);
        let takes_part =
            |bit| u8::from(flag(Self::EASY + bit, map.target.has(Trait::ModernReader))) << bit;
        let owner = field(0);
        Self {
            name: field(2).unwrap_or(entry.key),
            owner,
            owner_number: owner
                .filter(|owner| !owner.is("<none>"))
                .map_or(Some(0), |owner| map.houses.number_of(owner)),
            starts_disabled: flag(Self::DISABLED, true),
            difficulties: (0..3).map(takes_part).sum(),
            transfers: flag(7, false),
            row: Some((entry, fields)),
            ..Self::blank(entry.key)
        }
    }

    pub(crate) fn field(&self, column: usize) -> Option<Field<'a>> {
        self.row.as_ref()?.1.list.get(column).copied()
    }

    /// Its row in `[Triggers]`, or else its id.
    pub(crate) fn span(&self) -> Span {
        self.row.as_ref().map_or(self.id.span, |(entry, _)| entry.span())
    }

    /// Whether every field of its row stands where it was meant to.
    pub(crate) fn has_sound_row(&self) -> bool {
        self.row
            .as_ref()
            .is_none_or(|(_, fields)| fields.gap.is_none() && fields.list.len() == Self::FIELDS)
    }

    /// Whether we know what its author meant, so that its logic can be judged.
    pub(crate) fn is_sound(&self) -> bool {
        self.has_sound_row() && self.events.is_sound() && self.actions.is_sound()
    }

    pub(crate) fn has_countdown(&self) -> bool {
        self.events.list.iter().filter_map(Event::meaning).any(|meaning| meaning.is_countdown())
    }

    /// Whether its name says that it is not meant to run.
    pub(crate) fn is_named_as_unused(&self) -> bool {
        let name = self.name.text.to_ascii_lowercase();
        let letters: Vec<_> = name.iter().copied().filter(u8::is_ascii_alphabetic).collect();
        ["debug", "obsolete", "*obs*", "unused"].iter().any(|word| name.contains_str(word))
            || matches!(&letters[..], b"test" | b"testwin" | b"testlose")
    }

    /// Whether nothing is lost if it never fires: a heading or a spare in the editor's list.
    pub(crate) fn does_nothing(&self) -> bool {
        self.actions.is_sound() && self.actions.list.iter().all(Action::is_filler)
    }
}

impl<T> Default for Steps<'_, T> {
    fn default() -> Self {
        Self {
            entry: None,
            list: Vec::new(),
            sound_count: 0,
            gap: None,
            miscount: None,
            count: None,
            is_short: false,
            surplus: None,
        }
    }
}

impl<T> Steps<'_, T> {
    pub(crate) fn sound(&self) -> &[T] {
        &self.list[..self.sound_count]
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.sound_count == self.list.len() && self.gap.is_none() && !self.is_short
    }
}

impl<'a> Tag<'a> {
    pub(crate) const FIELDS: usize = 3;

    fn read(entry: Entry<'a>) -> Self {
        let fields = entry.value.split();
        let persistence = match fields.list.first().map(|field| field.number()) {
            Some(0) => Some(Persistence::Volatile),
            Some(1) => Some(Persistence::SemiPersistent),
            Some(2) => Some(Persistence::Persistent),
            _ => None,
        };
        Self {
            entry,
            name: fields.list.get(1).copied().unwrap_or(entry.key),
            persistence,
            trigger: Link::Nothing,
            fields,
        }
    }

    pub(crate) fn trigger_field(&self) -> Option<Field<'a>> {
        self.fields.list.get(2).copied()
    }

    pub(crate) fn has_sound_row(&self) -> bool {
        self.fields.gap.is_none() && self.fields.list.len() == Self::FIELDS
    }
}
