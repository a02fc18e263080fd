//! Measures what the checker misses, by planting one mistake at a time in real scripts.
//!
//! A mistake is caught when it causes a new error or warning that points at it, with its own span
//! or a related one. Nothing is written: each mutant lives in memory.

mod plant;
mod wins;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fastrand::Rng;
use trigc_diagnostics::{Diagnostic, FileId, Severity, Span, printable, text};
use trigc_driver::{Compilation, Project, encode};
use trigc_ir::{Goal, Listing, Role};

use plant::{Mistake, Needs, Site};

#[derive(Args)]
pub(crate) struct Mutate {
    /// A folder with a folder for each dialect, and in that a folder for each game or mod
    corpus: PathBuf,
    /// Only this dialect
    #[arg(long)]
    dialect: Option<String>,
    /// Plant slips in the logic of levels that can be won, in place of slips in their text
    #[arg(long)]
    wins: bool,
    /// How many times to plant each kind of mistake
    #[arg(long, default_value_t = 40)]
    each: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// List each mistake that is missed, or that causes more than one finding
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    planted: usize,
    caught: usize,
    /// Among those caught: how many caused just one finding, and how many they caused in all.
    alone: usize,
    findings: usize,
}

/// A file in which mistakes are planted, and the project that it is checked in.
struct Subject {
    file: FileId,
    project: Project,
}

impl Subject {
    /// Its project, with other bytes in its file.
    fn with(&self, corpus: &Compilation, bytes: &[u8]) -> Project {
        let (mut project, path) = (self.project.clone(), corpus.origins[self.file].path.clone());
        project.disk.overlay(path, encode(corpus.sources[self.file].encoding, bytes));
        project
    }
}

impl Mutate {
    pub(crate) fn run(&self) -> Result<()> {
        let mut whole = Project::new(std::env::current_dir()?, vec![self.corpus.clone()]);
        whole.dialect.clone_from(&self.dialect);
        let corpus = whole.compile(Goal::Check)?;
        let mut totals: BTreeMap<_, Tally> = BTreeMap::new();
        println!("| Dialect | Mistake | Planted | Caught | With one finding | Findings each |");
        println!("|---|---|--:|--:|--:|--:|");
        let mut winnable = HashMap::new();
        for mistake in plant::mistakes()?.iter().filter(|it| (it.needs == Needs::Win) == self.wins)
        {
            let subjects = subjects(&whole, &corpus, mistake);
            let tally = if self.wins {
                let subjects = match winnable.entry(mistake.dialect) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(wins::winnable(subjects)?),
                };
                self.measure_wins(&corpus, subjects, mistake)?
            } else {
                self.measure(&corpus, &subjects, mistake)?
            };
            if tally.planted > 0 {
                println!("| {} | {} | {tally} |", mistake.dialect, mistake.name);
                totals.entry(mistake.dialect).or_default().add(tally);
            }
        }
        totals.iter().for_each(|(dialect, tally)| println!("| **{dialect}** | all | {tally} |"));
        Ok(())
    }

    fn measure(
        &self,
        corpus: &Compilation,
        subjects: &[Subject],
        mistake: &Mistake,
    ) -> Result<Tally> {
        let mut random = Rng::with_seed(self.seed);
        let sites = shuffled_sites(corpus, subjects, |it| it.file, mistake, &mut random);
        let (mut tally, mut originals) = (Tally::default(), HashMap::new());
        for (subject, site) in sites {
            if tally.planted == self.each {
                break;
            }
            let before = match originals.entry(&subject.project.paths) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Seen::of(&subject.project.compile(Goal::Check)?)),
            };
            tally.add(self.try_one(corpus, subject, before, mistake, &site, &mut random)?);
        }
        Ok(tally)
    }

    fn try_one(
        &self,
        corpus: &Compilation,
        subject: &Subject,
        before: &Seen,
        mistake: &Mistake,
        site: &Site,
        random: &mut Rng,
    ) -> Result<Tally> {
        let source = &corpus.sources[subject.file];
        let line = source.line_number(site.range.start as u32);
        // A line that is wrong already cannot show what a new mistake does.
        if before.has_line(&source.name, line) {
            return Ok(Tally::default());
        }
        let mutant = mistake.plant(source.bytes(), site, random);
        let after = subject.with(corpus, &mutant.bytes).compile(Goal::Check)?;

        let [first, last] = [mutant.in_place.start, mutant.in_place.end];
        let lines = source.line_number(first as u32)..=source.line_number(last as u32);
        let new = before.new_in(&after);
        let is_caught = new.iter().any(|found| points_at(&after, found, &source.name, &lines));
        if self.verbose && (!is_caught || new.len() > 1) {
            let verdict = if is_caught { "several" } else { "missed" };
            let row = mutant.bytes.split(|&byte| byte == b'\n').nth(line as usize - 1);
            let row: String = text(row.unwrap_or_default().trim_ascii()).chars().take(90).collect();
            eprintln!("{verdict}: {}: {}:{line}: {}", mistake.name, source.name, printable(&row));
            for finding in new.iter().take(4) {
                let line = after.sources.line_number(finding.span);
                eprintln!("    {line}: {}: {}", finding.rule.name, printable(&finding.message));
            }
        }
        Ok(Tally::of(if is_caught { new.len() } else { 0 }))
    }
}

