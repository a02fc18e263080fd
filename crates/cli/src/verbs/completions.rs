use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::context::Stream;
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command(), "trigc", &mut script);
        context.print(Stream::Out, |out| out.write_all(&script))?;
        Ok(Verdict::Passed)
    }
}
