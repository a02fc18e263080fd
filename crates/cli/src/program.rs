//! For the verbs that take either scripts or a built `.bin`: one way to the same bytes.

use anyhow::Result;
use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_ir::Goal;

use crate::Context;
use crate::checked::{Aside, Checked};
use crate::options::FindingOptions;

pub(crate) struct Obtained {
    pub bytes: Vec<u8>,
    /// `None` if the path was a `.bin`.
    pub compilation: Option<Compilation>,
}

/// The `.bin` that the paths name or compile to. Findings go to standard error, and there is
/// nothing if they fail the job.
pub(crate) fn obtain(
    context: &Context,
    project: &Project,
    findings: &FindingOptions,
    options: BuildOptions,
    aside: Aside,
) -> Result<Option<Obtained>> {
    if let Some(bytes) = project.built_file()? {
        project.charset().make_current();
        return Ok(Some(Obtained { bytes, compilation: None }));
    }
    let checked = Checked::new(project, Goal::Build, findings)?;
    checked.print_aside(context, aside)?;
    if !checked.allows_a_build(context)? {
        return Ok(None);
    }
    let bytes = checked.build(options)?;
    Ok(Some(Obtained { bytes, compilation: Some(checked.compilation) }))
}
