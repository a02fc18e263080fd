//! A C header for each dialect, which gives its ports real types.

use std::collections::BTreeMap;

use trigc_driver::FRONTENDS;
use trigc_ir::{Frontend, Port, PortKind, Type};

use super::Generated;

const WIDTH: usize = 100;

pub(super) fn files() -> Vec<Generated> {
    let file = |&frontend: &&dyn Frontend| {
        (format!("crates/capi/include/trigc_{}.h", frontend.name()), Header(frontend).text())
    };
    FRONTENDS.iter().map(file).collect()
}

struct Header<'a>(&'a dyn Frontend);

impl Header<'_> {
    fn ports(&self, kinds: &[PortKind]) -> Vec<&'static Port> {
        self.0.interface().ports().iter().filter(|port| kinds.contains(&port.kind)).collect()
    }

    fn text(&self) -> String {
        let (dialect, capitals) = (self.0.name(), self.0.name().to_uppercase());
        let imports = self.ports(&[PortKind::Query, PortKind::Action]);
        let (exports, tables) = (self.ports(&[PortKind::Export]), self.ports(&[PortKind::Table]));
        let each = |ports: &[&Port], text: &dyn Fn(&Port) -> String| -> String {
            ports.iter().map(|port| text(port)).collect()
        };
        let declared = |port: &Port| format!("\n{}{};\n", comment(&port.doc, 0), self.head(port));
        let constants = String::from_iter(self.0.interface().constants().iter().map(|it| {
            let value = if it.value < 0 { format!("({})", it.value) } else { it.value.to_string() };
            let (comment, name) = (comment(&it.doc, 0), it.name.to_uppercase());
            format!("{comment}#define TRIGC_{capitals}_{name} {value}\n")
        }));
        let members = each(&imports, &|port| {
            format!("{}{};\n", comment(&port.doc, 2), callback(port, &name(&port.name), "  "))
        });
        let (export_heads, table_heads) = (each(&exports, &declared), each(&tables, &declared));
        let adapted = imports.iter().chain(&tables).map(|&port| (self.adapter_name(port), port));
        let adapters = each(&Vec::from_iter(BTreeMap::from_iter(adapted).into_values()), &|port| {
            self.adapter(port)
        });
        let definitions = each(&imports, &|port| {
            let arguments = [
                "linker".to_owned(),
                format!("{dialect:?}"),
                format!("{:?}", port.name),
                signature(port),
                self.adapter_name(port),
                format!("(trigc_typed_callback)callbacks->{}", name(&port.name)),
            ];
            wrapped("  if (!status) status = trigc_typed_define", &arguments) + ";\n"
        });
        let interpreter = if dialect == "dg" { dg_interpreter() } else { String::new() };
        let bodies = each(&exports, &|it| self.export(it)) + &each(&tables, &|it| self.table(it));
        format!(
            r#"/* What a game and the scripts of the `{dialect}` dialect offer each other, in C's own types.
 * `cargo xtask generate` writes this file. The rules in trigc.h hold here too.
 *
 * Every callback gets the `user` pointer that its game was started with, and that game. Its texts
 * last until it returns. A text that it returns is copied afterwards, so it cannot be on its stack.
 */

#ifndef TRIGC_{capitals}_H
#define TRIGC_{capitals}_H

#ifndef TRIGC_NO_STDBOOL
#define TRIGC_NO_STDBOOL
#endif
#include "trigc.h"

#ifdef __cplusplus
extern "C" {{
#endif

{constants}{interpreter}
/* What the scripts ask of the game. Zero it, and set the members that your program imports. */
typedef struct {{
{members}}} trigc_{dialect}_callbacks;

/* Defines each callback that is not NULL, in a linker for "{dialect}". The struct is not kept. */
TRIGC_INLINE trigc_status trigc_{dialect}_define(
    trigc_linker *linker, const trigc_{dialect}_callbacks *callbacks);

/* Exports. Each is a trigc_game_call, and any `result` may be NULL. */
{export_heads}
/* Tables. Each function gives every row of one to `row`. */
{table_heads}
/* The rest of this file defines the functions above. */
{adapters}
TRIGC_INLINE trigc_status trigc_{dialect}_define(
    trigc_linker *linker, const trigc_{dialect}_callbacks *callbacks) {{
  trigc_status status = callbacks ? TRIGC_OK : TRIGC_INVALID_ARGUMENT;
{definitions}  return status;
}}
{bodies}
#ifdef __cplusplus
}}
#endif

#endif
"#
        )
    }

    /// Of the function for an export or a table.
    fn head(&self, port: &Port) -> String {
        let mut parameters = vec!["trigc_game *game".to_owned()];
        let infix = if port.kind == PortKind::Table {
            parameters.push(callback(port, "row", "").replace('\n', "\n    "));
            "each_of_"
        } else {
            parameters.extend(declared_parameters(port));
            parameters.extend(port.result.map(|ty| format!("{} *result", c_type(ty))));
            ""
        };
        let start =
            format!("TRIGC_INLINE trigc_status trigc_{}_{infix}{}", self.0.name(), port.name);
        wrapped(&start, &parameters)
    }

    /// Ports whose types are the same share an adapter. It is named by a letter for each type.
    fn adapter_name(&self, port: &Port) -> String {
        let letter = |ty: Type| match ty {
            Type::Ticks => 'k',
            Type::Trigger => 'g',
            _ => ty.name().and_then(|name| name.chars().next()).unwrap_or('_'),
        };
        let params = String::from_iter(port.params.iter().map(|param| letter(param.ty)));
        format!("trigc_{}_adapt_{}{params}", self.0.name(), port.result.map_or('v', letter))
    }

    fn adapter(&self, port: &Port) -> String {
        let types = port.params.iter().map(|param| c_type(param.ty).to_owned());
        let types =
            Vec::from_iter(["void *".into(), "trigc_game *".into()].into_iter().chain(types));
        let cast = wrapped(&format!("  typedef {} (*typed)", result_type(port)), &types);
        let values =
            port.params.iter().enumerate().map(|(at, it)| read(&format!("args[{at}]"), it.ty));
        let arguments = Vec::from_iter(["user".into(), "game".into()].into_iter().chain(values));
        let store = port.result.map_or(String::new(), |ty| store("(*result)", ty));
        let call = wrapped(&format!("  {store}((typed)callback)"), &arguments);
        format!(
            "\nTRIGC_INLINE void {}(trigc_typed_callback callback, void *user,\n    \
             trigc_game *game, const trigc_value *args, trigc_value *result) {{\n\
             {cast};\n  (void)args, (void)result;\n{call};\n}}\n",
            self.adapter_name(port)
        )
    }

    fn export(&self, port: &Port) -> String {
        let (count, export) = (port.params.len(), &port.name);
        let stores = String::from_iter(port.params.iter().enumerate().map(|(at, param)| {
            format!("  {}{};\n", store(&format!("values_[{at}]"), param.ty), name(&param.name))
        }));
        let result = port.result.map_or(String::new(), |ty| {
            format!(
                "  if (!status_ && result) *result = {};\n",
                read(&format!("values_[{count}]"), ty)
            )
        });
        let args = if count == 0 { "NULL" } else { "values_" };
        format!(
            "\n{} {{\n  static trigc_typed_export called_ = {{{:?}, {export:?}, {}, 0}};\n  \
             trigc_value values_[{}];\n  trigc_status status_;\n{stores}  \
             status_ = trigc_typed_call(game, &called_, {args}, {count}, &values_[{count}]);\n\
             {result}  return status_;\n}}\n",
            self.head(port),
            self.0.name(),
            signature(port),
            count + 1,
        )
    }

    fn table(&self, port: &Port) -> String {
        let (table, adapter) = (format!("{:?}", port.name), self.adapter_name(port));
        let arguments =
            ["game".into(), table, signature(port), adapter, "(trigc_typed_callback)row".into()];
        format!(
            "\n{} {{\n{};\n}}\n",
            self.head(port),
            wrapped("  return trigc_typed_rows", &arguments)
        )
    }
}

