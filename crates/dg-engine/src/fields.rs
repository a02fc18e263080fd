//! The built-in variables, and the fields of characters, objects, rooms and text.
//!
//! The engine compares `var` and `field` with each name in turn. The `if`s around a comparison
//! show whose field it is, and the code under it shows what it does.

use crate::code::{Branch, Code, contains, name};
use crate::index::{Function, Index};
use crate::{Engine, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holder {
    Char,
    Object,
    Room,
    Text,
    /// A built-in variable, such as `time`.
    Variable(Name),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    /// A character, an object or a room.
    Entity,
    Number,
    Unknown,
}

/// What an argument makes a field do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Adds,
    Sets,
}

#[derive(Debug)]
pub struct Field {
    pub holder: Holder,
    /// It ends in `*` if the engine compares only this much.
    pub name: Name,
    pub gives: Gives,
    pub takes_argument: bool,
    /// Whether it looks that argument up among the spells and skills.
    pub finds_ability: bool,
    pub change: Change,
    /// Whether it gives nothing when it has an argument.
    pub is_quiet: bool,
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    /// Whether it stands for a command.
    pub is_alias: bool,
}

/// The code of a field.
pub(crate) struct Body<'a> {
    pub(crate) holder: Holder,
    pub(crate) name: Name,
    pub(crate) code: Code<'a>,
}

pub(crate) fn read<'a>(index: &Index<'a>, engine: &mut Engine) -> Vec<Body<'a>> {
    let Some(main) = index.functions.get(b"find_replacement") else { return Vec::new() };
    let helpers = main.body.calls().filter_map(|(name, _)| index.functions.get(name));
    let mut files: Vec<_> = helpers.filter(compares_fields).map(|it| it.file).collect();
    files.push(main.file);
    files.sort_unstable();
    files.dedup();
    let mut bodies = Vec::new();
    for function in index.all_functions().filter(|it| files.binary_search(&it.file).is_ok()) {
        if function.name == main.name || compares_fields(&function) {
            walk(index, function, engine, &mut bodies);
        }
    }
    // Some forks have one list of the commands that a variable stands for.
    let lists = main.body.arrays().map(|(_, list)| list).filter(|it| it.has("\"echoaround\""));
    let aliases = lists.flat_map(Code::members).map(|name| Variable { name, is_alias: true });
    engine.variables.extend(aliases);
    let strings = files.iter().flat_map(|&file| index.files[file].strings());
    engine.substitution_strings = strings.map(<[u8]>::to_ascii_lowercase).collect();
    bodies
}

fn compares_fields(function: &Function<'_>) -> bool {
    function.parameters.head().has("field")
}

fn walk<'a>(
    index: &Index<'a>,
    function: Function<'a>,
    engine: &mut Engine,
    bodies: &mut Vec<Body<'a>>,
) {
    let outermost = match function.name {
        b"find_replacement" => Holder::Unknown,
        name if contains(name, "text") => Holder::Text,
        name => holder_in(name).unwrap_or(Holder::Unknown),
    };
    // Each holder, and where its code ends.
    let mut around: Vec<(Holder, usize)> = Vec::new();
    for branch in function.body.branches() {
        while around.pop_if(|it| it.1 <= branch.start).is_some() {}
        let code = branch.body.head();
        let holder = around.last().map_or(&outermost, |it| &it.0).clone();
        for compared in branch.condition.comparisons().filter(|it| it.variable == b"var") {
            let Some(name) = name(compared.text) else { continue };
            around.push((Holder::Variable(name.clone()), branch.end));
            engine.variables.push(Variable { name, is_alias: code.has("[ type ]") });
        }
        if holder == Holder::Unknown {
            around.extend(tested_holder(branch).map(|holder| (holder, branch.end)));
        }
        let holder = around.last().map_or(holder, |it| it.0.clone());
        for name in field_names(index, branch.condition) {
            engine.fields.push(field(holder.clone(), name.clone(), code));
            bodies.push(Body { holder: holder.clone(), name, code });
        }
    }
}

