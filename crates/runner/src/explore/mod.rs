//! Explores every unit of a project, in parallel.

mod findings;
mod report;
mod scenarios;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use trigc_diagnostics::{Charset, Severity, quote};
use trigc_driver::{BuildOptions, Compilation, Progress, with_charset};
use trigc_explore::{Analysis, Budget, Exploration, Options, Unknown};
use trigc_ir::{Module, PlaceId};
use trigc_runtime::{Program, Unit};
use trigc_scenario::{Expectation, Refusal};

use scenarios::Written;

use crate::Error;
use crate::scenario_file::catalogue;

/// What every result rests on.
pub const ASSUMPTIONS: &str =
    "This assumes that a player can reach and destroy anything. There is no physics or AI.";

/// What the command line asks for.
#[derive(Clone, Debug, Default)]
pub struct Expedition {
    pub unit: Option<String>,
    pub goal: Option<String>,
    pub seed: u64,
    pub budget: Budget,
    pub looks_for_traps: bool,
    pub covers: bool,
}

/// One unit, and what was found in it.
pub struct Explored<'a> {
    compilation: &'a Compilation,
    module: &'a Module,
    place: PlaceId,
    pub unit: String,
    /// What was asked for, if not the dialect's own goal.
    goal: Option<String>,
    pub found: Exploration,
    written: Written,
}

/// A module, ready to be played.
struct Built<'a> {
    module: &'a Module,
    program: Program,
    analysis: Analysis<'a>,
}

impl Expedition {
    /// `compilation` must be one to build. `progress` is called from any thread.
    pub fn run<'a>(
        &self,
        compilation: &'a Compilation,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Vec<Explored<'a>>, Error> {
        let build = |module: &'a Module| {
            let options = BuildOptions { observed: true, ..BuildOptions::default() };
            let program = Program::load(&compilation.build_module(module, options)?)?;
            Ok(Built { module, program, analysis: Analysis::of(&module.level) })
        };
        let has_unit =
            |it: &&Module| it.code.units.values().iter().any(|unit| self.wants(&unit.name));
        let modules = compilation.modules.par_iter().filter(has_unit);
        let modules: Vec<_> = modules.map(build).collect::<Result<_, Error>>()?;
        let units: Vec<_> = (modules.iter())
            .flat_map(|built| built.program.units().map(move |unit| (built, unit)))
            .filter(|(_, unit)| self.wants(&unit.name()))
            .filter_map(|(built, unit)| Some((built, place_of(built.module, &unit.name())?, unit)))
            .collect();
        if let Some(name) = self.unit.as_ref().filter(|_| units.is_empty()) {
            let known =
                compilation.modules.iter().flat_map(|it| it.code.units.values()).map(|it| &it.name);
            return Err(Refusal::unknown("unit", name, known).into());
        }
        let (done, total) = (AtomicUsize::new(0), units.len());
        let explore = |(built, place, unit): (&Built<'a>, PlaceId, Unit)| {
            let module = built.module;
            let charset = module.level.charset.unwrap_or(Charset::UTF8);
            let found = with_charset(charset, || self.explore(compilation, built, place, &unit));
            progress(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            let (unit, goal) = (unit.name().into_owned(), self.goal.clone());
            Ok(Explored {
                compilation,
                module,
                place,
                unit,
                goal,
                found: found?,
                written: Written::default(),
            })
        };
        units.into_par_iter().with_max_len(1).map(explore).collect()
    }

    /// A unit that is named after its file also goes by the file's name, or by that name's stem.
    fn wants(&self, unit: &str) -> bool {
        let file = unit.rsplit(['/', '!']).next().unwrap_or_default();
        let names = [unit, file, file.split('.').next().unwrap_or_default()];
        self.unit
            .as_ref()
            .is_none_or(|wanted| names.iter().any(|it| it.eq_ignore_ascii_case(wanted)))
    }

    fn explore(
        &self,
        compilation: &Compilation,
        Built { module, program, analysis }: &Built,
        place: PlaceId,
        unit: &Unit,
    ) -> Result<Exploration, Error> {
        let (level, sources) = (&module.level, &compilation.sources);
        let file = level.places[place].span.file;
        if compilation
            .findings
            .iter()
            .any(|it| it.severity == Severity::Fatal && it.span.file == file)
        {
            let reason =
                "the game could not load it, for a reason that `trigc check` shows".to_owned();
            let unknown = Some(Unknown { cases: level.all_cases(), reason });
            return Ok(Exploration { has_goal: true, unknown, ..Exploration::default() });
        }
        let stage = || trigc_games::stage(program, unit.clone());
        let read = |phrase: &String| -> Result<_, Error> {
            let (stage, phrase) =
                (stage()?, phrase.trim().trim_start_matches("expect ").to_owned());
            let expectation =
                Expectation::read(&phrase, &stage, &catalogue(&stage, std::iter::empty())?);
            let refusal =
                |why| Refusal(format!("the goal {} cannot be read: {why}", quote(&phrase)));
            Ok((phrase.clone(), expectation.map_err(refusal)?))
        };
        let Self { seed, budget, looks_for_traps, covers, .. } = *self;
        let options = Options {
            seed,
            budget,
            looks_for_traps,
            covers,
            goal: self.goal.as_ref().map(read).transpose()?,
        };
        Ok(trigc_explore::explore(
            trigc_explore::Unit { analysis, place, sources, stage: &stage },
            &options,
        )?)
    }
}

/// The driver may have renamed the unit of a file that has only one.
fn place_of(module: &Module, unit: &str) -> Option<PlaceId> {
    let places = &module.level.places;
    let named = places.iter().find(|it| it.1.name.eq_ignore_ascii_case(unit)).map(|it| it.0);
    named.or(places.ids().next().filter(|_| (places.len(), module.code.units.len()) == (1, 1)))
}

impl Explored<'_> {
    pub fn file(&self) -> &str {
        &self.compilation.sources[self.module.level.places[self.place].span.file].name
    }

    fn is_whole_file(&self) -> bool {
        trigc_driver::frontend(self.module.dialect)
            .is_ok_and(|it| it.grouping() == trigc_ir::Grouping::PerFile)
    }
}
