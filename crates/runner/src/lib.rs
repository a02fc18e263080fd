//! Joins the compiler to the stand-in games: scenario files, suites of them, coverage, and the
//! story of one trigger. Internal to trigc.
//!
//! Invariant: no dialect in here; files are reached through the driver; and scripts are always
//! played from the bytes of a `.bin`, as a game would load them.

mod case;
mod coverage;
mod explore;
mod influences;
mod junit;
mod narrator;
mod record;
mod reload;
mod run_report;
mod scenario_file;
mod story;
mod suite;
mod suspect;
mod timeline;

pub use case::{Case, Outcome};
pub use coverage::Coverage;
pub use explore::{ASSUMPTIONS, Expedition, Explored};
pub use junit::write_junit;
pub use narrator::Narrator;
pub use record::Recording;
pub use run_report::RunReport;
pub use scenario_file::{Performance, ScenarioFile, Settings, SourceNames};
pub use story::Story;
pub use suite::{Results, Suite};
pub use timeline::{TimelineRow, describe_ending};

use trigc_driver::RuleSet;

/// Why a run could not take place.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Driver(#[from] trigc_driver::Error),
    #[error("the program cannot be loaded")]
    Load(#[from] trigc_runtime::LoadError),
    #[error(transparent)]
    World(#[from] trigc_scenario::Refusal),
    #[error(transparent)]
    Play(#[from] trigc_scenario::PlayError),
}

/// The rules of the scenario language, for `trigc explain`.
pub fn rule_set() -> RuleSet {
    RuleSet {
        dialect: Some("scenario"),
        rules: trigc_scenario::RULES.to_vec(),
        pages: trigc_scenario::RULE_PAGES,
    }
}
