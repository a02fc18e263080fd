//! JUnit XML, for findings and for the results of tests.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use trigc_diagnostics::{Diagnostic, Sources, printable};

use crate::Report;
use crate::prose::{place, whole_story};

pub struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub attributes: Vec<(&'static str, String)>,
    pub problem: Option<Problem>,
}

pub struct Problem {
    pub kind: Kind,
    pub attributes: Vec<(&'static str, String)>,
    pub details: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Failure,
    /// The case could not be run.
    Error,
}

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(name: &str, suites: &[Suite], out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = suites.iter().flat_map(|suite| &suite.cases);
    counted_element(&mut xml, "testsuites", name, all, |xml| {
        suites.iter().try_for_each(|Suite { name, cases }| {
            counted_element(xml, "testsuite", name, cases.iter(), |xml| {
                cases.iter().try_for_each(|case| write_case(xml, case))
            })
        })
    })?;
    writeln!(xml.into_inner())
}

fn counted_element<'c>(
    xml: &mut Xml,
    element: &str,
    name: &str,
    cases: impl Iterator<Item = &'c Case> + Clone,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let problems = cases.clone().filter_map(|case| case.problem.as_ref());
    let count = |kind| problems.clone().filter(|it| it.kind == kind).count().to_string();
    let (tests, failures, errors) =
        (cases.count().to_string(), count(Kind::Failure), count(Kind::Error));
    let counts = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    xml.create_element(element).with_attributes(counts).write_inner_content(content).map(drop)
}

fn write_case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let element = xml.create_element("testcase").with_attributes(pairs(&case.attributes));
    let Some(problem) = &case.problem else { return element.write_empty().map(drop) };
    let name = if problem.kind == Kind::Error { "error" } else { "failure" };
    let content = |xml: &mut Xml| {
        let element = xml.create_element(name).with_attributes(pairs(&problem.attributes));
        element.write_text_content(BytesText::new(&problem.details)).map(drop)
    };
    element.write_inner_content(content).map(drop)
}

fn pairs<'a>(attributes: &'a [(&str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(name, value)| (*name, value.as_str()))
}

/// A suite for each file with findings, and a failed case for each finding.
pub(crate) fn write_findings(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in report.shown() {
        let name = &report.sources[finding.span.file].name;
        files.entry(name).or_default().push(failed_case(report.sources, finding));
    }
    let suite = |(name, cases): (&String, _)| Suite { name: printable(name).into(), cases };
    let mut suites: Vec<_> = files.into_iter().map(suite).collect();
    // Services take a report with no case in it for a job that did not run.
    if suites.is_empty() {
        let attributes = vec![("name", "no mistakes found".into()), ("classname", "trigc".into())];
        suites
            .push(Suite { name: "trigc".into(), cases: vec![Case { attributes, problem: None }] });
    }
    write("trigc", &suites, out)
}

fn failed_case(sources: &Sources, finding: &Diagnostic) -> Case {
    let source = &sources[finding.span.file];
    let start = source.position(finding.span.start);
    let name = format!("{} at {}:{}", finding.rule.name, start.line, start.column);
    let (severity, message) = (finding.severity.name(), printable(&finding.message));
    Case {
        attributes: vec![("name", name), ("classname", printable(&source.name).into())],
        problem: Some(Problem {
            kind: Kind::Failure,
            attributes: vec![("type", severity.into()), ("message", message.into())],
            details: format!("{}: {}", place(sources, finding.span), whole_story(sources, finding)),
        }),
    }
}
