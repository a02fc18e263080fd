//! Holds each element's children to the vocabulary, as the engine holds them to a DTD.

use roxmltree::Node;
use trigc_diagnostics::{Diagnostic, Fix, Safety, Span, quote, suggest};

use super::{Doctype, Element, Reader};
use crate::rules;
use crate::vocabulary::{ChildGroup, Kind};

impl Reader<'_> {
    /// Reads `node` as a `kind`. Inside an element that the DTD lacks, `doctype` is absent, so that
    /// the one mistake is not reported again for each part.
    pub(super) fn element(&mut self, node: Node, kind: Kind, mut doctype: Doctype) -> Element {
        let span = self.name_span(node);
        let noun = match kind {
            Kind::PlainZone => "version 1",
            Kind::Zone => "version 2",
            Kind::Seat => "nested",
            Kind::OldWorld => "outermost",
            _ => "element",
        };
        let lacking =
            doctype.lacks(span, noun, kind.name(), |dtd| dtd.allows(kind.rules().features));
        if let Some(finding) = lacking {
            self.findings.push(finding);
            doctype = Doctype::Absent;
        }
        let mut element = Element {
            kind,
            span,
            whole: self.xml.span(node.range()),
            attributes: Vec::new(),
            children: Vec::new(),
            has_content: node.has_children(),
            is_faulty: false,
        };
        self.attributes(node, &mut element, doctype);
        self.children(node, &mut element, doctype);
        element
    }

    fn children(&mut self, node: Node, parent: &mut Element, doctype: Doctype) {
        let groups = &parent.kind.rules().children;
        let mut order = Order { groups, current: 0, counts: vec![0; groups.len()] };
        let mut all_read = true;
        for child in node.children() {
            if child.is_text() {
                self.stray_text(child);
            } else if child.is_element() && !self.findings.is_full(parent.span.file) {
                let Some(kind) = self.kind_of(child, parent.kind) else {
                    self.skip(child);
                    all_read = false;
                    continue;
                };
                let element = self.element(child, kind, doctype);
                if let Err(fault) = order.take(kind) {
                    let message = format!("`{}` {fault} in `{}`", kind.name(), parent.kind.name());
                    self.findings.push(misplaced(element.span, message));
                }
                parent.children.push(element);
            }
        }
        let needs_colour = parent.kind == Kind::Circle && doctype.has("circle-color");
        let is_absent = |&(group, &count): &(&ChildGroup, &usize)| {
            count == 0 && (group.required || needs_colour)
        };
        let absent = groups.iter().zip(&order.counts).find(is_absent);
        parent.is_faulty |= absent.is_some() || !all_read;
        if let Some((group, _)) = absent.filter(|_| all_read) {
            let usual = group
                .kinds
                .iter()
                .filter(|kind| parent.kind != Kind::Wall || **kind == Kind::Point);
            let names: Vec<_> = usual.map(|kind| quote(kind.name())).collect();
            let message = format!("`{}` lacks its {}", parent.kind.name(), names.join(" or "));
            let finding = Diagnostic::new(rules::MISSING_MARKUP, parent.span, message);
            self.findings.push(finding.label(rules::REFUSED));
            self.skipped.elements |= matches!(parent.kind, Kind::Wall);
        }
    }

    /// What `node` is inside `parent`. A misspelt name is reported and read as what it was meant for.
    fn kind_of(&mut self, node: Node, parent: Kind) -> Option<Kind> {
        let (name, span) = (node.tag_name().name(), self.name_span(node));
        let named = |name: &str| {
            let kind = parent.child_kinds().find(|kind| kind.is_named(name))?;
            Some(if kind == Kind::PlainZone && is_version_2(node) { Kind::Zone } else { kind })
        };
        if let Some(kind) = named(name) {
            return Some(kind);
        }
        let holds_more = node.children().any(|child| child.is_element());
        if name == "Alternative" {
            self.findings.push(
                Diagnostic::new(rules::SKIPPED_ALTERNATIVE, span, "`Alternative` is not read")
                    .label("trigc leaves it out, and no known DTD allows it"),
            );
        } else if Kind::all().any(|kind| kind.is_named(name)) {
            let place = match parent {
                Kind::Document => "be the outermost element".into(),
                _ => format!("stand in `{}`", parent.name()),
            };
            let holds = |kind: &Kind| kind.child_kinds().any(|child| child.is_named(name));
            let homes: Vec<_> = Kind::all().filter(holds).map(|kind| quote(kind.name())).collect();
            let mut finding = misplaced(span, format!("{} cannot {place}", quote(name)));
            finding.stops_reading = holds_more;
            finding.help = homes.first().map(|home| format!("it belongs in {home}"));
            self.findings.push(finding);
        } else {
            let meant = suggest::nearest(name, parent.child_kinds().map(Kind::name));
            let message = format!("there is no element {}", quote(name));
            let mut finding =
                Diagnostic::new(rules::UNKNOWN_MARKUP, span, message).did_you_mean(meant);
            let inner = self.xml.text[node.range()].strip_suffix('>').unwrap_or_default();
            let closing = inner.trim_end().strip_suffix(&format!("/{name}"));
            if let (Some(meant), Some(before)) = (meant, closing) {
                let start = node.range().start + before.len() + 1;
                let closing = self.xml.span(start..start + name.len());
                finding =
                    finding.fix(Fix::replace(Safety::Unsafe, span, meant).and(closing, meant));
            }
            // Under a DTD that we do not know, it may be a real element with a like name.
            let is_mistake = !matches!(self.doctype, Doctype::Unknown);
            finding.stops_reading = is_mistake && holds_more && meant.is_none();
            self.unknown(finding);
            return meant.filter(|_| is_mistake).and_then(named);
        }
        None
    }

    fn skip(&mut self, node: Node) {
        self.skipped.elements = true;
        let defining = node.descendants().filter(|it| !it.tag_name().name().ends_with("Influence"));
        let attributes = defining.flat_map(|node| node.attributes());
        self.skipped.values.extend(attributes.map(|attribute| attribute.value().to_owned()));
    }

    fn stray_text(&mut self, node: Node) {
        let text = node.text().unwrap_or_default().trim();
        if !text.is_empty() {
            let written = &self.xml.text[node.range()];
            let start = node.range().start + written.len() - written.trim_start().len();
            let span = self.xml.span(start..start + written.trim().len());
            let finding = misplaced(span, format!("{} stands outside any tag", quote(text)));
            self.findings.push(finding.help("remove it, or put it between `<!--` and `-->`"));
        }
    }

    fn name_span(&self, node: Node) -> Span {
        let start = node.range().start + usize::from(node.is_element());
        self.xml.span(start..start + node.tag_name().name().len())
    }
}