/// Every place in the subjects where the mistake can be planted.
fn shuffled_sites<'a, T>(
    corpus: &Compilation,
    subjects: &'a [T],
    file: impl Fn(&T) -> FileId,
    mistake: &Mistake,
    random: &mut Rng,
) -> Vec<(&'a T, Site)> {
    let sites_in = |subject: &'a T| {
        let sites = mistake.sites(corpus.sources[file(subject)].bytes());
        sites.into_iter().map(move |site| (subject, site))
    };
    let mut sites: Vec<_> = subjects.iter().flat_map(sites_in).collect();
    random.shuffle(&mut sites);
    sites
}

/// A file of an indexed world is checked with that world. Any other script is checked by itself,
/// with the reference files of its game or mod.
fn subjects(whole: &Project, corpus: &Compilation, mistake: &Mistake) -> Vec<Subject> {
    let root = whole.absolute(&whole.paths[0]);
    let origin = |file: FileId| &corpus.origins[file];
    let home = |file| {
        let folder = origin(file).path.parent().unwrap_or(&root);
        folder.iter().take(root.iter().count() + 2).collect::<PathBuf>()
    };
    let inputs = corpus.inputs.iter().filter(|(dialect, _)| *dialect == mistake.dialect);
    let inputs = inputs.map(|(_, input)| input).filter(|input| origin(input.file).member.is_none());
    let references = inputs.clone().filter(|input| input.role == Role::Reference);
    let subject = |input: &trigc_ir::Input| {
        let mut project = Project::new(&whole.folder, vec![home(input.file)]);
        project.dialect = Some(mistake.dialect.to_owned());
        if input.listing != Listing::Listed {
            let beside = references.clone().filter(|other| home(other.file) == home(input.file));
            project.references = beside.map(|other| origin(other.file).path.clone()).collect();
            project.paths = vec![origin(input.file).path.clone()];
            let has_enough = mistake.needs != Needs::References || !project.references.is_empty();
            (input.role == Role::Script && has_enough).then_some(())?;
        }
        Some(Subject { file: input.file, project })
    };
    inputs.filter_map(subject).collect()
}

fn points_at(
    all: &Compilation,
    finding: &Diagnostic,
    file: &str,
    lines: &RangeInclusive<u32>,
) -> bool {
    let is_there = |span: Span| {
        all.sources[span.file].name == file && lines.contains(&all.sources.line_number(span))
    };
    is_there(finding.span) || finding.related.iter().any(|related| is_there(related.span))
}

/// The errors and warnings of a project without the mistake: their rules, by file and line.
struct Seen(HashMap<(String, u32), Vec<&'static str>>);

impl Seen {
    fn of(compilation: &Compilation) -> Self {
        let mut rules: HashMap<_, Vec<_>> = HashMap::new();
        for (place, finding) in shown(compilation) {
            rules.entry(place).or_default().push(finding.rule.name);
        }
        Self(rules)
    }

    fn has_line(&self, file: &str, line: u32) -> bool {
        self.0.contains_key(&(file.to_owned(), line))
    }

    fn new_in<'a>(&self, after: &'a Compilation) -> Vec<&'a Diagnostic> {
        let is_old = |place, rule| self.0.get(place).is_some_and(|rules| rules.contains(&rule));
        let shown: Vec<_> = shown(after).collect();
        let new = shown.iter().filter(|(place, finding)| !is_old(place, finding.rule.name));
        new.map(|&(_, finding)| finding).collect()
    }
}

fn shown(compilation: &Compilation) -> impl Iterator<Item = ((String, u32), &Diagnostic)> {
    let sources = &compilation.sources;
    let place = |span: Span| (sources[span.file].name.clone(), sources.line_number(span));
    let findings = compilation.findings.iter().filter(|found| found.severity > Severity::Note);
    findings.map(move |finding| (place(finding.span), finding))
}

impl Tally {
    /// One mistake, which this many findings caught.
    fn of(findings: usize) -> Self {
        Self { planted: 1, caught: (findings > 0).into(), alone: (findings == 1).into(), findings }
    }

    fn add(&mut self, other: Self) {
        self.planted += other.planted;
        self.caught += other.caught;
        self.alone += other.alone;
        self.findings += other.findings;
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let caught = 100.0 * share(self.caught, self.planted);
        let (alone, each) =
            (100.0 * share(self.alone, self.caught), share(self.findings, self.caught));
        write!(out, "{} | {caught:.1}% | {alone:.1}% | {each:.2}", self.planted)
    }
}
