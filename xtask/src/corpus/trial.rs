//! What is done to each real project: check it, build it leniently, and play all of it.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use trigc_diagnostics::Severity;
use trigc_driver::{BuildOptions, Error};
use trigc_ir::{Goal, Role};
use trigc_runtime::{Program, Unit};
use trigc_scenario::{Scenario, play};

use super::jobs::Job;

/// How many there are of each thing.
pub(super) type Tally = BTreeMap<String, usize>;

pub(super) const SCRIPTS: &str = "scripts";
const TRIGGERS: &str = "triggers";
const UNITS: &str = "units played";
const STARTED: &str = "triggers started";
const FAULTS: &str = "faults";
pub(super) const TOTALS: [&str; 5] = [SCRIPTS, TRIGGERS, UNITS, STARTED, FAULTS];

/// A unit plays for the usual ten minutes; a trigger that is started by hand, for this many.
const MINUTES_WHEN_STARTED: u64 = 2;
/// Loading a world takes far longer than a trigger does, so several share one, each on its own owner.
const STARTED_TOGETHER: usize = 64;

pub(super) fn run(job: &Job) -> Result<Tally> {
    let mut compilation = match job.project.compile(Goal::Build) {
        // The file only defines names for others.
        Err(Error::NoScript { .. }) => return Ok(Tally::new()),
        compilation => compilation?,
    };
    compilation.sum_up_widespread();
    let mut tally = Tally::new();
    let mut add = |what: &str, count| *tally.entry(what.to_owned()).or_default() += count;
    add(SCRIPTS, compilation.count(Role::Script));
    add(TRIGGERS, compilation.triggers);
    for finding in &compilation.findings {
        add(&format!("{}[{}]", finding.severity.name(), finding.rule.name), 1);
    }
    // These are the errors that `--lenient` leaves.
    if compilation.findings.iter().any(|finding| finding.severity == Severity::Fatal) {
        add(&format!("unloadable {}", job.name.rsplit('/').next().unwrap_or_default()), 1);
        return Ok(tally);
    }
    let program = Program::load(&compilation.build(BuildOptions::default())?)?;
    for unit in program.units() {
        add(UNITS, 1);
        add(FAULTS, faults(job, &program, &unit, &[])?);
        // Most of a world's triggers wait for a player to do something.
        if unit.dialect() == "dg" {
            let keys: Vec<_> = unit.triggers().map(|trigger| trigger.key.into_owned()).collect();
            add(STARTED, keys.len());
            let started =
                keys.par_chunks(STARTED_TOGETHER).map(|keys| faults(job, &program, &unit, keys));
            add(FAULTS, started.sum::<Result<usize>>()?);
        }
    }
    Ok(tally)
}

fn faults(job: &Job, program: &Program, unit: &Unit, starts: &[String]) -> Result<usize> {
    let (mut stage, mut scenario) =
        (trigc_games::stage(program, unit.clone())?, Scenario::default());
    if !starts.is_empty() {
        scenario.limit_to(stage.game.clock.minutes(MINUTES_WHEN_STARTED));
    }
    stage.starts = starts.to_vec();
    let run = play(&stage, &scenario, &mut |_| Ok(()))?;
    for fault in run.faults.iter().take(3) {
        let trigger = fault.trigger.as_deref().unwrap_or("the level");
        println!("{}: {trigger} at tick {}: {}", job.name, fault.tick, fault.text);
    }
    Ok(run.faults.len())
}
