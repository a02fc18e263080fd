//! The build that a scenario's `reload` goes on with.

use std::path::Path;

use anyhow::{bail, ensure};
use trigc_diagnostics::quote;
use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_ir::Goal;
use trigc_runtime::Program;
use trigc_scenario::Reload;

/// Builds the project as it would be if its script had been edited to read as another does.
/// The program keeps the script's name, because a unit may be named after it. The compilation
/// has that of the edited file, whose lines it holds.
pub(crate) fn rebuild(
    scenario: Option<&Path>,
    project: &Project,
    reload: &Reload,
    options: BuildOptions,
) -> anyhow::Result<(Program, Compilation)> {
    let folder = scenario.and_then(Path::parent).unwrap_or(&project.folder);
    let (mut project, new) = (project.clone(), project.disk.resolve(folder, &reload.path));
    let only = match &project.paths[..] {
        [only] if project.built_file()?.is_none() => Some(project.absolute(only)),
        _ => None,
    };
    let named = reload.replaces.as_ref().map(|old| project.disk.resolve(folder, old));
    let replaced = named.or(only.filter(|only| project.disk.read(only).is_ok()));
    match &replaced {
        Some(old) => {
            ensure!(
                project.files()?.contains(old),
                "`{}` is not one of the scripts",
                project.name(old)
            );
            let bytes =
                project.disk.read(&new).map_err(trigc_driver::Error::unreadable(&reload.path))?;
            project.disk.overlay(old.clone(), bytes);
        }
        None => project.paths = vec![new.clone()],
    }
    if let Some(bytes) = project.built_file()? {
        return Ok((Program::load(&bytes)?, Compilation::default()));
    }
    let mut compilation = project.compile(Goal::Build)?;
    project.baseline(None).sift(&mut compilation)?;
    if let Some(error) = compilation.findings.iter().find(|it| it.severity.is_error()) {
        let line = compilation.sources.line_number(error.span);
        bail!("{} has an error on line {line}: {}", quote(&reload.path), error.message);
    }
    let program = Program::load(&compilation.build(options)?)?;
    let edited = compilation.origins.iter().find(|(_, it)| Some(&it.path) == replaced.as_ref());
    if let Some((file, _)) = edited {
        compilation.sources.rename(file, project.name(&new));
    }
    Ok((program, compilation))
}
