//! Turns a front-end's wording into a finding.

use trigc_diagnostics::{Diagnostic, Span, quote, text};
use trigc_ir::{Definition, Reference, TriggerId, Wording};

use crate::Check;

/// What a wording's placeholders stand for.
#[derive(Default)]
pub(crate) struct Facts<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) title: Option<&'a [u8]>,
    pub(crate) trigger: Option<TriggerId>,
    pub(crate) context: &'a [u8],
    /// A placeholder that only one pass fills, and its text.
    pub(crate) extra: (&'static str, &'a str),
}

impl Check<'_> {
    pub(crate) fn about_reference(&self, reference: &Reference) -> Facts<'_> {
        let names = &self.module.level.symbols.names;
        let written = self.sources.slice(reference.span);
        Facts {
            name: written,
            trigger: reference.from,
            context: reference.context.map_or(&[], |context| &names[context]),
            ..Facts::default()
        }
    }

    pub(crate) fn about_definition(&self, definition: &Definition) -> Facts<'_> {
        Facts {
            name: self.spelling(definition),
            title: self.title(definition),
            trigger: definition.trigger,
            ..Facts::default()
        }
    }

    pub(crate) fn spelling(&self, definition: &Definition) -> &[u8] {
        definition.spelling(&self.module.level.symbols, self.sources)
    }

    pub(crate) fn title(&self, definition: &Definition) -> Option<&[u8]> {
        definition.title.map(|title| &self.module.level.symbols.names[title])
    }

    pub(crate) fn trigger_name(&self, trigger: TriggerId) -> String {
        quote(&self.module.level.triggers[trigger].name)
    }

    pub(crate) fn word(&self, wording: &Wording, span: Span, facts: &Facts<'_>) -> Diagnostic {
        Diagnostic {
            severity: wording.severity,
            cause: wording.cause.clone(),
            label: wording.label.as_ref().map(|label| self.fill(label, facts)),
            help: wording.help.as_ref().map(|help| self.fill(help, facts)),
            ..Diagnostic::new(wording.rule, span, self.fill(&wording.message, facts))
        }
    }

    /// One pass, so that braces in a script's own names stay as they are.
    fn fill(&self, template: &str, facts: &Facts<'_>) -> String {
        let mut pieces = template.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let value = |(key, rest)| Some(self.placeholder(key, facts)? + rest);
            filled +=
                &piece.split_once('}').and_then(value).unwrap_or_else(|| format!("{{{piece}"));
        }
        filled
    }

    fn placeholder(&self, key: &str, facts: &Facts<'_>) -> Option<String> {
        Some(match key {
            "name" => quote(facts.name),
            "title" => quote(facts.title.unwrap_or(facts.name)),
            "trigger" => facts.trigger.map_or("the level".to_owned(), |id| self.trigger_name(id)),
            "context" => text(facts.context).into_owned(),
            _ if !key.is_empty() && key == facts.extra.0 => facts.extra.1.to_owned(),
            _ => return None,
        })
    }
}
