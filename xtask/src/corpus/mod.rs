//! Checks, builds and plays a folder of real scripts, and holds the counts against a snapshot.
//!
//! The scripts are other people's, so the snapshot has only names of files and rules, and numbers.

mod jobs;
mod trial;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use trial::Tally;

const SNAPSHOT: &str = "xtask/corpus/snapshot.tsv";

pub(crate) fn run(folder: &Path, only: Option<&str>, bless: bool) -> Result<()> {
    let start = Instant::now();
    let is_chosen = |name: &str| name.starts_with(only.unwrap_or_default());
    let mut jobs = jobs::find(&crate::absolute(folder)?)?;
    jobs.retain(|job| is_chosen(&job.group));
    let try_job = |job: &jobs::Job| trial::run(job).with_context(|| job.name.clone());
    let tallies = jobs.par_iter().with_max_len(1).map(try_job).collect::<Result<Vec<_>>>()?;

    let mut groups: BTreeMap<&str, Tally> = BTreeMap::new();
    for (job, tally) in jobs.iter().zip(tallies) {
        for (what, count) in tally {
            *groups.entry(&job.group).or_default().entry(what).or_default() += count;
        }
    }
    let total = |what: &str| groups.values().filter_map(|tally| tally.get(what)).sum::<usize>();
    if total(trial::SCRIPTS) == 0 {
        bail!("no script found in {}", folder.display());
    }
    let totals = trial::TOTALS.map(|what| format!("{} {what}", total(what)));
    println!("{}, in {:.0?}", totals.join(", "), start.elapsed());

    let path = crate::root().join(SNAPSHOT);
    let old = fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
    let untouched = old.lines().filter(|line| !is_chosen(line)).map(|line| format!("{line}\n"));
    let mut lines: Vec<_> = untouched.collect();
    for (group, tally) in &groups {
        lines.extend(tally.iter().map(|(what, count)| format!("{group}\t{what}\t{count}\n")));
    }
    lines.sort();
    let new = lines.concat();
    if bless {
        fs::write(path, new).with_context(|| format!("cannot write {SNAPSHOT}"))?;
    } else if new != old {
        let mut message = format!("the counts differ from {SNAPSHOT}\n");
        write!(
            message,
            "{}",
            similar::TextDiff::from_lines(&old, &new).unified_diff().context_radius(0)
        )?;
        bail!("{message}Read the findings that changed, and if they are right, add --bless.");
    }
    Ok(())
}