fn dg_interpreter() -> String {
    format!(
        "\n/* THE INTERPRETER, for a MUD that has DG Scripts already. It needs nothing else in this file. */\n\n{}\n\n\
         /* THE DISPATCHER, for a game that has no attachments, variables or queue of its own. */\n",
        super::header::declare("capi", "cbindgen-dg.toml", "src/dg/mod.rs").trim()
    )
}

fn callback(port: &Port, name: &str, indent: &str) -> String {
    let own = ["void *user".to_owned(), "trigc_game *game".to_owned()];
    let parameters = Vec::from_iter(own.into_iter().chain(declared_parameters(port)));
    wrapped(&format!("{indent}{} (*{name})", result_type(port)), &parameters)
}

fn declared_parameters(port: &Port) -> impl Iterator<Item = String> {
    port.params.iter().map(|param| format!("{} {}", c_type(param.ty), name(&param.name)))
}

fn signature(port: &Port) -> String {
    let result = port.result.and_then(Type::name).into_iter().flat_map(|name| ["->", name]);
    let words = port.params.iter().filter_map(|param| param.ty.name()).chain(result);
    format!("{:?}", Vec::from_iter(words).join(" "))
}

/// Clear of the keywords of C and C++, of their usual macros, and of the headers' own parameters.
fn name(name: &str) -> String {
    const TAKEN: &str = "and auto bool break case catch char class const continue default delete \
        do double else enum errno explicit export extern false far float for friend game goto if \
        inline int linux long namespace near new not operator or private protected public \
        register restrict result return row short signed sizeof small static struct switch \
        template this throw true try typedef union unix unsigned user using virtual void while";
    if TAKEN.split(' ').any(|word| word == name) { format!("{name}_") } else { name.into() }
}

