//! The reference of what games and scripts offer each other.

use trigc_driver::FRONTENDS;
use trigc_ir::{Port, PortKind};

use super::Generated;

const INTRODUCTION: &str = "\
<!-- Written by `cargo xtask generate` from the front-ends' tables. -->
# Host reference

A game defines the queries and actions that its `.bin` imports, calls the exports, and may read the
tables. In Rust each is a struct in `trigc_runtime::hosts`, named in camel case. In C each is a
callback or a function in `trigc_DIALECT.h`. [Embedding](../embedding.md) defines the terms.
";

const SECTIONS: [(PortKind, &str); 4] = [
    (PortKind::Export, "Exports"),
    (PortKind::Query, "Queries"),
    (PortKind::Action, "Actions"),
    (PortKind::Table, "Tables"),
];

pub(super) fn files() -> Vec<Generated> {
    let mut page = INTRODUCTION.to_owned();
    for frontend in FRONTENDS {
        page += &format!("\n## `{}`\n", frontend.name());
        for (kind, title) in SECTIONS {
            let ports = frontend.interface().ports().iter().filter(|port| port.kind == kind);
            let rows: String = ports.map(row).collect();
            if !rows.is_empty() {
                page +=
                    &format!("\n### {title}\n\n| Name | Types | Meaning |\n|---|---|---|\n{rows}");
            }
        }
        page += "\n### Constants\n\n| Name | Value | Meaning |\n|---|--:|---|\n";
        for it in frontend.interface().constants() {
            page += &format!("| `{}` | {} | {} |\n", it.name.to_uppercase(), it.value, it.doc);
        }
    }
    vec![("docs/reference/hosts.md".into(), page)]
}

fn row(port: &Port) -> String {
    let name = |ty: trigc_ir::Type| ty.name().unwrap_or_default();
    let params = port.params.iter().map(|param| format!("{}: {}", param.name, name(param.ty)));
    let result = port.result.map_or(String::new(), |ty| format!(" -> {}", name(ty)));
    let (params, doc) = (params.collect::<Vec<_>>().join(", "), port.doc.replace('|', "\\|"));
    format!("| `{}` | `({params}){result}` | {doc} |\n", port.name)
}
