//! Holds each element's attributes to the vocabulary, and reads their values.

use roxmltree::Node;
use trigc_diagnostics::{Diagnostic, Severity, Spanned, quote, suggest};

use super::{Attribute, Doctype, Element, Reader, value};
use crate::rules;
use crate::vocabulary::{Absent, AttributeRules, DTDS, Dtd, Kind, STOCK_EFFECTS, Type};

impl Reader<'_> {
    pub(super) fn attributes(&mut self, node: Node, element: &mut Element, doctype: Doctype) {
        let known = &element.kind.rules().attributes;
        let is_written =
            |rules: &AttributeRules| node.attributes().any(|it| rules.is_named(it.name()));
        let mut all_known = true;
        for written in node.attributes() {
            let (name, span) = (written.name(), self.xml.span(written.range_qname()));
            let Some(rules) = known.iter().find(|rules| rules.is_named(name)) else {
                let unwritten = known.iter().filter(|it| !is_written(it)).map(|it| it.name);
                let message = format!("`{}` has no attribute {}", element.kind.name(), quote(name));
                let finding = Diagnostic::new(rules::UNKNOWN_MARKUP, span, message);
                self.unknown(finding.did_you_mean(suggest::nearest(name, unwritten)));
                self.skipped.values.push(written.value().to_owned());
                all_known = false;
                continue;
            };
            if let Some(first) = element.given(rules.name) {
                let message = format!("`{}` is given twice, in two spellings", rules.name);
                let finding = Diagnostic::new(rules::MISPLACED_MARKUP, span, message);
                self.findings
                    .push(finding.label(rules::REFUSED).related(first.whole, "first here"));
                self.skipped.values.push(written.value().to_owned());
                continue;
            }
            self.findings
                .extend(doctype.lacks(span, "attribute", name, |it| it.allows(rules.features)));
            self.add_value(&written, rules, element, doctype);
        }
        self.report_missing(element, doctype, all_known);
    }

    fn add_value(
        &mut self,
        written: &roxmltree::Attribute,
        rules: &AttributeRules,
        element: &mut Element,
        doctype: Doctype,
    ) {
        let (numbers, wanted) = value::numbers(&rules.ty, written.value());
        let text = Spanned::new(written.value().to_owned(), self.xml.span(written.range_value()));
        let attribute =
            Attribute { name: rules.name, whole: self.xml.span(written.range()), text, numbers };
        element.is_faulty |= match (&rules.ty, wanted) {
            (Type::Choice(choices), _) => self.is_unknown_choice(&attribute, choices),
            (Type::ZoneEffect, _) => self.is_unknown_effect(&attribute, doctype),
            (_, Some(wanted)) => {
                self.findings.push(malformed_number(&attribute, wanted));
                true
            }
            _ => false,
        };
        element.attributes.push(attribute);
    }

    fn report_missing(&mut self, element: &mut Element, doctype: Doctype, all_known: bool) {
        let known = &element.kind.rules().attributes;
        let is_missing = |rules: &&AttributeRules| match rules.absent {
            Absent::Refused { unless } => {
                element.given(rules.name).is_none() && !doctype.has(unless)
            }
            Absent::Means(_) => false,
        };
        let missing: Vec<_> = known.iter().filter(is_missing).map(|it| quote(it.name)).collect();
        element.is_faulty |= !all_known || !missing.is_empty();
        // An unknown attribute that refuses the map is most likely the missing one, misspelt.
        if !missing.is_empty() && (all_known || matches!(self.doctype, Doctype::Unknown)) {
            let message = format!("`{}` lacks {}", element.kind.name(), missing.join(" and "));
            let finding = Diagnostic::new(rules::MISSING_MARKUP, element.span, message);
            // The wiki's sketches leave out where their spawns are.
            let is_sketch = self.is_fragment && element.kind == Kind::Spawn && missing.len() == 2;
            self.findings.push(match is_sketch {
                true => finding.severity(Severity::Warning).label("this sketch puts it at 0, 0"),
                false => finding.label(rules::REFUSED),
            });
        }
    }

    fn is_unknown_choice(&mut self, attribute: &Attribute, choices: &[&str]) -> bool {
        let Spanned { value: word, span } = &attribute.text;
        if choices.contains(&word.as_str()) {
            return false;
        }
        let message = format!("`{}` cannot be {}", attribute.name, quote(word));
        let finding = Diagnostic::new(rules::UNKNOWN_CHOICE, *span, message)
            .help(format!("choose from {}", choices.join(", ")))
            .did_you_mean(suggest::nearest(word, choices));
        match (attribute.name, word.as_str()) {
            ("effect", _) => self.unknown(finding),
            ("user", "anotherTeammate") => {
                self.findings.push(finding.label("the DTD lists it, but the game crashes on it"));
            }
            _ => self.findings.push(finding.label(rules::REFUSED)),
        }
        true
    }

    fn is_unknown_effect(&mut self, attribute: &Attribute, doctype: Doctype) -> bool {
        let Spanned { value: effect, span } = &attribute.text;
        let has_it = |dtd: &Dtd| dtd.effects().any(|it| it == effect);
        let is_known = DTDS.iter().any(has_it);
        if let Some(finding) = doctype.lacks(*span, "zone effect", effect, has_it) {
            let meant = suggest::nearest(effect, STOCK_EFFECTS).filter(|_| !is_known);
            self.findings.push(finding.did_you_mean(meant));
        } else if !is_known {
            self.is_unknown_choice(attribute, &STOCK_EFFECTS);
        }
        !is_known
    }
}

fn malformed_number(attribute: &Attribute, wanted: &str) -> Diagnostic {
    let Spanned { value: text, span } = &attribute.text;
    let message = format!("`{}` should be {wanted}, not {}", attribute.name, quote(text));
    let read = attribute.numbers.p.first().copied().unwrap_or(0.0);
    let span = if text.is_empty() { attribute.whole } else { *span };
    let finding = Diagnostic::new(rules::MISREAD_NUMBER, span, message)
        .label(format!("the game silently reads {read}"));
    match text.contains(',') {
        true => finding.help("write decimals with a point, as in `1.5`"),
        false => finding,
    }
}
