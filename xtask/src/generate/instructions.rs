//! The reference of the instruction set.

use trigc_bytecode::{Immediate, Op};

use super::Generated;

const INTRODUCTION: &str = "\
<!-- Written by `cargo xtask generate` from the instruction table. -->
# Instructions

[The bytecode format](../bytecode.md#instructions) explains the operands.

| Number | Name | a b c | k | Meaning |
|---|---|---|---|---|
";

pub(super) fn files() -> Vec<Generated> {
    let rows: String = Op::ALL.iter().copied().map(row).collect();
    vec![("docs/reference/instructions.md".into(), format!("{INTRODUCTION}{rows}"))]
}

fn row(op: Op) -> String {
    let slots: Vec<_> = op.slots().iter().map(|slot| format!("{slot:?}")).collect();
    let immediate = match op.immediate() {
        Immediate::None => String::new(),
        Immediate::Global(_) => "Global".into(),
        other => format!("{other:?}"),
    };
    let doc = op.doc().replace('<', "\\<").replace('*', "\\*");
    format!("| {} | `{op:?}` | {} | {immediate} | {doc} |\n", op as u8, slots.join(" "))
}
