//! Types into the largest scripts of a corpus through `trigc lsp`.
//!
//! Each edit misspells a name that the script refers to, or mends it again. The time runs from
//! sending the edit to having read the findings of the whole project.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use trigc_diagnostics::{FileId, Position, text};
use trigc_driver::{Compilation, Project};
use trigc_ir::{Goal, Module, Role};
use trigc_lsp::Client;

/// Enough for the allocator to have seen the largest that a compilation gets.
const WARM_UP: usize = 100;
const EDITS: usize = 1000;

/// A script to type into.
struct Subject {
    /// The folder that the editor has open.
    folder: PathBuf,
    path: PathBuf,
    text: String,
    triggers: usize,
    /// Where its references start.
    places: Vec<Position>,
}

pub(super) fn run(trigc: &Path, corpus: &Path) -> Result<()> {
    println!(
        "| Script | Size | Triggers | Opening | Median edit | 95th percentile | CPU an edit | Edits that changed findings | Memory before | After {EDITS} edits |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let compilation = Project::new(corpus, Vec::new()).compile(Goal::Check)?;
    subjects(&compilation, corpus).iter().try_for_each(|subject| measure(trigc, corpus, subject))
}

/// For each dialect, the script with the most bytes and the one with the most triggers.
fn subjects(compilation: &Compilation, corpus: &Path) -> Vec<Subject> {
    let mut chosen = BTreeSet::new();
    let mut subjects = Vec::new();
    for frontend in trigc_driver::FRONTENDS {
        let scripts = compilation
            .inputs
            .iter()
            .filter(|(dialect, input)| *dialect == frontend.name() && input.role == Role::Script);
        let mut all: Vec<_> =
            scripts.filter_map(|(_, it)| subject(compilation, corpus, it.file)).collect();
        let largest = all.iter().max_by_key(|it| it.text.len());
        let busiest = all.iter().max_by_key(|it| it.triggers);
        chosen.extend(largest.into_iter().chain(busiest).map(|it| it.path.clone()));
        subjects.extend(all.extract_if(.., |it| chosen.contains(&it.path)));
    }
    subjects
}

fn subject(compilation: &Compilation, corpus: &Path, file: FileId) -> Option<Subject> {
    let origin = Some(&compilation.origins[file]).filter(|it| it.member.is_none())?;
    let source = &compilation.sources[file];
    let is_here =
        |module: &&Module| module.level.triggers.values().iter().any(|it| it.span.file == file);
    let module = compilation.modules.iter().find(is_here)?;
    let references = module
        .level
        .symbols
        .references
        .iter()
        .filter(|it| it.span.file == file && it.from.is_some());
    let places: Vec<_> = references.map(|it| source.position(it.span.start)).collect();
    // The corpus has a folder for each dialect, and in that one for each world or mod.
    let within = origin.path.parent()?.strip_prefix(corpus).ok()?;
    (!places.is_empty()).then(|| Subject {
        folder: corpus.join(within.iter().take(2).collect::<PathBuf>()),
        path: origin.path.clone(),
        text: text(source.bytes()).into_owned(),
        triggers: module.level.triggers.values().iter().filter(|it| it.span.file == file).count(),
        places,
    })
}

fn measure(trigc: &Path, corpus: &Path, subject: &Subject) -> Result<()> {
    let start = Instant::now();
    let params = json!({ "capabilities": {}, "rootUri": Client::uri(&subject.folder) });
    let mut client = Client::start(Command::new(trigc).arg("lsp"), params)?;
    let uri = Client::uri(&subject.path);
    client.open(&uri, "", &subject.text)?;
    let opening = start.elapsed();

    let (mut times, mut changes, mut before) = (Vec::new(), 0, None);
    for index in 0..WARM_UP + EDITS {
        if index == WARM_UP {
            (times, changes, before) = (Vec::new(), 0, Usage::of(&client));
        }
        let Position { line, column } = subject.places[index / 2 % subject.places.len()];
        let at = |column| json!({ "line": line - 1, "character": column });
        let (end, text) = if index % 2 == 0 { (column - 1, "x") } else { (column, "") };
        let known = client.diagnostics.get(&subject.path).cloned();
        let start = Instant::now();
        client.edit(&uri, json!({ "start": at(column - 1), "end": at(end) }), text)?;
        times.push(start.elapsed());
        changes += usize::from(client.diagnostics.get(&subject.path) != known.as_ref());
    }
    ensure!(client.unasked.is_empty(), "the server complained: {:?}", client.unasked);

    times.sort();
    let usage = before.zip(Usage::of(&client));
    let [cpu, before, after] = usage.map_or_else(Default::default, |(before, after)| {
        let cpu = millis((after.cpu - before.cpu) / EDITS as u32);
        [cpu, format!("{:.1} MiB", before.resident_mib), format!("{:.1} MiB", after.resident_mib)]
    });
    println!(
        "| {} | {} KiB | {} | {} | {} | {} | {cpu} | {changes} | {before} | {after} |",
        subject.path.strip_prefix(corpus)?.display(),
        subject.text.len() / 1024,
        subject.triggers,
        millis(opening),
        millis(times[EDITS / 2]),
        millis(times[EDITS * 95 / 100]),
    );
    Ok(())
}

fn millis(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

/// What the server has used so far, on all its threads.
struct Usage {
    cpu: Duration,
    resident_mib: f64,
}

impl Usage {
    /// `None` on a system without Linux's `/proc`.
    fn of(client: &Client) -> Option<Self> {
        let process = Path::new("/proc").join(client.process.id().to_string());
        let first_number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
        let threads = fs::read_dir(process.join("task")).ok()?.flatten();
        let nanos =
            threads.map(|it| first_number(&fs::read_to_string(it.path().join("schedstat")).ok()?));
        let status = fs::read_to_string(process.join("status")).ok()?;
        Some(Self {
            cpu: Duration::from_nanos(nanos.sum::<Option<u64>>()?),
            resident_mib: first_number(status.split_once("VmRSS:")?.1)? as f64 / 1024.0,
        })
    }
}