fn is_version_2(zone: Node) -> bool {
    let only_in_version_2 = || Kind::Zone.child_kinds().filter(|&kind| kind != Kind::Circle);
    zone.children()
        .any(|child| only_in_version_2().any(|kind| kind.is_named(child.tag_name().name())))
}

fn misplaced(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(rules::MISPLACED_MARKUP, span, message).label(rules::REFUSED)
}

/// Follows an element's children through its groups.
struct Order {
    groups: &'static [ChildGroup],
    current: usize,
    counts: Vec<usize>,
}

impl Order {
    fn take(&mut self, kind: Kind) -> Result<(), String> {
        let has_room = |&index: &usize| {
            let group = &self.groups[index];
            group.kinds.contains(&kind) && (group.repeats || self.counts[index] == 0)
        };
        let ahead = (self.current..self.groups.len()).find(has_room);
        let Some(index) = ahead.or((0..self.current).find(has_room)) else {
            return Err("is one too many".into());
        };
        self.counts[index] += 1;
        if ahead.is_none() {
            let later = self.groups[self.current].kinds.first().map_or("", |kind| kind.name());
            return Err(format!("has to come before `{later}` and its like"));
        }
        if !self.groups[index].anywhere {
            self.current = index;
        }
        Ok(())
    }
}
