use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use trigc_bytecode::Module;
use trigc_driver::{BuildOptions, Compilation, OutputKind, Project};
use trigc_ir::{Goal, Statistic};
use trigc_report::{Format, counted};

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::{FindingOptions, FormatOptions, ProjectOptions};
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Build {
    #[command(flatten)]
    project: ProjectOptions,
    #[command(flatten)]
    findings: FindingOptions,
    #[command(flatten)]
    pub format: FormatOptions,
    /// Where to write the program; it replaces only an earlier output, and only if the build succeeds
    #[arg(short, long, value_name = "FILE.bin")]
    output: PathBuf,
    /// Leave out the line tables, so that faults name no source line
    #[arg(long)]
    strip: bool,
    /// Print what the program holds, and how long it took
    #[arg(long)]
    stats: bool,
}

impl Build {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let start = Instant::now();
        let project = Project { has_probes: false, ..self.project.project(context)? };
        let output = project.output(&self.output, OutputKind::Result)?;
        let checked = Checked::new(&project, Goal::Build, &self.findings)?;
        checked.print(context, self.format)?;
        if !checked.allows_a_build(context)? {
            return Ok(Verdict::Failed);
        }
        let options = BuildOptions { strip: self.strip, ..BuildOptions::default() };
        let bytes = checked.build(options)?;
        output.write(&bytes)?;
        let time = start.elapsed();

        // A machine's document has standard output to itself.
        let is_for_people = matches!(self.format.format, Format::Human | Format::Short);
        let stream = if is_for_people { Stream::Out } else { Stream::Err };
        context.say(stream, format!("Wrote {}, {}.", output.name, counted(bytes.len(), "byte")))?;
        let Compilation { findings, sources, .. } = &checked.compilation;
        for gap in findings.iter().filter(|it| it.rule.name == "not-compiled") {
            let (file, line) = (&sources[gap.span.file].name, sources.line_number(gap.span));
            context.say(stream, format!("{file}:{line}: {}.", gap.message))?;
        }
        if self.stats {
            let modules = trigc_bytecode::load(&bytes, usize::MAX)?;
            context.print(stream, |out| write_stats(&checked.compilation, &modules, time, out))?;
        }
        // The process is about to end, which frees it all at once.
        std::mem::forget(checked);
        Ok(Verdict::Passed)
    }
}

fn write_stats(
    compilation: &Compilation,
    modules: &[Module],
    time: Duration,
    out: &mut dyn Write,
) -> io::Result<()> {
    let figure = |name, count| Statistic { name, count, of: None };
    let sum = |name, count: fn(&Module) -> usize| figure(name, modules.iter().map(count).sum());
    let sources = compilation.inputs.iter().map(|(_, input)| &compilation.sources[input.file]);
    let general = [
        figure("bytes of source", sources.map(|source| source.bytes().len()).sum()),
        figure("modules", modules.len()),
        sum("units", |module| module.tables().units.len()),
        sum("triggers", |module| module.tables().triggers.len()),
        sum("functions", |module| module.routines().len()),
        sum("instructions", |module| module.code().len()),
        sum("imports", |module| module.tables().imports.len()),
        sum("bytes of text", |module| module.texts().bytes().len()),
        sum("cells of data", |module| module.tables().data.iter().map(|it| it.cells.len()).sum()),
    ];
    for &Statistic { name, count, of } in general.iter().chain(&compilation.statistics) {
        write!(out, "{count:10}  {name}")?;
        if let Some(whole) = of.filter(|&whole| whole > 0) {
            write!(out, " ({:.1}% of {whole})", 100.0 * count as f64 / whole as f64)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{:10.1}  milliseconds", time.as_secs_f64() * 1000.0)
}
