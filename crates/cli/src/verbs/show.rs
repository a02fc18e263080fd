use anyhow::{Result, bail};
use clap::Args;
use trigc_diagnostics::{quote, suggest};
use trigc_ir::Goal;
use trigc_ir::level::{Level, Subject};
use trigc_listing::{Listing, Locations};

use crate::checked::Checked;
use crate::context::Stream;
use crate::options::ProjectOptions;
use crate::{Context, Verdict};

#[derive(Args)]
pub(crate) struct Show {
    #[command(flatten)]
    project: ProjectOptions,
    /// Show only the trigger, team or tag with this key or name; may be given again
    #[arg(long = "trigger", value_name = "KEY")]
    triggers: Vec<String>,
    /// Leave out files and line numbers, as is done when git runs trigc
    #[arg(long)]
    no_locations: bool,
}

impl Show {
    /// Errors in the scripts do not fail it, or git could not show a commit that has one.
    pub(crate) fn run(&self, context: &Context) -> Result<Verdict> {
        let checked = Checked::for_reading(&self.project, Goal::Check, context)?;
        let (modules, sources) = (&checked.compilation.modules, &checked.compilation.sources);
        let levels = || modules.iter().map(|module| &module.level);
        for wanted in &self.triggers {
            let known =
                || levels().flat_map(|it| it.subjects().flat_map(|who| it.key_and_name(who)));
            if !known().any(|name| is_same(name, wanted)) {
                let near = suggest::nearest(wanted, known());
                let hint = near.map(|near| format!("; did you mean {}?", quote(near)));
                bail!("there is no trigger {}{}", quote(wanted), hint.unwrap_or_default());
            }
        }
        // Git hands a text converter a temporary file, whose name and line numbers are only noise.
        let is_for_git = std::env::var_os("GIT_EXEC_PATH").is_some();
        let is_hidden = self.no_locations || is_for_git;
        let locations = if is_hidden { Locations::Hidden } else { Locations::Shown };
        context.print(Stream::Out, |out| {
            let mut gap = "";
            for level in levels() {
                let listing = Listing::new(level, sources);
                for subject in self.chosen(level, &listing) {
                    out.write_all(std::mem::replace(&mut gap, "\n").as_bytes())?;
                    listing.write(subject, locations, out)?;
                }
            }
            Ok(())
        })?;
        Ok(Verdict::failed_if(checked.compilation.misses_a_file() && !is_for_git))
    }

    /// A mob and a trigger may share a number, and then the trigger is meant.
    fn chosen(&self, level: &Level, listing: &Listing) -> Vec<Subject> {
        if self.triggers.is_empty() {
            return listing.subjects();
        }
        let named = |wanted: &String| {
            let is_it = |it: &Subject| level.key_and_name(*it).iter().any(|it| is_same(it, wanted));
            let mut found: Vec<_> = level.subjects().filter(is_it).collect();
            if matches!(found.first(), Some(Subject::Trigger(_))) {
                found.retain(|it| matches!(it, Subject::Trigger(_)));
            }
            found
        };
        self.triggers.iter().flat_map(named).collect()
    }
}

fn is_same(name: &str, wanted: &str) -> bool {
    !name.is_empty() && name.to_lowercase() == wanted.to_lowercase()
}
