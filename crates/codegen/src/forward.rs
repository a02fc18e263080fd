//! Calls an import in place of a function that does nothing else.
//!
//! This comes last, so the caller's digest is the same whatever its callee turns out to be.

use trigc_ir::{Exit, Function, FunctionId, ImportId, Module, Op, Value};

/// The import that a call with these arguments comes to, and what that gets.
pub(crate) fn target(
    module: &Module,
    callee: FunctionId,
    args: &[Value],
) -> Option<(ImportId, Vec<Value>)> {
    let function = &module.code.functions[callee];
    let block = &function.blocks[Function::ENTRY];
    let ([inst], Exit::Return(returned)) = (&block.insts[..], &block.exit) else { return None };
    let Op::Import(import) = inst.op else { return None };
    let gives_its_result = match returned {
        Some(value) => inst.result.is_some() && value.as_local() == inst.result,
        None => {
            let declared = module.code.signatures[function.signature].result;
            declared.or(module.code.imports[import].result).is_none()
        }
    };
    // A host that asks who called it would be told of the function's own trigger or line.
    if !gives_its_result || function.trigger.is_some() || inst.span.is_some() {
        return None;
    }
    let passed = function.arguments(inst).iter().map(|&value| match value.as_local() {
        Some(param) => args.get(param.0 as usize).copied(),
        None => Some(value),
    });
    Some((import, passed.collect::<Option<_>>()?))
}
