//! Steps that no path through their behaviour reaches.

use trigc_diagnostics::Findings;
use trigc_ir::level::Subject;

use crate::Check;
use crate::wording::Facts;

pub(crate) fn unreachable(cx: &Check<'_>, findings: &mut Findings) {
    for (subject, behaviour) in cx.module.level.behaviours() {
        let Some(wording) = &behaviour.unreachable else { continue };
        let reached = behaviour.reachable();
        let steps = behaviour.steps.iter().filter(|(_, step)| step.acts());
        let steps: Vec<_> = steps.map(|(id, step)| (step.says.span, reached[id])).collect();
        for run in steps.chunk_by(|one, next| one.1 == next.1) {
            let [(first, false), rest @ ..] = run else { continue };
            let trigger = if let Subject::Trigger(id) = subject { Some(id) } else { None };
            let facts = Facts { name: cx.sources.slice(*first), trigger, ..Facts::default() };
            let finding = cx.word(wording, *first, &facts);
            findings.push(match rest.last() {
                Some(&(last, _)) => finding.related(last, "nothing down to here runs either"),
                None => finding,
            });
        }
    }
}
