//! The DG Scripts front-end: the `.trg` files of CircleMUD and tbaMUD, and the world around them.
//! Internal to trigc.
//!
//! Invariant: no file is opened here, and no rule of expressions or substitution is written here.
//! Those are in `trigc-dg-text`, which the runtime shares.

mod analysis;
mod editor;
mod interface;
mod learn;
mod level;
mod lint;
mod lower;
mod recognise;
mod review;
mod rules;
mod symbols;
mod syntax;
mod target;
mod vocabulary;

use trigc_diagnostics::{Findings, Rule, Source};
use trigc_ir::level::Terms;
use trigc_ir::{
    Expected, Frontend, Goal, Grouping, Interface, Job, Listing, Module, Output, Role, TermDoc,
};

pub use crate::learn::Survey;
use crate::lint::Extent;
use crate::review::{Memory, Reviewer};
use crate::symbols::Catalogue;
use crate::syntax::{File, Grammar};
use crate::target::Target;
use crate::vocabulary::{Purpose, Quirk, Selection, Vocabulary};

pub struct Dg;

impl Frontend for Dg {
    fn name(&self) -> &'static str {
        "dg"
    }

    fn targets(&self) -> Vec<&'static str> {
        Target::ALL.map(Target::name).into()
    }

    fn grouping(&self) -> Grouping {
        Grouping::PerWorld
    }

    fn claims(&self, file_name: &str) -> bool {
        recognise::claims(file_name)
    }

    fn recognise(&self, source: &Source) -> Option<Role> {
        recognise::role(source)
    }

    fn resembles(&self, source: &Source) -> bool {
        recognise::is_damaged_world_file(source)
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        let (files, neighbours) = recognise::world_files(job);
        let selection = Selection::of(job);
        let chosen = job.target.and_then(Target::named).or(selection.target);
        let load = |target: Target, purpose: Purpose, findings: &mut Findings| {
            Vocabulary::of(job, target, &selection, purpose, findings)
        };
        let mut vocabulary =
            load(chosen.unwrap_or_default(), Purpose::Checks, &mut output.findings);
        let grammar = vocabulary.grammar();
        let mut memory = Memory::recall(job);
        let file = |&(id, kind, _)| File {
            id,
            kind,
            source: &job.sources[id],
            digest: memory.digests.remove(&id),
            is_kept: job.editing.is_some(),
        };
        let (pasted, stored): (Vec<_>, Vec<_>) =
            files.iter().partition(|it| it.2 == Listing::Pasted);
        let contents = stored.iter().copied().map(file).collect();
        let (mut world, target) = syntax::parse(contents, chosen, &grammar, &mut output.findings);
        if target != chosen.unwrap_or_default() {
            vocabulary = load(target, Purpose::Checks, &mut Findings::default());
        }

        let extent = if neighbours.is_empty() { recognise::extent(&files) } else { Extent::Whole };
        let unchecked = |&(id, kind, _)| File {
            id,
            kind,
            source: &job.sources[id],
            digest: None,
            is_kept: false,
        };
        let neighbours = neighbours.iter().map(unchecked).collect();
        let (neighbours, _) =
            &syntax::parse(neighbours, Some(target), &grammar, &mut Findings::default());

        for file in pasted.iter().copied().map(unchecked) {
            syntax::paste(&mut world, file, (target, &vocabulary, &grammar), &mut output.findings);
        }
        let as_played =
            (job.goal == Goal::Build && vocabulary.has(Quirk::DoubleTilde)).then(|| {
                let (grammar, unheard) =
                    (Grammar { halves_tildes: true, ..grammar }, &mut Findings::default());
                let contents = stored.into_iter().map(unchecked).collect();
                let (mut world, _) = syntax::parse(contents, Some(target), &grammar, unheard);
                for file in pasted.into_iter().map(unchecked) {
                    syntax::paste(&mut world, file, (target, &vocabulary, &grammar), unheard);
                }
                world
            });
        let for_play = (job.goal == Goal::Build)
            .then(|| load(target, Purpose::Play, &mut Findings::default()));
        let reviewer =
            Reviewer { job, world: &world, neighbours, vocabulary: &vocabulary, target, extent };
        let remembered = memory.reviews(target);
        let check = || {
            let (mut reviews, catalogue) = rayon::join(
                || reviewer.review(remembered),
                || Catalogue::new(&world, &files, target),
            );
            let behaviours = reviews.behaviours(job.editing.is_some());
            let reports = reviews.files.iter().map(|review| &review.report);
            let known = reviewer.known(&reviews.common);
            let is_assumed = chosen.is_none() && target == Target::default();
            let mentions = reviews.files.iter().flat_map(|it| &it.mentions);
            let mentions: Vec<_> = mentions.map(Vec::as_slice).collect();
            let (level, ()) = rayon::join(
                || level::build(&catalogue, behaviours, &mentions, job.sources),
                || lint::check_world(known, &catalogue, reports, is_assumed, &mut output.findings),
            );
            (level, reviews)
        };
        let lower = || {
            let mut module =
                Module { dialect: self.name(), target: target.name(), ..Module::default() };
            if let Some(vocabulary) = &for_play {
                let early_lines;
                module.level.triggers = level::triggers(&world);
                (module, early_lines) = lower::lower(
                    module,
                    as_played.as_ref().unwrap_or(&world),
                    vocabulary,
                    target,
                    job,
                );
                output.statistics.push(early_lines);
            }
            module
        };
        // Lowering needs nothing that the checks find.
        let (mut module, (level, reviews)) = rayon::join(lower, check);

        output.idle = level::idle_bodies(&level, &world);
        module.level = level;
        output.outline.extend(reviews.files.iter().filter_map(|review| review.outline.clone()));
        Memory::keep(job, &world, target, reviews);
        output.triggers = world.triggers.len();
        output.comments = std::mem::take(&mut world.comments);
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
        &interface::BUILT_IN
    }

    fn expects(&self, before: &[u8]) -> Expected {
        editor::expects(self.terms(), before)
    }

    fn traced_terms(&self) -> Option<&'static Terms> {
        Some(&interface::TRACED)
    }

    fn terms(&self) -> Vec<TermDoc> {
        editor::terms(Vocabulary::stock(Target::default()))
    }
}
