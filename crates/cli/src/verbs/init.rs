use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use clap::{Args, ValueHint};
use trigc_diagnostics::Severity;
use trigc_driver::{CONFIG_NAME, Compilation, Config, FRONTENDS, OutputFile, Project, paths};
use trigc_ir::{Goal, Grouping, Role};
use trigc_report::counted;

use crate::context::Stream;
use crate::fork::{Fork, VOCABULARY_SETTING};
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
    /// Learn a MUD's commands, fields and trigger types from the C or C++ source in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    engine: Option<PathBuf>,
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
            Some(_) if self.engine.is_some() => return self.learn_again(project, context),
            Some(own) => bail!(
                "`{}` is there already; --force replaces it, and --engine DIR keeps it and reads a MUD's source",
                project.name(&own)
            ),
        };
        let name = project.name(&path);
        // The survey is that of the default settings, which leave inner projects their own.
        project.disk.overlay(project.absolute(&path), []);
        project.find_config()?;
        let compilation = compile(&project, Goal::Check)?;
        let fork = Fork::find(&project, &compilation, self.engine.as_deref())?;
        if let Some(fork) = &fork {
            fork.write(&project, &folder, None, context)?;
        }
        let text = configuration(&compilation, fork.as_ref(), context);
        OutputFile { path: project.absolute(&path), name: name.clone() }.write(text.as_bytes())?;

        let scripts = counted(compilation.count(Role::Script), "script file");
        context.say(Stream::Out, format!("Wrote {name} for {scripts}."))?;
        project.disk.remove_overlay(&project.absolute(&path));
        let is_changed = fork.is_some() || suggested_target(&compilation).is_some();
        let compilation = if is_changed { recompile(&mut project)? } else { compilation };
        say_what_is_next(compilation, context)
    }

    /// Brings the vocabulary up to date, and leaves the builder's other settings alone.
    fn learn_again(&self, mut project: Project, context: &Context) -> Result<Verdict> {
        project.paths.clear();
        let folder = project.absolute(&self.folder);
        let path = Config::find(&project.disk, &folder).context("the configuration has gone")?;
        project.load_config(&path)?;
        let compilation = compile(&project, Goal::Check)?;
        let fork = Fork::find(&project, &compilation, self.engine.as_deref())?;
        if let Some((fork, config)) = fork.zip(project.config.as_ref()) {
            fork.write(&project, &folder, Some(config), context)?;
            let (text, name) = (fork.updated(config)?, project.name(&path));
            if text != config.source.bytes() {
                OutputFile { path: path.clone(), name: name.clone() }.write(&text)?;
                context
                    .say(Stream::Out, format!("Set the target and the vocabulary in {name}."))?;
            }
        }
        project.load_config(&path)?;
        say_what_is_next(compile(&project, Goal::Check)?, context)
    }
}

fn recompile(project: &mut Project) -> Result<Compilation> {
    project.find_config()?;
    Ok(compile(project, Goal::Check)?)
}

/// The target that a world's own habits speak for.
fn suggested_target(compilation: &Compilation) -> Option<&'static str> {
    let finding = compilation.findings.iter().find(|it| it.rule.name == "likely-target")?;
    let mut targets = trigc_driver::FRONTENDS.iter().flat_map(|frontend| frontend.targets());
    targets.find(|target| finding.message.contains(&format!("`{target}`")))
}

fn say_what_is_next(mut compilation: Compilation, context: &Context) -> Result<Verdict> {
    compilation.sum_up_widespread();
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

fn configuration(compilation: &Compilation, fork: Option<&Fork>, context: &Context) -> String {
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
        let choices = frontend.targets();
        let shown = fork.map(|it| it.survey.target).or(suggested_target(compilation));
        let shown = shown.filter(|it| choices.contains(it));
        let in_use: BTreeSet<_> =
            modules.map(|it| shown.or(it.made_for).unwrap_or(it.target)).collect();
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
        vocabulary = if fork.is_some() { VOCABULARY_SETTING } else { "" },
        targets = targets,
        lenient = lenient
    )
}
