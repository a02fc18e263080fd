//! What events, actions and script steps have in common: a number, parameters and a shared term.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use trigc_diagnostics::spelt;
use trigc_diagnostics::table::{Read, Row, Spelt};
use trigc_ir::TermKind;
use trigc_ir::level::{Filling, Meaning, Operand, Param, Sort, Template, Term};

use super::{Parameter, Role, is_name, mistake};
use crate::target::Target;

/// The fields of an action, after its code.
pub(crate) const ACTION_SLOTS: [&str; 6] = ["value", "x", "y", "w", "h", "last"];
/// A script step's argument, its two halves, and how far its id is into its row's range.
const STEP_SLOTS: [&str; 4] = ["value", "low", "high", "offset"];
/// The most ids that one row may stand for.
const LONGEST_RANGE: i32 = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Opcode<T> {
    /// The first, where the row has a range of them.
    pub id: i32,
    last_id: i32,
    pub name: String,
    /// The engines that introduced it; a fork's row that names none holds everywhere.
    engines: Vec<String>,
    /// The parameter codes that make the engine read it rightly, the usual one first.
    pub codes: Vec<i32>,
    /// Each parameter with its place among the fields after the code.
    pub parameters: Vec<(usize, &'static Parameter)>,
    /// Its parameters are the written ones, and then the `implicit` ones.
    pub term: Arc<Term>,
    pub implicit: Vec<Implicit>,
    quirks: Vec<Quirk>,
    pub meaning: T,
}

/// The columns that only events, or only actions and steps, have.
pub(super) trait Details: Sized {
    fn from_row(row: &Row, parameters: &[&'static Parameter]) -> Read<Self>;

    /// What those columns say already, so that the `meaning` column need not.
    fn implied_meaning(&self) -> Option<Meaning>;

    fn uses_owner(&self) -> bool;

    /// How it is carried out. The trigger's owner, if it is used, is the argument after the last.
    fn routine(&self, name: &str, parameters: &[&Parameter]) -> Operand;

    fn reaches_host(&self) -> bool {
        false
    }
}

spelt! {
    /// What a term's words may mention although no field gives it.
    Implicit {
        Owner = "owner",
        Holder = "holder",
        /// The waypoint of the team in the first parameter.
        Origin = "origin",
    }
}

spelt! {
    /// A word of the `traits` column.
    Quirk {
        /// The event is also offered to a house's list, when its base is attacked.
        BaseAttack = "base_attack",
        /// It is offered for a move onto the tag's cell.
        Entry = "entry",
        /// It is offered for a move along the tag's row, along its column, or within its zone.
        Row = "row",
        Column = "column",
        Zone = "zone",
        /// It is offered on the general pass after a crate is picked up.
        Crate = "crate",
        /// It asks whether the owner has a type of building.
        HasBuilding = "has_building",
        /// The team arrives at its own waypoint.
        OwnWaypoint = "own_waypoint",
        /// Mappers keep the action in a disabled trigger, to turn on while they test.
        TestAid = "test_aid",
        /// To do it again changes nothing more.
Idempotent = "idempotent",
/// It only adds to the mood of a place, so that nobody misses it.
Ambient = "ambient",
/// Maps run it on every frame to keep a background sound going.
Loops = "loops",
/// Retail Tiberian Sun crashes unless a unit is in the group.
        NeedsGroup = "needs_group",
        SetsGroup = "sets_group",
        /// The older engines use the house without testing that it plays.
        UnguardedHouse = "unguarded_house",
        /// It can give a house a building.
        Builds = "builds",
        HandsOver = "hands_over",
        /// It can change the answer to an event that asks about a house or the light.
        Holdings = "holdings",
        /// The members go over to a team that is given by its place in the game's list.
        ChangesTeam = "changes_team",
        /// A script never gets past this step.
        Endless = "endless",
        /// There is no telling what comes of it.
        Opaque = "opaque",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Opcodes<T> {
    pub list: Vec<Opcode<T>>,
    by_id: FxHashMap<i32, Vec<usize>>,
}

impl<T> Default for Opcodes<T> {
    fn default() -> Self {
        Self { list: Vec::new(), by_id: FxHashMap::default() }
    }
}

impl<T> Opcodes<T> {
    pub(crate) fn get(&self, target: &Target, id: i32) -> Option<&Opcode<T>> {
        let newest_first = self.by_id.get(&id)?.iter().rev();
        newest_first.map(|&index| &self.list[index]).find(|opcode| opcode.is_on(target))
    }

    pub(crate) fn with_quirk(&self, target: &Target, quirk: Quirk) -> Option<&Opcode<T>> {
        self.list.iter().rfind(|opcode| opcode.has(quirk) && opcode.is_on(target))
    }

    /// The engines of `target`'s family that have this id, with what it means there.
    pub(crate) fn elsewhere(
        &self,
        target: &Target,
        id: i32,
    ) -> impl Iterator<Item = (&'static Target, &Opcode<T>)> {
        target.relatives().filter_map(move |other| Some((other, self.get(other, id)?)))
    }

    pub(super) fn push(&mut self, opcode: Opcode<T>) {
        for id in opcode.id..=opcode.last_id {
            self.by_id.entry(id).or_default().push(self.list.len());
        }
        self.list.push(opcode);
    }
}

impl<T> Opcode<T> {
    pub(crate) fn is_on(&self, target: &Target) -> bool {
        self.engines.is_empty() || self.engines.iter().any(|engine| target.includes(engine))
    }

    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Its words as a sentence, with the type of each parameter in its place.
    pub(crate) fn sentence(&self) -> String {
        let mut sentence = self.term.words.fill(self) + ".";
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        sentence
    }

    /// A row with no `meaning` takes that of a `known` one with its name, and else may do anything.
    pub(super) fn read(row: &Row, role: Role, known: &Opcodes<T>) -> Read<Self>
    where
        T: Details,
    {
        let parameters = parameters(row, role)?;
        let name = row.get("name");
        if !is_name(name) {
            return Err(mistake(row, "name", "a name of lower-case letters, digits and `_`"));
        }
        let engines: Vec<_> = row.get("engines").split_whitespace().map(String::from).collect();
        if !engines.iter().all(|engine| Target::named(engine).is_some()) {
            return Err(mistake(row, "engines", "a list of targets"));
        }
        let codes = match role {
            Role::ScriptStep => Ok(Vec::new()),
            _ => row.get("code").split(' ').map(str::parse).collect(),
        };
        let ids = ids(row.get("id")).ok_or_else(|| mistake(row, "id", "a number"))?;
        let types: Vec<_> = parameters.iter().map(|&(_, parameter)| parameter).collect();
        let details = T::from_row(row, &types)?;

        let is_mentioned = |word: &str| {
            row.get("words").contains(&format!("{{{word}}}"))
                || word == "owner" && details.uses_owner()
        };
        let implicit = Implicit::WORDS.iter().filter(|it| is_mentioned(it.0)).map(|it| it.1);
        let implicit: Vec<_> = implicit.collect();
        let mut term = term(row, role, &types, &implicit)?;
        let quirks = row.words("traits").filter(|word| word.value != "-").map(Quirk::read);
        let mut quirks: Vec<_> = quirks.collect::<Read<_>>()?;
        if row.get("meaning").is_empty() {
            match known.list.iter().find(|other| other.name == name) {
                Some(other) => {
                    term.meaning.clone_from(&other.term.meaning);
                    term.meaning.retain(|it| Some(*it) != other.meaning.implied_meaning());
                    quirks.extend(&other.quirks);
                }
                None => quirks.extend(details.reaches_host().then_some(Quirk::Opaque)),
            }
        }
        term.meaning.extend(details.implied_meaning());
        term.routine = Some(details.routine(name, &types));
        Ok(Self {
            id: *ids.start(),
            last_id: *ids.end(),
            name: name.into(),
            engines,
            codes: codes.map_err(|_| mistake(row, "code", "a list of numbers"))?,
            parameters,
            term: Arc::new(term),
            implicit,
            quirks,
            meaning: details,
        })
    }
}

/// Each parameter stands for its type.
impl<T> Filling for Opcode<T> {
    fn words(&self, parameter: usize) -> String {
        let name = &self.term.params[parameter].name;
        if parameter < self.parameters.len() { format!("`{name}`") } else { format!("the {name}") }
    }

    fn is_given(&self, parameter: usize) -> bool {
        parameter < self.parameters.len()
    }

    fn is_true(&self, _: usize) -> bool {
        false
    }
}

fn ids(cell: &str) -> Option<RangeInclusive<i32>> {
    let alone = cell.parse().ok().map(|id| id..=id);
    alone.or_else(|| {
        let (first, last) = cell.split_once('-')?;
        let (first, last): (i32, i32) = (first.parse().ok()?, last.parse().ok()?);
        (0..LONGEST_RANGE).contains(&last.checked_sub(first)?).then_some(first..=last)
    })
}

/// Each word of `params` fills the next slot, or the one that it names, as in `last:frames`.
fn parameters(row: &Row, role: Role) -> Read<Vec<(usize, &'static Parameter)>> {
    let slots = if role == Role::ScriptStep { &STEP_SLOTS[..] } else { &ACTION_SLOTS[..] };
    // Files written for trigc 0.1 have `parameters` for events, and a column for each slot.
    let written: Vec<_> = match (row.get("params"), role) {
        ("", Role::Event) => row.words("parameters").map(|it| ("parameters", it.value)).collect(),
        ("", _) => slots.iter().map(|&slot| (slot, row.get(slot))).collect(),
        _ => row.words("params").map(|it| ("params", it.value)).collect(),
    };
    let (mut parameters, mut slot) = (Vec::new(), 0);
    for (column, word) in written {
        let not_one = || mistake(row, column, "a type of parameter");
        let (place, name) = word.rsplit_once(':').unwrap_or(("", word));
        if !place.is_empty() {
            slot = slots.iter().position(|&known| known == place).ok_or_else(not_one)?;
        }
        if !matches!(name, "" | "-") {
            let parameter = Parameter::named(name).filter(|_| slot < slots.len());
            parameters.push((slot, parameter.ok_or_else(not_one)?));
        }
        slot += 1;
    }
    Ok(parameters)
}

fn term(row: &Row, role: Role, types: &[&Parameter], implicit: &[Implicit]) -> Read<Term> {
    let param = |name: &str, sort| Param { name: name.into(), sort, is_optional: false };
    let written = types.iter().map(|it| param(it.name, it.kind.sort()));
    let implicit = implicit.iter().map(|it| param(it.word(), Sort::Ref(it.word())));
    let params: Vec<_> = written.chain(implicit).collect();
    let kind = if role == Role::Event { TermKind::Event } else { TermKind::Command };
    match Term::with_params(row, kind, params.clone()) {
        // In files written for trigc 0.1, which have no `kind`, any words will do.
        Err(_) if row.get("kind").is_empty() && row.get("meaning").is_empty() => Ok(Term {
            name: row.get("name").into(),
            kind,
            params,
            words: Template::plain(row.get("words")),
            meaning: Vec::new(),
            routine: None,
            doc: String::new(),
        }),
        term => term,
    }
}
