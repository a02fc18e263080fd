use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use trigc_diagnostics::Severity;
use trigc_driver::{CONFIG_NAME, Compilation, Config, FRONTENDS, OutputFile, Project, paths};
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
        (project.lenient, project.encoding) = (context.lenient, context.encoding);
        if self.folder.is_file() {
            bail!("`{}` is a file; give the project's folder", project.name(&self.folder));
        }
        let folder = project.absolute(&self.folder);
        let path = match Config::find(&project.disk, &folder) {
            None => self.folder.join(CONFIG_NAME),
            Some(outer) if outer.parent() != Some(&folder) => bail!(
                "`{}` already applies to this folder, and a new {CONFIG_NAME} would hide it; edit \
                 that one, or write a {CONFIG_NAME} here yourself if this is a separate project",
                paths::relative(&project.folder, &outer)
            ),
            Some(own) if self.force => own,
            Some(own) => bail!("`{}` is there already; --force replaces it", project.name(&own)),
        };
        let name = project.name(&path);
        // The survey is that of the default settings, which leave inner projects their own.
        project.disk.overlay(project.absolute(&path), []);
        project.find_config()?;
        let compilation = compile(&project, Goal::Check)?;
        let text = configuration(&compilation, context);
        OutputFile { path: project.absolute(&path), name: name.clone() }.write(text.as_bytes())?;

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

fn configuration(compilation: &Compilation, context: &Context) -> String {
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
        let in_use: BTreeSet<_> = modules.map(|it| it.made_for.unwrap_or(it.target)).collect();
        let choices = frontend.targets();
        // Where each file shows its own engine, today's files say nothing of the next one.
        let is_one_game = frontend.grouping() != Grouping::PerFile;
        match Vec::from_iter(in_use)[..] {
            _ if choices.len() < 2 => {}
            [only] if is_one_game && choices.contains(&only) => {
                _ = writeln!(targets, "    \"{only}\", # {dialect}: {}", choices.join(", "));
            }
            _ => _ = writeln!(targets, "    # {dialect}, by each file: {}", choices.join(", ")),
        }
    }
    let lenient = if context.lenient { "lenient = true\n" } else { "" };
    let encoding = match context.encoding {
        Some(charset) => format!("encoding = \"{}\"", charset.label()),
        None => "# encoding = \"utf-8\"".to_owned(),
    };
    format!(
        include_str!("init.toml"),
        found = found,
        encoding = encoding,
        targets = targets,
        lenient = lenient
    )
}
