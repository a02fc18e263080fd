//! A definition that nothing refers to.

use trigc_diagnostics::Findings;

use crate::Check;
use crate::undefined::Use;

pub(crate) fn unused(cx: &Check<'_>, uses: &[Use<'_>], findings: &mut Findings) {
    let symbols = &cx.module.level.symbols;
    let mut settled = cx.index.table(|_| false);
    uses.iter().for_each(|&(_, group)| settled[group] = true);
    for (id, definition) in symbols.definitions.iter() {
        let [in_scope, anywhere] = cx.index.groups_of(id);
        if let Some(wording) = &symbols.namespaces[definition.namespace].unused
            && let Some(span) = definition.span
            && !(definition.used_outside || settled[in_scope] || settled[anywhere])
        {
            findings.push(cx.word(wording, span, &cx.about_definition(definition)));
            // A name that is defined again is still one unused name.
            settled[in_scope] = true;
        }
    }
}
