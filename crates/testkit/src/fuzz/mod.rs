//! Everything that reads a stranger's bytes, as functions that must not panic or hang on any.
//!
//! The fuzzers in `crates/fuzz` call these, and so does a quick, seeded test.

mod exercise;
mod seeds;

use std::io::sink;
use std::path::Path;
use std::sync::LazyLock;

use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_ir::Goal;
use trigc_report::{Format, Report};
use trigc_runner::{ScenarioFile, Settings};
use trigc_runtime::{Limits, Program};

use crate::blank_linker;
use exercise::exercise;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! front_end {
    ($dialect:literal, $file:literal, $ending:literal) => {
        Target {
            name: $dialect,
            run: |bytes| script(Some($dialect), $file, bytes),
            seeds: || seeds::files($ending),
        }
    };
}

pub const TARGETS: &[Target] = &[
    front_end!("rts", "fuzz.rts", ".rts"),
    front_end!("dg", "fuzz.trg", ".trg"),
    front_end!("ini", "fuzz.map", ".map"),
    front_end!("airstrike", "fuzz.lvl", ".lvl"),
    front_end!("armagetron", "fuzz.aamap.xml", ".aamap.xml"),
    Target { name: "vocabulary", run: vocabulary, seeds: seeds::vocabularies },
    Target { name: "engine", run: engine, seeds: || seeds::files(".c") },
    Target { name: "archive", run: archive, seeds: seeds::archives },
    Target { name: "doom-map", run: doom_map, seeds: seeds::doom_maps },
    Target { name: "scenario", run: scenario, seeds: || seeds::files(".scenario") },
    Target { name: "load", run: load, seeds: seeds::programs },
    Target { name: "restore", run: restore, seeds: seeds::saves },
];

/// Runs the target with this name.
pub fn run(name: &str, bytes: &[u8]) {
    (TARGETS.iter().find(|target| target.name == name).expect("a target's name").run)(bytes);
}

/// One small unit of each dialect, in programs of their own.
static SAMPLES: LazyLock<Vec<Program>> =
    LazyLock::new(|| seeds::builds().iter().filter_map(|bytes| load_small(bytes)).collect());

/// Low limits keep an endless script from slowing the search.
fn load_small(bytes: &[u8]) -> Option<Program> {
    let mut limits = Limits::default();
    (limits.script_fuel, limits.call_fuel) = (20_000, 50_000);
    (limits.instances, limits.memory) = (5_000, 1 << 20);
    Program::load_with(bytes, limits).ok()
}

fn project(name: &str, bytes: &[u8]) -> Project {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("in-memory");
    let mut project = Project::new(&folder, vec![name.into()]);
    project.disk.overlay(folder.join(name), bytes);
    project.lenient = true;
    project
}

fn script(dialect: Option<&str>, name: &str, bytes: &[u8]) {
    let project = Project { dialect: dialect.map(String::from), ..project(name, bytes) };
    try_out(&project, bytes);
}

/// The bytes are the table of a fork of each dialect, beside a script that uses its words.
fn vocabulary(bytes: &[u8]) {
    for fork in seeds::FORKS {
        let mut project = project(fork.script_name, fork.script.as_bytes());
        project.disk.overlay(project.folder.join(fork.table_name), bytes);
        project.paths.push(fork.table_name.into());
        try_out(&project, bytes);
    }
}

/// Whatever passes the checks must also build, load and play.
fn try_out(project: &Project, bytes: &[u8]) {
    let goal = if bytes.len().is_multiple_of(8) { Goal::Edit } else { Goal::Build };
    let Ok(compilation) = project.compile(goal) else { return };
    show(&compilation);
    let plans = compilation.modules.iter().flat_map(|module| &module.level.plans);
    plans.for_each(|plan| drop(plan.ground.and_then(|it| it.read(&compilation.sources))));
    if goal == Goal::Build && !compilation.has_errors() {
        let built = compilation.build(BuildOptions::default()).expect("a checked script builds");
        let program = load_small(&built).expect("a build loads");
        play(&program, b"");
        start_each_unit(&program);
    }
}

