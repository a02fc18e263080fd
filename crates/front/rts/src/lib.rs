//! The front-end for RTS, the radius trigger scripts of the EDGE Doom engines. Internal to trigc.
//!
//! Invariant: no file access, and no rule of RTS anywhere else. Timing, freezing and multiplayer
//! are all code that `lower` generates.
//!
//! `syntax` reads every file into one tree, `lint` and `symbols` check it, `level` says what it
//! does, and `lower` turns it into code. `tables/commands.tsv` drives them all.

mod analysis;
mod editor;
mod interface;
mod level;
mod lint;
mod lower;
mod name;
mod recognise;
mod rules;
mod symbols;
mod syntax;
mod tables;
mod target;
mod vocabulary;

use trigc_diagnostics::{Findings, Rule, Source};
use trigc_ir::{
    Expected, Frontend, Goal, Grouping, Interface, Job, Level, Module, Output, Role, TermDoc,
};

use crate::analysis::assets::{self, Assets};
use crate::analysis::paths::Paths;
use crate::analysis::population::ThingTypes;
use crate::analysis::terrain::Terrains;
use crate::analysis::{Setting, ddf_uses};
use crate::target::Target;
use crate::vocabulary::Vocabulary;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rts;

impl Frontend for Rts {
    fn name(&self) -> &'static str {
        "rts"
    }

    fn targets(&self) -> Vec<&'static str> {
        Target::ALL.map(Target::name).to_vec()
    }

    fn grouping(&self) -> Grouping {
        Grouping::Together
    }

    fn claims(&self, file_name: &str) -> bool {
        recognise::claims(file_name)
    }

    fn reads_asset(&self, name: &str) -> bool {
        assets::is_asset(name)
    }

    fn recognise(&self, source: &Source) -> Option<Role> {
        recognise::role(source)
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        let (sources, findings) = (job.sources, &mut output.findings);
        let target = Target::named(job.target);
        let (vocabulary, ddf) = (&Vocabulary::of(job, findings), &mut analysis::definitions(job));

        let given = syntax::Given { sources, vocabulary, ddf, target };
        let scripts = Vec::from_iter(job.files(Role::Script));
        let tree = &syntax::parse(&scripts, given, findings, &mut output.comments);
        ddf_uses::reopen_partial_kinds(tree, ddf, findings);
        let (paths, assets, types) = (&Paths::new(tree), &Assets::of(job), ThingTypes::new(ddf));
        let terrains = Terrains::new(tree, assets, ddf, &types, findings);
        let setting = &mut Setting { paths, ddf, assets, types, terrains };
        lint::drop_wrong_maps(tree, &mut setting.terrains, findings);
        let mut of_symbols = Findings::default();
        let (level, symbols) = rayon::join(
            || level::describe(tree, setting, target, job),
            || {
                if job.goal == Goal::Edit {
                    output.outline = editor::outline(tree, job);
                }
                symbols::declare(tree, paths, setting.ddf, assets, sources, &mut of_symbols)
            },
        );
        lint::check(tree, &level, setting, target, sources, findings);
        findings.extend(of_symbols);
        let level = Level { symbols, ..level };
        let made_for = Target::evident(tree, job).map(Target::name);
        let mut module =
            Module { dialect: "rts", target: target.name(), made_for, level, ..Module::default() };
        let texts = job.inputs.iter().filter(|input| input.role != Role::Asset);
        module.code.sources.extend(texts.map(|input| input.file));
        let Job { scheduling, has_probes, .. } = *job;
        let input = lower::Input { tree, setting, target, scheduling, has_probes };
        output.modules.push(match job.goal {
            Goal::Build => lower::lower(module, &interface::of(vocabulary), &input),
            Goal::Check | Goal::Edit => module,
        });

        output.triggers = tree.scripts.len();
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
        editor::expects(Vocabulary::built_in(), before)
    }

    fn stock_names(&self) -> Vec<String> {
        let items = vocabulary::items::spellings().chain(["ANY"]).map(String::from);
        items.chain(analysis::ddf::stock_names()).collect()
    }

    fn terms(&self) -> Vec<TermDoc> {
        editor::terms(Vocabulary::built_in())
    }
}
