//! The DG Scripts front-end: the `.trg` files of CircleMUD and tbaMUD, and the world around them.
//! Internal to trigc.
//!
//! Invariant: no file is opened here, and no rule of expressions or substitution is written here.
//! Those are in `trigc-dg-text`, which the runtime shares.

mod analysis;
mod catalogue;
mod editor;
mod lint;
mod lower;
mod memory;
mod review;
mod rules;
mod symbols;
mod syntax;
mod target;
mod vocabulary;

use trigc_diagnostics::{Rule, Source, text};
use trigc_ir::{Expected, Frontend, Goal, Grouping, Interface, Job, Module, Output, Role, Term};

use crate::catalogue::Catalogue;
use crate::memory::Memory;
use crate::review::Reviewer;
use crate::syntax::{File, FileKind};
use crate::target::Target;
use crate::vocabulary::Vocabulary;

pub struct Dg;

impl Frontend for Dg {
    fn name(&self) -> &'static str {
        "dg"
    }

    fn targets(&self) -> Vec<&'static str> {
        Target::ALL.map(Target::name).into()
    }

    fn grouping(&self) -> Grouping {
        Grouping::Together
    }

    fn claims(&self, file_name: &str) -> bool {
        FileKind::of(file_name).is_some() || is_vocabulary(file_name)
    }

    fn recognise(&self, source: &Source) -> Option<Role> {
        let name = source.file_name().to_ascii_lowercase();
        match FileKind::of(&name) {
            _ if is_vocabulary(&name) => Some(Role::Vocabulary),
            Some(FileKind::Triggers) => Some(Role::Script),
            // Other programs use these extensions too.
            Some(_) => syntax::starts_with_record(source.bytes()).then_some(Role::Reference),
            None => None,
        }
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        let kind_of = |input: &trigc_ir::Input| match input.role {
            Role::Script => Some(FileKind::Triggers),
            Role::Reference => FileKind::of(job.sources[input.file].file_name()),
            Role::Vocabulary => None,
        };
        let files: Vec<_> = job
            .inputs
            .iter()
            .filter_map(|input| Some((input.file, kind_of(input)?, input.listing)))
            .collect();
        let chosen = job.target.and_then(Target::named);
        let mut memory = Memory::recall(job);
        let file = |&(id, kind, _)| File {
            id,
            kind,
            source: &job.sources[id],
            digest: memory.digests.remove(&id),
        };
        let contents = files.iter().map(file).collect();
        let (world, target) = syntax::read(contents, chosen, &mut output.findings);

        let mut vocabulary = Vocabulary::new(target);
        for file in job.files(Role::Vocabulary) {
            vocabulary.extend(file, &text(job.sources[file].bytes()), &mut output.findings);
        }
        let reviewer = Reviewer { job, world: &world, vocabulary: &vocabulary, target };
        let remembered = memory.reviews(target);
        let check = || {
            let reviews = reviewer.review(remembered);
            let catalogue = Catalogue::new(&world, &files, target);
            let reports = reviews.files.iter().map(|review| &review.report);
            let known = reviewer.known(&reviews.common);
            lint::check_world(known, &catalogue, reports, &mut output.findings);
            let descriptions = reviews.files.iter().flat_map(|review| &review.descriptions);
            (symbols::declare(&catalogue, descriptions, job.sources), reviews)
        };
        let lower = || {
            let mut module =
                Module { dialect: self.name(), target: target.name(), ..Module::default() };
            symbols::declare_triggers(&mut module, &world);
            if job.goal == Goal::Build {
                let early_lines;
                (module, early_lines) =
                    lower::lower(module, &world, &vocabulary, target, job.scheduling);
                output.statistics.push(early_lines);
            }
            module
        };
        // Lowering needs nothing that the checks find.
        let (mut module, (symbols, reviews)) = rayon::join(lower, check);

        module.symbols = symbols;
        let descriptions = reviews.files.iter().flat_map(|review| &review.descriptions);
        for (trigger, description) in module.triggers.values_mut().iter_mut().zip(descriptions) {
            trigger.summary = description.summary.clone();
        }
        output.outline.extend(reviews.files.iter().filter_map(|review| review.outline.clone()));
        Memory::keep(job, &world, target, reviews);
        output.triggers = world.triggers.len();
        output.comments = world.comments().collect();
        output.modules.push(module);
        output
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::ALL
    }

    fn rule_pages(&self) -> &'static str {
        include_str!("../rules.md")
    }

    fn interface(&self) -> &'static Interface {
        lower::interface()
    }

    fn expects(&self, before: &[u8]) -> Expected {
        editor::expects(self.terms(), before)
    }

    fn terms(&self) -> Vec<Term> {
        editor::terms(&Vocabulary::new(Target::default()))
    }
}

fn is_vocabulary(file_name: &str) -> bool {
    file_name == "dg.tsv" || file_name.ends_with(".dg.tsv")
}
