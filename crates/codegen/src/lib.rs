//! Turns the IR into bytecode. Internal to trigc.
//!
//! Invariant: no dialect in here, and the same modules always give the same bytes.
//!
//! Each function that an export or a unit can reach goes through `optimise`, then `suspend`, which
//! moves what a sleep must keep into the task's record, then `allocate` and `emit`.

mod allocate;
mod digest;
mod edit;
mod emit;
mod forward;
mod image;
mod liveness;
mod optimise;
mod pools;
mod prepare;
mod records;
mod select;
mod spill;
mod suspend;

use trigc_diagnostics::Sources;
use trigc_ir::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Leave out line tables and function names.
    pub strip: bool,
    /// Keep the probes that tell each trigger's story and which statements ran.
    pub observed: bool,
    /// Off only to test that it changes no trace.
    pub optimise: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { strip: false, observed: false, optimise: true }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a front-end has a bug")]
    Invalid(#[from] trigc_ir::Invalid),
    #[error("the program would not load")]
    Unloadable(#[from] trigc_bytecode::LoadError),
    #[error("`{0}` has more variables than one script may")]
    TooManyVariables(String),
}

/// The bytes of a `.bin` that holds these modules.
pub fn compile(modules: &[Module], sources: &Sources, options: Options) -> Result<Vec<u8>, Error> {
    if cfg!(debug_assertions) {
        modules.iter().try_for_each(trigc_ir::validate)?;
    }
    let images = modules.iter().map(|module| image::build(module, sources, options));
    let images = images.collect::<Result<Vec<_>, _>>()?;
    let bytes = trigc_bytecode::store(&images);
    // Verifying is cheap, and no author should learn from a game that a build is unusable.
    images.into_iter().try_for_each(trigc_bytecode::check)?;
    Ok(bytes)
}
