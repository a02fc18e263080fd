//! The scripts as a [`Level`]: each map is a place, each tag a group, and each exit a win.

mod groups;
mod keys;
mod operands;
mod plan;
mod steps;
mod values;

pub(crate) use values::TICS_PER_SECOND;

use rustc_hash::FxHashSet;
use trigc_diagnostics::{Severity, quote, text};
use trigc_ir::level::{Behaviour, Cases, Clause, Objective, Place, Start, Use, Value};
use trigc_ir::{Goal, Job, Keys, Level, PlaceId, Trigger, Wording};

use crate::analysis::Setting;
use crate::analysis::ddf::Kind;
use crate::analysis::terrain::Terrain;
use crate::rules::NEVER_ENABLED;
use crate::syntax::{
    MOST_PLAYERS, Map, MapId, Mod, NetMode, Quorum, Script, ScriptTag, Statement, When,
};
use crate::target::Target;
use crate::vocabulary::Op;

use groups::Groups;
use values::{duration, part};

const SKILLS: &[&str] = &["skill 1", "skill 2", "skill 3", "skill 4", "skill 5"];

struct Describer<'d> {
    tree: &'d Mod<'d>,
    setting: &'d Setting<'d>,
    target: Target,
    level: Level,
    /// The place of each map; `None` for `ALL`.
    places: Vec<Option<PlaceId>>,
    groups: Groups,
    /// Whether tag 0 is enabled, which reaches scripts that have no tag.
    enables_untagged: bool,
    is_built: bool,
}

/// The trigger of a script has the script's place in [`Mod::scripts`] as its id.
pub(crate) fn describe(tree: &Mod, setting: &Setting, target: Target, job: &Job) -> Level {
    let mut level = Level { cases: SKILLS, is_ordered: true, ..Level::default() };
    let places = places(tree, setting, &mut level);
    level.plans = plan::plans(tree, &setting.terrains, &places);
    let enables_untagged = (tree.scripts.iter().flat_map(|script| &script.steps))
        .any(|step| step.op() == Op::EnableTagged && step.tag() == Some(&ScriptTag::Number(0)));
    let groups = Groups::new(tree);
    let mut describer = Describer {
        tree,
        setting,
        target,
        level,
        places,
        groups,
        enables_untagged,
        is_built: job.goal == Goal::Build,
    };
    let mut taken = Keys::default();
    for (index, script) in tree.scripts.iter().enumerate() {
        let key = keys::key(script, &tree.maps[script.map.0], job.sources, &mut taken);
        let name = script.properties.name.as_ref().map_or(key.clone(), |it| keys::clip(&it.value));
        let behaviour = describer.behaviour(script, &setting.terrains.played_by(index, script));
        let trigger = Trigger::new(key, name, script.span, script.head);
        describer.level.triggers.push(Trigger { behaviour, ..trigger });
    }
    describer.level
}

/// `ALL` is a place too, as the unit that a game starts for any other map.
fn places(tree: &Mod, setting: &Setting, level: &mut Level) -> Vec<Option<PlaceId>> {
    let exits = tree.scripts.iter().filter(|it| it.ends_the_level());
    let with_exits: FxHashSet<_> = exits.map(|script| script.map).collect();
    let place = |(index, map): (usize, &Map)| {
        let (era, objective) = match setting.terrains.of_map(MapId(index)) {
            _ if map.is_discarded => ("cleared:", Objective::None),
            Some(it) if !it.has_exit && with_exits.contains(&MapId(index)) => {
                ("", Objective::Scripted)
            }
            _ => ("", Objective::Open),
        };
        let name = format!("{era}{}", text(&map.name));
        let id = level.places.push(Place { name, span: map.span, objective });
        (map.is_discarded || !map.is_all()).then_some(id)
    };
    tree.maps.iter().enumerate().map(place).collect()
}

fn cases(when: When) -> Cases {
    if when.skills == When::ALWAYS.skills { Cases::ALL } else { Cases(when.skills.into()) }
}

