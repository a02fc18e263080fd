//! A played timeline, and the story of one trigger in it.

use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use trigc_diagnostics::printable;
use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_graph::Prose;
use trigc_ir::Goal;
use trigc_report::Report;
use trigc_runner::{
    Narrator, Performance, RunReport, ScenarioFile, Settings, SourceNames, Story, TimelineRow,
    describe_ending,
};
use trigc_runtime::Program;
use trigc_scenario::trace::Occurrence;
use trigc_scenario::{Probes, Run, play};

use crate::Workspace;
use crate::files::ROOT;

/// Later rows are only counted.
const MOST_ROWS: usize = 5000;
/// The name of a scenario that is in no file.
const TYPED: &str = "scenario";

#[derive(Deserialize)]
pub(crate) struct Request {
    /// The scenario's file, which then says what is played.
    file: Option<String>,
    view: usize,
    scenario: String,
    /// The key of a trigger to start at tick 0.
    start: Option<String>,
    /// The key of the trigger whose story is wanted, in place of the rows.
    why: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Played {
    rows: Vec<Row>,
    rows_left_out: usize,
    story: Option<String>,
    ending: String,
    /// Faults and failed expectations, as the command line words them.
    failures: String,
}

#[derive(Serialize)]
struct Row {
    time: String,
    tick: u64,
    trigger: Option<String>,
    who: String,
    words: String,
    place: Option<(String, u32)>,
}

pub(crate) fn phrases(dialect: &str) -> Vec<Prose> {
    let game = trigc_games::GAMES.iter().find(|game| game.dialect == dialect);
    game.map(|game| Prose::parse(&game.phrase_reference())).unwrap_or_default()
}

impl Workspace {
    pub(crate) fn play(&self, request: &Request) -> Result<Played> {
        let (file, project) = self.scenario(request)?;
        let compilation = self.sifted(&project, Goal::Build)?;
        if let Some(obstacle) = compilation.obstacle(false).filter(|it| it.stops_play()) {
            bail!("nothing can be played, because {obstacle}");
        }
        let build = BuildOptions { observed: true, ..BuildOptions::default() };
        let (bytes, unit) = match request.file {
            Some(_) => (compilation.build(build)?, None),
            None => {
                let (module, unit) = self.unit_of(request.view, &compilation)?;
                (compilation.build_module(&compilation.modules[module], build)?, Some(unit))
            }
        };
        // With no scenario, nothing else would start a pasted trigger.
        let pasted =
            compilation.pasted_keys().next().filter(|_| request.scenario.trim().is_empty());
        let settings = Settings {
            unit,
            start: request.start.as_deref().or(pasted).map(str::to_owned),
            build,
            names: Some(SourceNames::of(&compilation)),
            ..Settings::default()
        };
        let file = file.in_current_charset();
        match file.prepare(&project, &Program::load(&bytes)?, &settings)? {
            Ok(performance) => perform(&performance, &file, &compilation, request.why.as_deref()),
            Err(mistakes) => Ok(Played {
                ending: "The scenario has mistakes, so it was not played.".to_owned(),
                failures: Report::new(&file.sources, &mistakes).render(),
                ..Played::default()
            }),
        }
    }

    /// The scenario, and the project that it plays. That is played as the game would, errors and all.
    fn scenario(&self, request: &Request) -> Result<(ScenarioFile, Project)> {
        let mut base = Project { lenient: true, ..self.project()? };
        let path = Path::new(ROOT).join(request.file.as_deref().unwrap_or(TYPED));
        let mut reader = base.clone();
        reader.disk.overlay(path.clone(), request.scenario.as_bytes());
        let file = ScenarioFile::read(&reader, &path)?;
        if request.file.is_some() {
            base.paths.clear();
        }
        let project = file.project(&base, request.file.is_some())?;
        Ok((file, project))
    }
}

fn perform(
    performance: &Performance,
    file: &ScenarioFile,
    compilation: &Compilation,
    why: Option<&str>,
) -> Result<Played> {
    let (run, mut played) = match why {
        Some(key) => story(performance, file, compilation, key)?,
        None => timeline(performance, file, compilation)?,
    };
    let (sources, compilation, mut text) = (&file.sources, Some(compilation), Vec::new());
    RunReport { run: &run, performance, file, sources, compilation, command: &[], color: false }
        .write(&mut text)?;
    played.failures = String::from_utf8_lossy(&text).into_owned();
    Ok(played)
}

fn timeline(
    performance: &Performance,
    file: &ScenarioFile,
    compilation: &Compilation,
) -> Result<(Run, Played)> {
    let Performance { stage, scenario, .. } = performance;
    stage.listen_to(Probes::Statements);
    let mut narrator = Narrator::new(performance, Some(compilation));
    let (mut played, mut actions) = (Played::default(), 0);
    let run = play(stage, scenario, &mut |occurrence| {
        actions += usize::from(matches!(occurrence, Occurrence::Action(_)));
        for TimelineRow { tick, trigger, who, words, place } in narrator.rows(occurrence, file) {
            if played.rows.len() == MOST_ROWS {
                played.rows_left_out += 1;
                continue;
            }
            let [who, words] = [who, words].map(|text| printable(&text).into_owned());
            let (time, place) =
                (stage.game.clock.stopwatch(tick), place.map(|it| (it.file.to_string(), it.line)));
            played.rows.push(Row { time, tick, trigger, who, words, place });
        }
        Ok(())
    })?;
    played.ending = describe_ending(stage, &run, actions);
    Ok((run, played))
}

fn story(
    performance: &Performance,
    file: &ScenarioFile,
    compilation: &Compilation,
    key: &str,
) -> Result<(Run, Played)> {
    let mut story = Story::new(performance.catalogue.trigger(key)?, performance, compilation);
    let run = play(&performance.stage, &performance.scenario, &mut |occurrence| {
        story.hear(occurrence, file);
        Ok(())
    })?;
    let mut text = Vec::new();
    story.write(&run, &mut text)?;
    let story = Some(String::from_utf8_lossy(&text).into_owned());
    Ok((run, Played { story, ..Played::default() }))
}
