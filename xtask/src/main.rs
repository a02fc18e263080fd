//! Development tasks, run as `cargo xtask TASK`. Nothing here ships.

mod generate;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Write the files that are derived from tables and code
    Generate {
        /// Change nothing, and fail if a file is stale
        #[arg(long)]
        check: bool,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Generate { check } => generate::run(check),
    }
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}
