mod allow;
mod archives;
mod config;
mod discovery;
mod limits;
mod saved;
mod units;

use std::path::PathBuf;

use trigc_driver::{Compilation, Project};
use trigc_ir::Goal;
use trigc_testkit::Kit;

const KIT: Kit = Kit::ANY_DIALECT.errors_and_warnings();

/// An RTS script with one trigger and no finding.
const RTS: &str =
    "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\n  WAIT 1\n  TIP \"Hi\"\nEND_RADIUS_TRIGGER\nEND_MAP\n";

/// A DG file with a trigger for each vnum.
fn dg(vnums: &[u32]) -> String {
    let record = |vnum| format!("#{vnum}\nGreeting~\n2 g 100\n~\n%echo% Welcome.\n~\n");
    vnums.iter().map(record).collect::<String>() + "$~\n"
}

/// A project of files in memory, with its whole folder as the path.
fn project(files: &[(&str, &[u8])]) -> Project {
    let mut project = Project::new(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("none"), vec![]);
    for &(name, bytes) in files {
        project.disk.overlay(project.folder.join(name), bytes);
    }
    project
}

fn check(project: &Project) -> Compilation {
    project.compile(Goal::Check).unwrap()
}

/// The texts that front-ends read, in load order.
fn names(compilation: &Compilation) -> Vec<&str> {
    let name = |(_, input): &(_, trigc_ir::Input)| compilation.sources[input.file].name.as_str();
    compilation.inputs.iter().filter(|it| it.1.role != trigc_ir::Role::Asset).map(name).collect()
}

fn errors(compilation: &Compilation) -> Vec<&'static str> {
    let errors = compilation.findings.iter().filter(|finding| finding.severity.is_error());
    errors.map(|finding| finding.rule.name).collect()
}

#[test]
fn the_general_rule_pages_hold() {
    Kit::ANY_DIALECT.assert_rule_pages();
}
