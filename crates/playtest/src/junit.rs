//! A suite's results as JUnit XML, with a case for each scenario.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use trigc_diagnostics::printable;

use crate::{Case, Outcome};

pub fn write_junit(cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count().to_string();
    let (tests, failures, errors) =
        (cases.len().to_string(), count(Outcome::Failed), count(Outcome::Broken));
    let totals =
        [("name", "scenarios"), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite
            .write_inner_content(|xml| cases.iter().try_for_each(|case| write_case(xml, case)))
            .map(drop)
    })?;
    writeln!(xml.into_inner())
}

fn write_case(xml: &mut Writer<&mut dyn Write>, case: &Case) -> io::Result<()> {
    let (file, time) = (printable(&case.name), format!("{:.3}", case.time.as_secs_f64()));
    let (folder, name) = file.rsplit_once('/').unwrap_or((".", &file));
    let attributes = [("name", name), ("classname", folder), ("file", &file), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let problem = match case.outcome {
        Outcome::Passed => return element.write_empty().map(drop),
        Outcome::Failed => "failure",
        Outcome::Broken => "error",
    };
    let content = |xml: &mut Writer<&mut dyn Write>| {
        let problem = xml.create_element(problem).with_attribute(("message", &*case.summary));
        problem.write_text_content(BytesText::new(&case.details)).map(drop)
    };
    element.write_inner_content(content).map(drop)
}
