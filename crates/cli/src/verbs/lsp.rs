use std::io;

use anyhow::{Context as _, Result};
use clap::Args;
use trigc_lsp::{Ending, Options};

use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Lsp {
    /// Show notes as well as errors and warnings
    #[arg(long)]
    notes: bool,
    /// Changes nothing; some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let options =
            Options { lenient: context.lenient, encoding: context.encoding, notes: self.notes };
        let ending = trigc_lsp::serve(io::stdin(), io::stdout().lock(), options);
        Ok(Verdict::failed_if(ending.context("cannot talk to the editor")? == Ending::Abrupt))
    }
}