impl Describer<'_> {
    fn behaviour(&mut self, script: &Script, terrains: &[&Terrain]) -> Behaviour {
        let properties = &script.properties;
        let never_enabled = self.never_enabled(script, terrains);
        let area = || values::area(script);
        let touch = script.needs_touch().then(|| part("touch", script.head).with(area()));
        let mut traits = self.traits(script);
        if !script.needs_touch() && !script.area.is_everywhere() {
            traits.push(part("scope", script.head).with(area()));
        }
        let tests = script.facts_of(Op::Use).take(1).chain(script.conditions());
        let guard = tests.map(|test| Clause::new(self.says(script, test))).collect();
        let (steps, unreachable) = self.steps(script, never_enabled.is_some());
        Behaviour {
            place: self.places[script.map.0],
            cases: cases(properties.when),
            start: match (properties.is_disabled, &never_enabled) {
                (false, _) => Start::On,
                (true, None) => Start::Standby,
                (true, Some(_)) => Start::Off,
            },
            when: touch.map(Clause::new).into_iter().collect(),
            guard,
            steps,
            repeats: script.repeats(),
            traits,
            never_enabled,
            unreachable,
            ..Behaviour::default()
        }
    }

    /// In a fixed order, and without those that say what holds anyway.
    fn traits(&mut self, script: &Script) -> Vec<Use> {
        let properties = &script.properties;
        let stated = [
            (Op::Tag, properties.tag.is_some()),
            (Op::WhenAppear, properties.when.modes != When::ALWAYS.modes),
            (Op::WhenPlayerNum, properties.player_count != (0, MOST_PLAYERS)),
            (Op::Independent, true),
            (Op::PlayerSpecific, true),
            (Op::PathEvent, true),
        ];
        let last = |op| script.facts_of(op).next_back();
        let stated = stated.into_iter().filter(|it| it.1).filter_map(|it| last(it.0));
        let mut traits: Vec<_> = stated.map(|fact| self.says(script, fact)).collect();
        traits.extend(last(Op::Repeatable).and_then(|fact| repetition(script, fact)));
        traits.extend(properties.net_mode.and_then(|mode| match mode.value {
            NetMode::DEFAULT => None,
            NetMode::Separate(set) => {
                let players = (1..=16).filter(|player| set >> (player - 1) & 1 == 1);
                let players = Value::List(players.map(Value::Int).collect());
                Some(part("separate", mode.span).with(players))
            }
            NetMode::Absolute(Quorum::AtLeast(count)) => {
                Some(part("absolute", mode.span).with(Value::Int(count.into())))
            }
            NetMode::Absolute(Quorum::Everyone) => Some(part("unanimous", mode.span)),
        }));
        traits
    }

    /// For a script that stops until it is enabled, if only other scripts could enable it.
    fn never_enabled(&self, script: &Script, terrains: &[&Terrain]) -> Option<Wording> {
        let properties = &script.properties;
        let Setting { ddf, assets, .. } = self.setting;
        let tag = properties.tag.as_ref().map(|tag| &tag.value);
        let is_open = self.enables_untagged
            || tag.is_some_and(|tag| {
                terrains.is_empty() || terrains.iter().any(|it| it.may_enable(tag, ddf, assets))
            });
        if is_open || script.is_damaged || script.steps.is_empty() {
            return None;
        }
        let before_the_end = &script.steps[..script.steps.len() - usize::from(!script.repeats())];
        let (message, label) = if properties.is_disabled {
            ("nothing enables this disabled script", "so it never runs")
        } else if before_the_end.iter().any(|step| step.op() == Op::Sleep) {
            ("nothing wakes this script from its `SLEEP`", "so it stops there for good")
        } else {
            return None;
        };
        let wording = Wording::new(NEVER_ENABLED, message).label(label);
        if let Some(tag) = tag {
            // The states of an unknown thing are not seen, and nor is Lua beside a loose script.
            let is_word = matches!(tag, ScriptTag::Word(_));
            let is_sure = terrains.iter().all(|it| !it.population.has_unknown_types)
                && !ddf.is_extended(Kind::Thing)
                && (!is_word || assets.is_packed(script.span.file));
            let line = if is_word { "" } else { ", or give it to a line of type 418" };
            let map = if let [only] = terrains { &only.name } else { "the mod's maps" };
            let tag = quote(tag.spelling());
            let help = format!(
                "no line or thing of {map} enables the tag {tag}; add an `ENABLE_TAGGED`{line}"
            );
            return Some(wording.help(help).severity(if is_sure {
                Severity::Warning
            } else {
                Severity::Note
            }));
        }
        Some(match (&properties.name, self.target) {
            (None, _) => wording.help("give it a `NAME` or a `TAG`, and enable that"),
            (Some(_), Target::EdgeClassic) => wording.help(
                "add an `ENABLE_SCRIPT` for {trigger}, or give it a `TAG` for the map to enable",
            ),
            (Some(_), Target::Rules) => wording
                .severity(Severity::Note)
                .help("unless the game enables it by name, add an `ENABLE_SCRIPT` for {trigger}"),
        })
    }
}

fn repetition(script: &Script, fact: &Statement) -> Option<Use> {
    let repeat = script.properties.repeat.filter(|_| script.repeats())?;
    let says = match repeat.passes {
        Some(count) => part("passes", fact.span).with(Value::Int(count.into())),
        None => part("endless", fact.span),
    };
    Some(says.with_at(duration(repeat.delay), fact.written(1)))
}
