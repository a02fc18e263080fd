//! The runtime's typed interface for each dialect.

use heck::ToUpperCamelCase;
use trigc_driver::FRONTENDS;
use trigc_ir::{Frontend, NamedNumber, Port, PortKind, Type};

use super::Generated;

const FOLDER: &str = "crates/runtime/src/hosts";
const NOTICE: &str = "// Written by `cargo xtask generate` from the front-ends' tables.\n";

pub(super) fn files() -> Vec<Generated> {
    let mut names: Vec<_> = FRONTENDS.iter().map(|frontend| frontend.name()).collect();
    names.sort_unstable();
    let modules: String = names.iter().map(|name| format!("pub mod {name};\n")).collect();
    let all: String = names.iter().map(|name| format!("    {name}::INTERFACE,\n")).collect();
    let modules = format!("{modules}\npub(crate) const ALL: &[crate::Interface] = &[\n{all}];\n");
    let files = FRONTENDS.iter().map(|&it| (format!("{FOLDER}/{}.rs", it.name()), module(it)));
    files.chain([(format!("{FOLDER}/modules.rs"), format!("{NOTICE}{modules}"))]).collect()
}

fn module(frontend: &dyn Frontend) -> String {
    let (mut imports, mut exports, mut tables) = (String::new(), String::new(), String::new());
    let mut export_count = 0;
    for port in frontend.interface().ports() {
        let (head, result) = (head(port), port.result.map_or("()", rust_type));
        match port.kind {
            PortKind::Query | PortKind::Action | PortKind::Library => {
                imports += &format!("{head} -> {result};\n");
            }
            PortKind::Export | PortKind::Callback => {
                exports += &format!("{head} -> {result} = {export_count};\n");
                export_count += 1;
            }
            PortKind::Table => tables += &format!("{head};\n"),
        }
    }
    let name = frontend.name();
    let constant = |NamedNumber { name, value, doc }: &NamedNumber| {
        format!("\n/// {doc}\npub const {}: i64 = {value};\n", name.to_uppercase())
    };
    let constants: String = frontend.interface().constants().iter().map(constant).collect();
    format!(
        "//! What a game and the scripts of the `{name}` dialect offer each other.\n{NOTICE}\n\
         interface! {{\n    {name:?}\n    imports {{\n{imports}    }}\n    \
         exports {{\n{exports}    }}\n    tables {{\n{tables}    }}\n}}\n{constants}"
    )
}

fn head(port: &Port) -> String {
    let (kind, visibility) = match port.kind {
        PortKind::Query => ("Query", "pub"),
        PortKind::Action => ("Action", "pub"),
        PortKind::Export => ("Export", "pub"),
        PortKind::Table => ("Table", "pub"),
        PortKind::Library => ("Library", "pub(crate)"),
        PortKind::Callback => ("Callback", "pub(crate)"),
    };
    let field =
        |param: &trigc_ir::Param| format!("{}: {}", field_name(&param.name), rust_type(param.ty));
    let fields: Vec<_> = port.params.iter().map(field).collect();
    // Brackets in a description would read as links or markup.
    let doc = port.doc.replace('[', "\\[").replace('<', "\\<");
    format!(
        "        /// {}\n        {visibility} {} {:?} {{ {} }}",
        format!("{kind} `{}`. {doc}", port.name).trim_end(),
        port.name.to_upper_camel_case(),
        port.name,
        fields.join(", "),
    )
}

fn field_name(name: &str) -> String {
    const KEYWORDS: &str = "as box break const crate else enum final fn for if in loop match mod \
                            move ref return self static struct super trait type use where while";
    if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("{name}_")
    } else {
        name.into()
    }
}

fn rust_type(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::Int => "i64",
        Type::Float => "f32",
        Type::Ticks => "crate::Ticks",
        Type::Text => "crate::Text",
        Type::Entity => "crate::Entity",
        Type::Players => "crate::Players",
        Type::Symbol => "crate::Symbol",
        Type::Trigger => "crate::TriggerId",
        Type::List(_) | Type::Record(_) | Type::Function(_) => "trigc_vm::Handle",
    }
}