/// `if (c)`, `if (o)` or `if (r)`.
fn tested_holder(branch: Branch<'_>) -> Option<Holder> {
    let is_bare = branch.condition.len() == 1 || branch.condition.at(1) == b"!=";
    match branch.condition.at(0) {
        _ if !is_bare => None,
        b"c" => Some(Holder::Char),
        b"o" => Some(Holder::Object),
        b"r" => Some(Holder::Room),
        name => holder_in(name),
    }
}

fn holder_in(name: &[u8]) -> Option<Holder> {
    let parts = [
        ("char", Holder::Char),
        ("mob", Holder::Char),
        ("obj", Holder::Object),
        ("room", Holder::Room),
    ];
    parts.into_iter().find(|(part, _)| contains(name, part)).map(|(_, holder)| holder)
}

fn field_names(index: &Index<'_>, condition: Code<'_>) -> Vec<Name> {
    let compared = condition.comparisons().filter(|it| it.variable == b"field").filter_map(|it| {
        // Before there were arguments, `eq(` was a field's whole name.
        let stem = it.text.split(|&byte| byte == b'(').next()?;
        let is_open = it.is_prefix && stem == it.text;
        Some([name(stem)?, if is_open { b"*".to_vec() } else { Vec::new() }].concat())
    });
    let list = condition
        .find("search_block ( field ,")
        .and_then(|at| index.arrays.get(condition.at(at + 4)));
    compared.chain(list.into_iter().flat_map(|list| list.head().members())).collect()
}

fn field(holder: Holder, name: Name, code: Code<'_>) -> Field {
    // Any mention of the result but one that empties it.
    let writes = |code: Code<'_>| {
        let empties = |at: usize| {
            matches!((code.at(at + 1), code.at(at + 2)), (b"=", b"'\\0'" | b"0") | (b",", b"\"\""))
        };
        (0..code.len()).any(|at| code.at(at) == b"str" && !empties(at))
    };
    let formats: Vec<_> = code.strings().filter(|it| it.contains(&b'%')).collect();
    let gives = match formats[..] {
        _ if code.words().any(|word| word.starts_with(b"UID_")) => Gives::Entity,
        [_, ..] if formats.iter().all(|it| matches!(*it, b"%d" | b"%ld")) => Gives::Number,
        _ => Gives::Unknown,
    };
    let takes_argument = code.has("subfield") || name.ends_with(b"*") || code.has("field");
    let given = code.branches().find(|it| it.condition.has("subfield"));
    let is_quiet = !writes(code)
        || given.is_some_and(|it| {
            let has_else = code.at(it.end) == b"else";
            let later = if has_else { code.statement_end(it.end) } else { it.end };
            let is_negated = it.condition.at(0) == b"!";
            let arm = if is_negated { code.slice(it.end, later) } else { it.body };
            has_else && !writes(arm) && !writes(code.slice(later, code.len()))
        });
    let change = match code.has("subfield") {
        true if code.has_any(&["+=", ") + addition"]) => Change::Adds,
        true if is_quiet || assigns(code) => Change::Sets,
        _ => Change::None,
    };
    let finds_ability = code.has_any(&["find_skill_num", "skill_percent"]);
    Field {
        holder,
        name,
        gives,
        takes_argument,
        finds_ability,
        change,
        is_quiet: is_quiet && change != Change::None,
    }
}

/// Whether it stores through a macro or a pointer, or calls something that is named for a change.
fn assigns(code: Code<'_>) -> bool {
    let stores = |at: usize| {
        (code.at(at) == b")" && code.at(at + 1) == b"=")
            || (code.at(at) == b"->" && code.at(at + 2) == b"=")
    };
    let changes = |(function, _): (&[u8], Code<'_>)| {
        let function = function.to_ascii_lowercase();
        let verbs: [&[u8]; 8] =
            [b"set", b"add", b"gain", b"increase", b"decrease", b"remove", b"clear", b"wait"];
        let is_query = function.starts_with(b"is_") || function.starts_with(b"get_");
        !is_query && function.split(|&byte| byte == b'_').any(|part| verbs.contains(&part))
    };
    (0..code.len()).any(stores) || code.calls().any(changes)
}