fn show(compilation: &Compilation) {
    let shown = &compilation.findings[..compilation.findings.len().min(8)];
    for format in [Format::Human, Format::Json] {
        Report::new(&compilation.sources, shown)
            .write(format, &mut sink())
            .expect("a sink takes all");
    }
}

/// The bytes are a MUD's source and socials. What is learnt must read back, and be learnt again alike.
fn engine(bytes: &[u8]) {
    let Some(survey) = trigc_driver::Survey::of(&[bytes], bytes) else { return };
    let (text, _) = survey.vocabulary("");
    assert_eq!(survey.vocabulary(&text), (text.clone(), 0));
    vocabulary(text.as_bytes());
}

fn archive(bytes: &[u8]) {
    script(None, if bytes.starts_with(b"PK") { "fuzz.zip" } else { "fuzz.wad" }, bytes);
}

/// The bytes are a `TEXTMAP`, or else the five lumps of a binary map between `|`s.
fn doom_map(bytes: &[u8]) {
    const SCRIPT: &[u8] =
        b"START_MAP MAP01\nRADIUS_TRIGGER 0 0 64 0 8\nONHEIGHT 0 8\nONDEATH IMP\n\
        SPAWNTHING IMP 9 9 0 9\nMOVE_SECTOR 1 8 FLOOR\nEND_RADIUS_TRIGGER\nEND_MAP\n";
    let names = match bytes.contains(&b'|') {
        true => &["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"][..],
        false => &["TEXTMAP"],
    };
    let lumps = names.iter().copied().zip(bytes.split(|&byte| byte == b'|'));
    let lumps: Vec<_> = [("RSCRIPT", SCRIPT), ("MAP01", b"")].into_iter().chain(lumps).collect();
    try_out(&project("fuzz.wad", &seeds::wad(&lumps)), bytes);
}

fn scenario(bytes: &[u8]) {
    SAMPLES.iter().for_each(|program| play(program, bytes));
}

fn play(program: &Program, scenario: &[u8]) {
    const NAME: &str = "fuzz.scenario";
    let project = project(NAME, scenario);
    let Ok(file) = ScenarioFile::read(&project, Path::new(NAME)) else { return };
    // A reload reads whatever path it names, and a fuzzer has no business outside its input.
    let mut words = file.sources.iter().flat_map(|(_, source)| source.bytes().windows(6));
    if words.any(|word| word.eq_ignore_ascii_case(b"reload")) {
        return;
    }
    let unit = program.units().next().map(|unit| unit.name().into_owned());
    let settings = Settings { unit, ticks: Some("20".into()), ..Settings::default() };
    match file.prepare(&project, program, &settings) {
        Ok(Ok(it)) => drop(trigc_scenario::play(&it.stage, &it.scenario, &mut |_| Ok(()))),
        Ok(Err(mistakes)) => {
            drop(Report::new(&file.sources, &mistakes[..mistakes.len().min(2)]).render())
        }
        Err(_) => {}
    }
}

/// The bytes are the payload, so that the search goes on behind the checksum.
fn load(payload: &[u8]) {
    for version in 1..=trigc_bytecode::FORMAT.version {
        let format = trigc_bytecode::container::Format { version, ..trigc_bytecode::FORMAT };
        if let Some(program) = load_small(&format.frame(payload)) {
            play(&program, b"");
            start_each_unit(&program);
        }
    }
}

fn start_each_unit(program: &Program) {
    for unit in program.units().take(2) {
        let Some(linker) = blank_linker(&unit) else { continue };
        let Ok(mut game) = linker.start(&unit, &mut (), 0) else { continue };
        exercise(&mut game);
        drop(linker.restore(program, &mut (), &game.save()));
    }
}

/// The bytes are the payload, as for [`load`].
fn restore(payload: &[u8]) {
    let saved = trigc_vm::SAVE_FORMAT.frame(payload);
    for program in SAMPLES.iter() {
        let linker = program.units().next().as_ref().and_then(blank_linker).expect("a real unit");
        if let Ok((mut game, _)) = linker.restore(program, &mut (), &saved) {
            exercise(&mut game);
        }
    }
}
