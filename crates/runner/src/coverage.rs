//! Which triggers and lines the scenarios ran.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use trigc_diagnostics::printable;
use trigc_driver::Compilation;
use trigc_ir::Op;
use trigc_scenario::Counted;

use crate::Performance;
use crate::run_report::title;

/// By the name of the file.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<String, File>);

#[derive(Clone, Debug, Default)]
struct File {
    /// How often each line with a statement ran.
    lines: BTreeMap<u32, u64>,
    /// By key. A trigger with no statement has nothing to run, and is left out.
    triggers: BTreeMap<String, Trigger>,
}

#[derive(Clone, Debug, Default)]
struct Trigger {
    name: String,
    line: u32,
    /// Those of its busiest statement.
    runs: u64,
}

/// The name of each source, by the name that the built program has for it.
pub(crate) struct FileNames(HashMap<String, String>);

impl FileNames {
    pub(crate) fn of(compilation: &Compilation) -> Self {
        let sources = compilation.sources.iter();
        Self(sources.map(|(_, it)| (it.portable_name.clone(), it.name.clone())).collect())
    }
}

impl Coverage {
    /// Everything that could run, with no runs yet. This reads the IR, because a build drops
    /// the statements that nothing reaches.
    pub(crate) fn of(Compilation { modules, sources, .. }: &Compilation) -> Self {
        let mut coverage = Self::default();
        for module in modules {
            for function in module.code.functions.values() {
                let instructions = function.blocks.values().iter().flat_map(|block| &block.insts);
                for span in instructions
                    .filter(|inst| inst.op == Op::Statement)
                    .filter_map(|inst| inst.span)
                {
                    let file = coverage.file(&sources[span.file].name);
                    file.lines.insert(sources.line_number(span), 0);
                    if let Some(trigger) = function.trigger.map(|id| &module.level.triggers[id]) {
                        let (name, line) =
                            (trigger.name.clone(), sources.line_number(trigger.head));
                        file.triggers.insert(trigger.key.clone(), Trigger { name, line, runs: 0 });
                    }
                }
            }
        }
        coverage
    }

    /// Takes in what a run counted. What ran after a reload counts for the edited file.
    pub(crate) fn count(&mut self, first: &FileNames, performance: &Performance) {
        let Performance { stage, reloads, .. } = performance;
        reloads.values().for_each(|compilation| self.merge(Self::of(compilation)));
        let later: HashMap<_, _> =
            reloads.iter().map(|(span, it)| (span, FileNames::of(it))).collect();
        for (Counted { reload, trigger, place }, runs) in stage.take_counts() {
            let names = reload.as_ref().map_or(Some(first), |span| later.get(span));
            let Some(name) = names.and_then(|names| names.0.get(&*place.file)) else { continue };
            let file = self.file(name);
            *file.lines.entry(place.line).or_default() += runs;
            if let Some(key) = trigger {
                let trigger = file.triggers.entry(key).or_default();
                trigger.runs = trigger.runs.max(runs);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for (name, more) in other.0 {
            let file = self.0.entry(name).or_default();
            for (line, runs) in more.lines {
                *file.lines.entry(line).or_default() += runs;
            }
            for (key, trigger) in more.triggers {
                let runs = trigger.runs;
                file.triggers.entry(key).and_modify(|known| known.runs += runs).or_insert(trigger);
            }
        }
    }

    fn file(&mut self, name: &str) -> &mut File {
        self.0.entry(name.to_owned()).or_default()
    }

    /// Lists what never ran, and the totals.
    pub fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        for (name, file) in &self.0 {
            let name = printable(name);
            for (key, trigger) in file.in_order().into_iter().filter(|(_, it)| it.runs == 0) {
                writeln!(out, "{name}:{}: never ran: {}", trigger.line, title(key, &trigger.name))?;
            }
            let lines: Vec<_> = file.lines.iter().map(|(&line, &runs)| (line, runs > 0)).collect();
            let stretch = |run: &[(u32, bool)]| match run {
                [(only, false)] => Some(only.to_string()),
                [(first, false), .., (last, _)] => Some(format!("{first}-{last}")),
                _ => None,
            };
            let missed: Vec<_> =
                lines.chunk_by(|one, next| one.1 == next.1).filter_map(stretch).collect();
            if !missed.is_empty() {
                writeln!(out, "{name}: lines that never ran: {}", missed.join(", "))?;
            }
        }
        let triggers =
            share(self.0.values().flat_map(|file| file.triggers.values().map(|it| it.runs)));
        let lines = share(self.0.values().flat_map(|file| file.lines.values().copied()));
        writeln!(
            out,
            "Ran {} of {} triggers and {} of {} lines.",
            triggers.0, triggers.1, lines.0, lines.1
        )
    }

    /// Writes an lcov trace file, in which triggers are functions.
    pub fn write_lcov(&self, out: &mut dyn Write) -> io::Result<()> {
        for (name, file) in &self.0 {
            // Readers open the path, so a member goes by its archive, and into its triggers' names.
            let path = trigc_driver::without_member(name);
            let member = name[path.len()..].strip_prefix('!').map(|it| format!("{it}: "));
            writeln!(out, "TN:\nSF:{}", printable(path))?;
            let triggers = file.in_order();
            // Readers split these records at commas.
            let function =
                |key| printable(&(member.clone().unwrap_or_default() + key)).replace(',', ";");
            for (key, trigger) in &triggers {
                writeln!(out, "FN:{},{}", trigger.line, function(key))?;
            }
            for (key, trigger) in &triggers {
                writeln!(out, "FNDA:{},{}", trigger.runs, function(key))?;
            }
            let (hit, found) = share(triggers.iter().map(|(_, trigger)| trigger.runs));
            writeln!(out, "FNF:{found}\nFNH:{hit}")?;
            file.lines.iter().try_for_each(|(line, runs)| writeln!(out, "DA:{line},{runs}"))?;
            let (hit, found) = share(file.lines.values().copied());
            writeln!(out, "LF:{found}\nLH:{hit}\nend_of_record")?;
        }
        Ok(())
    }
}

impl File {
    fn in_order(&self) -> Vec<(&str, &Trigger)> {
        let mut triggers: Vec<_> =
            self.triggers.iter().map(|(key, it)| (key.as_str(), it)).collect();
        triggers.sort_by_key(|(_, trigger)| trigger.line);
        triggers
    }
}

/// How many ran, and how many there are.
fn share(runs: impl Iterator<Item = u64>) -> (usize, usize) {
    runs.fold((0, 0), |(hit, found), runs| (hit + usize::from(runs > 0), found + 1))
}
