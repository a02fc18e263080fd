//! Cuts a project into the maps, zones and files that an author looks at one at a time.

use rustc_hash::FxHashMap;
use trigc_diagnostics::{FileId, Sources, Span};
use trigc_ir::level::{Level, Objective, Subject};
use trigc_ir::{Module, PlaceId};

/// A position in [`Views::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ViewId(pub usize);

#[derive(Clone, Debug)]
pub struct View {
    /// Unique in the project.
    pub name: String,
    pub module: usize,
    /// `None` for the scripts that run in every place.
    pub place: Option<PlaceId>,
    /// Where it begins.
    pub(crate) span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Views {
    pub all: Vec<View>,
    by_part: FxHashMap<(usize, Part), ViewId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Place(Option<PlaceId>),
    File(FileId),
}

impl Views {
    pub(crate) fn new(modules: &[Module], sources: &Sources) -> Self {
        let mut views = Self::default();
        for (module, Module { level, .. }) in modules.iter().enumerate() {
            let triggers = level.triggers.iter();
            let triggers = triggers.map(|(id, it)| (level.place_of(id.into()), it.span));
            let plans = level.plans.iter().map(|it| (Some(it.place), level.places[it.place].span));
            let lone = level.places.iter().filter(|_| level.places.len() == 1);
            for (place, span) in
                triggers.chain(plans).chain(lone.map(|(id, it)| (Some(id), it.span)))
            {
                let place = only_place(level).or(place);
                let part = part(level, place, span);
                views.by_part.entry((module, part)).or_insert_with(|| {
                    let name = name(level, part, sources);
                    views.all.push(View { name, module, place, span });
                    ViewId(views.all.len() - 1)
                });
            }
        }
        views.tell_apart(sources);
        views
    }

    /// `None` for an item that does not say by itself where it belongs.
    pub(crate) fn of(&self, module: usize, level: &Level, subject: Subject) -> Option<ViewId> {
        let place = only_place(level).or(level.place_of(subject));
        let part = match level.head(subject) {
            _ if !is_cut_by_file(level) => Part::Place(place),
            span => Part::File(span?.file),
        };
        self.by_part.get(&(module, part)).copied()
    }

    pub(crate) fn of_place(&self, module: usize, place: PlaceId) -> Option<ViewId> {
        self.by_part.get(&(module, Part::Place(Some(place)))).copied()
    }

    fn tell_apart(&mut self, sources: &Sources) {
        let mut counts = FxHashMap::<String, usize>::default();
        for view in &mut self.all {
            let count = *counts.entry(view.name.clone()).and_modify(|it| *it += 1).or_insert(1);
            if count > 1 {
                view.name = format!("{} ({count}, {})", view.name, sources[view.span.file].name);
            }
        }
    }
}

fn only_place(level: &Level) -> Option<PlaceId> {
    level.places.ids().next().filter(|_| level.places.len() == 1)
}

/// A world with no map and no goal, as a MUD is, has its files for zones.
fn is_cut_by_file(level: &Level) -> bool {
    level.plans.is_empty()
        && only_place(level).is_some_and(|id| level.places[id].objective == Objective::None)
}

fn part(level: &Level, place: Option<PlaceId>, span: Span) -> Part {
    if is_cut_by_file(level) { Part::File(span.file) } else { Part::Place(place) }
}

/// A place that is named after its file goes by the file's whole name.
fn name(level: &Level, part: Part, sources: &Sources) -> String {
    match part {
        Part::File(file) => sources[file].name.clone(),
        Part::Place(None) => "every map".to_owned(),
        Part::Place(Some(id)) => {
            let (place, source) = (&level.places[id], &sources[level.places[id].span.file]);
            let is_file = level.places.len() == 1 && source.file_name().starts_with(&place.name);
            // An address with no name in it means the whole project.
            if is_file || place.name.is_empty() { source.name.clone() } else { place.name.clone() }
        }
    }
}
