//! Plants slips in the logic of levels that `explore` wins.
//!
//! A slip counts only if no route is found afterwards, which may also count one that left a route.
//! It is caught by a proof that the level cannot be won, or by any new error or warning.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use trigc_driver::{Compilation, Project};
use trigc_explore::Verdict;
use trigc_ir::Goal;
use trigc_runner::Expedition;

use super::plant::Mistake;
use super::{Mutate, Seen, Subject, Tally, shuffled_sites};

/// Most slips leave a way to win, so this many are tried for each that is wanted.
const TRIES_EACH: usize = 6;

/// The subjects whose every goal is reached, each with its findings.
pub(super) fn winnable(subjects: Vec<Subject>) -> Result<Vec<(Subject, Seen)>> {
    let keep = |subject: Subject| {
        let (compilation, verdicts) = explore(&subject.project)?;
        Ok(is_won(&verdicts).then(|| (subject, Seen::of(&compilation))))
    };
    subjects.into_par_iter().map(keep).filter_map(Result::transpose).collect()
}

fn explore(project: &Project) -> Result<(Compilation, Vec<Verdict>)> {
    let compilation = Project { lenient: true, ..project.clone() }.compile(Goal::Build)?;
    let units = Expedition::default().run(&compilation, &|_| ())?;
    let verdicts = units.iter().map(|it| it.found.verdict()).collect();
    Ok((compilation, verdicts))
}

fn is_won(verdicts: &[Verdict]) -> bool {
    verdicts.contains(&Verdict::Winnable)
        && verdicts.iter().all(|it| matches!(it, Verdict::Winnable | Verdict::NoGoal))
}

impl Mutate {
    pub(super) fn measure_wins(
        &self,
        corpus: &Compilation,
        subjects: &[(Subject, Seen)],
        mistake: &Mistake,
    ) -> Result<Tally> {
        let (mut random, mut tally) = (Rng::with_seed(self.seed), Tally::default());
        let sites = shuffled_sites(corpus, subjects, |it| it.0.file, mistake, &mut random);
        for ((subject, before), site) in sites.into_iter().take(TRIES_EACH * self.each) {
            let source = &corpus.sources[subject.file];
            let mutant = mistake.plant(source.bytes(), &site, &mut random);
            let (after, verdicts) = explore(&subject.with(corpus, &mutant.bytes))?;
            // An RTS map whose last exit is lost has no goal: it may have an exit switch.
            if is_won(&verdicts) || verdicts.iter().all(|&it| it == Verdict::NoGoal) {
                continue;
            }
            let new = before.new_in(&after).len();
            let findings = new.max(verdicts.contains(&Verdict::Unwinnable).into());
            if self.verbose && findings == 0 {
                let line = source.line_number(site.range.start as u32);
                eprintln!("missed: {}: {}:{line}", mistake.name, source.name);
            }
            tally.add(Tally::of(findings));
            if tally.planted == self.each {
                break;
            }
        }
        Ok(tally)
    }
}
