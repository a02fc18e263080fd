//! Reads a map: bytes to XML, and XML to elements that the vocabulary knows.

mod attributes;
mod elements;
mod outline;
mod tree;
mod value;
mod xml;

use trigc_diagnostics::{Diagnostic, FileId, Findings, Severity, Source, Span, quote, suggest};

pub(crate) use self::tree::*;
use self::xml::Xml;
use crate::rules;
use crate::vocabulary::{DTDS, Dtd, Kind};

/// Gives `None` for a file that is not XML, where nothing more can be said.
pub(crate) fn parse(file: FileId, source: &Source, findings: &mut Findings) -> Option<Map> {
    let bytes = source.bytes();
    let outline = outline::scan(bytes)
        .map_err(|(range, what)| findings.push(too_complex(Span::new(file, range), &what)))
        .ok()?;
    let mut xml = Xml::decode(file, source, outline.end, findings);
    let first_name = outline.first_name.unwrap_or_default();
    let is_fragment = is_field_child(&bytes[first_name.clone()]);
    if is_fragment {
        xml.wrap_in_field(first_name.start - 1);
    }
    let left_open = outline.left_open.map(|name| Span::new(file, name));
    let document =
        xml.parse(left_open).map_err(|finding| findings.push(finding.stops_reading())).ok()?;
    let doctype = outline.dtd.map_or(Doctype::Absent, |name| {
        Dtd::named(&trigc_diagnostics::text(&bytes[name])).map_or(Doctype::Unknown, Doctype::Known)
    });
    let mut reader =
        Reader { xml: &xml, doctype, is_fragment, skipped: Skipped::default(), findings };
    let root = reader.element(document.root(), Kind::Document, doctype);
    let comments = outline.comments.into_iter().map(|range| Span::new(file, range)).collect();
    Some(Map { root, is_fragment, skipped: reader.skipped, comments })
}

/// Whether a file whose name does not tell starts as a map does.
pub(crate) fn looks_like_a_map(bytes: &[u8]) -> bool {
    use bstr::ByteSlice;
    let start = &bytes[..bytes.len().min(8192)];
    let Some(name) = outline::scan(start).ok().and_then(|outline| outline.first_name) else {
        return false;
    };
    let has = |word: &str| start.to_ascii_lowercase().contains_str(word);
    match &start[name] {
        b"Resource" | b"World" => has("aamap") || (has("<map") && has("<field")),
        name => is_field_child(name) && has("<spawn") && (has("teamid") || has("playerid")),
    }
}

pub(crate) fn too_complex(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(rules::MAP_TOO_COMPLEX, span, format!("this map has {what}"))
        .stops_reading()
        .label("trigc reads no further")
}

/// A misspelling counts, so that it is reported as one.
fn is_field_child(name: &[u8]) -> bool {
    suggest::nearest(name, Kind::Field.child_kinds().map(Kind::name)).is_some()
}

/// The DTD that a map names. It only chooses a vocabulary, and is never opened.
#[derive(Clone, Copy)]
enum Doctype {
    Absent,
    Unknown,
    Known(&'static Dtd),
}

struct Reader<'a> {
    xml: &'a Xml<'a>,
    doctype: Doctype,
    is_fragment: bool,
    skipped: Skipped,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    /// Reports a name that the vocabulary lacks, which a DTD that we do not know may well have.
    fn unknown(&mut self, finding: Diagnostic) {
        self.findings.push(match self.doctype {
            // A like name may be just what that DTD calls it, so nothing is rewritten.
            Doctype::Unknown => Diagnostic { fix: None, ..finding }
                .severity(Severity::Warning)
                .label("the game refuses the map unless its DTD has this"),
            _ => finding.label(rules::REFUSED),
        });
    }
}

impl Doctype {
    fn has(self, feature: &str) -> bool {
        matches!(self, Self::Known(dtd) if dtd.has(feature))
    }

    /// A finding if the DTD is one that we know and it does not `allow` the thing called `name`.
    fn lacks(
        self,
        span: Span,
        noun: &str,
        name: &str,
        allow: impl Fn(&Dtd) -> bool,
    ) -> Option<Diagnostic> {
        let Self::Known(dtd) = self else { return None };
        if allow(dtd) {
            return None;
        }
        let message = format!("`{}` has no {noun} {}", dtd.name, quote(name));
        let mut finding = Diagnostic::new(rules::NOT_IN_DTD, span, message).label(rules::REFUSED);
        let newest = |stock| DTDS.iter().rfind(|other| other.stock == stock && allow(other));
        if let Some(other) = newest(dtd.stock).or(newest(!dtd.stock)) {
            finding = finding.help(format!("`{}` has it; the DOCTYPE line chooses", other.name));
        }
        // Servers keep their own copies of a fork's DTD.
        Some(if dtd.stock { finding } else { finding.severity(Severity::Warning) })
    }
}
