//! For the verbs that take either scripts or a built `.bin`: one way to the same bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use trigc_driver::{BuildOptions, Error};
use trigc_ir::Goal;
use trigc_runtime::Limits;

use crate::checked::Checked;
use crate::options::{FindingOptions, ProjectOptions};
use crate::{Context, Verdict};

/// The bytes of the `.bin` that the paths name or compile to. Findings go to standard error, and
/// there are no bytes if they fail the job.
pub(crate) fn obtain(
    context: &Context,
    project: &ProjectOptions,
    findings: &FindingOptions,
    options: BuildOptions,
) -> Result<Option<Vec<u8>>> {
    if let Some(path) = built_file(project)? {
        return read(path).map(Some);
    }
    let Some(checked) = passed(context, project, findings)? else { return Ok(None) };
    Ok(Some(checked.compilation.build(options)?))
}

/// The scripts, compiled for a build, unless their findings fail the job.
pub(crate) fn passed(
    context: &Context,
    project: &ProjectOptions,
    findings: &FindingOptions,
) -> Result<Option<Checked>> {
    let checked = Checked::new(&project.project(context)?, Goal::Build, findings)?;
    checked.print_aside(context)?;
    Ok((checked.verdict() == Verdict::Passed).then_some(checked))
}

/// The built program among the paths, going by its extension or its first bytes.
pub(crate) fn built_file(project: &ProjectOptions) -> Result<Option<&Path>> {
    let built = project.paths.iter().find(|path| is_built(path));
    if let (Some(path), 2..) = (built, project.paths.len()) {
        bail!("`{}` is a built program, so it must be the only path", path.display());
    }
    Ok(built.map(AsRef::as_ref))
}

fn is_built(path: &Path) -> bool {
    let mut magic = [0; 8];
    let has_extension = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bin"));
    path.is_file()
        && (has_extension
            || File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
                && magic == trigc_bytecode::FORMAT.magic)
}

/// Verifies too, so that a bad file is named here.
fn read(path: &Path) -> Result<Vec<u8>> {
    let (name, limit) = (path.display().to_string(), Limits::default().file_size);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::unreadable(&name))?;
    trigc_bytecode::load(&bytes, limit)
        .with_context(|| format!("`{name}` is not a program that trigc can load"))?;
    Ok(bytes)
}
