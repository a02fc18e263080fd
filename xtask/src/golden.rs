//! Programs and saved games from each version of the formats, which every later trigc must play.
//!
//! For each dialect the folder holds a `.bin`, a scenario that plays it, the trace of that run,
//! and a game saved half-way through.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use trigc_bytecode::FORMAT;
use trigc_driver::{BuildOptions, Project};
use trigc_ir::Goal;
use trigc_runner::{ScenarioFile, Settings};
use trigc_runtime::Program;
use trigc_scenario::trace::record;
use trigc_scenario::{Run, Saving, play};

/// The scenario in `corpus` from which each dialect's files are made.
const ORIGINALS: &[(&str, &str)] = &[
    ("rts", "rts/vault.scenario"),
    ("dg", "dg/gate-guard/toll.scenario"),
    ("ini", "ini/river-crossing.won.scenario"),
    ("airstrike", "airstrike/airships.scenario"),
    ("armagetron", "armagetron/fortress.scenario"),
];

/// Writes the files afresh, which is right only for a version of the formats not yet released.
pub(crate) fn write() -> Result<()> {
    let base = Project::new(crate::root().join("corpus"), Vec::new());
    for (dialect, original) in ORIGINALS {
        let set = Set { version: FORMAT.version, dialect };
        let path = |extension| set.file(extension);
        fs::create_dir_all(path("").parent().unwrap_or(&base.folder))?;
        fs::write(path("bin"), build(original)?)?;

        let text = fs::read_to_string(base.folder.join(original))?;
        let kept = text.lines().filter(|line| !line.starts_with("script "));
        fs::write(
            path("scenario"),
            kept.fold(format!("script {dialect}.bin\n"), |all, line| all + line + "\n"),
        )?;
        let straight = set.perform(Saving::Never)?;
        fs::write(path("trace"), record(&straight.trace))?;
        fs::write(path("save"), set.perform(Saving::After(half_way(&straight)))?.saved)?;
    }
    Ok(())
}

fn build(original: &str) -> Result<Vec<u8>> {
    let base = Project::new(crate::root().join("corpus"), Vec::new());
    let project = ScenarioFile::read(&base, Path::new(original))?.project(&base, true)?;
    Ok(project.compile(Goal::Build)?.build(BuildOptions::default())?)
}

fn half_way(run: &Run) -> u64 {
    run.trace.last().map_or(0, |action| action.tick / 2)
}

/// The files of one dialect, in one version of the formats.
#[derive(Clone, Copy, Debug)]
struct Set {
    version: u32,
    dialect: &'static str,
}

impl Set {
    fn file(self, extension: &str) -> PathBuf {
        let Self { version, dialect } = self;
        crate::root().join(format!("corpus/golden/v{version}/{dialect}")).with_extension(extension)
    }

    fn perform(self, saving: Saving) -> Result<Run> {
        self.perform_with(&fs::read(self.file("bin"))?, saving)
    }

    fn perform_with(self, program: &[u8], saving: Saving) -> Result<Run> {
        let project = Project::new(crate::root(), vec![self.file("bin")]);
        let program = Program::load(program)?;
        let file = ScenarioFile::read(&project, &self.file("scenario"))?;
        let prepared = file.prepare(&project, &program, &Settings::default())?;
        let mut performance = prepared.map_err(|mistakes| anyhow!("{self:?}: {mistakes:?}"))?;
        (performance.stage.saving, performance.stage.keeps_trace) = (saving, true);
        let run = play(&performance.stage, &performance.scenario, &mut |_| Ok(()))?;
        ensure!(run.passed(), "{self:?}: {:?} {:?}", run.faults, run.failures);
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sets(dialect: &'static str) -> impl Iterator<Item = Set> {
        (1..=FORMAT.version).map(move |version| Set { version, dialect })
    }

    #[test]
    fn stored_programs_and_saves_still_give_their_traces() -> Result<()> {
        for set in trigc_games::GAMES.iter().flat_map(|game| sets(game.dialect)) {
            let (straight, saved) = (set.perform(Saving::Never)?, fs::read(set.file("save"))?);
            let restored = set.perform(Saving::Restoring(half_way(&straight), saved))?;
            assert_eq!(record(&restored.trace), fs::read_to_string(set.file("trace"))?, "{set:?}");
        }
        Ok(())
    }

    #[test]
    fn stored_saves_go_on_in_a_new_build_of_their_scripts() -> Result<()> {
        // DG's save is in mid-wait, which only the same generated code can go on from.
        let others = ORIGINALS.iter().filter(|it| it.0 != "dg");
        for (set, original) in others.flat_map(|it| sets(it.0).map(|set| (set, it.1))) {
            let (program, saved) = (build(original)?, fs::read(set.file("save"))?);
            let tick = half_way(&set.perform(Saving::Never)?);
            let straight = set.perform_with(&program, Saving::Never)?;
            let restored = set.perform_with(&program, Saving::Restoring(tick, saved))?;
            assert_eq!(record(&restored.trace), record(&straight.trace), "{set:?}");
        }
        Ok(())
    }
}
