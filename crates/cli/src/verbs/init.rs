use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use trigc_diagnostics::Severity;
use trigc_driver::{CONFIG_NAME, Compilation, Error, FRONTENDS, Project, write_atomically};
use trigc_ir::{Goal, Grouping, Role};
use trigc_report::counted;

use crate::context::Stream;
use crate::progress::compile;
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Init {
    /// The project's folder
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Replace a trigc.toml that is there already
    #[arg(long)]
    force: bool,
}

impl Init {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let mut project = Project::new(context.folder()?, vec![self.folder.clone()]);
        project.lenient = context.lenient;
        let path = self.folder.join(CONFIG_NAME);
        let name = project.name(&path);
        if self.folder.is_file() {
            bail!("`{}` is a file; give the project's folder", project.name(&self.folder));
        }
        if path.exists() && !self.force {
            bail!("`{name}` is there already; --force replaces it");
        }
        let compilation = compile(&project, Goal::Check)?;
        let text = configuration(&compilation, context.lenient);
        write_atomically(&project.absolute(&path), text.as_bytes())
            .map_err(Error::unwritable(&name))?;

        let scripts = counted(compilation.count(Role::Script), "script file");
        context.say(Stream::Out, format!("Wrote {name} for {scripts}."))?;
        let shown = compilation.findings.iter().filter(|found| found.severity > Severity::Note);
        let next = match shown.count() {
            0 => "`trigc check` finds no mistakes in them.".to_owned(),
            count => format!(
                "`trigc check` has {}; after `trigc check --write-baseline` it shows only new ones.",
                counted(count, "finding")
            ),
        };
        context.say(Stream::Out, next)?;
        Ok(Verdict::Passed)
    }
}

fn configuration(compilation: &Compilation, lenient: bool) -> String {
    let (mut found, mut targets) = (String::new(), String::new());
    for frontend in FRONTENDS {
        let dialect = frontend.name();
        let inputs = compilation.inputs.iter().filter(|(name, _)| *name == dialect);
        let count = |role| inputs.clone().filter(|(_, input)| input.role == role).count();
        if count(Role::Script) == 0 {
            continue;
        }
        let scripts = counted(count(Role::Script), "script file");
        let references = counted(count(Role::Reference), "reference file");
        _ = writeln!(found, "#   {dialect}: {scripts}, {references}");

        let modules = compilation.modules.iter().filter(|module| module.dialect == dialect);
        let in_use: BTreeSet<_> = modules.map(|module| module.target).collect();
        let choices = frontend.targets();
        // Where each file shows its own engine, today's files say nothing of the next one.
        let is_one_game = matches!(frontend.grouping(), Grouping::Together);
        match Vec::from_iter(in_use)[..] {
            _ if choices.len() < 2 => {}
            [only] if is_one_game && choices.contains(&only) => {
                _ = writeln!(targets, "    \"{only}\", # {dialect}: {}", choices.join(", "));
            }
            _ => _ = writeln!(targets, "    # {dialect}, by each file: {}", choices.join(", ")),
        }
    }
    let lenient = if lenient { "lenient = true\n" } else { "" };
    format!(include_str!("init.toml"), found = found, targets = targets, lenient = lenient)
}
