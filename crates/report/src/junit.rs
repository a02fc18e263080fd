//! The `junit` format: a suite for each file with findings, and a failed case for each finding.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use trigc_diagnostics::{Diagnostic, Sources, printable};

use crate::Report;
use crate::prose::{place, whole_story};

type Xml<'a> = Writer<&'a mut dyn Write>;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in report.shown() {
        files.entry(&report.sources[finding.span.file].name).or_default().push(finding);
    }
    let failures = report.shown().count();
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    counted_element(&mut xml, "testsuites", "trigc", failures, |xml| {
        // Services take a report with no case in it for a job that did not run.
        if files.is_empty() {
            return counted_element(xml, "testsuite", "trigc", 0, |xml| {
                let attributes = [("name", "no mistakes found"), ("classname", "trigc")];
                xml.create_element("testcase").with_attributes(attributes).write_empty().map(drop)
            });
        }
        files.iter().try_for_each(|(name, findings)| {
            counted_element(xml, "testsuite", &printable(name), findings.len(), |xml| {
                findings.iter().try_for_each(|finding| case(xml, report.sources, finding))
            })
        })
    })?;
    writeln!(xml.into_inner())
}

fn counted_element(
    xml: &mut Xml,
    element: &str,
    name: &str,
    failures: usize,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let (tests, failures) = (failures.max(1).to_string(), failures.to_string());
    let counts = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    xml.create_element(element).with_attributes(counts).write_inner_content(content).map(drop)
}

fn case(xml: &mut Xml, sources: &Sources, finding: &Diagnostic) -> io::Result<()> {
    let source = &sources[finding.span.file];
    let (file, start) = (printable(&source.name), source.position(finding.span.start));
    let name = format!("{} at {}:{}", finding.rule.name, start.line, start.column);
    let message = printable(&finding.message);
    let story = format!("{}: {}", place(sources, finding.span), whole_story(sources, finding));
    xml.create_element("testcase")
        .with_attributes([("name", &*name), ("classname", &file)])
        .write_inner_content(|xml| {
            xml.create_element("failure")
                .with_attributes([("type", finding.severity.name()), ("message", &message)])
                .write_text_content(BytesText::new(&story))
                .map(drop)
        })
        .map(drop)
}
