//! The fields of each format for machines, with their types, as real scripts fill them.

use std::path::Path;

use anyhow::{Result, anyhow};
use regex::bytes::Regex;
use serde_json::Value;
use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_ir::Goal;
use trigc_report::{Format, Report};
use trigc_runner::{ScenarioFile, Settings, Suite};
use trigc_runtime::Program;

use super::Promises;

/// Between them the findings have every part: a trigger, a related place, help and a fix.
const FLAWED: &str = "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nNAME door\nENABLE_SCRIPT dor\n\
                      LABEL a\nLABEL a\nENABLE_SCRIPT door\nEND_RADIUS_TRIGGER\nEND_MAP\n";
const SCENARIO: &str = "rts/vault.scenario";

pub(super) fn fields() -> Result<Promises> {
    let mut project = Project::new(crate::root().join("corpus"), vec!["flawed.rts".into()]);
    project.disk.overlay(project.folder.join("flawed.rts"), FLAWED.as_bytes());
    let Compilation { sources, findings, trigger_map, modules, .. } =
        project.compile(Goal::Check)?;
    let report = Report { trigger_map: &trigger_map, ..Report::new(&sources, &findings) };
    let mut promises = Promises::new();
    for (name, format) in Format::NAMED {
        let (whose, mut out) = (format!("check {name}"), Vec::new());
        report.write(format, &mut out)?;
        match format {
            Format::Human | Format::Short => {}
            Format::Github | Format::Junit => markup(&whose, &out, &mut promises)?,
            Format::Json | Format::Sarif | Format::Gitlab => json(&whose, &out, &mut promises)?,
        }
    }
    let mut out = Vec::new();
    trigc_graph::Graph::new(&modules, &sources, &findings)
        .write(trigc_graph::Format::Json, &mut out)?;
    json("graph json", &out, &mut promises)?;

    project.paths.clear();
    json("run json", &trace(&project)?, &mut promises)?;
    out.clear();
    trigc_runner::write_junit(&Suite::new(project).run(&[SCENARIO.into()])?.cases, &mut out)?;
    markup("test junit", &out, &mut promises)?;
    Ok(promises)
}

fn trace(base: &Project) -> Result<Vec<u8>> {
    let file = ScenarioFile::read(base, Path::new(SCENARIO))?;
    let project = file.project(base, false)?;
    let program = Program::load(&project.compile(Goal::Build)?.build(BuildOptions::default())?)?;
    let prepared = file.prepare(&project, &program, &Settings::default())?;
    let (performance, mut out) = (prepared.map_err(|it| anyhow!("{it:?}"))?, Vec::new());
    let run = trigc_scenario::play(&performance.stage, &performance.scenario, &mut |_| Ok(()))?;
    run.trace.iter().try_for_each(|action| trigc_scenario::trace::write_json(action, &mut out))?;
    Ok(out)
}

fn json(whose: &str, documents: &[u8], promises: &mut Promises) -> Result<()> {
    for document in serde_json::Deserializer::from_slice(documents).into_iter() {
        leaves(&format!("{whose} $"), &document?, promises);
    }
    Ok(())
}

fn leaves(path: &str, value: &Value, promises: &mut Promises) {
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(items) => {
            return items.iter().for_each(|item| leaves(&format!("{path}[]"), item, promises));
        }
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(key, it)| leaves(&format!("{path}.{key}"), it, promises));
        }
    };
    promises.insert(format!("{path}: {kind}"));
}

/// The names of elements, attributes, commands and properties.
fn markup(whose: &str, text: &[u8], promises: &mut Promises) -> Result<()> {
    for name in Regex::new(r"(?m-u)<\w+|^::\w+|\w+=")?.find_iter(text) {
        promises.insert(format!("{whose} {}", str::from_utf8(name.as_bytes())?));
    }
    Ok(())
}
