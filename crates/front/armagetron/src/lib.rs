//! The front-end for Armagetron Advanced maps. Internal to trigc.
//!
//! It reads the engine's maps, its forks' maps, and the wiki's two spellings of who owns which spawn.
//! It touches no files: a DOCTYPE only chooses a built-in vocabulary, and no DTD or external entity
//! is ever opened. Undefined ids, duplicates and a player id in two teams are the shared checks' work.

mod analysis;
mod editor;
mod interface;
mod level;
mod lint;
mod lower;
mod recognise;
mod rules;
mod syntax;
mod vocabulary;

use trigc_diagnostics::{Rule, Source};
use trigc_ir::level::Terms;
use trigc_ir::{Expected, Frontend, Goal, Grouping, Interface, Job, Module, Output, Role, TermDoc};

use crate::analysis::ownership::Ownership;

pub struct Armagetron;

const NAME: &str = "armagetron";

impl Frontend for Armagetron {
    fn name(&self) -> &'static str {
        NAME
    }

    fn targets(&self) -> Vec<&'static str> {
        vec![NAME]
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

    fn reads_unicode(&self) -> bool {
        true
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        for file in job.files(Role::Script) {
            let source = &job.sources[file];
            let Some(map) = syntax::parse(file, source, &mut output.findings) else { continue };
            let ownership = Ownership::of(&map, &mut output.findings);
            lint::check(&map, &ownership, source, &mut output.findings);
            let (level, triggers) = level::build(&map, &ownership, source);
            let mut module = Module { dialect: NAME, target: NAME, level, ..Module::default() };
            output.triggers += triggers.len();
            match job.goal {
                Goal::Check => {}
                Goal::Edit => editor::outline(&map, &mut output.outline),
                Goal::Build => {
                    module =
                        lower::lower(&map, &ownership, &triggers, source, module, self.interface())
                }
            }
            output.modules.push(module);
            output.comments.extend(&map.comments);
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

    fn stock_names(&self) -> Vec<String> {
        vocabulary::DTDS.iter().flat_map(vocabulary::Dtd::effects).map(String::from).collect()
    }

    fn traced_terms(&self) -> Option<&'static Terms> {
        Some(&interface::TRACED)
    }

    fn terms(&self) -> Vec<TermDoc> {
        vocabulary::Kind::all().map(editor::term).collect()
    }
}
