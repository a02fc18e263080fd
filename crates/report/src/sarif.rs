//! The `sarif` format: SARIF 2.1.0, as code scanning services read it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use trigc_diagnostics::{Diagnostic, FileId, Fix, Rule, Safety, Sources, Span, printable};

use crate::Report;
use crate::identity::fingerprinted;
use crate::json::write_document;
use crate::prose::{StoredPlace, explanation};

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
        "rules": rules.into_values().map(|it| rule(it, (report.page)(it))).collect::<Value>(),
    });
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints" });
    run["results"] = results;
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = Value::Array(vec![run]);
    write_document(&log, out)
}

fn rule(rule: &Rule, page: Option<String>) -> Value {
    let page = page.unwrap_or_else(|| format!("{}.", rule.summary));
    let page = without_placeholders(&page);
    json!({
        "id": rule.name,
        "shortDescription": message(rule.summary),
        "fullDescription": message(&format!("{}.", rule.summary)),
        "help": { "text": page, "markdown": page },
        "defaultConfiguration": { "level": rule.severity.name() },
    })
}

fn result(report: &Report, finding: &Diagnostic, rule_index: usize, fingerprint: &str) -> Value {
    let sources = report.sources;
    let inside = |span| StoredPlace::of(sources, span).inside;
    let mut result = json!({
        "ruleId": finding.rule.name,
        "ruleIndex": rule_index,
        "level": finding.severity.name(),
        "message": message(&(inside(finding.span) + &explanation(finding))),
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
            location["message"] = message(&(inside(related.span) + &printable(&related.message)));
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
        let text = sources.portable_edit(edit.span, &edit.replacement)?;
        let replacement =
            json!({ "deletedRegion": region(sources, edit.span), "insertedContent": { "text": text } });
        sources[edit.span.file].member.is_none().then_some(replacement)
    });
    let description = finding.help.as_deref().unwrap_or("fix this finding");
    Some(json!({
        "description": message(&printable(description)),
        "artifactChanges": [{
            "artifactLocation": artifact(sources, fix.edits.first()?.span.file),
            "replacements": replacements.collect::<Option<Value>>()?,
        }],
        "properties": { "safe": fix.safety == Safety::Safe },
    }))
}

fn location(sources: &Sources, span: Span) -> Value {
    let (artifact, region) = (artifact(sources, span.file), region(sources, span));
    json!({ "physicalLocation": { "artifactLocation": artifact, "region": region } })
}

fn artifact(sources: &Sources, file: FileId) -> Value {
    let name = sources[file].stored_name();
    let escaped = |path| utf8_percent_encode(path, ESCAPED);
    let uri = match name.split_once(':') {
        _ if !Path::new(name).is_absolute() => escaped(name).to_string(),
        Some((drive, rest)) if !name.starts_with('/') => {
            format!("file:///{drive}:{}", escaped(rest))
        }
        // A share's server is the URI's host.
        _ if name.starts_with("//") => format!("file:{}", escaped(name)),
        _ => format!("file://{}", escaped(name)),
    };
    json!({ "uri": uri })
}

fn region(sources: &Sources, span: Span) -> Value {
    let StoredPlace { start, end, .. } = StoredPlace::of(sources, span);
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

/// Even a plain message has markup: `{0}` is a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    let mut text = without_placeholders(text);
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
