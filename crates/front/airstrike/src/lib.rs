//! The front-end for Airstrike levels. Internal to trigc.
//!
//! It reads the two grammars that share the words `trigger` and `generator`: the *mail form*, which
//! the game's authors designed, and the *game form*, which the game runs. It touches no files, and
//! leaves undefined names, duplicates and triggers that nothing enables to the shared checks.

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

use crate::analysis::census::Census;
use crate::analysis::names::Names;

pub struct Airstrike;

const NAME: &str = "airstrike";

impl Frontend for Airstrike {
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

    fn resembles(&self, source: &Source) -> bool {
        recognise::is_named_as_a_level(source)
    }

    fn compile(&self, job: &Job<'_>) -> Output {
        let mut output = Output::default();
        for file in job.files(Role::Script) {
            let source = &job.sources[file];
            let Some(mut tree) = syntax::parse(file, source.bytes(), &mut output.findings) else {
                continue;
            };
            lint::skip_unplayable(&mut tree, &mut output.findings);
            let (names, census) = (Names::of(&tree), Census::of(&tree));
            lint::check(&tree, &names, &census, &mut output.findings);
            let (level, triggers) = level::build(&tree, &names, &census, source);
            let mut module = Module { dialect: NAME, target: NAME, level, ..Module::default() };
            match job.goal {
                Goal::Check => {}
                Goal::Edit => editor::outline(&tree, &mut output.outline),
                Goal::Build => {
                    let script = lower::Script { level: &tree, names: &names, triggers: &triggers };
                    module = lower::lower(script, source, job.scheduling, module, self.interface());
                }
            }
            output.modules.push(module);
            output.triggers += tree.triggers().count();
            output.comments.extend(&tree.comments);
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
        editor::expects(before)
    }

    fn traced_terms(&self) -> Option<&'static Terms> {
        Some(&interface::TRACED)
    }

    fn terms(&self) -> Vec<TermDoc> {
        editor::terms()
    }
}
