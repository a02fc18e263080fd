//! The front-end for the maps of Tiberian Sun and Red Alert 2. Internal to trigc.
//!
//! Invariant: no file access, and no unpacking of terrain. What needs terrain, such as movement
//! zones, is asked of the game.
//!
//! `syntax` reads a file as the engines do, and `analysis` loads it as they would. `level` says what
//! each trigger does, `lint` and `symbols` check it, and `lower` generates the whole trigger runtime as code.

mod analysis;
mod cut_short;
mod editor;
mod interface;
mod level;
mod lint;
mod lower;
mod recognise;
mod rules;
mod symbols;
mod syntax;
mod target;
mod vocabulary;

use trigc_diagnostics::{Diagnostic, FILE_TOO_LARGE, FileId, Rule, Source, Span};
use trigc_ir::{Expected, Frontend, Goal, Grouping, Interface, Job, Module, Output, Role, TermDoc};

use crate::analysis::{Inputs, Map, Numbering};
use crate::target::{TARGETS, Target};
use crate::vocabulary::Vocabulary;

const DIALECT: &str = "ini";
/// Sections and entries in a map, its terrain aside.
const MOST_ROWS: usize = 500_000;

pub struct Ini;

impl Frontend for Ini {
    fn name(&self) -> &'static str {
        DIALECT
    }

    fn targets(&self) -> Vec<&'static str> {
        TARGETS.iter().map(|target| target.name).collect()
    }

    fn grouping(&self) -> Grouping {
        Grouping::PerFile
    }

    fn claims(&self, file_name: &str) -> bool {
        recognise::claims(file_name)
    }

    fn recognise(&self, source: &Source) -> Option<Role> {
        recognise::role(source)
    }

    fn resembles(&self, source: &Source) -> bool {
        recognise::resembles_a_map(source)
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        let vocabulary = Vocabulary::of(job, &mut output.findings);
        let references: Vec<_> = job
            .files(Role::Reference)
            .map(|file| syntax::parse(file, job.sources[file].bytes()))
            .collect();
        for file in job.files(Role::Script) {
            compile_map(job, file, &references, &vocabulary, &mut output);
        }
        output
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::ALL
    }

    fn rule_pages(&self) -> &'static str {
        include_str!("../rules.md")
    }

    fn interface(&self) -> &'static Interface {
        &interface::BUILT_IN
    }

    fn expects(&self, before: &[u8]) -> Expected {
        editor::expects(self.terms(), before)
    }

    fn terms(&self) -> Vec<TermDoc> {
        editor::terms(&vocabulary::BUILT_IN)
    }
}

fn compile_map(
    job: &Job,
    file: FileId,
    references: &[syntax::Ini],
    vocabulary: &Vocabulary,
    output: &mut Output,
) {
    let source = &job.sources[file];
    let mut ini = syntax::parse(file, source.bytes());
    if ini.sections.iter().map(|section| 1 + section.entries.len()).sum::<usize>() > MOST_ROWS {
        let message = format!("this map has more than the limit of {MOST_ROWS} rows");
        let finding = Diagnostic::new(FILE_TOO_LARGE, Span::new(file, 0..0), message);
        return output.findings.push(finding.stops_reading().label("nothing in it was checked"));
    }

    let miscased: Vec<_> = lint::SECTIONS
        .iter()
        .filter_map(|name| Some(lint::miscased_section(ini.forgive_case(name)?, name)))
        .collect();
    // The checks read such a section as it was meant, but the game does not see it.
    let as_the_game_reads = (!miscased.is_empty()).then(|| syntax::parse(file, source.bytes()));

    let inputs =
        Inputs { map: &ini, as_meant: &ini, references, vocabulary, trusts_own_list: true };
    let name = source.file_name();
    let mut map = analysis::read_as_meant(inputs, job.target.and_then(Target::named), name);
    let cut = cut_short::check(&map, source.bytes());
    if cut.as_ref().is_some_and(|finding| finding.stops_reading) {
        return output.findings.extend(cut);
    }
    output.findings.extend(cut.into_iter().chain(miscased));
    let has_typos = map.forgive_typos();
    let stem = name.rsplit_once('.').map_or(name, |it| it.0);
    let (mut level, things) = level::describe(&map, stem, job.goal);
    let facts = lint::Facts::of(&map, &level, &things, job.sources);
    lint::check_encoding(&map, source, &mut output.findings);
    lint::check(&map, &facts, &mut output.findings);
    output.triggers += map.triggers.len();
    output.comments.extend(&ini.comments);
    if job.goal == Goal::Edit {
        output.outline = editor::outline(&map, &facts);
    }

    let (symbols, never_enabled) = symbols::declare(&map, &facts);
    level.symbols = symbols;
    for (trigger, wording) in level.triggers.values_mut().iter_mut().zip(never_enabled) {
        trigger.behaviour.never_enabled = wording;
    }
    let target = map.other_game.unwrap_or(map.target);
    let mut module = Module { dialect: DIALECT, target: target.name, ..Module::default() };
    if job.goal == Goal::Build {
        // The game forgives nothing, and numbers houses by its rules whatever the map expects.
        let numbering = map.houses.numbering;
        let differs =
            has_typos || map.other_game.is_some() || matches!(numbering, Numbering::OtherRules(_));
        let trusts_own_list = matches!(numbering, Numbering::OwnList | Numbering::Unknown(_));
        let strict = (as_the_game_reads.as_ref().or(differs.then_some(&ini)))
            .map(|ini| Map::read(Inputs { map: ini, trusts_own_list, ..inputs }, target));
        // Triggers that the game does not see keep their numbers in the module, and get no code.
        let described = strict.as_ref().map(|map| level::describe(map, stem, job.goal));
        let played = described.as_ref().map_or((&level, &things), |it| (&it.0, &it.1));
        module = lower::lower(strict.as_ref().unwrap_or(&map), played, module, job.scheduling);
    }
    output.modules.push(Module { level, ..module });
}