fn c_type(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "int",
        Type::Float => "float",
        Type::Ticks => "trigc_ticks",
        Type::Text => "trigc_text",
        Type::Entity => "trigc_entity",
        Type::Players => "trigc_players",
        Type::Symbol => "trigc_symbol",
        Type::Trigger => "trigc_trigger",
        _ => "int64_t",
    }
}

fn result_type(port: &Port) -> &'static str {
    port.result.map_or("void", c_type)
}

/// An expression for what a `trigc_value` holds.
fn read(value: &str, ty: Type) -> String {
    match ty {
        Type::Text => format!("{value}.text"),
        Type::Float => format!("{value}.real"),
        Type::Int | Type::Ticks | Type::Entity => format!("{value}.integer"),
        _ => format!("({}){value}.integer", c_type(ty)),
    }
}

/// The start of an assignment to a `trigc_value`.
fn store(value: &str, ty: Type) -> String {
    match ty {
        Type::Text | Type::Float => format!("{} = ", read(value, ty)),
        Type::Players => format!("{value}.integer = (int64_t)"),
        _ => format!("{value}.integer = "),
    }
}

/// `start(a, b)`, over as many lines as it needs.
fn wrapped(start: &str, items: &[String]) -> String {
    let indent = " ".repeat(start.len() - start.trim_start().len() + 4);
    let last = items.len() - 1;
    let pieces = items
        .iter()
        .enumerate()
        .map(|(at, it)| format!("{it}{}", if at < last { ',' } else { ')' }));
    fill(format!("{start}("), pieces, &indent)
}

fn comment(text: &str, indent: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let (indent, text) = (" ".repeat(indent), text.replace("*/", "* /").replace("/*", "/ *"));
    let words = text.split(' ').chain(["*/"]).map(String::from);
    fill(format!("{indent}/*"), words, &format!("{indent} * ")) + "\n"
}

fn fill(mut text: String, pieces: impl Iterator<Item = String>, continuation: &str) -> String {
    for piece in pieces {
        let column = text.len() - text.rfind('\n').map_or(0, |at| at + 1);
        if column + piece.len() + 2 > WIDTH {
            text += &format!("\n{continuation}");
        } else if !text.ends_with('(') {
            text.push(' ');
        }
        text += &piece;
    }
    text
}
