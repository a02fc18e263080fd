//! The `sarif` format: SARIF 2.1.0, as code scanning services read it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use trigc_diagnostics::{Diagnostic, FileId, Fix, Rule, Safety, Sources, Span, printable, text};

use crate::Report;
use crate::identity::fingerprinted;
use crate::json::write_document;
use crate::prose::{bounds, explanation};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Everything but what may stand in the path of a URI as it is.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b'!');

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rules: BTreeMap<_, _> = report.shown().map(|found| (found.rule.name, found.rule)).collect();
    let results: Value = fingerprinted(report)
        .map(|(finding, fingerprint)| {
            let index = rules.range(..finding.rule.name).count();
            result(report, finding, index, &fingerprint)
        })
        .collect();
    let driver = json!({
        "name": "trigc",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules.into_values().map(rule).collect::<Value>(),
    });
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints" });
    run["results"] = results;
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = Value::Array(vec![run]);
    write_document(&log, out)
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": message(rule.summary),
        "fullDescription": message(&format!("{}.", rule.summary)),
        "help": message(&format!("Run `trigc explain {}` for examples.", rule.name)),
        "defaultConfiguration": { "level": rule.severity.name() },
    })
}

fn result(report: &Report, finding: &Diagnostic, rule_index: usize, fingerprint: &str) -> Value {
    let sources = report.sources;
    let mut result = json!({
        "ruleId": finding.rule.name,
        "ruleIndex": rule_index,
        "level": finding.severity.name(),
        "message": message(&explanation(finding)),
        "locations": [location(sources, finding.span)],
        "partialFingerprints": { "trigc/v1": fingerprint },
    });
    if let Some(trigger) = report.trigger_map.trigger_at(finding.span) {
        result["locations"][0]["logicalLocations"] = json!([{ "name": trigger }]);
    }
    if !finding.related.is_empty() {
        let related = finding.related.iter().enumerate().map(|(id, related)| {
            let mut location = location(sources, related.span);
            location["id"] = id.into();
            location["message"] = message(&printable(&related.message));
            location
        });
        result["relatedLocations"] = related.collect();
    }
    if let Some(fix) = finding.fix.as_ref().and_then(|edits| fix(sources, finding, edits)) {
        result["fixes"] = json!([fix]);
    }
    result
}

fn fix(sources: &Sources, finding: &Diagnostic, fix: &Fix) -> Option<Value> {
    let replacements = fix.edits.iter().map(|edit| {
        let inserted = json!({ "text": text(&edit.replacement) });
        json!({ "deletedRegion": region(sources, edit.span), "insertedContent": inserted })
    });
    let description = finding.help.as_deref().unwrap_or("mend this finding");
    Some(json!({
        "description": message(&printable(description)),
        "artifactChanges": [{
            "artifactLocation": artifact(sources, fix.edits.first()?.span.file),
            "replacements": replacements.collect::<Value>(),
        }],
        "properties": { "safe": fix.safety == Safety::Safe },
    }))
}

fn location(sources: &Sources, span: Span) -> Value {
    let (artifact, region) = (artifact(sources, span.file), region(sources, span));
    json!({ "physicalLocation": { "artifactLocation": artifact, "region": region } })
}

fn artifact(sources: &Sources, file: FileId) -> Value {
    let name = &sources[file].name;
    let path = utf8_percent_encode(name, ESCAPED).to_string();
    if Path::new(name).is_absolute() {
        json!({ "uri": format!("file:///{}", path.trim_start_matches('/')) })
    } else {
        json!({ "uri": path })
    }
}

fn region(sources: &Sources, span: Span) -> Value {
    let (start, end) = bounds(sources, span);
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

/// Even a plain message has markup: `{0}` is a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}
