//! A suite's results as JUnit XML, with a case for each scenario.

use std::io::{self, Write};

use trigc_diagnostics::printable;
use trigc_report::junit::{self, Kind, Problem, Suite};

use crate::{Case, Outcome};

const NAME: &str = "scenarios";

pub fn write_junit(cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let suite = Suite { name: NAME.into(), cases: cases.iter().map(describe).collect() };
    junit::write(NAME, &[suite], out)
}

fn describe(case: &Case) -> junit::Case {
    let (file, time) = (printable(&case.name), format!("{:.3}", case.time.as_secs_f64()));
    let (folder, name) = file.rsplit_once('/').unwrap_or((".", &file));
    let attributes = [("name", name), ("classname", folder), ("file", &file), ("time", &time)];
    let kind = match case.outcome {
        Outcome::Passed => None,
        Outcome::Failed => Some(Kind::Failure),
        Outcome::Broken => Some(Kind::Error),
    };
    junit::Case {
        attributes: attributes.map(|(name, value)| (name, value.into())).into(),
        problem: kind.map(|kind| Problem {
            kind,
            attributes: vec![("message", case.summary.clone())],
            details: case.details.clone(),
        }),
    }
}
