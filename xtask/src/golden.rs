//! Programs and saved games from this version of the formats, which every later trigc must play.
//!
//! For each dialect the folder holds a `.bin`, a scenario that plays it, the trace of that run,
//! and a game saved half-way through.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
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
        let path = |extension| golden(dialect, extension);
        fs::create_dir_all(path("").parent().unwrap_or(&base.folder))?;
        fs::write(path("bin"), build(original)?)?;

        let text = fs::read_to_string(base.folder.join(original))?;
        let kept = text.lines().filter(|line| !line.starts_with("script "));
        fs::write(
            path("scenario"),
            kept.fold(format!("script {dialect}.bin\n"), |all, line| all + line + "\n"),
        )?;
        let straight = perform(dialect, Saving::Never)?;
        fs::write(path("trace"), record(&straight.trace))?;
        fs::write(path("save"), perform(dialect, Saving::After(half_way(&straight)))?.saved)?;
    }
    Ok(())
}

fn build(original: &str) -> Result<Vec<u8>> {
    let base = Project::new(crate::root().join("corpus"), Vec::new());
    let project = ScenarioFile::read(&base, Path::new(original))?.project(&base, true)?;
    Ok(project.compile(Goal::Build)?.build(BuildOptions::default())?)
}

fn golden(dialect: &str, extension: &str) -> PathBuf {
    let version = trigc_bytecode::FORMAT.version;
    crate::root().join(format!("corpus/golden/v{version}/{dialect}")).with_extension(extension)
}

fn half_way(run: &Run) -> u64 {
    run.trace.last().map_or(0, |action| action.tick / 2)
}

fn perform(dialect: &str, saving: Saving) -> Result<Run> {
    perform_with(dialect, &fs::read(golden(dialect, "bin"))?, saving)
}

fn perform_with(dialect: &str, program: &[u8], saving: Saving) -> Result<Run> {
    let project = Project::new(crate::root(), vec![golden(dialect, "bin")]);
    let program = Program::load(program)?;
    let file = ScenarioFile::read(&project, &golden(dialect, "scenario"))?;
    let prepared = file.prepare(&project, &program, &Settings::default())?;
    let mut performance = prepared.map_err(|mistakes| anyhow!("{dialect}: {mistakes:?}"))?;
    (performance.stage.saving, performance.stage.keeps_trace) = (saving, true);
    let run = play(&performance.stage, &performance.scenario, &mut |_| Ok(()))?;
    ensure!(run.passed(), "{dialect}: {:?} {:?}", run.faults, run.failures);
    Ok(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_programs_and_saves_still_give_their_traces() -> Result<()> {
        for dialect in trigc_games::GAMES.iter().map(|game| game.dialect) {
            let (straight, saved) =
                (perform(dialect, Saving::Never)?, fs::read(golden(dialect, "save"))?);
            let restored = perform(dialect, Saving::Restoring(half_way(&straight), saved))?;
            assert_eq!(
                record(&restored.trace),
                fs::read_to_string(golden(dialect, "trace"))?,
                "{dialect}"
            );
        }
        Ok(())
    }

    #[test]
    fn stored_saves_go_on_in_a_new_build_of_their_scripts() -> Result<()> {
        // DG's save is in mid-wait, which only the same generated code can go on from.
        for (dialect, original) in ORIGINALS.iter().filter(|it| it.0 != "dg") {
            let (program, saved) = (build(original)?, fs::read(golden(dialect, "save"))?);
            let tick = half_way(&perform(dialect, Saving::Never)?);
            let straight = perform_with(dialect, &program, Saving::Never)?;
            let restored = perform_with(dialect, &program, Saving::Restoring(tick, saved))?;
            assert_eq!(record(&restored.trace), record(&straight.trace), "{dialect}");
        }
        Ok(())
    }
}
