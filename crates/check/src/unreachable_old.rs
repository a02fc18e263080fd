//! Statements that no path through their function reaches.

use trigc_diagnostics::Findings;
use trigc_ir::Op;

use crate::Check;
use crate::wording::Facts;

pub(crate) fn unreachable(cx: &Check<'_>, findings: &mut Findings) {
    for function in cx.module.code.functions.values() {
        let Some(wording) = &function.unreachable else { continue };
        let reached = function.reachable();
        let mut statements = Vec::new();
        for (id, block) in function.blocks.iter() {
            let marks = block.insts.iter().filter(|inst| inst.op == Op::Statement);
            statements.extend(marks.filter_map(|inst| Some((inst.span?, !reached[id]))));
        }
        // Lowering may copy a statement, which is alive if any copy is; those sort first.
        statements.sort_unstable();
        statements.dedup_by_key(|(span, _)| *span);
        for run in statements.chunk_by(|one, next| one.1 == next.1) {
            let [(first, true), rest @ ..] = run else { continue };
            let name = cx.sources.slice(*first);
            let facts = Facts { name, trigger: function.trigger, ..Facts::default() };
            let finding = cx.word(wording, *first, &facts);
            findings.push(match rest.last() {
                Some(&(last, _)) => finding.related(last, "nothing down to here runs either"),
                None => finding,
            });
        }
    }
}
