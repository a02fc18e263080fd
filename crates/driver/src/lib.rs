//! Finds a project's files, picks their dialects and runs the pipeline. Internal to trigc.
//!
//! Invariant: nothing is printed here, and no result depends on the working folder, the order in
//! which the system lists a folder, or the number of threads.
//!
//! Start at [`Project::compile`].

mod allow;
mod baseline;
mod built;
mod compilation;
mod compile;
mod config;
mod dialects;
mod disk;
mod encoding;
mod error;
mod fix;
mod inputs;
mod limits;
mod pages;
pub mod paths;
mod policy;
mod project;
mod rules;
mod session;
mod units;
mod widespread;

pub use baseline::BaselineFile;
pub use compilation::Compilation;
pub use compile::Progress;
pub use config::{CONFIG_NAME, Config};
pub use dialects::{FRONTENDS, frontend};
pub use disk::{Disk, write_atomically};
pub use encoding::{decode, encode};
pub use error::{Error, Mistakes};
pub use fix::{Change, Mended, apply_fixes};
pub use inputs::{Origin, is_scenario, without_member};
pub use pages::{Example, Page, Part};
pub use project::Project;
pub use rules::{RuleSet, can_be_hidden, known_rules, rule_sets};
pub use session::{Preview, Session};
pub use trigc_codegen::Options as BuildOptions;
