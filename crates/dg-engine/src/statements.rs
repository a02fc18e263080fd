//! The words that the interpreter acts on itself.

use rustc_hash::FxHashSet;

use crate::Name;
use crate::code::{Code, contains, name};
use crate::index::Index;

/// Every engine has these, and they are syntax.
const KEYWORDS: [&str; 10] =
    ["if", "elseif", "else", "end", "while", "switch", "case", "default", "break", "done"];

#[derive(Debug)]
pub struct Statement {
    pub name: Name,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It starts a block that `done` ends.
    Loop,
    /// It starts a block that `end` ends.
    Block,
    /// It gives a local variable a value.
    Sets,
    /// It makes a global of a local variable.
    Stores,
    /// It runs another trigger.
    Runs,
    Other,
}

pub(crate) fn read(index: &Index<'_>) -> Vec<Statement> {
    let helpers = index.all_functions().map(|it| it.body);
    let helpers = helpers.filter(|it| it.has("\"eval \"") && it.has("process_eval"));
    let mut statements = Vec::new();
    let mut seen = FxHashSet::default();
    for branch in index.interpreter().into_iter().chain(helpers).flat_map(Code::branches) {
        let names = branch.condition.comparisons().filter_map(|it| name(it.text));
        for name in names.filter(|name| !KEYWORDS.iter().any(|it| it.as_bytes() == *name)) {
            let body = branch.body.head();
            let called = body.calls().find_map(|(function, _)| index.functions.get(function));
            let handler = called.map_or(body, |function| function.body.head());
            if seen.insert(name.clone()) {
                statements.push(Statement { name, role: role(body, handler) });
            }
        }
    }
    statements
}

fn role(body: Code<'_>, handler: Code<'_>) -> Role {
    let adds = handler.calls().any(|(function, _)| contains(function, "add_var"));
    match adds {
        _ if body.has("find_done") => Role::Loop,
        _ if body.has_any(&["find_else_end", "find_end"]) => Role::Block,
        _ if handler.has("script_driver") => Role::Runs,
        true if handler.has("vd -> value") => Role::Stores,
        true => Role::Sets,
        false => Role::Other,
    }
}
