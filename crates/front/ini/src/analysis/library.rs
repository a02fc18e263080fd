//! The rules and AI files that were given beside a map.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Folded;
use crate::syntax::{Field, Ini};
use crate::target::{Family, Target};
use crate::vocabulary::{Parameter, Vocabulary};

/// Everything that a map is read from.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub map: &'a Ini<'a>,
    /// The map with the case of its sections forgiven, which decides how triggers are numbered.
    pub as_meant: &'a Ini<'a>,
    pub references: &'a [Ini<'a>],
    pub vocabulary: &'a Vocabulary,
    /// Whether a mod's whole list of houses, where the map has one, decides their numbers.
    pub trusts_own_list: bool,
}

/// The reference files that belong to the map's game.
pub(crate) struct Library<'a> {
    /// The main rules and then any that add to them; empty unless the main rules were given.
    pub rules: Vec<&'a Ini<'a>>,
    pub ai: Vec<&'a Ini<'a>>,
    /// The files that only name texts, sounds and music.
    resources: Vec<&'a Ini<'a>>,
}

/// A list of the rules, with what the map adds.
pub(crate) struct List<'a> {
    pub names: Vec<Field<'a>>,
    /// How many of them surely have the number of their place here.
    pub sure: usize,
}

/// The sections that name texts, sounds and music.
pub(crate) const RESOURCE_LISTS: [&str; 3] = ["Tutorial", "SoundList", "Themes"];

impl<'a> Library<'a> {
    pub(super) fn choose(references: &'a [Ini<'a>], target: &Target) -> Self {
        let lists = |ini: &Ini, family: Family| ini.section(family.house_list()).is_some();
        let is_main = |ini: &Ini| lists(ini, Family::TiberianSun) || lists(ini, Family::RedAlert2);
        let is_ai = |ini: &Ini| ini.section("TeamTypes").is_some();
        let is_red_alert = target.family == Family::RedAlert2;

        let of_family = |ini: &&Ini| is_main(ini) && lists(ini, Family::RedAlert2) == is_red_alert;
        let suits = |ini: &&Ini| ini.section("YuriCountry").is_some() == target.includes("yr");
        let mut candidates = references.iter().filter(of_family);
        let main = candidates.clone().find(suits).or_else(|| candidates.next());
        // Only Tiberian Sun has a second rules file, for Firestorm.
        let is_resource = |ini: &&Ini| RESOURCE_LISTS.iter().any(|it| ini.section(it).is_some());
        let adds = |ini: &&Ini| {
            main.is_some() && !is_red_alert && !is_main(ini) && !is_ai(ini) && !is_resource(ini)
        };
        Self {
            resources: references.iter().filter(|ini| !is_red_alert && is_resource(ini)).collect(),
            rules: main.into_iter().chain(references.iter().filter(adds)).collect(),
            ai: references
                .iter()
                .filter(|ini| is_ai(ini) && has_red_alert_teams(ini) == is_red_alert)
                .collect(),
        }
    }

    /// The value of `key` in `section`, as the map or else the rules give it.
    pub(crate) fn value(&self, map: &Ini<'a>, section: &[u8], key: &str) -> Option<Field<'a>> {
        map.get(section, key)
            .or_else(|| self.rules.iter().rev().find_map(|ini| ini.get(section, key)))
    }

    /// The text with this key, or the sound or tune at this place in its list.
    pub(crate) fn resource(&self, map: &Ini<'a>, list: &str, key: Field) -> Option<Field<'a>> {
        let sections = [map].into_iter().chain(self.resources.iter().copied());
        sections.filter_map(|ini| ini.section(list)).find_map(|section| match list {
            "Tutorial" => section.get(std::str::from_utf8(key.trimmed().text).ok()?),
            _ => Some(section.entries.get(usize::try_from(key.number()).ok()?)?.value),
        })
    }

    /// Each type that has a `MovementZone=`, with the value that the map or else the rules give it.
    pub(crate) fn movement_zones(&self, map: &Ini<'a>) -> Vec<(Field<'a>, Field<'a>)> {
        let sections = std::iter::once(map)
            .chain(self.rules.iter().rev().copied())
            .flat_map(|ini| &ini.sections);
        let zones =
            sections.filter_map(|section| Some((section.name, section.get("MovementZone")?)));
        let mut seen = FxHashSet::default();
        zones.filter(|(name, _)| seen.insert(name.text)).collect()
    }

    /// The lists that indexes count in, with what the map adds. One that the rules lack is absent.
    pub(super) fn lists(&self, map: &Ini<'a>) -> FxHashMap<&'static str, List<'a>> {
        let files = || self.rules.iter().copied().chain([map]);
        let known = Parameter::indexes()
            .filter(|index| self.rules.iter().any(|ini| ini.section(index.list()).is_some()));
        let read = |index: &'static Parameter| {
            let listed = files().flat_map(|ini| ini.entries(index.list())).map(|entry| entry.value);
            // The engine also lists whatever some other rule mentions.
            let mentions =
                |key: &[u8]| index.mentioned_by.iter().any(|it| key.ends_with(it.as_bytes()));
            let values = files()
                .filter(|_| !index.mentioned_by.is_empty())
                .flat_map(|ini| ini.values_of(mentions));
            let mentioned =
                values.flat_map(|value| value.split().list).filter(|name| !name.is_none());
            let mut seen = FxHashSet::default();
            let names: Vec<_> =
                listed.chain(mentioned).filter(|name| seen.insert(Folded(name.text))).collect();
            // What is mentioned joins the list at a place that we do not work out.
            let sure = match index.mentioned_by.is_empty() {
                true => names.len(),
                false => {
                    let first = self.rules[0].entries(index.list()).iter();
                    first.map(|entry| Folded(entry.value.text)).collect::<FxHashSet<_>>().len()
                }
            };
            (index.list(), List { names, sure })
        };
        known.map(read).collect()
    }
}

pub(super) fn has_red_alert_teams(ini: &Ini) -> bool {
    let has_key = |id: Field| ini.get(id.text, "UseTransportOrigin").is_some();
    ini.entries("TeamTypes").iter().any(|entry| has_key(entry.value))
}
