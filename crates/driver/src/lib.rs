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
mod engine;
mod error;
mod fix;
mod inputs;
mod limits;
mod output;
mod pages;
mod pasted;
pub mod paths;
mod policy;
mod project;
mod rules;
mod session;
mod staged;
mod units;
mod widespread;
mod worlds;
mod write;

pub use baseline::{BaselineChange, Baselines};
pub use compilation::{Compilation, Obstacle};
pub use compile::Progress;
pub use config::{CONFIG_NAME, Config};
pub use dialects::{FRONTENDS, frontend};
pub use disk::Disk;
pub use encoding::{declared_charset, decode, encode, with_charset};
pub use error::{Error, Mistakes};
pub use fix::{Change, Fixed, apply_fixes};
pub use inputs::{Origin, Scenarios, is_input_name, is_scenario, with_member, without_member};
pub use output::{OutputFile, OutputKind};
pub use pages::{Example, Page, Part};
pub use project::Project;
pub use rules::{RuleSet, known_rules, rule_sets};
pub use session::{Preview, Session};
pub use trigc_codegen::Options as BuildOptions;
pub use trigc_front_dg::Survey;
use write::write_atomically;
