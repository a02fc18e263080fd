//! For the verbs that take either scripts or a built `.bin`: one way to the same bytes.

use anyhow::Result;
use trigc_driver::{BuildOptions, Compilation, Project};
use trigc_ir::Goal;

use crate::checked::Checked;
use crate::options::FindingOptions;
use crate::{Context, Verdict};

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
) -> Result<Option<Obtained>> {
    if let Some(bytes) = project.built_file()? {
        return Ok(Some(Obtained { bytes, compilation: None }));
    }
    let checked = Checked::new(project, Goal::Build, findings)?;
    checked.print_aside(context)?;
    if checked.verdict() == Verdict::Failed {
        return Ok(None);
    }
    let bytes = checked.build(options)?;
    Ok(Some(Obtained { bytes, compilation: Some(checked.compilation) }))
}
